"""What a front end that stays open asks again and again. The work does not grow with the book."""

from dataclasses import dataclass
from pathlib import Path

from core.operations.run_goal import get_goal
from core.project import open_project
from core.storage.journal_lines import JOURNAL
from core.story.run_options import PauseAt


@dataclass(frozen=True)
class Pause:
    """The run waits before `chapter`. `file` has the scene plan, if that is what it waits on."""

    at: PauseAt
    chapter: int
    file: str | None


@dataclass(frozen=True)
class Pulse:
    """`revision` changes whenever the book does, whoever changed it. It is None until the folder holds a book.

    The book is `resumable` while a run has work left, be it stopped, `paused` or still going.
    """

    folder: str
    revision: int | None
    resumable: bool
    paused: Pause | None


def pulse(root: Path) -> Pulse:
    if not (root / JOURNAL).is_file():
        return Pulse(str(root), None, False, None)
    with open_project(root, create=True) as project:
        goal, revision = get_goal(project), project.journal.position() if project.story.exists() else None
    paused = goal.get("paused")
    return Pulse(str(root), revision, bool(goal), Pause(**paused) if paused else None)
