"""`.saga/journal.jsonl`: every lasting change to a book, as a line of text.

A change is applied to the database and appended here in one step, and counts once its line is on disk. The database
remembers how far it has read. So one that is behind after a crash, or missing, catches up when the book is opened.
The database also keeps a copy of each line, so that either of the two can be made again from the other.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError, NoResultFound

from core.errors import ContentIntegrityError, MissingContentError, NewerFormatError
from core.storage.database import Database, get_meta, set_meta
from core.storage.files import sync_folder
from core.storage.journal_lines import Entry, entry_of, number_of, sealed, whole_lines
from core.storage.refs import ContentRef, with_refs

__all__ = ["COPY_PREFIX", "WRITTEN_OFF", "Entry", "Handler", "Journal", "written_off"]

Handler = Callable[[Connection, Entry], None]

COPY_PREFIX = "journal_line_"
WRITTEN_OFF = "written_off"
"""An entry whose `files` give, for the path of each lost file, the ref that stands in for it, or None.

A file that is found again is given as its own stand-in.
"""

_OFFSET = "journal_offset"
_LINES = "journal_lines"
_REPAIR = "`saga verify --repair` mends it."


class Journal:
    def __init__(self, path: Path, database: Database, wire: Callable[[], object] = tuple) -> None:
        """`wire` is called before an entry is applied, for any handlers that have not signed up yet to do so."""
        self._wire = wire
        self._path = path
        self._database = database
        self._handlers: dict[str, list[Handler]] = {"together": [self._apply_all], WRITTEN_OFF: []}
        self._held: list[Entry] | None = None

    def on(self, kind: str, handler: Handler) -> None:
        """Have `handler` apply entries of this kind. It may depend only on the entry, the store and the database."""
        self._handlers.setdefault(kind, []).append(handler)

    def record(self, kind: str, **fields: Any) -> None:
        """Apply a change and keep it, or do neither."""
        if self._held is not None:
            self._held.append({"kind": kind, **fields})
            return
        entry = {"kind": kind, "at": datetime.now(UTC).isoformat(timespec="seconds"), **fields}
        with self._database.transaction() as connection:
            offset, count = self._replay(connection)
            line = sealed(entry, count + 1)
            self._apply(connection, entry_of(line))
            with self._path.open("ab") as file:
                file.truncate(offset)  # Drops the half line that a crash may have left.
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
            if offset == 0:
                sync_folder(self._path.parent)
            _note(connection, offset, count, [line])

    @contextmanager
    def together(self) -> Iterator[None]:
        """What is recorded inside becomes one change, at the end. No other thread may record meanwhile."""
        if self._held is not None:
            yield
            return
        entries = self._held = []
        try:
            yield
        finally:
            self._held = None
        if entries:
            self.record("together", entries=entries)

    def position(self) -> int:
        """A number that grows with every change."""
        return int(self._database.meta(_OFFSET) or 0)

    def catch_up(self) -> None:
        if self.position() < self._size():
            with self._database.transaction() as connection:
                self._replay(connection)

    def salvage(self) -> dict[int, str]:
        """Catch up, passing over the lines that cannot be applied. Returns why not, by their numbers."""
        passed: dict[int, str] = {}
        with self._database.transaction() as connection:
            self._replay(connection, passed)
        return passed

    def _replay(self, connection: Connection, passed: dict[int, str] | None = None) -> tuple[int, int]:
        """Returns the journal's length in bytes and in lines."""
        offset, count = get_meta(connection, _OFFSET) or 0, get_meta(connection, _LINES) or 0
        lines = self._lines_after(offset, (get_meta(connection, f"{COPY_PREFIX}{count}") or "").encode())
        for number, line in enumerate(lines, count + 1):
            if number_of(line) != number:
                raise ContentIntegrityError(f"Line {number} of .saga/{self._path.name} is damaged or gone. {_REPAIR}")
        entries = [entry_of(line) for line in lines]
        stand_ins = written_off(entries)
        for number, entry in enumerate(entries, count + 1):
            connection.exec_driver_sql("SAVEPOINT line")
            try:
                self._apply_again(connection, with_refs(entry, stand_ins) if stand_ins else entry, number)
            except (ContentIntegrityError, MissingContentError) as error:
                if passed is None:
                    raise
                connection.exec_driver_sql("ROLLBACK TO line")
                passed[number] = str(error).partition(". ")[0]
            connection.exec_driver_sql("RELEASE line")
        return _note(connection, offset, count, lines) if lines else (offset, count)

    def _lines_after(self, offset: int, last: bytes) -> list[bytes]:
        """`last` is the line that the database has read up to, which must be where it was."""
        data = b""
        if self._path.exists():
            with self._path.open("rb") as file:
                file.seek(max(0, offset - len(last)))
                data = file.read()
        if not data.startswith(last) or (offset and not last):
            raise ContentIntegrityError(
                f".saga/{self._path.name} is missing, cut short or changed. {_REPAIR} If you went back to an earlier "
                "state of the book on purpose, move .saga/book.db away instead, and SAGA builds it again."
            )
        return whole_lines(data[len(last) :])

    def _apply_again(self, connection: Connection, entry: Entry, number: int) -> None:
        try:
            self._apply(connection, entry)
        except (LookupError, NoResultFound, IntegrityError) as error:
            raise ContentIntegrityError(
                f"Line {number} of .saga/{self._path.name} builds on a change that is lost. {_REPAIR}"
            ) from error

    def _apply(self, connection: Connection, entry: Entry) -> None:
        self._wire()
        if entry["kind"] not in self._handlers:
            raise NewerFormatError
        for handler in self._handlers[entry["kind"]]:
            handler(connection, entry)

    def _apply_all(self, connection: Connection, entry: Entry) -> None:
        for part in entry["entries"]:
            self._apply(connection, {"at": entry["at"], **part})

    def _size(self) -> int:
        return self._path.stat().st_size if self._path.exists() else 0


def written_off(entries: Iterable[Entry]) -> dict[str, ContentRef | None]:
    """What stands in for each file that was lost, by its path."""
    files: dict[str, ContentRef | None] = {}
    for entry in entries:
        if entry["kind"] == WRITTEN_OFF:
            files = with_refs(files, entry["files"]) | entry["files"]
    return files


def _note(connection: Connection, offset: int, count: int, lines: list[bytes]) -> tuple[int, int]:
    for number, line in enumerate(lines, count + 1):
        set_meta(connection, f"{COPY_PREFIX}{number}", line.decode())
    offset, count = offset + sum(map(len, lines)), count + len(lines)
    set_meta(connection, _OFFSET, offset)
    set_meta(connection, _LINES, count)
    return offset, count
