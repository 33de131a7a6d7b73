"""Put right a fact that extraction nearly had."""

from core.operations import canon, review
from core.project import Project
from core.story.position import Position


def correct(project: Project, proposal_id: str, subject: str, relation: str, other: str) -> list[str]:
    """State the author's wording where the proposal was told, and reject it. Returns the ids that `undo` takes."""
    (proposal,) = review.queue(project, review.Filter([proposal_id]))
    at = Position(proposal["chapter"], proposal["scene"])
    return [canon.add(project, subject, relation, other, at, instead_of=proposal["id"])["id"], proposal["id"]]
