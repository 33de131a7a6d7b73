"""Recognise a project of Scrivener, novelWriter or Longform, and hand it to its reader."""

import posixpath
import re
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name

from core.errors import InputError
from core.formats.importing.limits import MAX_ARCHIVE_BYTES, MAX_FILES
from core.formats.importing.manuscript import Manuscript, list_names
from core.formats.importing.readers.project_files import EntryKind, ProjectFiles
from core.formats.importing.readers.source_file import SourceFile
from core.formats.importing.readers.table import CHAPTER_SUFFIXES
from core.text.printable import printable

_READERS = {
    ".scrivx": "scrivener:read_scrivener",
    ".nwx": "novelwriter:read_novelwriter",
    ".md": "longform:read_longform",
}
"""By the suffix of the file that lists a project's documents."""
_LONGFORM_HEADER = re.compile(r"\s*---[ \t]*\n(?:(?!---).*\n)*?longform:")


def read_project(path: Path, encoding: str | None) -> Manuscript | None:
    """Read a project, given as its folder, its index file or a zipped backup. Return None for any other path."""
    if path.is_dir():
        files = ProjectFiles(path, encoding)
    elif path.suffix.lower() == ".zip":
        source = SourceFile(path, encoding, MAX_ARCHIVE_BYTES)
        files = ProjectFiles(path, encoding, source.archive)
    elif path.suffix.lower() in _READERS and path.is_file():
        path = path.resolve() if path.is_symlink() else path
        files = ProjectFiles(path.parent, encoding)
        return _read(files, path.name) if _is_index(files, path.name) else None
    else:
        return None
    index = _find_index(files)
    return _read(files, index) if index else None


def holds_project(folder: Path) -> bool:
    """Whether a folder is a project of Scrivener or novelWriter, whose files make no sense as chapters."""
    return any(_is_xml_index(path.name) for path in folder.iterdir())


def _read(files: ProjectFiles, index: str) -> Manuscript:
    reader = resolve_name(f"{__package__}.{_READERS[posixpath.splitext(index)[1].lower()]}")
    manuscript: Manuscript = reader(files, index)
    return manuscript.with_encodings(files.encodings)


def _is_xml_index(name: str) -> bool:
    return name.lower().endswith((".scrivx", ".nwx"))


def _is_index(files: ProjectFiles, name: str) -> bool:
    if name.lower().endswith(".md"):
        return _LONGFORM_HEADER.match(files.opening(name)) is not None
    return _is_xml_index(name)


def _find_index(files: ProjectFiles) -> str | None:
    """Find the one project among the files. Those at the top count before any in the folders below."""
    if "saga.toml" in files.listing(""):
        return None
    top = [name for name, kind in files.listing("").items() if kind is EntryKind.FILE and not name.startswith(".")]
    found = list(filter(_is_xml_index, top)) or [name for name in top[:MAX_FILES] if _is_index(files, name)]
    if not found:
        from core.formats.importing.file_names import chapter_number  # Its patterns are slow to compile.

        names = [name for name, kind in islice(files.walk(), MAX_FILES) if kind is EntryKind.FILE]
        found = [name for name in names if _is_index(files, name)]
        # A project that lies among chapter files is an old copy, and the folder is read as a plain one.
        homes = tuple(f"{posixpath.dirname(name)}/" for name in found)
        others = [posixpath.splitext(posixpath.basename(name)) for name in names if not name.startswith(homes)]
        stems = [stem for stem, suffix in others if found and suffix.lower() in CHAPTER_SUFFIXES]
        if stems:
            found = [name for name in found if not _is_xml_index(name)]
        if ".obsidian" not in files.listing("") and any(chapter_number(stem) for stem in stems):
            return None
    if len({posixpath.dirname(name) for name in found}) == 1:
        found = [name for name in found if _has_usual_name(files, name)] or found
    if len(found) > 1:
        names = [printable(name) for name in found]
        raise InputError(f"{files.root} holds several projects: {list_names(names)}. Import one of these files.")
    return found[0] if found else None


def _has_usual_name(files: ProjectFiles, index: str) -> bool:
    """A synced folder may have conflicted copies beside the index that the program itself opens."""
    path = files.root.resolve() / index
    return path.name in ("nwProject.nwx", f"{path.parent.stem}.scrivx")
