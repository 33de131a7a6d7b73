"""Routes for the changes that can be undone."""

from fastapi import APIRouter

from core.operations.undo import Change, list_changes, undo
from core.progress import Progress
from core.web.routes.dependencies import OpenBook

router = APIRouter(prefix="/history", tags=["history"])


@router.get("")
def get_history(project: OpenBook) -> list[Change]:
    """List the recent changes, latest first."""
    return list_changes(project)


@router.post("/{id}/undo")
def undo_change(project: OpenBook, id: str) -> Change:
    """Take a change back. If later work is in its way, that is a 409."""
    return undo(project, Progress(), id)


@router.post("/{id}/redo")
def redo_change(project: OpenBook, id: str) -> Change:
    """Make an undone change again."""
    return undo(project, Progress(), id, redo=True)
