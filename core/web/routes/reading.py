"""Routes under `/quality/reading`: what no model has read yet, what that costs, and having it read automatically."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from core.config import ContinuitySettings
from core.operations.automatic_reading import AutomaticReading, automatic_reading, set_automatic_reading
from core.operations.reading_offer import ReadingOffer, reading_offer
from core.web.routes.dependencies import BookReader, BookRuns, OpenBook
from core.web.schemas import Number, RequestBody, ResponseBody

router = APIRouter(prefix="/quality/reading", tags=["quality"])


class ReadingState(ResponseBody):
    """What waits to be read, and the automatic reading: the `step` that it is at, or the `failure` that it ended in.

    If it `should_start`, a page asks for that once the author has paused.
    """

    offer: ReadingOffer
    automatic: AutomaticReading
    step: str | None
    failure: str | None
    should_start: bool


class AutomaticReadingRequest(RequestBody):
    automatic: bool
    daily_limit: Annotated[float, Field(ge=0, le=1_000_000)]


@router.get("")
def get_reading(project: OpenBook, reader: BookReader, runs: BookRuns, chapter: Number | None = None) -> ReadingState:
    """Show the unchecked edits and the unread chapters, or just that `chapter`, with estimates. No model is called."""
    run = reader.run  # First: if it has ended, the offer then lacks all that it read.
    automatic = automatic_reading(project, offer := reading_offer(project, chapter))
    should_start = automatic.is_due and not runs.is_running and reader.would_start((offer.id, automatic.daily_limit))
    step = failure = None
    if run and run.state == "running":
        step = next((line.text for line in reversed(run.log) if not line.notice), "Starting")
    elif run and run.state == "failed" and automatic.is_due and not should_start:
        failure = run.message
    return ReadingState(offer=offer, automatic=automatic, step=step, failure=failure, should_start=should_start)


@router.put("/automatic", status_code=204)
def set_automatic(project: OpenBook, reader: BookReader, wanted: AutomaticReadingRequest) -> None:
    """Turn the automatic reading on or off, and set its limit. One that is under way is stopped."""
    set_automatic_reading(project, ContinuitySettings(**wanted.model_dump()))
    reader.stop()


@router.post("/automatic/start", status_code=204)
def start_automatic(project: OpenBook, reader: BookReader, runs: BookRuns) -> None:
    """Start the automatic reading, if it is due and no other run is under way."""
    automatic = automatic_reading(project, offer := reading_offer(project))
    if automatic.is_due and not runs.is_running:
        reader.start((offer.id, automatic.daily_limit))
