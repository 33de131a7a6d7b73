"""Times on scene cards that run backwards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.checks.patterns import Pattern
from core.checks.reading import Reading
from core.checks.time.clash import Clash
from core.checks.time.dates import Date
from core.checks.time.lines import Line
from core.checks.time.marks import Mark
from core.checks.time.order import backwards, misplaced
from core.story.card_time import CHAPTERS_APART, CardTime, card_time
from core.story.position import Location
from core.text.layout import sentences

_OPENS_EARLIER = Pattern(
    r"(?i)\W*(?:[\w-]+ ){0,5}(?:hour|day|night|morning|evening|week|month|year)s? (?:earlier|before|ago|previously)"
    r"(?:[,.:…—*_]|$)|\W*earlier\b|\W*\w{1,6}[天日月年时][之以]?前"
)


class Timed(NamedTuple):
    time: CardTime
    mark: Mark


def cards_backwards(reading: Reading, counted: Sequence[Mark]) -> Iterator[Clash]:
    """The prose overrules a card, if it gives the day (one of `counted`) or opens by going back."""
    told = {mark.line.place[:2]: mark for mark in reversed(counted) if not mark.date.era}
    scenes = []
    for chapter, scene in reading.scenes():
        if not (scene.card and scene.paragraphs and (time := card_time(scene.card))):
            continue
        opening = Line(0, 0, Location(chapter.number, scene.number, 1), sentences(scene.paragraphs[0])[0], "")
        if (mark := told.get(opening.place[:2])) and mark.date.day:
            scenes.append(Timed(CardTime(mark.date.day), mark))
        elif not _OPENS_EARLIER.match(opening.text):
            scenes.append(Timed(time, Mark(opening, Date(), f"“{scene.card.time}” by the scene's card", "implied")))
    for one, other, early in misplaced(scenes, _precedes):
        clash = backwards(one.mark, other.mark, early, reading.chapters[-1].number)
        advice = (
            "The reviser leaves this to you. Give the right day in the scene (“It was day 9.”), open it as a flashback "
            f"(“Two days earlier, …”), plan the chapter anew with `saga rewrite {clash.place.chapter}`, or dismiss it."
        )
        yield clash._replace(message=f"{clash.message} {advice}", in_prose=False)


def _precedes(later: Timed, earlier: Timed) -> bool:
    near = later.mark.line.place.chapter - earlier.mark.line.place.chapter <= CHAPTERS_APART
    by_a_card = "implied" in (later.mark.standing, earlier.mark.standing)
    return near and by_a_card and later.time.precedes(earlier.time)
