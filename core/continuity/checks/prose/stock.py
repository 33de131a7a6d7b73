"""Turns of phrase that language models reach for far more often than writers do.

Each pattern is for lower-case text and starts with plain letters, which lets the search skip ahead.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from core.story.chapter import Chapter
from core.story.position import Location

_OWN = "(?:his|her|their|my|your)"
_THEY = "(?:he|she|they|i|you)"

_UNMISTAKABLE = (
    rf"breath (?:that )?{_THEY} (?:did|had|has|have|do|does)(?:n't| not) (?:even )?(?:know|realis|realiz|notic)\w* "
    r"[\w' ]{1,24}holding",
    r"barely (?:above|more than) a whisper",
    r"testament to (?:the|his|her|their) (?:enduring|indomitable|unbreakable|unwavering|resilience|power of)",
    r"tapestry of (?:life|emotions?|fate|human|memories|existence)",
    r"maybe,? just maybe",
    r"little did \w+ know",
    r"ready to face whatever (?:\w+ )?(?:came|comes|lay|lies|awaited)",
    r"一丝(?:不易|难以)察觉的",
    r"命运的齿轮",
)
_COMMON = (
    rf"shivers? (?:\w+ )?(?:down|up) (?:{_OWN}|\w+'s) spine",
    rf"chill (?:\w+ )?(?:down|up) (?:{_OWN}|\w+'s) spine",
    r"a testament to",
    r"tapestry of",
    r"symphony of",
    r"kaleidoscope of",
    r"beacon of hope",
    r"couldn't help but",
    r"couldn't shake the (?:feeling|sense)",
    r"air (?:was|is|hung|grew) (?:thick|heavy) with",
    r"hung (?:heavy |heavily )?in the air",
    r"silence stretched",
    rf"heart (?:hammer|pound|thunder)\w+ (?:in|against) {_OWN} (?:chest|ribs)",
    r"eyes (?:sparkl|twinkl|glint|gleam)\w+ with (?:mischief|amusement|determination)",
    r"washed over (?:him|her|them|me)",
    r"something (?:shifted|flickered) (?:in|inside|between|behind)",
    r"weight of (?:the world|it all|unspoken|(?:his|her|their) (?:words|past|decision))",
    r"unspoken (?:words|understanding|promise|truth)",
    r"felt like an eternity",
    r"time seemed to (?:slow|stand still|stop)",
    r"newfound (?:sense|resolve|determination|purpose)",
    r"sense of (?:purpose|foreboding|unease|belonging)",
    r"dust motes danc",
    r"ghost of a smile",
    r"smile (?:that )?(?:didn't|did not|never) (?:quite )?reach",
    r"mix(?:ture)? of \w+ and (?:fear|dread|excitement|trepidation|relief|awe)",
    r"only just (?:the beginning|beginning|begun)",
    r"would (?:never|ever) be the same",
    r"wasn't just [^.;,—]{1,40}[;,—] ?it was",
    r"tension (?:\w+ ){0,4}palpable",
    r"嘴角(?:微微)?(?:勾起|扬起|上扬)",
    r"眼[中底里]闪过一[丝抹]",
    r"空气(?:仿佛|似乎)(?:都)?凝固",
    r"时间(?:仿佛|似乎)(?:在这一刻)?(?:静止|停止|凝固)",
    r"心中涌起一[股阵]",
    r"深吸了?一口气",
    r"不容置疑的",
    r"一切，?才刚刚开始",
)
_CLUSTER = 3
_SPREAD = 1_500
"""So many different common patterns within so many characters for each are a cluster."""


class Stock(NamedTuple):
    place: Location
    quote: str
    unmistakable: bool


def stock_phrases(chapter: Chapter) -> list[Stock]:
    """In order, the first use of each. Nothing, unless one is unmistakable or several come close together."""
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


def _located(chapter: Chapter, patterns: dict[re.Pattern[str], bool]) -> Iterator[Stock]:
    for place, paragraph in chapter.paragraphs():
        text = _lowered(paragraph)
        for pattern in list(patterns):
            if hit := pattern.search(text):
                yield Stock(place, paragraph[hit.start() : hit.end()], patterns.pop(pattern))


def _lowered(text: str) -> str:
    """Every offset stays as it was: İ is the one letter whose lower case is longer."""
    return text.replace("İ", "I").lower().replace("’", "'")


@cache
def _patterns() -> list[tuple[re.Pattern[str], bool]]:
    return [(re.compile(pattern), pattern in _UNMISTAKABLE) for pattern in (*_UNMISTAKABLE, *_COMMON)]
