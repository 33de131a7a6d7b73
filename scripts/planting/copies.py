"""Passages of a novel copied into a later chapter, and echoes of it that are no copies."""

import random
import re
from collections.abc import Sequence

from core.text.layout import sentences
from core.text.words import length
from planting.books import Book, Case, Passage, is_whole
from planting.novels import Paragraph
from planting.recipes import Step

_RETOUCHES = ((" very ", " most "), (" said ", " observed "), (" but ", " yet "), (" upon ", " on "), ("曰", "道"))
_KILLING = re.compile(r"\b(?:die[ds]|dead|killed|murdered|slain|drowned|hanged|corpse)\b|[死杀斩砍刺卒亡薨崩缢]")
_DATED = re.compile(r"\b1\d\d\d\b|[元一二三四五六七八九十]年")
"""A year that is told again later makes time run backwards, which would be a second error."""


def plant_copy(book: Book, case: Case, how: str, dice: random.Random) -> bool:
    """Returns whether the book had room."""
    count = 3 if how in ("exact", "retouched") else 1
    least = 80 if how == "one" else 30
    for _ in range(500):
        sites = book.sites("spread", 1, "copied")
        if not sites:
            return False
        start = dice.randrange(sites[0] + 1)
        run = book.real[start : start + count]
        texts = [paragraph.text for paragraph in run]
        if (
            run[-1].chapter < book.real[sites[0]].chapter
            and run[0].chapter not in book.novel.retold
            and book.is_unbroken(start, count)
            and all(is_whole(text) and length(text) >= least and text not in book.wordings for text in texts)
            and not _may_have_died(book.names_in("".join(texts)), book.real[start : sites[0] + 1])
            and not any(map(_DATED.search, texts))
            and (copy := _copy(texts, how, book.novel.voice == "chinese"))
        ):
            book.wordings.update(texts)
            book.reserve(start, count)
            case.passages.append(Passage(case, Step(how, target=True), copy, {}))
            book.plant(sites[0], case.passages[0], "copied")
            return True
    return False


def _may_have_died(names: Sequence[str], between: Sequence[Paragraph]) -> bool:
    """Whether any is named in a sentence that speaks of death. A copy of their deeds would then be a second error."""
    told = (paragraph.text for paragraph in between if names and _KILLING.search(paragraph.text))
    return any(name in line for text in told for line in sentences(text) if _KILLING.search(line) for name in names)


def _copy(texts: list[str], how: str, chinese: bool) -> list[str]:
    """Empty if these paragraphs do not lend themselves to it."""
    if how == "retouched":
        changed = list(texts)
        for old, new in _RETOUCHES:
            changed = [text.replace(old, new, 1) for text in changed]
        return changed if changed != texts else []
    if how == "line":
        short = [line for line in sentences(texts[0]) if 6 <= length(line) <= 12 and not set(line) & set('"“”')]
        frame = "犹记前言：“{}”" if chinese else "The words came back: “{}”"
        return [frame.format(line) for line in short[:1]]
    return texts
