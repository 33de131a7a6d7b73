"""The canon, for drawing."""

from typing import Annotated

from fastapi import APIRouter, Query

from core.operations import charts
from core.story.position import LAST_CHAPTER
from core.web.routes.given import Book

router = APIRouter(prefix="/graph", tags=["graph"])


@router.get("")
def get_graph(project: Book, chapter: Annotated[int | None, Query(ge=0, le=LAST_CHAPTER)] = None) -> charts.Graph:
    """As it stood at the end of `chapter`, or else of the last that is written. 0 is before the story opens."""
    return charts.graph(project, chapter)


@router.get("/appearances")
def list_appearances(project: Book) -> list[charts.Presence]:
    return charts.appearances(project)


@router.get("/threads")
def list_threads(project: Book) -> list[charts.PlotThread]:
    return charts.threads(project)
