"""Records every lasting change to a book as a line of `.saga/journal.jsonl`, and applies it to the database.

A change is applied and appended in one step, and counts once its line is on disk. The database remembers how far it has
read. So one that is behind after a crash, or missing, catches up when the book is opened. The database also keeps a
copy of each line, so that either of the two can be made again from the other.

Each line names those that it came after, so the union of two copies' lines is a journal too: see `JournalHistory`.
When git or a synced folder has merged the journal, or put another in its place, the database is built again.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson
from sqlalchemy import Connection, bindparam, delete, or_, select, update
from sqlalchemy.exc import IntegrityError, NoResultFound

from core.advice import repair_advice
from core.errors import ContentIntegrityError, MissingContentError, NewerFormatError, ReadOnlyError, StoppedError
from core.storage.call_log import CALLS_HEAD, CALLS_OFFSET, CallLog
from core.storage.database import Database, get_meta, set_meta
from core.storage.files import append_durably, checksum, sync_folder, write_atomically
from core.storage.head_file import read_head, write_head
from core.storage.journal_history import LINES_LOST, JournalHistory, next_line
from core.storage.journal_lines import (
    FORMAT,
    Entry,
    JournalLine,
    has_conflict_markers,
    parse_entry,
    parse_line,
    read_seal,
    whole_lines,
)
from core.storage.quarantine import Quarantine
from core.storage.refs import ContentRef, with_refs
from core.storage.tables import UNFINISHED_WORK, calls, meta, metadata, working_files
from core.text.plural import counted

__all__ = [
    "COPY_PREFIX",
    "MERGED",
    "PLACE_IN_FILE",
    "SETTLED",
    "WRITTEN_OFF",
    "Entry",
    "Handlers",
    "Journal",
    "written_off",
]

Handlers = Mapping[str, Sequence[Callable[[Connection, Entry], None]]]
"""What applies each kind of entry, in order. A handler may depend only on the entry, the store and the database."""

COPY_PREFIX = "journal_line_"
WRITTEN_OFF = "written_off"
"""An entry whose `files` give, for the path of each lost file, the ref of its placeholder, or None.

A file that is found again is given as its own placeholder.
"""
MERGED = "merged"
"""An entry that follows the sweeps which are owed for a merge."""
SETTLED = "conflict_settled"
"""An entry with the `id` of a merge conflict in which the author has chosen a side."""

_OFFSET = "journal_offset"
_SEAL = "journal_seal"
"""The seal of the line that ends at the offset, if all others came before that. Else empty, or in format 1 absent."""
_SUM = "journal_sum"
"""A checksum of the file and its head, as they were last read whole, until a line is appended."""
_FORKED = "journal_forked"
_MERGE_IS_NEW = "journal_merge_is_new"
_BASE = "journal_base"
"""What `position` counts from. It grows each time that the database is built again."""
PLACE_IN_FILE = (_OFFSET, _SEAL, _SUM, _FORKED, _MERGE_IS_NEW, _BASE)
"""The keys of `meta` that depend on how the lines reached this copy, and not on what they say."""

_LOCAL_NOTES = (CALLS_OFFSET, CALLS_HEAD, "questions", "export_*", "encrypted_*")
"""Patterns for the keys of `meta` that no entry makes, and that outlast a merge or a checkout."""

_LINES = "journal_lines"
_MIGRATED = "migrated"
_STILL_SYNCING = "If the folder is being synced, wait for that to end."
_CHANGED_MEANWHILE = "The book was merged or checked out meanwhile. Run it again."
_PLACE = select(meta).where(meta.c.key.in_((_LINES, _BASE, _SEAL, _SUM))).order_by(meta.c.key)
_STILL_WRITTEN = (
    update(working_files)
    .where(working_files.c.path == bindparam("file"), working_files.c.checksum == bindparam("held"))
    .values(published=True, replaces=[])
)


class Journal:
    """Appends entries to the journal file, and replays those that the database has not applied yet."""

    def __init__(
        self, path: Path, database: Database, load_handlers: Callable[[], Handlers], read_only: Path | None = None
    ) -> None:
        """`load_handlers` is called when the first entry is applied, so that only reading a book imports little.

        `read_only` is the folder of a book that cannot be changed, if this is a copy of its journal.
        """
        self.notices: list[str] = []
        """What the author should hear of catching up."""
        self.just_merged = False
        """Whether catching up applied lines of a forked journal."""
        self._read_only = read_only
        self._base: int | None = None
        self._path = path
        self._database = database
        self._load_handlers = load_handlers
        self._batch: list[Entry] | None = None

    @cached_property
    def _handlers(self) -> Handlers:
        own: Handlers = {
            "together": [self._apply_all],
            WRITTEN_OFF: [],
            LINES_LOST: [],
            _MIGRATED: [],
            MERGED: [],
            SETTLED: [],
        }
        return {**own, **self._load_handlers()}

    def record(self, kind: str, **fields: Any) -> None:
        """Apply a change to the database and append it to the journal, or do neither."""
        if self._read_only:
            raise ReadOnlyError(self._read_only)
        if self._batch is not None:
            self._batch.append({"kind": kind, **fields})
            return
        entry = {"kind": kind, "at": datetime.now(UTC).isoformat(timespec="seconds"), **fields}
        with self._database.transaction() as connection:
            if self._base not in (None, get_meta(connection, _BASE) or 0):
                raise StoppedError(_CHANGED_MEANWHILE)
            offset, latest = self._replay(connection)
            self._append(connection, offset, next_line(entry, latest))

    def record_first(self, kind: str, **fields: Any) -> None:
        """Like `record`, but in a batch it is applied before the rest, to the book as it was."""
        if self._batch is None:
            self.record(kind, **fields)
        else:
            self._batch.insert(0, {"kind": kind, **fields})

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
        return int(self._database.meta(_LINES) or 0) + int(self._database.meta(_BASE) or 0)

    def state(self) -> Hashable:
        """Identify this copy of the book as it stands, among all books and their other branches too.

        A repair leaves the journal as it was, and puts another file in the database's place.
        """
        return str(self._database.path), self._database.inode, tuple(self._database.rows(_PLACE))

    def history(self) -> JournalHistory:
        """Read the whole journal."""
        return JournalHistory.of_file(self._read(0))

    def is_forked(self) -> bool:
        """Whether the book has changes that two copies made apart."""
        return bool(self._database.meta(_FORKED))

    def has_new_merge(self) -> bool:
        """Whether a forked journal has gained lines from elsewhere since `mark_merge_seen`."""
        return bool(self._database.meta(_MERGE_IS_NEW))

    def mark_merge_seen(self) -> None:
        self._database.put_meta(_MERGE_IS_NEW, False)

    def catch_up(self) -> None:
        """Apply the lines that the database lacks, and bring a journal of format 1 up to this format.

        The old lines stay as they are. One more says that the format has changed, and is the same in every copy.
        """
        CallLog(self._database).catch_up()
        with self._database.reading() as connection:
            is_current = self._is_current(connection)
        if not is_current:
            with self._database.transaction() as connection:
                self._remove_conflict_markers()
                offset, latest = self._replay_file(connection, may_rebuild=self._base is None)
                if latest and latest[-1].format < FORMAT:
                    self._append(connection, offset, next_line({"kind": _MIGRATED}, latest, timed=False))
        if self._base is None:
            self._base = self._database.meta(_BASE) or 0

    def _is_current(self, connection: Connection) -> bool:
        """Whether the file and its head are as the database last saw them."""
        head = read_head(self._path)
        if (last := self._last_line(connection)) and head == {last.id}:
            return True
        if not (data := self._read(0)) and not head and not get_meta(connection, _LINES):
            return True
        return get_meta(connection, _SEAL) is not None and get_meta(connection, _SUM) == _sum(data, head)

    def _last_line(self, connection: Connection) -> JournalLine | None:
        """The seal of the line that the database applied last, if the file still ends with it at the same place."""
        offset, seal = get_meta(connection, _OFFSET) or 0, (get_meta(connection, _SEAL) or "").encode()
        return read_seal(seal) if seal and self._read(max(0, offset - len(seal))) == seal else None

    def _remove_conflict_markers(self) -> None:
        if has_conflict_markers(data := self._read(0)):
            write_atomically(self._path, b"".join(whole_lines(data).values()))
            self.notices.append(f"A merge left conflict markers in .saga/{self._path.name}. Both sides are kept.")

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
        write_head(self._path, [line.id])
        set_meta(connection, _SUM, None)
        _store_position(connection, [line], offset + len(line.data), line.seal.decode())

    def _replay(self, connection: Connection, passed: dict[int, str] | None = None) -> tuple[int, list[JournalLine]]:
        """Apply the new lines. Returns where the last whole line ends, and the lines that the next one comes after."""
        if last := self._last_line(connection):
            return get_meta(connection, _OFFSET), [last]
        return self._replay_file(connection, passed)

    def _replay_file(
        self, connection: Connection, passed: dict[int, str] | None = None, *, may_rebuild: bool = False
    ) -> tuple[int, list[JournalLine]]:
        head = read_head(self._path)
        history = JournalHistory.of_file(data := self._read(0), head)
        if passed is None and (gaps := history.gaps()):
            raise ContentIntegrityError(
                f"Line {gaps[0]} of .saga/{self._path.name} is damaged or gone. {repair_advice()} {_STILL_SYNCING}"
            )
        count = self._count_applied(connection, history)
        written = []
        if count is None:
            if not may_rebuild:
                raise StoppedError(_CHANGED_MEANWHILE)
            count, written = 0, self._clear(connection, history)
        self._apply_lines(connection, history.lines[count:], count, passed)
        if written:
            connection.execute(_STILL_WRITTEN, written)
        if count < len(history.lines) and history.is_forked():
            set_meta(connection, _FORKED, True)
            set_meta(connection, _MERGE_IS_NEW, True)
            self.just_merged = True
        offset, latest = data.rfind(b"\n") + 1, history.latest()
        if not head >= (ids := {line.id for line in latest if line.format > 1}):
            write_head(self._path, ids)
        set_meta(connection, _SUM, _sum(data, read_head(self._path)))
        ends_in_latest = len(latest) == 1 and data.endswith(latest[0].data, 0, offset)
        if latest:
            ending = latest[0].seal.decode() if ends_in_latest else ""
            _store_position(connection, history.lines[count:], offset, ending if latest[-1].format == FORMAT else None)
        return offset, latest

    def _count_applied(self, connection: Connection, history: JournalHistory) -> int | None:
        """How many of the history's first lines the database has applied. None if it must be built again."""
        applied = _applied_lines(connection)
        if applied == list(history.lines[: len(applied)]):
            return len(applied)
        if set(applied) <= set(history.lines) or history.is_checkout([line for line in applied if line]):
            return None
        raise ContentIntegrityError(f".saga/{self._path.name} is missing, cut short or changed. {repair_advice()}")

    def _clear(self, connection: Connection, history: JournalHistory) -> list[dict[str, str]]:
        """Empty the database of all that the journal makes. Returns the author's files that were written."""
        if left := sorted({line for line in _applied_lines(connection) if line} - set(history.lines)):
            notice = f"The book is at an earlier commit or on another branch, without {counted(len(left), 'change')}."
            if not self._read_only:  # They may never have been committed.
                kept = Quarantine(self._path.parent.parent).keep(self._path.name, JournalHistory.of(left).text())
                notice += f" In case git does not have them, they are kept in {kept}."
            self.notices.append(notice)
        else:
            self.notices.append("Joined the changes of another copy of the book to this one's.")
        rows = connection.execute(select(working_files).where(working_files.c.published))
        written = [{"file": row.path, "held": row.checksum} for row in rows if row.checksum]
        base = (get_meta(connection, _BASE) or 0) + (get_meta(connection, _LINES) or 0) + 1
        for table in set(metadata.tables.values()) - {calls, meta}:
            connection.execute(delete(table))
        staying = (*_LOCAL_NOTES, *(() if left else UNFINISHED_WORK))
        connection.execute(
            delete(meta).where(~or_(*(meta.c.key.op("GLOB", is_comparison=True)(key) for key in staying)))
        )
        set_meta(connection, _BASE, base)
        return written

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
                f"Line {number} of .saga/{self._path.name} builds on a change that is lost. {repair_advice()}"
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


def _sum(data: bytes, head: frozenset[str]) -> str:
    return checksum(data + " ".join(sorted(head)).encode())


def _applied_lines(connection: Connection) -> list[JournalLine | None]:
    """The database's copy of each line that it has applied, in order. None stands for a damaged copy."""
    copies = {row.key: row.value for row in connection.execute(select(meta).where(meta.c.key.startswith(COPY_PREFIX)))}
    lines: list[JournalLine | None] = []
    for number in range(1, (get_meta(connection, _LINES) or 0) + 1):
        try:
            lines.append(parse_line(str(orjson.loads(copies.get(f"{COPY_PREFIX}{number}", ""))).encode()))
        except orjson.JSONDecodeError:
            lines.append(None)
    return lines


def _store_position(connection: Connection, lines: Sequence[JournalLine], offset: int, seal: str | None) -> None:
    count = get_meta(connection, _LINES) or 0
    for number, line in enumerate(lines, count + 1):
        set_meta(connection, f"{COPY_PREFIX}{number}", line.data.decode())
    set_meta(connection, _LINES, count + len(lines))
    set_meta(connection, _OFFSET, offset)
    set_meta(connection, _SEAL, seal)
