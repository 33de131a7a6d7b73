"""Records every lasting change to a book as a line of `.saga/journal.jsonl`, and applies it to the database.

A change is applied and appended in one step, and counts once its line is on disk. The database remembers how far it has
read. So one that is behind after a crash, or missing, catches up when the book is opened. The database also keeps a
copy of each line, so that either of the two can be made again from the other.

Each line names those that it came after, so the union of two copies' lines is a journal too: see `JournalHistory`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson
from sqlalchemy import Connection, select
from sqlalchemy.exc import IntegrityError, NoResultFound

from core.errors import ContentIntegrityError, MissingContentError, NewerFormatError
from core.storage.call_log import CallLog
from core.storage.database import Database, get_meta, set_meta
from core.storage.files import append_durably, file_size, sync_folder
from core.storage.journal_history import LINES_LOST, JournalHistory, next_line
from core.storage.journal_lines import FORMAT, Entry, JournalLine, parse_entry, read_seal
from core.storage.refs import ContentRef, with_refs
from core.storage.tables import meta

__all__ = ["COPY_PREFIX", "PLACE_IN_FILE", "WRITTEN_OFF", "Entry", "Handlers", "Journal", "written_off"]

Handlers = Mapping[str, Sequence[Callable[[Connection, Entry], None]]]
"""What applies each kind of entry, in order. A handler may depend only on the entry, the store and the database."""

COPY_PREFIX = "journal_line_"
WRITTEN_OFF = "written_off"
"""An entry whose `files` give, for the path of each lost file, the ref of its placeholder, or None.

A file that is found again is given as its own placeholder.
"""

_OFFSET = "journal_offset"
_SEAL = "journal_seal"
"""The seal of the line that ends at the offset, if all others came before that. Else empty, or in format 1 absent."""
PLACE_IN_FILE = (_OFFSET, _SEAL)
"""The keys of `meta` that depend on the order of the lines in the file, and are checked against it whenever used."""

_LINES = "journal_lines"
_MIGRATED = "migrated"
_REPAIR = "Run `saga verify --repair`."


class Journal:
    """Appends entries to the journal file, and replays those that the database has not applied yet."""

    def __init__(self, path: Path, database: Database, load_handlers: Callable[[], Handlers]) -> None:
        """`load_handlers` is called when the first entry is applied, so that only reading a book imports little."""
        self._path = path
        self._database = database
        self._load_handlers = load_handlers
        self._batch: list[Entry] | None = None

    @cached_property
    def _handlers(self) -> Handlers:
        own: Handlers = {"together": [self._apply_all], WRITTEN_OFF: [], LINES_LOST: [], _MIGRATED: []}
        return {**own, **self._load_handlers()}

    def record(self, kind: str, **fields: Any) -> None:
        """Apply a change to the database and append it to the journal, or do neither."""
        if self._batch is not None:
            self._batch.append({"kind": kind, **fields})
            return
        entry = {"kind": kind, "at": datetime.now(UTC).isoformat(timespec="seconds"), **fields}
        with self._database.transaction() as connection:
            offset, latest = self._replay(connection)
            self._append(connection, offset, next_line(entry, latest))

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Record all changes inside as one atomic entry, at the end. No other thread may record meanwhile."""
        if self._batch is not None:
            yield
            return
        entries = self._batch = []
        try:
            yield
        finally:
            self._batch = None
        if entries:
            self.record("together", entries=entries)

    def pending(self) -> Sequence[Entry]:
        """Return the entries of the open batch, which the database does not show yet."""
        return self._batch or ()

    def apply(self, connection: Connection, entry: Entry) -> None:
        """Give an entry to its handlers without keeping it. For a handler whose own entry implies another."""
        if entry["kind"] not in self._handlers:
            raise NewerFormatError
        for handler in self._handlers[entry["kind"]]:
            handler(connection, entry)

    def position(self) -> int:
        """Return a number that grows with every change."""
        return int(self._database.meta(_LINES) or 0)

    def catch_up(self) -> None:
        """Apply the lines that the database lacks, and bring a journal of format 1 up to this format.

        The old lines stay as they are. One more says that the format has changed, and is the same in every copy.
        """
        CallLog(self._database).catch_up()
        with self._database.reading() as connection:
            offset, seal = get_meta(connection, _OFFSET) or 0, get_meta(connection, _SEAL)
        if (size := file_size(self._path)) > offset or (size and seal is None):
            with self._database.transaction() as connection:
                offset, latest = self._replay(connection)
                if latest and latest[-1].format < FORMAT:
                    self._append(connection, offset, next_line({"kind": _MIGRATED}, latest, timed=False))

    def replay_what_applies(self) -> dict[int, str]:
        """Catch up, skipping the lines that cannot be applied. Returns the reason for each, by line number."""
        passed: dict[int, str] = {}
        with self._database.transaction() as connection:
            self._replay(connection, passed)
        return passed

    def _append(self, connection: Connection, offset: int, line: JournalLine) -> None:
        self.apply(connection, parse_entry(line.data))
        append_durably(self._path, offset, line.data)
        if offset == 0:
            sync_folder(self._path.parent)
        _store_position(connection, [line], offset + len(line.data), line.seal.decode())

    def _replay(self, connection: Connection, passed: dict[int, str] | None = None) -> tuple[int, list[JournalLine]]:
        """Apply the new lines. Returns where the last whole line ends, and the lines that the next one comes after."""
        offset, seal = get_meta(connection, _OFFSET) or 0, (get_meta(connection, _SEAL) or "").encode()
        if seal and self._read(max(0, offset - len(seal))) == seal and (last := read_seal(seal)):
            return offset, [last]
        history = JournalHistory.of_file(data := self._read(0))
        if passed is None and (gaps := history.gaps()):
            raise ContentIntegrityError(f"Line {gaps[0]} of .saga/{self._path.name} is damaged or gone. {_REPAIR}")
        count = self._count_applied(connection, history)
        self._apply_lines(connection, history.lines[count:], count, passed)
        offset, latest = data.rfind(b"\n") + 1, history.latest()
        ends_in_latest = len(latest) == 1 and data.endswith(latest[0].data, 0, offset)
        if latest:
            ending = latest[0].seal.decode() if ends_in_latest else ""
            _store_position(connection, history.lines[count:], offset, ending if latest[-1].format == FORMAT else None)
        return offset, latest

    def _count_applied(self, connection: Connection, history: JournalHistory) -> int:
        """How many lines the database has applied, which must be the history's first."""
        copies = {
            row.key: row.value for row in connection.execute(select(meta).where(meta.c.key.startswith(COPY_PREFIX)))
        }
        count = get_meta(connection, _LINES) or 0
        applied = [copies.get(f"{COPY_PREFIX}{number}") for number in range(1, count + 1)]
        lines = [orjson.dumps(line.data.decode()).decode() for line in history.lines] if count else []
        if not set(applied) <= set(lines):
            raise ContentIntegrityError(
                f".saga/{self._path.name} is missing, cut short or changed. {_REPAIR} If you went back to an earlier "
                "state of the book on purpose, move .saga/book.db away instead, and SAGA builds it again."
            )
        if applied != lines[:count]:
            raise ContentIntegrityError(
                f".saga/{self._path.name} was merged with another copy's. Run `saga verify --repair` to build "
                ".saga/book.db again, with the changes of both."
            )
        return count

    def _apply_lines(
        self, connection: Connection, lines: Sequence[JournalLine], count: int, passed: dict[int, str] | None
    ) -> None:
        entries = [parse_entry(line.data) for line in lines]
        placeholders = written_off(entries)
        for number, entry in enumerate(entries, count + 1):
            connection.exec_driver_sql("SAVEPOINT line")
            try:
                self._apply_again(connection, with_refs(entry, placeholders) if placeholders else entry, number)
            except (ContentIntegrityError, MissingContentError) as error:
                if passed is None:
                    raise
                connection.exec_driver_sql("ROLLBACK TO line")
                passed[number] = str(error).partition(". ")[0]
            connection.exec_driver_sql("RELEASE line")

    def _read(self, start: int) -> bytes:
        if not self._path.exists():
            return b""
        with self._path.open("rb") as file:
            file.seek(start)
            return file.read()

    def _apply_again(self, connection: Connection, entry: Entry, number: int) -> None:
        try:
            self.apply(connection, entry)
        except (LookupError, NoResultFound, IntegrityError) as error:
            raise ContentIntegrityError(
                f"Line {number} of .saga/{self._path.name} builds on a change that is lost. {_REPAIR}"
            ) from error

    def _apply_all(self, connection: Connection, entry: Entry) -> None:
        for part in entry["entries"]:
            self.apply(connection, {"at": entry["at"], **part})


def written_off(entries: Iterable[Entry]) -> dict[str, ContentRef | None]:
    """Return the placeholder of each file that was lost, or None where it has none, by the lost file's path."""
    files: dict[str, ContentRef | None] = {}
    for entry in entries:
        if entry["kind"] == WRITTEN_OFF:
            files = with_refs(files, entry["files"]) | entry["files"]
    return files


def _store_position(connection: Connection, lines: Sequence[JournalLine], offset: int, seal: str | None) -> None:
    count = get_meta(connection, _LINES) or 0
    for number, line in enumerate(lines, count + 1):
        set_meta(connection, f"{COPY_PREFIX}{number}", line.data.decode())
    set_meta(connection, _LINES, count + len(lines))
    set_meta(connection, _OFFSET, offset)
    set_meta(connection, _SEAL, seal)
