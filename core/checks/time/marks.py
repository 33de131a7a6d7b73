"""The dates that narration gives, and which of them it gives as the present."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.checks.patterns import Pattern
from core.checks.time.dates import MONTHS, Date, dates_in
from core.checks.time.lines import Line, Lines
from core.checks.time.same_day import joined
from core.checks.time.standing import Standing, standing

_CUES = [
    *map(re.compile, MONTHS),
    re.compile(r"day(?<=[nsiru]day)"),
    *(re.compile(rf"{digit}\d\d\d") for digit in "12"),
    *map(re.compile, ("年", "月", "星期", "礼拜", "周[一二三四五六日]")),
]
_THE_SAME_DAY = Pattern(r"(?:(?:It|That|This|Th(?:e|at) day) (?:was|is) an? |An? )(?:[a-z-]+,? ){0,3}")
_THE_DATE = Pattern(r"(?:It|The date) (?:was|is) ")
_NO_MORE = Pattern(r"(?: morning| afternoon| evening| night)?(?:[,.;:—]| and )")
_OF_THAT_DAY = Pattern(
    r"\b(?:an?|the first|another) (?:\w+ )?(?:letter|newspaper|photograph|journal|diary|ledger)\b"
    r"|\b(?:could|can|long) (?:remember|recall)\w*|\bin (?:\w+ )?memory"
)


class Mark(NamedTuple):
    line: Line
    date: Date
    wording: str
    standing: Standing


def marks(lines: Lines) -> Iterator[Mark]:
    last: Mark | None = None
    for line in lines.having(_CUES):
        for start, end, date in joined(dates_in(line.narrated), line.narrated):
            stands = standing(line.narrated[:start], line.narrated[end:], date)
            # In "On the 3rd of May a letter came", the date is not the letter's.
            part = line.narrated[:end] + _OF_THAT_DAY.sub("", line.narrated[end:]) if stands == "stated" else None
            if stands != "mentioned" and lines.is_recalled(line, part):
                stands = "mentioned"
            mark = Mark(line, date, line.text[start:end], stands)
            last = _with_the_last(mark, last) if last and _follows(line, last.line) else mark
            yield last


def _follows(line: Line, last: Line) -> bool:
    return line.block == last.block and 0 <= line.start - last.start - len(last.text) <= 2


def _with_the_last(mark: Mark, last: Mark) -> Mark:
    """In "It was 3 May 1851. It was a Saturday.", the second sentence goes on about the same day."""
    dated, named = (last, mark) if last.date.day else (mark, last)
    if not dated.date.day or dated.date.weekday is not None or named.date != Date(weekday=named.date.weekday):
        return mark
    before, _, after = mark.line.narrated.partition(mark.wording)
    opening = _THE_SAME_DAY if mark is named else _THE_DATE
    if not (opening.fullmatch(before) and _NO_MORE.match(after) and (mark is named or last.standing == "stated")):
        return mark
    date = dated.date._replace(weekday=named.date.weekday)
    return Mark(mark.line, date, f"{dated.wording}, a {named.wording}", last.standing)
