"""Find passages that a chapter copies from itself or an earlier one, and the phrases that many chapters use."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from core.continuity.checks.prose.narration import is_verse
from core.continuity.checks.prose.ngrams import ChapterNgrams
from core.continuity.checks.prose.repeated_phrases import Use, starts_of

# These count in shortest phrases, so that they fit both words and characters.
_PASSAGE = 5
_GAP = 4

_SLOTS = 24


class Stretch(NamedTuple):
    """A run of `size` words from `start` that `source` has from `origin`."""

    start: int
    size: int
    source: ChapterNgrams
    origin: int


class Copy(NamedTuple):
    """All that a chapter takes from one earlier chapter, or one passage that it has twice."""

    chapter: ChapterNgrams
    stretches: list[Stretch]


def find_copies(chapters: Sequence[ChapterNgrams]) -> tuple[list[Copy], list[Use]]:
    """Find the copies, and the uses outside them of every phrase that is in more than one chapter."""
    shared = _in_several(chapters)
    first: dict[int, Use] = {}
    copies: list[Copy] = []
    uses: list[Use] = []
    recurring: set[int] = set()
    for chapter in chapters:
        starts = list(starts_of(shared, chapter))
        copied: set[int] = set()
        for stretches in _by_source(_stretches(chapter, starts, first)):
            if passages := [stretch for passage in _passages(stretches) for stretch in passage]:
                copies.append(Copy(chapter, passages))
                copied.update(*(range(stretch.start, stretch.start + stretch.size) for stretch in passages))
        copies += _within(chapter, copied)
        for use in ((chapter, start) for start in starts if start not in copied):
            gram = chapter.hashes[use[1]]
            if first.setdefault(gram, use)[0] is not chapter:
                recurring.add(gram)
            uses.append(use)
    # A song is sung again, and has a refrain.
    copies = [copy for copy in copies if not all(_in_verse(copy.chapter, each) for each in copy.stretches)]
    return copies, [(chapter, start) for chapter, start in uses if chapter.hashes[start] in recurring]


def _in_verse(chapter: ChapterNgrams, stretch: Stretch) -> bool:
    return is_verse(chapter.paragraph(stretch.start + stretch.size // 2))


def _within(chapter: ChapterNgrams, copied: set[int]) -> list[Copy]:
    """The passages that a chapter repeats, less those already `copied` from elsewhere."""
    first: dict[int, Use] = {}
    starts = []
    for start in starts_of(chapter.recurring, chapter):
        _, origin = first.setdefault(chapter.hashes[start], (chapter, start))
        if start - origin >= _PASSAGE * chapter.size and start not in copied:
            starts.append(start)
    stretches = list(_stretches(chapter, starts, first))
    return [Copy(chapter, passage) for passage in _passages(stretches)] if stretches else []


def _in_several(chapters: Sequence[ChapterNgrams]) -> set[int]:
    """Every phrase that two chapters have, and by chance a few others. A set of all would take four times the room."""
    size = _SLOTS * sum(len(chapter.hashes) for chapter in chapters) + 1
    seen = bytearray(size)
    shared: set[int] = set()
    for chapter in chapters:
        slots = [gram % size for gram in chapter.hashes]
        shared.update(compress(chapter.hashes, map(seen.__getitem__, slots)))
        for slot in slots:
            seen[slot] = 1
    return shared


def _stretches(chapter: ChapterNgrams, starts: list[int], first: dict[int, Use]) -> Iterator[Stretch]:
    own, done = chapter.hashes, 0
    for start in starts:
        if start < done or own[start] not in first:
            continue
        source, origin = first[own[start]]
        other, done = source.hashes, start + 1
        while done < len(own) and origin + done - start < len(other) and own[done] == other[origin + done - start]:
            done += 1
        # A passage may open with a common phrase, whose first use is somewhere else.
        while start and origin and own[start - 1] == other[origin - 1]:
            start, origin = start - 1, origin - 1
        yield Stretch(start, done - start + chapter.size - 1, source, origin)


def _by_source(stretches: Iterator[Stretch]) -> list[list[Stretch]]:
    groups = defaultdict(list)
    for stretch in stretches:
        groups[stretch.source].append(stretch)
    return list(groups.values())


def _passages(stretches: list[Stretch]) -> Iterator[list[Stretch]]:
    """Group stretches that follow one another closely in both chapters: they are one passage, lightly edited."""
    size = stretches[0].source.size
    chains = [stretches[:1]]
    for stretch in stretches[1:]:
        last = chains[-1][-1]
        gaps = (stretch.start - last.start - last.size, stretch.origin - last.origin - last.size)
        if all(-size < gap <= _GAP * size for gap in gaps):
            chains[-1].append(stretch)
        else:
            chains.append([stretch])
    return (chain for chain in chains if sum(stretch.size for stretch in chain) >= _PASSAGE * size)
