"""Routes under `/quality`: list the findings, and answer them in the ways that call no model."""

from fastapi import APIRouter

from core.operations import revise_all
from core.operations.check import check
from core.operations.dismiss import bring_back, dismiss
from core.operations.finding_groups import FindingGroup, finding_groups
from core.operations.update_plan import update_plan
from core.progress import Progress
from core.story.findings import Severity
from core.text.diff import diff_pieces
from core.web.routes.dependencies import OpenBook
from core.web.schemas import CauseResponse, DiffPiece, FindingResponse, Ids, Number, RequestBody, ResponseBody

router = APIRouter(prefix="/quality", tags=["quality"])


class DismissRequest(RequestBody):
    ids: Ids


class QuotedPassageResponse(ResponseBody):
    """One side of a finding, with the words around its quote.

    It is `fixable` if a `mend` run may rewrite it. With `swap`, that run must swap the finding's sides.
    """

    place: str | None
    quote: str
    before: str
    after: str
    taken_out: bool
    fixable: bool
    swap: bool
    note: str


class ListedFinding(FindingResponse):
    """A finding with its own passage, and then those that it disagrees with."""

    passages: list[QuotedPassageResponse]
    of_phrase: bool


class FindingGroupResponse(ResponseBody):
    """The findings of one cause. `after_edit` says that checking an edit of the author's brought them up."""

    id: str
    about: str
    severity: Severity
    after_edit: bool
    findings: list[ListedFinding]


class GroupedFindings(ResponseBody):
    open: list[FindingGroupResponse]
    dismissed: list[FindingGroupResponse]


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


@router.post("/bring-back")
def bring_back_findings(project: OpenBook, wanted: DismissRequest) -> list[FindingResponse]:
    """Open dismissed findings again."""
    return [FindingResponse(**finding.report()) for finding in bring_back(project, wanted.ids)]


@router.get("/groups")
def list_finding_groups(project: OpenBook) -> GroupedFindings:
    """List the open and the dismissed findings by cause, with their passages. No model is called."""
    still_open, dismissed = ([*map(_group_response, groups)] for groups in finding_groups(project))
    return GroupedFindings(open=still_open, dismissed=dismissed)


def _group_response(group: FindingGroup) -> FindingGroupResponse:
    findings = [each.finding.report() | vars(each) for each in group.findings]
    return FindingGroupResponse.model_validate(vars(group) | {"findings": findings})


@router.get("/causes")
def list_causes(project: OpenBook) -> list[CauseResponse]:
    """List the causes of the errors that a model found, each with the side that a `mend` run takes as true."""
    return [CauseResponse.model_validate(cause) for cause in revise_all.list_causes(project)]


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
    plan = [PlanWording(**each | {"pieces": diff_pieces(each["old"], each["new"])}) for each in result["plan"]]
    return PlanUpdateResponse(plan=plan, applied=result["applied"])
