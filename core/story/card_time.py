"""Read the time on a scene card that counts days, such as "day 3, dusk"."""

import re
from typing import NamedTuple

from core.languages.en import day_times as english
from core.languages.numerals import NUMBER, read_numeral
from core.languages.zh import day_times as chinese
from core.story.plan import SceneCard

CHAPTERS_APART = 5
"""Counted days that are further apart than this may belong to different counts."""

_DAY = f"{english.DAY}|{chinese.DAY}".format(number=NUMBER)
_PARTS = ["|".join(words) for words in zip(english.PARTS_OF_DAY, chinese.PARTS_OF_DAY, strict=True)]


class CardTime(NamedTuple):
    """A day's number, and the index of the part of that day if the card gives one."""

    day: int
    part_of_day: int | None = None

    def precedes(self, other: "CardTime") -> bool:
        """Whether this time is clearly before the other. Neighbouring parts of a day overlap, so are not."""
        if self.day == other.day and self.part_of_day is not None and other.part_of_day is not None:
            return self.part_of_day < other.part_of_day - 1
        return self.day < other.day


def card_time(card: SceneCard | None) -> CardTime | None:
    """Return a card's time, or None if it counts no day or is a flashback."""
    time = card.time.lower() if card and not card.flashback else ""
    if not (time and (found := re.search(_DAY, time))):
        return None
    part = next((n for n, words in enumerate(_PARTS) if re.search(rf"(?<![a-z])(?:{words})", time)), None)
    return CardTime(read_numeral(found["day"] or found["han"]), part)
