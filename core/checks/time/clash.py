"""What every part of the timeline check reports."""

from typing import NamedTuple

from core.story.facts import Fact
from core.story.position import Location


class Clash(NamedTuple):
    """The first quote is at `place`. It is `sure` if it rests on plain narration and confirmed facts alone."""

    place: Location
    message: str
    quotes: tuple[str, ...]
    sure: bool = True
    in_prose: bool = True


def place_of(fact: Fact) -> Location:
    return Location(*fact.position, fact.paragraph)
