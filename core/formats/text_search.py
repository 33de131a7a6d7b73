"""Find words in a chapter's text as its author sees it, with the marks of emphasis hidden, and replace them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from core.formats.chapter_layout import ChapterLayout
from core.formats.markup import Emphasis, Run, write_marks
from core.text.comments import Span
from core.text.words import LETTER

_ALIKE = {"'": "['‘’]", '"': '["“”]', " ": r"(?:[ \xa0]|(?<!\n)\n(?!\n))"}
"""A keyboard's quotation marks find curly ones too, and a space finds the end of a wrapped line."""
_NO_MARKS = str.maketrans("", "", "*_")
_AROUND = 45


@dataclass(frozen=True)
class TextQuery:
    """Literal text to find, and what to put in its place."""

    find: str
    replacement: str = ""
    match_case: bool = False
    whole_word: bool = False

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Chinese and Japanese have no edges to their words, so `whole_word` does not narrow them."""
        before = f"(?<!{LETTER})" if self.whole_word and re.match(LETTER, self.find[0]) else ""
        after = f"(?!{LETTER})" if self.whole_word and re.match(LETTER, self.find[-1]) else ""
        return self._compiled(self.find, before, after)

    def may_be_in(self, text: str) -> bool:
        """Rule a text out quickly, without reading its marks."""
        return bool(self._compiled(self.find.translate(_NO_MARKS)).search(text.translate(_NO_MARKS)))

    def replacement_for(self, found: str) -> str:
        """Keep a capital, as at the start of a sentence, if neither what was sought nor its replacement has one."""
        if self.match_case or not (self.find.islower() and self.replacement.islower()):
            return self.replacement
        if found.isupper() and len(found) > 1:
            return self.replacement.upper()
        return self.replacement[0].upper() + self.replacement[1:] if found[0].isupper() else self.replacement

    def _compiled(self, literal: str, before: str = "", after: str = "") -> re.Pattern[str]:
        body = "".join(_ALIKE.get(character) or re.escape(character) for character in literal)
        return re.compile(before + body + after, 0 if self.match_case else re.IGNORECASE)


@dataclass(frozen=True)
class TextMatch:
    """A match with the words around it, all without marks. `span` is its place in the text, and `source` is there."""

    span: Span
    source: str
    before: str
    found: str
    after: str
    new: str
    scene: int
    paragraph: int
    is_in_title: bool
    is_in_comment: bool


def find_matches(text: str, query: TextQuery) -> Iterator[TextMatch]:
    """Yield each match in a chapter's text. A query that has a mark in it is matched against the marks too."""
    if not query.may_be_in(text):
        return
    layout = ChapterLayout(text)
    hidden = _mark_places(layout.emphasis() if query.find == query.find.translate(_NO_MARKS) else [])
    hidden |= set(range(*layout.title_mark or (0, 0)))
    title = range(layout.title_mark.end, f"{text}\n".index("\n", layout.title_mark.end)) if layout.title_mark else ()
    places = [place for place in range(len(text)) if place not in hidden]
    shown = "".join(text[start + 1 : end] for start, end in pairwise([-1, *sorted(hidden), len(text)]))
    for found in query.pattern.finditer(shown):
        start, end = places[found.start()], places[found.end() - 1] + 1
        before = shown[max(0, found.start() - _AROUND) : found.start()].rpartition("\n")[2]
        after = shown[found.end() : found.end() + _AROUND].partition("\n")[0]
        yield TextMatch(
            Span(start, end),
            text[start:end],
            f"…{before.partition(' ')[2] or before}" if len(before) == _AROUND else before,
            found[0],
            f"{after.rpartition(' ')[0] or after}…" if len(after) == _AROUND else after,
            query.replacement_for(found[0]),
            *layout.paragraph_at(start),
            is_in_title=start in title,
            is_in_comment=any(each.start < end and start < each.end for each in layout.comments),
        )


def replace_matches(text: str, matches: Sequence[TextMatch]) -> str:
    """Replace matches, given in order. Each replacement has the emphasis of the first character that it replaces."""
    near = {place for match in matches for place in _reach(match)}
    disturbed = [each for each in ChapterLayout(text).emphasis() if not near.isdisjoint(_mark_places([each]))]
    marks, starts = _mark_places(disturbed), [match.span.start for match in matches]
    edges = {0, len(text), *marks, *(place + 1 for place in marks), *(edge for match in matches for edge in match.span)}
    runs = []
    for start, end in pairwise(sorted(edges)):
        kinds = {each.is_bold for each in disturbed if each.start <= start < each.end}
        match = matches[index] if (index := bisect_left(starts, start + 1) - 1) >= 0 else None
        if match and start < match.span.end:
            runs.append(Run(match.new * (start == match.span.start), False in kinds, True in kinds))
        elif start not in marks:
            runs.append(Run(text[start:end], False in kinds, True in kinds))
    return write_marks(runs)


def _reach(match: TextMatch) -> range:
    """The places where a mark must be written anew: inside the match, and beside it if a space may then touch one."""
    if match.source == match.found and re.search("[*_]", match.found):
        return range(0)
    beside = 0 if match.new and match.new == match.new.strip() else 1
    return range(match.span.start - beside, match.span.end + beside)


def _mark_places(emphasis: Sequence[Emphasis]) -> set[int]:
    return {place for each in emphasis for mark in each.marks for place in mark}
