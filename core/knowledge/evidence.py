"""Find the sentences of a scene that a fact quotes, and find them again after an edit."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain
from typing import NamedTuple

from core.story.chapter import Scene
from core.text.paragraphs import sentence_spans, sentences
from core.text.quotes import cached_words, phrase_span, sentences_around
from core.text.words import folded_words, unspaced_count

_GAP = re.compile(r"\.\.\.|…|\n")
_SHORTEST_PIECE = 4
_NEARLY = 0.8
"""The share of a misquotation's words that one sentence must have, in their order."""


class Evidence(NamedTuple):
    """The whole sentences that have a quote, as the text spells them. Not `exact` if they only resemble it."""

    paragraph: int
    text: str
    exact: bool = True


def find_evidence(quote: str, scene: Scene, among: Collection[int] = (), after: int = 0) -> Evidence | None:
    """Find a model's quote in a scene, however its case, spaces and marks are typed.

    It tries the whole quote, then its longest pieces, then the sentence that has most of its words. Of two places, the
    one `among` these paragraphs is taken, then the first from the paragraph `after` on.
    """
    order = sorted(range(1, len(scene.paragraphs) + 1), key=lambda number: (number not in among, number < after))
    wanted = folded_words(quote)
    for words in chain([wanted], _longest_pieces(quote)) if wanted else ():
        for number in order:
            if text := _sentences_with(words, scene.paragraphs[number - 1]):
                return Evidence(number, text)
    if len(wanted) < _SHORTEST_PIECE:
        return None
    nearest = max(_sentences_of(scene, order), key=lambda each: _shared(wanted, each.text), default=None)
    return nearest if nearest and _shared(wanted, nearest.text) >= _NEARLY * len(wanted) else None


def find_verbatim(quote: str, scene: Scene) -> tuple[int, str] | None:
    """Find a stored quote unchanged but for its line breaks. Returns its paragraph and its spelling there."""
    spelling = re.compile(r"\s+".join(map(re.escape, quote.split())))
    places = ((number, spelling.search(text)) for number, text in enumerate(scene.paragraphs, 1))
    return next(((number, found[0]) for number, found in places if found), None)


def closest_evidence(quote: str, scene: Scene, among: Sequence[int]) -> tuple[Evidence, float] | None:
    """Find the sentences in these paragraphs that are most like an edited quote, and how alike, from 0 to 1."""
    size, best = len(sentence_spans(quote)), None
    matcher = SequenceMatcher(b=" ".join(cached_words(quote)), autojunk=False)
    for found in (each for run in {1, size, size + 1} for each in _sentences_of(scene, among, run)):
        matcher.set_seq1(" ".join(cached_words(found.text)))
        if best is None or (matcher.real_quick_ratio() > best[1] and matcher.quick_ratio() > best[1]):
            best = max(best or (found, -1.0), (found, matcher.ratio()), key=lambda each: each[1])
    return best


def is_respelling(old: str, new: str, statement: str) -> bool:
    """Whether a quote changed by no more than a slip of the keys, in no word that its fact's statement uses."""
    was, now, needed = _undoubled(old), _undoubled(new), set(cached_words(statement))
    changed = [(a, b) for a, b in zip(was, now, strict=False) if a != b]
    if len(was) != len(now) or len(changed) > (1 if unspaced_count(old) else 2):
        return False
    return all(a not in needed and not (a.isnumeric() or b.isnumeric()) and _one_key_apart(a, b) for a, b in changed)


def _longest_pieces(quote: str) -> Iterator[list[str]]:
    pieces = (folded_words(sentence) for part in _GAP.split(quote) for sentence in sentences(part))
    yield from sorted((piece for piece in pieces if len(piece) >= _SHORTEST_PIECE), key=len, reverse=True)


def _one_key_apart(first: str, second: str) -> bool:
    """Whether two words differ by one letter that is added, left out, changed, or typed out of turn."""
    shortened = [{word, *(word[:at] + word[at + 1 :] for at in range(len(word)))} for word in (first, second)]
    return bool(shortened[0] & shortened[1])


def _undoubled(text: str) -> list[str]:
    words = cached_words(text)
    return [word for at, word in enumerate(words) if not at or word != words[at - 1]]


def _sentences_with(wanted: Sequence[str], paragraph: str) -> str | None:
    if (span := phrase_span(wanted, paragraph)) is None:
        return None
    text = sentences_around(span, paragraph)
    return text if len(wanted) > 1 or len(cached_words(text)) == 1 else None


def _sentences_of(scene: Scene, numbers: Sequence[int], run: int = 1) -> Iterator[Evidence]:
    for number in numbers:
        spans = sentence_spans(paragraph := scene.paragraphs[number - 1])
        for first, last in zip(spans, spans[run - 1 :], strict=False):
            yield Evidence(number, paragraph[first[0] : last[1]], exact=False)


def _shared(wanted: Sequence[str], text: str) -> int:
    if len(set(wanted) & set(cached_words(text))) < len(set(wanted)) / 2:
        return 0
    return sum(block.size for block in SequenceMatcher(None, wanted, cached_words(text), False).get_matching_blocks())
