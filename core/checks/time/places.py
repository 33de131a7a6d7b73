"""Someone who is in two places at one stated time."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from core.checks.patterns import Pattern
from core.checks.reading import Reading
from core.checks.time.clash import Clash
from core.checks.time.dates import Date
from core.checks.time.lapses import day_may_end, days_later
from core.checks.time.lines import Line, Lines
from core.checks.time.marks import Mark
from core.checks.time.stays import Stay, stays
from core.story.facts import Entity

_ROOM = Pattern(r"(?i)\b(?:room|kitchen|hall|study|library|parlou?r|cellar|attic|garden|cabin|deck|stairs?)$")
_FAR = Pattern(
    r"(?i)\b(?:miles?|leagues?|kilomet\w+|(?:day|hour|week)(?:['’]s|s['’]?) (?:\w+ )?(?:ride|journey|"
    r"march|walk|sail|"
    r"away|off|from)|far|distant|(?:other|opposite) (?:side|end) of the|(?:across|beyond|over) the "
    r"(?:count\w+|sea|ocean|mountains?|hills|border|water|channel|moors?))\b|[十百千]里"
)
_TRAVELS = Pattern(
    r"(?i)\b(?:arriv\w+|reached|entered|returned|(?:came|went|walked|rode|ran) (?:back )?(?:in)?to)\b|[到进回]"
)
_CARD_DAY = Pattern(r"day \w+|\d{4}|第\w+[天日]")
_CARD_HOUR = Pattern(r"\bnoon|midday|midnight|\d:\d\d|clock|\d ?[ap]\.?m|点|正午")
_PARAGRAPHS_APART = 12
_LOOK_BACK = 5


def two_places(reading: Reading, marks: Sequence[Mark], lines: Lines) -> Iterator[Clash]:
    days = {m.line: m.date for m in marks if m.standing != "mentioned" and (m.date.day or m.date.weekday is not None)}
    seen: dict[Entity, list[Stay]] = defaultdict(list)
    for stay in stays(reading, lines):
        earlier = seen[stay.person]
        for other in reversed(earlier[-_LOOK_BACK:]):
            if other.line == stay.line or _is_one(stay.place, other.place):
                continue
            far = any(_FAR.search(each.line.narrated) for each in (stay, other))
            apart, sure = far or not _may_nest(stay.place, other.place), stay.sure and other.sure
            if _at_once(other, stay, days, lines) or (other is earlier[-1] and _meanwhile(other, stay)):
                yield _clash(stay, other, sure and apart)
                break
            # A card's time is loose enough for a short walk, so only a distance in the prose makes this sure.
            if apart and _on_one_card_time(other, stay):
                yield _clash(stay, other, sure and far)
                break
        else:
            earlier.append(stay)


def _meanwhile(earlier: Stay, later: Stay) -> bool:
    return later.line.block - earlier.line.block <= 2 and later.is_meanwhile


def _at_once(earlier: Stay, later: Stay, days: Mapping[Line, Date], lines: Lines) -> bool:
    now, then = later.clock, earlier.clock
    if not now or not then or now[:2] != then[:2] or {now.half, then.half} == {"am", "pm"}:
        return False
    one, other = days.get(earlier.line), days.get(later.line)
    if one and other and one.day and other.day:
        near = later.line.place.chapter - earlier.line.place.chapter <= 2
        same_year = one.year == other.year if one.year and other.year else near
        return same_year and (one.month, one.day) == (other.month, other.day)
    if later.line.block - earlier.line.block > _PARAGRAPHS_APART or days_later(later.line.narrated):
        return False
    same = one.weekday == other.weekday if one and other else re.search(r"\bthat\b|同一天|当天", later.line.narrated)
    return bool(same) and not day_may_end(lines.between(earlier.line, later.line))


def _on_one_card_time(earlier: Stay, later: Stay) -> bool:
    time = later.card_time.lower()
    if time != earlier.card_time.lower() or earlier.line.place[:2] == later.line.place[:2]:
        return False
    exact = _CARD_DAY.search(time) and _CARD_HOUR.search(time)
    return bool(exact) and not _TRAVELS.search(later.line.narrated)


def _is_one(place: str, other: str) -> bool:
    """Whether one name holds the other."""
    words = [set(re.findall(r"\w+", name.lower())) - {"the", "in", "of"} for name in (place, other)]
    return words[0] <= words[1] or words[1] <= words[0]


def _may_nest(*places: str) -> bool:
    """A mill may be in Bristol, and a kitchen in an inn. Two towns, two buildings or two rooms are apart."""
    return len({_scale(place.rpartition(" in ")[2]) for place in places}) > 1


def _scale(place: str) -> str:
    if place[0].islower():
        return "room" if _ROOM.search(place) else "building"
    return "building" if " " in place else "town"


def _clash(stay: Stay, other: Stay, sure: bool) -> Clash:
    message = f"{stay.person.name} is in two places at once: {stay.place} here, and {other.place}."
    return Clash(stay.line.place, message, (stay.line.text, other.line.text), sure)
