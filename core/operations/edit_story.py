"""Change one field of the bible, the cast, the outline or a scene plan, as a form does. Comments in files stay."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from core.book.story_files import PARTS, story_path
from core.book.story_format import file_data, parse_scene_plan, render_story_file
from core.book.yaml_text import fill_yaml
from core.errors import ConflictError, InputError
from core.operations.edit_files import read_file, save_file
from core.operations.goals import (
    paused_plan_file,
)
from core.progress import Progress
from core.project import Project
from core.story.plan import SceneCard, Story


class OpenStory(Story):
    """The plan as a form shows it.

    `scenes` are those that a paused run waits on, if it does. A new chapter takes `next_chapter_id`.
    """

    scenes: tuple[SceneCard, ...]
    next_chapter_id: int


def read_story(project: Project) -> OpenStory:
    """Read the plan as the files in `story/` have it, synced or not."""
    story = project.story.read_edits(
        [path for path in map(story_path, PARTS) if project.working_files.is_edited(path)]
    ).story
    next_id = max(project.story.next_chapter_id(), *(chapter.id + 1 for chapter in story.chapters))
    plan = paused_plan_file(project)
    scenes = parse_scene_plan(plan, read_file(project, plan).text, 0) if plan else ()
    return OpenStory(**dict(story), scenes=tuple(scenes), next_chapter_id=next_id)


def edit_story(project: Project, progress: Progress, path: Sequence[str | int], was: Any, value: Any) -> None:
    """Change one field and save its file.

    `path` leads to a field, as in `("cast", 0, "voice")`. If that no longer holds `was`, it is a conflict.
    """
    with project.working_files.edit_lock:
        before = read_story(project)
        after = _changed(before, path, was, value)
        for part in (part for part in PARTS if file_data(part, after) != file_data(part, before)):
            file = read_file(project, story_path(part))
            save_file(project, progress, file.path, render_story_file(part, after, file.text, before), file.checksum)
        if after.scenes != before.scenes and (plan := paused_plan_file(project)):
            file = read_file(project, plan)
            text = fill_yaml(file.text, _plan_data(before), _plan_data(after))
            parse_scene_plan(plan, text, 0)
            save_file(project, progress, plan, text, file.checksum)


def _changed(story: OpenStory, path: Sequence[str | int], was: Any, value: Any) -> OpenStory:
    data = story.model_dump(mode="json")
    holder: Any = data
    try:
        for step in path[:-1]:
            holder = holder[step]
        present = holder.get(path[-1], []) if isinstance(holder, dict) else holder[path[-1]]
        holder[path[-1]] = value
        changed = OpenStory(**data)
    except (LookupError, TypeError) as error:
        raise InputError(f"The story has nothing at {'.'.join(map(str, path))}.") from error
    except ValidationError as error:
        raise InputError(f"That cannot be saved: {error.errors()[0]['msg'].replace('Input', 'it')}.") from error
    if present != was and changed != story:
        raise ConflictError("This was changed elsewhere since you opened it, so yours was not saved.")
    return changed


def _plan_data(story: OpenStory) -> dict[str, Any]:
    return {"scenes": [card.model_dump(mode="json", exclude={"id"}) for card in story.scenes]}
