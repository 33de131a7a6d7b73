"""Gives a repair single files out of a backup, and remembers where each book was last backed up."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from core.config import user_config_file
from core.errors import ContentIntegrityError
from core.maintenance.backup.snapshots import Snapshot, fetch_file, read_snapshot, snapshot_names
from core.maintenance.scan import BookScan
from core.storage.compression import PLAIN_TYPES
from core.storage.files import checksum, write_atomically
from core.storage.refs import type_of

if TYPE_CHECKING:
    from core.maintenance.backup.repository import BackupRepository


class RepairSource:
    """Finds files in a backup's snapshots, newest first. The backup is opened only if something is asked of it."""

    def __init__(self, open_backup: Callable[[], "BackupRepository | None"]) -> None:
        self._open = open_backup
        self._read: list[Snapshot] = []
        self._book: str | None = None
        self._texts: dict[str, str] = {}
        self.passed_over = False
        """Whether a snapshot was not used, because it is of another book or of another course that this one took."""

    def identify_book(self, scan: BookScan) -> None:
        """Note how to know this book's snapshots: by its journal's first line, and by its undamaged texts."""
        self._book = scan.history.book
        sound = scan.listed.keys() & scan.expected.keys() - scan.damaged.keys()
        self._texts = {path: scan.expected[path] for path in sound if type_of(path) in PLAIN_TYPES}

    def content(self, digest: str) -> bytes | None:
        """Fetch the bytes that have this checksum, from any snapshot. Returns None if there are none."""
        files = (file for each in self._snapshots() for file in each.files.values() if file.checksum == digest)
        file = next(files, None)
        return fetch_file(self._repository, file) if file and self._repository else None

    def file(self, path: str) -> bytes | None:
        """Fetch the newest undamaged copy of a file.

        No checksum says that it is the right file, so the snapshot must be this book's.
        """
        for snapshot in self._snapshots():
            if not self._is_ours(snapshot):
                self.passed_over = True
            elif (
                self._repository
                and path in snapshot.files
                and (data := fetch_file(self._repository, snapshot.files[path]))
            ):
                return data
        return None

    def _is_ours(self, snapshot: Snapshot) -> bool:
        alike = (self._texts.get(path, file.checksum) == file.checksum for path, file in snapshot.files.items())
        return self._book in (None, snapshot.book) and all(alike)

    @cached_property
    def _repository(self) -> "BackupRepository | None":
        return self._open()

    @cached_property
    def _unread(self) -> list[str]:
        return snapshot_names(self._repository) if self._repository else []

    def _snapshots(self) -> Iterator[Snapshot]:
        yield from list(self._read)
        while self._repository and self._unread:
            with suppress(ContentIntegrityError):
                self._read.append(read_snapshot(self._repository, self._unread.pop()))
                yield self._read[-1]


def remember_backup(root: Path, target: str) -> None:
    """Note where the book was backed up.

    The note is in the user's own folder: a book may come from a stranger, so nothing in it may name a place to go to.
    """
    with suppress(OSError):
        write_atomically(_note_file(root), os.fsencode(target))


def last_backup(root: Path) -> str | None:
    """Return where the book was last backed up, if that is known."""
    with suppress(OSError):
        return os.fsdecode(_note_file(root).read_bytes())
    return None


def _note_file(root: Path) -> Path:
    return user_config_file(os.environ).with_name("backups") / f"{checksum(os.fsencode(root))[:16]}.txt"
