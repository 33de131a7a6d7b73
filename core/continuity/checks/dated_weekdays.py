"""Find a weekday that is given together with a full date, in English or Chinese."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from core.languages.en.dates import DAYS, ENGLISH_DATES, MONTHS, RELATIVE, WEEKDAYS
from core.languages.numerals import read_numeral
from core.languages.zh.dates import CHINESE_DATES, CHINESE_WEEKDAY, CHINESE_WEEKDAYS, HAS_A_YEAR, OTHER_ERA


class NamedDay(NamedTuple):
    """A date and the weekday that the text gives it, with Monday as 0. `start` and `end` are offsets."""

    year: int
    month: int
    day: int
    weekday: int
    start: int
    end: int

    def gregorian(self) -> int | None:
        """Its true weekday, or None if there is no such date."""
        try:
            return date(self.year, self.month, self.day).weekday()
        except ValueError:
            return None

    def julian(self, years_on: int = 0) -> int:
        """Its weekday by the Julian calendar."""
        year = self.year + years_on
        leap_year = year - (self.month < 3)
        behind = leap_year // 100 - leap_year // 400 - 2
        return (date(year, self.month, 1) + timedelta(self.day - 1 + behind)).weekday()


def named_days(paragraph: str) -> Iterator[NamedDay]:
    """Find each date in a paragraph that has its year in figures and a weekday joined to it."""
    is_english = "day" in paragraph.lower()
    if not ((is_english or "年" in paragraph) and HAS_A_YEAR.search(paragraph)):
        return
    text = paragraph.replace("\u00a0", " ").replace("\n", " ")
    if is_english:
        for found in (found for pattern in ENGLISH_DATES for found in pattern.finditer(text)):
            if found.start("weekday") == found.start() or not RELATIVE.search(text[: found.start()][-16:]):
                yield _english(found)
    if "年" in text:
        for found in (found for pattern in CHINESE_DATES for found in pattern.finditer(text)):
            if not OTHER_ERA.search(text[: found.start("year")][-5:]):
                year, month, day = (read_numeral(found[part].replace("○", "〇")) for part in ("year", "month", "day"))
                weekday = CHINESE_WEEKDAYS.index(found["weekday"].replace("天", "日"))
                yield NamedDay(year, month, day, weekday, *found.span())


def names_weekday(text: str, weekday: int) -> bool:
    """Whether the text names this weekday, in either language."""
    chinese = (found["weekday"].replace("天", "日") for found in re.finditer(CHINESE_WEEKDAY, text))
    return WEEKDAYS[weekday] in text or CHINESE_WEEKDAYS[weekday] in chinese


def _english(found: re.Match[str]) -> NamedDay:
    month, day = found["month"].title(), found["day"].lower()
    number = int(month) if month.isdecimal() else [name[:3] for name in MONTHS].index(month[:3]) + 1
    weekday = WEEKDAYS.index(found["weekday"].title())
    return NamedDay(int(found["year"]), number, DAYS.get(day) or int(day), weekday, *found.span())
