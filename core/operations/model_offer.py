"""Tell what the chosen provider offers, and what its model would cost. No model is called, and no book is needed."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from core.config import ROLES, RunSettings, Settings, load_settings
from core.estimate import estimate_first_reading, estimate_writing
from core.llm.pool import ModelPool
from core.operations.usage import usage
from core.progress import Progress
from core.project import open_project
from core.storage.content import ContentManager
from core.storage.database import Database
from core.storage.journal_lines import JOURNAL
from core.storage.links import require_contained
from core.storage.reply_cache import ReplyCache
from core.story.book_size import BookSize, blank_outline, usual_scene_lengths
from core.story.language import length_unit
from core.text.printable import printable


@dataclass(frozen=True)
class RoughCost:
    """What it costs to write or read so many chapters, of that length in all. `cost` is None without a price."""

    chapters: int
    length: int
    cost: float | None


@dataclass(frozen=True)
class PriceQuote:
    """What a million tokens of the model that writes cost, if that is known, and what the book would.

    `rest` is for the chapters that are not written, and `reading` for all that are, from the start. `can_limit` says
    whether every model has a price that a limit on cost can count with.
    """

    input_price: float | None
    output_price: float | None
    is_own_price: bool
    is_paid: bool
    can_limit: bool
    unit: str
    next_chapter: RoughCost
    rest: RoughCost | None
    reading: RoughCost | None
    spent: float


def quote_price(root: Path) -> PriceQuote:
    """Look the price up, and estimate the book in `root`, or one of the usual size if there is none.

    A server is asked for its list only where SAGA's own table has no price.
    """
    require_contained(root)
    settings = load_settings(root)
    with scratch_models(_without_limits(settings), Progress()) as models:
        endpoints = [known if (known := models.endpoints[role]).prices else models.describe(role) for role in ROLES]
    outline, written, spent, unit = blank_outline(BookSize()), {}, 0.0, "words"
    if (root / JOURNAL).is_file():
        with open_project(root) as project:
            story = project.story.load()
            outline, unit, spent = story.chapters, length_unit(story.bible.language), usage(project)["known_cost"]
            written = project.chapters.lengths()
    due = {number: entry.scene_lengths for number, entry in enumerate(outline, 1) if entry.id not in written}

    def cost_of(chapters: dict[int, tuple[int, ...]]) -> RoughCost:
        cost = estimate_writing(settings, endpoints, chapters, sum(written.values())).cost
        return RoughCost(len(chapters), sum(map(sum, chapters.values())), cost)

    following = dict([*due.items()][:1]) or {
        len(outline) + 1: usual_scene_lengths(outline or blank_outline(BookSize()))
    }
    lengths = [written[entry.id] for entry in outline if entry.id in written]
    reading = estimate_first_reading(settings, endpoints[ROLES.index("extract")], lengths).cost
    prices = endpoints[ROLES.index("write")].prices
    rates = prices.rates_at(0) if prices else None
    return PriceQuote(
        input_price=rates.input if rates else None,
        output_price=rates.output if rates else None,
        is_own_price=bool(prices and prices.own),
        is_paid=any(each.is_paid for each in endpoints),
        can_limit=all(each.cap_prices for each in endpoints),
        unit=unit,
        next_chapter=cost_of(following),
        rest=cost_of(due) if len(due) > 1 else None,
        reading=RoughCost(len(lengths), sum(lengths), reading) if lengths else None,
        spent=spent,
    )


def list_offered_models(root: Path) -> list[str]:
    """Ask the chosen provider for the names of its models."""
    require_contained(root)
    with scratch_models(_without_limits(load_settings(root)), Progress()) as models:
        return [printable(name) for name in models.offered_models("write")]


@contextmanager
def scratch_models(settings: Settings, progress: Progress) -> Iterator[ModelPool]:
    """Give models whose calls and replies are kept in no book."""
    with tempfile.TemporaryDirectory() as scratch, closing(Database(Path(scratch, "calls.db"))) as database:
        replies = ReplyCache(ContentManager(scratch), "replies")
        with closing(ModelPool(settings, database, replies, progress)) as models:
            yield models


def _without_limits(settings: Settings) -> Settings:
    """With a limit on cost, a model of unknown price could not even be described."""
    run = RunSettings(max_cost=None, max_book_cost=None)
    return replace(settings, flags=settings.flags.model_copy(update={"run": run}))
