"""The book as a whole: starting it, where it stands, and what it has cost."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query

from core.operations import import_manuscript as importing
from core.operations import pulse
from core.operations.goals import Pause
from core.operations.new import Brief, new_book
from core.operations.status import status
from core.operations.sync import sync
from core.operations.usage import usage
from core.progress import Progress
from core.story.book_size import BookSize
from core.web.routes.given import Book, Folder, Upload
from core.web.shapes import Asked, Impact, Shown

router = APIRouter(tags=["book"])


class LengthMiss(Shown):
    scene: int
    length: int
    target: int


class ChapterStatus(Shown):
    """`read` says against how much of the earlier prose a model has read it for continuity."""

    number: int
    title: str
    status: str
    length: int
    target_length: int
    version: int | None
    locked: bool
    stale: bool
    errors: int
    read: Literal["whole", "part", "no"]
    length_misses: list[LengthMiss]


class Status(Shown):
    """`edited` has the files that are not synced. With `sweep_owed`, no model has looked for what edits broke."""

    title: str
    unit: str
    length: int
    chapters: list[ChapterStatus]
    sweep_owed: bool
    edited: list[str]
    missing: list[str]
    paused: Pause | None


class Premise(Asked):
    premise: str
    title: str | None = None
    language: str | None = None
    chapters: int | None = None
    scenes: int | None = None
    words: int | None = None
    length: int | None = None


class ImportedChapter(Shown):
    number: int
    title: str
    length: int
    opening: str


class ImportedManuscript(Shown):
    title: str | None
    chapters: list[ImportedChapter]
    notices: list[str]


class FileChange(Shown):
    kind: str
    path: str
    chapter: int | None
    was: int | None
    version: int | None
    chapter_id: int | None
    message: str


class SyncResult(Impact):
    changes: list[FileChange]
    stale: list[int]


class Spent(Shown):
    """`cost` is null if a price is not known. `estimated` counts the calls whose tokens the server did not report."""

    calls: int
    failed: int
    estimated: int
    prompt_tokens: int
    cached_tokens: int
    reply_tokens: int
    seconds: float
    cost: float | None


class SpentOnModel(Spent):
    role: str
    model: str


class Usage(Spent):
    models: list[SpentOnModel]


@router.get("/pulse")
def get_pulse(root: Folder) -> pulse.Pulse:
    return pulse.pulse(root)


@router.get("/book")
def get_status(project: Book) -> Status:
    return Status(**status(project))


@router.post("/book", status_code=204)
def start_book(root: Folder, given: Premise) -> None:
    """Start a book in the folder. No model is called."""
    shape = BookSize(given.chapters, given.scenes, given.words, given.length)
    new_book(root, Brief(given.premise, given.title, given.language, shape=shape))


@router.post("/book/import")
def import_manuscript(
    root: Folder, file: Upload, dry_run: bool = False, title: Annotated[str | None, Query(max_length=200)] = None
) -> ImportedManuscript:
    """No model is called. With `dry_run`, it only says how the file would be split."""
    report = importing.preview(file) if dry_run else importing.import_manuscript(root, file, {}, title)
    return ImportedManuscript(**report)


@router.post("/book/sync")
def sync_book(project: Book) -> SyncResult:
    """Take up edits that were made in other editors, with no model. A `sync` run then sweeps for what they broke."""
    return SyncResult(**sync(project, Progress(), model=False).report())


@router.get("/usage")
def get_usage(project: Book) -> Usage:
    return Usage(**usage(project))
