"""Send one request to Anthropic's Messages API. Its OpenAI-compatible endpoint would never cache.

The SDK takes seconds to import, so only a run on Anthropic imports this module.
"""

from collections.abc import Callable, Sequence
from typing import Any

import anthropic
import httpx2
import orjson

from core.errors import InputError
from core.llm.endpoints import Endpoint
from core.llm.listing import ListedModel
from core.llm.messages import Reply, SentMessage
from core.llm.spending import read_usage
from core.llm.transport import CONNECT_SECONDS, request_timeout, require_an_end, translated_failures

_API_VERSION = "2023-06-01"
"""The events are read as plain JSON, so their form must not change with the SDK's own default."""
_FINISHES = {
    "end_turn": "stop",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "schema_enforcement_failed": "stop",  # Its text is validated like any other, and asked for again.
}


class AnthropicTransport:
    """Has the methods of `OpenAITransport`, and translates from OpenAI's names of parameters."""

    def __init__(self, endpoint: Endpoint, http: httpx2.Client) -> None:
        self._endpoint = endpoint
        self._client = anthropic.Anthropic(
            base_url=endpoint.base_url.removesuffix("/v1"),
            # Given no key, the client would look for one itself, whatever the host.
            api_key=endpoint.key or "none",
            max_retries=0,
            http_client=http,
            timeout=request_timeout(endpoint),
        )
        # These replace ANTHROPIC_CUSTOM_HEADERS, which a server that only a book names must not get.
        self._client._custom_headers = {"anthropic-version": _API_VERSION, "x-api-key": endpoint.key or "none"}

    def stream(self, messages: list[SentMessage], body: dict[str, Any], on_text: Callable[[str], None]) -> Reply:
        """Send a chat request, pass each piece of text to `on_text` as it comes, and return the whole reply."""
        request = {"model": self._endpoint.model, **_in_anthropic_form(messages, body), "stream": True}
        parts: list[str] = []
        usage: dict[str, Any] = {}
        size, stop = 0, ""
        with (
            translated_failures(self._endpoint, anthropic, parts),
            self._client.post(
                "/v1/messages", body=request, cast_to=object, stream=True, stream_cls=anthropic.Stream[object]
            ) as events,
        ):
            for event in events:
                match event:
                    case {"type": "message_start", "message": {"usage": dict(counts)}}:
                        usage = counts
                    case {"delta": {"type": "text_delta", "text": str(text)}}:
                        parts.append(text)
                        on_text(text)
                        require_an_end(self._endpoint, size := size + len(text))
                    case {"delta": {"type": "thinking_delta"}}:
                        parts.append("")  # The model is at work, so a failure from here on is charged for.
                    case {"type": "message_delta", "delta": {"stop_reason": str(stop)}, "usage": dict(counts)}:
                        usage |= {name: count for name, count in counts.items() if count is not None}
        # The counts at the start leave out the reply, so those of a stream that broke off are no use.
        return Reply("".join(parts), _FINISHES.get(stop, stop) or None, usage=read_usage(usage if stop else {}))

    def complete(self, messages: list[SentMessage], body: dict[str, Any]) -> Reply:
        """Send a chat request, and wait for the whole reply. It is streamed, so that long thinking is not silence."""
        return self.stream(messages, body, lambda _: None)

    def models(self) -> dict[str, ListedModel]:
        """Return what the server says of each model that it lists."""
        with translated_failures(self._endpoint, anthropic):
            listed = self._client.get(
                "/v1/models?limit=1000", cast_to=httpx2.Response, options={"timeout": CONNECT_SECONDS}
            )
            return {str(entry["id"]): ListedModel(entry) for entry in orjson.loads(listed.content)["data"]}

    def embed(self, texts: Sequence[str]) -> tuple[list[list[float]], int | None]:
        """Raise InputError, since there is no such route."""
        raise InputError("Anthropic has no embedding models. Name one as local:OWNER/REPO.")


def _in_anthropic_form(messages: list[SentMessage], body: dict[str, Any]) -> dict[str, Any]:
    request = {name: value for name, value in body.items() if name != "stream_options"}
    output = dict(request.pop("output_config", {}))
    if "max_completion_tokens" in request:
        request["max_tokens"] = request.pop("max_completion_tokens")
    if effort := request.pop("reasoning_effort", None):
        output["effort"] = effort
    if held := request.pop("response_format", {}).get("json_schema"):
        output["format"] = {"type": "json_schema", "schema": held["schema"]}
    system = "\n\n".join(message["content"] for message in messages if message["role"] == "system")
    optional = {name: value for name, value in {"system": system, "output_config": output}.items() if value}
    return {**request, **optional, "messages": [message for message in messages if message["role"] != "system"]}
