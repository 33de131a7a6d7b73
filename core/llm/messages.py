"""What goes to a model, and what comes back."""

from dataclasses import dataclass

Message = dict[str, str]


@dataclass(frozen=True)
class Question:
    """A system prompt and a user prompt, ready to send.

    `step` names the question within its attempt. `reply_tokens` is the room that the answer needs.
    """

    step: str
    system: str
    user: str
    reply_tokens: int

    @property
    def messages(self) -> list[Message]:
        return [{"role": "system", "content": self.system}, {"role": "user", "content": self.user}]


@dataclass(frozen=True)
class Reply:
    """A server's answer to one request. Token counts are the server's, and None if it gave none."""

    text: str
    finish: str | None
    refusal: str | None = None
    prompt_tokens: int | None = None
    reply_tokens: int | None = None
    cached_tokens: int = 0

    @property
    def is_cut(self) -> bool:
        return self.finish == "length"
