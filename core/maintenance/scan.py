"""Scans a book for what it holds, what it needs and what is damaged.

It reads copies of the databases, and changes nothing.
"""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import orjson
from sqlalchemy import JSON, String

from core.advice import advice, repair_advice
from core.errors import InputError, SagaError, StoppedError
from core.maintenance.call_log_check import CallLogCheck
from core.maintenance.checkpoint_threads import CheckpointThread, read_threads
from core.maintenance.sqlite_checks import DatabaseDamageError, checked_copy, readable_rows
from core.project import CHECKPOINTS
from core.storage.catalog import CATALOG, parse_catalog
from core.storage.conflicted_copies import conflicted_copies, read_with_copies
from core.storage.content import ContentManager
from core.storage.database import DATABASE
from core.storage.files import checksum
from core.storage.format_version import require_known_format
from core.storage.head_file import read_head
from core.storage.journal import COPY_PREFIX, written_off
from core.storage.journal_history import JournalHistory
from core.storage.journal_lines import JOURNAL, Entry, entry_parts, has_conflict_markers, parse_line
from core.storage.links import require_contained
from core.storage.refs import CONTENT_FOLDER, CONTENT_PATH, ContentRef, refs_in, with_refs
from core.storage.tables import metadata
from core.text.plural import numbered

_MAX_CHANGED_DIGITS = 16
"""A changed file changes about 60 of its checksum's 64 digits. If no more than this differ, the checksum changed."""


class BookScan:
    """The state of a book's files, each aspect worked out when it is first asked for.

    Checkpoints are copied to `scratch` first, then the database, and then the journal is read. So beside a run, none is
    ahead of what it rests on.
    """

    def __init__(self, root: Path, scratch: Path) -> None:
        self.root = root
        self.scratch = scratch
        self.content = ContentManager(root)
        self.faults: dict[str, str] = {}
        """What is wrong with the journal, the call log and the databases, by path."""
        threads: list[CheckpointThread] = []
        (scratch / ".saga").mkdir()
        with self.recording_damage(CHECKPOINTS):
            if os.path.lexists(root / CHECKPOINTS):
                checked_copy(root / CHECKPOINTS, scratch / CHECKPOINTS)
                threads = read_threads(scratch / CHECKPOINTS)
        with self.recording_damage(DATABASE):
            if os.path.lexists(root / DATABASE):
                checked_copy(root / DATABASE, scratch / DATABASE)
        self.database_copy = _copied_lines(scratch / DATABASE)
        head = read_head(root / JOURNAL)
        self.journal = JournalHistory.of_file(data := read_with_copies(root, JOURNAL), head)
        self.has_markers = has_conflict_markers(data)
        self.calls = CallLogCheck(root, scratch / DATABASE)
        if self._database_is_of_another_commit():
            (scratch / DATABASE).unlink()
            self.database_copy = JournalHistory(())
        self.lacks_database = DATABASE not in self.faults and not (scratch / DATABASE).exists()
        """Whether `book.db` is absent, or from before a merge or checkout. That is no fault: opening builds it."""
        self._threads = threads
        self.history = self.journal.merged_with(self.database_copy)
        if fault := self._journal_fault(data):
            self.faults[JOURNAL] = fault
        self.faults = self.calls.faults() | self.faults

    def _database_is_of_another_commit(self) -> bool:
        applied, lines = self.database_copy.lines, self.journal.lines
        if DATABASE in self.faults or self.database_copy.gaps() or applied == lines[: len(applied)]:
            return False
        return set(applied) <= set(lines) or self.journal.is_checkout(applied)

    @cached_property
    def threads(self) -> list[CheckpointThread]:
        """The checkpoints' threads. Git ignores them, so one that was begun on another commit needs nothing."""
        foreign = self.content.is_from_another_commit
        return [replace(each, needs=[]) if any(map(foreign, each.needs)) else each for each in self._threads]

    @contextmanager
    def recording_damage(self, path: str) -> Iterator[None]:
        """Note a DatabaseDamageError that is raised inside as a fault of `path`, and go on."""
        try:
            yield
        except DatabaseDamageError as error:
            self.faults[path] = f"damaged: {error}"

    @cached_property
    def entries(self) -> list[Entry]:
        """Every journal entry, with batches taken apart, and placeholders in place of what was lost."""
        entries = self._with_placeholders(self.history.entries())
        return [part for entry in entries for part in entry_parts(entry)]

    @cached_property
    def written_off(self) -> dict[str, ContentRef | None]:
        """The placeholder of each lost file, or None where it has none, by the lost file's path."""
        return written_off(self.history.entries())

    @cached_property
    def given_up(self) -> set[str]:
        """The paths that were written off and have not come back."""
        return {path for path, ref in self.written_off.items() if not ref or ref["path"] != path}

    @cached_property
    def listed(self) -> dict[str, str]:
        """The checksums in the catalog, by path."""
        if CATALOG in conflicted_copies(self.root, ".saga"):
            return parse_catalog(read_with_copies(self.root, CATALOG))
        return self.content.listed_checksums()

    @cached_property
    def needed(self) -> dict[str, str]:
        """The checksum of all that the journal or the database points to, directly or through stored JSON."""
        needed: dict[str, str] = {}
        due = deque([*refs_in(self.entries), *self._database_refs()])
        while due:
            if (ref := due.popleft())["path"] not in needed:
                needed[ref["path"]] = ref["checksum"]
                due += self._refs_inside(ref)
        return needed

    @cached_property
    def in_flight(self) -> dict[str, str]:
        """The checksum of what only checkpoints point to."""
        refs = (ref for thread in self.threads for ref in thread.needs)
        return {ref["path"]: ref["checksum"] for ref in refs if ref["path"] not in self.needed}

    @cached_property
    def expected(self) -> dict[str, str]:
        """The checksum of every file that should be there."""
        gone = {path for path in self.given_up if self._failing.get(path) == "missing"}
        expected = {**self._claimed, **self._catalog_errors}
        return {path: digest for path, digest in sorted(expected.items()) if digest and path not in gone}

    @cached_property
    def damaged(self) -> dict[str, str]:
        """What is wrong with content, by path."""
        faults = ((path, self._failing.get(path)) for path in self.expected if path not in self._catalog_errors)
        return {path: fault for path, fault in faults if fault}

    def wanted_checksums(self) -> dict[str, str]:
        """Return what a repair looks for, by path: all that is damaged, or was written off with no placeholder."""
        wanted_checksums = {
            path: self.needed[path] for path in self.given_up - self.expected.keys() if path in self.needed
        }
        wanted_checksums |= {path: self.expected[path] for path in self.damaged}
        return {path: digest for path, digest in wanted_checksums.items() if CONTENT_PATH.fullmatch(path)}

    def catalog_corrections(self) -> dict[str, str | None]:
        """Return what the catalog should say, by path, where it says otherwise."""
        wrong = {path: digest for path, digest in self.needed.items() if self.listed.get(path) != digest}
        # One copy's gc may remove a file that it never needed, while the other saves and needs the same bytes.
        kept = {path for path in wrong.keys() & self.content.removed_paths() if path not in self._failing}
        return self._catalog_errors | {path: digest for path, digest in wrong.items() if path not in kept}

    def require_sound(self, consequence: str) -> None:
        """Raise StoppedError if the book is damaged. Working material that nothing points to does not count."""
        vital = {path: fault for path, fault in self.damaged.items() if path in self.needed or path in self.in_flight}
        if faults := [f"{path}: {fault}" for path, fault in (self.faults | vital).items()]:
            more = f", and {len(faults) - 1:,} more" * (len(faults) > 1)
            raise StoppedError(f"The book is damaged ({faults[0]}{more}), so {consequence}. " + repair_advice())

    @cached_property
    def _claimed(self) -> dict[str, str]:
        return self.listed | self.in_flight | self.needed

    @cached_property
    def _failing(self) -> dict[str, str]:
        return {path: fault for path, digest in self._claimed.items() if (fault := self._fault(path, digest))}

    @cached_property
    def _catalog_errors(self) -> dict[str, str | None]:
        """Corrections where only the catalog speaks for a file, and it is the catalog's line that changed."""
        doubtful = self._failing.keys() - self.needed.keys() - self.in_flight.keys()
        unlisted = set(self.content.stored_paths()) - self.listed.keys() if doubtful else set()
        by_checksum = {self._checksum_of(path): path for path in unlisted}
        corrections: dict[str, str | None] = {}
        for path in doubtful:
            listed, actual = self.listed[path], self._checksum_of(path)
            if actual and sum(map(str.__ne__, actual, listed)) <= _MAX_CHANGED_DIGITS:
                corrections[path] = actual
            elif self._failing[path] == "missing" and listed in by_checksum:
                corrections |= {path: None, by_checksum[listed]: listed}
        return corrections

    def _checksum_of(self, path: str) -> str | None:
        with suppress(SagaError, OSError):
            return None if (data := self.content.read_unchecked(path)) is None else checksum(data)
        return None

    def _fault(self, path: str, digest: str) -> str | None:
        try:
            self.content.read(path, digest)
        except FileNotFoundError:
            return "missing"
        except InputError:
            return "leads out of the store"
        except SagaError:
            return "changed since it was saved: its checksum differs"
        except OSError as error:
            return f"unreadable: {error.strerror}"
        return None

    def _journal_fault(self, data: bytes) -> str | None:
        if not data:
            return "empty" if (self.root / JOURNAL).is_file() else "missing"
        in_file = set(self.journal.lines)
        restorable = [place for place, line in enumerate(self.history.lines, 1) if line not in in_file]
        if gaps := sorted({*restorable, *self.history.gaps()}):
            return f"damaged: {numbered('line', gaps)} changed or gone"
        return "damaged: lines were added that are not SAGA's" if self.journal.damaged else None

    def _database_refs(self) -> Iterator[ContentRef]:
        """Only those that the catalog bears out, since the database may be damaged."""
        columns = (column for table in metadata.tables.values() for column in table.c)
        query = " UNION ALL ".join(
            f"SELECT [{column.name}] FROM {column.table.name} WHERE instr([{column.name}], '\"{CONTENT_FOLDER}/')"
            for column in columns
            if isinstance(column.type, JSON | String)
        )
        for (value,) in readable_rows(self.scratch / DATABASE, query):
            with suppress(orjson.JSONDecodeError):
                refs = refs_in(self._with_placeholders(orjson.loads(value)))
                yield from (ref for ref in refs if self.listed.get(ref["path"]) == ref["checksum"])

    def _with_placeholders(self, value: Any) -> Any:
        return with_refs(value, self.written_off) if self.written_off else value

    def _refs_inside(self, ref: ContentRef) -> list[ContentRef]:
        with suppress(SagaError, OSError, orjson.JSONDecodeError):
            data = self.content.read_unchecked(ref["path"]) if ref["path"].endswith(".json") else None
            if data and CONTENT_FOLDER.encode() in data and checksum(data) == ref["checksum"]:
                return list(refs_in(self._with_placeholders(orjson.loads(data))))
        return []


def _copied_lines(database: Path) -> JournalHistory:
    rows = readable_rows(database, f"SELECT value FROM meta WHERE key GLOB '{COPY_PREFIX}*' AND json_valid(value)")
    lines = []
    for (value,) in rows:
        with suppress(orjson.JSONDecodeError):
            lines.append(parse_line(str(orjson.loads(value)).encode()))
    return JournalHistory.of(filter(None, lines))


def require_book(root: Path) -> Path:
    """Return the book's full path, or raise InputError if there is none. It need not be fit to open."""
    require_contained(root)
    root = root.resolve()
    if not any((root / path).exists() for path in (JOURNAL, DATABASE, CONTENT_FOLDER)):
        raise InputError(
            f"There is no book in {root}." + advice(" Name its folder with -C DIR, or get it back with `saga restore`.")
        )
    require_known_format(root)
    return root


@contextmanager
def scan_book(root: Path, *, in_place: bool = False) -> Iterator[BookScan]:
    """Yield a scan of the book. With `in_place` its copies are made in `.saga/`, not in the system's temp folder."""
    with TemporaryDirectory(prefix=".", suffix=".tmp", dir=root / ".saga" if in_place else None) as scratch:
        yield BookScan(root, Path(scratch))
