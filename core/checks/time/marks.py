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
_THE_SAME_DAY = Pattern(
    r"(?:(?:(?:It|That|This|Which|Th(?:e|at) day) (?:was|is|happened to be|fell on) an? |An? )"
    r"(?:[a-z-]+,? ){0,3}|(?:It|The day|Today) (?:was|is) )?"
)
_THE_DATE = Pattern(r"(?:It|The date) (?:was|is) ")
_NO_MORE = Pattern(r"(?: morning| afternoon| evening| night)?(?:[,.;:—]| and )")
_OPENS_ON = Pattern(r"\W*(?:(?:Early|Late|And|Then,?) o|O)n (?:the \w+ of )?")
_REMEMBERS = Pattern(r"\b(?:remember|recall|recollect)(?:ed|ing)\b(?! (?:now|it|well)\b|,)")
_PAPER = r"(?:letter|newspaper|photograph|journal|diary|ledger)"
_OF_THAT_DAY = Pattern(
    rf"(?i)\b(?:an?|the first|another) (?:\w+ )?{_PAPER}\b(?! (?:of|from|for|dated|\w+ed on|written)\b)"
    rf"|{_PAPER}(?: from \w+)? (?:came|arrived|reached|was (?:\w+ed|sent|brought|found))\b"
    rf"|\b(?:wrote|posted|sent|received|opened|burn\w+|brought|got) (?:the|his|her|my) (?:\w+ )?{_PAPER}"
    r"|\b(?:could|can|long|was|be) (?:remember|recall)\w*|\bin (?:\w+ )?memory"
)
"""In "On the 3rd of May a letter came", the date is not the letter's."""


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
            if stands != "mentioned" and is_recalled(line, line.text[start:end], lines):
                stands = "mentioned"
            mark = Mark(line, date, line.text[start:end], stands)
            last = _with_the_last(mark, last) if last and _follows(line, last.line) else mark
            yield last


def is_recalled(line: Line, wording: str, lines: Lines) -> bool:
    """A date that opens its sentence is the day of any remembering that follows."""
    before, _, after = line.narrated.partition(wording)
    if _OPENS_ON.fullmatch(before):
        after = _REMEMBERS.sub("", after)
    return lines.is_recalled(line, _OF_THAT_DAY.sub("", f"{before}{wording}{after}"))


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
