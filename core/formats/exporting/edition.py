"""The format-neutral form of an exported book, which every writer takes, and the functions that build its parts."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from core.formats.importing.blocks import is_rule
from core.formats.markup import unmarked
from core.formats.revision_marks import unescape_marks
from core.story.language import language_name
from core.text.paragraphs import one_line, paragraphs
from core.text.printable import printable
from core.text.words import length, unspaced_count

_SPACING = str.maketrans("\r\v\f\x85\u2028\u2029\t", "\n\n\n\n\n\n ")
_CODES = {language_name(code): code for code in "en zh zh-Hant ja ko de es fr it nl pt ru".split()}  # noqa: SIM905
_CODES |= {"Mandarin": "zh", "Simplified Chinese": "zh", "Polish": "pl", "Swedish": "sv", "Turkish": "tr"}


class ParagraphKind(Enum):
    """How a paragraph is set: as text, a scene break, a subheading or a list item."""

    TEXT = auto()
    BREAK = auto()
    SUBHEADING = auto()
    ITEM = auto()


@dataclass(frozen=True)
class EditionParagraph:
    """One paragraph of an edition.

    Its text is printable, marks its emphasis as prose does, and has a line feed only where a line must end.
    """

    text: str
    kind: ParagraphKind = ParagraphKind.TEXT


@dataclass(frozen=True)
class Section:
    """A chapter, or a piece of front or back matter. `label` is a line such as "Chapter 3" above the title."""

    title: str
    paragraphs: tuple[EditionParagraph, ...]
    label: str = ""
    hidden_title: str = ""
    """What a dedication or an epigraph is, since neither is shown with a title."""


@dataclass(frozen=True)
class Edition:
    """A novel or a story bible, ready to be written in any format."""

    title: str
    author: str
    language: str
    chapters: tuple[Section, ...]
    front: tuple[Section, ...] = ()
    back: tuple[Section, ...] = ()
    subtitle: str = ""
    is_novel: bool = True
    """A story bible is set as a work of reference, and is not marked for being imported again."""

    @property
    def code(self) -> str:
        return language_code(self.language)

    @property
    def is_chinese(self) -> bool:
        return self.code.startswith("zh")

    @property
    def is_unspaced(self) -> bool:
        return self.is_chinese or self.code == "ja"

    @property
    def byline(self) -> str:
        if self.author and self.is_unspaced:
            return f"{self.author} 著"
        return f"by {self.author}" if self.author and self.code == "en" else self.author

    @property
    def length(self) -> int:
        return sum(length(paragraph.text) for chapter in self.chapters for paragraph in chapter.paragraphs)


def language_code(language: str) -> str:
    """Return a language's BCP 47 code. A code that SAGA has no name for is kept, and any other name is "und"."""
    name = language_name(language)
    is_code = re.fullmatch("[A-Za-z]{2}(?:-[A-Za-z]{2})?", name)
    return _CODES.get(name) or _CODES.get(name.rpartition(" ")[2]) or (name.lower() if is_code else "und")


def clean_line(text: str) -> str:
    """Put a text on one line, without control characters."""
    return one_line(_safe(text))


def plain_title(section: Section) -> str:
    """Return a section's label and title without emphasis, as a table of contents has them."""
    title = unmarked(section.title)
    return f"{section.label}{' ' if unspaced_count(section.label) else ': '}{title}" if section.label else title


def prose_paragraphs(scenes: Iterable[str]) -> tuple[EditionParagraph, ...]:
    """Split scenes into paragraphs, with a break between scenes and for each line of ornaments."""
    found: list[EditionParagraph] = []
    for scene in scenes:
        lines = (row.strip() for row in _safe(scene).split("\n"))
        for part in "\n".join("\0" if is_rule(row) else row for row in lines).split("\0"):
            if texts := paragraphs(part):
                found += [EditionParagraph("", ParagraphKind.BREAK), *map(EditionParagraph, texts)]
    return tuple(found[1:])


def _safe(text: str) -> str:
    return printable(unescape_marks(text).replace("\r\n", "\n").translate(_SPACING))
