"""Routes that export the book, or its story bible, as a file."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response

from core.operations.export import MEDIA_TYPES, export, known_author, preview_export
from core.story.position import LAST_CHAPTER
from core.web.routes.dependencies import OpenBook, UploadedFile

router = APIRouter(prefix="/export", tags=["export"])

Through = Annotated[int | None, Query(ge=1, le=LAST_CHAPTER, description="The last chapter to take.")]

_FILE: dict[int | str, dict[str, Any]] = {200: {"content": {kind: {} for kind in MEDIA_TYPES.values()}}}


@router.get("", response_class=Response, responses=_FILE)
def export_book(
    project: OpenBook,
    format: Literal["md", "txt", "epub", "docx"],
    bible: bool = False,
    through: Through = None,
    author: str | None = None,
) -> Response:
    """Download the book, or with `bible` its story bible."""
    return _download(export(project, format, bible=bible, through=through, author=author), format)


@router.post("/epub", response_class=Response, responses=_FILE)
def export_with_cover(
    project: OpenBook, cover: UploadedFile, bible: bool = False, through: Through = None, author: str | None = None
) -> Response:
    """Download an EPUB whose cover is the image in the request's body."""
    data = export(project, "epub", bible=bible, through=through, cover=cover.read_bytes(), author=author)
    return _download(data, "epub")


@router.get("/notices")
def list_notices(project: OpenBook, bible: bool = False, through: Through = None) -> list[str]:
    """List what an export would leave out."""
    return preview_export(project, bible=bible, through=through)


@router.get("/author")
def get_author(project: OpenBook) -> str:
    """Give the name that an export has on its title page unless it is given another."""
    return known_author(project)


def _download(data: bytes, form: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="book.{form}"'}
    return Response(data, media_type=MEDIA_TYPES[form], headers=headers)
