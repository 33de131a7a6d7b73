"""Ask a model what in the book is at odds with a retcon, and locate its answers."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import BaseModel

from core.continuity.judge import Judge, halve_on_overflow
from core.continuity.paragraphs import Excerpt, Paragraph, locate, occurrences, paragraphs_of
from core.continuity.parallel import map_in_parallel
from core.continuity.reading_request import CONFIDENCE, QUOTE, REASON
from core.continuity.similarity import rank_by_similarity
from core.continuity.token_packing import as_many_as_fit, cut_to_fit, render
from core.llm.messages import Question
from core.llm.reply_schemas import any_number_of, shape, text
from core.progress import Progress
from core.text.paragraphs import sentences
from core.text.quotes import letters

_MARKED = shape("AtOdds", chapter=int, quote=QUOTE, reason=REASON, fix=text(1_500, 0), confidence=CONFIDENCE)
_PARAGRAPHS = shape("RetconParagraphs", paragraphs=any_number_of(_MARKED))
_SPOT = shape("Spot", number=int, quote=QUOTE, replacement=text(3_000, 0), reason=REASON)
_FIELDS = shape("RetconFields", spots=any_number_of(_SPOT))
_MOST_CONTEXT = 4_000
"""Tokens that a request has for what the rest of the book says."""
_LIKELIEST = 40
_MOST_FIELDS = 16_000
_CORE = re.compile(r"\w(?:.*\w)?", re.DOTALL)

_Part = Sequence[Excerpt]
_Said = Mapping[str, Any]


class AtOdds(NamedTuple):
    """Words of the prose that a retcon makes untrue. `fix` is the model's advice to the reviser."""

    words: Excerpt
    reason: str
    fix: str
    sure: bool


class Reworded(NamedTuple):
    """The whole new text of a field."""

    text: str
    reason: str


@dataclass
class RetconSearch:
    """Reads the prose, and the fields that are kept beside it, against one statement.

    Both go in window-sized parts, side by side. A field is given as a paragraph whose `note` is its key.
    """

    judge: Judge
    statement: str
    progress: Progress
    parallel: int
    dropped: list[str] = field(default_factory=list)
    """The model's quotes that are not in the text."""

    def unasked(self, prose: Sequence[Paragraph], fields: Sequence[Paragraph]) -> list[Question]:
        """List what is still to buy. The questions about fields are approximate, since they follow from the prose."""
        parts, ask = self._prose_requests(prose)
        unpaid = [each for each in map(ask, parts) if not self.judge.model.has_answered(each, _PARAGRAPHS)]
        parts, ask = self._field_requests(fields, ())
        return [*unpaid, *map(ask, parts)]

    def in_prose(self, prose: Sequence[Paragraph]) -> dict[Paragraph, list[AtOdds]]:
        """Find the paragraphs that must change, in the book's order."""
        found: dict[Paragraph, list[AtOdds]] = defaultdict(list)
        for part, said in self._answers(*self._prose_requests(prose), _PARAGRAPHS, "the prose"):
            places = _places(said, paragraphs_of(part))
            self.dropped += [said["quote"]] * (not places)
            for words in {each.paragraph: each for each in places[::-1]}.values():
                found[words.paragraph].append(AtOdds(words, said["reason"], said["fix"], said["confidence"] == "sure"))
        return dict(sorted(found.items(), key=lambda each: each[0].location))

    def in_fields(self, fields: Sequence[Paragraph], mends: Sequence[tuple[str, str]]) -> dict[str, Reworded]:
        """Reword the fields that must change, by key. `mends` are the old and new paragraphs to agree with."""
        spots: dict[Paragraph, list[tuple[Excerpt, str, str]]] = defaultdict(list)
        for part, said in self._answers(*self._field_requests(fields, mends), _FIELDS, "the plan, lore and facts"):
            shown = part[said["number"] - 1 : said["number"]] if said["number"] > 0 else ()
            places = [_fitted(each, said) for each in occurrences(said["quote"], paragraphs_of(shown))]
            self.dropped += [said["quote"]] * (not places)
            for words, new in places:
                if not any(words.overlaps(taken) for taken, _, _ in spots[words.paragraph]):
                    spots[words.paragraph].append((words, new, said["reason"]))
                    break
        reworded = {
            each.note: Reworded(_replaced(each.text, own), " ".join(dict.fromkeys(reason for _, _, reason in own)))
            for each, own in spots.items()
        }
        return {each.note: one for each in fields if (one := reworded.get(each.note)) and one.text != each.text}

    def _prose_requests(self, prose: Sequence[Paragraph]) -> tuple[list[list[Excerpt]], Callable[[_Part], Question]]:
        """Cut the prose into parts.

        Each comes with the likeliest passages of the others, without which it could not tell what used to be so.
        """
        judge, (room, context) = self.judge, self._room("retcon")
        pieces = cut_to_fit(prose, context // 2, judge.model.count)
        ranked = rank_by_similarity(pieces, [self.statement], lambda each: each.text)[:_LIKELIEST] if pieces else []

        def ask(part: _Part) -> Question:
            own = set(paragraphs_of(part))
            others = as_many_as_fit((each for each in ranked if each.paragraph not in own), context, self._size)
            elsewhere, is_whole = sorted(others, key=lambda each: each.position), len(own) == len(prose)
            values = {"text": render(part), "is_whole": is_whole, "elsewhere": elsewhere}
            return judge.question("retcon", statement=self.statement, **values)

        return judge.parts(prose, room), ask

    def _field_requests(
        self, fields: Sequence[Paragraph], mends: Sequence[tuple[str, str]]
    ) -> tuple[list[list[Excerpt]], Callable[[_Part], Question]]:
        judge, (room, context) = self.judge, self._room("retcon_fields")
        differences = dict.fromkeys((_only_in(old, new), _only_in(new, old)) for old, new in mends)
        changes = as_many_as_fit(differences, context, lambda pair: judge.model.count(" ".join(pair)) + 8)

        def ask(part: _Part) -> Question:
            return judge.question("retcon_fields", part=part, statement=self.statement, changes=changes)

        return judge.parts(fields, min(room, _MOST_FIELDS)), ask

    def _room(self, task: str) -> tuple[int, int]:
        """Share a request's tokens between its own part and its context."""
        room = self.judge.room(task, self.statement)
        context = min(room // 5, _MOST_CONTEXT)
        return room - context, context

    def _size(self, excerpt: Excerpt) -> int:
        return self.judge.model.count(excerpt.text) + 8

    def _answers(
        self, parts: Sequence[_Part], ask: Callable[[_Part], Question], reply_shape: type[BaseModel], subject: str
    ) -> Iterator[tuple[_Part, _Said]]:
        """Ask about each part, and yield each item of the replies with the part that it is about."""

        def answer(part: _Part) -> list[tuple[_Part, _Said]]:
            (listed,) = self.judge.ask(ask(part), reply_shape).values()
            return [(part, each) for each in listed]

        if parts:
            self.progress.step(f"Reading {subject} for what says otherwise")
        replies = {}
        for index, reply in map_in_parallel(parts, lambda part: halve_on_overflow(part, answer), self.parallel):
            replies[index] = reply
            if len(parts) > 1:
                self.progress.step(f"Read part {len(replies)} of {len(parts)}")
        return (each for index in sorted(replies) for each in replies[index])


def _places(said: _Said, shown: Sequence[Paragraph]) -> list[Excerpt]:
    """Locate a quote, in the chapter that the model named if it is there. A slight one must be a whole paragraph."""
    named, wanted = [each for each in shown if each.location.chapter == said["chapter"]], letters(said["quote"])
    whole = [Excerpt.whole(each) for each in named if wanted and each.letters == wanted]
    return locate(said["quote"], named) or whole or locate(said["quote"], shown)


def _fitted(found: Excerpt, said: _Said) -> tuple[Excerpt, str]:
    """Give the stretch to replace and its new words, so that no mark at either end is lost or doubled."""
    own, quote = found.paragraph, said["quote"]
    lead = len(quote) - len(quote.lstrip("\"'“‘「『«(（*_"))
    for start in (found.start, found.start - lead):
        if start >= 0 and own.text.startswith(quote, start):
            return Excerpt(own, start, start + len(quote)), said["replacement"]
    old, new = _CORE.search(found.text), _CORE.search(said["replacement"])
    if not (old and new):
        return found, ""
    return Excerpt(own, found.start + old.start(), found.start + old.end()), new[0]


def _replaced(old: str, spots: Sequence[tuple[Excerpt, str, str]]) -> str:
    for words, new, _ in sorted(spots, key=lambda spot: -spot[0].start):
        before, after = old[: words.start], old[words.end :]
        old = f"{before}{new}{after}" if new or after[:1].isalnum() else before.rstrip(" ") + after
    return old.strip() if letters(old) else ""


def _only_in(one: str, other: str) -> str:
    return " ".join(each for each in sentences(one) if each not in other) or "(nothing)"
