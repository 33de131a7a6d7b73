"""The journal as it was written, pieced together from the file and from copies of its lines."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import orjson

from core.storage.journal import COPY_PREFIX
from core.storage.journal_lines import Entry, entry_of, number_of, sealed, whole_lines
from core.upkeep.databases import readable_rows


@dataclass(frozen=True)
class History:
    """`lines` are the sound ones, by number. `length` is how many there are known to have been."""

    lines: dict[int, bytes]
    length: int

    @classmethod
    def of_file(cls, data: bytes) -> "History":
        """Damage at the end hides its own numbers, so it counts as one more line."""
        lines = whole_lines(data)
        history = cls._of(lines)
        return replace(history, length=history.length + bool(lines and number_of(lines[-1]) is None))

    @classmethod
    def of_database(cls, path: Path) -> "History":
        rows = readable_rows(path, f"SELECT value FROM meta WHERE key GLOB '{COPY_PREFIX}*' AND json_valid(value)")
        return cls._of(str(_parsed(value)).encode() for (value,) in rows)

    @classmethod
    def _of(cls, lines: Iterable[bytes]) -> "History":
        sound = {number: line for line in lines if (number := number_of(line))}
        return cls(dict(sorted(sound.items())), max(sound, default=0))

    def completed_by(self, other: "History") -> "History":
        """Unchanged if `other` contradicts it, since that is then from another course that the book took."""
        if any(other.lines.get(number, line) != line for number, line in self.lines.items()):
            return self
        length = other.length if other.length >= max(self.lines, default=0) else self.length
        return History(dict(sorted((other.lines | self.lines).items())), max(length, self.length))

    def up_to(self, length: int) -> "History":
        return History({number: line for number, line in self.lines.items() if number <= length}, length)

    def lacking(self) -> list[int]:
        return [number for number in range(1, self.length + 1) if number not in self.lines]

    def entries(self) -> list[Entry]:
        return [entry_of(line) for line in self.lines.values()]

    def text(self) -> bytes:
        """A sound journal. Lines after a gap are numbered afresh."""
        lines = enumerate(self.lines.items(), 1)
        return b"".join(line if place == number else sealed(entry_of(line), place) for place, (number, line) in lines)


def named(numbers: list[int]) -> str:
    """Such as "line 4" or "lines 2, 7 to 9"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)
    return f"line {spans}" if len(numbers) == 1 else f"lines {spans}"


def _parsed(value: bytes) -> object:
    try:
        return orjson.loads(value)
    except orjson.JSONDecodeError:
        return None
