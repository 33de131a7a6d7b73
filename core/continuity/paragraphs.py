"""Paragraphs of the book and of the author's notes, and the places in them where quotes are found."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.story.base import fingerprint
from core.story.chapter import Chapter, Scene
from core.story.position import Location
from core.story.series import EarlierBook
from core.text.quotes import letters, quote_pieces, quote_spans

NOWHERE = Location(0, 0, 0)
"""The location of a note, which sorts before all prose."""

_SHORTEST = 6
_DISTINCTIVE = 20
"""Bytes of letters. A shorter quote that is found twice could be either, and so proves nothing."""
_MOST_PARAGRAPHS = 4


@dataclass(frozen=True)
class Paragraph:
    """A paragraph of a chapter, whose title is the `label`. Or one of the author's notes, whose key is `note`.

    A paragraph of an earlier book is like a note, since it may be quoted and never changed. Its `note` is its place
    there, its `chapter_id` is negative, and the chapters of its `location` count up to 0, so that they sort first.
    """

    text: str
    chapter_id: int = 0
    location: Location = NOWHERE
    label: str = ""
    note: str = ""

    @cached_property
    def letters(self) -> str:
        return letters(self.text)

    @cached_property
    def id(self) -> str:
        return fingerprint(self.text.split(), size=10)

    @property
    def is_of_earlier_book(self) -> bool:
        return self.chapter_id < 0

    @property
    def chapter_name(self) -> str:
        """Name its chapter briefly, for a prompt."""
        if not self.is_of_earlier_book:
            return f"ch. {self.location.chapter}"
        book, chapter = (part.partition("_")[2] for part in self.note.split(":")[:2])
        return f"book {book}, ch. {chapter}"

    @property
    def place(self) -> str:
        """Say where it is, as reports do: a location, a story file, `lore:ID` or `fact:ID`."""
        files = {"bible": "story/bible.yaml", "sheet": "story/characters.yaml"}
        return files.get(self.note.partition(":")[0], self.note) if self.note else str(self.location)


@dataclass(frozen=True)
class Excerpt:
    """A stretch of one paragraph."""

    paragraph: Paragraph
    start: int
    end: int

    @classmethod
    def whole(cls, paragraph: Paragraph) -> "Excerpt":
        return cls(paragraph, 0, len(paragraph.text))

    @property
    def text(self) -> str:
        return self.paragraph.text[self.start : self.end]

    @property
    def position(self) -> tuple[Location, int]:
        return self.paragraph.location, self.start

    def overlaps(self, other: "Excerpt") -> bool:
        return self.start < other.end and other.start < self.end and self.paragraph == other.paragraph


def chapter_paragraphs(chapter: Chapter, title: str) -> list[Paragraph]:
    return [Paragraph(text, chapter.id, location, title) for location, text in chapter.paragraphs()]


def earlier_chapters(books: Sequence[EarlierBook]) -> dict[int, Sequence[Paragraph]]:
    """Turn the earlier books of a series into paragraphs, by chapter id and in order."""
    chapters = [(book, chapter) for book in books for chapter in book.chapters if any(chapter.scenes)]
    found: dict[int, Sequence[Paragraph]] = {}
    for key, (book, chapter) in enumerate(chapters, -len(chapters)):
        title = f": {chapter.title}" * bool(chapter.title)
        label = f"Book {book.number} of the series, “{book.title}”, chapter {chapter.number}{title}"
        scenes = tuple(Scene("", number, text) for number, text in enumerate(chapter.scenes, 1))
        found[key] = [
            Paragraph(text, key, at._replace(chapter=key + 1), label, book.place(at))
            for at, text in Chapter(key, chapter.number, scenes).paragraphs()
        ]
    return found


def paragraphs_of(excerpts: Iterable[Excerpt]) -> list[Paragraph]:
    return list(dict.fromkeys(each.paragraph for each in excerpts))


def occurrences(quote: str, paragraphs: Iterable[Paragraph]) -> list[Excerpt]:
    """Find every place that has just these words."""
    return _having(letters(quote), paragraphs)


def first_occurrence(quote: str, paragraphs: Iterable[Paragraph]) -> Excerpt | None:
    """Find the first of those places, and look no further."""
    return next(_each_having(letters(quote), paragraphs), None)


def locate(quote: str, paragraphs: Sequence[Paragraph]) -> list[Excerpt]:
    """Find the places that a model's quote can mean. There are none if it is missing, or too slight to tell apart."""
    size = len(letters(quote).encode())
    found = (occurrences(quote, paragraphs) or _in_pieces(quote, paragraphs)) if size >= _SHORTEST else []
    return [] if size < _DISTINCTIVE and len(paragraphs_of(found)) > 1 else found


def _having(wanted: str, paragraphs: Iterable[Paragraph]) -> list[Excerpt]:
    return list(_each_having(wanted, paragraphs))


def _each_having(wanted: str, paragraphs: Iterable[Paragraph]) -> Iterator[Excerpt]:
    holders = (each for each in paragraphs if wanted in each.letters)
    return (Excerpt(each, *span) for each in holders for span in quote_spans(wanted, each.text))


def _in_pieces(quote: str, paragraphs: Sequence[Paragraph]) -> list[Excerpt]:
    """Locate a quote with gaps.

    A quote with gaps counts if all its pieces lie close together. It is placed where its longest piece is.
    """
    if len(pieces := quote_pieces(quote)) < 2:
        return []
    longest = max(pieces, key=len)
    for index, paragraph in enumerate(paragraphs):
        if longest in paragraph.letters:
            around = paragraphs[max(0, index - _MOST_PARAGRAPHS + 1) : index + _MOST_PARAGRAPHS]
            own = [each for piece in pieces for each in _having(piece, [paragraph])[:1]]
            if own and all(_having(piece, around) for piece in pieces):
                return [Excerpt(paragraph, min(each.start for each in own), max(each.end for each in own))]
    return []
