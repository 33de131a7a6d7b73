"""Routes that start, watch and stop work that calls a model."""

from typing import Annotated

from fastapi import APIRouter, Body, Query

from core.operations import write
from core.web.routes.dependencies import BookReader, BookRuns, OpenBook
from core.web.run_processes import RunSnapshot
from core.web.tasks import Task

router = APIRouter(prefix="/runs", tags=["runs"])


@router.post("", status_code=202)
def start_run(_project: OpenBook, runs: BookRuns, reader: BookReader, task: Annotated[Task, Body()]) -> RunSnapshot:
    """Start a run. It goes on whether or not anyone watches. One run at a time holds a book."""
    reader.stop()
    return runs.start(task)


@router.get("/current")
def watch_run(
    runs: BookRuns,
    seen: Annotated[int | None, Query(description="Wait up to a second for a tick other than this.")] = None,
) -> RunSnapshot:
    """Get the state of the latest run that this server started."""
    return runs.watch(seen)


@router.post("/current/stop")
def stop_run(runs: BookRuns) -> RunSnapshot:
    """Stop the run. Finished steps are kept."""
    return runs.stop()


@router.post("/current/finish-chapter")
def end_run_after_chapter(project: OpenBook, runs: BookRuns) -> RunSnapshot:
    """Have the run end once the chapter in hand is accepted. The rest of it can be resumed."""
    write.end_after_this_chapter(project)
    return runs.mark_last_chapter()


@router.delete("/unfinished", status_code=204)
def abandon_run(project: OpenBook) -> None:
    """Forget what a paused or stopped run had left to do."""
    write.abandon_run(project)


@router.delete("/scene-plan", status_code=204)
def discard_scene_plan(project: OpenBook) -> None:
    """Put away the scene plan that a run waits on, so that resuming plans the chapter again."""
    write.discard_scene_plan(project)
