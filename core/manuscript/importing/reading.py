"""Picks the reader for a path."""

from pathlib import Path

from core.errors import InputError
from core.manuscript.importing.assembly import split_document
from core.manuscript.importing.manuscript import Manuscript
from core.manuscript.importing.plain import read_plain
from core.storage.files import read_user_text


def read_manuscript(path: Path) -> Manuscript:
    """Split a file into chapters and scenes. InputError if it cannot be read or holds no story."""
    document = read_plain(read_user_text(path, 50 * 1024 * 1024), is_markdown=path.suffix.lower() == ".md")
    manuscript = split_document(document, path.stem)
    if not manuscript.chapters:
        raise InputError(f"{path} holds no story text. Check that it is the right file.")
    return manuscript
