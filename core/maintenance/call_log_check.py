"""Checks the call log's file and its table against each other."""

import re
from contextlib import suppress
from pathlib import Path

from core.maintenance.sqlite_checks import readable_rows
from core.storage.call_log import (
    CALLS,
    CALLS_HEAD,
    CALLS_OFFSET,
    INTERRUPTED,
    CallRow,
    has_lines,
    is_checkout,
    merge_calls,
    read_calls,
    render_calls,
)
from core.storage.conflicted_copies import read_with_copies
from core.storage.database import DATABASE
from core.storage.head_file import read_head
from core.storage.journal_lines import whole_lines
from core.storage.tables import calls
from core.text.plural import numbered

_ID = re.compile(rb'"id":(\d{1,19})')
_NAME = re.compile(rb'"(\d+-[a-z]+)"')


class CallLogCheck:
    """Reads the calls from the file and the table, either of which may be damaged.

    `logged` are the calls in the file. `rows` adds the table's, unless the file is as it was left.
    """

    def __init__(self, root: Path, database: Path) -> None:
        head = self._head = read_head(root / CALLS)
        self._data = read_with_copies(root, CALLS)
        self.logged, self._damaged = read_calls(self._data)
        self._table_rows = merge_calls(_read_table(database))
        noted = readable_rows(database, f"SELECT value FROM meta WHERE key = '{CALLS_OFFSET}'")
        heads = readable_rows(database, f"SELECT value FROM meta WHERE key = '{CALLS_HEAD}'")
        noted_head = [name.decode() for (value,) in heads for name in _NAME.findall(value or b"")]
        if is_checkout(self._data, head, noted_head):
            self._table_rows = self.logged
        self._is_cut_short = not has_lines(self.logged, head)
        self._was_in_step = bool(noted)
        """In format 1, the table has calls that no file ever had."""
        self._in_step = not self._damaged and noted == [(b"%d" % len(self._data),)] and self._data[-1:] in b"\n"
        self.rows = self.logged if self._in_step else merge_calls([*self.logged.values(), *self._table_rows.values()])

    def faults(self) -> dict[str, str]:
        """Return what is wrong, by path. A table that is behind the file is no fault: it catches up on opening."""
        if self._damaged:
            return {CALLS: f"damaged: {numbered('line', self._damaged)} changed"}
        if self._is_cut_short or (self._was_in_step and self.rows != self.logged):
            return {CALLS: "damaged: lines are gone" if self._data else "missing or empty"}
        if self._in_step and self._table_rows != self.logged:
            return {DATABASE: "damaged: its table calls differs from what the call log says"}
        return {}

    def is_whole(self) -> bool:
        """Whether `rows` has all that the file had. The table lacks a line that was damaged before it was read."""
        lines = whole_lines(self._data)
        ended = {b"%d" % key for key, row in self.rows.items() if row["outcome"] != INTERRUPTED}
        if not has_lines(self.rows, self._head):
            return False
        return self._was_in_step and all(ended.intersection(_ID.findall(lines[place])) for place in self._damaged)

    def text(self) -> bytes:
        """Return the bytes of a call log with all of `rows`."""
        return render_calls(self.rows)


def _read_table(database: Path) -> list[CallRow]:
    """Return the rows that can be read, and have values of the right types. Format 1's lack the later columns."""
    names, rows = [str(name) for name in calls.c.keys()], []  # noqa: SIM118 - iterating gives columns
    present = {name for (name,) in readable_rows(database, "SELECT name FROM pragma_table_info('calls')")}
    wanted = (name if name.encode() in present else "NULL" if calls.c[name].nullable else "0" for name in names)
    for values in readable_rows(database, f"SELECT {', '.join(wanted)} FROM calls"):
        with suppress(ValueError, TypeError):
            rows.append(
                {
                    name: None if value is None and calls.c[name].nullable else _typed(name, value)
                    for name, value in zip(names, values, strict=True)
                }
            )
    return rows


def _typed(name: str, value: bytes | float) -> object:
    kind = calls.c[name].type.python_type
    return str(value, "utf-8") if kind is str and isinstance(value, bytes) else kind(value)
