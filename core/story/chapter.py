"""A chapter's prose, and its form as a file: a title line, then scenes parted by `* * *`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core.story.plan import SceneCard
from core.story.position import Location
from core.text.comments import without_comments
from core.text.paragraphs import one_line, paragraphs
from core.text.quotes import phrase_span
from core.text.replace import replace_in_order
from core.text.restore_comments import restore_comments
from core.text.words import folded_words, length

SCENE_BREAK = "* * *"
_SHORTEST_QUOTE = 3
_GAP = r"[^\S\n]*"
_BREAK_LINE = re.compile(rf"\n(?:{_GAP}(?:\\?\*{_GAP}){{3,}}|(?<=[\s\S]\n\n){_GAP}(?:[-_]{_GAP}){{3,}})$", re.MULTILINE)
"""Markdown editors save a break in any of these spellings, and word processors with any kind of space.

It starts with the line end above, since a pattern that starts with a character is searched for far faster.
"""


class ProseParts(NamedTuple):
    """Where each part of a chapter's text starts and ends."""

    heading: tuple[int, int] | None
    scenes: list[tuple[int, int]]
    breaks: list[tuple[int, int]]


@dataclass(frozen=True)
class Scene:
    """One scene's text, with its stable id, its number in the chapter and the card that it was written to."""

    id: str
    number: int
    text: str
    card: SceneCard | None = None

    @cached_property
    def paragraphs(self) -> list[str]:
        return paragraphs(self.text)

    @property
    def flashback(self) -> bool:
        return self.card is not None and self.card.flashback


@dataclass(frozen=True)
class Chapter:
    """A chapter's scenes. Its `id` never changes, and its `number` is its present place in the book."""

    id: int
    number: int
    scenes: tuple[Scene, ...]

    @classmethod
    def from_cards(cls, chapter_id: int, number: int, texts: Sequence[str], cards: Sequence[SceneCard]) -> "Chapter":
        """Build a chapter from the scenes written so far, pairing each with its card."""
        pairs = enumerate(zip(texts, cards, strict=False), 1)
        return cls(chapter_id, number, tuple(Scene(card.id, place, text, card) for place, (text, card) in pairs))

    @property
    def length(self) -> int:
        return sum(length(scene.text) for scene in self.scenes)

    def paragraphs(self) -> Iterator[tuple[Location, str]]:
        """Yield each paragraph with its location."""
        for scene in self.scenes:
            for number, text in enumerate(scene.paragraphs, 1):
                yield Location(self.number, scene.number, number), text

    def locate(self, quote: str) -> tuple[Location, str] | None:
        """Find a model's quote, ignoring case and punctuation. Return its location and the text's own spelling."""
        wanted = folded_words(quote)
        for location, text in self.paragraphs() if len(wanted) >= _SHORTEST_QUOTE else ():
            if span := phrase_span(wanted, text):
                return location, text[span[0] : span[1]]
        return None


def chapter_identifier(chapter_id: int, scene: int | None = None) -> str:
    """Return the name under which the content store files a chapter's or a scene's content."""
    return f"chapter_{chapter_id}" if scene is None else f"chapter_{chapter_id}_scene_{scene}"


def render_chapter(title: str, scenes: Sequence[str]) -> str:
    """Return the text of a chapter file with this title and these scenes."""
    return f"# {one_line(title)}\n\n" + f"\n\n{SCENE_BREAK}\n\n".join(scenes) + "\n"


def split_chapter(text: str) -> tuple[str, list[str]]:
    """Split a chapter file into its title and its scenes, leaving out its comments and front matter.

    Everything else reads a chapter through its scenes, so this is what keeps them out of prompts, counts and exports.
    """
    return split_prose(without_comments(text))


def with_scenes(text: str, scenes: Sequence[str]) -> str | None:
    """Replace a chapter file's scenes, keeping its heading, breaks and comments. Return None if they do not fit."""
    title, former = split_prose(prose := without_comments(text))
    heading = prose.index("#") + len(prose.lstrip().partition("\n")[0]) if prose.lstrip().startswith("#") else 0
    changed = prose[:heading] + replace_in_order(prose[heading:], zip(former, scenes, strict=False))
    return restore_comments(text, changed) if split_prose(changed) == (title, list(scenes)) else None


def split_prose(text: str) -> tuple[str, list[str]]:
    """Split a text into a title and scenes, taking all of it for prose, as format 1 did."""
    parts = locate_parts(text)
    title = text[slice(*parts.heading)].lstrip("#").strip() if parts.heading else ""
    return title, [text[start:end] for start, end in parts.scenes]


def locate_parts(text: str) -> ProseParts:
    """Find the title's line, the scenes and the breaks of a text that has no comments."""
    first, top = text.lstrip().partition("\n")[0], len(text) - len(text.lstrip())
    heading = (top, top + len(first)) if first.startswith("#") else None
    body = min(heading[1] + 1, len(text)) if heading else 0
    breaks = [(body + found.start(), body + found.end() - 1) for found in _BREAK_LINE.finditer("\n" + text[body:])]
    edges, scenes = [body, *(edge for span in breaks for edge in span), len(text)], []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if scene := text[start:end].lstrip():
            scenes.append((end - len(scene), end - len(scene) + len(scene.rstrip())))
    return ProseParts(heading, scenes, breaks)
