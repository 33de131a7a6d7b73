"""Routes for the book as a whole: starting it, where it stands, and what it has cost."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query

from core.operations import import_manuscript, pulse
from core.operations.goals import Pause
from core.operations.new import Brief, new_book
from core.operations.status import status
from core.operations.sync import sync
from core.operations.usage import usage
from core.progress import Progress
from core.story.book_size import BookSize
from core.web.routes.dependencies import BookFolder, OpenBook, UploadedFile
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


class NewBookRequest(RequestBody):
    premise: str
    title: str | None = None
    language: str | None = None
    chapters: int | None = None
    scenes: int | None = None
    words: int | None = None
    length: int | None = None


class ImportedChapter(ResponseBody):
    number: int
    title: str
    length: int
    opening: str


class LeftOutOfImport(ResponseBody):
    what: str
    reason: str
    length: int
    opening: str
    kept_in: str | None


class ImportedNote(ResponseBody):
    title: str
    type: str
    length: int


class ImportedManuscript(ResponseBody):
    title: str | None
    chapters: list[ImportedChapter]
    notices: list[str]
    left_out: list[LeftOutOfImport]
    lore: list[ImportedNote]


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
def get_pulse(root: BookFolder) -> pulse.Pulse:
    """Tell cheaply whether the book has changed, is paused or can be resumed. The page polls this."""
    return pulse.pulse(root)


@router.get("/book")
def get_status(project: OpenBook) -> BookStatus:
    """Show each chapter's state and length."""
    return BookStatus(**status(project))


@router.post("/book", status_code=204)
def start_book(root: BookFolder, request: NewBookRequest) -> None:
    """Start a book in the folder. No model is called."""
    shape = BookSize(request.chapters, request.scenes, request.words, request.length)
    new_book(root, Brief(request.premise, request.title, request.language, shape=shape))


@router.post("/book/import", operation_id="import_manuscript")
def import_book(
    root: BookFolder,
    file: UploadedFile,
    dry_run: bool = False,
    title: Annotated[str | None, Query(max_length=200)] = None,
) -> ImportedManuscript:
    """Start a book from an uploaded manuscript.

    No model is called. With `dry_run`, it only says how the file would be split.
    """
    report = import_manuscript.preview(file) if dry_run else import_manuscript.import_manuscript(root, file, {}, title)
    return ImportedManuscript(**report)


@router.post("/book/sync")
def sync_book(project: OpenBook) -> SyncResponse:
    """Save edits that were made in other editors, with no model. A `sync` run then finds what they contradict."""
    return SyncResponse(**sync(project, Progress(), model=False).report())


@router.get("/usage")
def get_usage(project: OpenBook) -> UsageResponse:
    """Show the model calls, tokens and cost so far."""
    return UsageResponse(**usage(project))
