"""What a front end that stays open asks again and again. Each answer is cheap."""

from pathlib import Path

from core.operations.running import get_goal
from core.project import Project
from core.storage.journal_lines import JOURNAL


def revision(root: Path) -> int | None:
    """Every lasting change lengthens the journal. None if the folder holds no book."""
    journal = root / JOURNAL
    return (journal.stat().st_size or None) if journal.is_file() else None


def is_resumable(project: Project) -> bool:
    """Whether a run has set out to do something, and has not done it yet."""
    return bool(get_goal(project))
