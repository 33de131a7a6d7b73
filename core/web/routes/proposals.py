"""Routes under `/quality/proposals`: the fixes and retcons that wait for the author's answer."""

from typing import Literal

from fastapi import APIRouter

from core.operations.proposed_changes import accept_changes, discard_proposal, list_proposals
from core.progress import Progress
from core.web.routes.dependencies import OpenBook
from core.web.schemas import DiffPiece, Ids, ImpactResponse, RequestBody, ResponseBody

router = APIRouter(prefix="/quality/proposals", tags=["quality"])


class ProposedChangeResponse(ResponseBody):
    """New words for one place. One that is `held` or `barred` says why it is left out, or cannot be made."""

    id: str
    place: str
    pieces: list[DiffPiece]
    reason: str
    held: str
    barred: str


class LeftPassage(ResponseBody):
    place: str
    quote: str
    why: str


class ChangeProposalResponse(ResponseBody):
    id: str
    kind: Literal["fix", "retcon"]
    title: str
    changes: list[ProposedChangeResponse]
    left: list[LeftPassage]
    notices: list[str]


class AcceptRequest(RequestBody):
    changes: Ids


@router.get("")
def list_change_proposals(project: OpenBook) -> list[ChangeProposalResponse]:
    """List the proposals that wait, latest first, as they would apply to the book now."""
    return [ChangeProposalResponse.model_validate(each) for each in list_proposals(project)]


@router.post("/{id}/accept")
def accept_proposed_changes(project: OpenBook, id: str, accepted: AcceptRequest) -> ImpactResponse:
    """Make just these changes, as one that can be undone. No model is called."""
    return ImpactResponse(**accept_changes(project, Progress(), id, accepted.changes).report())


@router.delete("/{id}", status_code=204)
def discard_change_proposal(project: OpenBook, id: str) -> None:
    """Throw a proposal away."""
    discard_proposal(project, id)
