"""Where people are said to be, and at what hour."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.checks.patterns import Pattern
from core.checks.reading import Reading
from core.checks.time.clash import place_of
from core.checks.time.lines import Line, Lines
from core.checks.time.standing import is_not_now
from core.story.facts import Entity
from core.text.numerals import NUMBER, read_numeral

_AT_ONCE = Pattern(
    r"\bat (?:that|the) (?:very same|selfsame|same|very) (?:moment|hour|time|instant|minute)\b|与此同时|同一时[刻间]"
)
_CUES = [
    *map(re.compile, ("clock", "noon(?<!rnoon)", "midday", "midnight", r"\.m\.", r":\d\d", "点", "同一?时", "正午")),
    re.compile(r"t th(?:at|e) (?:very|selfsame|same) "),
]
_CLOCK = Pattern(
    rf"\bat (?:exactly |precisely |the stroke of )?(?:(?P<named>noon|midday|midnight)|(?P<hour>{NUMBER})"
    r"(?:[:.](?P<minute>\d\d)|(?= o['’]clock| ?[ap]\.?m\b| in the [mae]| that [mnae])))"
    rf"|(?P<han>{NUMBER})点(?!半|[\d一二三四五十])|正午"
)
_NAME = r"[A-Z][\w'’]+(?: [A-Z][\w'’]+)*"
_IS_IN = Pattern(
    r"(?:,[^,]{1,40},)? (?:was|is|stood|stands|sat|sits|lay|waited|waits|slept|dined|knelt|worked)"
    r"(?: (?:also|still|alone|asleep|seated|\w+ing)(?: [a-z]+){0,2}?)*? (?:in|at|on|aboard|inside) "
    rf"(?:the |an? |his |her )?(?P<place>{_NAME}|[a-z]+(?: (?!(?:at|in|on|of|and|with|that)\b)[a-z]+)?)"
    rf"(?: (?:in|at|of) (?P<within>{_NAME}))?|正?[站坐待]?在(?P<han>\w{{2}})"
)
_NOT_PLACES = Pattern(
    r"(?:love|tears|pain|doubt|danger|trouble|debt|silence|work|ease|peace|last|once|noon|midnight|time|"
    r"fact|no|good|"
    r"high|low|great|way|point|verge|edge|middle|loss|hurry|feet|knees|bed|table|desk|window|door|fire|chair|home|"
    r"\w+day)\b|[a-z]+ing\b"
)


class Clock(NamedTuple):
    """The hour is on a twelve-hour dial. `half` is "am", "pm", or blank if the text does not say."""

    hour: int
    minute: int
    half: str


class Stay(NamedTuple):
    """`card_time` is the time on the scene's card."""

    person: Entity
    place: str
    line: Line
    sure: bool = True
    card_time: str = ""

    @property
    def clock(self) -> Clock | None:
        return read_clock(self.line.narrated)

    @property
    def is_meanwhile(self) -> bool:
        return bool(_AT_ONCE.search(self.line.narrated.lower()))


def stays(reading: Reading, lines: Lines) -> list[Stay]:
    """In order. Where a fact rests on a sentence, the fact stands for it."""
    found = {(stay.line, stay.person): stay for stay in (*_narrated(reading, lines), *_recorded(reading, lines))}
    now = (stay for stay in found.values() if not is_not_now(stay.line.narrated, stay.person.name))
    return sorted((stay for stay in now if not lines.is_recalled(stay.line)), key=lambda stay: stay.line)


def read_clock(sentence: str) -> Clock | None:
    text = sentence.lower()
    if not (found := _CLOCK.search(text)):
        return None
    if not (hour := found["hour"] or found["han"]):
        return Clock(0, 0, "am" if found["named"] == "midnight" else "pm")
    late = re.search(r"\bp\.?m\b|\dpm|afternoon|evening|night|下午|晚", text) or read_numeral(hour) > 12
    half = "pm" if late else "am" if re.search(r"\ba\.m\b|\d ?am\b|morning|上午|早", text) else ""
    return Clock(read_numeral(hour) % 12, int(found["minute"] or 0), half)


def _narrated(reading: Reading, lines: Lines) -> Iterator[Stay]:
    for line in lines.having(_CUES):
        if read_clock(line.narrated) or _AT_ONCE.search(line.narrated.lower()):
            for mention in reading.names.mentions(line.narrated):
                found = _IS_IN.match(line.narrated, mention.end)
                place = found and " in ".join(filter(None, found.groups()))
                if mention.value.type == "Character" and place and not _NOT_PLACES.match(place):
                    yield Stay(reading.names.canonical(mention.value), place, line)


def _recorded(reading: Reading, lines: Lines) -> Iterator[Stay]:
    canonical = reading.names.canonical
    for fact in reading.facts:
        located = fact.relation == "LOCATED_IN" and fact.subject.type == "Character" and not fact.flashback
        if located and fact.target and (line := lines.at(place_of(fact), fact.quote)):
            yield Stay(canonical(fact.subject), canonical(fact.target).name, line, fact.confirmed, fact.story_time)
