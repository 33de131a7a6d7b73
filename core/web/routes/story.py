"""The bible, the cast and the outline."""

from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import Field

from core.operations.files import WorkingText, read_file, save_file
from core.operations.story_editing import edit_story, read_story
from core.progress import Progress
from core.story.plan import Story
from core.web.routes.given import Book
from core.web.shapes import Asked, Edit, Shown

router = APIRouter(prefix="/story", tags=["story"])

FileName = Annotated[
    str, Path(pattern=r"^[a-z0-9_]{1,40}\.yaml$", examples=["bible.yaml"], description="A file in story/.")
]


class OpenStory(Shown):
    story: Story
    next_chapter_id: int


class StoryChange(Asked):
    """`path` leads to a field, as in `["cast", 0, "voice"]`. If that no longer holds `was`, the answer is 409."""

    path: Annotated[list[int | str], Field(min_length=1, max_length=3)]
    was: Any
    value: Any


@router.get("")
def get_story(project: Book) -> OpenStory:
    story, next_chapter_id = read_story(project)
    return OpenStory(story=story, next_chapter_id=next_chapter_id)


@router.patch("")
def change_story(project: Book, change: StoryChange) -> OpenStory:
    edit_story(project, Progress(), change.path, change.was, change.value)
    return get_story(project)


@router.get("/files/{name}")
def get_story_file(project: Book, name: FileName) -> WorkingText:
    """As text, even if it is broken. The scene plan that a paused run waits on is one of these."""
    return read_file(project, f"story/{name}")


@router.put("/files/{name}")
def save_story_file(project: Book, name: FileName, edit: Edit) -> WorkingText:
    save_file(project, Progress(), f"story/{name}", edit.text, edit.checksum)
    return get_story_file(project, name)
