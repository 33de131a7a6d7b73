"""Weekdays and dates that disagree with the calendar or with each other."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from core.checks.time.clash import Clash
from core.checks.time.dates import WEEKDAYS, Date
from core.checks.time.lapses import day_may_end, days_later, year_may_turn
from core.checks.time.lines import Lines
from core.checks.time.marks import Mark, is_recalled

_FIRST_GREGORIAN_YEAR = 1583
_PARAGRAPHS_APART = 12
_DAYS_APART = 45


def against_the_calendar(marks: Sequence[Mark]) -> Iterator[Clash]:
    """Backstory counts too: a date is wrong whenever it is."""
    for line, date, wording, standing in marks:
        if not date.exists and standing != "mentioned" and wording.isascii():
            yield Clash(line.place, f"The calendar has no such date as {wording}.", (line.text,))
        elif date.weekday is not None and (true := date.true_weekdays) and date.weekday not in true:
            message = f"{wording}: that date was a {WEEKDAYS[true[0]]}, not a {WEEKDAYS[date.weekday]}."
            yield Clash(line.place, message, (line.text,), (date.year or 0) >= _FIRST_GREGORIAN_YEAR)


def against_each_other(marks: Sequence[Mark], lines: Lines) -> Iterator[Clash]:
    days = [m for m in marks if m.standing != "mentioned" and (m.date.day or m.date.weekday is not None)]
    both = [
        m for m in marks if m.date.day and _weekday(m.date) is not None and not is_recalled(m.line, m.wording, lines)
    ]
    blamed = set()
    for run, judge in ((days, _bad_step), (both, _bad_weekday)):
        for earlier, later in pairwise(run):
            if earlier not in blamed and earlier.line != later.line and (message := judge(earlier, later, lines)):
                blamed.add(later)
                yield Clash(later.line.place, message, (later.line.text, earlier.line.text))


def _bad_step(earlier: Mark, later: Mark, lines: Lines) -> str | None:
    step = days_later(later.line.narrated)
    if step is None or later.line.block - earlier.line.block > _PARAGRAPHS_APART:
        return None
    if day_may_end(lines.between(earlier.line, later.line)):
        return None
    when = "The day" if step == 1 else f"{step} days"
    one, other = _weekday(earlier.date), _weekday(later.date)
    if (apart := _days_apart(earlier.date, later.date)) is not None:
        return f"{when} after {earlier.wording} is not {later.wording}." if apart != step else None
    if one is not None and other is not None and (one + step) % 7 != other:
        return f"{when} after {earlier.wording} is a {WEEKDAYS[(one + step) % 7]}, not a {WEEKDAYS[other]}."
    return None


def _bad_weekday(earlier: Mark, later: Mark, lines: Lines) -> str | None:
    """For dates without a year, which the calendar cannot judge."""
    one, other, gaps = _weekday(earlier.date), later.date.weekday, _possible_gaps(earlier, later)
    if one is None or other is None or not gaps or later.date.year or abs(gaps[0]) > _DAYS_APART:
        return None
    if any((one + gap) % 7 == other for gap in gaps) or later.line.place.chapter - earlier.line.place.chapter > 2:
        return None
    if year_may_turn((*lines.between(earlier.line, later.line), later.line.narrated)):
        return None
    return f"Counting from {earlier.wording}, this date is a {WEEKDAYS[(one + gaps[0]) % 7]}, not a {WEEKDAYS[other]}."


def _possible_gaps(earlier: Mark, later: Mark) -> list[int]:
    """In days. "Friday the 9th", in the scene of a date with a month, is in that month or else the next."""
    month, near = earlier.date.month, earlier.line.place[:2] == later.line.place[:2]
    if later.date.month or not (month and near):
        return [gap for gap in [_days_apart(earlier.date, later.date)] if gap is not None]
    gaps = [_days_apart(earlier.date, later.date._replace(month=each)) for each in (month, month % 12 + 1)]
    return [] if None in gaps else [gap for gap in gaps if gap is not None]


def _weekday(date: Date) -> int | None:
    true = date.true_weekdays
    return true[0] if date.weekday is None and len(true) == 1 else date.weekday


def _days_apart(earlier: Date, later: Date) -> int | None:
    if not (earlier.day and earlier.month and later.day and later.month) or earlier.era or later.era:
        return None
    year = earlier.year or later.year
    if not year and earlier.month <= 2 < later.month:
        return None  # It may be a leap year.
    turned = later.month == 1 and earlier.month == 12
    first = earlier.year or (year or 5) - turned
    return later._replace(year=later.year or first + turned).days[0] - earlier._replace(year=first).days[0]
