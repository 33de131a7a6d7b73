"""Find phrases that come back, each merged into the longest span that its uses share."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import compress, count, pairwise, repeat
from typing import NamedTuple

from core.continuity.checks.prose.ngrams import ChapterNgrams

TIMES = 3

Use = tuple[ChapterNgrams, int]
"""A chapter, and the word in it at which a phrase starts."""


class Phrase(NamedTuple):
    """A phrase of `size` words, and where it is used."""

    uses: Sequence[Use]
    size: int

    def quote(self, use: int = 0) -> str:
        chapter, start = self.uses[use]
        return chapter.quote(start, self.size)


def starts_of(wanted: Container[int], chapter: ChapterNgrams) -> Iterator[int]:
    """Yield the words at which any of the wanted n-grams start."""
    return compress(count(), map(wanted.__contains__, chapter.hashes))


def repeated_in(chapter: ChapterNgrams) -> list[Phrase]:
    """Find the phrases that a chapter repeats."""
    frequent = {gram for gram, times in chapter.recurring.items() if times >= TIMES}
    return merge_phrases(zip(repeat(chapter), starts_of(frequent, chapter)), TIMES) if frequent else []


def merge_phrases(uses: Iterable[Use], times: int) -> list[Phrase]:
    """Merge n-grams that are used so many times into phrases.

    The uses are given in order. No phrase overlaps itself or crosses a paragraph's end.
    """
    by_gram: dict[int, list[Use]] = defaultdict(list)
    for chapter, start in uses:
        found = by_gram[chapter.hashes[start]]
        overlaps = found and found[-1][0] is chapter and start < found[-1][1] + chapter.size
        if not overlaps and chapter.room(start) >= chapter.size:
            found.append((chapter, start))
    phrases = []
    covered: dict[ChapterNgrams, set[int]] = defaultdict(set)
    for found in by_gram.values():
        if len(found) >= times and sum(start not in covered[each] for each, start in found) >= times:
            phrases.append(phrase := Phrase(found, _shared(found)))
            for chapter, start in found:
                covered[chapter].update(range(start, start + phrase.size))
    return phrases


def _shared(uses: Sequence[Use]) -> int:
    size, extra = uses[0][0].size, 0
    (first, start), (second, other) = uses[:2]
    if first.hashes[start + 1 : start + 2] != second.hashes[other + 1 : other + 2]:
        return size
    gaps = (later[1] - earlier[1] for earlier, later in pairwise(uses) if earlier[0] is later[0])
    room = min(*gaps, *(chapter.room(start) for chapter, start in uses))
    while size + extra < room and len({chapter.hashes[start + extra + 1] for chapter, start in uses}) == 1:
        extra += 1
    return size + extra
