"""OpenAI's chat completions. GPT-5.6 and later cache at marks and charge for writes. GPT-5.5 caches by itself."""

from tests.support.providers.base import Provider, Rates, parts_with_prefixes, subschemas, unknown_field
from tests.support.server import count_tokens

_FIELDS = {"model", "messages", "stream", "stream_options", "max_completion_tokens", "response_format"}
_FIELDS |= {"reasoning_effort", "prompt_cache_key", "temperature", "top_p"}
_LEAST = 1_024
_LIFETIME = 30 * 60


class OpenAI(Provider):
    preset = "openai"
    model = "gpt-6-sol"

    def price_list(self):
        return {"gpt-6-sol": Rates(2, 10, 0.2, 2.5), "gpt-5.5": Rates(5, 30, 0.5)}

    def refusal(self, request):
        body = request.body
        if refusal := super().refusal(request):
            return refusal
        if "max_tokens" in body:
            message = "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead."
            return self.error(400, message, "unsupported_parameter")
        top, in_parts = ({"prompt_cache_options"}, {"prompt_cache_breakpoint"}) if _takes_marks(request) else ((), ())
        if name := unknown_field(request, {*_FIELDS, *top}, in_parts):
            return self.error(400, f"Unknown parameter: '{name}'.", "unknown_parameter")
        if name := next((name for name in ("temperature", "top_p") if body.get(name, 1) != 1), None):
            return self.error(400, f"Unsupported value: '{name}' only supports the default (1).", "unsupported_value")
        efforts = ("none", "low", "medium", "high", "xhigh", *["max"] * (body["model"] != "gpt-5.5"))
        if (effort := body.get("reasoning_effort", "low")) not in efforts:
            message = f"Unsupported value: 'reasoning_effort' does not support '{effort}' with this model. "
            return self.error(400, f"{message}Supported values are: {str(efforts)[1:-1]}.", "unsupported_value")
        if body.get("prompt_cache_options", {}).get("ttl", "30m") != "30m":
            return self.error(400, "Invalid value for 'prompt_cache_options.ttl'.", "invalid_value")
        if (held := body.get("response_format", {}).get("json_schema")) and held["schema"].get("type") != "object":
            return self.error(400, "Invalid schema for response_format: its root must be an object.")
        for schema in subschemas(request.enforced_schema or {}):
            is_closed = schema.get("additionalProperties") is False
            if "properties" in schema and not (
                is_closed and set(schema.get("required", ())) == set(schema["properties"])
            ):
                return self.error(400, "Invalid schema for response_format: objects are closed, with all required.")
        if count_tokens(request.prompt) > self.window:
            return self.error(400, "Your input exceeds the context window of this model.", "context_length_exceeded")
        return None

    def use_cache(self, request):
        if not _takes_marks(request):
            return self.cache_in_steps(request, 2_048, 2_048, _LIFETIME)
        blocks = parts_with_prefixes(request)
        marks = [prefix for part, prefix in blocks if "prompt_cache_breakpoint" in part]
        if request.body.get("prompt_cache_options", {}).get("mode") != "explicit":
            marks.append(blocks[-1][1])
        read = self.recall(marks[:2] + marks[-50:])
        written = [prefix for prefix in marks[-4:] if prefix.tokens >= _LEAST]
        for prefix in written:
            self.store(prefix, _LIFETIME)
        return read, max([read, *(prefix.tokens for prefix in written)]) - read, False

    def report(self, charge):
        usage = super().report(charge)
        usage["prompt_tokens_details"]["cache_write_tokens"] = charge.written
        return usage


def _takes_marks(request):
    return request.body["model"] != "gpt-5.5"
