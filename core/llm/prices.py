"""What a model's tokens cost: by the author's figures, else the server's list, else the offline table genai-prices."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache, partial
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from core.config import PRICE_SETTINGS, ModelSettings
from core.llm.listing import ListedModel
from core.llm.spending import Spending

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo

_MILLION = 1e6
_WRITE, _HOUR_WRITE = 1.25, 2.0
"""What a cache write costs where no list says, as a multiple of the input price."""
_PROVIDERS = {
    "openai": "openai",
    "anthropic": "anthropic",
    "gemini": "google",
    "deepseek": "deepseek",
    "openrouter": "openrouter",
}
"""The table's name for each preset that is a vendor."""
_CLOSED_MODELS = {"gpt-": "openai", "claude-": "anthropic", "gemini-": "google"}
"""Only their vendor runs these, so any other server that offers one is passing the requests on."""
_SELF_HOSTED = {"ollama", "lmstudio", "llamacpp", "vllm"}


@dataclass(frozen=True)
class Rates:
    """The price of a million tokens of each kind."""

    input: float
    output: float
    cache_read: float
    cache_write: float
    hour_write: float

    @classmethod
    def of(
        cls,
        input: float,
        output: float,
        read: float | None = None,
        write: float | None = None,
        hour: float | None = None,
    ) -> "Rates":
        """Make rates from those that are known. A read with no price of its own costs what any input does."""
        return cls(input, output, input if read is None else read, write or _WRITE * input, hour or _HOUR_WRITE * input)


RatesAt = Callable[[int], Rates]
"""The rates now, for a prompt of so many tokens. Some change with the hour, and some rise for a long prompt."""


@dataclass(frozen=True)
class Prices:
    """One model's prices. If they are the author's `own`, they hold even against a cost that the server names."""

    rates_at: RatesAt
    own: bool = False

    @property
    def is_free(self) -> bool:
        rates = self.rates_at(0)
        return not (rates.input or rates.output)

    def cost(self, spent: Spending) -> float:
        """Return what one request's tokens cost."""
        rates = self.rates_at(spent.prompt_tokens)
        return (
            (spent.prompt_tokens - spent.cached_tokens - spent.cache_write_tokens) * rates.input
            + spent.cached_tokens * rates.cache_read
            + (spent.cache_write_tokens - spent.hour_write_tokens) * rates.cache_write
            + spent.hour_write_tokens * rates.hour_write
            + spent.reply_tokens * rates.output
        ) / _MILLION

    def saving(self, spent: Spending) -> float:
        """Return what the cache saved on one request. It is below 0 for one that wrote more than it read."""
        return self.cost(Spending(spent.prompt_tokens, spent.reply_tokens)) - self.cost(spent)


def find_prices(preset: str, base_url: str, model: str, listed: ListedModel, options: ModelSettings) -> Prices | None:
    """Return the prices of a model at a server, or None if they are not known."""
    known = _listed_rates(listed.entry.get("pricing")) or _unlisted_rates(preset, base_url, model)
    given = [getattr(options, name) for name in PRICE_SETTINGS]
    if known is None and None in given[:2]:
        return None
    if known and given.count(None) == len(given):
        return Prices(known)
    return Prices(lambda tokens: _with_own_figures(known(tokens) if known else Rates.of(0, 0), options), own=True)


def table_window(preset: str, base_url: str, model: str) -> int | None:
    """Return the context window that the table has for a model at its vendor, if any."""
    found = _in_table(preset, base_url, model)
    return found.context_window if found else None


def _with_own_figures(known: Rates, options: ModelSettings) -> Rates:
    """Cache prices that the author leaves out keep their ratio to the input price, so any currency works."""
    price = known.input if options.input_price is None else options.input_price
    rates = Rates.of(price, known.output if options.output_price is None else options.output_price)
    if known.input:
        cache = (rate * price / known.input for rate in (known.cache_read, known.cache_write, known.hour_write))
        rates = Rates(price, rates.output, *cache)
    if options.cache_read_price is not None:
        rates = replace(rates, cache_read=options.cache_read_price)
    if (write := options.cache_write_price) is not None:
        rates = replace(rates, cache_write=write, hour_write=write * _HOUR_WRITE / _WRITE)
    return rates


def _listed_rates(pricing: Any) -> RatesAt | None:
    """Read OpenRouter's form: dollars a token, as text, with `overrides` for long prompts. A router lists -1."""

    def rates(listed: Mapping[str, Any]) -> Rates:
        cache = (listed.get(f"input_cache_{kind}") for kind in ("read", "write", "write_1h"))
        found = Rates.of(
            float(listed["prompt"]) * _MILLION,
            float(listed["completion"]) * _MILLION,
            *(None if price is None else float(price) * _MILLION for price in cache),
        )
        if not all(0 <= rate < math.inf for rate in vars(found).values()):
            raise ValueError(listed)
        return found

    with suppress(ValueError, LookupError, TypeError, AttributeError):
        overrides = (each for each in pricing.get("overrides") or () if "min_prompt_tokens" in each)
        tiers = {0: rates(pricing)} | {int(each["min_prompt_tokens"]): rates(pricing | each) for each in overrides}
        return lambda tokens: tiers[max(start for start in tiers if start <= tokens)]
    return None


def _unlisted_rates(preset: str, base_url: str, model: str) -> RatesAt | None:
    if preset == "local" or (preset in _SELF_HOSTED and _is_nearby(base_url) and not model.endswith("cloud")):
        return lambda _: Rates.of(0, 0)
    vendor = next((name for start, name in _CLOSED_MODELS.items() if model.startswith(start)), None)
    found = _in_table(preset, base_url, model)
    if not found and vendor and preset not in _PROVIDERS and not model.startswith("gpt-oss"):
        found = _look_up(model, vendor, None)
    # An entry with no prices at all may be a free model, or one that nobody has priced.
    return partial(_table_rates, found) if found and found.get_prices(datetime.now(UTC)).input_mtok else None


def _is_nearby(base_url: str) -> bool:
    """Whether a server is on this machine or its private network."""
    host = urlsplit(base_url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_private
    return "." not in host or host.endswith(".local")


def _in_table(preset: str, base_url: str, model: str) -> "ModelInfo | None":
    if preset in _PROVIDERS:
        return _look_up(model.removeprefix("models/"), _PROVIDERS[preset], None)
    return _look_up(model, None, base_url) if base_url.startswith("https://") else None


@lru_cache
def _look_up(model: str, provider: str | None, url: str | None) -> "ModelInfo | None":
    from genai_prices.data_snapshot import get_snapshot  # Slow to import, and a local model needs no table.

    try:
        return get_snapshot().find_provider_model(model, None, provider, url)[1]
    except LookupError:
        return None


def _table_rates(model: "ModelInfo", prompt_tokens: int) -> Rates:
    prices = model.get_prices(datetime.now(UTC))

    def rate(name: str) -> float | None:
        price = getattr(prices, f"{name}_mtok", None)
        if price is not None and hasattr(price, "tiers"):
            price = next((tier.price for tier in price.tiers[::-1] if prompt_tokens > tier.start), price.base)
        return None if price is None else float(price)

    return Rates.of(
        rate("input") or 0, rate("output") or 0, *map(rate, ("cache_read", "cache_write", "cache_write_1h"))
    )
