"""One chapter, as an editor needs it. The work does not grow with the book."""

from dataclasses import dataclass

from core.operations.files import read_file, save_file
from core.operations.sync import Synced, sync
from core.progress import Progress
from core.project import Project
from core.story.plan import SceneCard


@dataclass(frozen=True)
class OpenChapter:
    """`text` is the working file's, synced or not. `cards` are the accepted version's, one for each scene.

    It `awaits_reading` if it has edits that no model has read.
    """

    id: int
    number: int
    version: int | None
    locked: bool
    awaits_reading: bool
    text: str
    checksum: str
    target_length: int
    cards: list[SceneCard]


def open_chapter(project: Project, number: int) -> OpenChapter:
    slot = project.chapters.by_number(number)
    file = read_file(project, slot.path)
    version = project.chapters.version(slot) if slot.version else None
    scenes = project.chapters.read(version, number).scenes if version else ()
    return OpenChapter(
        id=slot.id,
        number=number,
        version=slot.version,
        locked=slot.locked,
        awaits_reading=bool(version and version.awaits_reading),
        text=file.text,
        checksum=file.checksum,
        target_length=slot.target_length,
        cards=[scene.card for scene in scenes if scene.card],
    )


def save_chapter(project: Project, progress: Progress, number: int, text: str, read_as: str) -> Synced:
    """What another editor left in the file is stored first, so that it is among the chapter's versions."""
    path = project.chapters.by_number(number).path
    if project.working_files.is_edited(path) and read_file(project, path).checksum == read_as:
        sync(project, progress, model=False)
    return save_file(project, progress, path, text, read_as)
