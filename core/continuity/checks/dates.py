"""Find a weekday that is given together with a full date, in English or Chinese."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from core.continuity.checks.patterns import Pattern
from core.languages.numerals import read_numeral

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_CHINESE_WEEKDAYS = "一二三四五六日"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_DAYS = {word: day for day, word in enumerate(_ORDINALS.split(), 1)}
_DAYS |= {f"twenty-{word}": 20 + day for word, day in _DAYS.items() if day < 10} | {"thirtieth": 30, "thirty-first": 31}

_WEEKDAY = rf"(?P<weekday>{'|'.join(WEEKDAYS)})"
_MONTH = rf"(?P<month>{'|'.join(MONTHS)}|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.?)"
_DAY = rf"(?:the )?(?P<day>[0-9]{{1,2}}|{'|'.join(_DAYS)})(?:st|nd|rd|th)?"
# What follows may make the figures a time of day, or a year of another era: "1420 S.R.", "1901 of the Empire".
_YEAR = (
    r"(?P<year>[0-9]{4})(?![\w:]|,? (?:hours|hrs)\b| (?:of|in) the (?:\w+ )?(?:age|era|reckoning|calendar)\b"
    r"|(?-i:,? \(?(?!A\.?D\b|C\.?E\b)[A-Z]\.?[A-Z]\b| (?:of|by) (?:the )?[A-Z]| (?!I\b)[A-Z][a-z]+ [A-Z]))"
)
_DATES = (
    rf"{_DAY} (?:day )?(?:of )?{_MONTH},? (?:in (?:the year )?)?{_YEAR}",
    rf"{_MONTH} {_DAY},? {_YEAR}",
    rf"(?=[0-9]{{4}}-){_YEAR}-(?P<month>[0-9]{{2}})-(?P<day>[0-9]{{2}})",
)
_TIME = r"(?: (?:morning|afternoon|evening|night))?"
_ENGLISH = [
    Pattern(form, re.IGNORECASE)
    for given in _DATES
    for form in (
        rf"\b{_WEEKDAY}{_TIME}(?:,? | ?[—–] ?){given}",
        rf"\b{given}(?:,? (?:which )?(?:was|is|fell on|falls on) an? (?:[a-z]+ )?|(?:, | ?[—–] ?)an? (?:[a-z]+ )?"
        rf"|(?:, | ?[—–] ?| \()(?=\w+[*_]*(?:[.)]|$))){_WEEKDAY}\b(?!['’-])",
    )
]
_RELATIVE = Pattern(r"(?i)\b(?:after|before|from|since|following|until|till|of|than|not) (?:the )?$")
"""Before a date, as in "the day after 3 May 1851 was a Sunday", these give the weekday to another day."""

_ARABIC, _HAN = "[0-9０-９]", "[〇零○一二三四五六七八九十]"
_CHINESE_DATE = (
    rf"(?<!{_ARABIC})(?P<year>{_ARABIC}{{4}}|{_HAN}{{4}}) ?年 ?(?P<month>{_ARABIC}{{1,2}}|{_HAN}{{1,2}}) ?月 ?"
    rf"(?P<day>{_ARABIC}{{1,2}}|{_HAN}{{1,3}}) ?[日号號]"
)
_CHINESE_WEEKDAY = rf"(?:星期|礼拜|禮拜|[周週])(?P<weekday>[{_CHINESE_WEEKDAYS}天])"
_CHINESE = [
    # 周一鸣 is a name, and 星期二的会议 is on another day.
    Pattern(
        rf"{_CHINESE_DATE}[，,、（( 　]*(?:[这那這]一?天)?[，,]?(?:正?是一?[个個]?)?{_CHINESE_WEEKDAY}"
        r"(?=\W|$|的?(?:[上中下]午|[清凌早]晨|早上|[傍夜]晚|晚上|深夜))"
    ),
    Pattern(rf"{_CHINESE_WEEKDAY}[，,、 　]*{_CHINESE_DATE}(?=\W|$)"),
]
_OTHER_ERA = Pattern(r"(?:(?<![公阳陽西新])[历曆歷]|纪元|紀元|(?<![公西])元|元前)的? ?$")
_HAS_A_YEAR = Pattern(rf"{_ARABIC}{{4}}|{_HAN}{{4}} ?年")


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
    """Each date in a paragraph that has its year in figures and a weekday joined to it."""
    if not _HAS_A_YEAR.search(paragraph):
        return
    text = paragraph.replace("\u00a0", " ").replace("\n", " ")
    if "day" in text.lower():
        for found in (found for pattern in _ENGLISH for found in pattern.finditer(text)):
            if found.start("weekday") == found.start() or not _RELATIVE.search(text[: found.start()][-16:]):
                yield _english(found)
    if "年" in text:
        for found in (found for pattern in _CHINESE for found in pattern.finditer(text)):
            if not _OTHER_ERA.search(text[: found.start("year")][-5:]):
                year, month, day = (read_numeral(found[part].replace("○", "〇")) for part in ("year", "month", "day"))
                weekday = _CHINESE_WEEKDAYS.index(found["weekday"].replace("天", "日"))
                yield NamedDay(year, month, day, weekday, *found.span())


def names_weekday(text: str, weekday: int) -> bool:
    """Whether the text names this weekday, in either language."""
    chinese = (found["weekday"].replace("天", "日") for found in re.finditer(_CHINESE_WEEKDAY, text))
    return WEEKDAYS[weekday] in text or _CHINESE_WEEKDAYS[weekday] in chinese


def _english(found: re.Match[str]) -> NamedDay:
    month, day = found["month"].title(), found["day"].lower()
    number = int(month) if month.isdecimal() else [name[:3] for name in MONTHS].index(month[:3]) + 1
    weekday = WEEKDAYS.index(found["weekday"].title())
    return NamedDay(int(found["year"]), number, _DAYS.get(day) or int(day), weekday, *found.span())
