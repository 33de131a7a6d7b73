"""The facts that wait for the author's decision."""

from typing import Literal

from fastapi import APIRouter

from core.operations import review
from core.operations.canon import correct
from core.story.relations import APPEARS_IN, RELATIONS, EntityType
from core.web.routes.given import Book
from core.web.shapes import Asked, Id, Ids, Number, Shown

router = APIRouter(prefix="/review", tags=["review"])


class Proposal(Shown):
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


class Relation(Shown):
    name: str
    wording: str


class Verdict(Asked):
    ids: Ids
    verdict: Literal["approved", "rejected"]


class Correction(Asked):
    id: Id
    subject: str
    relation: str
    object: str


class Decided(Shown):
    """The facts or findings that were changed. Give these to `/review/undo` to take the decision back."""

    ids: list[str]


class Undoing(Asked):
    ids: Ids


@router.get("")
def list_proposals(
    project: Book,
    status: Literal["pending", "auto_pending", "auto_approved", "approved", "rejected", "all"] = "pending",
    chapter: Number | None = None,
) -> list[Proposal]:
    return [Proposal(**row) for row in review.queue(project, review.Filter(status=status, chapter=chapter))]


@router.get("/relations")
def list_relations() -> list[Relation]:
    """What a correction may say."""
    return [Relation.model_validate(relation) for name, relation in RELATIONS.items() if name != APPEARS_IN]


@router.post("/decide")
def decide(project: Book, given: Verdict) -> Decided:
    return Decided(ids=[row["id"] for row in review.decide(project, review.Filter(given.ids), given.verdict)])


@router.post("/correct")
def correct_proposal(project: Book, given: Correction) -> Decided:
    """Reject the proposal, and state this in its place."""
    return Decided(ids=correct(project, given.id, given.subject, given.relation, given.object))


@router.post("/undo")
def undo(project: Book, given: Undoing) -> Decided:
    return Decided(ids=review.undo(project, given.ids))
