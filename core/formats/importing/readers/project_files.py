"""Give the files of a writing program's project, from its folder or from a zipped copy.

A name is looked up in the folders' listings and never joined to a path, and no link is followed. So nothing that a
project says can lead outside it.
"""

import os
import unicodedata
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import deque
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import InputError
from core.formats.importing.blocks import Encoding
from core.formats.importing.limits import MAX_FILES, MAX_LINES, MAX_TEXT_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from core.formats.importing.readers.source_file import SourceFile
from core.storage.files import read_user_bytes
from core.text.printable import printable

if TYPE_CHECKING:
    from core.formats.importing.readers.zip_and_xml import Archive

_OPENING_BYTES = 8_192
_JUNCTION = 0xA0000003


class EntryKind(Enum):
    """What a name in a project stands for. A device or a pipe counts as a link."""

    FILE = auto()
    FOLDER = auto()
    LINK = auto()


class ProjectFiles:
    """The files under `root`, which is a folder unless its `archive` is given. Names are relative, with slashes."""

    def __init__(self, root: Path, named_encoding: str | None, archive: "Archive | None" = None) -> None:
        self.root, self.named_encoding, self._archive = root, named_encoding, archive
        self.encodings: list[Encoding | None] = []
        self._listings: dict[str, dict[str, EntryKind]] = {}
        self._spellings: dict[str, dict[str, str]] = {}
        self._loaded: dict[str, bytes] = {}
        self._size = 0
        for member in archive.names() if archive else ():
            parts = member.split("/")
            if len(parts) < 32 and not {"", ".", ".."} & set(parts):
                for depth, part in enumerate(parts):
                    kind = EntryKind.FILE if depth == len(parts) - 1 else EntryKind.FOLDER
                    self._listings.setdefault("/".join(parts[:depth]), {})[part] = kind

    def describe(self, name: str) -> str:
        """Name a file for a message."""
        return f"{self.root} ({printable(name)})" if self._archive else printable(str(self.root / name))

    def listing(self, folder: str) -> dict[str, EntryKind]:
        """Return what is in a folder that `find` or `walk` gave."""
        if folder not in self._listings and not self._archive:
            try:
                with os.scandir(self.root / folder) as entries:
                    self._listings[folder] = dict(sorted((entry.name, _kind(entry)) for entry in entries))
            except OSError as error:
                raise InputError(
                    f"Cannot read {self.describe(folder)}: {error.strerror}. Check its permissions."
                ) from error
        return self._listings.get(folder, {})

    def find(self, name: str) -> tuple[str, EntryKind | None]:
        """Return a name as it is spelled here, and its kind. Case and the form of accents differ between systems."""
        found, kind = "", EntryKind.FOLDER
        for part in (part for part in name.split("/") if part not in ("", ".")):
            if kind is not EntryKind.FOLDER:
                return name, kind if kind is EntryKind.LINK else None
            entries = self.listing(found)
            if part not in entries:
                if found not in self._spellings:
                    self._spellings[found] = {_folded(entry): entry for entry in entries}
                if not (part := self._spellings[found].get(_folded(part), "")):
                    return name, None
            found, kind = join_name(found, part), entries[part]
        return found, kind

    def walk(self) -> Iterator[tuple[str, EntryKind]]:
        """Yield every name that is not hidden, the shallowest first."""
        folders = deque([""])
        while folders:
            folder = folders.popleft()
            for entry, kind in self.listing(folder).items():
                if not entry.startswith((".", "__MACOSX")):
                    yield join_name(folder, entry), kind
                    if kind is EntryKind.FOLDER:
                        folders.append(join_name(folder, entry))

    def opening(self, name: str) -> str:
        """Return the first pages of a note, to look at its header. What is not Unicode is dropped."""
        try:
            if self._archive:
                data = self.read(name)[:_OPENING_BYTES]
            else:
                with (self.root / name).open("rb") as file:
                    data = file.read(_OPENING_BYTES)
        except OSError as error:
            raise InputError(f"Cannot read {self.describe(name)}: {error.strerror}. Check its permissions.") from error
        encoding = "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
        return TextIOWrapper(BytesIO(data), encoding, "ignore").read()

    def read(self, name: str) -> bytes:
        """Return the bytes of a file, or none if it is missing or is a link."""
        name, kind = self.find(name)
        if kind is not EntryKind.FILE:
            return b""
        if name not in self._loaded:
            data = self._archive.read(name) if self._archive else read_user_bytes(self.root / name, MAX_TEXT_BYTES)
            self._loaded[name], self._size = data, self._size + len(data)
            if self._size > MAX_UNPACKED_BYTES:
                raise self._too_large(f"{MAX_UNPACKED_BYTES // MEGABYTE} MB of text")
        return self._loaded[name]

    def read_all(self, names: Iterable[str], max_bytes: int) -> list[bytes]:
        """Read these files, within a limit for all of them. One that is named twice counts twice."""
        texts = [self.read(name) for name in names]
        if sum(map(len, texts)) > max_bytes:
            raise self._too_large(f"{max_bytes // MEGABYTE} MB of text")
        return texts

    def check_text_size(self, names: Iterable[str]) -> None:
        """Hold these files together to the limits of one text file, before any of them is parsed."""
        if sum(text.count(b"\n") for text in self.read_all(names, MAX_TEXT_BYTES)) > MAX_LINES:
            raise self._too_large(f"{MAX_LINES:,} lines")

    def check_count(self, count: int) -> None:
        """Refuse a project with too many files or items."""
        if count > MAX_FILES:
            raise self._too_large(f"{MAX_FILES:,} documents")

    def text(self, name: str) -> str:
        """Decode a file, which is empty if it is missing or is a link."""
        if not (data := self.read(name)):
            return ""
        source = SourceFile(self.root / name, self.named_encoding, data=data)
        text = source.text
        self.encodings.append(source.encoding)
        return text

    def _too_large(self, limit: str) -> InputError:
        """Make the error for a project that is past a limit."""
        return InputError(f"{self.root} holds more than the limit of {limit}. Import a copy with less in it.")


def join_name(folder: str, name: str) -> str:
    """Name a file in a folder, which is empty for the root."""
    return f"{folder}/{name}" if folder else name


def _kind(entry: os.DirEntry[str]) -> EntryKind:
    if entry.is_file(follow_symlinks=False):
        return EntryKind.FILE
    # A junction on Windows is a folder that is no symbolic link, and still leads elsewhere.
    is_junction = getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) == _JUNCTION
    is_folder = entry.is_dir(follow_symlinks=False) and not is_junction
    return EntryKind.FOLDER if is_folder else EntryKind.LINK


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
