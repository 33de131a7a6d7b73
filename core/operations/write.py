"""Plan a book, write its chapters, and carry on after any stop."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from core.errors import InputError, StoppedError
from core.langgraph.checkpoints import open_checkpoints
from core.langgraph.run import Run
from core.langgraph.runner import Runner
from core.llm.models import Models
from core.operations.estimate import Estimate, estimate_run
from core.progress import Progress
from core.project import CHECKPOINTS, Project
from core.storage.database import get_meta, set_meta
from core.storage.lock import hold_book
from core.story.plan import MAX_CHAPTERS

_GOAL = "run_goal"
"""The chapter that the latest run was to reach, or 0 if it was only to plan."""

_PLANNING_PASSES = 3

Confirm = Callable[[Estimate], bool]


@dataclass(frozen=True)
class Outcome:
    planned: bool
    written: list[int]


def plan(project: Project, progress: Progress, confirm: Confirm | None = None) -> Outcome:
    """Fill in the story files, and stop before any prose."""
    with _held(project, progress):
        return _work(project, progress, 0, confirm)


def write(project: Project, progress: Progress, count: int | None = None, confirm: Confirm | None = None) -> Outcome:
    """Write `count` more chapters, or all the rest. `confirm` sees an estimate first, and may call the run off."""
    if count is not None and count < 1:
        raise InputError("--count must be 1 or more.")
    with _held(project, progress):
        unwritten = [slot.number for slot in project.chapters.slots() if slot.version is None]
        return _work(project, progress, unwritten[:count][-1] if count and unwritten else MAX_CHAPTERS, confirm)


def resume(project: Project, progress: Progress, confirm: Confirm | None = None) -> Outcome:
    """Finish what the latest `plan` or `write` set out to do."""
    with _held(project, progress):
        with project.database.reading() as connection:
            goal = get_meta(connection, _GOAL)
        return Outcome(False, []) if goal is None else _work(project, progress, goal, confirm)


@contextmanager
def _held(project: Project, progress: Progress) -> Iterator[None]:
    with hold_book(project.root):
        project.journal.catch_up()
        _take_edits(project, progress)
        for path in project.working.edited():
            progress.notice(f"You changed {path}. It is left as it is, and later chapters follow the stored version.")
        yield


def _take_edits(project: Project, progress: Progress) -> None:
    project.working.publish()
    for path in project.story.sync():
        progress.step(f"Took up your changes to {path}")


def _work(project: Project, progress: Progress, goal: int, confirm: Confirm | None) -> Outcome:
    due = [slot for slot in project.chapters.slots() if slot.version is None and slot.number <= goal]
    planned = False
    written: list[int] = []
    if not due and project.story.load().is_planned:
        return Outcome(planned, written)
    with closing(Models(project.settings, project.database, project.replies, progress)) as models:
        if confirm and not confirm(estimate_run(project, models.endpoints, due)):
            raise StoppedError("Nothing was started. To write fewer chapters at a time, give --count.")
        _set_goal(project, goal)
        with open_checkpoints(project.root / CHECKPOINTS) as saver:
            runner = Runner(Run(project, models, progress), saver)
            while True:
                planned |= _complete_plan(project, runner)
                slot = project.chapters.next_unwritten()
                if slot is None or slot.number > goal:
                    break
                if project.working.is_edited(slot.path):
                    raise InputError(f"{slot.path} holds text that SAGA did not write. Move it away to go on.")
                runner.write(slot)
                written.append(slot.number)
                _take_edits(project, progress)
    _set_goal(project, None)
    return Outcome(planned, written)


def _complete_plan(project: Project, runner: Runner) -> bool:
    """Whether there was anything to plan. A pass is repeated only if the author edited the story during it."""
    for passes in range(_PLANNING_PASSES):
        if project.story.load().is_planned:
            return passes > 0
        runner.plan()
    raise StoppedError("The files in story/ kept changing while they were being planned. Finish your edits first.")


def _set_goal(project: Project, goal: int | None) -> None:
    with project.database.transaction() as connection:
        set_meta(connection, _GOAL, goal)
