"""Routes that give the canon as a graph and as charts."""

from typing import Annotated

from fastapi import APIRouter, Query

from core.operations import charts
from core.operations.shared_scenes import SharedScenes, shared_scenes
from core.story.position import LAST_CHAPTER
from core.web.routes.dependencies import OpenBook

router = APIRouter(prefix="/graph", tags=["graph"])


@router.get("")
def get_graph(project: OpenBook, chapter: Annotated[int | None, Query(ge=0, le=LAST_CHAPTER)] = None) -> charts.Graph:
    """Get the canon at the end of `chapter`, or else of the last that is written. 0 is before the story opens."""
    return charts.graph(project, chapter)


@router.get("/appearances")
def list_appearances(project: OpenBook) -> list[charts.Presence]:
    """List the chapters that each entity appears in."""
    return charts.appearances(project)


@router.get("/threads")
def list_threads(project: OpenBook) -> list[charts.PlotThread]:
    """List the plot threads, with the chapters that they span."""
    return charts.threads(project)


@router.get("/shared")
def list_shared_scenes(
    project: OpenBook,
    one: Annotated[str, Query(max_length=300, examples=["Character:Mara"])],
    other: Annotated[str, Query(max_length=300, examples=["Character:Tom"])],
    chapter: Annotated[int, Query(ge=0, le=LAST_CHAPTER)] = LAST_CHAPTER,
    skip: Annotated[int, Query(ge=0, le=10**6)] = 0,
    most: Annotated[int, Query(ge=1, le=50)] = 10,
) -> SharedScenes:
    """List the scenes that two nodes share up to `chapter`, each with a passage that has both."""
    return shared_scenes(project, one, other, chapter, slice(skip, skip + most))
