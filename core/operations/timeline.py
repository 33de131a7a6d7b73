"""Set the order in which scenes happen against the order in which they are told, and let the author correct it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from core.continuity.paragraphs import occurrences
from core.continuity.scene_times import (
    OwnSceneTime,
    Source,
    TimedScene,
    placed_as_told,
    places,
    taken_places,
    timed_scenes,
    unstored,
)
from core.errors import ConflictError, InputError
from core.operations.shared_scenes import QuotedPlace
from core.operations.undo import undoable
from core.project import Project
from core.story.story_order import Gap, Relation, place_beside
from core.text.paragraphs import one_line
from core.text.printable import printable

Step = Literal["next", "same_time", "back", "return", "ahead"]
"""How the telling gets to a scene from the last that has a place.

It goes `ahead` over scenes that are told later, and makes a `return` over ones that were told already.
"""
_OPENING = 90


@dataclass(frozen=True)
class TimelineScene:
    """A scene in the timeline. Its `rank` counts from 1 in the story's order, and is None if that is not known.

    `passage` has the words that show its time, or else is the scene's start. `about` is a model's summary, or its
    opening words. It is `corrected` if the author has said anything of its time.
    """

    id: str
    passage: QuotedPlace
    about: str
    when: str
    flashback: bool
    gap: Gap
    rank: int | None
    step: Step | None
    source: Source | None
    corrected: bool
    changed_since_read: bool


@dataclass(frozen=True)
class Timeline:
    """The written scenes in telling order.

    `unplaced` of them have no rank, and `as_told` of those could be taken as told. A model has yet to read `unread`.
    """

    scenes: list[TimelineScene]
    unplaced: int
    as_told: int
    unread: int


@dataclass(frozen=True)
class Placement:
    """Where a scene goes: next to the scene with the id `other`, or nowhere that is known."""

    relation: Relation | Literal["unknown"]
    other: str = ""


def timeline(project: Project) -> Timeline:
    """Gather the timeline from what is stored. No model is called."""
    scenes = _scenes(project)
    ranks = {place: rank for rank, place in enumerate(sorted(places(scenes)), 1)}
    ranked = [None if each.place is None else ranks[each.place] for each in scenes]
    rows = [_row(*each) for each in zip(scenes, ranked, _steps(ranked), strict=True)]
    as_told = sum(each.source is None and not each.flashback for each in scenes)
    return Timeline(rows, ranked.count(None), as_told, sum(not each.is_read for each in scenes))


def set_scene_time(
    project: Project,
    scene_id: str,
    *,
    when: str | None = None,
    flashback: bool | None = None,
    gap: Gap | None = None,
    placement: Placement | None = None,
) -> None:
    """Store the author's word on a scene's time, which no reading changes. What is None stays as it is."""
    with project.working_files.edit_lock:
        scene = _find(scenes := _scenes(project), scene_id)
        said = {"when": when and one_line(printable(when)), "flashback": flashback, "gap": gap}
        changes = {name: value for name, value in said.items() if value not in (None, getattr(scene, name))}
        if placement:
            changes["place"] = _place(scenes, scene, placement)
        if changes:
            with undoable(project, f"Set the time of {_name(scene)}"):
                records = project.continuity.records
                records.save([*unstored(records, scenes if placement else ()), scene.own.model_copy(update=changes)])


def forget_scene_time(project: Project, scene_id: str) -> None:
    """Take back all that the author has said of a scene's time."""
    with undoable(project, f"Cleared your changes to the time of {_name(_find(_scenes(project), scene_id))}"):
        project.continuity.records.save([], drop=[OwnSceneTime(key=scene_id)])


def take_as_told(project: Project) -> None:
    """Put each scene of which nothing is stated after the one told before it. Flashbacks stay unknown."""
    with undoable(project, "Placed scenes in the order in which they are told"):
        records = project.continuity.records
        records.save(unstored(records, placed_as_told(_scenes(project), "telling", lambda _: True)))


def _scenes(project: Project) -> list[TimedScene]:
    return timed_scenes(project.continuity.records, project.chapters)


def _find(scenes: Sequence[TimedScene], scene_id: str) -> TimedScene:
    if not (found := next((each for each in scenes if each.id == scene_id), None)):
        raise ConflictError("That scene is no longer in the book, so nothing was saved.")
    return found


def _name(scene: TimedScene) -> str:
    return f"chapter {scene.chapter}, scene {scene.scene.number}"


def _place(scenes: Sequence[TimedScene], scene: TimedScene, placement: Placement) -> str:
    if placement.relation == "unknown":
        return ""
    if (other := _find(scenes, placement.other)) is scene or other.place is None:
        raise InputError(f"Choose another scene, which has a place in time. That of {_name(other)} cannot be used.")
    return str(place_beside(other.place, placement.relation, taken_places(scenes)))


def _steps(ranks: Sequence[int | None]) -> Iterator[Step | None]:
    told: set[int] = set()
    last = None
    for rank in ranks:
        if rank is None or last is None:
            yield None
        elif rank <= last + 1:
            yield "back" if rank < last else "same_time" if rank == last else "next"
        else:
            yield "return" if told.intersection(range(last + 1, rank + 1)) else "ahead"
        if rank is not None:
            told.add(last := rank)


def _row(scene: TimedScene, rank: int | None, step: Step | None) -> TimelineScene:
    reading, opening = scene.reading, one_line(scene.scene.text[: 2 * _OPENING])
    found = occurrences(reading.quote, scene.paragraphs) if reading and reading.quote else []
    place = found[0].paragraph.location if found else (*scene.position, 1)
    return TimelineScene(
        id=scene.id,
        passage=QuotedPlace(*place, found[0].text if found else ""),
        about=(reading and reading.summary) or opening[:_OPENING] + "…" * (len(opening) > _OPENING),
        when=scene.when,
        flashback=scene.flashback,
        gap=scene.gap,
        rank=rank,
        step=step,
        source=scene.source,
        corrected=scene.own != OwnSceneTime(key=scene.id),
        changed_since_read=reading is not None and not scene.is_read,
    )
