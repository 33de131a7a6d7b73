"""What the operations that call a model share: holding the book, and remembering what a run set out to do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from core.config import load_settings
from core.progress import Progress
from core.project import Project
from core.storage.database import set_meta
from core.storage.locks import lock_book
from core.sync.edits import apply_edits
from core.sync.impact import Impact

if TYPE_CHECKING:
    from core.langgraph.runner import Runner

Goal = dict[str, Any]
"""One of `write` (the chapter to reach, or 0 to plan), `revise` and `rewrite`, with what that needs."""

_GOAL = "run_goal"
_KEPT_FLAGS = ("model.name", "run.max_tokens", "run.max_cost", "writing.length_tolerance")
"""A book may come from a stranger, so nothing that it stores may name a server."""


@dataclass(frozen=True)
class Revision:
    """`version` equals `was` if nothing better was found."""

    chapter: int
    was: int | None
    version: int | None
    errors_before: int
    errors: int


@dataclass(frozen=True)
class Rewritten:
    """`version` is the current one, and `takes` has the version that each take came to."""

    chapter: int
    was: int | None
    version: int | None
    takes: list[int]


@dataclass(frozen=True)
class Outcome:
    planned: bool = False
    written: list[int] = field(default_factory=list)
    revision: Revision | None = None
    rewritten: Rewritten | None = None
    overtaken: bool = False
    """Whether the author edited the chapter during its revision or rewrite, which is then not the current version."""
    impact: Impact = field(default_factory=Impact)
    swept: bool = False
    """Whether it finished a sweep that earlier edits had left owed."""

    def report(self) -> dict[str, Any]:
        return asdict(self) | self.impact.report()


@contextmanager
def held(project: Project, progress: Progress) -> Iterator[None]:
    with lock_book(project.root):
        project.journal.catch_up()
        apply_edits(project, progress)
        yield


@contextmanager
def running(project: Project, progress: Progress, goal: Goal) -> Iterator["Runner"]:
    """The goal is noted before the seconds that LangGraph takes to import, so a run stopped then resumes too.

    Writing that was paused or stopped stays the goal after a run that only plans, rewrites or revises.
    """
    earlier = get_goal(project)
    writing = earlier if earlier.get("write") else earlier.get("then")
    then = None if goal.get("write") else writing
    set_goal(project, goal | {"then": then})
    from core.langgraph.runner import open_runner

    with open_runner(project, progress) as runner:
        yield runner
    set_goal(project, then)


def get_goal(project: Project) -> Goal:
    return project.database.meta(_GOAL) or {}


def set_goal(project: Project, goal: Goal | None) -> None:
    with project.database.transaction() as connection:
        set_meta(connection, _GOAL, goal and {"flags": _flags(project), **goal})


def take_up_flags(project: Project, progress: Progress, goal: Goal) -> None:
    """Use the model and caps that the goal was set with, unless others are given."""
    if kept := {name: value for name, value in goal.get("flags", {}).items() if name in _KEPT_FLAGS}:
        flags = kept | _flags(project)
        project.settings = load_settings(project.root, flags, project.settings.variables)
        progress.step(f"Going on with {', '.join(f'{name} = {value}' for name, value in flags.items())}")


def _flags(project: Project) -> dict[str, Any]:
    tables = project.settings.flags.model_dump(exclude_unset=True)
    given = {f"{table}.{key}": value for table, values in tables.items() for key, value in values.items()}
    return {name: "off" if value is None else value for name, value in given.items()}
