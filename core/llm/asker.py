"""Turn a template into a question for one model and one book."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from core.llm.messages import Question
from core.llm.model import Model
from core.story.language import length_unit
from core.text.words import TOKENS_A_WORD

SEAM = 8
"""Tokens for the gaps around a context."""


@dataclass(frozen=True)
class Asker:
    """Renders prompt templates into questions, with one system prompt and in the book's language."""

    model: Model
    language: str
    persona: Literal["planner", "novelist", "reader"]

    def question(self, step: str, template: str, reply_tokens: int, **values: object) -> Question:
        """Render a template into a question. The reply gets at most half of the context window."""
        shared = {"language": self.language, "unit": length_unit(self.language), "small": self.model.small}
        system = self.model.prompts.render(f"system/{self.persona}", **shared)
        reply_tokens = min(reply_tokens, self.model.window // 2)
        return Question(step, system, self.model.prompts.render(template, **shared, **values), reply_tokens)

    def in_context(
        self, context: Callable[[int], str], step: str, template: str, reply_tokens: int, **values: object
    ) -> Question:
        """Render a question with as much of the book as fits. `context` is called with the tokens left."""
        room = self.model.room(self.question(step, template, reply_tokens, context="", **values))
        return self.question(step, template, reply_tokens, context=context(room - SEAM), **values)

    def size(self, characters: int) -> int:
        """Return the most characters that a reply's field may take: half for a small model, which wanders."""
        return max(40, characters // 2) if self.model.small else characters

    def tokens_for(self, length: int) -> int:
        """Return the tokens needed to write `length` words, and to run over by half."""
        return int(1.5 * TOKENS_A_WORD * length) + 64

    def batches(self, texts: Sequence[str], room: int) -> Iterator[range]:
        """Split the texts into consecutive runs that each fit in `room` tokens, and yield their indexes."""
        start = used = 0
        for index, text in enumerate(texts):
            cost = self.model.count(text) + 6
            if used and used + cost > room:
                yield range(start, index)
                start, used = index, 0
            used += cost
        yield range(start, len(texts))
