"""Take the book out of SAGA: the novel, or its story bible."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from core.book.chapters import ChapterSlot
from core.errors import InputError
from core.formats.exporting import novel
from core.formats.exporting.cover import read_cover
from core.formats.exporting.edition import Edition, clean_line
from core.operations.export_path import write_export
from core.progress import Progress
from core.project import Project
from core.storage.files import read_user_text
from core.sync.edits import apply_edits
from core.sync.file_warnings import stray_file_notices
from core.text.comments import without_comments
from core.text.printable import printable

MEDIA_TYPES = {
    "md": "text/markdown; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "epub": "application/epub+zip",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}
_MATTER = ("story/front_matter.md", "story/back_matter.md")
_LONGEST_AUTHOR = 200


@dataclass(frozen=True)
class _Export:
    data: bytes
    edition: Edition
    slots: list[ChapterSlot]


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
    apply_edits(project, Progress())
    return _export(project, form, bible, through, cover, author).data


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
    apply_edits(project, progress)
    made = _export(project, form, bible, through, cover, author)
    write_export(project, path, made.data, force=force)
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
        "notices": notices(project, bible=bible, through=through),
    }


def notices(project: Project, *, bible: bool = False, through: int | None = None) -> list[str]:
    """Say what an export would not hold, in words for the author."""
    found = stray_file_notices(project)
    if unwritten := [slot.number for slot in _slots(project, through) if not slot.version]:
        which = f"Chapter {unwritten[0]} is" if len(unwritten) == 1 else f"Chapters {_spans(unwritten)} are"
        found.append(f"{which} not written yet, and so left out. `saga write` goes on with the book.")
    pending = (each.fact for each in project.canon.proposals() if each.status == "auto_pending") if bible else ()
    if count := sum(through is None or fact.position.chapter <= through for fact in pending):
        found.append(f"Facts that await review are left out ({count:,}). `saga review` lets you decide on them.")
    return found


def _export(
    project: Project, form: str, bible: bool, through: int | None, cover: bytes | None, author: str | None
) -> _Export:
    write = _writer(form, cover)
    if author and len(author) > _LONGEST_AUTHOR:
        raise InputError(f"The author's name is longer than the limit of {_LONGEST_AUTHOR} characters. Shorten it.")
    slots, plan = _slots(project, through), project.story.load().bible
    front, back = (
        without_comments(read_user_text(path)) if (path := project.root / name).is_file() else "" for name in _MATTER
    )
    title, author = (
        clean_line(plan.title) or "Untitled",
        clean_line(novel.author_of(front) if author is None else author),
    )
    if bible:
        from core.operations.export_bible import story_bible

        edition = story_bible(project, title, author, through)
    else:
        chapters = novel.chapter_sections(_accepted(project, slots), plan.language)
        if not chapters:
            where = "" if through is None else f" up to chapter {through}"
            raise InputError(f"No chapter{where} is written yet, so there is nothing to export. Run `saga write`.")
        is_whole = through is None or through == len(project.chapters.slots())
        matter = (
            novel.matter_sections(front, is_front=True),
            novel.matter_sections(back if is_whole else "", is_front=False),
        )
        edition = Edition(title, author, plan.language, chapters, *matter)
    return _Export(write(edition), edition, slots)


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


def _slots(project: Project, through: int | None) -> list[ChapterSlot]:
    return project.chapters.slots()[: None if through is None else project.chapters.by_number(through).number]


def _accepted(project: Project, slots: list[ChapterSlot]) -> list[tuple[int, str, list[str]]]:
    accepted = project.chapters.accepted()
    return [
        (slot.number, version.title, project.content.load_list_of_texts(version.refs["scene_drafts_ref"]))
        for slot in slots
        if (version := accepted.get(slot.id))
    ]


def _spans(numbers: list[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]))
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)
