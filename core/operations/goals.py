"""What a run is to do, as a typed value that is stored so that `resume` can finish it."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from core.book.scene_plan import planned_chapter_id
from core.config import load_settings
from core.errors import StoppedError
from core.progress import Progress
from core.project import Project
from core.story.findings import Finding
from core.story.run_options import PauseAt, Pauses, Rewrite

if TYPE_CHECKING:
    from core.estimate import Confirm, Estimate

_KEY = "run_goal"
_STOP_AFTER = "stop_after_chapter"
_LEEWAY = 1.25
"""What is left of a run may grow this much past what the author agreed to, before they are asked again."""
_KEPT_FLAGS = ("model.name", "run.max_tokens", "run.max_cost", "writing.length_tolerance")
"""A book may come from a stranger, so nothing that it stores may name a server."""


class Pause(BaseModel):
    """Where a run waits: before `chapter`. `file` has the scene plan, if that is what it waits on."""

    at: PauseAt
    chapter: int
    file: str | None


class Agreement(BaseModel):
    """The size of the long paid run that the author agreed to."""

    tokens: int
    cost: float | None

    def covers(self, estimate: "Estimate") -> bool:
        """Whether work of this size needs no new consent. A dearer model or a longer book may."""
        if self.cost is None or estimate.cost is None:
            return self.cost == estimate.cost and estimate.tokens <= self.tokens * _LEEWAY
        return estimate.cost <= self.cost * _LEEWAY


class _Goal(BaseModel):
    """What every goal has. Aliases are the names under which goals are stored."""

    model_config = ConfigDict(frozen=True, validate_by_name=True, serialize_by_alias=True)

    flags: dict[str, Any] | None = None
    """The settings that the command was given."""
    agreed: Agreement | None = None
    then: "WriteGoal | None" = None
    """Writing that was paused or stopped, and is the goal again once this one is reached."""


class WriteGoal(_Goal):
    """Plan the book and write up to `last_chapter`, which is 0 to only plan. `last_id` finds it again if it moves."""

    last_chapter: int = Field(alias="write")
    last_id: int | None = None
    pause_at: Pauses = None
    paused: Pause | None = None


class ReviseGoal(_Goal):
    """Mend these findings, or with none every error, in the chapter whose current attempt is `attempt`."""

    findings: tuple[Finding, ...] = Field(alias="revise")
    attempt: str


class RewriteGoal(_Goal):
    """Rewrite as the author asked, in the chapter whose current attempt is `attempt`."""

    request: Rewrite = Field(alias="rewrite")
    attempt: str


Goal = WriteGoal | ReviseGoal | RewriteGoal


def load_goal(project: Project) -> Goal | None:
    """Load the goal that a run has not reached yet, if there is one."""
    stored = project.database.meta(_KEY)
    goal = TypeAdapter[Goal](Goal).validate_python(stored) if stored else None
    pause = goal.paused if isinstance(goal, WriteGoal) else None
    if goal and pause and not pause.file and (due := project.chapters.next_unwritten()):
        # Chapters may have come, gone or moved during the pause.
        return goal.model_copy(update={"paused": pause.model_copy(update={"chapter": due.number})})
    return goal


def save_goal(project: Project, goal: Goal | None) -> None:
    """Store the goal, or with None clear it. One that has no flags yet gets this command's."""
    if goal and goal.flags is None:
        goal = goal.model_copy(update={"flags": _flags(project)})
    project.database.put_meta(_KEY, goal and goal.model_dump(mode="json"))


def unfinished_writing(project: Project) -> WriteGoal | None:
    """Return the writing that was paused or stopped, even if other work has been begun since."""
    goal = load_goal(project)
    if isinstance(goal, WriteGoal) and goal.last_chapter > 0:
        return goal
    return goal.then if goal else None


def require_consent(
    confirm: "Confirm", estimate: "Estimate", agreed: Agreement | None, refusal: str
) -> Agreement | None:
    """Have the estimate confirmed, and return what to store with the goal, so that resuming does not ask again."""
    if not confirm(estimate := replace(estimate, is_agreed=bool(agreed and agreed.covers(estimate)))):
        raise StoppedError(refusal)
    return Agreement(tokens=estimate.tokens, cost=estimate.cost) if estimate.needs_consent else agreed


def set_stop_after(project: Project, chapter_id: int | None) -> None:
    """Have writing end once this chapter is accepted, or with None go on to its goal. A run may be going."""
    project.database.put_meta(_STOP_AFTER, chapter_id)


def stop_after(project: Project) -> int | None:
    """Return the id of the chapter after which writing is to end, short of its goal."""
    chapter_id: int | None = project.database.meta(_STOP_AFTER)
    return chapter_id


def current_pause(project: Project) -> Pause | None:
    """Return where writing waits for the author, if it does. A scene plan follows its chapter if that moves."""
    pause = goal.paused if isinstance(goal := load_goal(project), WriteGoal) else None
    slot = project.chapters.find(planned_chapter_id(pause.file) or 0) if pause and pause.file else None
    return pause.model_copy(update={"chapter": slot.number}) if pause and slot else pause


def paused_plan_file(project: Project) -> str | None:
    """Return the path of the scene plan that writing waits on, if that file is there."""
    pause = current_pause(project)
    return pause.file if pause and pause.file in project.working_files.list_folder("story") else None


def restore_flags(project: Project, progress: Progress, goal: Goal) -> None:
    """Use the model and caps that the goal was set with, unless others are given.

    The goal is stored in the book, so it can only lower the caps in the user's config.
    """
    if kept := {name: value for name, value in (goal.flags or {}).items() if name in _KEPT_FLAGS}:
        stored = load_settings(project.root, kept, project.settings.variables)
        caps = stored.within_own_caps(stored.flags.run).model_dump(exclude_unset=True)
        kept |= {f"run.{name}": cap for name, cap in caps.items()}
        flags = kept | _flags(project)
        project.settings = load_settings(project.root, flags, project.settings.variables)
        progress.step(f"Going on with {', '.join(f'{name} = {value}' for name, value in flags.items())}")


def _flags(project: Project) -> dict[str, Any]:
    tables = project.settings.flags.model_dump(exclude_unset=True)
    given = {f"{table}.{key}": value for table, values in tables.items() for key, value in values.items()}
    return {name: "off" if value is None else value for name, value in given.items()}
