"""Insert, move, split, join and delete the scenes of written chapters.

A scene is named by its chapter's id and its number. `read_as` is the checksum of the text in which the author counted:
if the chapter has another by now, ConflictError is raised and nothing changes.
"""

from statistics import median_low

from core.errors import InputError
from core.formats.chapter_text import ChapterText, SceneText
from core.operations.arrange import Arranged, commit_arrangement, open_arrangement
from core.progress import Progress
from core.project import Project
from core.sync.arrangement import Arrangement
from core.sync.file_warnings import require_closed_comments
from core.text.printable import printable


def insert_scene(
    project: Project, progress: Progress, chapter_id: int, scene: int, prose: str, read_as: str | None = None
) -> Arranged:
    """Add a scene that begins with this prose, so that it has the number `scene`."""
    prose = printable(prose)
    require_closed_comments("The new scene", prose)
    with open_arrangement(project, progress) as book:
        slot = book.slot(chapter_id, read_as)
        text = book.text(slot)
        usual = median_low(each.target for each in text.scenes)
        added = [SceneText(each.text, target=usual) for each in ChapterText.parse(f"# New\n\n{prose}").scenes]
        if not added:
            raise InputError("A scene needs some prose. Give its first words.")
        book.set_text(chapter_id, text.with_inserted(scene, added))
        return commit_arrangement(project, book, f"Added scene {scene} to chapter {slot.number}", chapter_id, scene)


def move_scene(
    project: Project,
    progress: Progress,
    chapter_id: int,
    scene: int,
    to_id: int,
    to_scene: int | None = None,
    read_as: tuple[str | None, str | None] = (None, None),
) -> Arranged:
    """Move a scene so that it has the number `to_scene` in that chapter, or is its last.

    A chapter that loses its only scene is unwritten again.
    """
    with open_arrangement(project, progress) as book:
        source, target = book.slot(chapter_id, read_as[0]), book.slot(to_id, read_as[1])
        text = book.text(source)
        moved, rest = text.scene(scene), text.without(scene)
        if source == target:
            to_scene, into = to_scene or len(text.scenes), rest
            if to_scene == scene:
                return Arranged(f"Scene {scene} is there already.", chapter_id, source.number, scene)
        else:
            into = book.text(target) if target.version else _blank(book, to_id, target.number)
            to_id = to_id if target.version else book.renew(to_id)
            moved = moved if rest.scenes else moved.under(text.head_as_notes(with_title=False))
            _set_or_empty(book, chapter_id, rest)
        to_scene = to_scene or len(into.scenes) + 1
        book.set_text(to_id, into.with_inserted(to_scene, [moved]))
        where = f"scene {to_scene}" + f" of chapter {target.number}" * (source != target)
        done = f"Moved scene {scene} of chapter {source.number} to be {where}"
        return commit_arrangement(project, book, done, to_id, to_scene)


def split_scene(
    project: Project, progress: Progress, chapter_id: int, at: int | tuple[int, int], read_as: str | None = None
) -> Arranged:
    """Start a new scene at a character of the chapter's file, or at a scene and paragraph."""
    with open_arrangement(project, progress) as book:
        slot = book.slot(chapter_id, read_as)
        text = book.text(slot)
        first, second = text.cut(at if isinstance(at, int) else text.scene(at[0]).paragraph_offset(at[1]))
        if len(first) + len(second) == len(text.scenes):
            raise InputError("A split needs prose on both sides. Choose a place inside the scene.")
        book.set_text(chapter_id, text.with_scenes([*first, *second]))
        done = f"Split scene {len(first)} of chapter {slot.number} in two"
        return commit_arrangement(project, book, done, chapter_id, len(first) + 1)


def join_scenes(
    project: Project, progress: Progress, chapter_id: int, scene: int, read_as: str | None = None
) -> Arranged:
    """Join a scene with the one after it."""
    with open_arrangement(project, progress) as book:
        slot = book.slot(chapter_id, read_as)
        text = book.text(slot)
        if scene == len(text.scenes):
            raise InputError(f"Scene {scene} is the last of chapter {slot.number}, so there is none to join it with.")
        joined = text.scene(scene).joined(text.scene(scene + 1))
        book.set_text(chapter_id, text.without(scene).without(scene).with_inserted(scene, [joined]))
        done = f"Joined scenes {scene} and {scene + 1} of chapter {slot.number}"
        return commit_arrangement(project, book, done, chapter_id, scene)


def delete_scene(
    project: Project, progress: Progress, chapter_id: int, scene: int, read_as: str | None = None
) -> Arranged:
    """Take a scene out. A chapter that loses its only scene is unwritten again, and keeps its title and synopsis."""
    with open_arrangement(project, progress) as book:
        slot = book.slot(chapter_id, read_as)
        rest = book.text(slot).without(scene)
        key = _set_or_empty(book, chapter_id, rest)
        done = f"Deleted {f'scene {scene}' if rest.scenes else 'the only scene'} of chapter {slot.number}"
        return commit_arrangement(project, book, done, key, min(scene, len(rest.scenes)) or None)


def _set_or_empty(book: Arrangement, chapter_id: int, text: ChapterText) -> int:
    if not text.scenes:
        return book.renew(chapter_id)
    book.set_text(chapter_id, text)
    return chapter_id


def _blank(book: Arrangement, chapter_id: int, number: int) -> ChapterText:
    return ChapterText(f"# {book.titles[chapter_id] or f'Chapter {number}'}", ())
