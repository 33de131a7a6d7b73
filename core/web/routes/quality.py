"""The checks, and the author's answers to them."""

from fastapi import APIRouter

from core.operations.check import check, dismiss
from core.web.routes.given import Book
from core.web.shapes import Asked, Finding, Ids, Number

router = APIRouter(prefix="/quality", tags=["quality"])


class Dismissal(Asked):
    ids: Ids


@router.get("/findings")
def list_findings(project: Book, chapter: Number | None = None) -> list[Finding]:
    """As `saga check`. No model is called."""
    return [Finding(**finding.report()) for finding in check(project, chapter)]


@router.post("/dismiss")
def dismiss_findings(project: Book, dismissal: Dismissal) -> list[Finding]:
    """Mark findings as intended. `/review/undo` takes that back."""
    return [Finding(**finding.report()) for finding in dismiss(project, dismissal.ids)]
