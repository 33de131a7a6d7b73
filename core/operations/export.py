"""Take the book out of SAGA: the novel, or its story bible."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.advice import advice
from core.book.chapters import ChapterSlot
from core.errors import InputError
from core.formats.exporting import novel
from core.formats.exporting.cover import read_cover
from core.formats.exporting.edition import Edition, clean_line
from core.formats.exporting.typography import typeset_edition
from core.formats.revision_marks import accept_revisions
from core.operations.export_notices import notices, require_exportable, revision_notices, slots_through
from core.operations.export_path import write_export
from core.operations.matter import read_matter_file
from core.operations.open_book import writable_copy
from core.progress import Progress
from core.project import Project
from core.story.chapter import split_prose
from core.sync.edits import apply_edits, commit_story
from core.sync.file_warnings import comment_notices
from core.text.comments import without_comments
from core.text.printable import printable

MEDIA_TYPES = {
    "md": "text/markdown; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "epub": "application/epub+zip",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}
_MATTER = ("story/front_matter.md", "story/back_matter.md")
_TYPESET = ("epub", "docx")
_LONGEST_AUTHOR = 200


@dataclass(frozen=True)
class _Export:
    data: bytes
    edition: Edition
    slots: list[ChapterSlot]
    doubts: list[str]
    """How each mark was read that may not be meant as a comment's, and what other marks took out."""


def export(
    project: Project,
    form: str,
    *,
    bible: bool = False,
    through: int | None = None,
    cover: bytes | None = None,
    author: str | None = None,
) -> bytes:
    """Render the chapters as last edited, or with `bible` the story bible, in that form."""
    with writable_copy(project) as book:
        apply_edits(book, Progress())
        made = _export(book, form, bible, through, cover, author)
        _remember_author(book, author)
    return made.data


def preview_export(project: Project, *, bible: bool = False, through: int | None = None) -> list[str]:
    """List what an export would leave out, or raise the error that it would. No file is made."""
    with writable_copy(project) as book:
        apply_edits(book, Progress())
        return notices(book, bible=bible, through=through) + _export(book, "txt", bible, through, None, None).doubts


def known_author(project: Project) -> str:
    """Return the author's name as it was last given, or else as the front matter has it."""
    front = read_matter_file(project, _MATTER[0])
    return clean_line(project.story.load().bible.author or novel.author_of(without_comments(front)))


def export_to(
    project: Project,
    progress: Progress,
    path: Path,
    *,
    bible: bool = False,
    through: int | None = None,
    cover: bytes | None = None,
    author: str | None = None,
    force: bool = False,
) -> dict[str, Any]:
    """Export to a file, in the form that its name says, and report what it holds."""
    form = path.suffix.lower().lstrip(".").replace("markdown", "md")
    with writable_copy(project) as book:
        apply_edits(book, progress)
        made = _export(book, form, bible, through, cover, author)
        write_export(project, path, made.data, force=force)
        _remember_author(book, author)
        left_out = notices(book, bible=bible, through=through)
    edition = made.edition
    return {
        "path": printable(str(path)),
        "format": form,
        "bible": bible,
        "title": edition.title,
        "author": edition.author,
        "chapters": [slot.number for slot in made.slots if slot.version],
        "unwritten": [slot.number for slot in made.slots if not slot.version],
        "length": edition.length,
        "matter": [section.title or section.hidden_title for section in edition.front + edition.back],
        "notices": left_out + made.doubts,
    }


def _export(
    project: Project, form: str, bible: bool, through: int | None, cover: bytes | None, author: str | None
) -> _Export:
    write = _writer(form, cover)
    if author and len(author) > _LONGEST_AUTHOR:
        raise InputError(f"The author's name is longer than the limit of {_LONGEST_AUTHOR} characters. Shorten it.")
    slots, plan = slots_through(project, through), project.story.load().bible
    front, back = (read_matter_file(project, name) for name in _MATTER)
    title = clean_line(plan.title) or "Untitled"
    author = known_author(project) if author is None else clean_line(author)
    files = {}
    if bible:
        from core.operations.export_bible import story_bible

        edition = story_bible(project, title, author, through)
    else:
        is_whole = through is None or through == len(project.chapters.slots())
        files = dict(zip(_MATTER, (front, back if is_whole else ""), strict=True)) | _chapter_files(project, slots)
        edition = _novel(project, slots, files, title, author)
    doubts = [
        notice for path, text in files.items() for notice in comment_notices(path, text) + revision_notices(path, text)
    ]
    return _Export(write(typeset_edition(edition) if form in _TYPESET else edition), edition, slots, doubts)


def _novel(project: Project, slots: list[ChapterSlot], files: dict[str, str], title: str, author: str) -> Edition:
    """Make the edition from the text of the chapter and matter files, by path."""
    for path, text in files.items():
        require_exportable(path, text)
    prose = {path: accept_revisions(without_comments(text)).text for path, text in files.items()}
    language, accepted, chapters = project.story.load().bible.language, project.chapters.accepted(), []
    for slot in (slot for slot in slots if slot.version):
        heading, scenes = split_prose(prose[slot.path])
        chapters.append((slot.number, heading or without_comments(accepted[slot.id].title), scenes))
    if not (sections := novel.chapter_sections(chapters, language)):
        where = "" if len(slots) == len(project.chapters.slots()) else f" up to chapter {len(slots)}"
        raise InputError(
            f"No chapter{where} is written yet, so there is nothing to export. "
            + advice("Run `saga write`.", "Write one first.")
        )
    front, back = (novel.matter_sections(prose[path], is_front=path == _MATTER[0]) for path in _MATTER)
    return Edition(title, author, language, sections, front, back)


def _remember_author(project: Project, author: str | None) -> None:
    """Note the name in story/bible.yaml for later exports."""
    if author is None:
        return
    with project.working_files.edit_lock:
        apply_edits(project, Progress())
        story, name = project.story.load(), clean_line(author)
        if name != story.bible.author:
            commit_story(project, story.with_bible(author=name))


def _writer(form: str, cover: bytes | None) -> Callable[[Edition], bytes]:
    """Pick the writer for a form. Only the library that the form needs is loaded."""
    if form not in MEDIA_TYPES:
        raise InputError(f"A book cannot be exported as {form!r}. Use a file that ends in .md, .txt, .epub or .docx.")
    if form == "epub":
        from core.formats.exporting.epub import as_epub

        picture = None if cover is None else read_cover(cover)
        return lambda edition: as_epub(edition, picture)
    if cover is not None:
        raise InputError("Only an EPUB has a cover. Export to a file that ends in .epub, or leave the cover out.")
    if form == "docx":
        from core.formats.exporting.docx import as_docx

        return as_docx
    from core.formats.exporting.markdown_and_text import as_markdown, as_text

    return as_markdown if form == "md" else as_text


def _chapter_files(project: Project, slots: list[ChapterSlot]) -> dict[str, str]:
    accepted = project.chapters.accepted()
    return {slot.path: project.chapters.text(accepted[slot.id]) for slot in slots if slot.version}
