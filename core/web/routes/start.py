"""Routes that start a book in an empty folder."""

from contextlib import nullcontext
from typing import Annotated

from fastapi import APIRouter, Query

from core.operations import import_manuscript
from core.operations.import_manuscript import SplitOptions
from core.operations.new import Brief, new_book
from core.story.book_size import BookSize
from core.web.routes.dependencies import BookFolder, UploadedFile
from core.web.schemas import RequestBody, ResponseBody

router = APIRouter(tags=["book"])


class NewBookRequest(RequestBody):
    premise: str
    title: str | None = None
    language: str | None = None
    chapters: int | None = None
    scenes: int | None = None
    words: int | None = None
    length: int | None = None


class BlankBookRequest(RequestBody):
    title: str | None = None
    language: str | None = None


class ImportedChapter(ResponseBody):
    """`found_as` has the chapter's number before any was joined, and then the numbers of those joined to it."""

    number: int
    found_as: list[int]
    scene_lengths: list[int]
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
    language: str
    unit: str
    encodings: list[str]
    front_matter: int
    back_matter: int
    chapters: list[ImportedChapter]
    notices: list[str]
    left_out: list[LeftOutOfImport]
    lore: list[ImportedNote]


@router.post("/book", status_code=204)
def start_book(root: BookFolder, request: NewBookRequest) -> None:
    """Start a book in the folder. No model is called."""
    shape = BookSize(request.chapters, request.scenes, request.words, request.length)
    new_book(root, Brief(request.premise, request.title, request.language, shape=shape))


@router.post("/book/blank", status_code=204)
def start_blank_book(root: BookFolder, request: BlankBookRequest) -> None:
    """Start a book of one empty chapter, for the author to write."""
    new_book(root, Brief(None, request.title, request.language, shape=BookSize(chapters=1), by_hand=True))


@router.post("/book/import", operation_id="import_manuscript")
def import_book(
    root: BookFolder,
    file: UploadedFile,
    dry_run: bool = False,
    title: Annotated[str | None, Query(max_length=200)] = None,
    language: Annotated[str | None, Query(max_length=100)] = None,
    encoding: Annotated[str | None, Query(max_length=100)] = None,
    folder: Annotated[bool, Query(description="The file is a zip, which is read as the folder that it holds.")] = False,
    matter_as_chapters: bool = False,
    split_at: Annotated[str | None, Query(max_length=200)] = None,
    split_scenes: bool = False,
    join: Annotated[list[int] | None, Query()] = None,
) -> ImportedManuscript:
    """Start a book from an uploaded manuscript, with the options of `saga import`.

    No model is called. With `dry_run`, it only says how the file would be split.
    """
    split = SplitOptions(matter_as_chapters, split_at, split_scenes, tuple(join or ()))
    with import_manuscript.unpacked_folder(file) if folder else nullcontext(file) as source:
        if dry_run:
            report = import_manuscript.preview(source, encoding, split)
        else:
            report = import_manuscript.import_manuscript(root, source, {}, title, language, encoding, split)
    return ImportedManuscript(**report)
