"""Warn of files that SAGA reads otherwise than the author may expect."""

import re
from collections.abc import Sequence
from itertools import islice

from core.advice import advice
from core.errors import InputError
from core.knowledge.fact_store import BEFORE_THE_STORY
from core.knowledge.name_index import NameIndex
from core.progress import Progress
from core.project import Project
from core.storage.conflicted_copies import conflicted_copies
from core.storage.files import read_user_text
from core.storage.working_files import CHAPTER_FILE
from core.story.chapter import split_chapter
from core.story.thread_plan import THREADS_FILE, full_name
from core.sync.changes import FileChange
from core.sync.merge import is_conflicting_copy
from core.text.comments import comment_doubts, unclosed_comment
from core.text.paragraphs import is_finished, paragraphs
from core.text.printable import printable

_MOST_DOUBTS = 5
_DOCUMENT = re.compile(r"chapters/[^.~].*\.(?:md|markdown|txt|docx?|odt|rtf)", re.I)


def stray_file_notices(project: Project) -> list[str]:
    """Give a notice for each file that the author may take for a chapter, and that is none.

    A conflicted copy gets no advice to rename it, which would double its chapter.
    """
    originals = {copy: path for path, copies in conflicted_copies(project.root, "chapters").items() for copy in copies}
    notices = []
    for path in sorted(project.working_files.list_folder("chapters")):
        stray = f"{printable(path)} is no part of the book."
        if path in originals:
            if not is_conflicting_copy(project, path, originals[path]):
                notices.append(f"{stray} It looks like a copy of {originals[path]}.")
        elif _DOCUMENT.fullmatch(path) and not CHAPTER_FILE.fullmatch(path):
            notices.append(f"{stray} A new chapter after the third is named chapter_003a.md.")
    return notices


def is_book_text(path: str) -> bool:
    """Whether a file's text can reach an export or a model. What an import left out is private, whatever it holds."""
    return not path.startswith("story/left_out")


def require_closed_comments(path: str, text: str) -> None:
    """Refuse a file with a comment that is never closed. To guess its end would hide prose or give away a note."""
    if doubt := unclosed_comment(text):
        raise InputError(doubt.at(printable(path)))


def comment_notices(path: str, text: str) -> list[str]:
    """Say how the first few marks were read that may not be meant as a comment's."""
    return [doubt.at(path) for doubt in islice(comment_doubts(text), _MOST_DOUBTS)]


def warn_about_unknown_knowers(project: Project, progress: Progress) -> None:
    """Warn of each name in a thread's `known_to` or `learns` that is nobody's. Who was meant would lack the secret."""
    story = project.story.load()
    sheets = {sheet.name for sheet in story.cast}
    without_sheet = [
        (thread.name, name)
        for thread in story.threads
        for name in dict.fromkeys((*thread.known_to, *(each.who for each in thread.learns)))
        if full_name(name, story.cast) not in sheets
    ]
    if not (sheets and without_sheet):
        return
    known = NameIndex({}).extended(project.canon.facts_of([BEFORE_THE_STORY, *project.chapters.accepted()]))
    for thread_name, name in without_sheet:
        if not known.resolve(name):
            progress.notice(
                advice(f"{THREADS_FILE} says", "The list of threads says")
                + (
                    f" that “{name}” knows or learns the secret of “{thread_name}”, but no sheet or known "
                    "character has that name. Spell it as on the sheet, or add one "
                    + advice("to story/characters.yaml.", "under Cast & world.")
                )
            )


def warn_about_files(project: Project, progress: Progress, changes: Sequence[FileChange]) -> None:
    """Warn of stray files, unknown names in threads, doubtful comments, and lines that look like paragraphs."""
    for notice in stray_file_notices(project):
        progress.notice(notice)
    warn_about_unknown_knowers(project, progress)
    for change in changes:
        if change.kind == "edited" and change.path.startswith("story/") and is_book_text(change.path):
            for notice in comment_notices(change.path, read_user_text(project.root / change.path)):
                progress.notice(notice)
        if change.chapter and change.kind in ("edited", "added"):
            version = project.chapters.version(project.chapters.by_number(change.chapter))
            text = project.chapters.text(version)
            for notice in comment_notices(change.path, text):
                progress.notice(notice)
            if any(map(_lacks_blank_lines, split_chapter(text)[1])):
                progress.notice(
                    f"{change.path} has a scene with no blank line in it, which is checked and rewritten as one "
                    "paragraph. Put a blank line between paragraphs."
                )


def _lacks_blank_lines(scene: str) -> bool:
    """Tell whether each line of a scene seems to be a paragraph.

    Lines that were only wrapped seldom all end with a sentence.
    """
    lines = scene.splitlines()
    return len(lines) > 2 and len(paragraphs(scene)) == 1 and sum(map(is_finished, lines)) > 0.7 * len(lines)
