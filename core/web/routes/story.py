"""The bible, the cast, the outline, and the scenes that a paused run waits on."""

from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import Field

from core.operations.edit_files import WorkingText, read_file, save_file
from core.operations.edit_story import OpenStory, edit_story, read_story
from core.progress import Progress
from core.web.routes.given import Book
from core.web.shapes import Asked, Edit

router = APIRouter(prefix="/story", tags=["story"])

FileName = Annotated[
    str, Path(pattern=r"^[a-z0-9_]{1,40}\.yaml$", examples=["bible.yaml"], description="A file in story/.")
]


class StoryChange(Asked):
    """`path` leads to a field, as in `["cast", 0, "voice"]`. If that no longer holds `was`, the answer is 409."""

    path: Annotated[list[int | str], Field(min_length=1, max_length=3)]
    was: Any
    value: Any


@router.get("")
def get_story(project: Book) -> OpenStory:
    return read_story(project)


@router.patch("")
def change_story(project: Book, change: StoryChange) -> OpenStory:
    edit_story(project, Progress(), change.path, change.was, change.value)
    return get_story(project)


@router.get("/files/{name}")
def get_story_file(project: Book, name: FileName) -> WorkingText:
    """As text, even if it is broken."""
    return read_file(project, f"story/{name}")


@router.put("/files/{name}")
def save_story_file(project: Book, name: FileName, edit: Edit) -> WorkingText:
    save_file(project, Progress(), f"story/{name}", edit.text, edit.checksum)
    return get_story_file(project, name)
