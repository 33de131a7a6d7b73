"""Reads a book that the author already has. Each format becomes blocks, and one set of rules splits those."""

from core.manuscript.importing.manuscript import ImportedChapter, Manuscript
from core.manuscript.importing.reading import read_manuscript

__all__ = ["ImportedChapter", "Manuscript", "read_manuscript"]
