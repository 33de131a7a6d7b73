"""Ask a model for JSON through instructor, and ask again if the reply does not fit its schema."""

import logging
from collections.abc import Callable
from itertools import islice
from typing import Any

import instructor
import orjson
from instructor.core import InstructorRetryException
from openai.types.chat import ChatCompletion
from pydantic import BaseModel, ValidationError

from core.errors import StoppedError
from core.llm.client import ModelClient
from core.llm.failures import CutOffError, RejectedError, UnusableReplyError
from core.llm.json_reply import read_json_object
from core.llm.messages import Message, Question
from core.text.paragraphs import one_line

JSON_REQUESTS = 3
"""How often one question is put before the run stops."""

_MODES = {
    "json_schema": instructor.Mode.JSON_SCHEMA,
    "json_object": instructor.Mode.JSON,
    "prompt": instructor.Mode.MD_JSON,
}

# instructor logs each failure that it also raises, and Python would print those records.
logging.getLogger("instructor").addHandler(logging.NullHandler())


class _UnusableError(Exception):
    def __init__(self, problem: str, cut: bool = False) -> None:
        super().__init__(one_line(problem)[:300])
        self.cut = cut


def ask_json(client: ModelClient, attempt: str, question: Question, reply_shape: type[BaseModel]) -> str:
    """Return a reply that fits `reply_shape`, as JSON, or raise UnusableReplyError.

    A server that rejects one JSON mode is asked in the next. A reply that was cut off gets twice the room.
    """
    messages, limit, requests = question.messages, question.reply_tokens, 0
    modes = client.parameters.json_modes
    while True:
        try:
            create = instructor.patch(create=_sender(client, attempt, question, limit), mode=_MODES[modes[0]])
            answer: BaseModel = create(messages=messages, response_model=reply_shape, max_retries=0, strict=False)
            client.parameters.use_json_modes(modes)
            return answer.model_dump_json()
        except InstructorRetryException as wrapped:
            cause = wrapped.__cause__ or wrapped
        if isinstance(cause, RejectedError) and len(modes) > 1:
            modes = modes[1:]
            continue
        if not isinstance(cause, _UnusableError):
            if isinstance(cause, StoppedError) or not isinstance(cause, ValueError):
                raise cause
            cause = _UnusableError(_problem(cause))
        client.parameters.use_json_modes(modes)
        is_full = cause.cut and client.reply_limit(messages, 2 * limit) <= client.reply_limit(messages, limit)
        if (requests := requests + 1) == JSON_REQUESTS or is_full:
            raise (CutOffError if cause.cut else UnusableReplyError)(
                f"The model {client.endpoint.model} gave no valid JSON for the step {question.step} in "
                f"{requests} request{'s' * (requests > 1)} ({cause}). "
                f"Try again, or choose a stronger model for [model.{client.endpoint.role}]."
            ) from cause
        if cause.cut:
            limit *= 2
        else:
            messages = _corrected(question, reply_shape if modes[0] == "json_schema" else None, str(cause))


def _sender(client: ModelClient, attempt: str, question: Question, limit: int) -> Callable[..., ChatCompletion]:
    def send(messages: list[Message], response_format: Any = None, **_: Any) -> ChatCompletion:
        body = {"response_format": response_format} if response_format else {}
        if response_format and "json_schema" in response_format:
            # instructor has one switch for both; the schema is to be strict, and the reading of it lenient.
            response_format["json_schema"]["strict"] = True
        reply = client.send((attempt, question.step), messages, limit, question.stable, **body)
        if reply.is_cut:
            raise _UnusableError("the reply was cut off", cut=True)
        choice = {
            "index": 0,
            "finish_reason": "stop",
            "message": {"role": "assistant", "content": read_json_object(reply.text)},
        }
        # Given no usage, instructor would spend a second importing Anthropic's client to look for its kind.
        usage = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}
        return ChatCompletion.model_validate(
            {"id": "", "object": "chat.completion", "created": 0, "model": "", "choices": [choice], "usage": usage}
        )

    return send


def _problem(error: ValueError) -> str:
    """The first few faults, each after its field."""
    if not isinstance(error, ValidationError):
        return str(error)
    faults = ((".".join(map(str, each["loc"])), each["msg"].removeprefix("Value error, ")) for each in error.errors())
    return "; ".join(f"{field}: {fault}" if field else fault for field, fault in islice(faults, 3))


def _corrected(question: Question, unseen_shape: type[BaseModel] | None, problem: str) -> list[Message]:
    """Repeat the question with what was wrong. A server that ignored the schema is shown it in the prompt."""
    correction = f"Your last reply could not be used ({problem}). Reply with one JSON object and nothing else."
    if unseen_shape:
        correction += f" It must match this schema:\n{orjson.dumps(unseen_shape.model_json_schema()).decode()}"
    return [question.messages[0], {"role": "user", "content": f"{question.user}\n\n{correction}"}]
