"""Choose a request's parameters: sampling, effort, the reply's limit and format, and what its kind of server needs.

They have the names of OpenAI's chat protocol. A transport for another protocol translates them.
"""

import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.config import EFFORTS, Effort
from core.llm.effort import MOST_THINKING, effort_fields, effort_levels, nearest_effort, thinking_room, thinks
from core.llm.endpoints import Endpoint
from core.llm.presets import JsonMode
from core.llm.reply_schemas import BOUNDS, without_bounds
from core.llm.sampling import choose_sampling, own_sampling

_SAMPLING = {"temperature", "top_p"}
_LIMIT_FIELDS = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
_ABOUT_EFFORT = re.compile(r"effort|thinking|reasoning(?! model)")
_ABOUT_BOUNDS = re.compile(rf"schema.*\b({'|'.join(BOUNDS).lower()})\b|too many states|too complex", re.DOTALL)
_NO_ROUTE = "can handle the requested parameters"
"""OpenRouter's complaint, which names none of them."""


@dataclass(frozen=True)
class SentParameters:
    """The parameters of one request, with the choices behind them. Other requests may have changed those since."""

    fields: dict[str, Any]
    limit: int
    effort: Effort | None
    thinking: int
    is_prose: bool


class RequestParameters:
    """Builds the parameters of one endpoint's requests, and adapts them for the run to what the server answers.

    `thinking` is the room that a reply's limit has for reasoning, and `reserve` how much of it prompts leave free.
    """

    def __init__(self, endpoint: Endpoint, notice: Callable[[str], None]) -> None:
        self._endpoint = endpoint
        self._notice = notice
        self._lock = threading.Lock()
        self._told: set[str] = set()
        self._refused: set[str] = set()
        self._levels = effort_levels(endpoint)
        self._wanted = endpoint.options.effort
        self._takes_bounds = endpoint.preset.name != "anthropic" and "claude" not in endpoint.model.lower()
        self.json_modes = _json_modes(endpoint)
        self.longest_reply = endpoint.options.max_reply_tokens or endpoint.listed.longest_reply or endpoint.window
        self.thinking = thinking_room(endpoint, self._effort)
        will_think = self._effort != "none" if self._effort else thinks(endpoint)
        self.reserve = min(self.thinking, endpoint.window // 8) if will_think else 0

    @property
    def _effort(self) -> Effort | None:
        return nearest_effort(self._wanted, self._levels)

    def build(self, limit: int, asked: dict[str, Any]) -> SentParameters:
        """Return the parameters for a reply of up to `limit` tokens. `asked` has those of this one request."""
        endpoint, preset, effort = self._endpoint, self._endpoint.preset, self._effort
        fields = {**preset.body, **choose_sampling(endpoint, effort), **effort_fields(endpoint, effort), **asked}
        fields = {name: value for name, value in fields.items() if name not in self._refused}
        fields[_LIMIT_FIELDS[preset.limit_field] if preset.limit_field in self._refused else preset.limit_field] = limit
        if (held := asked.get("response_format", {}).get("json_schema")) and not self._takes_bounds:
            held = held | {"schema": without_bounds(held["schema"])}
            fields["response_format"] = asked["response_format"] | {"json_schema": held}
        for name in sorted(own_sampling(endpoint).keys() - fields.keys()):
            self._tell(f"takes no {name}, so that setting is left out")
        if (own := endpoint.options.effort) and own != effort:
            self._tell(f'takes no effort of "{own}", so ' + (f'"{effort}" is used' if effort else "none is sent"))
        return SentParameters(fields, limit, effort, self.thinking, is_prose="stream_options" in asked)

    def drop_refused(self, sent: SentParameters, complaint: str) -> bool:
        """Stop sending what a server's complaint is about. Returns whether that changes the request."""
        fields, limit_field = sent.fields, self._endpoint.preset.limit_field
        with self._lock:
            if most := _highest_limit(complaint, sent.limit):
                self.longest_reply = min(self.longest_reply, most)
            elif named := {
                name
                for name in (*_SAMPLING, "stream_options", limit_field)
                if name in fields and (name in complaint or (name in _SAMPLING and _NO_ROUTE in complaint))
            }:
                self._refused |= named
            elif _ABOUT_BOUNDS.search(complaint) and _has_bounds(fields):
                self._takes_bounds = False
            elif sent.effort and _ABOUT_EFFORT.search(complaint):
                self._refuse_effort(sent.effort, complaint)
            elif sent.effort and _NO_ROUTE in complaint and "response_format" not in fields:
                self._levels = ()
            else:
                return False
        return True

    def add_thinking_room(self, sent: SentParameters) -> None:
        """Give later requests more room to think than this one had."""
        with self._lock:
            self.thinking = max(self.thinking, min(max(4 * sent.thinking, 4_096), MOST_THINKING))

    def lower_effort(self, sent: SentParameters) -> bool:
        """Ask for the least thinking from now on, unless the author chose an effort. Returns whether that is less."""
        if self._endpoint.options.effort or not self._levels or sent.effort == self._levels[0]:
            return False
        self._wanted = "none"
        self._tell(
            f'thinks for longer than there is room, so its effort is "{self._effort}" for the rest of this run. To '
            "choose for yourself, set effort, or give it a larger context window"
        )
        return True

    def use_json_modes(self, modes: tuple[JsonMode, ...]) -> None:
        """Keep to the first of these modes, which the server has taken, and report it if it is a fallback."""
        self.json_modes = min(self.json_modes, modes, key=len)
        if modes[0] != self._endpoint.preset.json_modes[0]:
            self._tell(
                "is not held to a JSON schema by its server, so the schema goes in the prompt. Each reply is still "
                "checked, and more may have to be asked for again"
            )

    def _refuse_effort(self, effort: Effort, complaint: str) -> None:
        """Keep to the levels that the complaint offers. If it offers none, only an uncommon level may be at fault."""
        others = tuple(level for level in self._levels if level != effort)
        offered = tuple(level for level in others if re.search(rf"""['"`]{level}\\?['"`]""", complaint))
        common = tuple(level for level in others if level in EFFORTS[2:5])
        self._levels = offered or (() if effort in EFFORTS[2:5] else common)
        self.thinking = max(self.thinking, thinking_room(self._endpoint, self._effort))

    def _tell(self, what: str) -> None:
        with self._lock:
            is_new = what not in self._told
            self._told.add(what)
        if is_new:
            self._notice(f"{self._endpoint.model} (for [model.{self._endpoint.role}]) {what}.")


def _json_modes(endpoint: Endpoint) -> tuple[JsonMode, ...]:
    """Return the preset's ways to ask for JSON, without those that the server's list rules out for this model."""
    needs, listed = {"json_schema": "structured_outputs", "json_object": "response_format"}, endpoint.listed.parameters
    return tuple(
        mode for mode in endpoint.preset.json_modes if not listed or mode not in needs or needs[mode] in listed
    )


def _highest_limit(complaint: str, limit: int) -> int | None:
    """Read the most that a reply may take from a complaint that the limit was too high."""
    if not re.search(r"max_(completion_|output_)?tokens|maxoutputtokens", complaint) or "unsupported" in complaint:
        return None
    # Below 1,000, a number is more likely a status. Gemini names the first limit that it does not take.
    numbers = (int(number) - ("exclusive" in complaint) for number in re.findall(r"(?<![\w-])\d{4,7}\b", complaint))
    return max((number for number in numbers if number < limit - ("exclusive" in complaint)), default=None)


def _has_bounds(fields: dict[str, Any]) -> bool:
    schema = fields.get("response_format", {}).get("json_schema", {}).get("schema", {})
    return bool(schema != without_bounds(schema))
