"""Add, change and remove the planned threads, their clues and their reveals. Each change can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, Literal

from pydantic import ValidationError

from core.errors import ConflictError, InputError
from core.operations.edit_story import edit_story, read_story
from core.operations.thread_grid import ThreadFields
from core.operations.undo import undoable
from core.progress import Progress
from core.project import Project
from core.story.plan import MAX_NOTE, MAX_THREADS, Clue, PlannedThread, Story

_ELSEWHERE = "was changed or removed elsewhere, so nothing was saved."
_LIMITS = f"A name has from 1 to 100 characters, and a truth or a pay-off at most {MAX_NOTE:,}."


def save_thread(project: Project, was: ThreadFields | None, fields: ThreadFields) -> None:
    """Add a thread, or change those of its fields that differ from what they `was`."""
    label = f"{'Changed' if was else 'Added'} the thread “{fields.name.strip()}”"
    with _editing(project, label) as threads:
        if not was:
            threads.append(_changed(PlannedThread(name="new"), **asdict(fields)))
            return
        index = _index(threads, was.name)
        old, new = (_changed(threads[index], **asdict(each)) for each in (was, fields))
        changes = {name: getattr(new, name) for name in vars(fields) if getattr(new, name) != getattr(old, name)}
        if any(getattr(threads[index], name) not in (getattr(old, name), value) for name, value in changes.items()):
            raise ConflictError(f"This thread {_ELSEWHERE}")
        threads[index] = threads[index].model_copy(update=changes)


def remove_thread(project: Project, name: str) -> None:
    """Take a thread out of the plan, with its clues. The prose stays as it is."""
    with _editing(project, f"Removed the thread “{name}”") as threads:
        del threads[_index(threads, name)]


def set_reveal(project: Project, name: str, reveal: int | Literal["later"] | None) -> None:
    """Set the chapter that reveals a thread. With None, planning chooses one."""
    where = f"chapter {reveal}" if isinstance(reveal, int) else "a later time" if reveal else "planning"
    with _editing(project, f"{'Set' if reveal else 'Left'} the reveal of “{name}” to {where}") as threads:
        index = _index(threads, name)
        threads[index] = _changed(threads[index], reveal=reveal)


def change_clue(project: Project, name: str, was: Clue | None, clue: Clue | None) -> None:
    """Add a clue to a thread, or reword or move the one that it `was`. With no `clue`, that one is removed."""
    if was == clue:
        return
    done = "Removed" if not clue else "Added" if not was else "Moved" if was.clue == clue.clue else "Reworded"
    with _editing(project, f"{done} a clue of “{name}”") as threads:
        index = _index(threads, name)
        clues = list(threads[index].clues)
        if was and was not in clues:
            raise ConflictError(f"That clue {_ELSEWHERE}")
        if clue in clues:
            raise InputError("The thread already has that clue there.")
        place = clues.index(was) if was else len(clues)
        clues[place : place + 1] = [clue] if clue else []
        threads[index] = _changed(threads[index], clues=clues)


@contextmanager
def _editing(project: Project, label: str) -> Iterator[list[PlannedThread]]:
    """Give the threads as a list to change, and then check and save it."""
    with undoable(project, label):
        story = read_story(project)
        yield (threads := list(story.threads))
        for thread in (each for each in threads if each not in story.threads):
            _require_sense(thread, story)
        if len({thread.name.casefold() for thread in threads}) < len(threads):
            raise InputError("Another thread has that name. Choose a different one.")
        if len(threads) > MAX_THREADS:
            raise InputError(f"A book has at most {MAX_THREADS} threads. Remove one first.")
        was, now = ([each.model_dump(mode="json") for each in side] for side in (story.threads, threads))
        edit_story(project, Progress(), ["threads"], was, now)


def _require_sense(thread: PlannedThread, story: Story) -> None:
    if (thread.known_to or thread.learns) and not thread.truth:
        raise InputError("Nobody can know a thread that has no truth. Give it one, or take the names out.")
    numbers = [thread.reveal, *(each.chapter for each in thread.clues), *(each.chapter for each in thread.learns)]
    last = max((number for number in numbers if isinstance(number, int)), default=0)
    if last > len(story.chapters) and not story.bible.ongoing:
        raise InputError(f"There is no chapter {last}. The outline ends with chapter {len(story.chapters)}.")


def _index(threads: list[PlannedThread], name: str) -> int:
    if (index := next((n for n, thread in enumerate(threads) if thread.name == name), None)) is None:
        raise ConflictError(f"The thread “{name}” {_ELSEWHERE}")
    return index


def _changed(thread: PlannedThread, **changes: Any) -> PlannedThread:
    try:
        return PlannedThread(**dict(thread) | changes)
    except ValidationError as error:
        raise InputError(f"That cannot be saved. {_LIMITS}") from error
