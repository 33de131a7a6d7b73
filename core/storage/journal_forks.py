"""Finds the changes that two copies of a book made without knowing of each other."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from core.storage.journal import written_off
from core.storage.journal_history import JournalHistory
from core.storage.journal_lines import Entry, entry_parts
from core.storage.refs import with_refs


class Write(NamedTuple):
    """A value that something was given, by the journal's line with this index."""

    line: int
    value: Any


class Fork(NamedTuple):
    """The last value that each of two copies gave one thing, with the writes that came before and after both."""

    earlier: Write
    later: Write
    before: list[Write]
    after: list[Write]


class JournalForks:
    """Knows which of a journal's lines came after which."""

    def __init__(self, history: JournalHistory) -> None:
        self.lines = history.lines
        self._history = history
        entries = history.entries()
        if placeholders := written_off(entries):
            entries = with_refs(entries, placeholders)
        self.times: list[str] = [entry.get("at", "") for entry in entries]
        self._parts = [entry_parts(entry) for entry in entries]
        self._known: list[int] = []
        """For each line, a bit for itself and for each line that its writer had."""
        by_id: dict[str, int] = {}
        for index, line in enumerate(self.lines):
            known = 1 << index
            for name in line.after:
                known |= by_id.get(name, (1 << index) - 1)  # Nothing is known of a lost line, so assume no fork.
            self._known.append(known)
            by_id |= dict.fromkeys(line.ids, known)

    def entries(self, *kinds: str) -> Iterator[tuple[int, Entry]]:
        """Yield the entries of these kinds in order, with batches taken apart, each with the index of its line."""
        return ((line, part) for line, parts in enumerate(self._parts) for part in parts if part["kind"] in kinds)

    def knows(self, line: int, other: int) -> bool:
        """Whether the copy that wrote `line` had `other`."""
        return bool(self._known[line] >> other & 1)

    def apart(self, line: int, other: int) -> bool:
        """Whether each line was written without the other."""
        return not (self.knows(line, other) or self.knows(other, line))

    def joins(self) -> list[list[int]]:
        """List, for each time that copies were merged, the last line of each."""
        index = {line.id: number for number, line in enumerate(self.lines)}
        named = [*(line.after for line in self.lines), [line.id for line in self._history.latest()]]
        return [[index[name] for name in names if name in index] for names in named if len(names) > 1]

    def forks(self, writes: Sequence[Write]) -> Iterator[Fork]:
        """Yield the forks among the writes to one thing, which are in the journal's order."""
        last_of_line = {write.line: write for write in writes}
        every = sum(1 << line for line in last_of_line)
        unknown = {line: every & ((1 << line) - 1) & ~self._known[line] for line in last_of_line}
        writes = list(last_of_line.values())
        for later in (write for write in writes if unknown[write.line]):
            for earlier in (write for write in writes if unknown[later.line] >> write.line & 1):
                a, b = earlier.line, later.line
                if not any(self.knows(w.line, a) != self.knows(w.line, b) for w in writes if w.line not in (a, b)):
                    before = [w for w in writes if self.knows(a, w.line) and self.knows(b, w.line)]
                    yield Fork(earlier, later, before, [w for w in writes if w.line > b and self.knows(w.line, b)])
