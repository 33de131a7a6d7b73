"""Give the scenes that a model drafted for a chapter which it did not finish, for the author to go on from."""

from dataclasses import dataclass

import orjson

from core.project import Project
from core.story.chapter import chapter_identifier, render_chapter
from core.text.comments import escape_comment_marks, field_without_comments
from core.text.quotes import letters

_OPENING_LETTERS = 40


@dataclass(frozen=True)
class DraftedScenes:
    """`text` is a chapter's text with its title and these `scenes`, of which there may be none."""

    scenes: list[str]
    text: str


def drafted_scenes(project: Project, number: int, last_streamed: str = "") -> DraftedScenes:
    """Load an unwritten chapter's latest scenes. `last_streamed` is added if it is a scene that was broken off."""
    slot, content = project.chapters.by_number(number), project.content
    series = "scenes", chapter_identifier(slot.id)
    latest = 0 if slot.version else content.get_latest_version(*series)
    path = content.path_of(*series, latest) if latest else None
    held = content.listed_checksums().get(path or "")
    scenes: list[str] = orjson.loads(content.read(path, held)) if path and held else []
    opening = letters(last_streamed)[:_OPENING_LETTERS]
    if opening and not any(opening in letters(scene) for scene in scenes):
        scenes.append(escape_comment_marks(last_streamed.strip()))
    return DraftedScenes(scenes, render_chapter(field_without_comments(slot.title) or f"Chapter {number}", scenes))
