"""Takes a snapshot of a book, even while it is being written, and uploads what the backup does not have yet."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from core.errors import ContentIntegrityError, InputError, SagaError
from core.maintenance.backup import snapshots
from core.maintenance.backup.repository import BackupRepository
from core.maintenance.backup.snapshots import PART_BYTES, SMALL_FILES, Snapshot, SnapshotFile
from core.maintenance.problems import WORKING_FOLDERS, is_working_path
from core.maintenance.scan import BookScan, scan_book
from core.progress import Progress
from core.project import CHECKPOINTS, Project
from core.storage.call_log import CALLS
from core.storage.database import DATABASE
from core.storage.files import checksum
from core.storage.journal_lines import JOURNAL

_THREADS = 8

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class BackupResult:
    """What a backup stored.

    `size` is that of the book's files. `uploaded` counts parts, and `uploaded_bytes` includes the list of them.
    """

    target: str
    snapshot: int
    encrypted: bool
    files: int
    size: int
    uploaded: int
    uploaded_bytes: int
    left_out: list[str]


def create_snapshot(project: Project, repository: BackupRepository, progress: Progress, *, check: bool) -> BackupResult:
    """Add a snapshot of the book to the repository. A damaged book is refused.

    With `check`, the parts that are there already are read back, and any that is damaged is uploaded again.
    """
    with ExitStack() as stack:
        # Meanwhile nothing is recorded or published and no model is asked, so the copies are of one moment.
        with nullcontext() if project.read_only else project.working_files.edit_lock, project.database.transaction():
            scan = stack.enter_context(scan_book(project.root))
            working_files, left_out = _working_files(project.root)
        scan.require_sound("a backup of it would not be whole. Earlier snapshots are as they were")
        book, names = checksum(scan.history.lines[0].data), snapshots.snapshot_names(repository)
        _require_same_book(repository, names, book)
        readers = {path: partial(bytes, data) for path, data in working_files.items()} | _readers(scan)
        left_out += [path for path in scan.damaged if path not in readers]
        progress.step(f"Backing up {len(readers):,} files to {repository.target.name}")
        uploader = _Uploader(repository, check=check)
        files = dict(zip(readers, map_in_threads(lambda read: uploader.add(read()), readers.values()), strict=True))
    snapshot = Snapshot(name=snapshots.next_name(names), book=book, files=files)
    sent = sum(uploader.sizes) + snapshots.write_snapshot(repository, snapshot)
    number, size = snapshots.number_and_time(snapshot.name)[0], sum(file.size for file in files.values())
    return BackupResult(
        repository.target.name, number, repository.encrypted, len(files), size, len(uploader.sizes), sent, left_out
    )


def map_in_threads(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Apply `work` to the items in parallel. After a failure, what has not begun is dropped."""
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(work, items))


class _Uploader:
    def __init__(self, repository: BackupRepository, *, check: bool) -> None:
        self.sizes: list[int] = []
        self._repository = repository
        self._there = set(repository.keys_in("objects"))
        self._check = check
        self._claimed: set[str] = set()
        self._lock = threading.Lock()

    def add(self, data: bytes) -> SnapshotFile:
        parts = [data[start : start + PART_BYTES] for start in range(0, len(data) or 1, PART_BYTES)]
        digests = [checksum(part) for part in parts]
        for part, key in zip(parts, map(self._repository.key_for, digests), strict=True):
            with self._lock:
                ours = key not in self._claimed
                self._claimed.add(key)
            if ours and (key not in self._there or (self._check and self._repository.get(key, PART_BYTES) != part)):
                self.sizes.append(self._repository.put(key, part))
        return SnapshotFile(size=len(data), checksum=checksum(data), parts=digests if len(parts) > 1 else [])


def _readers(scan: BookScan) -> dict[str, Callable[[], bytes]]:
    readers: dict[str, Callable[[], bytes]] = {JOURNAL: scan.history.text}
    readers |= {CALLS: scan.calls.text} if scan.calls.rows else {}
    readers |= {path: copy.read_bytes for path in (DATABASE, CHECKPOINTS) if (copy := scan.scratch / path).exists()}
    for path in scan.content.stored_paths():
        try:
            data = None if path in scan.damaged else scan.content.read_unchecked(path)
        except SagaError:
            continue  # A link out of the store, which nothing points to.
        if data is not None:
            readers[path] = partial(scan.content.read, path, scan.needed.get(path) or checksum(data))
    return readers


def _working_files(root: Path) -> tuple[dict[str, bytes], list[str]]:
    """Read the author's files, and list those that are left out.

    A link is not followed out of the book: in a stranger's, it could lead anywhere.
    """
    files, left_out = {}, []
    for path in (*SMALL_FILES, *_paths_below(root)):
        file, name = root / path, path.encode(errors="replace").decode()
        can_be_named = name == path and (path in SMALL_FILES or is_working_path(path))
        if can_be_named and file.is_file() and file.resolve().is_relative_to(root):
            try:
                files[path] = file.read_bytes()
            except FileNotFoundError:
                continue  # An editor is saving it by renaming.
        elif os.path.lexists(file):
            left_out.append(name)
    return files, left_out


def _paths_below(root: Path) -> Iterator[str]:
    for file in sorted(file for folder in WORKING_FOLDERS for file in (root / folder).rglob("*")):
        path = file.relative_to(root).as_posix()
        if "/." not in path and (file.is_symlink() or not file.is_dir()):
            yield path


def _require_same_book(repository: BackupRepository, names: list[str], book: str) -> None:
    for name in reversed(names):
        try:
            other = snapshots.read_snapshot(repository, name).book
        except ContentIntegrityError:
            continue
        if other != book:
            raise InputError(
                f"{repository.target.name} holds the backup of another book. Give each book a place of its own."
            )
        return
