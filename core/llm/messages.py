"""What goes to a model, and what comes back."""

from dataclasses import dataclass, field
from typing import Any

from core.llm.spending import Spending

Message = dict[str, str]
SentMessage = dict[str, Any]
"""A message as it is sent: its content may be a list of blocks, some marked for the cache."""


@dataclass(frozen=True)
class StablePrefix:
    """The blocks that a user prompt starts with, and that other requests start with too, so a server can cache them.

    Later requests start with the first `reused` of them: only those are worth the price of a cache write.
    `lasting` says that the next such request may be more than a few minutes away.
    """

    blocks: tuple[str, ...] = ()
    reused: int = 0
    lasting: bool = False


NO_PREFIX = StablePrefix()


@dataclass(frozen=True)
class Question:
    """A system prompt and a user prompt, ready to send.

    `step` names the question within its attempt. `reply_tokens` is the room that the answer needs.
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
