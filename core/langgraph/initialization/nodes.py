"""Each planning node fills one part of the story and points to it. Nothing is current until `commit_plan`."""

from typing import cast

from core.langgraph.run import Run
from core.langgraph.state import NarrativeState
from core.story.base import fingerprint
from core.story.plan import Story
from core.writing import book_plan


def story_bible(state: NarrativeState, run: Run) -> NarrativeState:
    run.progress.step("Planning the story bible")
    story = run.story(state)
    latest = next(run.project.chapters.backwards_from(len(story.chapters) + 1), None)
    return _saved(run, book_plan.plan_bible(story, run.model(state, "plan"), latest), "bible")


def character_sheets(state: NarrativeState, run: Run) -> NarrativeState:
    run.progress.step("Planning the cast")
    return _saved(run, book_plan.plan_cast(run.story(state), run.model(state, "plan")), "cast")


def global_outline(state: NarrativeState, run: Run) -> NarrativeState:
    run.progress.step("Planning the acts")
    return _saved(run, book_plan.plan_acts(run.story(state), run.model(state, "plan")), "acts")


def act_outlines(state: NarrativeState, run: Run) -> NarrativeState:
    return _saved(run, book_plan.plan_chapters(run.story(state), run.model(state, "plan"), run.progress), "chapters")


def commit_plan(state: NarrativeState, run: Run) -> NarrativeState:
    """If the author edited a story file meanwhile, their edit stands and the runner plans again from it."""
    with run.project.working.turn:
        run.project.edits.take().report(run.progress)
        if fingerprint(run.project.story.refs()) == state["basis"]:
            run.project.story.commit(run.story(state), planned=True)
    return {}


def persist_files(state: NarrativeState, run: Run) -> NarrativeState:
    run.project.working.publish()
    return {}


def _saved(run: Run, story: Story, field: str) -> NarrativeState:
    return cast(NarrativeState, run.project.story.save_content(story, field))
