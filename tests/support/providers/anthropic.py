"""Anthropic's Messages API. It caches only at marks, and `input_tokens` leaves out what was read or written."""

import json

from tests.support.providers.base import (
    Provider,
    ProviderHandler,
    Rates,
    parts_with_prefixes,
    subschemas,
    unknown_field,
)
from tests.support.server import Fail, count_tokens

_FIELDS = {"model", "messages", "system", "stream", "max_tokens", "output_config", "thinking", "temperature", "top_p"}
_BOUNDS = {"minimum", "maximum", "multipleOf", "minLength", "maxLength", "maxItems"}
_ERRORS = {401: "authentication_error", 403: "permission_error", 404: "not_found_error", 529: "overloaded_error"}
_STOPS = {"stop": "end_turn", "length": "max_tokens"}
_LEAST = 1_024
_MOST_OUTPUT = 128_000


class Anthropic(Provider):
    preset = "anthropic"
    model = "claude-sonnet-5"

    def __init__(self, model=None):
        super().__init__(model, _MessagesHandler)
        limits = {"type": "model", "max_input_tokens": self.window, "max_tokens": _MOST_OUTPUT}
        self.models = [model | limits for model in self.models]

    def price_list(self):
        return {"claude-sonnet-5": Rates(2, 10, 0.2, 2.5, 4)}

    def given_key(self, request):
        return request.headers.get("x-api-key")

    def error(self, status, message, code=None):
        kind = _ERRORS.get(status, "invalid_request_error")
        return Fail(status, {"type": "error", "error": {"type": kind, "message": message}})

    def refusal(self, request):
        body = request.body
        if refusal := super().refusal(request):
            return refusal
        faults = {
            "anthropic-version: header is required": request.headers.get("anthropic-version") != "2023-06-01",
            "max_tokens: Field required": "max_tokens" not in body,
            f"max_tokens: at most {_MOST_OUTPUT} for this model": body.get("max_tokens", 0) > _MOST_OUTPUT,
            'messages: Unexpected role "system"': any(each["role"] == "system" for each in body["messages"]),
            "`temperature` is deprecated for this model.": "temperature" in body,
            "`top_p` is deprecated for this model.": "top_p" in body,
            "output_config.effort: Input should be 'low', 'medium', 'high', 'xhigh' or 'max'": (
                body.get("output_config", {}).get("effort", "low") not in ("low", "medium", "high", "xhigh", "max")
            ),
            "prompt is too long": count_tokens(request.prompt) > self.window,
        }
        if name := unknown_field(request, _FIELDS, {"cache_control"}):
            return self.error(400, f"{name}: Extra inputs are not permitted")
        fault = next((fault for fault, found in faults.items() if found), None) or claude_fault(request)
        return self.error(400, fault) if fault else None

    def use_cache(self, request):
        return cache_as_claude(self, request)

    def report(self, charge):
        hour = charge.written * charge.for_an_hour
        return {
            "input_tokens": charge.prompt - charge.read - charge.written,
            "cache_read_input_tokens": charge.read,
            "cache_creation_input_tokens": charge.written,
            "cache_creation": {"ephemeral_1h_input_tokens": hour, "ephemeral_5m_input_tokens": charge.written - hour},
            "output_tokens": charge.reply + charge.thinking,
            "output_tokens_details": {"thinking_tokens": charge.thinking},
        }


def claude_fault(request):
    """What Claude refuses in a request's blocks or schema, by whichever route it comes."""
    parts = [part for parts in request.messages for part in parts]
    lifetimes = [part["cache_control"].get("ttl", "5m") for part in parts if "cache_control" in part]
    if not all(part["text"].strip() for part in parts):
        return "messages: text content blocks must contain non-whitespace text"
    if len(lifetimes) > 4:
        return f"A maximum of 4 blocks with cache_control may be provided. Found {len(lifetimes)}."
    if lifetimes != sorted(lifetimes) or set(lifetimes) - {"1h", "5m"}:
        return "cache_control.ttl: it is '1h' or '5m', and a '1h' block must not come after a '5m' block"
    if _is_recursive(request.enforced_schema or {}):
        return "output_config.format.schema: Circular reference detected in schema definitions"
    for schema in subschemas(request.enforced_schema or {}):
        if bounds := sorted(_BOUNDS & schema.keys()) + ["minItems"] * (schema.get("minItems", 0) > 1):
            return f"output_config.format.schema: For '{schema.get('type')}' type, '{bounds[0]}' is not supported"
        if "properties" in schema and schema.get("additionalProperties") is not False:
            return "output_config.format.schema: For 'object' type, 'additionalProperties' must be set to false"
    return None


def _is_recursive(root, within=()):
    schema = root["$defs"][within[-1]] if within else root
    names = {each["$ref"].rpartition("/")[2] for each in subschemas(schema) if "$ref" in each}
    return any(name in within or _is_recursive(root, (*within, name)) for name in names)


def cache_as_claude(provider, request):
    """Entries are written only at marks. Each mark looks back 20 blocks, itself included, for an earlier one."""
    blocks = parts_with_prefixes(request)
    marks = [place for place, (part, _) in enumerate(blocks) if "cache_control" in part]
    read = provider.recall([prefix for mark in marks for _, prefix in blocks[max(0, mark - 19) : mark + 1]])
    end, for_an_hour = read, False
    for part, prefix in (blocks[mark] for mark in marks):
        if prefix.tokens >= _LEAST and prefix.tokens > read:
            end, for_an_hour = prefix.tokens, part["cache_control"].get("ttl") == "1h"
            provider.store(prefix, 3_600 if for_an_hour else 300)
    return read, end - read, for_an_hour


class _MessagesHandler(ProviderHandler):
    routes = ("/messages",)

    def _say(self, request, reply):
        usage = self.server.script.usage(request, reply)
        stop = "refusal" if reply.refusal else _STOPS.get(reply.finish, reply.finish)
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": request.body["model"]}
        thought = {"type": "thinking", "thinking": "", "signature": "signed"}
        if not request.body.get("stream"):
            content = [thought, {"type": "text", "text": reply.text}]
            self._send(200, message | {"content": content, "stop_reason": stop, "usage": usage})
            return
        last = {name: usage.pop(name) for name in ("output_tokens", "output_tokens_details")}
        pieces = [reply.text[start : start + 200] for start in range(0, len(reply.text), 200)]
        events = [
            {"type": "message_start", "message": message | {"content": [], "usage": usage | {"output_tokens": 1}}},
            {"type": "content_block_start", "index": 0, "content_block": thought},
            {"type": "content_block_delta", "index": 0, "delta": {"type": "thinking_delta", "thinking": "Let me see."}},
            {"type": "content_block_stop", "index": 0},
            {"type": "ping"},
            {"type": "content_block_start", "index": 1, "content_block": {"type": "text", "text": ""}},
            *({"type": "content_block_delta", "index": 1, "delta": {"type": "text_delta", "text": t}} for t in pieces),
        ]
        if stop:
            events += [
                {"type": "content_block_stop", "index": 1},
                {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": last | {"input_tokens": None}},
                {"type": "message_stop"},
            ]
        self._stream(events)

    def _stream(self, events):
        lines = (f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
        self._send(200, "".join(lines), {"Content-Type": "text/event-stream"})
