"""The nodes that plan a book. Each fills one part of the story, and nothing is current until `commit_plan`."""

from typing import cast

from core.langgraph.state import NarrativeState
from core.langgraph.step import Step
from core.story.base import fingerprint
from core.story.plan import Story
from core.sync.edits import apply_edits
from core.writing import book_plan
from core.writing.thread_planning import complete_threads, propose_threads


def story_bible(step: Step) -> NarrativeState:
    """Fill the blanks in the bible."""
    step.progress.step("Planning the story bible")
    story = step.story
    latest = next(step.project.chapters.backwards_from(len(story.chapters) + 1), None)
    return _saved(step, book_plan.plan_bible(story, step.model("plan"), latest), "bible")


def character_sheets(step: Step) -> NarrativeState:
    """Fill the blanks in the cast."""
    step.progress.step("Planning the cast")
    return _saved(step, book_plan.plan_cast(step.story, step.model("plan")), "cast")


def story_threads(step: Step) -> NarrativeState:
    """Fill the blanks in the threads. Only a book's first planning proposes any, so removed ones stay away."""
    project, story = step.project, step.story
    written = max(project.chapters.cache.current(), default=0)
    is_first = "synopsis" in project.story.load().bible.blanks or (step.state["attempt"] == "plan_1" and not written)
    are_inherited = story.bible.previously and all(each.reveal == "later" and not each.clues for each in story.threads)
    if is_first and (are_inherited or not story.threads):
        step.progress.step("Finding the book's threads" if written else "Planning the secrets, clues and pay-offs")
        story = propose_threads(story, step.model("plan"), written, project.chapters.threads())
    elif any(thread.has_blanks for thread in story.threads):
        step.progress.step("Completing the threads")
        story = complete_threads(story, step.model("plan"), written)
    return _saved(step, story, "threads") if story.threads else {}


def global_outline(step: Step) -> NarrativeState:
    """Fill the blanks in the acts."""
    step.progress.step("Planning the acts")
    return _saved(step, book_plan.plan_acts(step.story, step.model("plan")), "acts")


def act_outlines(step: Step) -> NarrativeState:
    """Give each chapter a title and a synopsis."""
    return _saved(step, book_plan.plan_chapters(step.story, step.model("plan"), step.progress), "chapters")


def commit_plan(step: Step) -> NarrativeState:
    """Make the planned story current.

    If the author edited a story file meanwhile, their edit stands and the runner plans again from it.
    """
    with step.project.working_files.edit_lock:
        apply_edits(step.project, step.progress)
        if fingerprint(step.project.story.refs()) == step.state["basis"]:
            step.project.story.commit(step.story, planned=True)
    return {}


def persist_files(step: Step) -> NarrativeState:
    """Write the plan to `story/`."""
    step.project.working_files.publish()
    return {}


def _saved(step: Step, story: Story, field: str) -> NarrativeState:
    return cast(NarrativeState, step.project.story.save_content(story, field))
