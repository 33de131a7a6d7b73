"""Routes for the bible, the cast, the outline, and the scenes that a paused run waits on."""

from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import Field

from core.operations.directions import list_notes, set_voice
from core.operations.edit_files import WorkingText, read_file, save_file
from core.operations.edit_story import OpenStory, edit_story, read_story
from core.progress import Progress
from core.web.routes.dependencies import ChapterNumber, OpenBook, UploadedFile
from core.web.schemas import RequestBody, ResponseBody, TextEdit

router = APIRouter(prefix="/story", tags=["story"])

FileName = Annotated[
    str, Path(pattern=r"^[a-z0-9_]{1,40}\.yaml$", examples=["bible.yaml"], description="A file in story/.")
]


class StoryChangeRequest(RequestBody):
    """A new value for one field.

    `path` leads to a field, as in `["cast", 0, "voice"]`. If that no longer holds `was`, the answer is 409.
    """

    path: Annotated[list[int | str], Field(min_length=1, max_length=3)]
    was: Any
    value: Any


class WriterNote(ResponseBody):
    """A note to the writer that was left at `chapter`: for it alone or, `onward`, for all from there."""

    chapter: int
    onward: bool
    text: str


@router.get("")
def get_story(project: OpenBook) -> OpenStory:
    """Get the bible, the cast and the outline, and any scenes that wait for approval."""
    return read_story(project)


@router.patch("")
def change_story(project: OpenBook, change: StoryChangeRequest) -> OpenStory:
    """Change one field, and return the story as it then is."""
    edit_story(project, Progress(), change.path, change.was, change.value)
    return get_story(project)


@router.get("/notes/{number}")
def get_notes(project: OpenBook, number: ChapterNumber) -> list[WriterNote]:
    """List the notes that the writer of a chapter is given."""
    return [WriterNote(**each) for each in list_notes(project, number)]


@router.post("/voice", status_code=204)
def upload_voice_sample(project: OpenBook, sample: UploadedFile) -> None:
    """Take the opening of a text file as the sample of the author's voice."""
    set_voice(project, Progress(), sample)


@router.get("/files/{name}")
def get_story_file(project: OpenBook, name: FileName) -> WorkingText:
    """Get a story file as text, even if it is broken."""
    return read_file(project, f"story/{name}")


@router.put("/files/{name}")
def save_story_file(project: OpenBook, name: FileName, edit: TextEdit) -> WorkingText:
    """Replace a story file's text. A save over a newer text is a 409."""
    save_file(project, Progress(), f"story/{name}", edit.text, edit.checksum)
    return get_story_file(project, name)
