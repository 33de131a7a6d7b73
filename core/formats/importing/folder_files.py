"""List the files of an imported folder, and read each when it is first needed."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from core.errors import InputError
from core.formats.importing.blocks import Block, Document, Role
from core.formats.importing.detection.labels import Label, heading_text, read_label
from core.formats.importing.file_names import sort_files
from core.formats.importing.left_out import LeftOut
from core.formats.importing.limits import (
    MAX_ARCHIVE_BYTES,
    MAX_FILES,
    MAX_FOLDER_DEPTH,
    MAX_LINES,
    MEGABYTE,
)
from core.formats.importing.readers.projects import holds_project
from core.formats.importing.readers.source_file import SourceFile
from core.formats.importing.readers.table import CHAPTER_SUFFIXES, read_document
from core.text.paragraphs import join_paragraphs
from core.text.words import folded_words

_NOT_OPENED = (".", "~$", "__MACOSX", "__pycache__", "node_modules")
_LINE_FORMATS = (".txt", ".md", ".markdown")
_LIST_ITEM = re.compile(r"(?:[-*+•]|\d+[.)]) ")
_PHRASE = 4
_COMPARED = 20_000
"""Characters from the start of a file, by which it is compared with others."""


class FolderFile:
    """A file that may be a chapter. If it cannot be read it has no blocks, and `error` says why."""

    def __init__(self, path: Path, name: str, encoding: str | None) -> None:
        self.path = path
        self.name = name
        """Its path within the imported folder."""
        self.error: InputError | None = None
        self._encoding = encoding

    @cached_property
    def document(self) -> Document:
        try:
            return read_document(self.path, self._encoding)
        except InputError as error:
            self.error = error
            return Document([])

    @cached_property
    def story(self) -> list[Block]:
        return [block for block in self.document.blocks if block.text and block.role is not Role.ASIDE]

    @cached_property
    def size(self) -> int:
        return sum(len(block.text) for block in self.story)

    @cached_property
    def label(self) -> Label | None:
        """What its first line means as a heading."""
        label = read_label(self.story[0].text) if self.story else None
        return label if label and (self.story[0].level or not label.doubtful) else None

    @property
    def heading(self) -> str:
        """Its first line, if that is a heading."""
        return heading_text(self.story[0].text).casefold() if self.label or (self.story and self.story[0].level) else ""

    @property
    def is_list(self) -> bool:
        """Whether it is a list, as outlines are."""
        body = [block for block in self.story[bool(self.heading) :] if not block.level]
        return bool(body) and all(_LIST_ITEM.match(block.text) for block in body)

    def resembles(self, other: "FolderFile") -> bool:
        """Whether a good share of the shorter text's phrases are in the other."""
        return 3 * len(self._phrases & other._phrases) > min(len(self._phrases), len(other._phrases)) > 0

    def left_out(self, reason: str) -> LeftOut:
        """Record the whole file as left out, as it was typed if it is text."""
        if self.document.encoding:
            return LeftOut(self.name, reason, SourceFile(self.path, self._encoding).text)
        texts = [*(block.text for block in self.document.blocks), *(item.text for item in self.document.left_out)]
        return LeftOut(self.name, reason, join_paragraphs(texts))

    @cached_property
    def _phrases(self) -> set[int]:
        words = folded_words(" ".join(block.text for block in self.story[bool(self.heading) :])[:_COMPARED])
        return {hash(tuple(words[place : place + _PHRASE])) for place in range(len(words) - _PHRASE + 1)}


class FolderListing:
    """The files below a folder, in reading order, and what was passed over without being opened."""

    def __init__(self, folder: Path, encoding: str | None) -> None:
        self._root = folder
        self._entries = self._bytes = self._lines = 0
        self.passed_over: list[LeftOut] = []
        self.files = [FolderFile(path, self._name(path), encoding) for path in self._walk(folder, 0)]

    def _walk(self, folder: Path, depth: int) -> Iterator[Path]:
        if depth > MAX_FOLDER_DEPTH:
            raise InputError(
                f"{folder} is nested deeper than the limit of {MAX_FOLDER_DEPTH} folders. Move the chapters up."
            )
        try:
            is_book = (folder / "saga.toml").is_file() and (folder / "chapters").is_dir()
            paths = [folder / "chapters"] if is_book else list(folder.iterdir())
            self._entries += len(paths)
            self._refuse_past(self._entries, MAX_FILES, f"{MAX_FILES:,} files")
            for path in sort_files(paths):
                if reason := self._reason_to_pass(path):
                    self.passed_over.append(LeftOut(self._name(path), reason))
                elif path.is_dir():
                    yield from self._walk(path, depth + 1)
                else:
                    self._count(path)
                    yield path
        except OSError as error:
            raise InputError(f"Cannot read {folder}: {error.strerror}. Check its permissions.") from error

    def _reason_to_pass(self, path: Path) -> str:
        """These are not copied into the book even as left-out text, since they may hold keys or be someone else's."""
        if path.name.startswith(_NOT_OPENED):
            return "it is hidden, or a program's own"
        if path.is_symlink() and (path.is_dir() or not path.resolve().is_relative_to(self._root.resolve())):
            return "it is a link to something elsewhere, which is not followed"
        if path.is_dir() and holds_project(path):
            return "it is a project of Scrivener or novelWriter. If it is the story, import that folder"
        if not path.is_dir() and not (path.suffix.lower() in CHAPTER_SUFFIXES and path.is_file()):
            return "it is in no format that is read in a folder. If it is story, save it as DOCX or plain text"
        return ""

    def _count(self, path: Path) -> None:
        size = path.stat().st_size
        self._bytes += size
        self._refuse_past(self._bytes, MAX_ARCHIVE_BYTES, f"{MAX_ARCHIVE_BYTES // MEGABYTE} MB")
        if path.suffix.lower() in _LINE_FORMATS:
            self._lines += path.read_bytes().count(b"\n")
            self._refuse_past(self._lines, MAX_LINES, f"{MAX_LINES:,} lines")

    def _refuse_past(self, amount: int, limit: int, named: str) -> None:
        if amount > limit:
            raise InputError(f"{self._root} holds more than the limit of {named}. Give the chapters' own folder.")

    def _name(self, path: Path) -> str:
        return path.relative_to(self._root).as_posix()
