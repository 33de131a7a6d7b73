"""Back a book up to a folder or to S3, and get it back."""

from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from core.advice import advice
from core.errors import ContentIntegrityError, InputError
from core.maintenance.backup.create_snapshot import BackupResult, create_snapshot
from core.maintenance.backup.encryption import open_for_backup, open_for_reading
from core.maintenance.backup.repair_source import remember_backup
from core.maintenance.backup.repository import BackupRepository, Passphrase, open_or_create_repository
from core.maintenance.backup.restore_snapshot import require_empty, restore_snapshot
from core.maintenance.backup.snapshots import number_and_time, read_snapshot, snapshot_names
from core.maintenance.backup.targets import FolderTarget, full_path, open_target
from core.maintenance.backup.zip_target import ZipTarget
from core.maintenance.problems import WORKING_FOLDERS
from core.progress import Progress
from core.project import Project
from core.storage.locks import lock_maintenance


@dataclass(frozen=True)
class Listed:
    """A snapshot, as `restore --list` shows it."""

    snapshot: int
    taken_at: str


@dataclass(frozen=True)
class Restored:
    """What a restore made."""

    path: str
    snapshot: int
    taken_at: str
    files: int
    size: int


def backup(
    project: Project,
    target: str,
    progress: Progress,
    passphrase: Passphrase,
    endpoint: str | None = None,
    *,
    encrypt: bool = False,
    plain: bool = False,
    has_passphrase: bool = False,
    check: bool = False,
) -> BackupResult:
    """Add a snapshot to `target`. It may go on beside a run."""
    place = open_target(target, endpoint)
    own = [project.root / folder for folder in (".saga", *WORKING_FOLDERS)]
    if isinstance(place, FolderTarget) and any(place.path.is_relative_to(folder) for folder in own):
        raise InputError(f"{place.name} is part of the book. Name a folder elsewhere, best on another disk.")
    with nullcontext() if project.read_only else lock_maintenance(project.root):
        repository = open_for_backup(
            place, passphrase, project.database, encrypt=encrypt, plain=plain, has_passphrase=has_passphrase
        )
        sent = create_snapshot(project, repository, progress, check=check)
    remember_backup(project.root, place.name)
    return sent


def backup_to_file(project: Project, path: Path, progress: Progress, passphrase: str | None = None) -> BackupResult:
    """Write a backup of one snapshot as a new zip file, which is encrypted if there is a passphrase."""
    with nullcontext() if project.read_only else lock_maintenance(project.root), ZipFile(path, "x") as archive:
        target = ZipTarget(archive, "a file")
        repository = open_or_create_repository(target, lambda _: passphrase or "", encrypt=bool(passphrase))
        return create_snapshot(project, repository, progress, check=False)


def list_snapshots(
    source: str, passphrase: Passphrase, endpoint: str | None = None, *, encrypted: bool = False, plain: bool = False
) -> list[Listed]:
    repository = open_for_reading(open_target(source, endpoint), passphrase, encrypted=encrypted, plain=plain)
    return [Listed(*number_and_time(name)) for name in _names(repository)]


def restore(
    source: str,
    folder: Path,
    progress: Progress,
    passphrase: Passphrase,
    endpoint: str | None = None,
    number: int | None = None,
    *,
    encrypted: bool = False,
    plain: bool = False,
) -> Restored:
    """Make a book from that snapshot, or the latest. An earlier one is never taken in its place unasked.

    `encrypted` says that a passphrase was given, and `plain` that a plain backup is taken all the same.
    """
    folder = full_path(folder)
    require_empty(folder)
    repository = open_for_reading(open_target(source, endpoint), passphrase, encrypted=encrypted, plain=plain)
    names = [name for name in _names(repository) if number in (None, number_and_time(name)[0])]
    if not names:
        raise InputError(
            f"{repository.target.name} has no snapshot {number}." + advice(" `saga restore --list` shows those it has.")
        )
    try:
        snapshot = read_snapshot(repository, names[-1])
        secrecy = "encrypted" if repository.encrypted else "not encrypted"
        progress.step(f"Restoring and checking {len(snapshot.files):,} files from a backup that is {secrecy}")
        restore_snapshot(repository, snapshot, folder)
    except ContentIntegrityError as error:
        raise ContentIntegrityError(
            f"{error} Nothing was restored. Try an earlier snapshot"
            + advice(
                " with --snapshot N; --list shows them. If you still have the book, `saga backup --check` "
                "repairs the backup.",
                ".",
            )
        ) from error
    size = sum(file.size for file in snapshot.files.values())
    return Restored(str(folder), *number_and_time(snapshot.name), len(snapshot.files), size)


def _names(repository: BackupRepository) -> list[str]:
    if not (names := snapshot_names(repository)):
        raise InputError(f"No backup to {repository.target.name} was ever finished, so there is nothing to restore.")
    return names
