"""Routes that insert, move, split, join and delete chapters and scenes. Each is one change that can be undone."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from core.operations import arrange_chapters, arrange_scenes
from core.operations.arrange import Arranged
from core.operations.arrange_chapters import Side
from core.progress import Progress
from core.web.routes.dependencies import OpenBook
from core.web.schemas import ChapterId, Id, Number, RequestBody

router = APIRouter(prefix="/structure", tags=["structure"])

Offset = Annotated[int, Field(ge=0, lt=2**31, description="How many code points of the chapter's text come before.")]


class SeenChapter(RequestBody):
    """A chapter, and the checksum of its text as it was shown. If it has another by now, the answer is 409."""

    id: ChapterId
    checksum: Id


class ChapterPlace(RequestBody):
    side: Side
    beside: ChapterId


class NewChapter(ChapterPlace):
    title: str = ""


class ChapterMove(ChapterPlace):
    id: ChapterId


class ChapterSplit(SeenChapter):
    """Where the new chapter starts: at the `offset` if there is one, and otherwise at the `scene`."""

    scene: Number = 1
    offset: Offset | None = None


class ChapterJoin(SeenChapter):
    next: SeenChapter


class NewTitle(SeenChapter):
    title: str


class SeenScene(SeenChapter):
    scene: Number


class NewScene(SeenScene):
    text: str


class SceneMove(SeenScene):
    """`to_scene` is the number that the scene is to have in the chapter `to`. Without one, it goes last."""

    to: SeenChapter
    to_scene: Number | None = None


class SceneSplit(SeenChapter):
    offset: Offset


@router.post("/chapters/insert")
def insert_chapter(project: OpenBook, new: NewChapter) -> Arranged:
    """Add an unwritten chapter next to another."""
    return arrange_chapters.insert_chapter(project, Progress(), new.side, new.beside, new.title)


@router.post("/chapters/move")
def move_chapter(project: OpenBook, move: ChapterMove) -> Arranged:
    """Move a chapter next to another."""
    return arrange_chapters.move_chapter(project, Progress(), move.id, move.side, move.beside)


@router.post("/chapters/split")
def split_chapter(project: OpenBook, split: ChapterSplit) -> Arranged:
    """Start a new chapter inside this one."""
    at = (split.scene, 1) if split.offset is None else split.offset
    return arrange_chapters.split_chapter_at(project, Progress(), split.id, at, read_as=split.checksum)


@router.post("/chapters/join")
def join_chapters(project: OpenBook, join: ChapterJoin) -> Arranged:
    """Join a chapter with the next."""
    read_as = join.checksum, join.next.checksum
    return arrange_chapters.join_chapters(project, Progress(), join.id, join.next.id, read_as)


@router.post("/chapters/retitle")
def retitle_chapter(project: OpenBook, new: NewTitle) -> Arranged:
    """Change a chapter's title."""
    return arrange_chapters.retitle_chapter(project, Progress(), new.id, new.title, new.checksum)


@router.post("/chapters/delete")
def delete_chapter(project: OpenBook, chapter: SeenChapter) -> Arranged:
    """Take a chapter out of the book."""
    return arrange_chapters.delete_chapter(project, Progress(), chapter.id, chapter.checksum)


@router.post("/scenes/insert")
def insert_scene(project: OpenBook, new: NewScene) -> Arranged:
    """Add a scene with this text, so that it has the number `scene`."""
    return arrange_scenes.insert_scene(project, Progress(), new.id, new.scene, new.text, new.checksum)


@router.post("/scenes/move")
def move_scene(project: OpenBook, move: SceneMove) -> Arranged:
    """Move a scene, in its chapter or into another."""
    read_as = move.checksum, move.to.checksum
    return arrange_scenes.move_scene(project, Progress(), move.id, move.scene, move.to.id, move.to_scene, read_as)


@router.post("/scenes/split")
def split_scene(project: OpenBook, split: SceneSplit) -> Arranged:
    """Start a new scene inside another."""
    return arrange_scenes.split_scene(project, Progress(), split.id, split.offset, split.checksum)


@router.post("/scenes/join")
def join_scenes(project: OpenBook, first: SeenScene) -> Arranged:
    """Join a scene with the next."""
    return arrange_scenes.join_scenes(project, Progress(), first.id, first.scene, first.checksum)


@router.post("/scenes/delete")
def delete_scene(project: OpenBook, scene: SeenScene) -> Arranged:
    """Take a scene out of the book."""
    return arrange_scenes.delete_scene(project, Progress(), scene.id, scene.scene, scene.checksum)
