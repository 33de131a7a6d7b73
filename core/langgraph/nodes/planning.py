"""Outline a chapter just before it is written, from its synopsis and what has really happened."""

from functools import partial

from core.langgraph.run import Run
from core.langgraph.state import NarrativeState
from core.story.chapter import chapter_identifier
from core.story.plan import ChapterOutline
from core.writing.chapter_plan import ChapterPlanner
from core.writing.summaries import condense


def outline_chapter(state: NarrativeState, run: Run) -> NarrativeState:
    story, number, name = run.story(state), run.number(state), chapter_identifier(state["chapter_id"])
    title = story.chapters[number - 1].title
    run.progress.step(f"Chapter {number} of {len(story.chapters)}{f', {title}' if title else ''}: outlining")
    roll_up = partial(condense, language=story.bible.language, model=run.model(state, "extract"))
    run.project.memory.before(number, roll_up)
    outline = _planner(state, run, story.chapters[number - 1].synopsis).outline()
    return {
        "chapter_outlines_ref": run.project.content.save_json({name: outline.model_dump()}, "chapter_outlines", name)
    }


def plan_scenes(state: NarrativeState, run: Run) -> NarrativeState:
    story, number, name = run.story(state), run.number(state), chapter_identifier(state["chapter_id"])
    content = run.project.content
    run.progress.step(f"Chapter {number}: planning its scenes")
    outline = ChapterOutline(**content.load_json(state["chapter_outlines_ref"])[name])
    topic = "\n\n".join([story.chapters[number - 1].synopsis, *(beat for beats in outline.scenes for beat in beats)])
    cards = _planner(state, run, topic).cards(outline, run.project.sources.cast_for(story, number, topic))
    active = list(dict.fromkeys(person for card in cards for person in card.characters))
    return {
        "chapter_plan_ref": content.save_json([card.model_dump() for card in cards], "chapter_plan", name),
        "active_characters_ref": content.save_list_of_texts(active, "active_characters", name),
        "scene": 1,
        "scene_count": len(cards),
    }


def _planner(state: NarrativeState, run: Run, topic: str) -> ChapterPlanner:
    story, number, model = run.story(state), run.number(state), run.model(state, "plan")
    material = run.project.sources.for_planning(story, number, topic)
    return ChapterPlanner(model, story, number, lambda room: run.pack(material, room, model).text)
