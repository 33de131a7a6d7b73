"""Report what a model has read for continuity. "No findings" means little without that."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.project import Project
from core.text.plural import counted, number_ranges, numbered

_MOST_RUNS = 8


@dataclass(frozen=True)
class Coverage:
    """Written chapters by number: read against all earlier prose, against some of it, or not at all."""

    whole: list[int]
    part: list[int]
    unread: list[int]
    sweep_owed: bool
    threads_unread: list[int]
    """Those that no model has read for all that the planned threads now ask of them."""

    def __str__(self) -> str:
        if not (self.whole or self.part):
            return "Continuity was not read: no chapter has been read against those before it."
        told = (
            (self.whole, "read against all earlier prose"),
            (
                self.part,
                "read before your latest edits" if self.sweep_owed else "read against part of the earlier prose",
            ),
            (self.unread, "not read"),
        )
        return f"Continuity: {'; '.join(f'{_named(numbers)} {how}' for numbers, how in told if numbers)}."


def coverage(project: Project, number: int | None = None) -> Coverage:
    """Report on one chapter, or on all that are written."""
    states = project.continuity.read_states()
    slots = [slot for slot in project.chapters.slots() if slot.version and number in (None, slot.number)]
    whole, part, unread = (
        [slot.number for slot in slots if states.get(slot.id, "no") == state] for state in ("whole", "part", "no")
    )
    threads_unread = [each for each in project.threads.unread(project.story.load()) if number in (None, each)]
    return Coverage(whole, part, unread, bool(project.continuity.unswept_changes()), threads_unread)


def _named(numbers: Sequence[int]) -> str:
    is_scattered = len(number_ranges(numbers)) > _MOST_RUNS
    return counted(len(numbers), "chapter") if is_scattered else numbered("chapter", numbers, "–")
