"""Ask a model for prose or JSON. Replies are stored, so that the same answer is never paid for twice."""

from dataclasses import dataclass, field
from typing import Any

import orjson
from pydantic import BaseModel

from core.llm.book_prompts import BookPrompts
from core.llm.clean_reply import clean_prose
from core.llm.client import ModelClient
from core.llm.messages import Question
from core.llm.structured import ask_json
from core.storage.reply_cache import ReplyCache
from core.story.base import fingerprint
from core.text.printable import printable


@dataclass(frozen=True)
class Prose:
    """A cleaned prose reply. It `is_cut` if it stopped at the token limit, and `is_new` if it was not stored."""

    text: str
    is_cut: bool
    is_new: bool


@dataclass(frozen=True)
class Model:
    """One role's model within one attempt. A usable reply is kept under the attempt, the step and the question."""

    client: ModelClient
    replies: ReplyCache
    attempt: str
    prompts: BookPrompts = field(default_factory=BookPrompts)

    @property
    def small(self) -> bool:
        return self.client.endpoint.small

    @property
    def window(self) -> int:
        return self.client.endpoint.window

    @property
    def thinking_reserve(self) -> int:
        """The tokens of the window that a prompt leaves free, if the model is known to think."""
        return self.client.parameters.reserve

    def count(self, text: str) -> int:
        """Count the tokens in a text."""
        return self.client.count(text)

    def room(self, question: Question) -> int:
        """Return the tokens that could still be added to this question."""
        return self.client.room(question.system, question.user) - question.reply_tokens - self.thinking_reserve

    def prose(self, question: Question) -> Prose:
        """Ask for prose, and stream it to the author. A stored reply is used if there is one."""
        key = self._key(question)
        if (kept := self.replies.get(key)) is not None:
            said = orjson.loads(kept)
            return Prose(clean_prose(said["reply"]), said["is_cut"], is_new=False)
        body = {**self.client.endpoint.preset.prose_body, "stream_options": {"include_usage": True}}
        reply = self.client.send(
            (self.attempt, question.step), question.messages, question.reply_tokens, question.stable, **body
        )
        self.replies.put(key, orjson.dumps({"reply": printable(reply.text), "is_cut": reply.is_cut}).decode())
        return Prose(clean_prose(reply.text), reply.is_cut, is_new=True)

    def data(self, question: Question, reply_shape: type[BaseModel]) -> dict[str, Any]:
        """Ask for JSON that fits `reply_shape`. A stored reply is used if there is one."""
        key = self._key(question, reply_shape.model_json_schema())
        if (kept := self.replies.get(key)) is None:
            kept = ask_json(self.client, self.attempt, question, reply_shape)
            self.replies.put(key, kept)
        answer: dict[str, Any] = orjson.loads(kept)
        return answer

    def has_answered(self, question: Question, reply_shape: type[BaseModel]) -> bool:
        """Whether a reply is stored, so that `data` would cost nothing."""
        return self.replies.get(self._key(question, reply_shape.model_json_schema())) is not None

    def _key(self, question: Question, schema: object = None) -> str:
        return f"{self.attempt}_{question.step}_{fingerprint(question.system, question.user, schema)}"
