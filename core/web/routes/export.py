"""The book, or its story bible, as a file."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response

from core.operations.export import MEDIA_TYPES, export, notices
from core.story.position import LAST_CHAPTER
from core.web.routes.given import Book, Upload

router = APIRouter(prefix="/export", tags=["export"])

Through = Annotated[int | None, Query(ge=1, le=LAST_CHAPTER, description="The last chapter to take.")]

_FILE: dict[int | str, dict[str, Any]] = {200: {"content": {kind: {} for kind in MEDIA_TYPES.values()}}}


@router.get("", response_class=Response, responses=_FILE)
def export_book(
    project: Book,
    format: Literal["md", "txt", "epub", "docx"],
    bible: bool = False,
    through: Through = None,
    author: str | None = None,
) -> Response:
    return _download(export(project, format, bible=bible, through=through, author=author), format)


@router.post("/epub", response_class=Response, responses=_FILE)
def export_with_cover(
    project: Book, cover: Upload, bible: bool = False, through: Through = None, author: str | None = None
) -> Response:
    """The body is the cover."""
    data = export(project, "epub", bible=bible, through=through, cover=cover.read_bytes(), author=author)
    return _download(data, "epub")


@router.get("/notices")
def list_notices(project: Book) -> list[str]:
    """What an export would not hold."""
    return notices(project)


def _download(data: bytes, form: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="book.{form}"'}
    return Response(data, media_type=MEDIA_TYPES[form], headers=headers)
