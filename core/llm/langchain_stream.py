"""Stream prose through langchain-openai. That takes seconds to import, so only streaming imports this module."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import httpx2
import openai
import orjson
from langchain_openai import ChatOpenAI

_COALESCE_SECONDS = 0.05


def chat_model(client: openai.OpenAI, model: str) -> ChatOpenAI:
    """Wrap an OpenAI client as a LangChain chat model."""
    return _Chat.model_validate(
        {
            "model": model,
            "base_url": str(client.base_url),
            "api_key": client.api_key,
            "root_client": client,
            "client": _Completions(client),
            # Never used. Without one it would build its own, which fails on some proxy settings.
            "async_client": _Completions(client),
            "stream_usage": False,
            "use_responses_api": False,
        }
    )


class _Chat(ChatOpenAI):
    def _convert_chunk_to_generation_chunk(self, chunk: dict[str, Any], *others: Any) -> Any:
        """Keeps what the parent drops: a refusal, the finish of a choice with no delta, and the whole usage."""
        choices = [{**choice, "delta": choice.get("delta") or {}} for choice in chunk.get("choices") or ()]
        converted = super()._convert_chunk_to_generation_chunk({**chunk, "choices": choices, "usage": None}, *others)
        if converted and choices:
            converted.message.additional_kwargs["refusal"] = choices[0]["delta"].get("refusal") or ""
        if converted and chunk.get("usage"):
            # As text, since LangChain merges the chunks' values, and raises on numbers that it cannot add.
            converted.message.additional_kwargs["usage"] = orjson.dumps(chunk["usage"]).decode()
        return converted


@dataclass(frozen=True)
class _Completions:
    """Gives events as plain JSON. The client's own would build objects, which ChatOpenAI only takes apart again."""

    client: openai.OpenAI

    @contextmanager
    def create(self, *, extra_body: dict[str, Any], **request: Any) -> Iterator[Iterator[object]]:
        with self.client.post(
            "/chat/completions",
            body=request | extra_body,
            cast_to=object,
            stream=True,
            stream_cls=openai.Stream[object],
        ) as events:
            yield _coalesced(events)


def _coalesced(events: Iterable[object]) -> Iterator[object]:
    """Join text that comes in quick succession into one event, since ChatOpenAI's CPU cost is by the event."""
    held, due = "", 0.0
    try:
        for event in events:
            if time.monotonic() < due and (text := _text_only(event)) is not None:
                held += text
                continue
            yield from (*_text_events(held), event)
            held, due = "", time.monotonic() + _COALESCE_SECONDS
    except (openai.APIError, httpx2.HTTPError):
        yield from _text_events(held)  # It may be charged for.
        raise
    yield from _text_events(held)


def _text_only(event: object) -> str | None:
    match event:
        case {"choices": [{"delta": {"content": str(text), **delta}, **choice}], **rest}:
            return None if delta.get("refusal") or choice.get("finish_reason") or rest.get("usage") else text
    return None


def _text_events(text: str) -> list[object]:
    return [{"choices": [{"delta": {"content": text}}]}] if text else []
