"""Every check of a stored book, and how each problem is told to an author."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from sqlalchemy import select

from core.book.search_chunks import passages
from core.config import SETTINGS_FILE, Settings, load_settings
from core.errors import InputError, SagaError
from core.maintenance.databases import DamageError, checked_copy, examining
from core.maintenance.renamed import renamed_away
from core.maintenance.replaying import compare, replayed
from core.maintenance.survey import Survey
from core.project import CHECKPOINTS, SEARCH_INDEX, Project
from core.storage.call_log import CALLS
from core.storage.catalog import CATALOG
from core.storage.database import DATABASE
from core.storage.files import read_user_text
from core.storage.history import History
from core.storage.journal_lines import JOURNAL
from core.storage.packing import PLAIN_TYPES
from core.storage.refs import type_of
from core.storage.tables import working_files

WORKING_FOLDERS = ("story", "chapters")
NOT_TEXT = "not readable as text"

_RECORDS = {
    JOURNAL: "the record of every change",
    CALLS: "the call log",
    DATABASE: "the index and the canon",
    CHECKPOINTS: "work in flight",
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
    "set_aside": "a text of yours that was set aside",
    "renames": "what undoes a rename",
    "lore": "imported lore",
}


@dataclass(frozen=True)
class Problem:
    path: str
    problem: str
    holds: str


@dataclass(frozen=True)
class Inspection:
    """A working file that was edited or removed is the author's affair, so it is listed and is no problem."""

    checked: int
    problems: list[Problem]
    edited: list[str]
    absent: list[str]
    unapplied: list[str]
    """Lines of the journal that cannot be replayed, for want of something that is lost."""

    def fault(self, path: str) -> str | None:
        return next((problem.problem for problem in self.problems if problem.path == path), None)


def local_settings(root: Path) -> Settings:
    """The book's, or the defaults if those are broken. Never with a graph server: copies must not write to it."""
    flags = {"canon.backend": "sqlite"}
    try:
        return load_settings(root, flags)
    except InputError:
        return load_settings(root / ".saga", flags)


def inspect(survey: Survey) -> Inspection:
    root, folder, faults = survey.root, survey.scratch / "fresh", survey.faults
    settings = local_settings(root)
    try:
        load_settings(root)
    except InputError as error:
        faults[SETTINGS_FILE] = str(error).removeprefix(f"{root / SETTINGS_FILE} ")
    applied = survey.history.up_to(survey.mirror.lines[-1]) if survey.mirror.lines else History(())
    if applied.lines != survey.mirror.lines and not survey.mirror.gaps():
        faults.setdefault(DATABASE, "out of date: the journal has another copy's changes")
    behind = DATABASE not in faults and applied.lines != survey.history.lines
    if behind:
        with replayed(root, settings, applied, survey.scratch / "then") as then:
            _check_database(survey, *then, survey.scratch / "then")
    with replayed(root, settings, survey.history, folder) as (fresh, unapplied):
        if DATABASE not in faults and not behind:
            _check_database(survey, fresh, unapplied, folder)
        elif behind and max(unapplied, default=0) > len(applied.lines):
            faults[DATABASE] = "behind the journal, and cannot catch up by itself"
        with survey.noting(SEARCH_INDEX):
            _check_search_index(survey, fresh)
        if mislisted := survey.mislisted():
            lacks = f"damaged: it is wrong or silent about {len(mislisted):,} of the files"
            faults[CATALOG] = lacks if (root / CATALOG).exists() else "missing"
        problems = [*_content_problems(survey, fresh)]
        problems += [Problem(path, fault, _RECORDS[path]) for path, fault in faults.items()]
        passed = [f"Line {number} of the journal cannot be replayed: {why}" for number, why in unapplied.items()]
        paths = sorted(row.path for row in fresh.database.rows(select(working_files)) if row.checksum)
        if strays := [path for path in paths if not is_working_path(path)]:
            problems.append(Problem(JOURNAL, f"names {strays[0]!r}, which is outside the book", _RECORDS[JOURNAL]))
            return Inspection(len(survey.expected), problems, [], [], passed)
        edited, renamed = (fresh.working_files.edited(), renamed_away(fresh)) if paths else ([], [])
    unreadable = [path for path in edited if not _is_text(root / path)]
    problems += [Problem(path, NOT_TEXT, "your working copy") for path in unreadable]
    absent = [path for path in (*paths, SETTINGS_FILE) if not (root / path).exists() and path not in renamed]
    edited = [path for path in edited if path not in unreadable and path not in absent]
    return Inspection(len(survey.expected), problems, edited, absent, passed)


def is_working_path(path: str) -> bool:
    parts = PurePosixPath(path).parts
    plain = not any(part.startswith(".") or {"\\", "\0"} & set(part) for part in parts)
    return len(parts) > 1 and parts[0] in WORKING_FOLDERS and plain and "/".join(parts) == path


def _check_database(survey: Survey, fresh: Project, unapplied: Mapping[int, str], folder: Path) -> None:
    """While lines are lost or cannot be applied, the database may know more than the journal can show."""
    with survey.noting(DATABASE):
        if not unapplied and not survey.history.gaps():
            compare(fresh, folder, survey.scratch)


def _check_search_index(survey: Survey, fresh: Project) -> None:
    """It may be behind, but what it has of a chapter's current text must be that text."""
    if not os.path.lexists(survey.root / SEARCH_INDEX):
        return
    checked_copy(survey.root / SEARCH_INDEX, survey.scratch / SEARCH_INDEX)
    with examining(survey.scratch / SEARCH_INDEX) as connection:
        if {"chapters", "passages"} - {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}:
            return
        connection.execute("INSERT INTO passages (passages) VALUES ('integrity-check')")
        held = set(connection.execute("SELECT number, checksum FROM chapters"))
        texts = set(connection.execute("SELECT scene, paragraph, text FROM passages"))
    for number, _ in held & {(n, digest.scenes_checksum) for n, digest in fresh.chapters.digests.current().items()}:
        with suppress(SagaError, OSError):  # Damaged content is reported by itself.
            chapter = fresh.chapters.read(fresh.chapters.version(fresh.chapters.by_number(number)), number)
            if any((*passage.location[1:], passage.text) not in texts for passage in passages(chapter)):
                raise DamageError(f"its text of chapter {number} is not the chapter's")


def _content_problems(survey: Survey, fresh: Project) -> Iterator[Problem]:
    owners: dict[str, str] = {}
    for slot in fresh.chapters.slots() if survey.damaged else ():
        for version, _ in fresh.chapters.versions(slot.id):
            current = version.version == slot.version
            owner = f"chapter {slot.number}, version {version.version}{' (current)' * current}: "
            owners |= {ref["path"]: owner for ref in version.refs.values() if current or ref["path"] not in owners}
    for path, fault in survey.damaged.items():
        what = owners.get(path, "") + _TYPES.get(type_of(path), type_of(path).replace("_", " "))
        yield Problem(
            path, fault, what if path in survey.needed or type_of(path) in PLAIN_TYPES else "working material"
        )


def _is_text(path: Path) -> bool:
    try:
        read_user_text(path)
    except InputError:
        return False
    return True
