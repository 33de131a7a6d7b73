"""Hold a word processor's paragraphs as the RTF and ODT readers find them, and turn them into blocks."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from core.formats.importing.blocks import LONGEST_TITLE, Block, Document, Role, notes_under_heading, scene_break
from core.formats.importing.detection.labels import Kind, heading_text, is_surely, read_label
from core.formats.importing.left_out import PAGE_MARGINS, PRIVATE, LeftOut
from core.formats.importing.readers.rich_text import drop_empty_paragraphs, paragraph_blocks
from core.formats.importing.readers.text_limits import refuse_oversized
from core.formats.markup import Run

_LARGE = 1.25


class TextStyle(NamedTuple):
    """The formatting of a stretch of text, as far as import cares."""

    italic: bool = False
    bold: bool = False
    underlined: bool = False
    size: float = 12
    """In points."""


Span = tuple[str, TextStyle]


@dataclass(slots=True)
class StyledParagraph:
    """A paragraph's text, with the formatting that may make it a heading."""

    spans: list[Span] = field(default_factory=list)
    style: str = ""
    """Its style's name, in lower case."""
    level: int = 0
    centred: bool = False
    new_page: bool = False
    ruled: bool = False
    """It has a border, which makes an empty paragraph a horizontal line."""
    role: Role = Role.TEXT

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.spans)


@dataclass
class StyledText:
    """All that a word processor's file holds. The notes are footnotes and endnotes."""

    body: list[StyledParagraph] = field(default_factory=list)
    notes: list[StyledParagraph] = field(default_factory=list)
    comments: list[StyledParagraph] = field(default_factory=list)
    margins: list[StyledParagraph] = field(default_factory=list)
    """Page headers and footers."""
    left_out: list[LeftOut] = field(default_factory=list)
    """What stands in the body and is not story, such as deleted and hidden text."""
    title: str = ""
    author: str = ""

    def all_text(self) -> str:
        """Return every word, for a file that is left out whole."""
        parts = (_plain(part) for part in (self.body, self.notes, self.comments, self.margins))
        return "\n\n".join(filter(None, [*parts, *(item.text for item in self.left_out)]))


def table_row(cells: list[list[StyledParagraph]]) -> list[StyledParagraph]:
    """Join a row's cells on one line, unless the table only frames a heading or a single cell."""
    filled = [cell for cell in cells if _plain(cell)]
    paragraphs = [paragraph for cell in filled for paragraph in cell]
    if len(filled) < 2 or any(each.level or is_surely(each.text, Kind.CHAPTER, Kind.PART) for each in paragraphs):
        return paragraphs
    spans: list[Span] = []
    for cell in filled:
        for place, paragraph in enumerate(cell):
            spans += [(" " if place else " | ", TextStyle()), *paragraph.spans]
    return [StyledParagraph(spans[1:], role=Role.QUOTED)]


def list_label(label: str) -> list[Span]:
    """Return the automatic number to put before a paragraph, or nothing for a bullet."""
    return [(f"{label.strip()} ", TextStyle())] if any(map(str.isalnum, label)) else []


def styled_document(text: StyledText, path: Path) -> Document:
    """Make a document of a file. Notes are set aside for the back matter, and what is not printed is left out."""
    refuse_oversized("\n".join("# " * bool(each.level) + each.text for each in text.body), path)
    document = Document([], properties=(text.title, text.author))
    titles = [paragraph for paragraph in text.body if paragraph.style == "title" and paragraph.text.strip()]
    if len(titles) == 1 and not read_label(titles[0].text):
        document.title = heading_text(titles[0].text)
    else:
        for paragraph in titles:
            paragraph.level = 1
    document.author = next((heading_text(each.text) for each in text.body if each.style == "author"), "")
    document.blocks = _blocks(text.body)
    if notes := [replace(block, role=Role.ASIDE, level=0) for block in _blocks(text.notes) if block.text]:
        document.blocks += notes_under_heading("Footnotes", notes)
        document.notices.append("The footnotes are in the back matter.")
    margins = _plain(text.margins)  # A page number alone is not worth a report.
    others = [LeftOut("Comments", PRIVATE, _plain(text.comments)), *text.left_out]
    others += [LeftOut(*PAGE_MARGINS, margins)] * any(map(str.isalpha, margins))
    document.left_out = [item for item in others if item.text.strip()]
    return document


def _plain(paragraphs: list[StyledParagraph]) -> str:
    return "\n\n".join(text for paragraph in paragraphs if (text := paragraph.text.strip()))


def _blocks(paragraphs: list[StyledParagraph]) -> list[Block]:
    sizes: Counter[TextStyle] = Counter()
    for paragraph in paragraphs:
        for text, style in paragraph.spans:
            sizes[style] += len(text)
    large = _LARGE * sizes.most_common(1)[0][0].size if sizes else 0
    # A manuscript in the typewriter's tradition underlines what is to be set in italics.
    underlines = not any(style.italic for style in sizes)
    blocks: list[Block] = []
    for paragraph in paragraphs:
        if paragraph.text.strip():
            blocks += _paragraph_blocks(paragraph, large, underlines)
        else:
            blocks.append(scene_break() if paragraph.ruled else Block("", new_page=paragraph.new_page))
    return drop_empty_paragraphs(blocks)


def _paragraph_blocks(paragraph: StyledParagraph, large: float, underlines: bool) -> list[Block]:
    spans = [("".join(text for text, _ in run), style) for style, run in groupby(paragraph.spans, lambda span: span[1])]
    runs = [Run(text, style.italic or (style.underlined and underlines), style.bold) for text, style in spans]
    role = paragraph.role
    if paragraph.style.startswith(("toc", "contents")):
        role = Role.ASIDE
    elif role is Role.TEXT and ("quot" in paragraph.style or paragraph.style == "block text"):
        role = Role.QUOTED
    prominent = paragraph.centred or all(style.bold or style.size >= large for text, style in spans if text.strip())
    level = paragraph.level if role is Role.TEXT and len(paragraph.text) <= LONGEST_TITLE else 0
    return paragraph_blocks(runs, Block("", role, level, prominent, new_page=paragraph.new_page, style=paragraph.style))
