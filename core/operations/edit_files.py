"""Read and save the files in `chapters/` and `story/` for an editor such as the workspace."""

from contextlib import suppress
from dataclasses import dataclass

from core.book.story_files import PARTS, story_path
from core.errors import ConflictError, InputError, StoppedError
from core.operations.goals import (
    paused_plan_file,
)
from core.operations.sync import SyncResult
from core.progress import Progress
from core.project import Project
from core.storage.files import MAX_TEXT_BYTES, checksum, read_user_text, write_atomically
from core.storage.working_files import CHAPTER_FILE
from core.story.chapter import split_chapter
from core.story.plan import SceneCard
from core.sync.check_edits import chapters_awaiting_model
from core.sync.edits import apply_edits
from core.sync.file_warnings import require_closed_comments
from core.sync.impact import impact_since
from core.text.decoding import decode_unicode


@dataclass(frozen=True)
class WorkingText:
    """A file's text.

    `checksum` stands for this text when it is saved over. A chapter that is not written yet has the empty text.
    """

    path: str
    text: str
    checksum: str


def present_number(project: Project, chapter_id: int) -> int | None:
    """Return a chapter's number, however the book has been reordered, or None if it has been taken out."""
    with suppress(StoppedError):
        return project.chapters.by_id(chapter_id).number
    return None


def number_to_save(project: Project, chapter_id: int, text: str) -> int:
    """Return the number to save a chapter under.

    If the chapter has been taken out, `text` is set aside, and the error says where.
    """
    if number := present_number(project, chapter_id):
        return number
    kept = project.content.save_text(text, "set_aside", "removed_chapter")
    raise InputError(f"That chapter has been taken out of the outline. Your text is kept in {kept['path']}.")


def read_file(project: Project, path: str) -> WorkingText:
    """Read a file as it is on disk, synced or not. That may also be the scene plan that a paused run waits on."""
    if not (CHAPTER_FILE.fullmatch(path) or path in map(story_path, PARTS) or path == paused_plan_file(project)):
        raise InputError(
            f"{path!r} is no file of a book. Name one such as chapters/chapter_001.md or story/bible.yaml."
        )
    if not (file := project.root / path).exists():
        project.working_files.restore([path])
    text = read_user_text(file) if file.exists() else ""
    return WorkingText(path, text, checksum(text.encode()))


def save_file(project: Project, progress: Progress, path: str, text: str, read_as: str) -> SyncResult:
    """Save, and sync with no model. Raises ConflictError unless the file still has the checksum `read_as`."""
    data = text.encode(errors="replace")
    if len(data) > MAX_TEXT_BYTES or b"\0" in data:
        raise InputError(
            f"A file holds only text, and at most {MAX_TEXT_BYTES // 1024**2} MB of it. Nothing was saved."
        )
    text = decode_unicode(data)
    with project.working_files.edit_lock:
        project.working_files.publish()
        if (current := read_file(project, path)).checksum != read_as and current.text != text:
            raise ConflictError(f"{path} has changed since you opened it, so nothing was saved. Compare the two texts.")
        if CHAPTER_FILE.fullmatch(path):
            require_closed_comments(path, text)
        if CHAPTER_FILE.fullmatch(path) and not split_chapter(text)[1]:
            raise InputError(
                "A chapter needs some prose, so nothing was saved. To remove one, take it out of the outline."
            )
        project.story.parse_edits({part: text for part in PARTS if path == story_path(part)})
        if project.working_files.is_edited(path) and current.text != text:
            project.content.save_text(current.text, "set_aside", path.rpartition("/")[2].rpartition(".")[0].lower())
        write_atomically(project.root / path, text.encode())
        taken = apply_edits(project, progress)
    return SyncResult(taken.changes, [], chapters_awaiting_model(project), impact_since(project, taken.before))


@dataclass(frozen=True)
class OpenChapter:
    """A chapter as an editor needs it.

    `text` is the working file's, synced or not. `cards` are the accepted version's, one for each scene.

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
    """Load one chapter for editing. The work does not grow with the book."""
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
