"""How much time the narration says has gone by."""

import re
from collections.abc import Iterable

from core.checks.patterns import Pattern
from core.checks.time.dates import MONTHS, read_count
from core.text.numerals import NUMBER

_COUNT = rf"(?P<count>{NUMBER}|\ban?\b)"
_NEXT_DAY = Pattern(
    r"\b(?:(?:next|following) (?:day|morning|afternoon|evening|night)|morrow|(?:day|morning) after(?=,| was))\b"
    r"|第二天|第二日|次日|翌日"
)
_DAYS_LATER = Pattern(rf"{_COUNT} (?P<unit>day|week|fortnight)s? (?:later|afterwards?)\b")
_HAN_DAYS_LATER = Pattern(rf"{_COUNT}(?P<unit>天)[之以]?后")
_DAYS = {"day": 1, "天": 1, "week": 7, "fortnight": 14}
_YEARS_LATER = Pattern(
    rf"{_COUNT} (?:more |long |full )?(?P<unit>year|decade|winter|summer)s? (?:later|on\b(?=,)|afterwards?|"
    r"(?:had |have )?(?:passed|pass\b|gone by|went by|elapsed|slipped by))"
)
_HAN_YEARS_LATER = Pattern(rf"{_COUNT}(?P<unit>年)(?:[之以]?后|过去)")
_ROUGHLY = re.compile(r"\b(?:or|about|some|nearly|almost|over|than|half|hundred)\b[\w ]{0,6}$")
_NEW_DAY = Pattern(
    r"(?i)\b(?:days|(?:next|following|another|a|one|whole) (?:day|morning|night|evening)|morning|dawn\w*|daybreak|"
    r"sunrise|morrow|midnight|slept|woke|awoke|weeks?|fortnight|months?|years?|[a-z]{3,6}day)\b|[天日周月年晨]"
)
_LONG_WHILE = Pattern(
    r"(?i)\b(?:(?:years?|months|winters?|summers?|seasons?|springs?|autumns?|decades?) (?:had |have )?"
    r"(?:later|after\w*|on\b|pass\w*|went|gone|came|wore|slipped|rolled|turned|followed|elapsed)|"
    r"(?:next|following|new|another) (?:year|spring|summer|autumn|fall|winter)|"
    r"(?:for|after) (?:\w+ ){0,2}(?:years?|months)|twelvemonth|grew up|Christmas)\b"
    rf"|\b(?:{'|'.join(MONTHS)}) (?:came|comes|arrived)\b|年[之以]?后|[次翌明新]年|第二年|年过去|过了\w\w?年"
)


def day_may_end(narration: Iterable[str]) -> bool:
    return any(map(_NEW_DAY.search, narration))


def year_may_turn(narration: Iterable[str]) -> bool:
    return any(map(_LONG_WHILE.search, narration))


def days_later(sentence: str) -> int | None:
    """The step that a sentence opens with or names, such as "the next morning" or "two days later"."""
    text = sentence.lower()
    if found := _DAYS_LATER.search(text) or _HAN_DAYS_LATER.search(text):
        return None if _ROUGHLY.search(text[: found.start()]) else _count(found) * _DAYS[found["unit"]]
    return 1 if _NEXT_DAY.search(text) and "but one" not in text else None


def years_later(narration: Iterable[str]) -> list[int]:
    steps = []
    for text in map(str.lower, narration):
        for found in (*_YEARS_LATER.finditer(text), *_HAN_YEARS_LATER.finditer(text)):
            # "Ten years later she would think of it" looks ahead, and the story stays where it is.
            if not re.match(r"[^.]{0,40}\b(?:would|will|was to)\b", text[found.end() :]):
                steps.append(_count(found) * (10 if found["unit"] == "decade" else 1))
    return steps


def _count(found: re.Match[str]) -> int:
    return 1 if found["count"] in ("a", "an") else read_count(found["count"])
