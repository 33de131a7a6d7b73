"""Log each model call, and enforce a run's token and cost caps before each request."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from core.config import RunSettings
from core.errors import InputError, StoppedError
from core.llm.endpoints import Endpoint
from core.llm.spending import Spending
from core.storage.call_log import INTERRUPTED, CallLog, new_call_id
from core.storage.database import Database


@dataclass
class Call:
    """A request in progress. The sender fills in `spent` when a reply arrives."""

    spent: Spending = field(default_factory=lambda: Spending(estimated=False))


class UsageMeter:
    """Totals one run's spending.

    A request reserves the most that it can use, so requests side by side cannot pass a cap.
    """

    def __init__(self, database: Database, limits: RunSettings) -> None:
        self._log = CallLog(database)
        self._limits = limits
        self._lock = threading.Lock()
        self._tokens = 0
        self._cost = 0.0

    def require_price(self, endpoint: Endpoint) -> None:
        """Raise InputError if there is a cost cap and this model's price is not known."""
        if self._limits.max_cost is not None and endpoint.cost(0, 0) is None:
            raise InputError(
                f"A cost cap needs the price of {endpoint.model or 'the model'}, which SAGA does not know. Set "
                "input_price and output_price (for a million tokens) under [model] in saga.toml, or use --max-tokens."
            )

    @contextmanager
    def call(self, endpoint: Endpoint, attempt: str, step: str, most: Spending) -> Iterator[Call]:
        """Log one request. Raises StoppedError, before anything is sent, if it could pass a cap.

        It is logged first, so a request that a crash interrupts is in the log too.
        """
        with self._lock:
            self._require_room(endpoint, most)
            self._count(endpoint, most, 1)
        row = {
            "id": new_call_id(),
            "started_at": datetime.now(UTC).isoformat(timespec="seconds"),
            "attempt": attempt,
            "step": step,
            "role": "embed" if step == "embedding" else endpoint.role,
            "model": endpoint.model,
        }
        self._log.put(row | _columns(endpoint, INTERRUPTED, Spending(most.prompt_tokens), 0))
        call, started, outcome = Call(), time.monotonic(), "failed"
        try:
            yield call
            outcome = "ok"
        finally:
            with self._lock:
                self._count(endpoint, most, -1)
                self._count(endpoint, call.spent, 1)
            self._log.put(row | _columns(endpoint, outcome, call.spent, time.monotonic() - started))

    def _count(self, endpoint: Endpoint, spending: Spending, sign: int) -> None:
        self._tokens += sign * (spending.prompt_tokens + spending.reply_tokens)
        self._cost += sign * (endpoint.cost(spending.prompt_tokens, spending.reply_tokens) or 0)

    def _require_room(self, endpoint: Endpoint, most: Spending) -> None:
        tokens, cap = most.prompt_tokens + most.reply_tokens, self._limits.max_tokens
        if cap is not None and self._tokens + tokens > cap:
            raise StoppedError(
                f"The cap of {cap:,} tokens for this run is reached: {self._tokens:,} are used or reserved, and the "
                f"next request could take {tokens:,}. Raise --max-tokens, or start another run."
            )
        cost, most_cost = endpoint.cost(most.prompt_tokens, most.reply_tokens) or 0, self._limits.max_cost
        if most_cost is not None and self._cost + cost > most_cost:
            raise StoppedError(
                f"The cost cap of {most_cost:g} for this run is reached: {self._cost:.4f} is spent or reserved, and "
                f"the next request could cost {cost:.4f}. Raise --max-cost, or start another run."
            )


def _columns(endpoint: Endpoint, outcome: str, spent: Spending, seconds: float) -> dict[str, Any]:
    cost = endpoint.cost(spent.prompt_tokens, spent.reply_tokens)
    tokens = {name: getattr(spent, name) for name in ("prompt_tokens", "reply_tokens", "cached_tokens", "estimated")}
    return {**tokens, "outcome": outcome, "cost": cost, "seconds": seconds}
