"""Choose the temperature and `top_p` for a model: the author's, else its maker's advice, else the role's."""

import re

from core.config import Effort, Role
from core.llm.effort import thinks
from core.llm.endpoints import Endpoint

_TEMPERATURES: dict[Role, float] = {"plan": 0.7, "write": 0.8, "extract": 0.0}
_REFUSES_SAMPLING = re.compile(r"claude-[a-z]+-([5-9]\b|4[.-][7-9]\b)|gpt-[5-9]|(^|/)o[134]\b")
_BEST_AT_DEFAULT = re.compile(r"claude|gemini-(?![12]\.)|gpt-oss|kimi-k[2-9]")
"""Gemini 3, for one, may loop at any temperature below its default."""


def choose_sampling(endpoint: Endpoint, effort: Effort | None) -> dict[str, float]:
    """Return the sampling fields to send. One that the model is known to refuse is left out, whoever set it."""
    name, listed = endpoint.model.lower(), endpoint.listed.parameters
    if _REFUSES_SAMPLING.search(name) and not (effort == "none" and "gpt-" in name):
        return {}
    fields = _recommended(endpoint, effort) | own_sampling(endpoint)
    return {field: value for field, value in fields.items() if not listed or field in listed}


def own_sampling(endpoint: Endpoint) -> dict[str, float]:
    """Return the sampling fields that the author has set."""
    return endpoint.options.model_dump(include={"temperature", "top_p"}, exclude_none=True)


def _recommended(endpoint: Endpoint, effort: Effort | None) -> dict[str, float]:
    name, usual = endpoint.model.lower(), _TEMPERATURES[endpoint.role]
    if not endpoint.preset.takes_temperature or _BEST_AT_DEFAULT.search(name) or _REFUSES_SAMPLING.search(name):
        return {}
    # At a temperature of 0, a model that thinks may repeat itself until its limit. So may Qwen3 when it does not.
    if thinks(endpoint) and effort != "none":
        return {"temperature": max(usual, 0.6), "top_p": 0.95}
    if re.search(r"qwen-?3", name):
        return {"temperature": max(usual, 0.7), "top_p": 0.8}
    return {"temperature": usual}
