"""The books that come before this one in a series, as they were when it was started."""

from core.story.base import Frozen
from core.story.position import Location


class EarlierChapter(Frozen):
    """A chapter of an earlier book: its number there, and its scenes without the author's comments."""

    number: int
    title: str
    scenes: tuple[str, ...]


class EarlierBook(Frozen):
    """The prose of an earlier book. `number` is its place in the series, from 1."""

    number: int
    title: str
    chapters: tuple[EarlierChapter, ...]

    def place(self, location: Location | None = None) -> str:
        """Name the book, or one of its paragraphs, as reports do."""
        return f"book_{self.number}:{location}" if location else f"book_{self.number}"
