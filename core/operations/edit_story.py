"""Change one field of the bible, the cast, the outline, a scene plan or the matter, as a form does."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from pydantic import ValidationError

from core.advice import advice
from core.book.scene_plan import is_edited_plan
from core.book.story_files import PARTS, story_path
from core.book.story_format import file_data, parse_scene_plan, render_story_file, split_list
from core.book.yaml_text import fill_yaml
from core.errors import ConflictError, InputError
from core.operations.arrange_chapters import retitle_chapter
from core.operations.edit_files import read_file, save_file
from core.operations.goals import paused_plan_file
from core.operations.matter import Matter, read_matter, save_matter
from core.operations.undo import undoable
from core.progress import Progress
from core.project import Project
from core.story.plan import MAX_SCENE_LENGTH, MAX_SCENES, MIN_SCENE_LENGTH, ChapterEntry, SceneCard, Story
from core.text.mentions import Matcher

_LENGTH = f"a number from {MIN_SCENE_LENGTH} to {MAX_SCENE_LENGTH:,}"
_ADVICE: dict[str | int, str] = {
    "target_length": f"A scene's length is {_LENGTH}.",
    "scene_lengths": f"Give {_LENGTH} for each scene, as in “1,200, 900”. A chapter has 1 to {MAX_SCENES} scenes.",
}
_FIELD_NAMES: dict[str | int, str] = {
    "front": "front matter",
    "back": "back matter",
    "notes_onward": "standing direction",
    "previously": "story so far",
}


class OpenStory(Story):
    """The plan as a form shows it.

    `scenes` are those that a paused run waits on, if it does, and `scenes_edited` is whether the author has changed
    them. A new chapter takes `next_chapter_id`.
    """

    scenes: tuple[SceneCard, ...]
    scenes_edited: bool
    matter: Matter
    next_chapter_id: int


def read_story(project: Project) -> OpenStory:
    """Read the plan as the files in `story/` have it, synced or not. A written chapter has its text's title."""
    story = project.story.read_edits(
        [path for path in map(story_path, PARTS) if project.working_files.is_edited(path)]
    ).story
    titles = {key: version.title for key, version in project.chapters.accepted().items()}
    titled = (each.model_copy(update={"title": titles.get(each.id, each.title)}) for each in story.chapters)
    story = story.model_copy(update={"chapters": tuple(titled)})
    next_id = max(project.story.next_chapter_id(), *(chapter.id + 1 for chapter in story.chapters))
    plan = paused_plan_file(project)
    scenes = parse_scene_plan(plan, read_file(project, plan).text, 0) if plan else ()
    edited = bool(plan and is_edited_plan(project.database, project.root / plan))
    return OpenStory(
        **dict(story), scenes=tuple(scenes), scenes_edited=edited, matter=read_matter(project), next_chapter_id=next_id
    )


def edit_story(project: Project, progress: Progress, path: Sequence[str | int], was: Any, value: Any) -> None:
    """Change one field and save its file.

    `path` leads to a field, as in `("cast", 0, "voice")`. If that no longer holds `was`, it is a conflict. A list
    or a number may be given as the text that was typed. A change that takes anything away can be undone.
    Comments in files stay.
    """
    with project.working_files.edit_lock:
        before = read_story(project)
        after = _changed(before, path, was, value)
        if (path[0], *path[2:]) == ("chapters", "title") and _is_written(project, own := after.chapters[int(path[1])]):
            retitle_chapter(project, progress, own.id, own.title)
            return
        if (path[0], *path[2:]) in (("cast",), ("cast", "name")) and len(path) > 1:
            _require_same_person(project, before.cast[int(path[1])].name, after.cast[int(path[1])].name)
        label = _describe_loss(before, after, path)
        with undoable(project, label, progress) if label else nullcontext():
            _save(project, progress, before, after)


def _save(project: Project, progress: Progress, before: OpenStory, after: OpenStory) -> None:
    for part in (part for part in PARTS if file_data(part, after) != file_data(part, before)):
        file = read_file(project, story_path(part))
        save_file(project, progress, file.path, render_story_file(part, after, file.text, before), file.checksum)
    if after.scenes != before.scenes and (plan := paused_plan_file(project)):
        file = read_file(project, plan)
        text = fill_yaml(file.text, _plan_data(before), _plan_data(after))
        parse_scene_plan(plan, text, 0)
        save_file(project, progress, plan, text, file.checksum)
    if after.matter.front != before.matter.front:
        save_matter(project, "front", after.matter.front)
    if after.matter.back != before.matter.back:
        save_matter(project, "back", after.matter.back)


def _require_same_person(project: Project, old: str, new: str) -> None:
    """Refuse a new name on a sheet alone while the prose has the old one, since the book would then have two people."""
    if old == new:
        return
    named = Matcher([(old, None)])
    drafts = (project.chapters.text(each) for each in project.chapters.accepted().values())
    if any(any(named.find_all(text)) for text in drafts):
        raise InputError(
            f"The chapters name {old}, so a new name on the sheet alone would make a second person. "
            + advice("`saga rename` changes it everywhere.", "Use Rename on that person’s page.")
        )


def _is_written(project: Project, entry: ChapterEntry) -> bool:
    return bool((slot := project.chapters.find(entry.id)) and slot.version)


def _changed(story: OpenStory, path: Sequence[str | int], was: Any, value: Any) -> OpenStory:
    data = story.model_dump(mode="json")
    holder: Any = data
    try:
        for step in path[:-1]:
            holder = holder[step]
        present = holder.get(path[-1]) if isinstance(holder, dict) else holder[path[-1]]
        is_typed_list = isinstance(value, str) and isinstance(_value_at(story, path), tuple)
        holder[path[-1]] = split_list(str(path[-1]), value) if is_typed_list else value
        changed = OpenStory(**data)
    except (LookupError, TypeError) as error:
        raise InputError(f"The story has nothing at {'.'.join(map(str, path))}.") from error
    except ValidationError as error:
        problem = f"That cannot be saved: {error.errors()[0]['msg'].replace('Input', 'it')}."
        raise InputError(_ADVICE.get(path[-1], problem)) from error
    if (present or None) != (was or None) and changed != story:
        raise ConflictError("This was changed elsewhere since you opened it, so yours was not saved.")
    return changed


def _describe_loss(before: OpenStory, after: OpenStory, path: Sequence[str | int]) -> str | None:
    """Say what a change removed or replaced, or return None if it only added, moved or switched something."""
    old, new = _value_at(before, path), _value_at(after, path)
    if not old or isinstance(old, bool) or path[-1] == "locked":
        return None
    if isinstance(old, tuple):
        rest = [_content(item) for item in new]
        gone = [index for index, item in enumerate(old) if _content(item) not in rest]
        if len(path) == 1 and len(new) < len(old):
            return f"Removed {_name_item(before, path[0], gone[0] if gone else len(new))}"
        if not gone:
            return None
    elif old == new or (isinstance(old, str) and old in new):
        return None
    field = _FIELD_NAMES.get(path[-1], str(path[-1]).replace("_", " "))
    owner = f" of {_name_item(before, path[0], path[1])}" if len(path) > 2 and isinstance(path[1], int) else ""
    return f"{'Changed' if new else 'Cleared'} the {field}{owner}"


def _content(item: object) -> object:
    """A scene card's id is only its place in the list."""
    return item.model_copy(update={"id": ""}) if isinstance(item, SceneCard) else item


def _name_item(story: OpenStory, part: str | int, index: int) -> str:
    name = getattr(_value_at(story, (part, index)), "name", None)
    return f"“{name}”" if name else f"{str(part).removesuffix('s')} {index + 1}"


def _value_at(story: OpenStory, path: Sequence[str | int]) -> Any:
    value: Any = story
    for step in path:
        value = value[step] if isinstance(step, int) else vars(value)[step]
    return value


def _plan_data(story: OpenStory) -> dict[str, Any]:
    return {"scenes": [card.model_dump(mode="json", exclude={"id"}) for card in story.scenes]}
