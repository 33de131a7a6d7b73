"""Say where a page may keep a book's backups, and let the author look through those folders.

A page is less trusted than the command line: another user of the computer can reach it. So it names only visible
folders in the home folder, beside the book or on another drive. One that is `shared` over a network names none.
"""

import os
import string
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from core.errors import InputError
from core.maintenance.backup.repair_source import last_backup
from core.maintenance.backup.repository import HEADER, BackupRepository, is_encrypted, repository_exists
from core.maintenance.backup.snapshots import number_and_time, snapshot_names
from core.maintenance.backup.targets import FolderTarget, full_path
from core.text.printable import printable

_DRIVES = ("/Volumes", "/media", "/mnt", "/run/media")
_MOST_LISTED = 500


@dataclass(frozen=True)
class BackupPlaces:
    """Where a book was `last` backed up, and what else the page may name.

    `last_taken_at` and `is_encrypted` are known only of a folder that is within reach.
    """

    last: str | None
    last_taken_at: str | None
    is_encrypted: bool
    suggested: str | None
    may_name_folders: bool
    may_name_s3: bool


@dataclass(frozen=True)
class Subfolder:
    name: str
    path: str


@dataclass(frozen=True)
class FolderView:
    """A folder and those in it, or with no `path` the places to start from.

    `for_backup` is where this book's backup would go there. `unlisted` counts the folders past the limit.
    """

    path: str | None
    parent: str | None
    folders: list[Subfolder]
    unlisted: int = 0
    is_backup: bool = False
    for_backup: str | None = None


def backup_places(root: Path, *, shared: bool) -> BackupPlaces:
    """Report on the last backup. No server is asked."""
    last, taken_at, encrypted = last_backup(root), None, False
    if last and not last.startswith("s3://"):
        with suppress(InputError, OSError):
            if repository_exists(target := FolderTarget(Path(last))):
                encrypted = is_encrypted(target)
                names = snapshot_names(BackupRepository(target, b""))  # Their names are never encrypted.
                taken_at = number_and_time(names[-1])[1] if names else None
    suggested = None if shared else printable(str(_starting_folders(root)[0] / _backup_name(root)))
    return BackupPlaces(last and printable(last), taken_at, encrypted, suggested, not shared, not shared and _has_s3())


def allowed_place(root: Path, named: str, *, shared: bool) -> str:
    """Return the folder or S3 address that a page names, or raise InputError if it may not."""
    named = named.strip().strip('"')
    if named == last_backup(root):
        return named
    if named.startswith("s3://") and not shared:
        if not _has_s3():
            raise InputError("This computer has no login for S3. Set one up with Amazon's tools, or choose a folder.")
        return named
    folder = _allowed_folder(root, named, shared)
    if not folder.parent.is_dir():
        raise InputError(f"There is no folder {folder.parent}. Check its name, and that its drive is plugged in.")
    return str(folder)


def view_folder(root: Path, named: str | None, *, shared: bool) -> FolderView:
    """List the visible folders in a folder, or the places to start from. No file is named."""
    if named is None and not shared:
        return FolderView(None, None, [Subfolder(*[printable(str(each))] * 2) for each in _starting_folders(root)])
    folder = _allowed_folder(root, named or "", shared)
    names = sorted((each.name for each in os.scandir(folder) if each.is_dir()), key=str.casefold)
    inside = [Subfolder(name, str(folder / name)) for name in names if name[0] != "." and printable(name) == name]
    is_backup = (folder / HEADER).is_file()
    return FolderView(
        path=str(folder),
        parent=str(folder.parent) if _is_allowed(root, folder.parent) and folder.parent != folder else None,
        folders=[] if is_backup else inside[:_MOST_LISTED],
        unlisted=max(0, len(inside) - _MOST_LISTED),
        is_backup=is_backup,
        for_backup=str(folder if is_backup else folder / printable(_backup_name(root))),
    )


def restore_folder(root: Path) -> Path:
    """Choose where a restored book goes: `root` if that is empty, or else a new folder beside it."""
    if not any(root.iterdir()):
        return root
    names = (f"{root.name} restored{f' {number}' * (number > 1)}" for number in count(1))
    return next(root.parent / name for name in names if not os.path.lexists(root.parent / name))


def _allowed_folder(root: Path, named: str, shared: bool) -> Path:
    if shared:
        raise InputError(
            "This workspace is shared over a network, so it cannot name folders on its computer. Use a backup file."
        )
    if not (named.isprintable() and Path(os.path.expanduser(named)).is_absolute()):  # noqa: PTH111
        raise InputError("Give the folder's whole path, or choose it with Browse.")
    if not _is_allowed(root, folder := full_path(Path(named))):
        raise InputError(
            "Choose a folder in your home folder, beside the book or on another drive, and one that is not hidden."
        )
    return folder


def _is_allowed(root: Path, folder: Path) -> bool:
    within = (folder.relative_to(start) for start in _starting_folders(root) if folder.is_relative_to(start))
    return any(not any(part.startswith(".") for part in path.parts) for path in within)


def _starting_folders(root: Path) -> list[Path]:
    home = Path.home().resolve()
    own = [folder for folder in (root.parent, home) if folder != folder.parent] or [root]
    drives = [f"{letter}:\\" for letter in string.ascii_uppercase] if os.name == "nt" else _DRIVES
    others = [Path(drive) for drive in drives if drive != home.anchor and os.path.isdir(drive)]  # noqa: PTH112
    return list(dict.fromkeys([*own, *others]))


def _backup_name(root: Path) -> str:
    return f"{root.name} backup"


def _has_s3() -> bool:
    """Whether the user has given AWS's tools a login. Without one, they would search the network for it."""
    variables = os.environ
    file = Path(variables.get("AWS_SHARED_CREDENTIALS_FILE") or Path.home() / ".aws/credentials")
    return bool(variables.get("AWS_ACCESS_KEY_ID") or variables.get("AWS_PROFILE") or file.is_file())
