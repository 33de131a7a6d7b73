"""Work that calls a model: start it, watch it, stop it."""

from typing import Annotated

from fastapi import APIRouter, Body, Query

from core.web.routes.given import Book, RunsOfBook
from core.web.run_processes import RunSnapshot
from core.web.tasks import Task

router = APIRouter(prefix="/runs", tags=["runs"])


@router.post("", status_code=202)
def start_run(_project: Book, runs: RunsOfBook, task: Annotated[Task, Body()]) -> RunSnapshot:
    """It goes on whether or not anyone watches. One run at a time holds a book."""
    return runs.start(task)


@router.get("/current")
def watch_run(
    runs: RunsOfBook,
    seen: Annotated[int | None, Query(description="Wait up to a second for a tick other than this.")] = None,
) -> RunSnapshot:
    """The latest run that this server started."""
    return runs.watch(seen)


@router.post("/current/stop")
def stop_run(runs: RunsOfBook) -> RunSnapshot:
    return runs.stop()
