"""The time on a scene's card, where it counts days: "day 3, dusk"."""

import re
from typing import NamedTuple

from core.story.plan import SceneCard
from core.text.numerals import NUMBER, read_numeral

CHAPTERS_APART = 5
"""Counted days that are further apart than this may belong to different counts."""

_DAY = rf"\bday (?P<day>{NUMBER})|第(?P<han>{NUMBER})[天日]"
_PARTS = (
    "dawn|daybreak|sunrise|黎明|拂晓",
    "morning|早|晨|上午",
    "noon|midday|中午|正午",
    "afternoon|下午",
    "dusk|sunset|twilight|evening|傍晚|黄昏",
)
"""Night is at either end of a day, and so is not here."""


class CardTime(NamedTuple):
    day: int
    part_of_day: int | None = None

    def precedes(self, other: "CardTime") -> bool:
        """Neighbouring parts of a day overlap."""
        if self.day == other.day and self.part_of_day is not None and other.part_of_day is not None:
            return self.part_of_day < other.part_of_day - 1
        return self.day < other.day


def card_time(card: SceneCard | None) -> CardTime | None:
    """A flashback has no place in the count."""
    time = card.time.lower() if card and not card.flashback else ""
    if not (time and (found := re.search(_DAY, time))):
        return None
    part = next((n for n, words in enumerate(_PARTS) if re.search(rf"(?<![a-z])(?:{words})", time)), None)
    return CardTime(read_numeral(found["day"] or found["han"]), part)
