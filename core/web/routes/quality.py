"""The findings, and those of the author's answers to them that call no model."""

from fastapi import APIRouter

from core.operations import revise_all
from core.operations.check import check, dismiss
from core.operations.revise_all import undoable_chapters
from core.operations.update_plan import update_plan
from core.progress import Progress
from core.text.diff import diff_paragraphs
from core.web.routes.given import Book
from core.web.shapes import Asked, Cause, Finding, Ids, Number, Piece, Shown

router = APIRouter(prefix="/quality", tags=["quality"])


class Dismissal(Asked):
    ids: Ids


class MendedChapters(Shown):
    chapters: list[int]


class PlanUpdate(Asked):
    apply: bool = False


class PlanWording(Shown):
    """New words for a stale `part` of the plan. `id` is that of its finding."""

    id: str
    part: str
    old: str
    new: str
    pieces: list[Piece]


class UpdatedPlan(Shown):
    plan: list[PlanWording]
    applied: bool


@router.get("/findings")
def list_findings(project: Book, chapter: Number | None = None) -> list[Finding]:
    """As `saga check`. No model is called."""
    return [Finding(**finding.report()) for finding in check(project, chapter)]


@router.post("/dismiss")
def dismiss_findings(project: Book, dismissal: Dismissal) -> list[Finding]:
    """Mark findings as intended. `/review/undo` takes that back."""
    return [Finding(**finding.report()) for finding in dismiss(project, dismissal.ids)]


@router.get("/causes")
def list_causes(project: Book) -> list[Cause]:
    """Of the open errors that a model found, each with the side that a `mend` run takes as true unless it is told."""
    return [Cause.model_validate(cause) for cause in revise_all.list_causes(project)]


@router.get("/mend")
def get_applied_mend(project: Book) -> MendedChapters:
    """The chapters that undoing the latest mend would take back. There are none if it cannot be undone."""
    return MendedChapters(chapters=undoable_chapters(project))


@router.post("/mend/undo")
def undo_mend(project: Book) -> MendedChapters:
    """As `saga revise --all --undo`."""
    return MendedChapters(**revise_all.undo(project, Progress()))


@router.post("/plan")
def update_stale_plan(project: Book, update: PlanUpdate) -> UpdatedPlan:
    """As `saga revise --plan`: new words for stale sheets, synopses and cards, which `apply` puts in place."""
    result = update_plan(project, Progress(), apply=update.apply)
    plan = [
        PlanWording(
            **each,
            pieces=[
                Piece.model_validate(piece) for one in diff_paragraphs(each["old"], each["new"]) for piece in one.pieces
            ],
        )
        for each in result["plan"]
    ]
    return UpdatedPlan(plan=plan, applied=result["applied"])
