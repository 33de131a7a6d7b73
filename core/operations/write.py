"""Plan a book, write and revise its chapters, and carry on after any stop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from core.config import load_settings
from core.errors import InputError, StoppedError
from core.manuscript.chapters import Slot
from core.operations.check import check
from core.operations.estimate import Estimate, estimate_run
from core.progress import Progress
from core.project import Project
from core.storage.database import get_meta, set_meta
from core.storage.lock import hold_book
from core.story.plan import MAX_CHAPTERS, Story
from core.story.shape import extended

if TYPE_CHECKING:
    from core.langgraph.runner import Runner

_GOAL = "run_goal"
"""What the latest run set out to do: `{"write": the chapter to reach, or 0 to plan}` or `{"revise": a chapter}`."""
_KEPT_FLAGS = ("model.name", "run.max_tokens", "run.max_cost", "writing.length_tolerance")
"""A book may come from a stranger, so nothing that it stores may name a server."""

Confirm = Callable[[Estimate], bool]


@dataclass(frozen=True)
class Revision:
    """`version` equals `was` if nothing better was found."""

    chapter: int
    was: int | None
    version: int | None
    errors_before: int
    errors: int


@dataclass(frozen=True)
class Outcome:
    planned: bool = False
    written: list[int] = field(default_factory=list)
    revision: Revision | None = None


def plan(project: Project, progress: Progress, confirm: Confirm | None = None) -> Outcome:
    """Read any imported chapters and fill in the story files, and stop before any prose."""
    with _held(project, progress):
        return _write(project, progress, project.story.load(), 0, confirm)


def write(project: Project, progress: Progress, count: int | None = None, confirm: Confirm | None = None) -> Outcome:
    """Write `count` more chapters, or all the rest. `confirm` sees an estimate first, and may call the run off.

    The outline of an ongoing book is lengthened as needed, by one chapter if there is no `count`.
    """
    if count is not None and count < 1:
        raise InputError("--count must be 1 or more.")
    with _held(project, progress):
        story, lacking = project.story.load(), (count or 1) - len(_unwritten(project, project.story.load()))
        if story.bible.ongoing and lacking > 0:
            origins = {version.origin for version, _ in project.chapters.versions(story.chapters[-1].id)}
            story = extended(story, lacking, project.story.next_chapter_id(), new_act="import" in origins)
        due = _unwritten(project, story)[:count]
        return _write(project, progress, story, due[-1] if count and due else MAX_CHAPTERS, confirm)


def revise(project: Project, progress: Progress, number: int) -> Outcome:
    """Rewrite the paragraphs of an accepted chapter that have errors, and keep the result only if it is better."""
    with _held(project, progress):
        return _revise(project, progress, number)


def resume(project: Project, progress: Progress, confirm: Confirm | None = None) -> Outcome:
    """Finish what the latest run set out to do, with its model and caps unless others are given."""
    with _held(project, progress):
        with project.database.reading() as connection:
            goal = get_meta(connection, _GOAL) or {}
        if kept := {name: value for name, value in goal.get("flags", {}).items() if name in _KEPT_FLAGS}:
            flags = kept | _flags(project)
            project.settings = load_settings(project.root, flags, project.settings.variables)
            progress.step(f"Going on with {', '.join(f'{name} = {value}' for name, value in flags.items())}")
        if "revise" in goal:
            return _revise(project, progress, goal["revise"])
        return _write(project, progress, project.story.load(), goal["write"], confirm) if goal else Outcome()


@contextmanager
def _held(project: Project, progress: Progress) -> Iterator[None]:
    with hold_book(project.root):
        project.journal.catch_up()
        _take_edits(project, progress)
        for path in (path for path in project.working.edited() if path.startswith("chapters/")):
            progress.notice(f"You changed {path}. It is left as it is, and later chapters follow the stored version.")
        yield


def _take_edits(project: Project, progress: Progress) -> None:
    project.working.publish()
    for path in project.story.sync():
        progress.step(f"Took up your changes to {path}")


def _unwritten(project: Project, story: Story) -> list[int]:
    written = {slot.number for slot in project.chapters.slots() if slot.version}
    return [number for number in range(1, len(story.chapters) + 1) if number not in written]


def _flags(project: Project) -> dict[str, Any]:
    tables = project.settings.flags.model_dump(exclude_unset=True)
    given = {f"{table}.{key}": value for table, values in tables.items() for key, value in values.items()}
    return {name: "off" if value is None else value for name, value in given.items()}


@contextmanager
def _running(project: Project, progress: Progress, goal: dict[str, int]) -> Iterator["Runner"]:
    """The goal is noted before the seconds that LangGraph takes to import, so a run stopped then resumes too."""
    _set_goal(project, {**goal, "flags": _flags(project)})
    from core.langgraph.runner import open_runner

    with open_runner(project, progress) as runner:
        yield runner
    _set_goal(project, None)


def _write(project: Project, progress: Progress, story: Story, goal: int, confirm: Confirm | None) -> Outcome:
    """`story` is the current one, or a longer one that becomes current once the author has agreed."""
    due, written = [number for number in _unwritten(project, story) if number <= goal], []
    if not due and story.is_planned and not project.chapters.stale():
        return Outcome()
    if confirm and not confirm(estimate_run(project, story, due)):
        raise StoppedError("Nothing was started. To write fewer chapters at a time, give --count.")
    if story != project.story.load():
        if project.story.sync():
            raise StoppedError("You changed story/ meanwhile, so nothing was started.")
        project.story.commit_plan(story)
        project.working.publish()
    with _running(project, progress, {"write": goal}) as runner:
        runner.plan()
        while (slot := project.chapters.next_unwritten()) and slot.number <= goal:
            _require_untouched(project, slot)
            runner.write(slot)
            written.append(slot.number)
            _take_edits(project, progress)
            runner.plan()
    return Outcome(not story.is_planned, written)


def _revise(project: Project, progress: Progress, number: int) -> Outcome:
    def errors() -> int:
        return sum(finding.severity == "error" for finding in check(project, number))

    slot, before = project.chapters.by_number(number), errors()
    if not before:
        return Outcome(revision=Revision(number, slot.version, slot.version, 0, 0))
    _require_untouched(project, slot)
    with _running(project, progress, {"revise": number}) as runner:
        runner.revise(slot)
    return Outcome(revision=Revision(number, slot.version, project.chapters.by_id(slot.id).version, before, errors()))


def _require_untouched(project: Project, slot: Slot) -> None:
    if project.working.is_edited(slot.path):
        raise InputError(f"{slot.path} holds text that SAGA did not put there. Move the file away to go on.")


def _set_goal(project: Project, goal: dict[str, Any] | None) -> None:
    with project.database.transaction() as connection:
        set_meta(connection, _GOAL, goal)
