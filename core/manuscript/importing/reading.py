"""From a path to a manuscript."""

from pathlib import Path

from core.errors import InputError
from core.manuscript.importing.assembly import split_document
from core.manuscript.importing.formats import read_document
from core.manuscript.importing.manuscript import Manuscript
from core.text.layout import one_line
from core.text.printable import printable


def read_manuscript(path: Path) -> Manuscript:
    """Split a file or a folder into chapters and scenes. InputError if it cannot be read or holds no story."""
    try:
        is_folder = path.is_dir()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if is_folder:
        # It loads pydantic with the story's types, which takes longer than reading a novel.
        from core.manuscript.importing.folder import read_folder

        manuscript = read_folder(path)
    else:
        manuscript = split_document(read_document(path), one_line(printable(path.stem)) or "Untitled")
    if not manuscript.chapters:
        raise InputError(
            f"{path} holds no story text. Give a text, Markdown, DOCX or EPUB file, or a folder of chapters."
        )
    return manuscript
