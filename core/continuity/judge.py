"""The model that judges continuity, and the size of what it can be asked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from pydantic import BaseModel

from core.continuity.paragraphs import Excerpt, Paragraph
from core.continuity.token_packing import cut_to_fit, excerpt_tokens, in_batches
from core.errors import StoppedError
from core.llm.failures import CutOffError, window_advice
from core.llm.messages import Question
from core.llm.model import Model
from core.story.base import fingerprint

T = TypeVar("T")

LEAST_WINDOW = 16_000
"""Below this a request holds so little of the book that much is missed."""

_MOST_REPLY = 12_000
_MOST_IN_A_PART = 50_000
"""Tokens. A model that must list every paragraph does better on less, and parts go side by side."""
_MARGIN = 350
"""Tokens for a request's task, its headings and a correction."""
_LEAST_ROOM = 200


@dataclass(frozen=True)
class Judge:
    """The model that is asked about continuity.

    `budget` is the window, or the setting that caps a prompt if that is less.
    """

    model: Model
    language: str
    budget: int

    @property
    def name(self) -> str:
        return self.model.client.endpoint.model

    @property
    def key(self) -> str:
        """Identify this model with this language and reading prompt, which is what a test of it holds for."""
        key = reader_key(self.name, self.language)
        return fingerprint(key, self.own_prompt) if self.own_prompt else key

    @cached_property
    def own_prompt(self) -> str:
        """Identifies the author's text in the reading's prompt. It is empty if that is SAGA's own."""
        return self.model.prompts.fingerprint("continuity/read", "continuity/read_system")

    @cached_property
    def reply_tokens(self) -> int:
        return min(self.budget // 8, _MOST_REPLY)

    @property
    def prompt_tokens(self) -> int:
        """The most that a prompt may take. The reply needs room in the window, and none in the budget."""
        return min(self.budget, self.model.window - self.model.thinking_reserve - self.reply_tokens)

    def size(self, excerpt: Excerpt) -> int:
        return excerpt_tokens(excerpt, self.model.count)

    def room(self, task: str, beside: str = "") -> int:
        """Count the tokens that a request of this task has for the book's text, if it also holds `beside`."""
        room = self.prompt_tokens - self.model.count(self._system(task) + beside) - _MARGIN
        if room < _LEAST_ROOM:
            advice = window_advice(self.model.client.endpoint)
            raise StoppedError(f"The model's window has no room to read for continuity. {advice}")
        return room

    def parts(self, paragraphs: Sequence[Paragraph], room: int) -> list[list[Excerpt]]:
        """Cut paragraphs into parts of at most `room` tokens, each for a request that must miss none of them."""
        room = min(room, _MOST_IN_A_PART)
        return in_batches(cut_to_fit(paragraphs, room // 2, self.model.count), room, self.size)

    def question(self, task: str, **values: object) -> Question:
        return Question(
            task, self._system(task), self.model.prompts.render(f"continuity/{task}", **values), self.reply_tokens
        )

    def ask(self, question: Question, reply_shape: type[BaseModel]) -> dict[str, Any]:
        return self.model.data(question, reply_shape)

    def _system(self, task: str) -> str:
        return self.model.prompts.render(f"continuity/{task}_system", language=self.language)


def halve_on_overflow(part: Sequence[Excerpt], ask: Callable[[Sequence[Excerpt]], list[T]]) -> list[T]:
    """Ask about a part of the book, or about each half of it if the reply is cut off."""
    try:
        return ask(part)
    except CutOffError:
        if len(part) < 2:
            raise
        halves = part[: len(part) // 2], part[len(part) // 2 :]
        return [each for half in halves for each in halve_on_overflow(half, ask)]


def reader_key(model: str, language: str) -> str:
    return fingerprint(model, language)
