"""Routes for the book as a whole: where it stands, and what it has cost."""

from dataclasses import replace
from typing import Literal

from fastapi import APIRouter

from core.operations import pulse
from core.operations.goals import Pause
from core.operations.status import status_with_short_titles
from core.operations.sync import sync
from core.operations.usage import usage
from core.progress import Progress
from core.web.routes.dependencies import REPAIRING, BookFolder, BookJobs, BookNotices, OpenBook
from core.web.schemas import ImpactResponse, RequestBody, ResponseBody

router = APIRouter(tags=["book"])


class SceneLengthMiss(ResponseBody):
    scene: int
    length: int
    target: int


class ChapterStatus(ResponseBody):
    """One chapter's state. `read` says against how much of the earlier prose a model has read it for continuity."""

    id: int
    number: int
    title: str
    short_title: str
    status: str
    length: int
    target_length: int
    version: int | None
    checksum: str
    locked: bool
    stale: bool
    errors: int
    read: Literal["whole", "part", "no"]
    length_misses: list[SceneLengthMiss]


class MergeConflictResponse(ResponseBody):
    """Something that two merged copies of the book changed in different ways. `message` says how to keep each side."""

    id: str
    kind: str
    about: str
    path: str | None
    sides: list[str]
    message: str


class BookStatus(ResponseBody):
    """The state of the book and its chapters.

    `edited` has the files that are not synced. With `sweep_owed`, no model has looked for what edits broke.
    """

    title: str
    unit: str
    length: int
    chapters: list[ChapterStatus]
    sweep_owed: bool
    merge_conflicts: list[MergeConflictResponse]
    edited: list[str]
    missing: list[str]
    paused: Pause | None


class NoticeRequest(RequestBody):
    text: str


class FileChange(ResponseBody):
    kind: str
    path: str
    chapter: int | None
    was: int | None
    version: int | None
    chapter_id: int | None
    message: str


class SyncResponse(ImpactResponse):
    changes: list[FileChange]
    stale: list[int]


class UsageTotals(ResponseBody):
    """The tokens, time and cost of some model calls.

    `cost` is null if a price is not known, and `known_cost` is that of all but the `unpriced` calls.
    `estimated` counts the calls whose tokens the server did not report.
    """

    calls: int
    failed: int
    estimated: int
    prompt_tokens: int
    cached_tokens: int
    cache_write_tokens: int
    reply_tokens: int
    thinking_tokens: int
    seconds: float
    cost: float | None
    known_cost: float
    unpriced: int
    cache_saving: float


class ModelUsage(UsageTotals):
    role: str
    model: str


class UsageResponse(UsageTotals):
    max_book_cost: float | None
    models: list[ModelUsage]


@router.get("/pulse")
def get_pulse(root: BookFolder, jobs: BookJobs, notices: BookNotices) -> pulse.Pulse:
    """Tell cheaply whether the book has changed, is paused or can be resumed. The page polls this."""
    if jobs.is_repairing:
        return pulse.Pulse(str(root), None, False, None, trouble=REPAIRING)
    found = pulse.pulse(root)
    notices.post(found.notices)
    return replace(found, notices=notices.unread)


@router.post("/notices/dismiss", status_code=204)
def dismiss_notice(notices: BookNotices, request: NoticeRequest) -> None:
    """Take one of the pulse's notices as read."""
    notices.dismiss(request.text)


@router.get("/book")
def get_status(project: OpenBook) -> BookStatus:
    """Show each chapter's state and length."""
    return BookStatus(**status_with_short_titles(project))


@router.post("/book/sync")
def sync_book(project: OpenBook) -> SyncResponse:
    """Save edits that were made in other editors, with no model. A `sync` run then finds what they contradict."""
    return SyncResponse(**sync(project, Progress(), model=False).report())


@router.get("/usage")
def get_usage(project: OpenBook) -> UsageResponse:
    """Show the model calls, tokens and cost so far."""
    return UsageResponse(**usage(project))
