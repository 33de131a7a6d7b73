"""Outline a chapter just before it is written, from its synopsis and what has really happened."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from core.langgraph.state import NarrativeState
from core.langgraph.step import Step
from core.story.card_time import CHAPTERS_APART
from core.story.plan import ChapterOutline, SceneCard
from core.writing.chapter_plan import ChapterPlanner
from core.writing.summaries import condense

_RECENT_SCENES = 6


def outline_chapter(step: Step) -> NarrativeState:
    """Turn the chapter's synopsis into beats for each scene."""
    story, entry = step.story, step.story.chapters[step.number - 1]
    title = f", {entry.title}" if entry.title else ""
    step.progress.step(f"Chapter {step.number} of {len(story.chapters)}{title}: outlining")
    roll_up = partial(condense, language=story.bible.language, model=step.model("extract"))
    step.project.memory.before(step.number, roll_up)
    people = step.project.sources.cast_for(story, step.number, entry.synopsis)
    outline = _planner(step, entry.synopsis, people).outline()
    return {"chapter_outlines_ref": step.save({step.identifier: outline.model_dump()}, "chapter_outlines")}


def plan_scenes(step: Step) -> NarrativeState:
    """Turn the beats into a card for each scene."""
    step.progress.step(f"Chapter {step.number}: planning its scenes")
    outline = ChapterOutline(**step.content.load_json(step.state["chapter_outlines_ref"])[step.identifier])
    synopsis = step.story.chapters[step.number - 1].synopsis
    topic = "\n\n".join([synopsis, *(beat for beats in outline.scenes for beat in beats)])
    people = step.project.sources.cast_for(step.story, step.number, topic)
    before = _cards(step, step.number - CHAPTERS_APART, step.number - 1)
    after = _cards(step, step.number + 1, step.number + CHAPTERS_APART)
    cards = _planner(step, topic, people).cards(outline, people, before, after)
    active = list(dict.fromkeys(person for card in cards for person in card.characters))
    return {
        "chapter_plan_ref": step.save([card.model_dump() for card in cards], "chapter_plan"),
        "active_characters_ref": step.save(active, "active_characters"),
        "scene": 1,
        "scene_count": len(cards),
    }


def _cards(step: Step, first: int, last: int) -> list[SceneCard]:
    """List the scene cards of the accepted chapters from `first` to `last`."""
    chapters = takewhile(lambda chapter: chapter.number >= first, step.project.chapters.backwards_from(last + 1))
    return [scene.card for chapter in reversed(list(chapters)) for scene in chapter.scenes if scene.card]


def _planner(step: Step, topic: str, people: Sequence[str]) -> ChapterPlanner:
    model, threads = step.model("plan"), step.project.threads.threads(step.story, before=step.number)
    material = step.project.sources.for_planning(step.story, step.number, topic, people, threads)
    recent = [card for card in _cards(step, step.number - 2, step.number - 1) if not card.edited][-_RECENT_SCENES:]
    return ChapterPlanner(
        model, step.story, step.number, lambda room: step.run.pack(material, room, model).text, recent
    )
