"""Writes and parses one line of the journal or the call log.

A line is a JSON object whose last field, the seal, has the format number and a checksum of the line.
"""

import re
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from core.errors import NewerFormatError
from core.storage.files import checksum

JOURNAL = ".saga/journal.jsonl"
FORMAT = 2
"""Raise this when a release writes entries that the one before could not replay."""

Entry = dict[str, Any]

_SEAL = b',"seal":'
_END = b'"}}\n'
_DIGITS = 16
_FORMAT = re.compile(rb'"seal": ?\{"format": ?(\d{1,9})')
_NO_LINE = re.compile(rb"([<=>|])\1{6}(?: .*)?\r?\n|\r?\n")
"""A blank line, or a conflict marker: a merge keeps the lines on both sides of one."""
_SEAL_ROOM = 200
_TAIL = 64 * 1024


class JournalLine(NamedTuple):
    """An undamaged line of the journal. Lines are replayed in the order that they sort in.

    Its `id` is its checksum. `after` has the ids of the latest lines that its writer knew, and `clock` is above theirs.
    A line of format 1 has a number instead, which serves as its clock and as a second id.
    """

    clock: int
    id: str
    after: tuple[str, ...]
    format: int
    data: bytes

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, str(self.clock)) if self.format == 1 else (self.id,)

    @property
    def seal(self) -> bytes:
        return self.data[self.data.rfind(_SEAL) :]


def seal_line(entry: Entry, **fields: object) -> bytes:
    """Serialize an entry as a line that ends in its seal. `fields` go into the seal."""
    start = orjson.dumps({**entry, "seal": {"format": FORMAT, **fields, "sum": ""}}).removesuffix(_END[:-1])
    return start + checksum(start)[:_DIGITS].encode() + _END


def has_valid_checksum(data: bytes) -> bool:
    """Whether the line is, byte for byte, as it was written."""
    start = data[: -_DIGITS - len(_END)]
    return data[len(start) :] == checksum(start)[:_DIGITS].encode() + _END


def parse_line(data: bytes) -> JournalLine | None:
    """Parse a line of the journal. Returns None if it is damaged."""
    return read_seal(data) if has_valid_checksum(data) else None


def read_seal(data: bytes) -> JournalLine | None:
    """Parse a line's seal without checking its checksum. Returns None if there is no valid seal."""
    try:
        seal = orjson.loads(data[data.rindex(_SEAL) + len(_SEAL) : -2])
    except ValueError:
        return None
    match seal:
        case {"format": 1, "line": int(number), "sum": str(digest)}:
            return JournalLine(number, digest, (str(number - 1),) * (number > 1), 1, data)
        case {"format": 2, "clock": int(clock), "after": list(after), "sum": str(digest)}:
            return JournalLine(clock, digest, tuple(map(str, after)), 2, data)
        case {"format": int(newer)} if newer > FORMAT:
            raise NewerFormatError
    return None


def parse_entry(data: bytes) -> Entry:
    """Return the entry that a line holds, without its seal."""
    entry: Entry = orjson.loads(data)
    del entry["seal"]
    return entry


def entry_parts(entry: Entry) -> list[Entry]:
    """Return the entries of a batch, or else the entry alone."""
    return entry["entries"] if entry["kind"] == "together" else [entry]


def whole_lines(data: bytes) -> dict[int, bytes]:
    """Split a file into lines, by number. Blank lines, conflict markers and a final half line are left out."""
    lines = enumerate((line + b"\n" for line in data.split(b"\n")[:-1]), 1)
    return {place: line for place, line in lines if not _NO_LINE.fullmatch(line)}


def has_conflict_markers(data: bytes) -> bool:
    """Whether a merge has left its markers between the lines."""
    return data.startswith(b"<<<<<<<") or b"\n<<<<<<<" in data or b"\n>>>>>>>" in data


def read_format(journal: Path) -> int:
    """Return a journal's format number: the higher of what its first and last lines say.

    A newer line that a merge put between them is met when the journal is read.
    """
    if not journal.is_file():
        return FORMAT
    with journal.open("rb") as file:
        first = file.readline()[-_SEAL_ROOM:]
        file.seek(max(0, journal.stat().st_size - _TAIL))
        tail = file.read()
    return max(map(int, _FORMAT.findall(first) + _FORMAT.findall(tail)[-1:]), default=FORMAT)
