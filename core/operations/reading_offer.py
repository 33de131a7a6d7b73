"""Say what no model has read yet, and what reading it would cost. No model is called or started."""

import time
from dataclasses import dataclass
from typing import Literal

from core.errors import SagaError
from core.estimate import Estimate, estimate_extraction, estimate_owed_sweep, estimate_search, estimate_unread
from core.llm.endpoints import Endpoint, resolve_endpoint
from core.progress import Progress
from core.project import Project
from core.story.base import fingerprint
from core.sync.check_edits import chapters_awaiting_model

Pricing = Literal["free", "known", "unknown"]

_SECONDS_LISTED = 600
_latest_listed: dict[str, Endpoint] = {}


@dataclass(frozen=True)
class UncheckedEdits:
    """Edits that the book has not been checked against: in these `chapters`, and perhaps in the author's `notes`.

    Checking takes the `least` if they change nothing in the story, and else about the `estimate`.
    """

    chapters: list[int]
    notes: bool
    least: Estimate | None
    estimate: Estimate | None


@dataclass(frozen=True)
class UnreadChapters:
    chapters: list[int]
    estimate: Estimate | None


@dataclass(frozen=True)
class ReadingOffer:
    """What waits for a model. If there is a `problem` with that model, it can at most bring facts up to date.

    `id` changes whenever the work or the model does. `retcon` is what searching the book for one would take.
    """

    id: str
    edits: UncheckedEdits | None
    unread: UnreadChapters | None
    without_facts: UnreadChapters | None
    """Chapters, such as imported ones, whose facts and summaries planning has yet to find."""
    retcon: Estimate | None
    pricing: Pricing
    problem: str | None
    in_dollars: bool
    """Listed prices are. The author's own may be in any currency."""


def reading_offer(project: Project, number: int | None = None) -> ReadingOffer:
    """List the unchecked edits and the unread chapters, or just that one. Estimates are made from their lengths."""
    book = project.continuity.book()
    passages = project.continuity.unswept_changes(book)
    awaiting, read = chapters_awaiting_model(project), project.continuity.read_chapter_ids()
    extractor, problem = _reading_model(project)
    endpoint = None if problem else extractor
    edits = unread = None
    if passages or (awaiting and extractor):
        edited = {book.slots[key].number for each in passages if (key := each.first.chapter_id) in book.slots}
        least = most = None
        if extractor and (endpoint or awaiting):
            least, most = estimate_owed_sweep(project, extractor, passages if endpoint else [], awaiting)
        edits = UncheckedEdits(sorted({*edited, *awaiting}), any(each.first.note for each in passages), least, most)
    if numbers := [
        slot.number for slot in book.slots.values() if slot.id not in read and number in (None, slot.number)
    ]:
        unread = UnreadChapters(numbers, estimate_unread(project, endpoint, numbers) if endpoint else None)
    without_facts = None
    if slots := [slot for slot in project.chapters.stale() if slot.number not in awaiting]:
        lengths = project.chapters.lengths()
        estimate = estimate_extraction(endpoint, [lengths[slot.id] for slot in slots]) if endpoint else None
        without_facts = UnreadChapters([slot.number for slot in slots], estimate)
    pricing: Pricing = (
        "unknown" if not endpoint else "free" if not endpoint.is_paid else "known" if endpoint.cap_prices else "unknown"
    )
    model = endpoint and (endpoint.base_url, endpoint.model, pricing)
    work = fingerprint([each.id for each in passages], awaiting, numbers, model)
    search = estimate_search(project, endpoint) if endpoint else None
    in_dollars = bool(endpoint and endpoint.prices and not endpoint.prices.own)
    return ReadingOffer(work, edits, unread, without_facts, search, pricing, problem, in_dollars)


def _reading_model(project: Project) -> tuple[Endpoint | None, str | None]:
    """Return the model that reads, and why it cannot, if so. Its server is asked only for a missing price.

    Opening a stranger's book must not call on a server that it names, so that must be a provider's or have a key.
    """
    try:
        endpoint = resolve_endpoint(project.settings, "extract")
        if endpoint.small:
            return endpoint, "The model in use is too small to judge continuity."
        is_trusted = endpoint.key or endpoint.base_url == endpoint.preset.base_url
        if endpoint.is_paid and not endpoint.prices and is_trusted:
            endpoint = _as_listed(project, endpoint)
    except SagaError as error:
        return None, str(error)
    return endpoint, None


def _as_listed(project: Project, endpoint: Endpoint) -> Endpoint:
    """Fill in what the server lists. That is remembered for a while, since this is asked after every save."""
    key = fingerprint(endpoint.base_url, endpoint.key, endpoint.options.model_dump(), time.time() // _SECONDS_LISTED)
    if (listed := _latest_listed.get(key)) is None:
        with project.models(Progress()) as models:
            listed = models.describe("extract")
        _latest_listed.clear()
        _latest_listed[key] = listed
    return listed
