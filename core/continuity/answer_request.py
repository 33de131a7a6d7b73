"""Put an author's question to a model, and locate the quotes that its answer cites."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, StringConstraints

from core.continuity.judge import Judge
from core.continuity.paragraphs import Excerpt, locate, paragraphs_of
from core.continuity.reading_request import QUOTE, Recalled
from core.continuity.token_packing import block_ends, render
from core.llm.messages import Question, Reuse, StablePrefix
from core.llm.reply_schemas import choice, items, shape
from core.text.printable import printable

Basis = Literal["stated", "inferred", "not_told", "suggestion", "unsupported"]
"""What an answer rests on. The model chooses among the first four, and code gives the last."""

ANSWER = shape(
    "Answer",
    citations=items(shape("Citation", quote=QUOTE), 0, 40),
    basis=choice(("stated", "inferred", "not_told", "suggestion"), "inferred"),
    answer=Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), AfterValidator(printable)],
)
_UNSUPPORTED = "No quote from the book supports this answer, so it may be invented:"


@dataclass(frozen=True)
class Turn:
    """A question and its answer. `dropped` counts the citations whose quotes were not in the text."""

    question: str
    answer: str
    basis: Basis
    citations: Sequence[Excerpt]
    dropped: int


@dataclass(frozen=True)
class AnswerRequest:
    """What the model is shown for one question. The fields stand in the prompt's order, from stable to changing."""

    notes: Sequence[Excerpt]
    prose: Sequence[Excerpt]
    recalled: Sequence[Recalled]
    late_notes: Sequence[Excerpt]
    turns: Sequence[Turn]
    asked: str
    stops_early: bool
    """Whether the author asks as of a place in the book."""
    has_gaps: bool
    notes_left_out: int

    def question(self, judge: Judge, reuse: Reuse) -> Question:
        """Render the prompt, with the notes and each chapter as a block that a server can cache."""
        question = judge.question(
            "ask",
            notes=render(self.notes),
            prose=render(self.prose),
            recalled=self.recalled,
            late_notes=render(self.late_notes),
            turns=self.turns,
            question=self.asked,
            stops_early=self.stops_early,
            has_gaps=self.has_gaps,
        )
        ends = block_ends(question.user, self.notes, self.prose)
        return replace(question, stable=StablePrefix.cut(question.user, ends, reuse))

    def verified(self, reply: Mapping[str, Any]) -> Turn:
        """Keep the citations that are in what was shown, in the text's own spelling.

        A claim about the book that is left with none says so in its own text, wherever that is passed on.
        """
        cited = (each for turn in self.turns for each in turn.citations)
        recalled = (each.excerpt for each in self.recalled)
        shown = paragraphs_of([*recalled, *self.prose, *cited, *self.notes, *self.late_notes])
        found = [locate(each["quote"], shown) for each in reply["citations"]]
        citations = list(dict.fromkeys(places[0] for places in found if places))
        answer, basis = reply["answer"], reply["basis"]
        if basis in ("stated", "inferred") and not citations:
            answer, basis = f"{_UNSUPPORTED}\n\n{answer}", "unsupported"
        return Turn(self.asked, answer, basis, citations, found.count([]))
