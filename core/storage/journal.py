"""`.saga/journal.jsonl`: every lasting change to a book, as a line of text.

A change is applied to the database and appended here in one step, and counts once its line is on disk. The database
remembers how far it has read. So one that is behind after a crash, or missing, catches up when the book is opened.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import orjson
from sqlalchemy import Connection

from core.errors import ContentIntegrityError
from core.storage.database import Database, get_meta, set_meta
from core.storage.files import sync_folder

Entry = dict[str, Any]
Handler = Callable[[Connection, Entry], None]

_OFFSET = "journal_offset"


class Journal:
    def __init__(self, path: Path, database: Database) -> None:
        self._path = path
        self._database = database
        self._handlers: dict[str, list[Handler]] = {"together": [self._apply_all]}
        self._held: list[Entry] | None = None

    def on(self, kind: str, handler: Handler) -> None:
        """Have `handler` apply entries of this kind. It may depend only on the entry, the store and the database."""
        self._handlers.setdefault(kind, []).append(handler)

    def record(self, kind: str, **fields: Any) -> None:
        """Apply a change and keep it, or do neither."""
        if self._held is not None:
            self._held.append({"kind": kind, **fields})
            return
        line = orjson.dumps({"kind": kind, "at": datetime.now(UTC).isoformat(timespec="seconds"), **fields}) + b"\n"
        with self._database.transaction() as connection:
            offset = self._replay(connection)
            self._apply(connection, orjson.loads(line))
            with self._path.open("ab") as file:
                file.truncate(offset)  # Drops the half line that a crash may have left.
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
            if offset == 0:
                sync_folder(self._path.parent)
            set_meta(connection, _OFFSET, offset + len(line))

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
        with self._database.reading() as connection:
            return int(get_meta(connection, _OFFSET) or 0)

    def catch_up(self) -> None:
        if self.position() < self._size():
            with self._database.transaction() as connection:
                self._replay(connection)

    def check(self) -> None:
        """Raise ContentIntegrityError unless the whole journal can be read."""
        self._require_length(self.position())
        self._read(0)

    def _replay(self, connection: Connection) -> int:
        offset: int = get_meta(connection, _OFFSET) or 0
        self._require_length(offset)
        entries, end = self._read(offset)
        for entry in entries:
            self._apply(connection, entry)
        if entries:
            set_meta(connection, _OFFSET, end)
        return end

    def _read(self, offset: int) -> tuple[list[Entry], int]:
        """The whole lines from `offset` on, and where they end."""
        if offset == self._size():
            return [], offset
        entries = []
        with self._path.open("rb") as file:
            file.seek(offset)
            for line in file:
                if not line.endswith(b"\n"):
                    break
                entries.append(self._parse(line, offset))
                offset += len(line)
        return entries, offset

    def _parse(self, line: bytes, offset: int) -> Entry:
        try:
            entry = orjson.loads(line)
        except orjson.JSONDecodeError:
            entry = None
        if not isinstance(entry, dict) or entry.get("kind") not in self._handlers:
            number = self._path.read_bytes().count(b"\n", 0, offset) + 1
            raise ContentIntegrityError(
                f"Line {number} of .saga/{self._path.name} is damaged, or was written by a newer SAGA. "
                "Put the file back from a backup or from git, or upgrade SAGA."
            )
        return entry

    def _apply(self, connection: Connection, entry: Entry) -> None:
        for handler in self._handlers[entry["kind"]]:
            handler(connection, entry)

    def _apply_all(self, connection: Connection, entry: Entry) -> None:
        for part in entry["entries"]:
            self._apply(connection, {"at": entry["at"], **part})

    def _require_length(self, offset: int) -> None:
        if self._size() < offset:
            raise ContentIntegrityError(
                f".saga/{self._path.name} is missing or cut short. Put it back from a backup. If you went back to an "
                "earlier state of the book on purpose, move .saga/book.db away, and SAGA builds it again."
            )

    def _size(self) -> int:
        return self._path.stat().st_size if self._path.exists() else 0
