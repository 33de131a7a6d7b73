"""Story time that runs backwards, by dates and by counted days."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from core.checks.time.clash import Clash
from core.checks.time.lapses import year_may_turn
from core.checks.time.lines import Lines
from core.checks.time.marks import Mark

T = TypeVar("T")

_YEAR = 366
_BACKSTORY = 3 * _YEAR
"""A date that is only implied, and lies further back than this, is taken for backstory."""

_MEANWHILE = re.compile(r"\b(?:meanwhile|meantime|earlier|previous)\b", re.IGNORECASE)
_LOOK_BACK = 20
_MOST_HEADINGS_BACK = 2


def misplaced(items: Sequence[T], precedes: Callable[[T, T], bool]) -> Iterator[tuple[T, T, bool]]:
    """Each item that is out of order, the one that it disagrees with, and whether it is told too early.

    `precedes(later, earlier)` says that what is told later happens first. An item is told too early if the story goes
    on from before it. Otherwise the step back is at fault, and whatever follows on from there is not blamed again.
    """
    kept: list[T] = []
    for index, item in enumerate(items):
        ahead = [each for each in kept[-_LOOK_BACK:] if precedes(item, each)]
        following = items[index + 1 : index + 2]
        if not ahead:
            kept.append(item)
        elif not (following and precedes(following[0], ahead[-1]) and not precedes(following[0], item)):
            yield item, ahead[-1], False
        else:
            yield (ahead[0], item, True) if len(ahead) == 1 else (item, ahead[-1], False)
            kept = [*(each for each in kept[-_LOOK_BACK:] if each not in ahead), item]


def dates_backwards(marks: Sequence[Mark], lines: Lines, last_chapter: int) -> Iterator[Clash]:
    by_era = defaultdict(list)
    for mark in marks:
        if mark.standing != "mentioned" and (mark.date.year or mark.date.month):
            by_era[mark.date.era].append(mark)
    for own in by_era.values():
        found = list(misplaced(own, partial(_precedes, lines)))
        # Headings that keep going back belong to a book that is told out of order.
        by_design = sum(mark.standing == "heading" for mark, _, _ in found) > _MOST_HEADINGS_BACK
        for mark, other, early in found:
            standings = {mark.standing, other.standing}
            if not (by_design and "heading" in standings):
                exact = bool(mark.date.day and other.date.day)
                # A heading that goes back by years is how a book announces a flashback.
                announced = "heading" in standings and abs((mark.date.year or 0) - (other.date.year or 0)) > 1
                sure = not announced and (exact or standings == {"stated"})
                yield backwards(mark, other, early, last_chapter)._replace(sure=sure)


def backwards(mark: Mark, other: Mark, early: bool, last_chapter: int) -> Clash:
    # The last chapter may be a draft, and only a finding within it can be mended.
    if early and mark.line.place.chapter < other.line.place.chapter == last_chapter:
        mark, other, early = other, mark, False
    where = f"{other.wording} in chapter {other.line.place.chapter}"
    if early:
        message = f"This is told too early: it is {mark.wording} here, but the story goes on from {where}."
    else:
        message = f"Time runs backwards: it is {mark.wording} here, but it was already {where}."
    return Clash(mark.line.place, message, (mark.line.text, other.line.text))


def _precedes(lines: Lines, later: Mark, earlier: Mark) -> bool:
    if later.line == earlier.line or _MEANWHILE.search(later.line.narrated):
        return False
    if later.date.year and earlier.date.year:
        back = earlier.date.days[0] - later.date.days[1]
        return back > 0 and (back < _BACKSTORY or "implied" not in (later.standing, earlier.standing))
    if not (later.date.month and earlier.date.month):
        return False
    # Without years, a long step back is as likely a step on into the next year.
    back = earlier.date._replace(year=None).days[0] - later.date._replace(year=None).days[1]
    chapters = later.line.place.chapter - earlier.line.place.chapter
    exact = bool(later.date.day and earlier.date.day)
    if not 0 < back <= (150 if exact else 100) or chapters > (3 if exact else 1):
        return False
    return not year_may_turn((*lines.between(earlier.line, later.line), later.line.narrated))
