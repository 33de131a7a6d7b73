"""Fit prose into requests of a given size, and write it out for a model."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple, TypeVar

from core.continuity.paragraphs import Excerpt, Paragraph
from core.story.chapter import SCENE_BREAK
from core.text.paragraphs import sentence_spans

Count = Callable[[str], int]
T = TypeVar("T")

_GAP = 2
_HEADING = 10


def excerpt_tokens(excerpt: Excerpt, count: Count) -> int:
    """Count an excerpt's tokens, with the heading or break before it."""
    paragraph = excerpt.paragraph
    opens = (paragraph.note and not paragraph.is_of_earlier_book) or paragraph.location.paragraph == 1
    return count(excerpt.text) + (count(paragraph.label) + _HEADING if opens else _GAP)


class CountedProse(NamedTuple):
    """Excerpts in order, with the tokens of each and of all."""

    excerpts: list[Excerpt]
    sizes: list[int]
    tokens: int

    @classmethod
    def of(cls, excerpts: Iterable[Excerpt], count: Count) -> "CountedProse":
        listed = list(excerpts)
        sizes = [excerpt_tokens(each, count) for each in listed]
        return cls(listed, sizes, sum(sizes))

    @classmethod
    def joined(cls, parts: Sequence["CountedProse"]) -> "CountedProse":
        sizes = [size for part in parts for size in part.sizes]
        return cls([each for part in parts for each in part.excerpts], sizes, sum(sizes))

    def ending(self, room: int) -> "CountedProse":
        """Take as much of the end as fits."""
        start = len(self.sizes) - bisect_right(list(accumulate(reversed(self.sizes))), room)
        return CountedProse(self.excerpts[start:], self.sizes[start:], sum(self.sizes[start:]))


def cut_to_fit(paragraphs: Iterable[Paragraph], room: int, count: Count) -> list[Excerpt]:
    """Cut any paragraph that is over `room` tokens: between sentences, or anywhere if it has none."""
    return [piece for each in paragraphs for piece in halved(Excerpt.whole(each), room, count)]


def in_batches(things: Iterable[T], room: int, size: Callable[[T], int]) -> list[list[T]]:
    """Group consecutive things into batches that each fit in `room`."""
    batches: list[list[T]] = []
    used = 0
    for thing in things:
        cost = size(thing)
        if not batches or used + cost > room:
            batches.append([])
            used = 0
        batches[-1].append(thing)
        used += cost
    return batches


def as_many_as_fit(things: Iterable[T], room: int, size: Callable[[T], int]) -> list[T]:
    """Take the first things, up to one that does not fit."""
    taken = []
    for thing in things:
        if (room := room - size(thing)) < 0:
            break
        taken.append(thing)
    return taken


def render(excerpts: Sequence[Excerpt]) -> str:
    """Write excerpts out for a prompt. A chapter reads the same wherever it stands, for the server's cache."""
    blocks: list[str] = []
    last: Paragraph | None = None
    for excerpt in excerpts:
        paragraph, (chapter, scene, number) = excerpt.paragraph, excerpt.paragraph.location
        if paragraph.note and not paragraph.is_of_earlier_book:
            blocks.append(f"[{paragraph.label}] {excerpt.text}")
        else:
            if last is None or last.chapter_id != paragraph.chapter_id:
                title = f": {paragraph.label}" * bool(paragraph.label)
                heading = paragraph.label if paragraph.is_of_earlier_book else f"Chapter {chapter}{title}"
                blocks.append(f"## {heading}{' (continued)' * ((scene, number) != (1, 1))}")
            elif last.location.scene != scene:
                blocks.append(SCENE_BREAK)
            blocks.append(excerpt.text)
        last = paragraph
    return "\n\n".join(blocks)


def block_ends(prompt: str, notes: Sequence[Excerpt], prose: Sequence[Excerpt]) -> Iterator[int]:
    """Find where the notes and each chapter end in a prompt. Those are the blocks that a server can cache."""
    end = 0
    for block in (notes, *(list(each) for _, each in groupby(prose, lambda one: one.paragraph.chapter_id))):
        shown = re.sub(r"\n\n\n+", "\n\n", render(block)).strip()  # As `prompts.render` leaves it.
        if (start := prompt.find(shown, end)) < 0:
            return
        yield (end := start + len(shown))


def halved(excerpt: Excerpt, room: int, count: Count) -> Iterator[Excerpt]:
    """Halve an excerpt until each part fits."""
    size = excerpt.end - excerpt.start
    if size < 2 or 4 * size <= room or count(excerpt.text) <= room:  # No character takes over four tokens.
        yield excerpt
        return
    starts = [start for start, _ in sentence_spans(excerpt.text)[1:]] or [size // 2]
    middle = excerpt.start + min(starts, key=lambda start: abs(start - size // 2))
    yield from halved(Excerpt(excerpt.paragraph, excerpt.start, middle), room, count)
    yield from halved(Excerpt(excerpt.paragraph, middle, excerpt.end), room, count)
