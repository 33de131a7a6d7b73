"""Find a quote in a paragraph, however its spaces, marks and capitals are typed.

`quote_spans` and `phrase_span` find the words themselves, by one search. `mistyped_span`, `aligned_span` and
`shifted_span` follow a quote into text that has been edited. How long or distinctive a quote must be is the caller's
rule: see `knowledge.evidence` for facts, `continuity` for findings and `Chapter.locate` for plot threads.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate

from core.text.paragraphs import sentence_spans, sentences
from core.text.words import folded_words, word_spans

Span = tuple[int, int]

_ELLIPSIS = re.compile(r"\[?(?:\.\s?\.\s?\.|…)+\]?")
_STOPS = ".!?。！？"
_MARKS = (('"', '"'), ("“", "”"), ("「", "」"), ("『", "』"), ("«", "»"))
_MOST_MISTYPED = 2
"""Letters. A change of more is another wording, which only a model can judge."""


def letters(text: str) -> str:
    """Reduce a text to the form in which quotes are compared: its words run together, without case."""
    return "".join(folded_words(text))


def quote_spans(wanted: str, text: str) -> Iterator[Span]:
    """Find each place where whole words of the text have the `letters` of a quote, with the stop that closes them."""
    return (_span(text, first, end) for first, end in _word_runs(wanted, text))


def phrase_span(phrase: Sequence[str], text: str) -> Span | None:
    """Find the first place where the text has these folded words. Unlike `quote_spans`, they must be parted alike."""
    for first, end in _word_runs("".join(phrase), text):
        if cached_words(text)[first:end] == tuple(phrase):
            spans = word_spans(text)
            return spans[first][0], spans[end - 1][1]
    return None


def sentences_around(span: Span, text: str) -> str:
    """Return the whole sentences that a stretch of the text lies in."""
    around = [(start, end) for start, end in sentence_spans(text) if start < span[1] and span[0] < end]
    return text[around[0][0] : around[-1][1]]


def quote_pieces(quote: str) -> list[str]:
    """Split a quote at its ellipses and sentence ends, and return the `letters` of each piece."""
    return [found for part in _ELLIPSIS.split(quote) for each in sentences(part) if (found := letters(each))]


def mistyped_span(quote: str, text: str) -> Span | None:
    """Find where the text has the quote but for a letter or two."""
    if (span := aligned_span(quote, text)) is None:
        return None
    codes = SequenceMatcher(None, letters(quote), letters(text[span[0] : span[1]]), autojunk=False).get_opcodes()
    changed = sum(max(b - a, d - c) for tag, a, b, c, d in codes if tag != "equal")
    return span if changed <= _MOST_MISTYPED else None


def aligned_span(quote: str, text: str) -> Span | None:
    """Find the stretch of a reworded text that stands for the quote, if it shares half of the quote's words."""
    wanted, words = folded_words(quote), folded_words(text)
    if 2 * len(set(wanted) & set(words)) < len(set(wanted)):
        return None
    matcher = SequenceMatcher(None, wanted, words, autojunk=False)
    anchor = matcher.find_longest_match()
    near = (run for run in matcher.get_matching_blocks() if abs(run.b - run.a - anchor.b + anchor.a) <= len(wanted))
    runs = [run for run in near if run.size]
    if not runs or 2 * sum(run.size for run in runs) < len(wanted):
        return None
    first, last = runs[0], runs[-1]
    return _span(text, max(0, first.b - first.a), min(len(words), last.b + len(wanted) - last.a))


@lru_cache(maxsize=2_048)
def cached_words(text: str) -> tuple[str, ...]:
    """Return a text's `folded_words`, which are kept because one paragraph is searched for many quotes."""
    return tuple(folded_words(text))


def _word_runs(wanted: str, text: str) -> Iterator[tuple[int, int]]:
    """Each run of whole words that has these letters, as the index of its first word and the one after its last."""
    words = cached_words(text)
    joined = "".join(words)
    if not wanted or (start := joined.find(wanted)) < 0:
        return
    edges = {edge: index for index, edge in enumerate([0, *accumulate(map(len, words))])}
    while start >= 0:
        if start in edges and start + len(wanted) in edges:
            yield edges[start], edges[start + len(wanted)]
        start = joined.find(wanted, start + 1)


def _span(text: str, first: int, end: int) -> Span:
    """The span of the words from `first` up to `end`, with the stop that closes them."""
    spans = word_spans(text)
    start, stop = spans[first][0], spans[end - 1][1]
    return _with_paired_marks(text, start, stop + (text[stop : stop + 1] in tuple(_STOPS)))


def _with_paired_marks(text: str, start: int, stop: int) -> Span:
    """Widen a span by a quotation mark that stands next to it and whose partner is inside."""
    for opening, closing in _MARKS:
        if opening in (inside := text[start:stop]) or closing in inside:
            marks = [each for each in inside if each in (opening, closing)]
            is_odd = len(marks) % 2 == 1
            opens = text[start - 1 : start] == opening and marks[0] == closing
            closes = text[stop : stop + 1] == closing and marks[-1] == opening
            if is_odd or (opens and closes):
                start, stop = start - opens, stop + closes
    return start, stop


def shifted_span(span: Span, old: str, new: str) -> Span:
    """Find where a stretch of `old` is in `new`, which is the same text with a few words replaced."""
    before, after = word_spans(old), word_spans(new)
    own = [index for index, (start, end) in enumerate(before) if start < span[1] and span[0] < end]
    if not own or not after:
        return 0, len(new)
    first, end = 0, len(after)
    for tag, a, b, c, d in SequenceMatcher(None, folded_words(old), folded_words(new), autojunk=False).get_opcodes():
        if a <= own[0] < b:
            first = c + (own[0] - a) * (tag == "equal")
        if a <= own[-1] < b:
            end = c + own[-1] - a + 1 if tag == "equal" else d
    return _span(new, min(first, len(after) - 1), max(end, min(first + 1, len(after))))
