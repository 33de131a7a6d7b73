"""Tell when each scene happens, from what the author, a model and the plan have stated. No model is called.

The author outranks the model, and the model the plan. Words such as "day 3, dusk" are shown, and never parsed.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal

from pydantic import StringConstraints

from core.book.chapters import Chapters
from core.continuity.paragraphs import Paragraph
from core.continuity.records import Record, Records
from core.story.base import fingerprint
from core.story.chapter import Scene
from core.story.position import Location, Position
from core.story.story_order import Gap, place_beside

Place = Annotated[str, StringConstraints(pattern=r"^(-?[0-9]{1,2000}(/[1-9][0-9]{0,2000})?)?$")]
"""A place in the story's order, as a fraction. It is empty if that is not known."""
Source = Literal["plan", "telling", "model", "author"]


class SceneTime(Record):
    """When the scene whose id is the key happens: as a model read it, or just as it is planned or told."""

    kind = "scene_time"
    source: Literal["plan", "telling", "model"]
    place: Place = ""
    when: str = ""
    gap: Gap = "unknown"
    flashback: bool = False
    summary: str = ""
    quote: str = ""
    text_id: str = ""
    """Of the text that a model read."""


class OwnSceneTime(Record):
    """What the author has said of a scene's time. A field that is None is left to the model or the plan."""

    kind = "own_scene_time"
    place: Place | None = None
    when: str | None = None
    gap: Gap | None = None
    flashback: bool | None = None


@dataclass(frozen=True)
class TimedScene:
    """A written scene, with all that is stated of its time."""

    chapter: int
    scene: Scene
    stated: SceneTime | None
    own: OwnSceneTime

    @property
    def id(self) -> str:
        return self.scene.id

    @property
    def position(self) -> Position:
        return Position(self.chapter, self.scene.number)

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        return [Paragraph(text, 0, Location(*self.position, n)) for n, text in enumerate(self.scene.paragraphs, 1)]

    @cached_property
    def text_id(self) -> str:
        return fingerprint(self.scene.text)

    @property
    def reading(self) -> SceneTime | None:
        """What a model said of it, perhaps before an edit."""
        return self.stated if self.stated and self.stated.source == "model" else None

    @property
    def is_read(self) -> bool:
        return self.reading is not None and self.reading.text_id == self.text_id

    @cached_property
    def place(self) -> Fraction | None:
        place = self.stated.place if self.own.place is None and self.stated else self.own.place
        return Fraction(place) if place else None

    @property
    def source(self) -> Source | None:
        """Who gave it its place, or said that it has none."""
        return "author" if self.own.place is not None else self.stated.source if self.stated else None

    @property
    def when(self) -> str:
        planned = self.scene.card.time if self.scene.card else ""
        return self.own.when if self.own.when is not None else (self.reading and self.reading.when) or planned

    @property
    def gap(self) -> Gap:
        return self.own.gap or (self.reading.gap if self.reading else "unknown")

    @property
    def flashback(self) -> bool:
        if self.own.flashback is not None:
            return self.own.flashback
        return self.reading.flashback if self.reading else self.scene.flashback


def timed_scenes(records: Records, chapters: Chapters) -> list[TimedScene]:
    """List the written scenes in telling order.

    One that was planned with a time, and not as a flashback, follows the one told before it until more is stated.
    """
    stated, own = {each.key: each for each in records.all(SceneTime)}, records.all(OwnSceneTime)
    owns, accepted = {each.key: each for each in own}, chapters.accepted()
    scenes = [
        TimedScene(slot.number, scene, stated.get(scene.id), owns.get(scene.id) or OwnSceneTime(key=scene.id))
        for slot in chapters.slots()
        if slot.id in accepted
        for scene in chapters.read(accepted[slot.id], slot.number).scenes
    ]
    return placed_as_told(scenes, "plan", lambda each: bool(each.scene.card and each.scene.card.time))


def placed_as_told(
    scenes: Sequence[TimedScene], source: Literal["plan", "telling"], is_due: Callable[[TimedScene], bool]
) -> list[TimedScene]:
    """Put each due scene, unless it is a flashback or has been given a place, after the one told before it."""
    present = (each.place for each in scenes if each.place is not None and not each.flashback)
    first, taken = next(present, None), taken_places(scenes)
    placed, last = [], None
    for each in scenes:
        if each.source is None and not each.flashback and is_due(each):
            if last is not None:
                place = place_beside(last, "after", taken)
            else:
                place = max(taken, default=Fraction(0)) + 1 if first is None else place_beside(first, "before", taken)
            each = replace(each, stated=SceneTime(key=each.id, source=source, place=str(place)))
        if each.place is not None and not each.flashback:
            if last is not None and each.place < last:  # Only now can the places that were given here be in the way.
                taken |= places(placed)
            last = each.place
        placed.append(each)
    return placed


def places(scenes: Iterable[TimedScene]) -> set[Fraction]:
    return {each.place for each in scenes if each.place is not None}


def taken_places(scenes: Sequence[TimedScene]) -> set[Fraction]:
    """Give the places in use, with those that the author has moved a scene from, since it may go back."""
    return places(scenes) | {Fraction(each.stated.place) for each in scenes if each.stated and each.stated.place}


def unstored(records: Records, scenes: Iterable[TimedScene]) -> list[SceneTime]:
    """List the places that were only worked out. They are stored with any that is put among them, so all stay put."""
    stored = set(records.all(SceneTime))
    return [each.stated for each in scenes if each.stated and each.stated not in stored]
