"""Change one field of the bible, the cast or the outline, as a form does. The files keep their comments."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from core.errors import ConflictError, InputError
from core.manuscript.story_files import PARTS, story_path
from core.manuscript.story_format import file_data, render_story_file
from core.operations.files import WorkingText, read_file, save_file
from core.progress import Progress
from core.project import Project
from core.story.plan import Story


def read_story(project: Project) -> tuple[Story, int]:
    """As the files in `story/` have it, synced or not, and the id that a new chapter should take."""
    story = _story(project, _files(project))
    return story, max(project.story.next_chapter_id(), *(chapter.id + 1 for chapter in story.chapters))


def edit_story(project: Project, progress: Progress, path: Sequence[str | int], was: Any, value: Any) -> None:
    """`path` leads to a field, as in `("cast", 0, "voice")`. If that no longer holds `was`, it is a conflict."""
    files = _files(project)
    before = _story(project, files)
    data = before.model_dump(mode="json")
    holder: Any = data
    try:
        for step in path[:-1]:
            holder = holder[step]
        present = holder.get(path[-1], []) if isinstance(holder, dict) else holder[path[-1]]
        holder[path[-1]] = value
        after = Story(**data)
    except (LookupError, TypeError) as error:
        raise InputError(f"The story has nothing at {'.'.join(map(str, path))}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"That cannot be saved: {first['msg'].replace('Input', 'it')}.") from error
    if present not in (was, value):
        raise ConflictError("This was changed elsewhere since you opened it, so yours was not saved.")
    for part, file in files.items():
        if file_data(part, after) != file_data(part, before):
            save_file(project, progress, file.path, render_story_file(part, after, file.text, before), file.checksum)


def _files(project: Project) -> dict[str, WorkingText]:
    return {part: read_file(project, story_path(part)) for part in PARTS}


def _story(project: Project, files: dict[str, WorkingText]) -> Story:
    edited = {part: file.text for part, file in files.items() if project.working.is_edited(file.path)}
    return project.story.reading(edited).story
