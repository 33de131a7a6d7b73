"""The canon, for drawing."""

from typing import Annotated

from fastapi import APIRouter, Query

from core.operations import exploring
from core.story.position import LAST_CHAPTER
from core.web.routes.given import Book

router = APIRouter(prefix="/graph", tags=["graph"])


@router.get("")
def get_graph(project: Book, chapter: Annotated[int | None, Query(ge=0, le=LAST_CHAPTER)] = None) -> exploring.Graph:
    """As it stood at the end of `chapter`, or else of the last that is written. 0 is before the story opens."""
    return exploring.graph(project, chapter)


@router.get("/appearances")
def list_appearances(project: Book) -> list[exploring.Presence]:
    return exploring.appearances(project)


@router.get("/threads")
def list_threads(project: Book) -> list[exploring.PlotThread]:
    return exploring.threads(project)
