"""Logs every model call, in `.saga/calls.jsonl` and in the table `calls`.

The log is apart from the journal because a call changes nothing in the book, may be logged by any thread at any time,
and does not wait for the disk. A call has one line from before it is sent, and one from when it has ended.
"""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from core.storage.database import Database, get_meta, set_meta
from core.storage.files import append_durably, file_size, sync_folder
from core.storage.head_file import read_head, write_head
from core.storage.journal_lines import has_valid_checksum, parse_entry, seal_line, whole_lines
from core.storage.quarantine import Quarantine
from core.storage.tables import UNFINISHED_WORK, calls, meta

CALLS = ".saga/calls.jsonl"
INTERRUPTED = "interrupted"
"""A call's outcome until it has ended."""
AUTOMATIC = "automatic:"
"""Begins the `attempt` of a call that an automatic reading made."""
CALLS_OFFSET = "journal_calls_offset"
"""The file's size when the table last agreed with it. A book of format 1 has only the table, and not this key."""
CALLS_HEAD = "journal_calls_head"
"""What the head file named then."""

CallRow = dict[str, Any]
CallRows = dict[int, CallRow]
"""By the call's id."""

_NO_CALLS = "0-none"
_PUT = insert(calls).prefix_with("OR REPLACE")
_MOST_SPENT = select(func.total(func.max(0, func.coalesce(calls.c.reserved, calls.c.cost))))
"""A stranger's log could hold a cost below 0, to make room under the cap."""
_COLUMNS = {str(column.name) for column in calls.c}


class CallLog:
    """Writes calls to the file and the table, and keeps the two in step."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._path = database.path.with_name(CALLS.rpartition("/")[2])

    def put(self, row: CallRow, approve: Callable[[float], None] | None = None) -> None:
        """Log a call, or its end. The line is written first, so whatever a kill interrupts is in the file.

        `approve` is given the most that the book can have cost so far, and raises to log nothing. No other process can
        log a call in between.
        """
        with self._database.transaction() as connection:
            size = self._reconcile(connection)
            if approve:
                approve(connection.scalar(_MOST_SPENT) or 0)
            with self._path.open("ab") as file:
                size += file.write(seal_line(row))
            write_head(self._path, head := [_name(row)])
            set_meta(connection, CALLS_HEAD, head)
            connection.execute(_PUT, row)
            set_meta(connection, CALLS_OFFSET, size)

    def unpriced(self) -> list[CallRow]:
        """Return the calls whose price was not known when they were made."""
        rows = self._database.rows(select(calls).where(calls.c.cost.is_(None)))
        return [{str(name): value for name, value in row._asdict().items()} for row in rows]

    def automatic_cost(self) -> float:
        """Return the most that the calls of automatic readings can have cost in the last 24 hours."""
        since = (datetime.now(UTC) - timedelta(days=1)).isoformat(timespec="seconds")
        recent = _MOST_SPENT.where(calls.c.attempt.startswith(AUTOMATIC), calls.c.started_at >= since)
        return float(self._database.rows(recent)[0][0])

    def catch_up(self) -> None:
        """Bring the file and the table back in step, if the file changed since it was last written."""
        with self._database.reading() as connection:
            is_current = self._is_current(connection)
        if not is_current:
            with self._database.transaction() as connection:
                self._reconcile(connection)

    def _is_current(self, connection: Connection) -> bool:
        noted = get_meta(connection, CALLS_OFFSET), get_meta(connection, CALLS_HEAD)
        return noted == (file_size(self._path), sorted(read_head(self._path)))

    def _reconcile(self, connection: Connection) -> int:
        """Give the file and the table each what only the other has, if the file has changed. Returns its size.

        That covers a kill, a power cut, a merge, a new database and a book of format 1. After a checkout the table
        follows the file, which git must find unchanged, and the calls that only the table had are set aside.
        """
        size = file_size(self._path)
        if self._is_current(connection):
            return size
        data = self._path.read_bytes() if size else b""
        logged, _ = read_calls(data)
        table_rows = {
            row.id: {str(k): v for k, v in row._asdict().items()} for row in connection.execute(select(calls))
        }
        both, head = merge_calls([*logged.values(), *table_rows.values()]), read_head(self._path)
        if both != logged and is_checkout(data, head, get_meta(connection, CALLS_HEAD) or []):
            left = render_calls({key: row for key, row in both.items() if logged.get(key) != row})
            Quarantine(self._path.parent.parent).keep(self._path.name, left)
            connection.execute(delete(calls))
            connection.execute(delete(meta).where(meta.c.key.in_(UNFINISHED_WORK)))
            both, table_rows = logged, {}
        if new := [row for key, row in both.items() if table_rows.get(key) != row]:
            connection.execute(_PUT, new)
        unlogged = render_calls({key: row for key, row in both.items() if logged.get(key) != row})
        if unlogged or size != data.rfind(b"\n") + 1:
            append_durably(self._path, data.rfind(b"\n") + 1, unlogged)
            sync_folder(self._path.parent)
        if unlogged or not head:
            name_latest_call(self._path, both)
        set_meta(connection, CALLS_HEAD, sorted(read_head(self._path)))
        set_meta(connection, CALLS_OFFSET, size := file_size(self._path))
        return size


def is_checkout(data: bytes, head: frozenset[str], noted_head: Iterable[str]) -> bool:
    """Whether a call log is whole as it is, though the table has more: its head has changed with it, and agrees."""
    logged, damaged = read_calls(data)
    return bool(head) and not damaged and head != set(noted_head) and has_lines(logged, head)


def has_lines(rows: CallRows, head: frozenset[str]) -> bool:
    """Whether these calls have the lines that a head names."""
    return head - {_NO_CALLS} <= {
        name for row in rows.values() for name in (_name(row), _name(row | {"outcome": INTERRUPTED}))
    }


def name_latest_call(log: Path, rows: CallRows) -> None:
    """Write the head of a call log that has these calls."""
    write_head(log, [_name(rows[max(rows)])] if rows else [_NO_CALLS])


def new_call_id() -> int:
    """Make an id from the time and ten random bits, so ids sort by time and two copies of a book do not share one."""
    return time.time_ns() // 1000 << 10 | secrets.randbits(10)


def read_calls(data: bytes) -> tuple[CallRows, list[int]]:
    """Parse a call log. Returns its calls, and the numbers of its damaged lines."""
    rows = {place: _row_of(line) for place, line in whole_lines(data).items()}
    return merge_calls(filter(None, rows.values())), [place for place, row in rows.items() if not row]


def merge_calls(rows: Iterable[CallRow]) -> CallRows:
    """Keep one row for each call, oldest first: the one with its outcome if there is one, and otherwise the first."""
    found: CallRows = {}
    for row in rows:
        if found.setdefault(row["id"], row)["outcome"] == INTERRUPTED != row["outcome"]:
            found[row["id"]] = row
    return dict(sorted(found.items()))


def render_calls(rows: Mapping[int, CallRow]) -> bytes:
    """Return the bytes of a call log with these calls."""
    return b"".join(map(seal_line, rows.values()))


def _name(row: CallRow) -> str:
    """Name one of a call's two lines."""
    return f"{row['id']}-{'begun' if row['outcome'] == INTERRUPTED else 'ended'}"


def _row_of(line: bytes) -> CallRow | None:
    with suppress(ValueError, KeyError):
        if has_valid_checksum(line) and (row := parse_entry(line)).keys() == _COLUMNS and type(row["id"]) is int:
            return row
    return None
