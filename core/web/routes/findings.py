"""Routes under `/quality`: list the findings, and answer them in the ways that call no model."""

from fastapi import APIRouter

from core.operations import revise_all
from core.operations.check import check, dismiss
from core.operations.revise_all import undoable_chapters
from core.operations.update_plan import update_plan
from core.progress import Progress
from core.text.diff import diff_paragraphs
from core.web.routes.dependencies import OpenBook
from core.web.schemas import CauseResponse, DiffPiece, FindingResponse, Ids, Number, RequestBody, ResponseBody

router = APIRouter(prefix="/quality", tags=["quality"])


class DismissRequest(RequestBody):
    ids: Ids


class MendedChapters(ResponseBody):
    chapters: list[int]


class PlanUpdateRequest(RequestBody):
    apply: bool = False


class PlanWording(ResponseBody):
    """New words for a stale `part` of the plan. `id` is that of its finding."""

    id: str
    part: str
    old: str
    new: str
    pieces: list[DiffPiece]


class PlanUpdateResponse(ResponseBody):
    plan: list[PlanWording]
    applied: bool


@router.get("/findings")
def list_findings(project: OpenBook, chapter: Number | None = None) -> list[FindingResponse]:
    """List the open findings, as `saga check` does. No model is called."""
    return [FindingResponse(**finding.report()) for finding in check(project, chapter)]


@router.post("/dismiss")
def dismiss_findings(project: OpenBook, dismissal: DismissRequest) -> list[FindingResponse]:
    """Mark findings as intended. `/review/undo` undoes that."""
    return [FindingResponse(**finding.report()) for finding in dismiss(project, dismissal.ids)]


@router.get("/causes")
def list_causes(project: OpenBook) -> list[CauseResponse]:
    """List the causes of the errors that a model found, each with the side that a `mend` run takes as true."""
    return [CauseResponse.model_validate(cause) for cause in revise_all.list_causes(project)]


@router.get("/mend")
def get_applied_mend(project: OpenBook) -> MendedChapters:
    """List the chapters that undoing the latest fix would change. There are none if it cannot be undone."""
    return MendedChapters(chapters=undoable_chapters(project))


@router.post("/mend/undo")
def undo_mend(project: OpenBook) -> MendedChapters:
    """Undo the latest fix of the whole book, as `saga revise --all --undo` does."""
    return MendedChapters(**revise_all.undo(project, Progress()))


@router.post("/plan")
def update_stale_plan(project: OpenBook, update: PlanUpdateRequest) -> PlanUpdateResponse:
    """Propose new words for outdated sheets, synopses and cards, as `saga revise --plan` does.

    With `apply`, they are put in place.
    """
    result = update_plan(project, Progress(), apply=update.apply)
    plan = [
        PlanWording(
            **each,
            pieces=[
                DiffPiece.model_validate(piece)
                for one in diff_paragraphs(each["old"], each["new"])
                for piece in one.pieces
            ],
        )
        for each in result["plan"]
    ]
    return PlanUpdateResponse(plan=plan, applied=result["applied"])
