"""Counted days that run backwards: "day 9", "the ninth day of the voyage"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.checks.time.clash import Clash
from core.checks.time.dates import ORDINAL, Date, read_count
from core.checks.time.lines import Line, Lines
from core.checks.time.marks import Mark
from core.checks.time.order import backwards, misplaced
from core.checks.time.standing import is_not_now
from core.story.card_time import CHAPTERS_APART
from core.text.numerals import NUMBER

_CUES = [
    re.compile(r"ay(?<=[Dd]ay) (?i:\d|one|tw|thr|thir|fo[ur][rt]|fi[vf]|six|seven|eight|nin|ten|elev)"),
    re.compile(r"day(?<=(?:st|nd|rd|th) day)"),
    re.compile(r"第\w{1,4}[天日]"),
]
_LEADS = (
    r"^\W*(?:(?:and|but|so|then|now|it was|it is|this was|today was|already|early|late|on|by|at|in|the|of|"
    r"morning|afternoon|evening|night|dawn|dusk|noon|end),? )*"
)
_OF = r"(?: (?:of|on|at|in|into|aboard) (?:the |their |our |his |her |my )?(?P<of>[a-z]+)| (?P<out>out))?"
_FORMS = (
    rf"{_LEADS}(?P<all>day (?P<day>{NUMBER}){_OF})",
    rf"{_LEADS}(?P<all>(?:the|their|our|his|her|my) (?P<nth>{ORDINAL}) day\b(?! (?:after|before|from)\b){_OF})",
    rf"^\W*(?:到了?|这是)?(?P<all>(?:(?P<of>\w{{2,4}}?)的?)?第(?P<nth>{NUMBER})[天日])",
)
_NOT_COUNTS = frozenset(("week", "month", "year", "january", "february", "march", "april", "may", "june", "july",
                         "august", "september", "october", "november", "december"))  # fmt: skip
_UNNAMED = "?"
"""The count of "on the third day", which starts wherever the narrator last looked."""


def counted_days(lines: Lines) -> list[Mark]:
    """The era of each date is the count that it belongs to."""
    return [mark for line in lines.having(_CUES) if (mark := _counted(line)) and not lines.is_recalled(line)]


def days_backwards(counted: Sequence[Mark], last_chapter: int) -> Iterator[Clash]:
    counts = defaultdict(list)
    for mark in counted:
        counts[mark.date.era].append(mark)
    for marks in counts.values():
        start = 0
        for end in range(1, len(marks) + 1):
            if end == len(marks) or _starts_again(marks[end], marks[end - 1]):
                for mark, other, early in misplaced(marks[start:end], _precedes):
                    yield backwards(mark, other, early, last_chapter)
                start = end


def _counted(line: Line) -> Mark | None:
    text = line.narrated.lower()
    found = next(filter(None, (re.compile(form).match(text) for form in _FORMS)), None)
    if not found or (is_not_now(text[found.end() :].lstrip(", ")) and not text.startswith("by ")):
        return None
    parts = found.groupdict()
    count = parts["of"] or parts.get("out") or ("" if parts.get("day") else _UNNAMED)
    day = read_count(parts.get("day") or parts["nth"])
    # 第二天 is "the next day".
    if (count in _NOT_COUNTS and not (count == "march" and "the march" in text)) or (day == 2 and "第" in text):
        return None
    return Mark(line, Date(day=day, era=count), line.text[slice(*found.span("all"))], "stated")


def _starts_again(mark: Mark, last: Mark) -> bool:
    here, there = mark.line.place, last.line.place
    if mark.date.era == _UNNAMED:
        return here.chapter != there.chapter or mark.date.day in (1, 2)
    return mark.date.day == 1 or here.chapter - there.chapter > CHAPTERS_APART


def _precedes(later: Mark, earlier: Mark) -> bool:
    return (later.date.day or 0) < (earlier.date.day or 0)
