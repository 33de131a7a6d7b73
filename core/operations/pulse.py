"""Tell a front end that stays open whether the book has changed. The work does not grow with the book."""

from dataclasses import dataclass
from pathlib import Path

from core.book.change_history import Change, recent_changes
from core.config import load_settings
from core.errors import SagaError
from core.operations.goals import (
    Pause,
    current_pause,
    load_goal,
)
from core.operations.system_errors import explained
from core.project import open_project
from core.storage.database import DATABASE
from core.storage.journal_lines import JOURNAL


@dataclass(frozen=True)
class Pulse:
    """The state of a folder, in brief.

    `revision` changes whenever the book does, whoever changed it. It is None until the folder holds a book.

    The book is `resumable` while a run has work left, be it stopped, `paused` or still going.
    `latest_change` is the one that was last made, undone or redone.

    `trouble` says why the book cannot be opened, and `notices` are what the author should hear of opening it.
    """

    folder: str
    revision: int | None
    resumable: bool
    paused: Pause | None
    latest_change: Change | None = None
    trouble: str | None = None
    notices: tuple[str, ...] = ()


def pulse(root: Path) -> Pulse:
    """Read the revision and the unfinished goal of the book in this folder, if there is one."""
    try:
        with explained():
            return _read(root)
    except SagaError as error:
        return Pulse(str(root), None, False, None, trouble=str(error))


def _read(root: Path) -> Pulse:
    if not ((root / JOURNAL).is_file() or (root / DATABASE).is_file()):
        load_settings(root)
        return Pulse(str(root), None, False, None)
    with open_project(root, create=True) as project:
        goal, revision = load_goal(project), project.journal.position() if project.story.exists() else None
        latest = next(iter(recent_changes(project.database)), None)
        paused = current_pause(project)
    return Pulse(str(root), revision, bool(goal), paused, latest, notices=tuple(project.notices))
