"""Phrases that a chapter or the book overuses, copied passages, and stock machine prose."""

from collections.abc import Iterator
from functools import lru_cache

from core.continuity.checks.check_input import CheckInput
from core.continuity.checks.prose.echoes import Copy, echoes
from core.continuity.checks.prose.grams import Grams, phrase_size
from core.continuity.checks.prose.phrases import Phrase, merged, repeated_in
from core.continuity.checks.prose.stock import stock_phrases
from core.continuity.checks.prose.vocabulary import is_distinctive
from core.story.findings import Finding

_MOST_IN_A_CHAPTER = 5
_MOST_PETS = 8
_PET_CHAPTERS = 4
_PET_TIMES = 5
_QUOTED_WORDS = 40

_grams = lru_cache(maxsize=4)(Grams)
"""A draft is compared with the chapters before it, which were the last drafts."""


def check(reading: CheckInput) -> Iterator[Finding]:
    size = phrase_size(reading.chapters)
    chapters = [_grams(chapter, size) for chapter in reading.chapters]
    copies, shared = echoes(chapters)
    yield from (_copied(copy, reading) for copy in copies)
    for chapter in chapters[reading.background :]:
        for phrase in sorted(repeated_in(chapter), key=_weight, reverse=True)[:_MOST_IN_A_CHAPTER]:
            yield _noted(phrase, f"This phrase occurs {len(phrase.uses)} times in the chapter.", reading)
    yield from _pets(merged(shared, _PET_TIMES), reading)
    yield from _stock(reading)


def _copied(copy: Copy, reading: CheckInput) -> Finding:
    first, last = copy.stretches[0], copy.stretches[-1]
    # The words before a copied paragraph may agree by chance.
    room = copy.chapter.room(first.start)
    skip = room if room < min(copy.chapter.size, first.size - copy.chapter.size) else 0
    start, origin, size = first.start + skip, first.origin + skip, min(first.size - skip, _QUOTED_WORDS)
    place, source = copy.chapter.place(start), first.source.place(origin)
    runs_on = copy.chapter.place(last.start + last.size - copy.chapter.size) != place
    message = (
        f"This passage (chapter {place.chapter}, scene {place.scene}, paragraph {place.paragraph}{' on' * runs_on}) "
        f"repeats chapter {source.chapter}, scene {source.scene}, paragraph {source.paragraph}{' on' * runs_on}."
    )
    quotes = copy.chapter.quote(start, size), first.source.quote(origin, size)
    return reading.finding("repetition", "warning", place, message, *quotes)


def _pets(phrases: list[Phrase], reading: CheckInput) -> Iterator[Finding]:
    found = 0
    for phrase in sorted(phrases, key=_weight, reverse=True):
        chapters = len({chapter for chapter, _ in phrase.uses})
        if chapters >= _PET_CHAPTERS and is_distinctive(phrase.quote()) and not reading.names.mentions(phrase.quote()):
            yield _noted(phrase, f"A pet phrase: it occurs {len(phrase.uses)} times in {chapters} chapters.", reading)
            if (found := found + 1) == _MOST_PETS:
                return


def _stock(reading: CheckInput) -> Iterator[Finding]:
    for chapter in reading.judged:
        if found := stock_phrases(chapter):
            lead = next((each for each in found if each.unmistakable), found[0])
            quotes = dict.fromkeys(each.quote for each in (lead, *found))
            count = "A stock phrase" if len(quotes) == 1 else f"The chapter has {len(quotes)} stock phrases"
            yield reading.finding("repetition", "info", lead.place, f"{count} of machine prose.", *quotes)


def _noted(phrase: Phrase, message: str, reading: CheckInput) -> Finding:
    chapter, start = phrase.uses[0]
    return reading.finding("repetition", "info", chapter.place(start), message, phrase.quote())


def _weight(phrase: Phrase) -> int:
    """Short phrases recur by chance, so each word beyond the shortest counts for much."""
    return len(phrase.uses) * (phrase.size - phrase.uses[0][0].size + 2)
