"""How hard a model thinks: the levels that it takes, the field that sets one, and the room that thinking needs."""

import re
from typing import Any

from core.config import EFFORTS, Effort
from core.llm.endpoints import Endpoint

MOST_THINKING = 65_536
_SLACK = 1_024
"""Even a reply with no thinking may run a little long, and one that is cut off is paid for again."""
_ROOM = dict(zip(EFFORTS, (_SLACK, 2_048, 4_096, 8_192, 16_384, 32_768, MOST_THINKING), strict=True))
_LOW_TO_HIGH: tuple[Effort, ...] = ("low", "medium", "high")
_LEVELS: dict[str, tuple[Effort, ...]] = {
    r"gpt-[34]|gemini-2\.0|smollm2|claude-(3-|haiku-4-|sonnet-4-5)": (),
    r"gemini-2\.5-flash": ("none", *_LOW_TO_HIGH),
    r"gemini|gpt-oss|\bo[134]\b": _LOW_TO_HIGH,
    r"claude": (*_LOW_TO_HIGH, "xhigh", "max"),
}
"""The levels that a model takes where its server does not list them, by the first pattern that its name has."""
_THINKERS = re.compile(r"qwen-?3(?!.*(instruct|coder))|qwq|deepseek-(r1|v[4-9])|gpt-oss|magistral|thinking|reason")


def thinks(endpoint: Endpoint) -> bool:
    """Whether a model is known to think before it answers, unless it is told not to."""
    said = endpoint.listed.thinks
    return bool(_THINKERS.search(endpoint.model.lower())) if said is None else said


def effort_levels(endpoint: Endpoint) -> tuple[Effort, ...]:
    """Return the levels that a model takes, lowest first. There are none for one that does not think."""
    if endpoint.listed.thinks is False:
        return ()
    if listed := tuple(level for level in EFFORTS if level in endpoint.listed.efforts):
        return listed
    by_name = (levels for pattern, levels in _LEVELS.items() if re.search(pattern, endpoint.model.lower()))
    return next(by_name, endpoint.preset.efforts)


def nearest_effort(wanted: Effort | None, levels: tuple[Effort, ...]) -> Effort | None:
    """Return the level that is closest to the one wanted. Thinking is turned off only if that is what is wanted."""
    if wanted is None or not levels:
        return None
    return min(levels, key=lambda level: (level == "none" != wanted, abs(EFFORTS.index(level) - EFFORTS.index(wanted))))


def effort_fields(endpoint: Endpoint, effort: Effort | None) -> dict[str, Any]:
    """Return the fields that ask this kind of server for an effort."""
    if effort is None:
        return {}
    if endpoint.preset.name == "openrouter":
        return {"reasoning": {"effort": effort}}
    return (endpoint.preset.no_thinking if effort == "none" else None) or {"reasoning_effort": effort}


def thinking_room(endpoint: Endpoint, effort: Effort | None) -> int:
    """Return the tokens to add to a reply's limit for thinking, which counts against it."""
    if endpoint.small:
        return 0
    if endpoint.listed.thinks is False:
        return _SLACK
    return endpoint.preset.thinking if effort is None else _ROOM[effort]
