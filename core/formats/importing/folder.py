"""A folder of chapter files. A folder inside it is a part."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from core.errors import InputError
from core.formats.importing.assembly import assemble
from core.formats.importing.blocks import SUBSTANTIAL, Block, Document, Role, is_rule, prose_size
from core.formats.importing.file_names import (
    SUFFIXES,
    WORKING_FOLDER,
    WORKING_NOTES,
    are_unnumbered,
    chapter_number,
    in_order,
    name_label,
    name_title,
    shown,
    sort_key,
)
from core.formats.importing.formats import read_bytes, read_document
from core.formats.importing.labels import (
    NOT_STORY,
    Kind,
    Labels,
    heading_text,
    is_title_cased,
    is_title_like,
    read_label,
)
from core.formats.importing.limits import MAX_ARCHIVE_BYTES, MAX_FILES, MAX_FOLDER_DEPTH, MEGABYTE
from core.formats.importing.manuscript import ImportedChapter, Manuscript, listing
from core.formats.importing.starts import find_labels, find_starts, worded_chapters
from core.formats.importing.text_files import Encoding, NotTextError, as_text
from core.formats.importing.titles import title_page
from core.formats.importing.wrapping import measure
from core.story.chapter import render_chapter, split_chapter
from core.text.paragraphs import join_paragraphs
from core.text.printable import printable

_OWN_NAME = re.compile(r"chapter_\d{3,}\.md")


@dataclass
class _Shelf:
    """What the files have given so far."""

    named_encoding: str | None
    encodings: list[Encoding | None] = field(default_factory=list)
    chapters: list[ImportedChapter] = field(default_factory=list)
    front: list[str] = field(default_factory=list)
    back: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    files: int = 0
    size: int = 0

    def set_aside(self, text: str) -> None:
        (self.back if self.chapters else self.front).append(text)

    def add(self, chapter: ImportedChapter) -> None:
        self.chapters.append(replace(chapter, title=" — ".join([*self.parts, chapter.title])))
        self.parts = []


def read_folder(folder: Path, encoding: str | None) -> Manuscript:
    shelf = _Shelf(encoding)
    files = list(_walk(folder, 0, shelf))
    several_folders = len({path.parent for path, _ in _chapter_files(files, folder)}) > 1
    seen = {folder}
    for path, scenes in _chapter_files(files, folder):
        for parent in reversed(path.relative_to(folder).parents):
            if folder / parent not in seen and several_folders and parent.name.lower() != "chapters":
                shelf.parts.append(name_title(parent.name))
            seen.add(folder / parent)
        if scenes:
            _read_scenes(path, scenes, shelf)
        else:
            _read_file(path, shelf)
    if len(files) > 1 and not several_folders and are_unnumbered(files):
        _order_by_headings(shelf, files)
    if repeated := _repeated(files):
        shelf.notices.append(f"These may be drafts of one chapter, and all were taken: {listing(repeated)}.")
    if shelf.skipped:
        shelf.notices.append(f"Files that are hidden, empty or not text were skipped: {listing(shelf.skipped)}.")
    front, back = join_paragraphs(shelf.front), join_paragraphs([*shelf.back, *shelf.parts])
    title, author = title_page([Block(text) for text in front.split("\n\n", 60)[:60] if text])
    title = title or shown(folder.resolve().name) or "Untitled"
    notices = tuple(dict.fromkeys(shelf.notices))
    return Manuscript(title, author, tuple(shelf.chapters), front, back, notices).read_in(shelf.encodings)


def _walk(folder: Path, depth: int, shelf: _Shelf) -> Iterator[Path]:
    if depth > MAX_FOLDER_DEPTH:
        raise InputError(
            f"{folder} is nested deeper than the limit of {MAX_FOLDER_DEPTH} folders. Move the chapters up."
        )
    try:
        is_book = (folder / "saga.toml").is_file() and (folder / "chapters").is_dir()
        paths = [folder / "chapters"] if is_book else list(folder.iterdir())
        shelf.files += len(paths)
        if shelf.files > MAX_FILES:
            raise InputError(
                f"{folder} holds more than the limit of {MAX_FILES:,} files. Give the chapters' own folder."
            )
        for path in in_order(paths):
            is_hidden = path.name.startswith((".", "~$", "__MACOSX"))
            if path.is_dir() and WORKING_FOLDER.fullmatch(path.name):
                shelf.notices.append(f'The folder "{shown(path.name)}" was left out. Rename it if it is a part.')
            elif not is_hidden and path.is_dir() and not path.is_symlink():
                yield from _walk(path, depth + 1, shelf)
            elif not is_hidden and path.suffix.lower() in SUFFIXES and path.is_file():
                shelf.size += path.stat().st_size
                yield path
            else:
                shelf.skipped.append(shown(path.name))
    except OSError as error:
        raise InputError(f"Cannot read {folder}: {error.strerror}. Check its permissions.") from error
    if shelf.size > MAX_ARCHIVE_BYTES:
        raise InputError(
            f"{folder} holds more than the limit of {MAX_ARCHIVE_BYTES // MEGABYTE} MB. Import less of it."
        )


def _chapter_files(files: list[Path], folder: Path) -> Iterator[tuple[Path, list[Path]]]:
    """Each file, or else a folder that is named as a chapter, with the files of its scenes."""
    for parent, group in groupby(files, key=lambda path: path.parent):
        if parent != folder and chapter_number(parent.name) is not None:
            yield parent, list(group)
        else:
            yield from ((path, []) for path in group)


def _order_by_headings(shelf: _Shelf, files: list[Path]) -> None:
    """For files whose names have no numbers."""
    if len(shelf.chapters) <= len(files) and all(read_label(chapter.title) for chapter in shelf.chapters):
        shelf.chapters.sort(key=lambda chapter: sort_key(chapter.title))
    else:
        shelf.notices.append("The files were read in alphabetical order. Start their names with numbers to change it.")


def _repeated(files: list[Path]) -> list[str]:
    """Files side by side that have one chapter number, or one name in two formats."""
    keys = [(path.parent, chapter_number(path.stem) or path.stem) for path in files]
    counts = Counter(keys)
    return [shown(path.name) for path, key in zip(files, keys, strict=True) if counts[key] > 1]


def _read_scenes(folder: Path, files: list[Path], shelf: _Shelf) -> None:
    """A scene's title is only its file's name, unless the file prints it too."""
    own = _Shelf(shelf.named_encoding, shelf.encodings, notices=shelf.notices, skipped=shelf.skipped)
    title, scenes = name_title(folder.name), []
    for path in files:
        _read_file(path, own)
        for piece in own.chapters:
            printed = "" if piece.title in (title, name_title(path.stem)) else piece.title
            scenes += [join_paragraphs([printed, piece.scenes[0]]), *piece.scenes[1:]]
        own.chapters.clear()
    if scenes:
        shelf.add(ImportedChapter(title, tuple(scenes)))
    shelf.back += own.front + own.back


def _read_file(path: Path, shelf: _Shelf) -> None:
    try:
        if chapter := _own_chapter(path, shelf):
            shelf.add(chapter)
            return
        document = read_document(path, shelf.named_encoding)
    except NotTextError:
        shelf.skipped.append(shown(path.name))
        return
    shelf.encodings.append(document.encoding)
    _read_document(path, document, shelf)


def _read_document(path: Path, document: Document, shelf: _Shelf) -> None:
    blocks, name = document.blocks, name_title(path.stem)
    text = [place for place, block in enumerate(blocks) if block.text and block.role is not Role.ASIDE]
    if not any(block.text for block in blocks):
        shelf.skipped.append(shown(path.name))
        return
    named = name_label(name)
    headed = read_label(blocks[text[0]].text) if text else None
    is_chapter = bool(headed and headed.kind in (Kind.CHAPTER, Kind.EXTRA)) or bool(
        named and named.kind is Kind.CHAPTER
    )
    is_notes = WORKING_NOTES.fullmatch(path.stem) is not None
    kinds = {label.kind for label in (named, headed) if label}
    is_last_chapter = Kind.END in kinds and prose_size(blocks) >= SUBSTANTIAL
    if not text or is_notes or not (kinds.isdisjoint(NOT_STORY) or is_chapter or is_last_chapter):
        shelf.set_aside(join_paragraphs(["Notes" * is_notes, *(block.text for block in blocks)]))
        shelf.notices.append(f'"{shown(path.name)}" was set aside as front or back matter.')
        return
    if headed and headed.kind is Kind.PART and len(text) < 3 and not prose_size(blocks):
        shelf.parts.append(" ".join(heading_text(block.text) for block in blocks if block.text))
        return
    labels = find_labels(blocks)
    starts = _starts(blocks, labels, text)
    if not starts:
        document = replace(document, blocks=[Block(document.title or name), *blocks])
        labels, starts = {place + 1: label for place, label in labels.items()}, [0]
    _add(shelf, document, labels, starts)


def _add(shelf: _Shelf, document: Document, labels: Labels, starts: list[int]) -> None:
    piece = assemble(document, labels, starts, "")
    shelf.set_aside(piece.front_matter)
    for chapter in piece.chapters:
        shelf.add(chapter)
    shelf.set_aside(piece.back_matter)
    shelf.notices += piece.notices


def _starts(blocks: list[Block], labels: Labels, text: list[int]) -> list[int]:
    """A file is one chapter, unless it has several headings of a chapter's rank."""
    first, worded = blocks[text[0]], worded_chapters(blocks, labels)
    if len(worded) > 1 or (first.level and sum(block.level == first.level for block in blocks) > 1):
        starts = find_starts(blocks, labels)[0]
        if len(worded) > 1 or first.level == 1:
            return starts
    if worded and not prose_size(blocks[: worded[0]]):
        return worded
    title = heading_text(first.text)
    is_title = len(text) > 1 and is_title_like(title) and (is_title_cased(title) or not title.isascii())
    is_label = text[0] in labels and not labels[text[0]].doubtful
    return text[:1] if first.level or is_label or (is_title and "\n" not in first.text) else []


def _own_chapter(path: Path, shelf: _Shelf) -> ImportedChapter | None:
    """A chapter file as SAGA writes it is taken as it stands, whatever its lines look like."""
    if not _OWN_NAME.fullmatch(path.name):
        return None
    text, encoding = as_text(read_bytes(path), path, shelf.named_encoding)
    shelf.encodings.append(encoding)
    title, scenes = split_chapter(text := printable(text))
    if not (title and scenes) or render_chapter(title, scenes) != text:
        return None
    lines = "\n\n".join(scenes).split("\n")
    is_foreign = measure(lines).width > 50 or any(is_rule(line.strip()) for line in lines)
    return None if is_foreign else ImportedChapter(title, tuple(scenes))
