"""Effects that are told as happening before their causes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from core.checks.reading import Reading
from core.checks.time.clash import Clash, place_of
from core.checks.time.lines import Line, Lines
from core.checks.time.marks import is_not_now
from core.story.facts import Entity, Fact
from core.story.relations import APPEARS_IN

CAUSES = "CAUSES"

_ONLY_SPOKEN_OF = re.compile(
    r"\b(?:fear\w*|dread\w*|await\w*|wait\w* for|prepar\w+|coming|tomorrow|warn\w+|foretold|predict\w+|rumou?rs?|"
    r"(?:spoke|talked|thought|news|word) (?:of|about)|learn(?:ed|t)|discovered|explained)\b|担心|准备|即将|听说|得知",
    re.IGNORECASE,
)


class Happening(NamedTuple):
    line: Line
    sure: bool


def effects_first(reading: Reading, lines: Lines) -> Iterator[Clash]:
    canonical = reading.names.canonical
    links = {(canonical(f.subject), canonical(f.target)): f for f in reading.facts if f.relation == CAUSES and f.target}
    if not links:
        return
    told = _first_told({event for link in links for event in link}, reading, lines)
    placed = [(cause, effect) for cause, effect in links if cause in told and effect in told]
    wrong = [(cause, effect) for cause, effect in placed if told[effect].line[:2] < told[cause].line[:2]]
    # The misplaced event is the one that more links are against, and fewer for.
    against = Counter(event for link in wrong for event in link)
    held = Counter(event for link in placed if link not in wrong for event in link)
    blamed = set()
    for cause, effect in sorted(wrong, key=lambda link: -max(against[event] for event in link)):
        if blamed.isdisjoint((cause, effect)):
            late = (against[cause], -held[cause]) > (against[effect], -held[effect])
            event, other = (cause, effect) if late else (effect, cause)
            blamed.add(event)
            order = "after its effect" if late else "before its cause"
            here, there = told[event], told[other]
            message = f"{event.name} happens here, {order}: {other.name}, in chapter {there.line.place.chapter}."
            sure = links[cause, effect].confirmed and here.sure and there.sure
            yield Clash(here.line.place, message, (here.line.text, there.line.text), sure)


def _first_told(events: set[Entity], reading: Reading, lines: Lines) -> dict[Entity, Happening]:
    """Without the events that are first met in a flashback, as already past, or before these chapters."""
    sightings: dict[Entity, list[Fact]] = defaultdict(list)
    for fact in reading.facts:
        if fact.relation == APPEARS_IN:
            sightings[reading.names.canonical(fact.subject)].append(fact)
    told = {}
    for event in events:
        facts = sightings[event]
        if any(fact.flashback or fact.position.chapter < reading.chapters[0].number for fact in facts[:1]):
            continue
        quoted = {line: fact.confirmed for fact in facts if (line := lines.at(place_of(fact), fact.quote))}
        for line in sorted({*quoted, *lines.having([_named(event)])}):
            if _is_past(event, line):
                break
            if _happens(line, lines):
                told[event] = Happening(line, quoted.get(line, True))
                break
    return told


def _named(event: Entity) -> re.Pattern[str]:
    name = re.sub(r"^(?:the|an?) ", "", event.name, flags=re.IGNORECASE)
    if not name.isascii():
        return re.compile(re.escape(name))
    return re.compile(rf"\b{re.escape(name)}\b", re.IGNORECASE)


def _is_past(event: Entity, line: Line) -> bool:
    named = _named(event).search(line.narrated)
    if named and re.search(r"\b(?:after|since) the $", line.narrated[: named.start()], re.IGNORECASE):
        return True
    return " had " in line.narrated and is_not_now(line.narrated) and not _ONLY_SPOKEN_OF.search(line.narrated)


def _happens(line: Line, lines: Lines) -> bool:
    spoken = '"' in line.narrated and len(line.narrated.split()) < 8
    return not (spoken or is_not_now(line.narrated) or _ONLY_SPOKEN_OF.search(line.narrated) or lines.is_recalled(line))
