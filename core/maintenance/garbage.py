"""Finds and removes the files and checkpoints that a book can do without.

Every version that was recorded stays whole, so only working material is ever garbage.
"""

import re
import shutil
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from core.config import StoreSettings
from core.maintenance.checkpoint_threads import delete_threads
from core.maintenance.scan import BookScan
from core.project import CHECKPOINTS, Project
from core.storage.git_files import tracked_content
from core.storage.refs import CONTENT_FOLDER, CONTENT_PATH
from core.story.chapter import chapter_identifier

_ATTEMPT = re.compile(r"(chapter_\d+_attempt|plan)_(\d+)(?:_|$)")
_OF_A_RUN = ("hybrid_context", "kg_facts", "active_characters")
_INTERMEDIATE = (
    *_OF_A_RUN,
    *("story_bible", "character_sheets", "global_outline", "act_outlines", "chapter_outlines", "chapter_plan"),
    *("scenes", "extracted_entities", "extracted_relationships", "quality_feedback", "summaries", "threads"),
    *("embedding", "story_threads"),
)
"""Any other type, such as a draft or one that a program saved, stays even if nothing points to it."""
_ABANDONED_SECONDS = 3600


class Garbage:
    """The content `paths` and checkpoint `threads` that can go.

    The caller holds the book's lock, so no run saves anything meanwhile. An edit may, which the grace period allows
    for.
    """

    def __init__(self, project: Project, scan: BookScan, policy: StoreSettings, now: float) -> None:
        self._content = scan.content
        attempts = (project.story.attempt(), *(slot.attempt_name for slot in project.chapters.slots()))
        matches = (found for attempt in (*_next_attempts(scan), *attempts) if (found := _ATTEMPT.match(attempt)))
        self._open = {found[1]: int(found[2]) for found in matches}
        expiry = now - policy.keep_days * 86_400
        self.threads = [each for each in scan.threads if self.is_over(each.name) and each.saved_at <= expiry]
        self._share = sum(each.size for each in self.threads) / (sum(each.size for each in scan.threads) or 1)
        gone = {thread.name for thread in self.threads}
        self._kept = {*scan.needed, *(p for each in scan.threads if each.name not in gone for p in each.paths)}
        self.tracked = {found[0] for path in tracked_content(scan.root) if (found := CONTENT_PATH.match(path))}
        """What git tracks stays as it is: git would take a file that went for a like one renamed, and not merge."""
        self._spent = {path for thread in self.threads for path in thread.paths}
        self._expiries = {True: expiry, False: min(expiry, now - policy.grace_minutes * 60)}
        stored = self._content.stored_paths()
        candidates = {path: moment for path in stored if (moment := self._expiry(path)) is not None}
        self.in_git = len(candidates.keys() & self.tracked)
        """Files that are garbage but for that."""
        candidates = {path: moment for path, moment in candidates.items() if path not in self.tracked}
        self._due = {path: moment for path, moment in candidates.items() if self._is_older(path, moment)}
        for path in set(stored) - self._due.keys():
            self._due.pop(self._content.points_to(path) or "", None)
        self.waiting = len(candidates) - len(self._due)
        """Files that are garbage but for their age."""

    @property
    def paths(self) -> list[str]:
        return list(self._due)

    def is_over(self, name: str) -> bool:
        """Whether this is, or starts with, the name of an attempt that has ended. One that is not known has not."""
        found = _ATTEMPT.match(name)
        return bool(found and int(found[2]) < self._open.get(found[1], 0))

    def size(self) -> int:
        """Return the bytes that removing it frees. A file with a hard link that stays frees none."""
        files = [file.stat() for path in self._due for file in self._content.files_of(path)]
        names = Counter(file.st_ino for file in files)
        freed = {file.st_ino: file.st_size for file in files if names[file.st_ino] >= file.st_nlink}
        return sum(freed.values()) + int(self._share * disk_usage([self._content.project_dir / CHECKPOINTS]))

    def remove(self) -> None:
        """Delete it all. Whatever points to a file goes before the file does: threads, then the catalog's line."""
        root = self._content.project_dir
        if self.threads:
            delete_threads(root / CHECKPOINTS, [thread.name for thread in self.threads])
        with self._content.exclusive():
            self._due = {path: moment for path, moment in self._due.items() if self._is_older(path, moment)}
            if self._due:
                self._content.update_catalog(dict.fromkeys(self._due))
            for path in self._due:
                for file in self._content.files_of(path):
                    file.unlink()
        for leftover in _leftovers(root):
            shutil.rmtree(leftover) if leftover.is_dir() and not leftover.is_symlink() else leftover.unlink()

    def _expiry(self, path: str) -> float | None:
        """The time before which it must have been saved to be garbage, or None if it is none at any age.

        There is no grace for what a finished run left and no edit can take up: a save reuses only a latest version.
        """
        found = CONTENT_PATH.fullmatch(path)
        if path in self._kept or not found:
            return None
        if found[1] == "replies":  # A reading's replies are under no attempt that ends, so they stay.
            return self._expiries[True] if self.is_over(found[2]) else None
        if found[1] not in _INTERMEDIATE:
            return None
        superseded = "%" not in found[2] and int(found[3]) < self._content.get_latest_version(found[1], found[2])
        return self._expiries[path in self._spent and (superseded or found[1] in _OF_A_RUN)]

    def _is_older(self, path: str, moment: float) -> bool:
        return all(file.stat().st_mtime <= moment for file in self._content.files_of(path))


def disk_usage(files: Iterable[Path]) -> int:
    """Add up the files' sizes in bytes, counting a file that has several hard links once."""
    sizes = {}
    for file in files:
        with suppress(FileNotFoundError):
            if file.is_file():
                found = file.lstat()
                sizes[found.st_ino] = found.st_size
    return sum(sizes.values())


def _next_attempts(scan: BookScan) -> list[str]:
    """Each written chapter's next attempt, by the journal, which also knows those that are out of the outline."""
    ended = Counter(each["chapter_id"] for each in scan.entries if each.get("ends_attempt"))
    return [f"{chapter_identifier(chapter_id)}_attempt_{count + 1}" for chapter_id, count in ended.items()]


def _leftovers(root: Path) -> Iterator[Path]:
    """What killed processes left half written."""
    for pattern in (".saga/.*.tmp", f"{CONTENT_FOLDER}/*/.*.tmp"):
        for path in root.glob(pattern):
            with suppress(FileNotFoundError):
                if not path.parent.is_symlink() and path.lstat().st_ctime < time.time() - _ABANDONED_SECONDS:
                    yield path
