"""Lay every thread out by chapter: what is planned, what the prose was found to have, and what only a model noticed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from core.operations.edit_story import read_story
from core.operations.shared_scenes import QuotedPlace
from core.project import Project
from core.story.base import without_field_comments
from core.story.plan import MAX_CHAPTERS, Discovery, PlannedThread
from core.story.position import Location
from core.story.thread_plan import Due
from core.story.threads import Thread, ThreadMove

_AHEAD = 3


@dataclass(frozen=True)
class GridMark:
    """One thing in a thread's row. With no `chapter`, it is a clue or a reveal that has none yet.

    A clue or reveal has the `state` of a `ThreadPoint`, and if it is missing, its `passage` is where it could go.
    `learns` is someone's planned discovery, and `learned` one in the prose. The last three kinds were only noticed.
    """

    kind: Literal["clue", "reveal", "told", "contradicted", "learns", "learned", "set_up", "advanced", "paid_off"]
    chapter: int | None
    text: str
    state: Literal["planned", "unread", "confirmed", "missing"]
    passage: QuotedPlace | None


@dataclass(frozen=True)
class ThreadFields:
    """What the author says of a thread, apart from its clues and its reveal."""

    name: str
    truth: str
    payoff: str
    known_to: list[str]
    learns: list[Discovery]


@dataclass(frozen=True)
class GridRow:
    """A thread. One that is not `planned` was only noticed in the prose."""

    fields: ThreadFields
    planned: bool
    open: bool
    reveal: int | Literal["later"] | None
    marks: list[GridMark]


@dataclass(frozen=True)
class ThreadGrid:
    """The threads, planned ones first. A book that goes on has more `columns` than chapters, to plan ahead in."""

    columns: int
    rows: list[GridRow]


def thread_grid(project: Project) -> ThreadGrid:
    """Gather the grid. Its texts are as the author typed them, with their comments, since they are there to edit."""
    typed = read_story(project)
    moves: dict[str, list[tuple[int, ThreadMove]]] = defaultdict(list)
    for number, chapter in project.chapters.cache.current().items():
        for move in chapter.moves:
            moves[move.thread.casefold()].append((number, move))
    plans, rows = iter(typed.threads), []
    for thread in project.threads.threads(without_field_comments(typed)):
        plan = next(plans) if thread.plan else PlannedThread.model_construct(name=thread.name)
        marks = list(_planned_marks(plan, thread))
        marks += _noticed_marks(moves[thread.name.casefold()], marks)
        fields = ThreadFields(plan.name, plan.truth, plan.payoff, list(plan.known_to), list(plan.learns))
        rows.append(GridRow(fields, thread.plan is not None, thread.is_open, plan.reveal, marks))
    last = max((mark.chapter or 0 for row in rows for mark in row.marks), default=0)
    rows.sort(key=lambda row: not (row.planned or row.open))
    return ThreadGrid(min(max(len(typed.chapters), last) + _AHEAD * typed.bible.ongoing, MAX_CHAPTERS), rows)


def _planned_marks(typed: PlannedThread, thread: Thread) -> Iterator[GridMark]:
    if not (plan := thread.plan):
        return
    points = {(point.chapter, Due(point.kind, point.text)): point for point in thread.points}

    def mark(chapter: int | None, due: Due, text: str) -> GridMark:
        if not (point := points.get((chapter or 0, due))):
            return GridMark(due.kind, chapter, text, "planned", None)
        return GridMark(due.kind, chapter, text, point.state, _place(point.location, point.quote))

    clues = zip(plan.clues, typed.clues, strict=True)
    yield from (mark(clue.chapter, Due("clue", clue.clue), own.clue) for clue, own in clues)
    if plan.reveal:
        yield mark(plan.reveal if isinstance(plan.reveal, int) else None, Due("reveal", plan.outcome), plan.outcome)
    for each in thread.mentions:
        yield GridMark(each.kind, each.location.chapter, each.who, "confirmed", _place(each.location, each.quote))
    yield from (GridMark("learns", each.chapter, each.who, "planned", None) for each in plan.learns)


def _noticed_marks(moves: Sequence[tuple[int, ThreadMove]], planned: Sequence[GridMark]) -> list[GridMark]:
    """Mark what a model noticed of a thread, except in a paragraph that has one of its clues."""
    found = (mark.passage for mark in planned if mark.state == "confirmed")
    taken = {(each.chapter, each.scene, each.paragraph) for each in found if each}
    places = ((move, Location(number, move.scene, move.paragraph)) for number, move in moves)
    return [
        GridMark(move.move, at.chapter, "", "confirmed", _place(at, move.quote))
        for move, at in places
        if at not in taken
    ]


def _place(location: Location | None, quote: str) -> QuotedPlace | None:
    return QuotedPlace(*location, quote) if location else None
