"""The tokens of one request, and how to read them from what a server reports."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Spending:
    """The tokens of one request. They are `estimated` unless the server counted them.

    `prompt_tokens` includes those read from the cache and those written to it, and `cache_write_tokens` includes those
    kept for an hour. `reply_tokens` includes thinking. `billed` is the cost, if the server names one.
    """

    prompt_tokens: int = 0
    reply_tokens: int = 0
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    hour_write_tokens: int = 0
    thinking_tokens: int = 0
    billed: float | None = None
    estimated: bool = True


def read_usage(usage: Mapping[str, Any]) -> Spending:
    """Read the `usage` of a reply, in OpenAI's form or Anthropic's. A count that is missing is 0."""

    def count(*path: str) -> int:
        value: Any = usage
        for key in path:
            value = value.get(key) if isinstance(value, Mapping) else None
        return int(value) if isinstance(value, int | float) and value > 0 else 0

    if "prompt_tokens" in usage:
        prompt, reply = count("prompt_tokens"), count("completion_tokens")
        read = count("prompt_tokens_details", "cached_tokens") or count("prompt_cache_hit_tokens")
        written = count("prompt_tokens_details", "cache_write_tokens")
        # Gemini counts its thinking only in the total.
        unlisted = max(0, count("total_tokens") - prompt - reply) if prompt else 0
        reply, thinking = reply + unlisted, unlisted or count("completion_tokens_details", "reasoning_tokens")
    else:
        read, written = count("cache_read_input_tokens"), count("cache_creation_input_tokens")
        prompt, reply = count("input_tokens") + read + written, count("output_tokens")
        thinking = count("output_tokens_details", "thinking_tokens")
    read = min(read, prompt)
    written = min(written, prompt - read)
    hour = min(count("cache_creation", "ephemeral_1h_input_tokens"), written)
    cost = usage.get("cost")
    billed = float(cost) if isinstance(cost, int | float) and cost >= 0 else None
    if billed is not None and usage.get("is_byok"):  # OpenRouter's `cost` is then only its fee.
        billed += float((usage.get("cost_details") or {}).get("upstream_inference_cost") or 0)
    return Spending(prompt, reply, read, written, hour, thinking, billed, estimated=not prompt)
