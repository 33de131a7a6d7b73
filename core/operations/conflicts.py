"""List what two copies of a book changed in different ways, and keep one side."""

from dataclasses import dataclass
from typing import Any

from core.advice import advice
from core.errors import InputError
from core.operations.undo import undoable
from core.progress import Progress
from core.project import Project
from core.storage.journal import SETTLED
from core.sync.commit import book_change
from core.sync.edits import apply_edits, commit_story
from core.sync.merge import find_conflicts, set_aside_copies

_TITLES = {
    "story/bible.yaml": "The bible",
    "story/characters.yaml": "The cast",
    "story/outline.yaml": "The outline",
    "story/threads.yaml": "The threads",
    "story/front_matter.md": "The front matter",
    "story/back_matter.md": "The back matter",
    "chapter": "A chapter that was removed",
    "lore": "The lorebook",
    "fact": "The facts",
}
"""By a conflict's path or, if it has none, its kind."""


@dataclass(frozen=True)
class OpenConflict:
    """A conflict as an author compares it. `texts` has each side in full, if it is over one text.

    One with no `sides` is settled by editing its file, which is that of `chapter` if it is a chapter's.
    """

    id: str
    title: str
    about: str
    sides: list[str]
    texts: list[str]
    chapter: int | None


def open_conflicts(project: Project) -> list[OpenConflict]:
    """List the open merge conflicts, with what each side has."""
    numbers = {slot.path: slot.number for slot in project.chapters.slots()}
    return [
        OpenConflict(
            each.id,
            f"Chapter {numbers[each.path]}"
            if each.path in numbers
            else _TITLES.get(each.path or each.kind, "The book"),
            each.report()["about"],
            each.report()["sides"],
            list(each.texts),
            numbers.get(each.path or ""),
        )
        for each in find_conflicts(project)
    ]


def list_conflicts(project: Project) -> list[dict[str, Any]]:
    """List the open merge conflicts, each with its sides."""
    return [conflict.report() for conflict in find_conflicts(project)]


def keep_side(project: Project, progress: Progress, conflict_id: str, number: int) -> str:
    """Settle a conflict for the side with this number, and say what was kept. The other side stays stored."""
    with undoable(project, "Kept one side of a conflict", progress):
        apply_edits(project, progress)
        if not (conflict := next((each for each in find_conflicts(project) if each.id == conflict_id), None)):
            raise InputError(
                f"No open conflict has the id {conflict_id!r}. "
                + advice("`saga conflicts` lists them.", "It may have been settled meanwhile.")
            )
        if not 1 <= number <= len(conflict.sides):
            raise InputError(f"That conflict has no side {number}. {conflict}")
        side = conflict.sides[number - 1]
        with book_change(project):
            if story := side.keep():
                commit_story(project, story)
            if conflict.kind != "copy":
                project.journal.record(SETTLED, id=conflict.id)
        apply_edits(project, progress)
        for notice in set_aside_copies(project, conflict):
            progress.notice(notice)
    return side.text
