"""What the operations that call a model share: locking the book, running towards a goal, and the outcome."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from core.operations.goals import (
    Goal,
    WriteGoal,
    save_goal,
    unfinished_writing,
)
from core.progress import Progress
from core.project import Project
from core.storage.locks import lock_book
from core.sync.edits import apply_edits
from core.sync.impact import Impact

if TYPE_CHECKING:
    from core.langgraph.runner import Runner


@dataclass(frozen=True)
class Revision:
    """What a revision came to. `version` equals `was` if nothing better was found."""

    chapter: int
    was: int | None
    version: int | None
    errors_before: int
    errors: int


@dataclass(frozen=True)
class Rewritten:
    """What a rewrite came to. `version` is the current one, and `takes` has the version that each take came to."""

    chapter: int
    was: int | None
    version: int | None
    takes: list[int]


@dataclass(frozen=True)
class Outcome:
    """What a run did."""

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
def book_locked(project: Project, progress: Progress) -> Iterator[None]:
    """Lock the book against other runs, and store the author's edits first."""
    with lock_book(project.root):
        project.journal.catch_up()
        apply_edits(project, progress)
        yield


@contextmanager
def run_towards(project: Project, progress: Progress, goal: Goal) -> Iterator["Runner"]:
    """Store the goal, give a runner for it, and clear the goal if the block ends well.

    The goal is noted before the seconds that LangGraph takes to import, so a run stopped then resumes too.

    Writing that was paused or stopped stays the goal after a run that only plans, rewrites or revises.
    """
    then = None if isinstance(goal, WriteGoal) and goal.last_chapter > 0 else unfinished_writing(project)
    save_goal(project, goal.model_copy(update={"then": then}))
    from core.langgraph.runner import open_runner

    with open_runner(project, progress) as runner:
        yield runner
    save_goal(project, then)
