"""Define what every reader gives: a document of blocks, which are paragraphs with what the format says about each."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from core.formats.importing.comment_places import Comment, join_comments
from core.formats.importing.left_out import PICTURE_TEXT, STRUCK_TEXT, TRACKED_DELETIONS, LeftOut
from core.formats.revision_marks import accept_revisions
from core.text.paragraphs import is_finished, join_paragraphs
from core.text.printable import printable

_ORNAMENTS = "*＊#＃%~～〜=＝+•·∙⋆∗⁂⁎⁕※§¤°∞\u25a0-\u25ff\u2605\u2606\u2619\u2660-\u2667\u2720-\u2767"
_DASHES = r"\-_–—―─━═－"
_ORNAMENTED = rf"\[?[\s{_DASHES}]*[{_ORNAMENTS}][\s{_DASHES}{_ORNAMENTS}]*\]?"
_RULE = re.compile(rf"{_ORNAMENTED}|(?:[{_DASHES}]\s*){{3,}}|[⸺⸻]+|[-~]*o+[O0]o+[-~]*|(?:<>\s*)+|<<+>>+")
_INVISIBLE = re.compile("[\ufeff\u200b\xad]")
# French keeps a no-break space beside its quotation marks and before some stops.
_NO_BREAK_SPACE = re.compile("\xa0(?<!«\xa0)(?![»;:!?])")
_LONGEST_RULE = 200
LONGEST_TITLE = 300
CHAPTER_SIZED = 2_000
"""Characters of prose that are too many for a dedication or an epigraph."""


class Role(Enum):
    """What a block is for."""

    TEXT = auto()
    QUOTED = auto()
    """Story that cannot be a heading: a quotation, a list item or a table row."""
    BREAK = auto()
    ASIDE = auto()
    """What the source itself marks as no part of the story."""


@dataclass(slots=True)
class Block:
    """A paragraph, a heading or a scene break."""

    text: str
    role: Role = Role.TEXT
    level: int = 0
    """The depth of a heading that the source marks as one, from 1."""
    prominent: bool = False
    """Bold, centred, or below unusual space."""
    attached: bool = False
    """On the line after the block before, in a file that parts paragraphs with blank lines."""
    new_page: bool = False
    below_gap: bool = False
    """A style sheet puts unusual space, a rule or an ornament above it."""
    style: str = ""
    """The name of its paragraph style or class."""
    comments: tuple[Comment, ...] = ()

    @property
    def is_prose(self) -> bool:
        """Whether it reads as story, and not as a title or a line of a title page."""
        if self.level or self.role in (Role.BREAK, Role.ASIDE):
            return False
        return len(self.text) > LONGEST_TITLE or (
            (len(self.text) > 120 or is_finished(self.text)) and not self.text.isupper()
        )


class Encoding(NamedTuple):
    """The encoding that a file was read in."""

    name: str
    notice: str
    """Empty unless the name is a guess."""


@dataclass
class Document:
    """The blocks of one file, with its metadata and the notices that reading it gave."""

    blocks: list[Block]
    title: str = ""
    author: str = ""
    notices: list[str] = field(default_factory=list)
    properties: tuple[str, str] = ("", "")
    """The title and author in a file's properties, which are often a template's and so count last."""
    is_exported: bool = False
    """Whether SAGA wrote it, so that a block with a level is a chapter's heading and no other is."""
    encoding: Encoding | None = None
    header: str = ""
    """The YAML header with its rules. The first block then has its text."""
    left_out: list[LeftOut] = field(default_factory=list)

    def leave_out(self, what: str, reason: str, text: str = "") -> None:
        """Keep text out of the book. It is named in the report, and saved where the author can find it."""
        self.left_out.append(LeftOut(what, reason, text))

    def accept_revisions(self, markdown: str) -> str:
        """Return Markdown with its marked changes accepted and without its pictures, and leave out what that took."""
        text, deleted, struck, pictures = accept_revisions(markdown)
        for kind, pieces in ((TRACKED_DELETIONS, deleted), (STRUCK_TEXT, struck), (PICTURE_TEXT, pictures)):
            self.left_out += (LeftOut(*kind, piece) for piece in pieces if piece.strip())
        return text


def clean_text(text: str) -> str:
    """Remove the invisible characters that would keep a name or a heading from being matched."""
    return _NO_BREAK_SPACE.sub(" ", _INVISIBLE.sub("", printable(text)))


def is_rule(line: str) -> bool:
    """Whether a stripped line is only an ornament that parts scenes."""
    return len(line) <= _LONGEST_RULE and _RULE.fullmatch(line) is not None


def scene_break() -> Block:
    """Make a block that ends a scene."""
    return Block("", Role.BREAK)


def notes_under_heading(heading: str, notes: list[Block]) -> list[Block]:
    """Put a heading above notes, or they would read as the end of an afterword and be exported with it."""
    return [Block(heading, Role.ASIDE), *notes] if notes else []


def prose_size(blocks: list[Block]) -> int:
    """Count the characters of prose. Verse is left out, since front matter is full of it."""
    return sum(len(block.text) for block in blocks if block.is_prose and "\n" not in block.text)


def join_blocks(blocks: list[Block]) -> str:
    """Join the blocks' texts with blank lines."""
    return join_paragraphs(block.text for block in blocks)


def block_comments(heading: list[Block], body: list[Block]) -> tuple[Comment, ...]:
    """Return the comments of a chapter's blocks, with their places in its scenes. A heading's come first."""
    first = (comment._replace(letters=0) for block in heading for comment in block.comments)
    story = (block for block in body if block.role is not Role.ASIDE)
    return (*first, *join_comments((block.text, block.comments) for block in story))


def scene_texts(blocks: list[Block]) -> list[str]:
    """Join blocks into a scene, or into several if a break hides in a quotation or inside a paragraph."""
    runs = groupby(join_blocks(blocks).split("\n"), key=lambda line: is_rule(line.strip()))
    return [scene for ruled, lines in runs if not ruled and (scene := "\n".join(lines).strip())]
