"""Measure what an author is billed: for a novel, for the reading in a long book, and for a typo."""

import re
import statistics
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from core.config import ModelSettings
from core.llm.listing import ListedModel
from core.llm.prices import find_prices
from core.llm.spending import Spending
from scripts.benchmarking.billing_server import (
    AnthropicEndpoint,
    Billed,
    BillingEndpoint,
    GeminiEndpoint,
    OpenAIEndpoint,
)
from scripts.benchmarking.driving import Saga
from scripts.benchmarking.replies import SCENES, WORDS
from tests.support.providers.base import Charge
from tests.support.server import count_tokens

Row = tuple[str, str, str]

NOVEL_WORDS = 90_000

_READING = "Conflicts"
_THINKING = 1_000
"""Unseen tokens for each call, as SAGA's estimates assume. No scripted server can tell the true figure."""
_SECRET = """\
- name: The ledger
  truth: Tom Hale forged the last page.
  known_to: [Tom Hale]
  clues: [{chapter: 3, clue: The last page is in a different ink.}]
  reveal: 4
"""


@dataclass(frozen=True)
class Job:
    """The bill for some commands, and the sum of the estimates that they showed first."""

    bill: list[Billed]
    estimated: float


@dataclass(frozen=True)
class Novel:
    """What one provider charged to write a novel, to check it as a manuscript, and to sync a typo in it."""

    endpoint: BillingEndpoint
    chapter_tokens: list[int]
    writing: Job
    checking: Job
    typo: Job


def cost_rows(folder: Path, words: int = NOVEL_WORDS) -> Iterator[Row]:
    """Yield the table's rows for a novel of about so many words, and print what it costs."""
    print(f"Writing and checking {words:,} words at three providers", file=sys.stderr)
    with ThreadPoolExecutor() as pool:
        kinds = AnthropicEndpoint, OpenAIEndpoint, GeminiEndpoint
        novels = list(pool.map(partial(_bill_novel, folder, round(words / (SCENES * WORDS))), kinds))
    print(*_cost_table(novels), sep="\n")
    for novel, style in zip(novels, ("Anthropic", "OpenAI"), strict=False):
        yield (
            f"Billed input for the reading, writing {words:,} words in one run ÷ the book's tokens, {style}-style",
            "≤ 5",
            _token_ratio(_billed_input(novel.writing.bill, _READING), sum(novel.chapter_tokens)),
        )
    typo = _billed_input(novels[0].typo.bill), novels[0].chapter_tokens[1]
    yield "Billed input for a `sync` of a typo ÷ that chapter's tokens", "≤ 2", _token_ratio(*typo)


def long_book_rows(folder: Path, bill: Sequence[Billed]) -> Iterator[Row]:
    """Yield the table's rows that are read from the bill for writing the longest book."""
    last = bill[-1].chapter
    tenth = max(1, last // 10)
    late, early = (
        _billed_input((each for each in bill if end - tenth < each.chapter <= end), _READING)
        for end in (last, 2 * tenth)
    )
    yield (
        f"Billed input for the reading, chapters {last - tenth + 1:,} to {last:,} ÷ {tenth + 1} to {2 * tenth}",
        "≤ 1.25",
        _token_ratio(late, early),
    )
    calls = Counter(each.chapter for each in bill if each.chapter)
    usual, secret = statistics.mode(calls.values()), _calls_with_a_secret(folder)
    yield (
        "Model calls for a four-scene chapter with no fixes",
        "≤ 13",
        f"{calls.total() / last:.2f} on average; usually {usual}, and {secret} while a secret is kept",
    )


def _bill_novel(folder: Path, chapters: int, kind: type[BillingEndpoint]) -> Novel:
    with closing(kind()) as endpoint:
        endpoint.thinking = _THINKING
        book = Saga(folder / f"novel_{kind.preset}", endpoint).new(chapters)
        writing = _bill_job(book, ("write", "--count", chapters))
        files = sorted((book.root / "chapters").glob("*.md"))
        texts = [file.read_text() for file in files]
        (manuscript := book.root.with_suffix(".md")).write_text("\n\n".join(texts))
        imported = Saga(folder / f"manuscript_{kind.preset}", endpoint)
        endpoint.clock += 24 * 3_600
        checking = _bill_job(imported, ("import", manuscript), ("check", "--deep"))
        files[1].write_text(texts[1].replace(" crossed ", " crosssed ", 1))
        return Novel(endpoint, [*map(count_tokens, texts)], writing, checking, _bill_job(book, ("sync",)))


def _bill_job(saga: Saga, *commands: Sequence[object]) -> Job:
    start, estimated = len(saga.endpoint.billed), 0.0
    for command in commands:
        saga.run(*command, "--yes")
        estimated += sum(map(float, re.findall(r"costs about (\d+\.\d+)", saga.root.with_suffix(".log").read_text())))
    if not (bill := saga.endpoint.billed[start:]):
        sys.exit(f"saga {commands[0][0]} asked the model nothing.")
    return Job(bill, estimated)


def _calls_with_a_secret(folder: Path) -> int:
    """Count the calls for the second chapter of a book whose secret is kept until the fourth."""
    with closing(AnthropicEndpoint()) as endpoint:
        book = Saga(folder / "book_with_a_secret", endpoint).new(12)
        book.run("plan", "--yes")
        (book.root / "story/threads.yaml").write_text(_SECRET)
        book.run("write", "--count", 2, "--yes")
    return sum(each.chapter == 2 for each in endpoint.billed)


def _cost_table(novels: Sequence[Novel]) -> Iterator[str]:
    tokens, table = sum(novels[0].chapter_tokens), version("genai-prices")
    yield f"\nThe book has {tokens:,} tokens. Prices are from genai-prices {table}."
    yield "\n| Job | Model | Calls | Input tokens | Output tokens | In one run | A chapter a day | Estimate shown |"
    yield "|---" * 8 + "|"
    for name in ("writing", "checking"):
        for novel in novels:
            job, endpoint = getattr(novel, name), novel.endpoint
            charges = [each.charge for each in job.bill]
            prompts, replies = sum(c.prompt for c in charges), sum(c.reply + c.thinking for c in charges)
            costs = _list_price(endpoint, charges), _list_price(endpoint, _with_cold_cache(job.bill)), job.estimated
            yield (
                f"| {name.title()} | {endpoint.model} | {len(charges)} | {prompts:,} | {replies:,} | "
                + "".join(f"${cost:.2f} | " for cost in costs).rstrip()
            )


def _with_cold_cache(bill: Iterable[Billed]) -> Iterator[Charge]:
    """Charge the same requests as if each chapter had a run and a day of its own.

    No reading then finds the cache, or writes to it. Other requests find only what their own chapter has put there.
    """
    asked = set()
    for chapter, charge in bill:
        if charge.task == _READING:
            yield replace(charge, read=0, written=0)
        elif (chapter, charge.task) in asked:
            yield charge
        else:
            yield replace(charge, read=0, written=charge.written and charge.read + charge.written)
        asked.add((chapter, charge.task))


def _list_price(endpoint: BillingEndpoint, charges: Iterable[Charge]) -> float:
    prices = find_prices(endpoint.preset, "", endpoint.model, ListedModel(), ModelSettings())
    return sum(
        prices.cost(Spending(c.prompt, c.reply + c.thinking, c.read, c.written, c.written * c.for_an_hour))
        for c in charges
    )


def _billed_input(bill: Iterable[Billed], task: str | None = None) -> float:
    return sum(charge.billed_input for _, charge in bill if task in (None, charge.task))


def _token_ratio(first: float, second: float) -> str:
    return f"{first / second:.2f} ({first:,.0f} ÷ {second:,.0f} tokens)"
