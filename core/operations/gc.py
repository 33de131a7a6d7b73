"""Free the space that a book does not need."""

import time
from dataclasses import dataclass

from core.maintenance.compaction import Compactor
from core.maintenance.garbage import Garbage, disk_usage
from core.maintenance.scan import BookScan, scan_book
from core.project import Project
from core.storage.compression import LARGE, PLAIN_TYPES
from core.storage.locks import lock_book, lock_maintenance
from core.storage.refs import refs_in, type_of


@dataclass(frozen=True)
class Collection:
    """What a clean-up did.

    Sizes are those of `.saga/`, in bytes. In a dry run all is as it would be, and `size_after` is an estimate.
    """

    dry_run: bool
    removed: list[str]
    threads: list[str]
    waiting: int
    shared: int
    compressed: int
    size_before: int
    size_after: int
    in_git: int = 0
    """How many unused files stay because git tracks them."""


def collect_garbage(project: Project, *, dry_run: bool = False) -> Collection:
    """Remove and compress what the book's `store` settings allow.

    A damaged book is refused: what looks like garbage may be the last copy.
    """
    started, policy = time.time(), project.settings.store
    with lock_book(project.root), lock_maintenance(project.root), scan_book(project.root) as scan:
        scan.require_sound("nothing was removed")
        before, garbage = _size(project), Garbage(project, scan, policy, started)
        freed, current = garbage.size(), _current(project, scan, garbage)
        if not dry_run:
            garbage.remove()

        def compressible(path: str, size: int) -> bool:
            if type_of(path) in PLAIN_TYPES:
                return policy.compress and policy.compress_drafts and path not in current
            return policy.compress and (size >= LARGE or path not in current)

        gone = {*garbage.paths, *scan.damaged, *garbage.tracked}
        compactor = Compactor(scan.content, dry_run)
        compactor.compact({path: digest for path, digest in scan.expected.items() if path not in gone}, compressible)
        after = before - freed - compactor.saved if dry_run else _size(project)
    threads = [thread.name for thread in garbage.threads]
    counts = garbage.waiting, compactor.shared, compactor.compressed
    return Collection(dry_run, garbage.paths, threads, *counts, before, after, garbage.in_git)


def _current(project: Project, scan: BookScan, garbage: Garbage) -> set[str]:
    """List the paths that the book is made of at present, as against its history."""
    refs = [*project.story.refs().values(), *(r for v in project.chapters.accepted().values() for r in v.refs.values())]
    story_files = {name: ref for e in scan.entries if e["kind"] == "story" for name, ref in e["files"].items()}
    unfinished = (path for thread in scan.threads if not garbage.is_over(thread.name) for path in thread.paths)
    return {*(ref["path"] for ref in refs_in([refs, story_files])), *unfinished}


def _size(project: Project) -> int:
    """Measure `.saga/`, without the files that SQLite keeps only while a database is open."""
    return disk_usage(file for file in (project.root / ".saga").rglob("*") if not file.name.endswith(("-wal", "-shm")))
