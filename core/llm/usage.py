"""Log each model call, and enforce the caps on a run and on the book before each request."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

from core.advice import advice
from core.config import RunSettings
from core.errors import CapError, DailyLimitError, InputError, StoppedError
from core.llm.endpoints import Endpoint
from core.llm.prices import Prices
from core.llm.spending import Spending
from core.progress import Progress
from core.storage.call_log import AUTOMATIC, INTERRUPTED, CallLog, CallRow, new_call_id
from core.storage.database import Database
from core.text.money import money
from core.text.plural import counted

_PROMPT_MARGIN = 1.4
"""A prompt's tokens are estimated, and a server's own tokenizer can make this many times more of them."""


@dataclass
class Call:
    """A request in progress. The sender fills in `spent` when a reply arrives.

    One that `is_uncounted` broke off, or came with no count of its unseen thinking. It may be charged for more than
    arrived, so the caps go on counting all that it reserved.
    """

    spent: Spending = field(default_factory=lambda: Spending(estimated=False))
    is_uncounted: bool = False


class UsageMeter:
    """Totals one run's spending.

    A request reserves the most that it can use, so requests side by side cannot pass a cap. A run with a
    `daily_limit` is an automatic one, and shares that limit with all that ran in the last 24 hours.
    """

    def __init__(self, database: Database, limits: RunSettings, daily_limit: float | None = None) -> None:
        self._daily_limit = daily_limit
        self._log = CallLog(database)
        self._limits = limits
        self._turn = threading.Condition()
        self._in_flight = 0
        self._tokens = 0
        self._cost = 0.0
        self._priced_late = 0.0
        """What the book's calls that were logged with no price come to at today's."""

    @property
    def has_cost_cap(self) -> bool:
        return self._limits.max_cost is not None or self._limits.max_book_cost is not None

    def prepare_cost_caps(self, endpoints: Sequence[Endpoint], progress: Progress) -> None:
        """Raise InputError if a model's price is not known, and price the book's earlier calls that had none."""
        for endpoint in endpoints:
            self._require_price(endpoint)
        for model in sorted({each.model for each in endpoints if _is_underpriced(each)}):
            progress.notice(
                f"This book's settings make {model} cheaper than SAGA knows it to be, so caps count the "
                "higher price. If the lower one is right, give it in your own config."
            )
        if self._limits.max_book_cost is None:
            return
        in_use, left_out = {each.model: each for each in endpoints}, 0
        for row in self._log.unpriced():
            if row["model"] in in_use:
                spent = Spending(row["prompt_tokens"], row["reply_tokens"], row["cached_tokens"])
                self._priced_late += max(0, _capped_cost(in_use[row["model"]], spent) or 0)
            else:
                left_out += 1
        if left_out:
            progress.notice(f"The book's cost cap leaves out {counted(left_out, 'earlier call')} of unknown price.")

    @contextmanager
    def call(self, endpoint: Endpoint, attempt: str, step: str, asked: Spending) -> Iterator[Call]:
        """Log one request. Raises StoppedError, before anything is sent, if it could pass a cap.

        `asked` has its prompt, its cache writes and its reply's limit. It is logged first, so a request that a crash
        interrupts is in the log too.
        """
        self._require_price(endpoint)
        most, prompt = _worst_case(asked), replace(asked, reply_tokens=0)
        reserved = _capped_cost(endpoint, most)
        row = {
            "id": new_call_id(),
            "started_at": datetime.now(UTC).isoformat(timespec="seconds"),
            "attempt": attempt if self._daily_limit is None else f"{AUTOMATIC}{attempt}",
            "step": step,
            "role": "embed" if step == "embedding" else endpoint.role,
            "model": endpoint.model,
        }
        self._reserve(most, reserved or 0, row | _columns(endpoint, INTERRUPTED, prompt, 0, reserved))
        call, started, outcome = Call(), time.monotonic(), "failed"
        try:
            yield call
            outcome = "ok"
        except BaseException as error:
            if not isinstance(error, StoppedError | InputError) and not call.spent.prompt_tokens:
                call.spent, call.is_uncounted = prompt, True  # The author stopped it, and the server goes on.
            raise
        finally:
            charged = reserved if call.is_uncounted else _capped_cost(endpoint, call.spent)
            ended = _columns(endpoint, outcome, call.spent, time.monotonic() - started, charged)
            with self._turn:
                self._in_flight -= 1
                self._turn.notify_all()
                if not call.is_uncounted:
                    self._tokens += _tokens(call.spent) - _tokens(most)
                    self._cost += (charged or 0) - (reserved or 0)
                self._log.put(row | ended)

    def _require_price(self, endpoint: Endpoint) -> None:
        if self._daily_limit is not None and endpoint.is_paid and not endpoint.cap_prices:
            raise InputError(f"The price of {endpoint.model or 'the model'} is not known, so no limit could be kept.")
        if self.has_cost_cap and not endpoint.cap_prices:
            place = "your own config, since a book cannot make a model free" if endpoint.prices else "saga.toml"
            raise InputError(
                f"A cost cap needs the price of {endpoint.model or 'the model'}, which SAGA does not know. "
                + advice(
                    f"Set input_price and output_price (for a million tokens) under [model] in {place}, or use "
                    "--max-tokens.",
                    "Give its price on the Model page, or take the limit away there.",
                )
            )

    def _reserve(self, most: Spending, cost: float, row: CallRow) -> None:
        """Requests in flight reserve more than they will use, so one with no room waits for them before it stops."""
        approve = None if self._limits.max_book_cost is None else partial(self._require_room_in_book, cost)
        with self._turn:
            while True:
                try:
                    self._require_room_in_run(_tokens(most), cost)
                    self._require_room_today(cost)
                    self._log.put(row, approve)
                    break
                except CapError:
                    if not self._in_flight:
                        raise
                    self._turn.wait()
            self._in_flight += 1
            self._tokens += _tokens(most)
            self._cost += cost

    def _require_room_in_run(self, tokens: int, cost: float) -> None:
        if (cap := self._limits.max_tokens) is not None and self._tokens + tokens > cap:
            raise CapError(
                f"The cap of {cap:,} tokens for this run is reached: {self._tokens:,} are used or "
                f"reserved, and the next request could take {tokens:,}. "
                + advice("Raise --max-tokens, or start another run.", "“Resume” starts another run.")
            )
        if (most_cost := self._limits.max_cost) is not None and self._cost + cost > most_cost:
            raise CapError(
                f"The cost cap of {most_cost:g} for this run is reached: {self._cost:.4f} is spent or "
                f"reserved, and the next request could cost {cost:.4f}. "
                + advice(
                    "Raise --max-cost, or start another run.",
                    "Raise the limit on the Model page, or start another run.",
                )
            )

    def _require_room_today(self, cost: float) -> None:
        if cost and (limit := self._daily_limit) is not None and (spent := self._log.automatic_cost()) + cost > limit:
            raise DailyLimitError(
                f"The next request could cost up to {money(cost)}, and only {money(max(0, limit - spent))} is left of "
                "the limit for the last 24 hours. Raise the limit, or start the reading yourself."
            )

    def _require_room_in_book(self, cost: float, logged: float) -> None:
        cap, spent = self._limits.max_book_cost or 0, logged + self._priced_late
        if cost and spent + cost > cap:
            raise CapError(
                f"The cost cap of {cap:g} for this book is reached: {spent:.4f} is spent or reserved, and "
                f"the next request could cost {cost:.4f}. To go on, "
                + advice(
                    "raise max_book_cost under [run] in saga.toml, and in your own config if that has one.",
                    "raise the limit for the book on the Model page.",
                )
            )


def _worst_case(asked: Spending) -> Spending:
    """Nothing is read from the cache, and a request that writes any of its prompt there writes it all."""
    prompt = int(asked.prompt_tokens * _PROMPT_MARGIN)
    written, for_an_hour = (prompt if tokens else 0 for tokens in (asked.cache_write_tokens, asked.hour_write_tokens))
    return Spending(prompt, asked.reply_tokens, cache_write_tokens=written, hour_write_tokens=for_an_hour)


def _tokens(spent: Spending) -> int:
    return spent.prompt_tokens + spent.reply_tokens


def _is_underpriced(endpoint: Endpoint) -> bool:
    sample = Spending(10_000, 1_000)
    return (_capped_cost(endpoint, sample) or 0) > (_cost(endpoint.prices, sample) or 0)


def _capped_cost(endpoint: Endpoint, spent: Spending) -> float | None:
    """Return what the caps count for a request."""
    return max((_cost(prices, spent) or 0 for prices in endpoint.cap_prices), default=_cost(None, spent))


def _cost(prices: Prices | None, spent: Spending) -> float | None:
    if spent.billed is not None and not (prices and prices.own):
        return spent.billed
    if prices:
        return prices.cost(spent)
    return None if _tokens(spent) else 0.0


def _columns(
    endpoint: Endpoint, outcome: str, spent: Spending, seconds: float, charged: float | None
) -> dict[str, Any]:
    """Return a call's figures. `charged` is what the caps count for it, and is logged if that is not its cost."""
    cost = _cost(endpoint.prices, spent)
    counts = ("prompt_tokens", "cached_tokens", "cache_write_tokens", "reply_tokens", "thinking_tokens", "estimated")
    return {
        **{name: getattr(spent, name) for name in counts},
        "outcome": outcome,
        "cost": cost,
        "cache_saving": endpoint.prices.saving(spent) if endpoint.prices else 0.0,
        "reserved": None if charged == cost else charged,
        "seconds": seconds,
    }
