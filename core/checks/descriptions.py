"""People and things keep the colours that their sheets and lore entries give them."""

import re
from collections.abc import Iterator

from core.checks.people.passages import namings, passages, plain, search_words, watch
from core.checks.people.standing import place_of
from core.checks.people.traits import PARTS, agree, explained
from core.checks.reading import Description, Reading
from core.knowledge.names import Names
from core.knowledge.phrasings import SUBJECT
from core.knowledge.values import COLOUR, normalise
from core.story.facts import Entity, Fact
from core.story.findings import Finding
from core.story.position import START, Location
from core.text.layout import sentences

_VALUE = rf"(?<![a-z])({COLOUR})(?![a-z])"
_FEATURES = {
    relation: re.compile(
        rf"{_VALUE}(?:[ ,-]+(?:[a-z]+ )?|色?的?)(?:{part})|(?:{part})[ :：是]*(?:are |is |were |was )?{_VALUE}"
    )
    for relation, part in (("eye_colour", "eye[sd]|眼|眸"), ("hair_colour", "hair|curls|[头长短]?发"))
}
_SOMEONE_ELSES = re.compile(r"\b(?:whose|loves?|likes?|married|unlike|not|once|formerly|dyed|\w+'s)\b")
_PLAIN_COLOUR = r"(?<![a-z-])(black|white|red|green|blue|yellow|gr[ae]y|brown|purple)(?![a-z-])"
_COLOURED = re.compile(
    rf"{_PLAIN_COLOUR} {SUBJECT}|{SUBJECT},? (?:(?:which )?(?:was|is) )?(?:as |still |a )?{_PLAIN_COLOUR}(?! with| in)"
)
_CHANGED = re.compile(r"\b(?:paint|dy|stain|turn|fad|glow|anoth|second|not)\w*")


def check(reading: Reading) -> Iterator[Finding]:
    things = {}
    for described in reading.descriptions:
        if described.entity.type == "Character":
            yield from _looks(described, reading)
        elif described.entity.type == "Item" and len(colours := _colours(_PLAIN_COLOUR, described.text)) == 1:
            things[described.entity] = described, colours.pop()
    yield from _things(things, reading)


def _looks(described: Description, reading: Reading) -> Iterator[Finding]:
    """Only the first statement is judged. Later ones that differ from it are the character check's."""
    for relation, feature in _FEATURES.items():
        for sentence in sentences(described.text):
            found = feature.search(plain(sentence))
            named = found and reading.names.resolve(described.entity.name)
            if not (found and named) or _SOMEONE_ELSES.search(plain(sentence)[: found.end()]):
                continue
            person, value = reading.names.canonical(named), normalise(relation, found[1] or found[2])
            given = Fact("", person, relation, None, value, START, quote=sentence)
            own = [f for f in reading.facts if f.relation == relation and reading.names.canonical(f.subject) == person]
            if (
                own
                and all(fact.quote for fact in own)
                and not (agree(given, own[0]) or explained(person, given, own[0], reading))
            ):
                message = f"{person.name}'s {PARTS[relation]} {own[0].value} here, but {value} in {described.source}."
                yield reading.finding("setting", "warning", place_of(own[0]), message, own[0].quote, sentence)
            break


def _things(things: dict[Entity, tuple[Description, str]], reading: Reading) -> Iterator[Finding]:
    names = Names({thing: thing for thing in things})
    wanted = watch(search_words(names, things), dict.fromkeys(things, Location(0, 0, 0)))
    for passage, words in passages(reading, wanted):
        for naming in namings(passage, names, words):
            described, colour = things[naming.entity]
            seen = _colours(_COLOURED, naming.masked)
            if seen and colour not in seen and not naming.spoken and not _CHANGED.search(naming.masked):
                message = f"The {naming.entity.name} is {min(seen)} here, but {colour} in {described.source}."
                yield reading.finding("setting", "warning", passage.place, message, naming.sentence, described.text)


def _colours(pattern: str | re.Pattern[str], text: str) -> set[str]:
    found = (match[match.lastindex or 0] for match in re.finditer(pattern, text if SUBJECT in text else plain(text)))
    return {colour.replace("gray", "grey") for colour in found}
