"""`.saga/calls.jsonl`: the call log as text, and the table `calls` that is kept in step with it.

It is apart from the journal because a call changes nothing in the book, may be logged by any thread at any time, and
does not wait for the disk. A call has one line from before it is sent, and one from when it has ended.
"""

import os
import secrets
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, insert, select

from core.storage.database import Database, get_meta, set_meta
from core.storage.files import sync_folder
from core.storage.journal_lines import has_valid_checksum, parse_entry, seal_line, whole_lines
from core.storage.tables import calls

CALLS = ".saga/calls.jsonl"
INTERRUPTED = "interrupted"
"""A call's outcome until it has ended."""
CALLS_OFFSET = "journal_calls_offset"
"""The file's size when the table last agreed with it. A book of format 1 has only the table, and not this key."""

Row = dict[str, Any]
Rows = dict[int, Row]
"""By the call's id."""

_PUT = insert(calls).prefix_with("OR REPLACE")
_COLUMNS = {str(column.name) for column in calls.c}


class CallLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._path = database.path.with_name(CALLS.rpartition("/")[2])

    def put(self, row: Row) -> None:
        """Log a call, or its end. The line is written first, so whatever a kill interrupts is in the file."""
        with self._database.transaction() as connection:
            size = self._reconcile(connection)
            with self._path.open("ab") as file:
                size += file.write(seal_line(row))
            connection.execute(_PUT, row)
            set_meta(connection, CALLS_OFFSET, size)

    def catch_up(self) -> None:
        if self._database.meta(CALLS_OFFSET) != self._size():
            with self._database.transaction() as connection:
                self._reconcile(connection)

    def _reconcile(self, connection: Connection) -> int:
        """If the file is not as it was left, give it and the table each what only the other has. Returns its size.

        That covers a kill, a power cut, a merge, a new database and a book of format 1.
        """
        if get_meta(connection, CALLS_OFFSET) == (size := self._size()):
            return size
        data = self._path.read_bytes() if size else b""
        logged, _ = read_calls(data)
        tabled = {row.id: {str(k): v for k, v in row._asdict().items()} for row in connection.execute(select(calls))}
        both = joined([*logged.values(), *tabled.values()])
        if new := [row for key, row in both.items() if tabled.get(key) != row]:
            connection.execute(_PUT, new)
        unlogged = calls_text({key: row for key, row in both.items() if logged.get(key) != row})
        if unlogged or size != data.rfind(b"\n") + 1:
            with self._path.open("ab") as file:
                file.truncate(data.rfind(b"\n") + 1)  # Drops the half line that a crash may have left.
                file.write(unlogged)
                file.flush()
                os.fsync(file.fileno())
            sync_folder(self._path.parent)
        set_meta(connection, CALLS_OFFSET, size := self._size())
        return size

    def _size(self) -> int:
        with suppress(FileNotFoundError):
            return self._path.stat().st_size
        return 0


def new_call_id() -> int:
    """Microseconds and ten random bits: ids sort by time, and two copies of a book do not take the same one."""
    return time.time_ns() // 1000 << 10 | secrets.randbits(10)


def read_calls(data: bytes) -> tuple[Rows, list[int]]:
    """The calls in a file, and the places of its damaged lines."""
    rows = {place: _row_of(line) for place, line in whole_lines(data).items()}
    return joined(filter(None, rows.values())), [place for place, row in rows.items() if not row]


def joined(rows: Iterable[Row]) -> Rows:
    """Each call once, oldest first: as it ended if that is known, and otherwise as it is first given."""
    found: Rows = {}
    for row in rows:
        if found.setdefault(row["id"], row)["outcome"] == INTERRUPTED != row["outcome"]:
            found[row["id"]] = row
    return dict(sorted(found.items()))


def calls_text(rows: Mapping[int, Row]) -> bytes:
    return b"".join(map(seal_line, rows.values()))


def _row_of(line: bytes) -> Row | None:
    with suppress(ValueError, KeyError):
        if has_valid_checksum(line) and (row := parse_entry(line)).keys() == _COLUMNS and type(row["id"]) is int:
            return row
    return None
