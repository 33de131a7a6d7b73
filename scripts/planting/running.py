"""Runs the operations behind `saga import --no-model` and `saga check`, in this process to spare the start-up."""

import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from core.operations.check import check
from core.operations.importing import import_manuscript
from core.project import open_project
from core.story.findings import Finding
from planting.books import Book, Passage
from planting.giving import give
from planting.novels import Paragraph, read

Origins = dict[str, Passage | Paragraph]
"""What each location of a written book holds: a planted passage, or a paragraph of the novel."""


@cache
def untouched(path: Path) -> list[Finding]:
    return findings(path)


def findings(path: Path, passages: Sequence[Passage] = ()) -> list[Finding]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder) / "book"
        import_manuscript(root, path, {})
        with open_project(root) as project:
            give(project, passages)
            return check(project)


def write(book: Book, path: Path, planted: bool = True) -> Origins:
    """Write the book as Markdown, and learn from the importer itself where each paragraph has landed."""
    blocks = list(book.blocks(planted))
    path.write_text("\n\n".join(text for text, _ in blocks) + "\n", encoding="utf-8")
    expected = [(_letters(text), origin) for text, origin in blocks if origin]
    origins: Origins = {}
    done = 0
    for paragraph in read(path):
        letters = _letters(paragraph.text)
        # The importer may join or drop a stray line, so a match is looked for a little way ahead.
        for index, (text, origin) in enumerate(expected[done : done + 20], done):
            if text == letters:
                origins[paragraph.location], done = origin, index + 1
                if isinstance(origin, Passage):
                    origin.places.append(paragraph)
                break
    for text, origin in blocks:
        if isinstance(origin, Passage) and len(origin.places) != len(origin.texts):
            raise ValueError(f"The import of {path.name} did not keep a planted {origin.step.pool}: {text[:20]}…")
    return origins


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text[:200]))[:60]
