"""Direct what is written next: notes, a sample of the author's voice, and the book's length. No model is called."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from core.advice import advice
from core.errors import InputError
from core.operations.undo import undoable
from core.progress import Progress
from core.project import Project
from core.storage.files import read_outside_text
from core.story.book_size import extend_outline, resize_outline
from core.story.plan import MAX_NOTE, Story
from core.sync.edits import apply_edits, commit_story
from core.text.paragraphs import join_paragraphs, one_line, paragraphs, whole_sentences
from core.text.printable import printable

MAX_SAMPLE = 8_000
"""Characters. More than a prompt has room for."""


def list_notes(project: Project, chapter: int | None = None) -> list[dict[str, Any]]:
    """List all notes to the writer, or those that apply to one chapter."""
    if chapter is not None:
        project.chapters.by_number(chapter)
    return [
        {"chapter": number, "onward": onward, "text": text}
        for number, entry in enumerate(project.story.load().chapters, 1)
        for onward, notes in ((True, entry.notes_onward), (False, entry.notes))
        for text in notes
        if chapter is None or number == chapter or (onward and number < chapter)
    ]


def add_note(
    project: Project, progress: Progress, text: str, number: int | None = None, *, onward: bool = False
) -> dict[str, Any]:
    """Leave a note for the writer.

    For one chapter or, `onward`, for all from there. Without a number, for all that are still to be written.
    """
    text = one_line(printable(text))
    if not 0 < len(text) <= MAX_NOTE:
        raise InputError(f"A note needs some text, and has at most {MAX_NOTE:,} characters.")
    with _current(project, progress) as story:
        slot = project.chapters.next_unwritten() if number is None else project.chapters.by_number(number)
        if slot is None and not story.bible.ongoing:
            raise InputError(
                "Every chapter is written. Name the one that the note is for, "
                + advice("then `saga rewrite` it.", "then have it rewritten.")
            )
        story = story if slot else lengthened_story(project, 1)
        onward, number = onward or number is None, slot.number if slot else len(story.chapters)
        field = "notes_onward" if onward else "notes"
        notes = tuple(dict.fromkeys([*getattr(story.chapters[number - 1], field), text]))
        commit_story(project, story.with_chapter(number, **{field: notes}))
    return {"chapter": number, "onward": onward, "text": text}


def clear_notes(project: Project, progress: Progress, number: int | None = None) -> list[dict[str, Any]]:
    """Remove the notes left at one chapter, or all, and return them."""
    with undoable(project, "Cleared notes to the writer", progress), _current(project, progress) as story:
        cleared = [note for note in list_notes(project, number) if number in (None, note["chapter"])]
        for note in cleared:
            story = story.with_chapter(note["chapter"], notes=(), notes_onward=())
        if cleared:
            commit_story(project, story)
    return cleared


def set_voice(project: Project, progress: Progress, sample: Path | None) -> str:
    """Take the opening of a text file as the sample, or with None do without one. Returns the sample."""
    text = printable(read_outside_text(sample)) if sample else ""
    text = join_paragraphs(one_line(block) for block in paragraphs(text))
    text = text if len(text) <= MAX_SAMPLE else whole_sentences(text[:MAX_SAMPLE]) or text[:MAX_SAMPLE]
    if sample and not text:
        raise InputError(f"{sample} has no text. Name a file with a page or two of your prose.")
    with undoable(project, "Changed the sample of your voice", progress), _current(project, progress) as story:
        commit_story(project, story.with_bible(voice_sample=text))
    return text


def resize(project: Project, progress: Progress, chapters: int) -> None:
    """Make the book this many chapters long, by changing only the part that is not written yet."""
    with _current(project, progress) as story:
        written = max((slot.number for slot in project.chapters.slots() if slot.version), default=0)
        if chapters != len(story.chapters):
            commit_story(project, resize_outline(story, chapters, written, project.story.next_chapter_id()))
            progress.step(f"The book had {len(story.chapters)} chapters, and now has {chapters}.")


def lengthened_story(project: Project, more: int) -> Story:
    """Return the story with so many blank chapters after its last. Nothing is committed."""
    story = project.story.load()
    if not more:
        return story
    return extend_outline(story, more, project.story.next_chapter_id(), new_act=project.chapters.ends_in_import())


@contextmanager
def _current(project: Project, progress: Progress) -> Iterator[Story]:
    with project.working_files.edit_lock:
        apply_edits(project, progress)
        yield project.story.load()
