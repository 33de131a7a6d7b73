"""A line of the journal: a JSON object that ends in a seal with the format, the line's number and a checksum."""

import re
from pathlib import Path
from typing import Any

import orjson

from core.storage.files import checksum

JOURNAL = ".saga/journal.jsonl"
FORMAT = 1
"""Raise this when a release writes entries that the one before could not replay."""

Entry = dict[str, Any]

_SEAL = re.compile(rb',"seal":\{"format":(\d{1,9}),"line":(\d{1,7}),"sum":"([0-9a-f]{16})"\}\}\n\Z')
_FORMAT = re.compile(rb'"seal": ?\{"format": ?(\d{1,9})')
_SEAL_ROOM = 200
_TAIL = 64 * 1024


def sealed(entry: Entry, number: int) -> bytes:
    start = orjson.dumps(entry)[:-1] + b',"seal":{"format":%d,"line":%d,"sum":"' % (FORMAT, number)
    return start + checksum(start)[:16].encode() + b'"}}\n'


def number_of(line: bytes) -> int | None:
    """None if any byte of the line has changed."""
    seal = _SEAL.search(line, max(0, len(line) - _SEAL_ROOM))
    return int(seal[2]) if seal and checksum(line[: seal.start(3)])[:16].encode() == seal[3] else None


def entry_of(line: bytes) -> Entry:
    entry: Entry = orjson.loads(line)
    del entry["seal"]
    return entry


def whole_lines(data: bytes) -> list[bytes]:
    """Without the half line that a crash may have left at the end."""
    return [line + b"\n" for line in data.split(b"\n")[:-1]]


def format_of(journal: Path) -> int:
    """The higher of what its first and last lines say. No SAGA writes after a newer one, so the rest need no look."""
    if not journal.is_file():
        return FORMAT
    with journal.open("rb") as file:
        first = file.readline()[-_SEAL_ROOM:]
        file.seek(max(0, journal.stat().st_size - _TAIL))
        tail = file.read()
    return max(map(int, _FORMAT.findall(first) + _FORMAT.findall(tail)[-1:]), default=FORMAT)
