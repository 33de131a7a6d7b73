"""Runs every check of `saga verify` on a scanned book, and words each problem for the author."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from sqlalchemy import select

from core.book.search_chunks import split_into_chunks
from core.config import SETTINGS_FILE, Settings, load_settings
from core.errors import InputError, SagaError
from core.maintenance.lost_chapters import chapters_without_text
from core.maintenance.renamed_files import find_renamed_files
from core.maintenance.replay import compare_databases, replay_journal
from core.maintenance.scan import BookScan
from core.maintenance.sqlite_checks import DatabaseDamageError, checked_copy, open_for_check
from core.project import CHECKPOINTS, SEARCH_INDEX, Project
from core.storage.call_log import CALLS
from core.storage.catalog import CATALOG
from core.storage.compression import PLAIN_TYPES
from core.storage.database import DATABASE
from core.storage.files import read_outside_text
from core.storage.journal_history import JournalHistory
from core.storage.journal_lines import JOURNAL
from core.storage.refs import type_of
from core.storage.tables import working_files
from core.sync.conflict_wording import MergeConflict
from core.sync.merge import find_conflicts

WORKING_FOLDERS = ("story", "chapters")
NOT_TEXT = "not readable as text"

_RECORDS = {
    JOURNAL: "the record of every change",
    CALLS: "the call log",
    DATABASE: "the index and the canon",
    CHECKPOINTS: "the checkpoints of unfinished work",
    SEARCH_INDEX: "the search index",
    CATALOG: "the list of checksums",
    SETTINGS_FILE: "the book's settings",
}
_TYPES = {
    "draft": "the prose",
    "scenes": "the prose, scene by scene",
    "extracted_relationships": "the facts",
    "summaries": "the summary",
    "chapter_plan": "the scene cards",
    "story_files": "a version of a file in story/",
    "story_bible": "a version of the bible",
    "character_sheets": "a version of the cast",
    "global_outline": "a version of the acts",
    "act_outlines": "a version of the outline",
    "story_threads": "a version of the threads",
    "set_aside": "a text of yours that was set aside",
    "renames": "what undoes a rename",
    "undo": "what undoes a change",
    "lore": "imported lore",
}


@dataclass(frozen=True)
class StorageProblem:
    """A damaged file: its path, what is wrong with it, and what it holds."""

    path: str
    problem: str
    holds: str


@dataclass(frozen=True)
class ProblemReport:
    """The result of verifying a book.

    Working files that were `edited` or are `absent` are the author's affair, so they are listed and are not problems.
    """

    checked: int
    problems: list[StorageProblem]
    edited: list[str]
    absent: list[str]
    unapplied: list[str]
    """Lines of the journal that cannot be replayed, for want of something that is lost."""
    lost: list[str] = field(default_factory=list)
    """The files of the chapters that have only a placeholder for their lost text."""
    written_off: int = 0
    """How many files and journal lines the author has given up for lost."""
    merge_conflicts: list[dict[str, Any]] = field(default_factory=list)

    def fault(self, path: str) -> str | None:
        """Return what is wrong with this path, or None."""
        return next((problem.problem for problem in self.problems if problem.path == path), None)


def local_settings(root: Path) -> Settings:
    """Load the book's settings, or the defaults if those are broken.

    No graph server is used, since scratch copies of the book must not write to it.
    """
    flags = {"canon.backend": "sqlite"}
    try:
        return load_settings(root, flags)
    except InputError:
        return load_settings(root / ".saga", flags)


def find_problems(scan: BookScan) -> ProblemReport:
    """Replay the journal into a scratch database, and check the book's records, content and files against it."""
    root, folder, faults = scan.root, scan.scratch / "fresh", scan.faults
    settings = local_settings(root)
    try:
        load_settings(root)
    except InputError as error:
        faults[SETTINGS_FILE] = str(error).removeprefix(f"{root / SETTINGS_FILE} ")
    applied = scan.history.up_to(scan.database_copy.lines[-1]) if scan.database_copy.lines else JournalHistory(())
    comparable = DATABASE not in faults and not scan.lacks_database
    behind = comparable and applied.lines != scan.history.lines
    if behind:
        with replay_journal(root, settings, applied, scan.scratch / "then") as then:
            _check_database(scan, *then, scan.scratch / "then")
    with replay_journal(root, settings, scan.history, folder) as (fresh, unapplied):
        if comparable and not behind:
            _check_database(scan, fresh, unapplied, folder)
        elif behind and max(unapplied, default=0) > len(applied.lines):
            faults[DATABASE] = "behind the journal, and cannot catch up by itself"
        elif scan.lacks_database and unapplied and not scan.damaged and JOURNAL not in faults:
            faults[DATABASE] = "cannot be built from the journal by itself"
        with scan.recording_damage(SEARCH_INDEX):
            _check_search_index(scan, fresh)
        if catalog_corrections := scan.catalog_corrections():
            lacks = f"damaged: it is wrong about, or does not list, {len(catalog_corrections):,} of the files"
            faults[CATALOG] = lacks if (root / CATALOG).exists() else "missing"
        problems = [*_content_problems(scan, fresh)]
        problems += [StorageProblem(path, fault, _RECORDS[path]) for path, fault in faults.items()]
        passed = [f"Line {number} of the journal cannot be replayed: {why}" for number, why in unapplied.items()]
        paths = sorted(row.path for row in fresh.database.rows(select(working_files)) if row.checksum)
        if strays := [path for path in paths if not is_working_path(path)]:
            problems.append(
                StorageProblem(JOURNAL, f"names {strays[0]!r}, which is outside the book", _RECORDS[JOURNAL])
            )
            return ProblemReport(len(scan.expected), problems, [], [], passed)
        edited, renamed = (fresh.working_files.edited(), find_renamed_files(fresh)) if paths else ([], [])
        lost, conflicts = chapters_without_text(fresh), _merge_conflicts(scan, fresh)
    unreadable = [path for path in edited if not _is_text(root / path)]
    problems += [StorageProblem(path, NOT_TEXT, "your working copy") for path in unreadable]
    absent = [path for path in (*paths, SETTINGS_FILE) if not (root / path).exists() and path not in renamed]
    edited = [path for path in edited if path not in unreadable and path not in absent]
    given_up = sum(not scan.written_off[path] for path in scan.given_up) + len(scan.history.given_up_ids())
    return ProblemReport(len(scan.expected), problems, edited, absent, passed, lost, given_up, conflicts)


def is_working_path(path: str) -> bool:
    """Whether this is a plain relative path, with nothing hidden in it, inside `story/` or `chapters/`."""
    parts = PurePosixPath(path).parts
    plain = not any(part.startswith(".") or {"\\", "\0"} & set(part) for part in parts)
    return len(parts) > 1 and parts[0] in WORKING_FOLDERS and plain and "/".join(parts) == path


def _merge_conflicts(scan: BookScan, fresh: Project) -> list[dict[str, Any]]:
    found = []
    if scan.has_markers:
        about = f"{JOURNAL} has a merge's conflict markers. Any other command takes them out, and keeps both sides."
        found.append(MergeConflict("", "markers", about, path=JOURNAL))
    with suppress(SagaError, OSError, LookupError):  # What is damaged or lost is reported by itself.
        found += find_conflicts(fresh)
    return [conflict.report() for conflict in found]


def _check_database(scan: BookScan, fresh: Project, unapplied: Mapping[int, str], folder: Path) -> None:
    """Compare the database with the replayed one, unless lines are lost or unapplied and it may rightly know more."""
    with scan.recording_damage(DATABASE):
        if not unapplied and not scan.history.gaps():
            compare_databases(fresh, folder, scan.scratch)


def _check_search_index(scan: BookScan, fresh: Project) -> None:
    """Check that what the index has of a chapter's current text is that text. It may be behind."""
    if not os.path.lexists(scan.root / SEARCH_INDEX):
        return
    checked_copy(scan.root / SEARCH_INDEX, scan.scratch / SEARCH_INDEX)
    with open_for_check(scan.scratch / SEARCH_INDEX) as connection:
        if {"chapters", "passages"} - {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}:
            return
        connection.execute("INSERT INTO passages (passages) VALUES ('integrity-check')")
        held = set(connection.execute("SELECT number, checksum FROM chapters"))
        texts = set(connection.execute("SELECT scene, paragraph, text FROM passages"))
    for number, _ in held & {(n, digest.scenes_checksum) for n, digest in fresh.chapters.cache.current().items()}:
        with suppress(SagaError, OSError):  # Damaged content is reported by itself.
            chapter = fresh.chapters.read_current(fresh.chapters.by_number(number))
            if any((*passage.location[1:], passage.text) not in texts for passage in split_into_chunks(chapter)):
                raise DatabaseDamageError(f"its text of chapter {number} is not the chapter's")


def _content_problems(scan: BookScan, fresh: Project) -> Iterator[StorageProblem]:
    owners: dict[str, str] = {}
    for slot in fresh.chapters.slots() if scan.damaged else ():
        for version, _ in fresh.chapters.versions(slot.id):
            current = version.version == slot.version
            owner = f"chapter {slot.number}, version {version.version}{' (current)' * current}: "
            owners |= {ref["path"]: owner for ref in version.refs.values() if current or ref["path"] not in owners}
    for path, fault in scan.damaged.items():
        what = owners.get(path, "") + _TYPES.get(type_of(path), type_of(path).replace("_", " "))
        yield StorageProblem(
            path, fault, what if path in scan.needed or type_of(path) in PLAIN_TYPES else "working material"
        )


def _is_text(path: Path) -> bool:
    """Whether a file is text in any encoding. An edit saved in the wrong one is no damage, and must not be replaced."""
    try:
        read_outside_text(path)
    except InputError:
        return False
    return True
