"""Chapters: their text, their versions, and what a model is told of them."""

from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import Field

from core.operations import edit_files, versions
from core.operations.check import impact
from core.operations.edit_files import OpenChapter, number_to_save, open_chapter, present_number
from core.operations.locks import set_locks
from core.progress import Progress
from core.story.position import LAST_SCENE, Position
from core.text.diff import diff_paragraphs
from core.web.routes.given import Book, ChapterNumber
from core.web.shapes import Asked, Edit, Finding, Impact, Number, Piece, Shown

router = APIRouter(prefix="/manuscript", tags=["manuscript"])

Compared = Annotated[str, Field(max_length=1_000_000)]
ChapterId = Annotated[int, Field(ge=1, lt=2**31)]


class ChapterEdit(Edit):
    """With an `id`, the text goes to that chapter, whatever its number has become."""

    id: ChapterId | None = None


class Saved(Impact):
    chapter: OpenChapter


class Version(Shown):
    version: int
    origin: str
    length: int
    errors: int
    saved_at: str
    current: bool


class Change(Shown):
    place: str
    pieces: list[Piece]


class Diff(Shown):
    chapter: int
    from_: int = Field(alias="from")
    to: int
    changes: list[Change]


class TwoTexts(Asked):
    old: Compared
    new: Compared


class Reverting(Asked):
    version: Number


class Lock(Asked):
    locked: bool


class Layer(Shown):
    text: str
    tokens: int


class Dropped(Shown):
    layer: str
    label: str
    tokens: int
    reason: str


class Context(Shown):
    """It is `provisional` if the chapter is not planned in scenes yet, so that its synopsis stands in."""

    provisional: bool
    window: int
    budget: int
    tokens: int
    layers: dict[str, Layer]
    dropped: list[Dropped]


@router.get("/chapters/{number}")
def get_chapter(project: Book, number: ChapterNumber, id: ChapterId | None = None) -> OpenChapter:
    """With an `id`, that chapter wherever it stands. `number` then counts only if it has been taken out."""
    return open_chapter(project, (id and present_number(project, id)) or number)


@router.put("/chapters/{number}")
def save_chapter(project: Book, number: ChapterNumber, edit: ChapterEdit) -> Saved:
    """Through `sync`, with no model, so it works during a run. A save over a newer text is a 409."""
    chapter_id = edit.id or project.chapters.by_number(number).id
    number = number_to_save(project, chapter_id, edit.text)
    synced = edit_files.save_chapter(project, Progress(), number, edit.text, edit.checksum)
    number = number_to_save(project, chapter_id, edit.text)  # The sync may have taken up a new order.
    return Saved(chapter=open_chapter(project, number), **synced.impact.report())


@router.get("/chapters/{number}/impact")
def get_impact(project: Book, number: ChapterNumber) -> list[Finding]:
    """The paragraphs that the chapter's changes put in conflict, as they stand."""
    return [Finding(**finding.report()) for finding in impact(project, number).later]


@router.put("/chapters/{number}/lock", status_code=204)
def lock_chapter(project: Book, number: ChapterNumber, lock: Lock) -> None:
    """Nothing automatic changes a locked chapter."""
    set_locks(project, Progress(), [str(number)], locked=lock.locked)


@router.get("/chapters/{number}/versions")
def list_versions(project: Book, number: ChapterNumber) -> list[Version]:
    return [Version(**version) for version in versions.list_versions(project, number)]


@router.get("/chapters/{number}/diff")
def get_diff(
    project: Book,
    number: ChapterNumber,
    old: Annotated[Number | None, Query(alias="from")] = None,
    new: Annotated[Number | None, Query(alias="to")] = None,
) -> Diff:
    """`to` defaults to the accepted version, and `from` to the one before it."""
    return Diff.model_validate(versions.diff(project, number, old, new))


@router.post("/chapters/{number}/revert")
def revert_chapter(project: Book, number: ChapterNumber, wanted: Reverting) -> Saved:
    reverted = versions.revert(project, number, wanted.version)
    return Saved(**reverted | {"chapter": open_chapter(project, number)})


@router.get("/chapters/{number}/scenes/{scene}/context")
def get_context(
    project: Book, number: ChapterNumber, scene: Annotated[int, Path(ge=1, le=LAST_SCENE, examples=[1])]
) -> Context:
    """The pack that the scene would be written from. No chat model is called."""
    from core.operations.context import scene_context  # The model clients are slow to import.

    return Context(**scene_context(project, Position(number, scene), Progress()))


@router.post("/compare")
def compare_texts(texts: TwoTexts) -> list[Change]:
    """The word diff of any two texts, such as the two sides of a conflict."""
    return [
        Change(place=f"paragraph {change.paragraph}", pieces=[Piece.model_validate(piece) for piece in change.pieces])
        for change in diff_paragraphs(texts.old, texts.new)
    ]
