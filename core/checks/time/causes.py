"""Effects that are told as happening before their causes."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from core.checks.patterns import Pattern
from core.checks.reading import Reading
from core.checks.time.clash import Clash, place_of
from core.checks.time.lines import Line, Lines
from core.checks.time.standing import is_not_now
from core.story.facts import Entity, Fact
from core.story.relations import APPEARS_IN

CAUSES = "CAUSES"

_FORESEEN = Pattern(
    r"(?i)\b(?:fear(?:ed|ing|s)|dread(?:ed|ing|s)|await\w*|wait\w* for|prepar\w+|the coming|tomorrow|warn(?:ed|s)|"
    r"foretold|predict\w+)\b|担心|准备|即将"
)
_EXPLAINS = Pattern(
    r"(?i)\b(?:learn(?:ed|t)|discovered|explained|blamed?|inquiry|rumou?rs?|news|word of)\b|听说|得知|原因"
)
_REFERS_TO = Pattern(
    r"(?i)\b(?:after|since|about|from|by|(?<!day )(?<!night )(?<!morning )(?<!hour )of) (?:the|that) \w?$"
)


class Happening(NamedTuple):
    line: Line
    sure: bool


def effects_first(reading: Reading, lines: Lines) -> Iterator[Clash]:
    canonical = reading.names.canonical
    links = {(canonical(f.subject), canonical(f.target)): f for f in reading.facts if f.relation == CAUSES and f.target}
    if not links:
        return
    told = _first_told(links, reading, lines)
    placed = [(cause, effect) for cause, effect in links if cause in told and effect in told]
    wrong = [(cause, effect) for cause, effect in placed if told[effect].line[:2] < told[cause].line[:2]]
    # The misplaced event is the one that more links are against, and fewer for.
    against = Counter(event for link in wrong for event in link)
    held = Counter(event for link in placed if link not in wrong for event in link)
    blamed: set[Entity] = set()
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


def _first_told(links: Collection[tuple[Entity, Entity]], reading: Reading, lines: Lines) -> dict[Entity, Happening]:
    """Without the events that are first met in a flashback, as already past, or before these chapters."""
    sightings: dict[Entity, list[Fact]] = defaultdict(list)
    for fact in reading.facts:
        if fact.relation == APPEARS_IN:
            sightings[reading.names.canonical(fact.subject)].append(fact)
    flashbacks = "\n".join(scene.text for _, scene in reading.scenes() if scene.flashback)
    told = {}
    for event in {event for link in links for event in link}:
        facts, name = sightings[event], _named(event)
        earlier = any(fact.flashback or fact.position.chapter < reading.chapters[0].number for fact in facts[:1])
        if earlier or name.search(flashbacks):
            continue
        linked = [_named(other) for link in links if event in link for other in link if other != event]
        quoted = {line: fact.confirmed for fact in facts if (line := lines.at(place_of(fact), fact.quote))}
        for line in sorted({*quoted, *lines.having([name])}):
            if _is_foreseen(event, line):
                continue
            # A sentence that names both ends of a link explains them, and tells neither.
            if not _is_past(event, line, lines) and not any(other.search(line.narrated) for other in linked):
                told[event] = Happening(line, quoted.get(line, True))
            break
    return told


def _named(event: Entity) -> re.Pattern[str]:
    """The first letter is looked for last, since a search that starts with plain letters is many times faster."""
    name = re.sub(r"^(?:the|an?) ", "", event.name, flags=re.IGNORECASE)
    if not name.isascii() or len(name) < 2:
        return re.compile(re.escape(name))
    second, rest = re.escape(name[1]), re.escape(name[2:])
    return re.compile(rf"{second}(?<=\b(?i:{re.escape(name[0])}).)(?i:{rest})\b")


def _is_foreseen(event: Entity, line: Line) -> bool:
    spoken = '"' in line.narrated and not _named(event).search(line.narrated)
    unreal = is_not_now(line.narrated, event.name) and " had " not in line.narrated
    return spoken or unreal or bool(_FORESEEN.search(line.narrated))


def _is_past(event: Entity, line: Line, lines: Lines) -> bool:
    named = _named(event).search(line.narrated)
    if (named and _REFERS_TO.search(line.narrated[: named.start()])) or _EXPLAINS.search(line.narrated):
        return True
    breaks_out = re.search(r"\bhad (?:begun|started|come)[.!]", line.narrated)
    return (is_not_now(line.narrated, event.name) and not breaks_out) or lines.is_recalled(line)
