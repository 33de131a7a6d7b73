"""The date that each scene gives as its present."""

from collections.abc import Sequence

from core.checks.reading import Reading
from core.checks.time.lines import Lines
from core.checks.time.marks import marks
from core.knowledge.names import Names
from core.story.chapter import Chapter
from core.story.plan import Bible
from core.story.position import Position


def stated_dates(chapters: Sequence[Chapter]) -> dict[Position, str]:
    """The first in each scene that has one, in the text's own words."""
    found = [
        mark
        for mark in marks(Lines(Reading(chapters, Bible(), Names({}), ())))
        if mark.standing in ("stated", "heading")
    ]
    return {Position(*mark.line.place[:2]): mark.wording for mark in reversed(found)}
