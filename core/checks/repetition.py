"""A phrase of five words or more that a chapter uses three times or more."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from core.checks.reading import Reading
from core.story.chapter import Chapter
from core.story.findings import Finding
from core.text.words import WORD, fold

_WORDS = 5
_TIMES = 3
_WHOLE_WORD = re.compile(rf"(?:{WORD.pattern})(?:['’][a-z]+)?")


def check(reading: Reading) -> Iterator[Finding]:
    for chapter in reading.chapters:
        yield from _within(chapter, reading)


def _within(chapter: Chapter, reading: Reading) -> Iterator[Finding]:
    paragraphs = list(chapter.paragraphs())
    words: list[object] = []
    spots: list[tuple[int, int, int]] = []
    for index, (_, text) in enumerate(paragraphs):
        for word in _WHOLE_WORD.finditer(text):
            words.append(fold(word[0]))
            spots.append((index, *word.span()))
        words.append(index)  # Matches nothing, so no phrase crosses a paragraph's end.
        spots.append((index, 0, 0))
    for starts, size in _repeats(words):
        index, start, _ = spots[starts[0]]
        place, text = paragraphs[index]
        phrase = text[start : spots[starts[0] + size - 1][2]]
        yield reading.finding(
            "repetition", "info", place, f"This phrase occurs {len(starts)} times in the chapter.", phrase
        )


def _repeats(words: list[object]) -> Iterator[tuple[list[int], int]]:
    """Where each repeated phrase starts, and its length: the longest span that all its uses share."""
    uses: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for start in range(len(words) - _WORDS):
        found = uses[tuple(words[start : start + _WORDS])]
        if not found or start >= found[-1] + _WORDS:
            found.append(start)
    covered: set[int] = set()
    for starts in uses.values():
        if len(starts) < _TIMES or sum(start in covered for start in starts) > len(starts) - _TIMES:
            continue
        size, room = _WORDS, min(b - a for a, b in pairwise(starts))
        while size < room and len({words[start + size] for start in starts}) == 1:
            size += 1
        covered.update(start + offset for start in starts for offset in range(size))
        yield starts, size
