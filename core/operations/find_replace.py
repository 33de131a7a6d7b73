"""Find literal text in every chapter, and replace the matches that the author chose. No model is called."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice

from core.book.chapters import ChapterSlot
from core.errors import ConflictError, InputError
from core.formats.text_search import TextMatch, TextQuery, find_matches, replace_matches
from core.operations.edit_files import present_number, read_file
from core.operations.undo import undoable
from core.progress import Progress
from core.project import Project
from core.storage.files import MAX_TEXT_BYTES, write_atomically
from core.story.chapter import split_chapter
from core.sync.edits import apply_edits
from core.text.comments import unclosed_comment
from core.text.conflict_markers import first_conflict_marker
from core.text.plural import counted
from core.text.printable import printable

__all__ = ["ChapterMatches", "ChosenMatches", "SearchResult", "TextQuery", "find_in_book", "replace_in_book"]

MAX_QUERY = 500
MAX_MATCHES = 5_000


@dataclass(frozen=True)
class ChapterMatches:
    """The matches in one chapter. `checksum` stands for the `text` that they are in."""

    slot: ChapterSlot
    text: str
    checksum: str
    matches: list[TextMatch]


@dataclass(frozen=True)
class SearchResult:
    """The first `MAX_MATCHES` matches in the book, and whether it `has_more`."""

    chapters: list[ChapterMatches]
    has_more: bool


@dataclass(frozen=True)
class ChosenMatches:
    """Which of a chapter's matches to replace, counted from 0, with the checksum that the preview gave."""

    id: int
    checksum: str
    matches: Collection[int]


def find_in_book(project: Project, query: TextQuery) -> SearchResult:
    """Preview a replacement in the chapters as they are saved, with their titles and comments."""
    _require_usable(query)
    chapters, room = list[ChapterMatches](), MAX_MATCHES
    for slot in project.chapters.slots():
        file = read_file(project, slot.path)
        matches = list(islice(find_matches(file.text, query), room + 1))
        if matches[:room]:
            chapters.append(ChapterMatches(slot, file.text, file.checksum, matches[:room]))
        if (room := room - len(matches)) < 0:
            break
    return SearchResult(chapters, has_more=room < 0)


def replace_in_book(project: Project, progress: Progress, query: TextQuery, chosen: Sequence[ChosenMatches]) -> int:
    """Replace the chosen matches as one change that can be undone, and return how many there were.

    Nothing is replaced if one of their chapters is locked, or has changed since the preview.
    """
    _require_usable(query)
    chosen = list({each.id: each for each in chosen if each.matches}.values())
    if not 0 < (count := sum(len(set(each.matches)) for each in chosen)) <= MAX_MATCHES:
        raise InputError(f"Choose from 1 to {MAX_MATCHES:,} matches to replace.")
    what = f"Replaced “{query.find}” with “{query.replacement}”" if query.replacement else f"Removed “{query.find}”"
    with undoable(project, f"{what} in {counted(count, 'place')}", progress):
        apply_edits(project, progress)
        for path, text in [_replaced(project, query, each) for each in chosen]:
            write_atomically(project.root / path, text.encode())
        apply_edits(project, progress)
    return count


def _require_usable(query: TextQuery) -> None:
    if not query.find:
        raise InputError("Type what to find.")
    for text in (query.find, query.replacement):
        if len(text) > MAX_QUERY or "\n" in text or printable(text) != text:
            raise InputError(f"What to find and its replacement are each one line of at most {MAX_QUERY} characters.")


def _replaced(project: Project, query: TextQuery, chosen: ChosenMatches) -> tuple[str, str]:
    """Return a chapter's path and its new text."""
    changed = "has changed since the search, so nothing was replaced. Look at the matches again."
    if not (number := present_number(project, chosen.id)):
        raise ConflictError(f"The list of chapters {changed}")
    slot = project.chapters.by_number(number)
    slot.require_unlocked()
    if (file := read_file(project, slot.path)).checksum != chosen.checksum:
        raise ConflictError(f"Chapter {number} {changed}")
    matches = list(islice(find_matches(file.text, query), MAX_MATCHES))
    if not all(0 <= index < len(matches) for index in chosen.matches):
        raise InputError(f"Chapter {number} has no such match, so nothing was replaced. Search again.")
    text = replace_matches(file.text, [matches[index] for index in sorted(set(chosen.matches))])
    if harm := _harm(text):
        raise InputError(f"That would leave chapter {number} {harm}, so nothing was replaced.")
    return slot.path, text


def _harm(text: str) -> str | None:
    """Say what would keep a text from being stored as a chapter."""
    if len(text.encode()) > MAX_TEXT_BYTES:
        return f"larger than the limit of {MAX_TEXT_BYTES // 1024**2} MB"
    if unclosed_comment(text):
        return "with a comment that is never closed"
    if first_conflict_marker(text):
        return "with a line that marks a merge conflict"
    return None if split_chapter(text)[1] else "with no prose"
