"""Ask a model when scenes happen. It names the scene that each comes next to, and code keeps the order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, get_args

from core.continuity.judge import Judge
from core.continuity.paragraphs import Excerpt, locate
from core.continuity.scene_times import SceneTime, TimedScene, places, taken_places
from core.continuity.token_packing import as_many_as_fit, cut_to_fit, in_batches
from core.llm.messages import Question
from core.llm.reply_schemas import any_number_of, choice, shape, text
from core.story.story_order import Gap, Relation, is_beside, place_beside

SCENE_TIMES = shape(
    "SceneTimes",
    scenes=any_number_of(
        shape(
            "TimeOfScene",
            scene=text(20),
            summary=text(120, 0),
            quote=text(600, 0),
            when=text(80, 0),
            flashback=bool,
            relation=choice((*get_args(Relation), "unknown"), "unknown"),
            other=text(20, 0),
            gap=choice(get_args(Gap), "unknown"),
        )
    ),
)
REPLY_TOKENS = 150
"""For each scene."""
_MOST_SCENES = 30
_MOST_PROSE = 40_000
_MOST_PLACED = 6_000
"""Tokens for the list of the scenes that have their places."""
_NEAREST = 20
_HEADING = 30


@dataclass(frozen=True)
class _Shown:
    """As much of a scene, from its start, as one request can hold."""

    id: str
    prose: str
    tokens: int
    is_cut: bool


@dataclass
class TimeReader:
    """Reads the scenes that no model has read as they now are. Each request is told where the earlier ones were put."""

    judge: Judge
    scenes: dict[str, TimedScene]
    batches: list[list[_Shown]] = field(init=False)

    def __post_init__(self) -> None:
        room = self.judge.room("timeline")
        self._placed_room = min(room // 4, _MOST_PLACED)
        room = min(room - self._placed_room, _MOST_PROSE)
        shown = [self._show(each, room - _HEADING) for each in self.scenes.values() if not each.is_read]
        least = room // max(1, min(_MOST_SCENES, self.judge.reply_tokens // REPLY_TOKENS))
        self.batches = in_batches(shown, room, lambda each: max(each.tokens + _HEADING, least))

    def sizes(self) -> Iterator[tuple[int, int]]:
        """Estimate the tokens of each request, and of its reply."""
        count, placed = self.judge.model.count, sum(each.is_read for each in self.scenes.values())
        instructions = count(self.judge.question("timeline", placed=[], scenes=[]).system)
        for batch in self.batches:
            prose = sum(each.tokens + _HEADING for each in batch)
            yield instructions + prose + min(_HEADING * placed, self._placed_room), REPLY_TOKENS * len(batch)
            placed += len(batch)

    def read(self, batch: Sequence[_Shown]) -> list[SceneTime]:
        """Ask about these scenes, and return the records to store. One that the reply leaves out stays unread."""
        reply = self.judge.ask(self._question(batch), SCENE_TIMES)
        said = {each["scene"]: each for each in reply["scenes"]}
        records = []
        for scene in (self.scenes[each.id] for each in batch):
            if answer := said.get(_label(scene)):
                records.append(record := self._record(scene, answer))
                self.scenes[scene.id] = replace(scene, stated=record)
        return records

    def _show(self, scene: TimedScene, room: int) -> _Shown:
        count = self.judge.model.count
        if (tokens := count(scene.scene.text)) <= room:
            return _Shown(scene.id, scene.scene.text, tokens, is_cut=False)
        opening: list[Excerpt] = as_many_as_fit(cut_to_fit(scene.paragraphs, room // 2, count), room, self.judge.size)
        return _Shown(scene.id, "\n\n".join(each.text for each in opening), room, is_cut=True)

    def _settled(self) -> list[TimedScene]:
        """List the scenes that a model or the author has placed. Only those can be anchors."""
        return [each for each in self.scenes.values() if each.place is not None and each.source in ("model", "author")]

    def _question(self, batch: Sequence[_Shown]) -> Question:
        chapter = self.scenes[batch[0].id].chapter
        near = sorted(self._settled(), key=lambda each: (abs(each.chapter - chapter), -each.scene.number))
        ranked = near[:_NEAREST] + sorted(near[_NEAREST:], key=lambda each: not each.flashback)
        listed = as_many_as_fit(ranked, self._placed_room, lambda each: self.judge.model.count(_line(each)) + 2)
        scenes = [
            {"label": _label(scene), "stated": _stated(scene), "prose": each.prose, "is_cut": each.is_cut}
            for each in batch
            for scene in [self.scenes[each.id]]
        ]
        placed = [_line(each) for each in sorted(listed, key=lambda each: (each.place, each.position))]
        return self.judge.question("timeline", placed=placed, scenes=scenes)

    def _record(self, scene: TimedScene, said: Mapping[str, Any]) -> SceneTime:
        place = self._place(scene, said["relation"], said["other"])
        return SceneTime(
            key=scene.id,
            source="model",
            place="" if place is None else str(place),
            quote=next((each.text for each in locate(said["quote"], scene.paragraphs)), ""),
            text_id=scene.text_id,
            **{name: said[name] for name in ("when", "gap", "flashback", "summary")},
        )

    def _place(self, scene: TimedScene, relation: Any, label: str) -> Fraction | None:
        """A scene that is already there stays, so that those which the author put around it keep their sense."""
        others = [each for each in self.scenes.values() if each.id != scene.id]
        settled = [each for each in self._settled() if each.id != scene.id]
        anchor = next((each.place for each in settled if _label(each) == label), None)
        if anchor is None or relation == "unknown":
            if any(each.source == "model" or each.position < scene.position for each in settled):
                return None
            # It is the first, and the rest are placed from it.
            return min(places(others), default=Fraction(1)) - 1 if scene.place is None else scene.place
        rivals = places(each for each in others if each.source != "author")
        if scene.place is not None and is_beside(scene.place, anchor, relation, rivals):
            return scene.place
        return place_beside(anchor, relation, taken_places(others))


def _label(scene: TimedScene) -> str:
    return f"{scene.chapter}:{scene.scene.number}"


def _stated(scene: TimedScene) -> str:
    """Say what the author or the plan has of a scene's time. An outdated reading is left out."""
    unread = replace(scene, stated=None)
    return ", ".join(filter(None, (unread.when, "a flashback" * unread.flashback)))


def _line(scene: TimedScene) -> str:
    about = scene.reading.summary if scene.reading else scene.scene.text[:100].replace("\n", " ")
    return " | ".join(filter(None, (_label(scene), scene.when, "a flashback" * scene.flashback, about)))
