"""What the operations on chapters and scenes share: a working copy of the book, and committing it as one undo."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from core.errors import StoppedError
from core.operations.goals import current_pause, load_goal
from core.operations.undo import undoable
from core.progress import Progress
from core.project import Project
from core.storage.locks import is_run_going
from core.sync.arrangement import Arrangement
from core.sync.edits import apply_edits


@dataclass(frozen=True)
class Arranged:
    """What was done, in words, and the chapter and scene that the author would now look at."""

    message: str
    chapter_id: int
    chapter: int
    scene: int | None = None


@contextmanager
def open_arrangement(project: Project, progress: Progress) -> Iterator[Arrangement]:
    """Store the author's edits, and give a working copy of the book. Nothing else changes the book meanwhile."""
    with project.working_files.edit_lock:
        apply_edits(project, progress)
        yield Arrangement(project)


def commit_arrangement(
    project: Project, book: Arrangement, done: str, chapter_id: int, scene: int | None = None
) -> Arranged:
    """Commit the working copy as one change that can be undone. `done` says what it was."""
    order = [entry.id for entry in book.entries]
    if order != [slot.id for slot in project.chapters.slots()]:
        _require_no_writing(project, order)
    with undoable(project, done):
        book.commit()
    return Arranged(f"{done}.", chapter_id, order.index(chapter_id) + 1, scene)


def _require_no_writing(project: Project, order: list[int]) -> None:
    """Refuse a new order of chapters under a model that is writing, or under a scene plan that waits for approval."""
    if load_goal(project) and is_run_going(project.root):
        raise StoppedError(
            "Chapters cannot be added, moved or removed while the model is writing. Wait for it, or stop it first."
        )
    pause, was = current_pause(project), [slot.id for slot in project.chapters.slots()]
    if pause and pause.file and order[pause.chapter - 1 : pause.chapter] != was[pause.chapter - 1 : pause.chapter]:
        raise StoppedError(
            f"The scenes of chapter {pause.chapter} wait for your approval, and were planned for that place in the "
            "book. Nothing was changed. Approve them or give up that run, and then do this."
        )
