"""Orders and merges the journal's lines, and finds those that are missing.

A set of lines has one order, whatever order they were found in. That is what lets two copies of a book merge.
"""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from core.storage.files import checksum
from core.storage.journal_lines import Entry, JournalLine, entry_parts, parse_entry, parse_line, seal_line, whole_lines

LINES_LOST = "lines_lost"
"""An entry whose `lines` are the ids of those that the author gave up, which are then no longer missed."""

_LINES_LOST = b'{"kind":"%b"' % LINES_LOST.encode()


@dataclass(frozen=True)
class JournalHistory:
    """The lines of a journal, in the order of replay.

    `lines` has each undamaged line once. `damaged` has the line numbers of the others. `head` has the ids
    that the journal's head file names.
    """

    lines: tuple[JournalLine, ...]
    damaged: tuple[int, ...] = ()
    head: frozenset[str] = frozenset()

    @classmethod
    def of_file(cls, data: bytes, head: frozenset[str] = frozenset()) -> "JournalHistory":
        """Parse the bytes of a journal file."""
        found = {place: parse_line(line) for place, line in whole_lines(data).items()}
        damaged = [place for place, line in found.items() if not line]
        return replace(cls.of(filter(None, found.values()), damaged), head=head)

    @classmethod
    def of(cls, lines: Iterable[JournalLine], damaged: Iterable[int] = ()) -> "JournalHistory":
        """Sort these lines, and drop duplicates."""
        return cls(tuple(sorted(set(lines))), tuple(damaged))

    @property
    def book(self) -> str | None:
        """The checksum of the first line, which tells one book from another. None if that is lost."""
        return checksum(self.lines[0].data) if self.lines and not self.lines[0].after else None

    def merged_with(self, other: "JournalHistory") -> "JournalHistory":
        """Return this history with the lines of `other` added, unless that is of another book.

        A damaged line does not say which it was. The damage counts as repaired if `other` adds as many lines, or if it
        is complete and has all the undamaged ones.
        """
        if self.book and other.book and self.book != other.book:
            return self
        both = JournalHistory.of((*self.lines, *other.lines))
        covered = bool(other.lines) and both.lines == other.lines and not other.gaps()
        mended = covered or len(both.lines) - len(self.lines) >= len(self.damaged)
        return JournalHistory(both.lines, () if mended else self.damaged, self.head)

    def up_to(self, last: JournalLine) -> "JournalHistory":
        """Return the history as far as `last`, inclusive."""
        return JournalHistory(tuple(line for line in self.lines if line <= last))

    def missing_ids(self) -> set[str]:
        """Return the ids of the lines that the head names or that others came after, and that are not here."""
        known = {name for line in self.lines for name in line.ids} | self.given_up_ids()
        return {name for line in self.lines for name in line.after}.union(self.head) - known

    def given_up_ids(self) -> set[str]:
        """Return the ids of the lines that the author gave up for lost, and that have not come back."""
        entries = (parse_entry(line.data) for line in self.lines if line.data.startswith(_LINES_LOST))
        return {name for entry in entries for name in entry["lines"]} - {n for line in self.lines for n in line.ids}

    def gaps(self) -> list[int]:
        """Return the numbers of the damaged lines or, if there are none, of those that follow a missing line.

        If only the end is missing, that is the number after the last.
        """
        missing_ids = self.missing_ids()
        following = [n for n, line in enumerate(self.lines, 1) if missing_ids.intersection(line.after)]
        return list(self.damaged) or following or [len(self.lines) + 1] * bool(missing_ids)

    def is_forked(self) -> bool:
        """Whether two copies of the book ever went on apart."""
        return any(set(line.after).isdisjoint(before.ids) for before, line in pairwise(self.lines))

    def is_checkout(self, applied: Sequence[JournalLine]) -> bool:
        """Whether this is a whole journal of another moment or branch, though it lacks some of the `applied` lines.

        It is if its head agrees. A commit from before the book was migrated has no head.
        """
        if not self.lines or self.gaps() or set(applied) <= set(self.lines):
            return False
        if not self.head:
            return self.lines[-1].format == 1 and applied[-1].format > 1 and self.lines[-1] in applied
        return all(line.id in self.head for line in self.latest())

    def latest(self) -> list[JournalLine]:
        """Return the lines that no other came after: one, or after a merge one for each copy."""
        followed = {name for line in self.lines for name in line.after}
        return [line for line in self.lines if followed.isdisjoint(line.ids)]

    def with_losses_recorded(self) -> "JournalHistory":
        """Add a line that gives up the missing ones. No other line changes, so copies still merge."""
        return JournalHistory(
            (*self.lines, next_line({"kind": LINES_LOST, "lines": sorted(self.missing_ids())}, self.latest()))
        )

    def entries(self) -> list[Entry]:
        return [parse_entry(line.data) for line in self.lines]

    def entries_of(self, kind: str) -> list[Entry]:
        """Return the entries of one kind, with batches taken apart. Only the lines that may have one are parsed."""
        mark = b'"%b"' % kind.encode()
        entries = (parse_entry(line.data) for line in self.lines if mark in line.data)
        parts = (part for entry in entries for part in entry_parts(entry))
        return [part for part in parts if part["kind"] == kind]

    def text(self) -> bytes:
        """Return the bytes of a journal file with these lines."""
        return b"".join(line.data for line in self.lines)


def next_line(entry: Entry, latest: Sequence[JournalLine], *, timed: bool = True) -> JournalLine:
    """Make the line that follows `latest`. Its clock is the time in milliseconds, or just past theirs if later."""
    clock = max([time.time_ns() // 10**6 if timed else 0, *(line.clock + 1 for line in latest)])
    line = parse_line(seal_line(entry, clock=clock, after=[line.id for line in latest]))
    assert line
    return line
