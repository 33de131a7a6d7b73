"""Reads a book that the author already has. Each format becomes blocks, and one set of rules splits those."""

from core.formats.importing.manuscript import ImportedChapter, Manuscript
from core.formats.importing.read_manuscript import read_manuscript

__all__ = ["ImportedChapter", "Manuscript", "read_manuscript"]
