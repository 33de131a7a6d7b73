"""Routes that show and settle what two copies of the book changed in different ways."""

from fastapi import APIRouter

from core.operations.conflicts import OpenConflict, keep_side, open_conflicts
from core.progress import Progress
from core.web.routes.dependencies import OpenBook
from core.web.schemas import Number, RequestBody

router = APIRouter(prefix="/conflicts", tags=["conflicts"])


class SideChoice(RequestBody):
    side: Number


@router.get("")
def list_conflicts(project: OpenBook) -> list[OpenConflict]:
    """List the open conflicts, with what each side has."""
    return open_conflicts(project)


@router.post("/{id}/keep", status_code=204)
def keep_conflict_side(project: OpenBook, id: str, choice: SideChoice) -> None:
    """Settle a conflict for one side, counted from 1."""
    keep_side(project, Progress(), id, choice.side)
