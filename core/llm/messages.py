"""What goes to a model, and what comes back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from core.llm.spending import Spending

Message = dict[str, str]
SentMessage = dict[str, Any]
"""A message as it is sent: its content may be a list of blocks, some marked for the cache."""


@dataclass(frozen=True)
class Reuse:
    """How many later requests will start with a prefix: `certain` in this run, and `possible` if more runs follow.

    `lasting` says that the next one may be more than a few minutes away.
    """

    certain: int = 0
    possible: int = 0
    lasting: bool = False


NO_REUSE = Reuse()


@dataclass(frozen=True)
class StablePrefix:
    """The blocks that a user prompt starts with, and that other requests start with too, so a server can cache them."""

    blocks: tuple[str, ...] = ()
    reuse: Reuse = NO_REUSE

    @classmethod
    def cut(cls, prompt: str, ends: Iterable[int], reuse: Reuse) -> "StablePrefix":
        """Cut the start of a prompt into blocks that end at these offsets, so that joined they are the same text."""
        return cls(tuple(prompt[start:end] for start, end in pairwise(sorted({0, *ends}))), reuse)


NO_PREFIX = StablePrefix()


@dataclass(frozen=True)
class Question:
    """A system prompt and a user prompt, ready to send.

    `step` names the question within its attempt. `reply_tokens` is the room that the answer needs.
    `stable` changes only what the question costs, not what the model sees.
    """

    step: str
    system: str
    user: str
    reply_tokens: int
    stable: StablePrefix = NO_PREFIX

    @property
    def messages(self) -> list[Message]:
        return [{"role": "system", "content": self.system}, {"role": "user", "content": self.user}]


@dataclass(frozen=True)
class Reply:
    """A server's answer to one request. `usage` is the server's own count."""

    text: str
    finish: str | None
    refusal: str | None = None
    usage: Spending = field(default_factory=Spending)

    @property
    def is_cut(self) -> bool:
        return self.finish == "length"
