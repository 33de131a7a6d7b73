"""Makes a book from a snapshot. It is put together and checked in a hidden folder, and only then moved into place."""

import shutil
from contextlib import ExitStack, suppress
from pathlib import Path

from core.config import SETTINGS_FILE
from core.errors import ContentIntegrityError, InputError, StoppedError
from core.maintenance.backup.create_snapshot import map_in_threads
from core.maintenance.backup.repair_source import RepairSource
from core.maintenance.backup.repository import BackupRepository
from core.maintenance.backup.snapshots import Snapshot, fetch_file
from core.maintenance.compaction import Compactor
from core.maintenance.problems import NOT_TEXT, find_problems
from core.maintenance.repair import Repair
from core.maintenance.scan import scan_book
from core.project import CHECKPOINTS
from core.storage.catalog import CATALOG
from core.storage.content import ContentManager
from core.storage.database import DATABASE
from core.storage.files import make_folder, sync_folder, write_new
from core.storage.format_version import require_known_format
from core.storage.refs import CONTENT_PATH

_UNFINISHED = ".saga-restoring"


def require_empty(folder: Path) -> None:
    """Raise InputError unless the folder is new or empty. What a killed restore has left does not count."""
    if folder.exists() and (not folder.is_dir() or any(each.name != _UNFINISHED for each in folder.iterdir())):
        raise InputError(f"{folder} is not an empty folder, and a restore overwrites nothing. Name a new one.")


def restore_snapshot(repository: BackupRepository, snapshot: Snapshot, folder: Path) -> None:
    """Restore a snapshot into an empty folder. If that fails, the folder is as it was."""
    require_empty(folder)
    staging = folder / _UNFINISHED
    with ExitStack() as on_failure:
        if not folder.exists():
            make_folder(folder)
            on_failure.callback(folder.rmdir)
        _clear(staging)
        on_failure.callback(_clear, staging)
        if (size := sum(file.size for file in snapshot.files.values())) > shutil.disk_usage(folder).free:
            raise StoppedError(f"The book takes {size // 2**20:,} MB, and {folder} has less free. Free some space.")
        _download(repository, snapshot, staging)
        require_known_format(staging)
        _check(staging)
        on_failure.pop_all()
    for each in sorted(staging.iterdir(), key=lambda each: each.name == ".saga"):
        each.rename(folder / each.name)
    staging.rmdir()
    sync_folder(folder)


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
        scan.content.update_catalog(
            scan.catalog_corrections()
        )  # What was written off is in no snapshot, and keeps its number.
    for problem in found.problems:
        if problem.path not in (DATABASE, CHECKPOINTS, CATALOG, SETTINGS_FILE) and problem.problem != NOT_TEXT:
            raise ContentIntegrityError(f"The book in the backup is not sound ({problem.path}: {problem.problem}).")
    repair = Repair(staging, RepairSource(lambda: None))
    if found.fault(DATABASE):
        repair.rebuild_database()
    if found.fault(CHECKPOINTS):
        repair.quarantine.move_database(CHECKPOINTS)


def _clear(staging: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(staging) if staging.is_dir() and not staging.is_symlink() else staging.unlink()
