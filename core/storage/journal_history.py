"""The journal as a set of lines, which has one order whatever order they were found in."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from core.storage.files import checksum
from core.storage.journal_lines import Entry, Line, parse_entry, parse_line, seal_line, whole_lines

LINES_LOST = "lines_lost"
"""An entry whose `lines` are the ids of those that the author gave up, which are then no longer missed."""

_LINES_LOST = b'{"kind":"%b"' % LINES_LOST.encode()


@dataclass(frozen=True)
class JournalHistory:
    """`lines` are the sound ones, each once, in the order of replay. `damaged` has the others' places in the file."""

    lines: tuple[Line, ...]
    damaged: tuple[int, ...] = ()

    @classmethod
    def of_file(cls, data: bytes) -> "JournalHistory":
        found = {place: parse_line(line) for place, line in whole_lines(data).items()}
        return cls.of(filter(None, found.values()), [place for place, line in found.items() if not line])

    @classmethod
    def of(cls, lines: Iterable[Line], damaged: Iterable[int] = ()) -> "JournalHistory":
        return cls(tuple(sorted(set(lines))), tuple(damaged))

    @property
    def book(self) -> str | None:
        """The checksum of the first line, which tells one book from another. None if that is lost."""
        return checksum(self.lines[0].data) if self.lines and not self.lines[0].after else None

    def completed_by(self, other: "JournalHistory") -> "JournalHistory":
        """With the lines of `other`, unless that is of another book.

        A damaged line does not say which it was. The damage is made good if `other` gives as many lines, or if it is
        whole and has all the sound ones.
        """
        if self.book and other.book and self.book != other.book:
            return self
        both = JournalHistory.of((*self.lines, *other.lines))
        covered = bool(other.lines) and both.lines == other.lines and not other.gaps()
        mended = covered or len(both.lines) - len(self.lines) >= len(self.damaged)
        return both if mended else JournalHistory(both.lines, self.damaged)

    def up_to(self, last: Line) -> "JournalHistory":
        return JournalHistory(tuple(line for line in self.lines if line <= last))

    def lacking(self) -> set[str]:
        """The ids of the lines that others came after, and that are not here."""
        given_up = (parse_entry(line.data)["lines"] for line in self.lines if line.data.startswith(_LINES_LOST))
        known = {name for line in self.lines for name in line.ids}.union(*given_up)
        return {name for line in self.lines for name in line.after} - known

    def gaps(self) -> list[int]:
        """The places of the damaged lines or, if there are none, of those that a missing line should come before."""
        lacking = self.lacking()
        return list(self.damaged) or [n for n, line in enumerate(self.lines, 1) if lacking.intersection(line.after)]

    def latest(self) -> list[Line]:
        """The lines that no other came after: one, or after a merge one for each copy."""
        followed = {name for line in self.lines for name in line.after}
        return [line for line in self.lines if followed.isdisjoint(line.ids)]

    def without_the_lost(self) -> "JournalHistory":
        """A whole history, whose last line says which are lost. No other line changes, so copies still merge."""
        return JournalHistory(
            (*self.lines, next_line({"kind": LINES_LOST, "lines": sorted(self.lacking())}, self.latest()))
        )

    def entries(self) -> list[Entry]:
        return [parse_entry(line.data) for line in self.lines]

    def text(self) -> bytes:
        return b"".join(line.data for line in self.lines)


def next_line(entry: Entry, latest: Sequence[Line], *, timed: bool = True) -> Line:
    """The line that follows `latest`. Its clock is the time in milliseconds, or just past theirs if they are ahead."""
    clock = max([time.time_ns() // 10**6 if timed else 0, *(line.clock + 1 for line in latest)])
    line = parse_line(seal_line(entry, clock=clock, after=[line.id for line in latest]))
    assert line
    return line


def describe_lines(numbers: list[int]) -> str:
    """Such as "line 4" or "lines 2, 7 to 9"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)
    return f"line {spans}" if len(numbers) == 1 else f"lines {spans}"
