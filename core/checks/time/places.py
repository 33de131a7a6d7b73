"""Someone who is in two places at one stated time."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from core.checks.reading import Reading
from core.checks.time.clash import Clash, place_of
from core.checks.time.dates import Date
from core.checks.time.lapses import NEW_DAY, days_later
from core.checks.time.lines import Line, Lines
from core.checks.time.marks import Mark, is_not_now
from core.story.facts import Entity
from core.text.numerals import NUMBER, read_numeral

_CUES = [
    *map(
        re.compile,
        ("clock", "noon", "midday", "midnight", r"\.m\.", r":\d\d", " same ", " very ", "点", "同一?时", "正午"),
    )
]
_CLOCK = (
    rf"\bat (?:exactly |precisely |the stroke of )?(?:(?P<named>noon|midday|midnight)|(?P<hour>{NUMBER})"
    r"(?:[:.](?P<minute>\d\d)|(?= o['’]clock| ?[ap]\.?m\b| in the [mae]| that [mnae])))"
    rf"|(?P<han>{NUMBER})点(?!半|[\d一二三四五十])|正午"
)
_AT_ONCE = (
    r"\bat (?:that|the) (?:very same|selfsame|same|very) (?:moment|hour|time|instant|minute)\b|与此同时|同一时[刻间]"
)
_IS_IN = (
    r"(?:,[^,]{1,40},)? (?:was|is|stood|stands|sat|sits|lay|waited|waits|slept|dined|knelt|worked)"
    r"(?: (?:also|still|alone|asleep|seated|\w+ing)(?: [a-z]+){0,2}?)*? (?:in|at|on|aboard|inside) "
    r"(?:the |an? |his |her )?(?P<place>[A-Z][\w'’]+(?: [A-Z][\w'’]+)*|[a-z]+(?: (?!at|in|on|and|with|that)[a-z]+)?)"
    r"(?: (?:in|at|of) (?P<within>[A-Z][\w'’]+(?: [A-Z][\w'’]+)*))?|正?[站坐待]?在(?P<han>\w{2})"
)
_NOT_PLACES = re.compile(
    r"(?:love|tears|pain|doubt|danger|trouble|debt|silence|work|ease|peace|last|once|noon|midnight|time|fact|"
    r"way|point|verge|edge|middle|loss|hurry|feet|knees|bed|table|desk|window|door|fire|chair|home|\w+day)\b|\w+ing\b"
)
_INSIDE = re.compile(r"\b(?:room|kitchen|hall|study|library|parlou?r|cellar|attic|garden|cabin|deck|stairs?)\b", re.I)
_OUTSIDE = re.compile(r"\b(?:house|inn|manor|castle|town|city|village|island|ship|street|road|square|hotel)\b", re.I)
_PARAGRAPHS_APART = 12


class Stay(NamedTuple):
    """`clock` is None for "at that same moment", and for a stay that gives no time."""

    person: Entity
    place: str
    line: Line
    clock: tuple[int, int, str] | None
    sure: bool


def two_places(reading: Reading, marks: Sequence[Mark], lines: Lines) -> Iterator[Clash]:
    days = [mark for mark in marks if mark.standing != "mentioned" and (mark.date.day or mark.date.weekday is not None)]
    recent: dict[Entity, list[Stay]] = {}
    for stay in _stays(reading, lines):
        earlier = recent.setdefault(stay.person, [])
        for other in reversed(earlier[-5:]):
            if _differ(stay.place, other.place) and _at_once(other, stay, other is earlier[-1], days, lines):
                yield _clash(stay, other, stay.sure and other.sure and not _may_nest(stay.place, other.place))
                break
        else:
            earlier.append(stay)
    yield from _by_cards(reading, lines)


def _stays(reading: Reading, lines: Lines) -> list[Stay]:
    stays = {}
    for line in lines.having(_CUES):
        if (clock := _clock(line.narrated)) or _pattern(_AT_ONCE).search(line.narrated.lower()):
            for mention in reading.names.mentions(line.narrated):
                found = _pattern(_IS_IN).match(line.narrated, mention.end)
                place = found and " in ".join(filter(None, found.groups()))
                if mention.value.type == "Character" and place and not _NOT_PLACES.match(place):
                    person = reading.names.canonical(mention.value)
                    stays[line, person] = Stay(person, place, line, clock, True)
    timed = bool(stays)
    for fact in reading.facts:
        if fact.relation == "LOCATED_IN" and fact.target and fact.subject.type == "Character" and not fact.flashback:
            person, place = reading.names.canonical(fact.subject), reading.names.canonical(fact.target).name
            wanted = timed or _clock(fact.quote) or _pattern(_AT_ONCE).search(fact.quote.lower())
            timed = bool(wanted)
            if told := lines.at(place_of(fact), fact.quote):
                stays.setdefault((told, person), Stay(person, place, told, _clock(told.narrated), fact.confirmed))
    plain = (stay for stay in stays.values() if not is_not_now(stay.line.narrated) and not lines.is_recalled(stay.line))
    return sorted(plain, key=lambda stay: stay.line) if timed else []


def _by_cards(reading: Reading, lines: Lines) -> Iterator[Clash]:
    """Two scenes whose cards give one day and one hour. A card is a planner's note, so this is never sure."""
    seen: dict[tuple[Entity, str], Stay] = {}
    for fact in reading.facts:
        if fact.relation != "LOCATED_IN" or not fact.target or fact.subject.type != "Character" or fact.flashback:
            continue
        time = fact.story_time.lower()
        exact = re.search(r"day \w+|\d{4}|第\w+天", time) and re.search(
            r"\bnoon|midnight|\d:\d\d|clock|\d ?[ap]\.?m|点", time
        )
        if exact and (line := lines.at(place_of(fact), fact.quote)):
            person, place = reading.names.canonical(fact.subject), reading.names.canonical(fact.target).name
            stay = Stay(person, place, line, None, False)
            other = seen.get((person, time), stay)
            seen[person, time] = stay
            apart = _differ(place, other.place) and not _may_nest(place, other.place)
            if apart and other.line.place[:2] != line.place[:2]:
                yield _clash(stay, other, False)


def _at_once(earlier: Stay, later: Stay, latest: bool, days: Sequence[Mark], lines: Lines) -> bool:
    if earlier.line == later.line:
        return False
    apart = later.line.index - earlier.line.index
    if later.clock is None:
        return latest and apart <= 2 and bool(_pattern(_AT_ONCE).search(later.line.narrated.lower()))
    if (
        earlier.clock is None
        or earlier.clock[:2] != later.clock[:2]
        or {earlier.clock[2], later.clock[2]} >= {"a", "p"}
    ):
        return False
    one, other = _day(earlier.line, days), _day(later.line, days)
    if one and other and one.day and other.day:
        near = later.line.place.chapter - earlier.line.place.chapter <= 2
        return one[1:3] == other[1:3] and (one.year == other.year if one.year and other.year else near)
    if apart > _PARAGRAPHS_APART or days_later(later.line.narrated):
        return False
    same = one.weekday == other.weekday if one and other else re.search(r"\bthat\b|同一天|当天", later.line.narrated)
    return bool(same) and not any(map(NEW_DAY.search, lines.between(earlier.line, later.line)))


def _day(line: Line, days: Sequence[Mark]) -> Date | None:
    index = bisect_right(days, line[:2], key=lambda mark: mark.line[:2])
    return days[index - 1].date if index and days[index - 1].line == line else None


def _clock(sentence: str) -> tuple[int, int, str] | None:
    """The hour on a twelve-hour dial, the minute, and "a" or "p" for the half of the day if it is given."""
    text = sentence.lower()
    if not (found := _pattern(_CLOCK).search(text)):
        return None
    if not (hour := found["hour"] or found["han"]):
        return 0, 0, "a" if found["named"] == "midnight" else "p"
    late = re.search(r"\bp\.?m\b|\dpm|afternoon|evening|night|下午|晚", text) or read_numeral(hour) > 12
    half = "p" if late else "a" if re.search(r"\ba\.m\b|\d ?am\b|morning|上午|早", text) else ""
    return read_numeral(hour) % 12, int(found["minute"] or 0), half


def _differ(one: str, other: str) -> bool:
    words = [set(re.findall(r"\w+", place.lower())) - {"the", "in", "of"} for place in (one, other)]
    return words[0].isdisjoint(words[1])


def _may_nest(one: str, other: str) -> bool:
    """A mill may be in Bristol, and a kitchen in an inn."""
    kinds = {(place[0].isupper() or " in " in place, bool(_OUTSIDE.search(place))) for place in (one, other)}
    rooms = [bool(_INSIDE.search(place)) for place in (one, other)]
    return len({named for named, _ in kinds}) > 1 or (len(kinds) > 1 and (any(rooms) or all(n for n, _ in kinds)))


def _clash(stay: Stay, other: Stay, sure: bool) -> Clash:
    message = f"{stay.person.name} is in two places at once: {stay.place} here, and {other.place}."
    return Clash(stay.line.place, message, (stay.line.text, other.line.text), sure)


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source)
