"""Stop for the author, on an interrupt. A node runs again from its start when the run is resumed."""

from langgraph.types import interrupt

from core.langgraph.state import NarrativeState
from core.langgraph.step import Step


def await_author(step: Step) -> NarrativeState:
    """Pause before a chapter, so that the author can read the outline or the last chapter."""
    interrupt("outline" if "outline" in step.run.pauses else "chapter")
    return {}


def approve_plan(step: Step) -> NarrativeState:
    """Write the scene cards to a file, pause, and go on with whatever the author left there."""
    plan = step.project.scene_plan(step.state["chapter_id"])
    plan.write_if_missing(step.number, step.cards)
    interrupt("plan")
    cards = [card.model_dump() for card in plan.read()]
    return {"chapter_plan_ref": step.save(cards, "chapter_plan"), "scene_count": len(cards)}
