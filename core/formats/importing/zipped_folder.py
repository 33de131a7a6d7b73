"""Unpack a zipped folder of chapters, within limits and without a name leading out of it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from core.errors import InputError
from core.formats.importing.limits import MAX_ARCHIVE_BYTES, MAX_FILES, MEGABYTE
from core.formats.importing.readers.zip_and_xml import ZIP_FAULTS
from core.text.printable import printable

_DEEPEST = 32


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    """Give the files of a zip as a temporary folder: the one that holds them all, or else one named as the zip.

    An error about them names the zip in that folder's place.
    """
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve() / (path.stem.strip(". ") or "Untitled")
        folder.mkdir()
        try:
            with ZipFile(path) as archive:
                _require_safe(archive, path)
                archive.extractall(folder)
        except InputError:
            raise
        except ZIP_FAULTS as error:
            raise InputError(f"{path} cannot be unpacked. Zip the folder again, or give the folder itself.") from error
        inside = [each for each in folder.iterdir() if each.name not in ("__MACOSX", ".DS_Store")]
        top = inside[0] if len(inside) == 1 and inside[0].is_dir() else folder
        try:
            yield top
        except InputError as error:
            raise InputError(str(error).replace(str(top), top.name)) from error


def _require_safe(archive: ZipFile, path: Path) -> None:
    members = archive.infolist()
    if len(members) > MAX_FILES or sum(each.file_size for each in members) > MAX_ARCHIVE_BYTES:
        limit = f"{MAX_FILES:,} files or {MAX_ARCHIVE_BYTES // MEGABYTE} MB"
        raise InputError(f"{path} holds more than the limit of {limit}. Import a copy with only the manuscript in it.")
    seen = set()
    for member in members:
        name, shown = PureWindowsPath(member.filename), printable(member.filename[:100])
        if member.flag_bits & 1:
            raise InputError(f"{path} is locked with a password. Save a copy without one.")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError(f"{path} is compressed in an unusual way. Unpack it, and give the folder.")
        if name.root or ".." in name.parts or len(name.parts) > _DEEPEST:
            raise InputError(f"{path} names a file outside its folder or too deep in it ({shown}). Zip it again.")
        # Some disks take names that differ only in case for one, and a chapter would be lost.
        if name in seen and not member.is_dir():
            raise InputError(f"{path} has two files named {shown}. Rename one of them.")
        seen.add(name)
        member.filename = member.filename.replace("\\", "/")
