"""Run the import pipeline on a path: read it into blocks, find its chapters, and assemble the manuscript."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from core.errors import InputError
from core.formats.importing.blocks import Block, Document, Role
from core.formats.importing.detection.assemble import assemble_manuscript
from core.formats.importing.detection.chapter_starts import find_chapter_starts, find_labels
from core.formats.importing.detection.false_chapters import leave_outlines_out, mark_inner_stories
from core.formats.importing.detection.scene_breaks import mark_recurring_break
from core.formats.importing.left_out import NOT_IN_A_CHAPTER, LeftOut, merge_left_out
from core.formats.importing.manuscript import Manuscript
from core.formats.importing.readers.projects import read_project
from core.formats.importing.readers.table import is_zipped_folder, read_document
from core.formats.importing.readers.text_limits import refuse_too_many_chapters
from core.formats.importing.saga_export import split_export
from core.storage.files import require_encoding
from core.storage.links import require_no_link_out
from core.text.paragraphs import one_line
from core.text.printable import printable

_LICENCE_ABOVE = re.compile(r"\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG", re.I)
_LICENCE_BELOW = re.compile(r"(?:\*{3} ?)?END OF (?:THE |THIS )?PROJECT GUTENBERG", re.I)


def read_manuscript(path: Path, encoding: str | None = None) -> Manuscript:
    """Split a file or a folder into chapters and scenes. Raises InputError if it is unreadable or holds no story."""
    if encoding is not None:
        require_encoding(encoding)
    try:
        is_folder = path.is_dir()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if project := read_project(path, encoding):
        manuscript = project
    elif is_folder:
        require_no_link_out(path / "chapters")
        # It loads pydantic with the story's types, which takes longer than reading a novel.
        from core.formats.importing.folder import read_folder

        manuscript = read_folder(path, encoding)
    elif is_zipped_folder(path):
        from core.formats.importing.zipped_folder import unpacked

        with unpacked(path) as folder:
            return read_manuscript(folder, encoding)
    else:
        document = read_document(path, encoding)
        refuse_too_many_chapters("\n".join(block.text[:40] for block in document.blocks), path)
        manuscript = _split_document(document, one_line(printable(path.stem)) or "Untitled").with_encodings(
            [document.encoding]
        )
    left_out = merge_left_out(_unplaced(manuscript))
    if not manuscript.chapters:
        omitted = "".join(f" Left out: {item.what}, because {item.reason}." for item in left_out[:3])
        raise InputError(
            f"{path} holds no story text.{omitted} Give a text, Markdown, DOCX or EPUB file, or a folder of chapters."
        )
    return replace(manuscript, left_out=left_out)


def _unplaced(manuscript: Manuscript) -> Iterator[LeftOut]:
    """Yield what is left out, but for the comments that have found their place in a chapter."""
    placed = Counter(comment.text.strip() for chapter in manuscript.chapters for comment in chapter.comments)
    for item in manuscript.left_out:
        if item.reason == NOT_IN_A_CHAPTER and placed[item.text]:
            placed[item.text] -= 1
        else:
            yield item


def _split_document(document: Document, name: str) -> Manuscript:
    """Find the chapters of a book in one file. `name` is the title of a book that gives none."""
    if document.is_exported and any(block.level for block in document.blocks):
        return split_export(document, name)
    _set_licence_aside(document.blocks)
    document.notices += mark_recurring_break(document.blocks)
    leave_outlines_out(document)
    labels = find_labels(document.blocks)
    document.notices += mark_inner_stories(document.blocks, labels)
    starts, notice = find_chapter_starts(document.blocks, labels)
    if notice:
        document.notices.append(notice)
    return assemble_manuscript(document, labels, starts, name)


def _set_licence_aside(blocks: list[Block]) -> None:
    """Set Project Gutenberg's header and licence aside, since their numbered sections would pass for headings."""
    above = next((place for place, block in enumerate(blocks[:200]) if _LICENCE_ABOVE.search(block.text)), -1)
    below = next((place for place, block in enumerate(blocks) if _LICENCE_BELOW.match(block.text)), len(blocks))
    for block in blocks[: above + 1] + blocks[below:]:
        block.role, block.level = Role.ASIDE, 0
