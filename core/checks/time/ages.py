"""Ages that go down, or that disagree with the years gone by."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.checks.patterns import Pattern
from core.checks.reading import Reading
from core.checks.time.clash import Clash, place_of
from core.checks.time.lapses import year_may_turn, years_later
from core.checks.time.lines import Line, Lines
from core.checks.time.marks import Mark
from core.checks.time.order import misplaced
from core.checks.time.stated_ages import stated_ages
from core.story.position import Location

_ANOTHER_TIME = Pattern(
    r"(?i)\b(?:when|had been (?:\w+ )?(?:\d+|\w+teen|\w+ty|\w+ years)|at the (?:age|time)|"
    r"(?:was|back|only|just|old) then|years older|until|since|would be|will be|portrait)\b|岁(?:时|的时候|那年)"
)
_SLACK = 1
"""A birthday may fall on either side of the day."""


class Age(NamedTuple):
    """`line` is None for what the author states, and for what was told before these chapters.

    `floor` and `leeway` are as in `Told`.
    """

    years: int
    place: Location
    quote: str
    line: Line | None
    confirmed: bool = True
    floor: bool = False
    leeway: int = 0


def ages(reading: Reading, marks: Sequence[Mark], lines: Lines) -> Iterator[Clash]:
    dated = [mark for mark in marks if mark.date.year and mark.standing != "mentioned"]
    for name, own in _by_person(reading, lines).items():
        wrong = set()
        for age, other, early in misplaced(own, _younger):
            if early and (not age.line or age.floor or age.place.chapter < other.place.chapter):
                age, other, early = other, age, False
            wrong.add(age)
            when = "later" if early else "already"
            yield from _clash(age, other, f"{name} is {age.years} here, but {when} {other.years} {_where(other)}.")
        last = None
        for age in (age for age in own if age not in wrong and not age.floor):
            if last and age.years >= last.years and (passed := _passed(last, age, dated, lines)):
                message = f"{name} is {age.years} here, but was {last.years} {_where(last)}, and {passed}."
                yield from _clash(age, last, message)
                wrong.add(age)
            last = None if age in wrong else age


def _younger(later: Age, earlier: Age) -> bool:
    return not later.floor and later.years + later.leeway < earlier.years - earlier.leeway


def _by_person(reading: Reading, lines: Lines) -> dict[str, list[Age]]:
    """In order. Where a fact rests on a sentence, the fact says how sure it is."""
    found = {
        (person, line.place, told.years): Age(told.years, line.place, line.text, line, True, told.floor, told.leeway)
        for person, told, line in stated_ages(lines, reading.names)
        if not lines.is_recalled(line, told.lead)
    }
    for fact in reading.facts:
        if fact.relation == "age" and not fact.flashback and fact.value and fact.value.isdecimal():
            place, years = place_of(fact), int(fact.value)
            key, line = (reading.names.canonical(fact.subject), place, years), lines.at(place, fact.quote)
            if key in found:
                found[key] = found[key]._replace(confirmed=fact.confirmed)
            elif line or not fact.quote or place.chapter < reading.chapters[0].number:
                narrated = line.narrated if line else fact.quote
                if not _ANOTHER_TIME.search(narrated) and not (line and lines.is_recalled(line)):
                    found[key] = Age(years, place, fact.quote, line, fact.confirmed)
    people = defaultdict(list)
    for (person, _, _), age in found.items():
        people[person.name].append(age)
    return {
        name: sorted(own, key=lambda age: (age.place, age.line.start if age.line else 0))
        for name, own in people.items()
    }


def _passed(earlier: Age, later: Age, dated: Sequence[Mark], lines: Lines) -> str | None:
    """What the text says of the time between, if the ages do not fit it."""
    if not earlier.line or not later.line or earlier.line == later.line:
        return None
    aged, slack = later.years - earlier.years, _SLACK + earlier.leeway + later.leeway
    then, now = _year(earlier.line, dated, lines), _year(later.line, dated, lines)
    if then and now and then is not now and then.date.era == now.date.era:
        years = (now.date.year or 0) - (then.date.year or 0)
        fits = years < 0 or abs(aged - years) <= slack
        return None if fits else f"the story has gone from {then.date.year} to {now.date.year}"
    chapters = later.line.place.chapter - earlier.line.place.chapter
    between = [*lines.between(earlier.line, later.line, None if chapters <= 2 else 3), later.line.narrated]
    # Only a step told beside the age is surely the story's own, and only a short stretch hides no other step.
    beside = years_later(between[-3:])
    if beside and (aged < max(beside) - slack or (chapters <= 2 and aged > sum(years_later(between)) + slack + 1)):
        return f"{max(beside)} year{'s have' if max(beside) > 1 else ' has'} passed"
    if earlier.line.place[:2] == later.line.place[:2] and aged > slack and not year_may_turn(between):
        return "no years have passed"
    return None


def _year(line: Line, dated: Sequence[Mark], lines: Lines) -> Mark | None:
    """The year that the same chapter last gave, unless the story has moved on from it."""
    index = bisect_right(dated, line[:2], key=lambda mark: mark.line[:2])
    if not index or (mark := dated[index - 1]).line.place.chapter != line.place.chapter:
        return None
    since = (*lines.between(mark.line, line), line.narrated) if mark.line != line else ()
    return None if year_may_turn(since) else mark


def _where(age: Age) -> str:
    return f"in chapter {age.place.chapter}" if age.place.chapter else "before the story"


def _clash(age: Age, other: Age, message: str) -> Iterator[Clash]:
    if age.line:
        sure = age.confirmed and other.confirmed
        yield Clash(age.line.place, message, (age.quote, other.quote), sure)
