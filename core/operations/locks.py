"""Lock chapters and fields of the bible, so that nothing automatic changes them."""

from collections.abc import Sequence
from typing import Any, get_args

from core.errors import InputError
from core.progress import Progress
from core.project import Project
from core.story.plan import BibleField
from core.sync.commit import book_change
from core.sync.edits import apply_edits
from core.text.numbers import read_range


def locks(project: Project) -> dict[str, Any]:
    """List the locked chapters and fields."""
    chapters = [slot.number for slot in project.chapters.slots() if slot.locked]
    return {"chapters": chapters, "fields": list(project.story.load().bible.locked)}


def set_locks(project: Project, progress: Progress, targets: Sequence[str], *, locked: bool) -> dict[str, Any]:
    """Lock or unlock chapters and fields.

    Each target is a chapter, a range such as `1-10`, or a field. Returns the chapters and fields that changed.
    """
    with project.working_files.edit_lock:
        apply_edits(project, progress)
        numbers, fields = _named(project, [part for target in targets for part in target.strip(",").split(",")])
        slots, story = [slot for slot in project.chapters.slots() if slot.number in numbers], project.story.load()
        if locked and (unwritten := [slot.number for slot in slots if not slot.version]):
            if len(unwritten) == len(slots):
                raise InputError(f"Chapter {unwritten[0]} is not written yet, so there is nothing to lock.")
            progress.notice(f"Chapters that are not written yet, such as {unwritten[0]}, stay unlocked.")
        slots = [slot for slot in slots if slot.version and slot.locked != locked]
        fields = [name for name in fields if (name in story.bible.locked) != locked]
        kept = (*story.bible.locked, *fields) if locked else tuple(n for n in story.bible.locked if n not in fields)
        with book_change(project):
            if slots:
                project.chapters.lock([slot.id for slot in slots], locked=locked)
            project.story.commit(story.with_bible(locked=kept))
    return {"chapters": [slot.number for slot in slots], "fields": fields}


def _named(project: Project, targets: Sequence[str]) -> tuple[set[int], list[str]]:
    numbers, fields = set[int](), list[str]()
    for target in targets:
        if (field := target.lower().removeprefix("bible.").replace("-", "_").replace(" ", "_")) in get_args(BibleField):
            fields.append(field)
        elif (span := read_range(target)) and span[0] <= span[1]:
            first, last = (project.chapters.by_number(end).number for end in span)
            numbers.update(range(first, last + 1))
        else:
            raise InputError(
                f"{target!r} is nothing that can be locked. Give a chapter, a range such as 1-10, or a field of the "
                f"bible: {', '.join(get_args(BibleField))}."
            )
    return numbers, list(dict.fromkeys(fields))
