"""Routes for chapters: their text, their versions, and what a model is told of them."""

from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import Field

from core.operations import versions
from core.operations.drafted_scenes import DraftedScenes, drafted_scenes
from core.operations.edit_files import OpenChapter, number_to_save, open_chapter, present_number
from core.operations.impact import impact
from core.operations.locks import set_locks
from core.operations.revert import revert
from core.operations.save_chapter import EditedText, preview_merge, save_edited_text
from core.progress import Progress
from core.story.position import LAST_SCENE, Position
from core.text.diff import diff_paragraphs
from core.text.merge import Side
from core.web.routes.dependencies import BookRuns, ChapterNumber, OpenBook
from core.web.schemas import (
    ChapterId,
    DiffPiece,
    FindingResponse,
    ImpactResponse,
    Number,
    RequestBody,
    ResponseBody,
    TextEdit,
)

router = APIRouter(prefix="/manuscript", tags=["manuscript"])

ComparedText = Annotated[str, Field(max_length=1_000_000)]


class ChapterEdit(TextEdit):
    """New text for a chapter. With an `id`, it goes to that chapter, whatever its number has become.

    With `base`, the text that this one was made from, newer changes to other paragraphs are merged in. `prefer` settles
    the paragraphs that both changed, if `checksum` is that of the newer text.
    """

    id: ChapterId | None = None
    base: str | None = None
    prefer: Side | None = None


class SavedChapter(ImpactResponse):
    chapter: OpenChapter


class VersionResponse(ResponseBody):
    version: int
    origin: str
    length: int
    errors: int
    saved_at: str
    current: bool


class ParagraphDiff(ResponseBody):
    place: str
    pieces: list[DiffPiece]


class VersionDiff(ResponseBody):
    chapter: int
    from_: int = Field(alias="from")
    to: int
    changes: list[ParagraphDiff]


class CompareRequest(RequestBody):
    old: ComparedText
    new: ComparedText


class MergeRequest(RequestBody):
    base: ComparedText
    mine: ComparedText
    theirs: ComparedText


class MergeResponse(ResponseBody):
    """The merged text. It has my side of the `clashes`, each of which compares their words with mine."""

    text: str
    clashes: list[ParagraphDiff]


class RevertRequest(RequestBody):
    version: Number


class LockRequest(RequestBody):
    locked: bool


class ContextLayer(ResponseBody):
    text: str
    tokens: int


class DroppedContext(ResponseBody):
    layer: str
    label: str
    tokens: int
    reason: str


class SceneContext(ResponseBody):
    """What a model is given to write a scene.

    It is `provisional` if the chapter is not planned in scenes yet, so that its synopsis stands in.
    """

    provisional: bool
    window: int
    budget: int
    tokens: int
    layers: dict[str, ContextLayer]
    dropped: list[DroppedContext]


@router.get("/chapters/{number}")
def get_chapter(project: OpenBook, number: ChapterNumber, id: ChapterId | None = None) -> OpenChapter:
    """Get a chapter's text. An `id` finds it wherever it has moved, and `number` then counts only if it is gone."""
    if id:
        number = present_number(project, id) or min(number, len(project.chapters.slots()))
    return open_chapter(project, number)


@router.put("/chapters/{number}")
def save_chapter(project: OpenBook, number: ChapterNumber, edit: ChapterEdit) -> SavedChapter:
    """Save a chapter through `sync`, with no model, so it works during a run.

    A save that would lose a newer change is a 409.
    """
    chapter_id = edit.id or project.chapters.by_number(number).id
    synced = save_edited_text(
        project, Progress(), chapter_id, EditedText(edit.text, edit.checksum, edit.base, edit.prefer)
    )
    number = number_to_save(project, chapter_id, edit.text)  # The sync may have taken up a new order.
    return SavedChapter(chapter=open_chapter(project, number), **synced.impact.report())


@router.get("/chapters/{number}/drafted")
def get_drafted_scenes(project: OpenBook, runs: BookRuns, number: ChapterNumber) -> DraftedScenes:
    """Give what a model has drafted of an unwritten chapter, with the scene that the latest run broke off."""
    run = runs.watch().run
    return drafted_scenes(project, number, run.passages[-1] if run and run.chapter == number and run.passages else "")


@router.get("/chapters/{number}/impact")
def get_impact(project: OpenBook, number: ChapterNumber) -> list[FindingResponse]:
    """List the paragraphs that the chapter's changes still contradict."""
    return [FindingResponse(**finding.report()) for finding in impact(project, number).later]


@router.put("/chapters/{number}/lock", status_code=204)
def lock_chapter(project: OpenBook, number: ChapterNumber, lock: LockRequest) -> None:
    """Lock or unlock a chapter. Nothing automatic changes a locked chapter."""
    set_locks(project, Progress(), [str(number)], locked=lock.locked)


@router.get("/chapters/{number}/versions")
def list_versions(project: OpenBook, number: ChapterNumber) -> list[VersionResponse]:
    """List a chapter's versions."""
    return [VersionResponse(**version) for version in versions.list_versions(project, number)]


@router.get("/chapters/{number}/diff")
def get_diff(
    project: OpenBook,
    number: ChapterNumber,
    old: Annotated[Number | None, Query(alias="from")] = None,
    new: Annotated[Number | None, Query(alias="to")] = None,
) -> VersionDiff:
    """Compare two versions. `to` defaults to the accepted version, and `from` to the one that was current before."""
    return VersionDiff.model_validate(versions.diff(project, number, old, new))


@router.post("/chapters/{number}/revert")
def revert_chapter(project: OpenBook, number: ChapterNumber, wanted: RevertRequest) -> SavedChapter:
    """Make another version current, with its facts."""
    reverted = revert(project, number, wanted.version)
    return SavedChapter(**reverted | {"chapter": open_chapter(project, number)})


@router.get("/chapters/{number}/scenes/{scene}/context")
def get_context(
    project: OpenBook, number: ChapterNumber, scene: Annotated[int, Path(ge=1, le=LAST_SCENE, examples=[1])]
) -> SceneContext:
    """Show the context that the scene would be written from. No chat model is called."""
    from core.operations.context import scene_context  # The model clients are slow to import.

    return SceneContext(**scene_context(project, Position(number, scene), Progress()))


@router.post("/merge")
def merge_texts(texts: MergeRequest) -> MergeResponse:
    """Merge two edits of one text by paragraph. Nothing is saved."""
    return MergeResponse(**preview_merge(texts.base, texts.mine, texts.theirs))


@router.post("/compare")
def compare_texts(texts: CompareRequest) -> list[ParagraphDiff]:
    """Compare any two texts word by word, such as the two sides of a conflict."""
    return [
        ParagraphDiff(
            place=f"paragraph {change.paragraph}", pieces=[DiffPiece.model_validate(piece) for piece in change.pieces]
        )
        for change in diff_paragraphs(texts.old, texts.new)
    ]
