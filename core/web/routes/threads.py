"""Routes for the grid of threads. A thread is named in the body, since a name may hold any character."""

from typing import Literal

from fastapi import APIRouter

from core.operations import edit_threads
from core.operations.thread_grid import ThreadFields, ThreadGrid, thread_grid
from core.story.plan import ChapterNumber, Clue, Name
from core.web.routes.dependencies import OpenBook
from core.web.schemas import RequestBody

router = APIRouter(prefix="/threads", tags=["threads"])


class ThreadChangeRequest(RequestBody):
    """A new thread, or a change to the one that `was`. If a field that it changes no longer holds that, it is a 409."""

    was: ThreadFields | None
    fields: ThreadFields


class NamedThreadRequest(RequestBody):
    thread: Name


class RevealRequest(NamedThreadRequest):
    reveal: ChapterNumber | Literal["later"] | None


class ClueChangeRequest(NamedThreadRequest):
    """With no `was`, a clue is added. With no `clue`, one is removed."""

    was: Clue | None
    clue: Clue | None


@router.get("")
def get_thread_grid(project: OpenBook) -> ThreadGrid:
    """Get every thread, with its clues, its reveal and what the prose has of it, by chapter."""
    return thread_grid(project)


@router.post("", status_code=204)
def save_thread(project: OpenBook, change: ThreadChangeRequest) -> None:
    """Add a thread, or change its name, its truth or who knows it."""
    edit_threads.save_thread(project, change.was, change.fields)


@router.post("/remove", status_code=204)
def remove_thread(project: OpenBook, named: NamedThreadRequest) -> None:
    """Take a thread out of the plan."""
    edit_threads.remove_thread(project, named.thread)


@router.post("/reveal", status_code=204)
def set_reveal(project: OpenBook, change: RevealRequest) -> None:
    """Set the chapter of a thread's reveal."""
    edit_threads.set_reveal(project, change.thread, change.reveal)


@router.post("/clue", status_code=204)
def change_clue(project: OpenBook, change: ClueChangeRequest) -> None:
    """Add, reword, move or remove a clue."""
    edit_threads.change_clue(project, change.thread, change.was, change.clue)
