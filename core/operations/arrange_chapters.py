"""Insert, move, split, join, retitle and delete chapters.

Chapters are named by id. `read_as` is the checksum of the text that the author was looking at: if the chapter has
another by now, ConflictError is raised and nothing changes.
"""

from typing import Literal

from core.errors import InputError
from core.formats.chapter_numbers import bare_title, is_only_a_number, is_unnumbered_extra, without_own_number
from core.formats.chapter_text import ChapterText
from core.operations.arrange import Arranged, commit_arrangement, open_arrangement
from core.progress import Progress
from core.project import Project
from core.story.book_size import clamp_scene_lengths, join_entries
from core.sync.arrangement import Arrangement
from core.text.comments import comment_doubts, comment_spans
from core.text.paragraphs import one_line
from core.text.printable import printable

Side = Literal["before", "after"]

MAX_CHAPTER_TITLE = 200


def insert_chapter(project: Project, progress: Progress, side: Side, beside: int, title: str = "") -> Arranged:
    """Add an unwritten chapter next to another, in the same act. The author or the model can then write it."""
    with open_arrangement(project, progress) as book:
        index = book.slot(beside).number - (side == "before")
        key = book.add(index, book.entry(beside), _checked(title) or bare_title(book.titles, beside))
        return commit_arrangement(project, book, f"Added chapter {index + 1}", key)


def move_chapter(project: Project, progress: Progress, chapter_id: int, side: Side, beside: int) -> Arranged:
    """Move a chapter next to another, and into its act. If its own act would be left empty, the acts stay in place."""
    with open_arrangement(project, progress) as book:
        number, acts = book.slot(chapter_id).number, [entry.act for entry in book.entries]
        act, was = acts[book.slot(beside).number - 1], list(book.entries)
        if beside != chapter_id:
            entry = book.remove(chapter_id)
            book.place(book.index(beside) + (side == "after"), entry.model_copy(update={"act": act}))
        if acts.count(acts[number - 1]) == 1:
            book.entries = [each.model_copy(update={"act": n}) for each, n in zip(book.entries, acts, strict=True)]
        if book.entries == was:
            return Arranged(f"Chapter {number} is there already.", chapter_id, number)
        now = book.index(chapter_id) + 1
        where = f"into act {act}" if now == number else f"to be chapter {now}"
        return commit_arrangement(project, book, f"Moved chapter {number} {where}", chapter_id)


def split_chapter_at(
    project: Project,
    progress: Progress,
    chapter_id: int,
    at: int | tuple[int, int],
    title: str = "",
    read_as: str | None = None,
) -> Arranged:
    """Start a new chapter at a character of the chapter's file, or at a scene and paragraph."""
    with open_arrangement(project, progress) as book:
        slot = book.slot(chapter_id, read_as)
        text = book.text(slot)
        first, second = text.cut(at if isinstance(at, int) else text.scene(at[0]).paragraph_offset(at[1]))
        if not (first and second):
            raise InputError("A split needs prose on both sides. Choose a place inside the chapter.")
        title = _checked(title) or _second_title(book, chapter_id)
        book.set_text(chapter_id, text.with_scenes(first))
        key = book.second_halves[chapter_id] = book.add(slot.number, book.entry(chapter_id), title, second)
        book.update(key, notes=book.entry(chapter_id).notes)
        return commit_arrangement(project, book, f"Split chapter {slot.number} in two", key, 1)


def join_chapters(
    project: Project,
    progress: Progress,
    first_id: int,
    second_id: int,
    read_as: tuple[str | None, str | None] = (None, None),
) -> Arranged:
    """Add a chapter to the end of the one before it. Its title and front matter stay, as comments."""
    with open_arrangement(project, progress) as book:
        first, second = book.slot(first_id, read_as[0]), book.slot(second_id, read_as[1])
        if second.number != first.number + 1:
            raise InputError(f"Chapter {second.number} does not follow chapter {first.number}. Move it there first.")
        if bool(first.version) != bool(second.version):
            raise InputError(
                f"Chapter {(second if first.version else first).number} is not written yet, so there is no text to "
                "join. Write it first, or delete it."
            )
        plans = [book.entry(first_id), book.entry(second_id)]
        texts = [book.text(first), book.text(second)] if first.version else []
        book.remove(second_id, heir=first_id)
        book.entries[first.number - 1] = join_entries(plans)
        book.update(first_id, scene_lengths=clamp_scene_lengths([*plans[0].scene_lengths, *plans[1].scene_lengths]))
        if texts:
            book.set_text(first_id, _joined(*texts))
        return commit_arrangement(project, book, f"Joined chapters {first.number} and {second.number}", first_id)


def retitle_chapter(
    project: Project, progress: Progress, chapter_id: int, title: str, read_as: str | None = None
) -> Arranged:
    """Change a chapter's title, in its text and in the outline."""
    with open_arrangement(project, progress) as book:
        slot, title = book.slot(chapter_id, read_as), _checked(title)
        slot.require_unlocked()
        if slot.version and not title:
            raise InputError("A written chapter needs a title. Its number will do, as in “Chapter 3”.")
        if title == book.titles[chapter_id]:
            return Arranged(f"Chapter {slot.number} has that title already.", chapter_id, slot.number)
        book.retitle(chapter_id, title)
        return commit_arrangement(project, book, f"Retitled chapter {slot.number}", chapter_id)


def delete_chapter(project: Project, progress: Progress, chapter_id: int, read_as: str | None = None) -> Arranged:
    """Take a chapter out of the book. A book's only chapter gives way to a blank one."""
    with open_arrangement(project, progress) as book:
        slot = book.slot(chapter_id, read_as)
        slot.require_unlocked()
        entry = book.remove(chapter_id)
        if not book.entries:
            book.add(0, entry, "")
        heir = book.entries[min(slot.number, len(book.entries)) - 1]
        if entry.notes_onward and slot.number <= len(book.entries):
            book.update(heir.id, notes_onward=(*entry.notes_onward, *heir.notes_onward))
        name = "" if is_only_a_number(entry.title) else without_own_number(entry.title, slot.number)
        return commit_arrangement(project, book, f"Deleted chapter {slot.number}{name and f', “{name}”'}", heir.id)


def _checked(title: str) -> str:
    title = one_line(printable(title)).lstrip("# ")
    if len(title) > MAX_CHAPTER_TITLE:
        raise InputError(f"A chapter's title has at most {MAX_CHAPTER_TITLE} characters. Shorten it.")
    if comment_spans(f"# {title}") or any(comment_doubts(f"# {title}")):
        raise InputError("A title cannot be given a comment here. Type the comment in the chapter's text.")
    return title


def _second_title(book: Arrangement, chapter_id: int) -> str:
    own = book.titles[chapter_id]
    bare = "" if is_unnumbered_extra(own) else bare_title(book.titles, chapter_id) or bare_title({0: own}, 0)
    return bare or f"{own} (2)"


def _joined(first: ChapterText, second: ChapterText) -> ChapterText:
    notes = second.head_as_notes(with_title=not is_only_a_number(second.title))
    return first.with_scenes([*first.scenes, second.scenes[0].under(notes), *second.scenes[1:]])
