"""Check for overused phrases, copied passages and stock machine prose."""

from collections.abc import Iterator
from functools import lru_cache

from core.continuity.checks.check_input import CheckInput
from core.continuity.checks.prose.copied_passages import Copy, find_copies
from core.continuity.checks.prose.ngrams import ChapterNgrams, phrase_size
from core.continuity.checks.prose.repeated_phrases import Phrase, merge_phrases, repeated_in
from core.continuity.checks.prose.stock_phrases import stock_phrases, stock_uses
from core.languages.function_words import is_distinctive
from core.story.chapter import Chapter
from core.story.findings import Finding
from core.story.position import Location
from core.text.words import folded_words, word_spans

_MOST_IN_A_CHAPTER = 5
_MOST_PETS = 8
_PET_CHAPTERS = 4
_PET_TIMES = 5
_QUOTED_WORDS = 40
_OF_MACHINES = "of machine prose."

_grams = lru_cache(maxsize=4)(ChapterNgrams)
"""A draft is compared with the chapters before it, which were the last drafts."""


def check(book: CheckInput) -> Iterator[Finding]:
    """Report copied passages, repeated and pet phrases, and stock phrases."""
    size = phrase_size(book.chapters)
    chapters = [_grams(chapter, size) for chapter in book.chapters]
    copies, shared = find_copies(chapters)
    yield from (_copied(copy, book) for copy in copies)
    for chapter in chapters[book.background :]:
        for phrase in sorted(repeated_in(chapter), key=_weight, reverse=True)[:_MOST_IN_A_CHAPTER]:
            yield _noted(phrase, f"This phrase occurs {len(phrase.uses)} times in the chapter.", book)
    yield from _pets(merge_phrases(shared, _PET_TIMES), book)
    yield from _stock(book)


def is_about_phrase(finding: Finding) -> bool:
    """Whether a finding reports a stock, repeated or pet phrase, and so stands for all its uses."""
    return finding.check_type == "repetition" and finding.severity == "info"


def uses_to_reword(finding: Finding, chapter: Chapter) -> list[Finding]:
    """Make a finding for each use of a reported phrase in a chapter. A repeated phrase keeps its first use."""
    is_here = finding.location.chapter == chapter.number
    if finding.message.endswith(_OF_MACHINES):
        uses = [(each.place, each.quote) for each in stock_uses(chapter)] if is_here else []
    else:
        uses = list(_uses(finding.evidence[0], chapter))[is_here:]
    return [
        finding.model_copy(
            update={"location": place, "message": f"Rewording “{quote}”.", "evidence": (quote,), "remedy": "reword"}
        )
        for place, quote in dict.fromkeys(uses)
    ]


def _uses(phrase: str, chapter: Chapter) -> Iterator[tuple[Location, str]]:
    wanted = folded_words(phrase)
    for place, text in chapter.paragraphs():
        words = folded_words(text)
        for start in (at for at in range(len(words)) if words[at : at + len(wanted)] == wanted):
            spans = word_spans(text)
            yield place, text[spans[start][0] : spans[start + len(wanted) - 1][1]]


def _copied(copy: Copy, book: CheckInput) -> Finding:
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
    return book.finding("repetition", "warning", place, message, *quotes).model_copy(update={"against": str(source)})


def _pets(phrases: list[Phrase], book: CheckInput) -> Iterator[Finding]:
    found = 0
    for phrase in sorted(phrases, key=_weight, reverse=True):
        chapters = len({chapter for chapter, _ in phrase.uses})
        if chapters >= _PET_CHAPTERS and is_distinctive(phrase.quote()) and not book.names.mentions(phrase.quote()):
            yield _noted(phrase, f"A pet phrase: it occurs {len(phrase.uses)} times in {chapters} chapters.", book)
            if (found := found + 1) == _MOST_PETS:
                return


def _stock(book: CheckInput) -> Iterator[Finding]:
    for chapter in book.judged:
        if found := stock_phrases(chapter):
            lead = next((each for each in found if each.unmistakable), found[0])
            quotes = dict.fromkeys(each.quote for each in (lead, *found))
            count = "A stock phrase" if len(quotes) == 1 else f"The chapter has {len(quotes)} stock phrases"
            yield book.finding("repetition", "info", lead.place, f"{count} {_OF_MACHINES}", *quotes)


def _noted(phrase: Phrase, message: str, book: CheckInput) -> Finding:
    chapter, start = phrase.uses[0]
    return book.finding("repetition", "info", chapter.place(start), message, phrase.quote())


def _weight(phrase: Phrase) -> int:
    """Rank a repeated phrase. Short phrases recur by chance, so each word beyond the shortest counts for much."""
    return len(phrase.uses) * (phrase.size - phrase.uses[0][0].size + 2)
