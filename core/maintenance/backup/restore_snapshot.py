"""Makes a book from a snapshot. It is put together and checked in a hidden folder, and only then moved into place."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path

from core.config import SETTINGS_FILE
from core.errors import ContentIntegrityError, InputError, StoppedError
from core.maintenance.backup.create_snapshot import map_in_threads
from core.maintenance.backup.repair_source import RepairSource
from core.maintenance.backup.repository import BackupRepository
from core.maintenance.backup.snapshots import Snapshot, SnapshotFile, fetch_file, read_snapshot, snapshot_names
from core.maintenance.compaction import Compactor
from core.maintenance.problems import NOT_TEXT, find_problems
from core.maintenance.repair import Repair
from core.maintenance.scan import scan_book
from core.project import CHECKPOINTS
from core.storage.catalog import CATALOG
from core.storage.content import ContentManager
from core.storage.database import DATABASE
from core.storage.files import checksum, make_folder, sync_folder, write_new
from core.storage.format_version import require_known_format
from core.storage.journal_lines import JOURNAL
from core.storage.refs import CONTENT_PATH

_UNFINISHED = ".saga-restoring"
_STORE = ".saga"


def require_empty(folder: Path) -> None:
    """Raise InputError unless the folder is new or empty, or a restore into it was killed."""
    if folder.exists() and not (folder.is_dir() and (_is_folder(folder / _UNFINISHED) or not _entries(folder))):
        raise _not_empty(folder)


def restore_snapshot(repository: BackupRepository, snapshot: Snapshot, folder: Path) -> None:
    """Restore a snapshot into an empty folder, or finish a restore that was killed. If it fails, nothing is lost."""
    require_empty(folder)
    staging, moved = folder / _UNFINISHED, _entries(folder) if folder.exists() else []
    if folder / _STORE in moved:  # It is moved last, so only the hidden folder is left to remove.
        if _entries(staging) or not _holds_only([folder / JOURNAL], folder, [snapshot]):
            raise _not_empty(folder)
    elif not _holds_only(moved, folder, chain([snapshot], _all_snapshots(repository))):
        raise _not_empty(folder)
    else:
        _stage(repository, snapshot, staging)
        for each in moved:
            _remove(each)
        for each in sorted(_entries(staging), key=lambda each: each.name == _STORE):
            each.rename(folder / each.name)
    staging.rmdir()
    sync_folder(folder)


def _stage(repository: BackupRepository, snapshot: Snapshot, staging: Path) -> None:
    """Put the book together in `staging`, and check it. That folder marks a restore as unfinished while it stands."""
    folder = staging.parent
    with ExitStack() as on_failure:
        if not folder.exists():
            make_folder(folder)
            on_failure.callback(folder.rmdir)
        if not _is_folder(staging):
            staging.unlink(missing_ok=True)
            make_folder(staging)
        if not _entries(folder):
            on_failure.callback(staging.rmdir)
        _clear(staging)
        on_failure.callback(_clear, staging)
        if (size := sum(file.size for file in snapshot.files.values())) > shutil.disk_usage(folder).free:
            raise StoppedError(f"The book takes {size // 2**20:,} MB, and {folder} has less free. Free some space.")
        _download(repository, snapshot, staging)
        require_known_format(staging)
        _check(staging)
        on_failure.pop_all()


def _holds_only(places: Sequence[Path], folder: Path, snapshots: Iterable[Snapshot]) -> bool:
    """Whether every file at or below these places is, byte for byte, in one of the snapshots."""
    below = [each for place in places for each in (place.rglob("*") if _is_folder(place) else [place])]
    files = {each.relative_to(folder).as_posix(): each for each in below if not _is_folder(each)}
    if any(file.is_symlink() or not file.is_file() for file in files.values()):
        return False
    return any(
        all(path in each.files and _is_copy(file, each.files[path]) for path, file in files.items())
        for each in snapshots
    )


def _is_copy(file: Path, stored: SnapshotFile) -> bool:
    return file.stat().st_size == stored.size and checksum(file.read_bytes()) == stored.checksum


def _all_snapshots(repository: BackupRepository) -> Iterator[Snapshot]:
    """Yield the undamaged snapshots, newest first. The restore that was killed may have been of any."""
    for name in reversed(snapshot_names(repository)):
        with suppress(ContentIntegrityError):
            yield read_snapshot(repository, name)


def _download(repository: BackupRepository, snapshot: Snapshot, staging: Path) -> None:
    def download(path: str) -> bool:
        if (data := fetch_file(repository, snapshot.files[path])) is not None:
            make_folder((staging / path).parent)
            write_new(staging / path, data)
        return data is not None

    paths = list(snapshot.files)
    if bad := [path for path, sound in zip(paths, map_in_threads(download, paths), strict=True) if not sound]:
        more = f" and {len(bad) - 5:,} more" * (len(bad) > 5)
        raise ContentIntegrityError(f"The backup's copy of {', '.join(bad[:5])}{more} is missing or damaged.")
    for folder in {(staging / path).parent for path in paths}:
        sync_folder(folder)
    content = ContentManager(staging)
    checksums = {path: file.checksum for path, file in snapshot.files.items() if CONTENT_PATH.fullmatch(path)}
    content.update_catalog(checksums)
    Compactor(content).compact(checksums, lambda _path, _size: False)


def _check(staging: Path) -> None:
    """Verify the restored book, and rebuild its database if the journal disagrees with it.

    The author's own files come back as they were, even if broken.
    """
    with scan_book(staging, in_place=True) as scan:
        found = find_problems(scan)
        # What was written off is in no snapshot, and keeps its number.
        scan.content.update_catalog(scan.catalog_corrections())
    for problem in found.problems:
        if problem.path not in (DATABASE, CHECKPOINTS, CATALOG, SETTINGS_FILE) and problem.problem != NOT_TEXT:
            raise ContentIntegrityError(f"The book in the backup is not sound ({problem.path}: {problem.problem}).")
    repair = Repair(staging, RepairSource(lambda: None))
    if found.fault(DATABASE) or scan.lacks_database:
        repair.rebuild_database()
    if found.fault(CHECKPOINTS):
        repair.quarantine.move_database(CHECKPOINTS)


def _not_empty(folder: Path) -> InputError:
    return InputError(f"{folder} is not an empty folder, and a restore overwrites nothing. Name a new one.")


def _entries(folder: Path) -> list[Path]:
    return [each for each in folder.iterdir() if each.name != _UNFINISHED]


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _clear(staging: Path) -> None:
    for each in _entries(staging):
        _remove(each)


def _remove(path: Path) -> None:
    shutil.rmtree(path) if _is_folder(path) else path.unlink()
