"""Stop for the author, on an interrupt. A node runs again from its start when the run is resumed."""

from langgraph.types import interrupt

from core.langgraph.run import Run
from core.langgraph.state import NarrativeState
from core.story.chapter import chapter_identifier


def await_author(state: NarrativeState, run: Run) -> NarrativeState:
    """Before a chapter is begun, for the outline or the chapter before it to be read. Resuming takes up any edits."""
    interrupt(run.pause_at)
    return {}


def approve_plan(state: NarrativeState, run: Run) -> NarrativeState:
    plan, name = run.project.scene_plan(state["chapter_id"]), chapter_identifier(state["chapter_id"])
    plan.offer(run.number(state), run.cards(state))
    interrupt("plan")
    cards = plan.read()
    ref = run.project.content.save_json([card.model_dump() for card in cards], "chapter_plan", name)
    return {"chapter_plan_ref": ref, "scene_count": len(cards)}
