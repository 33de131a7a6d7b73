"""Routes that approve, reject and correct proposed facts."""

from typing import Literal

from fastapi import APIRouter

from core.operations import review
from core.operations.edit_facts import correct
from core.story.relations import APPEARS_IN, RELATIONS, EntityType
from core.web.routes.dependencies import OpenBook
from core.web.schemas import FactWording, Id, Ids, Number, RequestBody, ResponseBody

router = APIRouter(prefix="/review", tags=["review"])


class ProposalResponse(ResponseBody):
    id: str
    text: str
    entity_type: EntityType
    entity_name: str
    relation_type: str
    target_entity: str | None
    value: str | None
    chapter: int
    scene: int
    paragraph: int
    evidence_quote: str
    confidence: float
    reasons: list[str]
    status: str
    decided: bool


class RelationResponse(ResponseBody):
    name: str
    wording: str
    subjects: list[EntityType]
    targets: list[EntityType]


class DecisionRequest(RequestBody):
    ids: Ids
    verdict: Literal["approved", "rejected"]


class CorrectionRequest(FactWording):
    id: Id


class DecisionResponse(ResponseBody):
    """The facts or findings that were changed. Give these to `/review/undo` to take the decision back."""

    ids: list[str]


class UndoRequest(RequestBody):
    ids: Ids


@router.get("")
def list_proposals(
    project: OpenBook,
    status: Literal["pending", "auto_pending", "auto_approved", "approved", "rejected", "all"] = "pending",
    chapter: Number | None = None,
) -> list[ProposalResponse]:
    """List the proposed facts that have this status."""
    return [ProposalResponse(**row) for row in review.queue(project, review.Filter(status=status, chapter=chapter))]


@router.get("/relations")
def list_relations() -> list[RelationResponse]:
    """List the relations that a correction may use."""
    return [RelationResponse.model_validate(relation) for name, relation in RELATIONS.items() if name != APPEARS_IN]


@router.get("/latest")
def get_latest_decision(project: OpenBook) -> review.Decision | None:
    """Get the latest decision that took proposals out of the queue."""
    return review.latest_decision(project)


@router.post("/decide")
def decide(project: OpenBook, request: DecisionRequest) -> DecisionResponse:
    """Approve or reject proposals."""
    return DecisionResponse(
        ids=[row["id"] for row in review.decide(project, review.Filter(request.ids), request.verdict)]
    )


@router.post("/correct")
def correct_proposal(project: OpenBook, request: CorrectionRequest) -> DecisionResponse:
    """Reject the proposal, and state this in its place."""
    ids = correct(project, request.id, request.subject, request.relation, request.object, request.new_names)
    return DecisionResponse(ids=ids)


@router.post("/undo")
def undo(project: OpenBook, request: UndoRequest) -> DecisionResponse:
    """Undo the latest decision on each of these facts or findings."""
    return DecisionResponse(ids=review.undo(project, request.ids))
