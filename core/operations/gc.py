"""Free the space that a book does not need."""

import time
from dataclasses import dataclass

from core.maintenance.garbage import Garbage, disk_usage
from core.maintenance.shrinking import Shrinking
from core.maintenance.survey import Survey, surveyed
from core.project import Project
from core.storage.lock import hold_book, hold_upkeep
from core.storage.packing import LARGE, PLAIN_TYPES
from core.storage.refs import refs_in, type_of


@dataclass(frozen=True)
class Collection:
    """Sizes are those of `.saga/`, in bytes. In a dry run all is as it would be, and `size_after` is an estimate."""

    dry_run: bool
    removed: list[str]
    threads: list[str]
    waiting: int
    shared: int
    compressed: int
    size_before: int
    size_after: int


def collect_garbage(project: Project, *, dry_run: bool = False) -> Collection:
    """By the project's `store` settings. A damaged book is refused: what looks like garbage may be the last copy."""
    started, policy = time.time(), project.settings.store
    with hold_book(project.root), hold_upkeep(project.root), surveyed(project.root) as survey:
        survey.require_sound("nothing was removed")
        before, garbage = _size(project), Garbage(project, survey, policy, started)
        freed, current = garbage.size(), _current(project, survey, garbage)
        if not dry_run:
            garbage.remove()

        def compressible(path: str, size: int) -> bool:
            if type_of(path) in PLAIN_TYPES:
                return policy.compress and policy.compress_drafts and path not in current
            return policy.compress and (size >= LARGE or path not in current)

        gone = {*garbage.paths, *survey.damaged}
        shrinking = Shrinking(survey.content, dry_run)
        shrinking.shrink({path: digest for path, digest in survey.expected.items() if path not in gone}, compressible)
        after = before - freed - shrinking.saved if dry_run else _size(project)
    threads = [thread.name for thread in garbage.threads]
    counts = garbage.waiting, shrinking.shared, shrinking.compressed
    return Collection(dry_run, garbage.paths, threads, *counts, before, after)


def _current(project: Project, survey: Survey, garbage: Garbage) -> set[str]:
    """What the book is made of at present, as against its history."""
    refs = [*project.story.refs().values(), *(r for v in project.chapters.accepted().values() for r in v.refs.values())]
    story_files = {name: ref for e in survey.entries if e["kind"] == "story" for name, ref in e["files"].items()}
    unfinished = (path for thread in survey.threads if not garbage.is_over(thread.name) for path in thread.paths)
    return {*(ref["path"] for ref in refs_in([refs, story_files])), *unfinished}


def _size(project: Project) -> int:
    """Without the files that SQLite keeps only while a database is open."""
    return disk_usage(file for file in (project.root / ".saga").rglob("*") if not file.name.endswith(("-wal", "-shm")))
