"""From a path to a manuscript."""

import re
from pathlib import Path

from core.errors import InputError
from core.formats.importing.assembly import assemble
from core.formats.importing.blocks import Block, Document, Role
from core.formats.importing.breaks import mark_recurring_break
from core.formats.importing.exported import split_export
from core.formats.importing.formats import read_document
from core.formats.importing.manuscript import Manuscript
from core.formats.importing.starts import find_labels, find_starts
from core.formats.importing.text_files import is_encoding
from core.text.paragraphs import one_line
from core.text.printable import printable

_LICENCE_ABOVE = re.compile(r"\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG", re.I)
_LICENCE_BELOW = re.compile(r"(?:\*{3} ?)?END OF (?:THE |THIS )?PROJECT GUTENBERG", re.I)


def read_manuscript(path: Path, encoding: str | None = None) -> Manuscript:
    """Split a file or a folder into chapters and scenes. InputError if it cannot be read or holds no story."""
    if encoding is not None and not is_encoding(encoding):
        raise InputError(f"{encoding!r} is not an encoding. Name one such as windows-1250, shift_jis or macintosh.")
    try:
        is_folder = path.is_dir()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if is_folder:
        # It loads pydantic with the story's types, which takes longer than reading a novel.
        from core.formats.importing.folder import read_folder

        manuscript = read_folder(path, encoding)
    else:
        document = read_document(path, encoding)
        manuscript = _split(document, one_line(printable(path.stem)) or "Untitled").read_in([document.encoding])
    if not manuscript.chapters:
        raise InputError(
            f"{path} holds no story text. Give a text, Markdown, DOCX or EPUB file, or a folder of chapters."
        )
    return manuscript


def _split(document: Document, name: str) -> Manuscript:
    if document.is_exported and any(block.level for block in document.blocks):
        return split_export(document, name)
    _set_licence_aside(document.blocks)
    document.notices += mark_recurring_break(document.blocks)
    labels = find_labels(document.blocks)
    starts, notice = find_starts(document.blocks, labels)
    if notice:
        document.notices.append(notice)
    return assemble(document, labels, starts, name)


def _set_licence_aside(blocks: list[Block]) -> None:
    """Project Gutenberg's text has numbered sections of its own, so it goes before headings are looked for."""
    above = next((place for place, block in enumerate(blocks[:200]) if _LICENCE_ABOVE.search(block.text)), -1)
    below = next((place for place, block in enumerate(blocks) if _LICENCE_BELOW.match(block.text)), len(blocks))
    for block in blocks[: above + 1] + blocks[below:]:
        block.role, block.level = Role.ASIDE, 0
