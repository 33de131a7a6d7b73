"""Write an export where the author asks, without harm to the book or to any other work of theirs."""

from pathlib import Path

from core.config import SETTINGS_FILE
from core.errors import InputError
from core.project import Project
from core.storage.files import checksum, write_atomically
from core.storage.links import require_no_link_out

_OWN = (".saga", "story", "chapters", SETTINGS_FILE)
_LARGEST_EXPORT = 256 * 1024**2


def write_export(project: Project, path: Path, data: bytes, *, force: bool = False) -> None:
    """Write an export, refusing to replace the book's own files.

    Without `force`, the only file that is replaced is an export of this book that nobody has changed since.
    """
    require_no_link_out(path)
    try:
        target = path.resolve()
    except RuntimeError as error:
        raise InputError(f"{path} is a link that leads back to itself. Name another file.") from error
    if _is_own(project, target) or _is_own(project, path.absolute().parent.resolve() / path.name):
        raise InputError(f"{path} is among the book's own files. Export to another place.")
    if target.exists() and not target.is_file():
        raise InputError(f"{path} is not an ordinary file. Name a file.")
    if target.exists() and not force and not _is_replaceable(project, target, data):
        raise InputError(f"{path} exists, and is not an unchanged export. Name another file, or add --force.")
    # Noted first: a note of a file that was never written does no harm.
    project.database.put_meta(_key(data), True)
    write_atomically(target, data)


def _is_own(project: Project, place: Path) -> bool:
    """Tell whether a path is among the book's files, also on a disk that ignores case."""
    return any(
        part == own or (part.exists() and own.exists() and part.samefile(own))
        for own in (project.root / name for name in _OWN)
        for part in (place, *place.parents)
    )


def _is_replaceable(project: Project, target: Path, data: bytes) -> bool:
    if target.stat().st_size > _LARGEST_EXPORT:
        return False
    present = target.read_bytes()
    return present in (b"", data) or bool(project.database.meta(_key(present)))


def _key(data: bytes) -> str:
    return f"export_{checksum(data)}"
