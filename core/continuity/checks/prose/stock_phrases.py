"""Find turns of phrase that language models reach for far more often than writers do."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from core.languages.en import stock_phrases as english
from core.languages.zh import stock_phrases as chinese
from core.story.chapter import Chapter
from core.story.position import Location

_UNMISTAKABLE = (*english.UNMISTAKABLE, *chinese.UNMISTAKABLE)
_COMMON = (*english.COMMON, *chinese.COMMON)
_CLUSTER = 3
_SPREAD = 1_500
"""So many different common patterns within so many characters for each are a cluster."""


class StockPhrase(NamedTuple):
    """One use of a stock phrase."""

    place: Location
    quote: str
    unmistakable: bool


def stock_phrases(chapter: Chapter) -> list[StockPhrase]:
    """List the first use of each, in order, if one is unmistakable or several come close together."""
    text = "\n\n".join(_lowered(scene.text) for scene in chapter.scenes)
    hits = [(hit, plain) for pattern, plain in _patterns() for hit in pattern.finditer(text)]
    hits.sort(key=lambda hit: (hit[0].start(), -hit[0].end()))
    hits = [hit for index, hit in enumerate(hits) if not index or hit[0].start() >= hits[index - 1][0].end() or hit[1]]
    windows = zip(hits, hits[_CLUSTER - 1 :], strict=False)
    clustered = any(last.start() - first.start() <= _CLUSTER * _SPREAD for (first, _), (last, _) in windows)
    patterns = {hit.re: plain for hit, plain in hits}
    if not (clustered and len(patterns) >= _CLUSTER) and not any(patterns.values()):
        return []
    return list(_located(chapter, patterns))


def stock_uses(chapter: Chapter) -> list[StockPhrase]:
    """List every use, in order, however far apart they are."""
    whole = "\n\n".join(_lowered(scene.text) for scene in chapter.scenes)
    present = [(pattern, plain) for pattern, plain in _patterns() if pattern.search(whole)]
    uses = []
    for place, paragraph in chapter.paragraphs() if present else ():
        text, end = _lowered(paragraph), 0
        hits = [(hit, plain) for pattern, plain in present for hit in pattern.finditer(text)]
        for hit, plain in sorted(hits, key=lambda each: (each[0].start(), -each[0].end())):
            if hit.start() >= end:
                uses.append(StockPhrase(place, paragraph[hit.start() : (end := hit.end())], plain))
    return uses


def _located(chapter: Chapter, patterns: dict[re.Pattern[str], bool]) -> Iterator[StockPhrase]:
    for place, paragraph in chapter.paragraphs():
        text = _lowered(paragraph)
        for pattern in list(patterns):
            if hit := pattern.search(text):
                yield StockPhrase(place, paragraph[hit.start() : hit.end()], patterns.pop(pattern))


def _lowered(text: str) -> str:
    """Lower the case, keeping every offset: İ is the one letter whose lower case is longer."""
    return text.replace("İ", "I").lower().replace("’", "'")


@cache
def _patterns() -> list[tuple[re.Pattern[str], bool]]:
    return [(re.compile(pattern), pattern in _UNMISTAKABLE) for pattern in (*_UNMISTAKABLE, *_COMMON)]
