"""Mark a prompt's stable blocks for the servers that cache only what is marked: Claude, and GPT-5.6 and later.

They charge extra for a write, so one is asked for only if later requests will read it. Other servers cache a repeated
prefix by themselves, and get the prompt as plain text.
"""

import re
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from core.llm.endpoints import Endpoint
from core.llm.messages import Message, Reuse, SentMessage, StablePrefix
from core.storage.database import Database, get_meta, set_meta
from core.story.base import fingerprint

HOUR = 3_600

_LEDGER = "prompt_cache"
"""A key of the table `meta`: for each prefix that was sent, until when it is recent, and until when it is cached."""
_PART_OF_THE_PREFIX = ("response_format", "reasoning_effort", "reasoning", "thinking", "output_config")
_SLOW_SHARE = 0.8


@dataclass(frozen=True)
class CacheRules:
    """How one kind of server takes marks. `lifetime` is in seconds."""

    mark: str
    lifetime: int
    can_last_an_hour: bool = False

    def lifetime_for(self, reads: int, lasting: bool) -> int | None:
        """Return the lifetime that is worth buying, or None if no write is.

        A write for an hour costs twice what input does, so it takes two reads to pay for it.
        """
        if lasting and self.can_last_an_hour:
            return HOUR if reads >= 2 else None
        return self.lifetime if reads else None


_OPENAI = CacheRules("prompt_cache_breakpoint", 30 * 60)
_CLAUDE = CacheRules("cache_control", 5 * 60, can_last_an_hour=True)
_QWEN = CacheRules("cache_control", 5 * 60)


def cache_rules(endpoint: Endpoint) -> CacheRules | None:
    """Return how an endpoint takes marks, or None if it takes none."""
    vendor, model = endpoint.preset.name, endpoint.model
    if vendor == "openrouter":
        vendor, _, model = model.removeprefix("~").partition("/")
    if vendor == "anthropic":
        return _CLAUDE
    if vendor == "qwen" and "input_cache_write" in (endpoint.listed.entry.get("pricing") or ()):
        return _QWEN
    version = re.match(r"gpt-(\d+)(?:\.(\d+))?", model) if vendor == "openai" else None
    return _OPENAI if version and (int(version[1]), int(version[2] or 0)) >= (5, 6) else None


@dataclass(frozen=True)
class MarkedRequest:
    """A request's messages as they are sent, and the parameters that caching adds.

    `lifetime` is what its marks ask for, in seconds, and 0 if it has none.
    """

    messages: list[SentMessage]
    fields: dict[str, Any] = field(default_factory=dict)
    lifetime: int = 0


class PromptCache:
    """Chooses the marks of one endpoint's requests, from a ledger of what its server should still have."""

    def __init__(self, endpoint: Endpoint, database: Database) -> None:
        self._endpoint = endpoint
        self._database = database
        self._rules = cache_rules(endpoint)
        self._takes_key = endpoint.preset.name in ("openai", "openrouter")
        self._turn = threading.Condition()
        self._being_written: set[str] = set()
        self._sent: set[str] = set()
        self._follows_a_run = False
        """Whether a recent run sent the same prefix. An author who came back that soon will do so again."""
        self._is_slow = False
        """Whether a reply took so long that the shortest lifetime would not reach the next request."""

    @contextmanager
    def marking(self, messages: list[Message], stable: StablePrefix, fields: dict[str, Any]) -> Iterator[MarkedRequest]:
        """Give the request to send. If it is sent with no error, the ledger has what it wrote or renewed."""
        place = next((n for n, message in enumerate(messages) if message["role"] == "user"), 0)
        text = messages[place]["content"]
        blocks = stable.blocks if text.startswith("".join(stable.blocks)) else ()
        scope = fingerprint(
            self._endpoint.place, self._endpoint.model, messages[:place], [*map(fields.get, _PART_OF_THE_PREFIX)]
        )
        added: dict[str, Any] = (
            {"prompt_cache_key": fingerprint(scope, blocks[0])} if blocks and self._takes_key else {}
        )
        if (rules := self._rules) is _OPENAI:  # Without this, every prompt is written to its very end, and paid for.
            added["prompt_cache_options"] = {"mode": "explicit"}
        if not (rules and blocks):
            yield MarkedRequest([*messages], added)
            return
        prefixes = list(accumulate(blocks, fingerprint, initial=scope))[1:]
        with self._turn:
            # An entry can be read only once its writer has been answered. Requests side by side would each pay.
            self._turn.wait_for(lambda: self._being_written.isdisjoint(prefixes))
            marks, lifetime, claimed = self._choose(rules, prefixes, stable.reuse)
            self._being_written |= claimed
        started, sent = time.time(), list[SentMessage](messages)
        if marks:
            sent[place] = {"role": "user", "content": _marked_parts(text, blocks, marks, rules, lifetime)}
        try:
            yield MarkedRequest(sent, added, lifetime if marks else 0)
            self._is_slow |= time.time() - started > _SLOW_SHARE * rules.lifetime
            self._record(prefixes[-2:], [prefixes[mark] for mark in marks], started, lifetime)
        finally:
            with self._turn:
                self._being_written -= claimed
                self._turn.notify_all()

    def drop_if_refused(self, complaint: str) -> bool:
        """Stop sending what a server's complaint names. Returns whether that changes the request."""
        if self._takes_key and "prompt_cache_key" in complaint:
            self._takes_key = False
        elif self._rules and (self._rules.mark in complaint or "prompt_cache_options" in complaint):
            self._rules = None
        else:
            return False
        return True

    def _choose(self, rules: CacheRules, prefixes: Sequence[str], reuse: Reuse) -> tuple[set[int], int, set[str]]:
        """Return the blocks to mark, the marks' lifetime, and the prefix that the request will write, if any."""
        ledger, now, last = self._database.meta(_LEDGER) or {}, time.time(), len(prefixes) - 1
        recent = {prefix for prefix in prefixes if prefix in ledger and ledger[prefix][0] > now}
        self._follows_a_run |= bool(recent - self._sent)
        self._sent.update(prefixes)
        cached = [n for n, prefix in enumerate(prefixes) if prefix in recent and ledger[prefix][1] > now][-1:]
        reads = max(reuse.certain, reuse.possible * self._follows_a_run)
        lasting = reuse.lasting or self._is_slow
        if lifetime := rules.lifetime_for(reads, lasting):
            # More marks cost no more. The last block is the likeliest to change, and the first outlasts the rest.
            return {*cached, 0, max(0, last - 1), last}, lifetime, set() if cached == [last] else {prefixes[last]}
        return {*cached}, rules.lifetime_for(2 * bool(reads), lasting) or rules.lifetime, set()

    def _record(self, sent: Sequence[str], marked: Sequence[str], started: float, lifetime: int) -> None:
        longest = HOUR if self._rules and self._rules.can_last_an_hour else lifetime
        with self._database.transaction() as connection:
            ledger = {key: ends for key, ends in (get_meta(connection, _LEDGER) or {}).items() if ends[0] > started}
            for prefix in {*sent, *marked}:
                cached_until = max(ledger.get(prefix, (0, 0))[1], started + lifetime if prefix in marked else 0)
                ledger[prefix] = started + longest, cached_until
            set_meta(connection, _LEDGER, ledger)


def _marked_parts(
    text: str, blocks: Sequence[str], marks: set[int], rules: CacheRules, lifetime: int
) -> list[dict[str, Any]]:
    if rules is _OPENAI:
        # It looks only at this request's marks, so each block keeps one, in case the ledger lacks an entry.
        mark, marks = {"mode": "explicit"}, marks | set(range(max(marks) + 1)[-40:])
    else:
        mark = {"type": "ephemeral"} | ({"ttl": "1h"} if lifetime == HOUR else {})
    texts = filter(None, [*blocks, text[sum(map(len, blocks)) :]])
    return [{"type": "text", "text": each} | ({rules.mark: mark} if n in marks else {}) for n, each in enumerate(texts)]
