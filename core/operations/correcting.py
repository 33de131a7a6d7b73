"""Put right a fact that extraction nearly had."""

from core.operations import canon, review
from core.project import Project
from core.story.position import Position


def correct(project: Project, proposal_id: str, subject: str, relation: str, other: str) -> list[str]:
    """State the author's wording where the proposal was told, and reject it. Returns the ids that `undo` takes."""
    wanted = review.Filter([proposal_id])
    (proposal,) = review.queue(project, wanted)
    stated = canon.add(project, subject, relation, other, Position(proposal["chapter"], proposal["scene"]), after=True)
    return [stated["id"], *(row["id"] for row in review.decide(project, wanted, "rejected"))]
