"""The text agrees with the colours that character sheets give to people, and lore entries to things."""

from collections.abc import Iterator, Sequence

from core.checks.people.passages import namings, passages, plain, search_words, watch
from core.checks.people.patterns import Pattern
from core.checks.people.standing import place_of
from core.checks.people.traits import PARTS, agree, explained
from core.checks.reading import Description, Reading
from core.knowledge.values import COLOUR, normalise
from core.story.facts import Fact
from core.story.findings import Finding
from core.story.position import START, Location
from core.text.layout import sentences

_NOUNS = {
    "eye_colour": "eyes|eyed|eye colou?r|眼睛|眼眸|眸子?",
    "hair_colour": "hair|haired|hair colou?r|curls|头发|[长短卷]?发",
}
_DESCRIBED = {
    relation: Pattern(
        rf"(?<![a-z])(?P<before>{COLOUR})(?:[ -]|色?的?)(?:{nouns})(?![a-z])"
        rf"|(?:{nouns})(?::| are| is| were| was|是) ?(?:an? )?(?:(?:pale|light|dark|deep|bright) )?"
        rf"(?P<after>{COLOUR})(?![a-z])"
    )
    for relation, nouns in _NOUNS.items()
}
_OF_ANOTHER = Pattern(r"\b(?:not|no|never|once|unlike|loves?|likes?|hates?|married|fears?|wig|dyed?|whose|seeks?)\b")
_PAINT = rf"(?!dark\b|fair\b)(?P<colour>{COLOUR})(?![a-z-])"
_IS = r"(?:is|was|are|were|has always been|had always been)(?: an?)?(?: (?:pale|light|dark|deep|bright|dull))?"
_ANY_PAINT = Pattern(rf"(?<![a-z]){COLOUR}(?![a-z])")
_PAINTED_BEFORE = Pattern(rf"(?:^|\s|[^\x00-\x7f]){_PAINT}(?: |色?的?)$")
_PAINTED_AFTER = Pattern(rf"(?: {_IS} |,? as |, |是){_PAINT}(?=[,.;色的]|$| (?:and|as|but)\b)")
_ITS_COLOUR = Pattern(rf"\b(?:it|its colou?r) {_IS} {_PAINT}|\bcolou?r: {_PAINT.replace('colour', 'listed')}")
_REPAINTED = Pattern(
    r"\b(?:(?:re)?painted|dyed|stained|now|turned|another|second|other|new|not|if|with (?:rust|blood|age))\b"
)


def contradicted_descriptions(reading: Reading) -> Iterator[Finding]:
    yield from _of_people(reading, [each for each in reading.descriptions if each.entity.type == "Character"])
    yield from _of_things(reading, [each for each in reading.descriptions if each.entity.type == "Item"])


def _of_people(reading: Reading, sheets: Sequence[Description]) -> Iterator[Finding]:
    """Once the author has stated a trait, or the text has borne out the sheet, a change is a changed trait."""
    names = reading.names
    described = {
        (names.canonical(fact.subject), fact.relation): (fact, sheet.source)
        for sheet in sheets
        for fact in _traits(sheet)
    }
    for fact in reading.facts if described else ():
        person = names.canonical(fact.subject)
        if (person, fact.relation) not in described:
            continue
        known, source = described[person, fact.relation]
        if fact.authority == "author" or (fact.confirmed and agree(known, fact)):
            del described[person, fact.relation]
        elif not agree(known, fact) and not explained(person, known, fact, reading):
            message = f"{person.name}'s {PARTS[fact.relation]} {fact.value} here, but {known.value} in {source}."
            yield reading.finding("setting", "warning", place_of(fact), message, fact.quote, known.quote)


def _traits(sheet: Description) -> Iterator[Fact]:
    for sentence in sentences(sheet.text):
        for relation, pattern in _DESCRIBED.items():
            found = pattern.search(text := plain(sentence))
            if found and not _OF_ANOTHER.search(text, 0, found.start()):
                value = normalise(relation, found["before"] or found["after"])
                yield Fact("", sheet.entity, relation, None, value, START, quote=sentence)


def _of_things(reading: Reading, entries: Sequence[Description]) -> Iterator[Finding]:
    painted = {entry.entity: stated for entry in entries if (stated := _colour_in(entry))}
    names = reading.names.including(painted) if painted else reading.names
    painted = {names.canonical(item): stated for item, stated in painted.items()}
    wanted = watch(search_words(names, painted), dict.fromkeys(painted, Location(*START, 0)))
    for passage, found in passages(reading, wanted):
        for naming in namings(passage, names, found):
            seen = _PAINTED_BEFORE.search(naming.lead[-24:]) or _PAINTED_AFTER.match(naming.tail)
            if naming.entity not in painted or naming.spoken or not seen or _REPAINTED.search(naming.masked):
                continue
            quote, colours = painted[naming.entity]
            if _hue(seen["colour"]) not in colours:
                message = f"The {naming.entity.name} is {seen['colour']} here, but not in the lorebook."
                yield reading.finding("setting", "warning", passage.place, message, naming.sentence, quote)
                break


def _colour_in(entry: Description) -> tuple[str, set[str | None]] | None:
    """The sentence that gives the thing's own colour, and every colour in the entry: a part may be of another."""
    name = plain(entry.entity.name).removeprefix("the ")
    for sentence in sentences(entry.text):
        lead, named, tail = plain(sentence).partition(name)
        if _ITS_COLOUR.search(plain(sentence)) or (
            named and (_PAINTED_BEFORE.search(lead) or _PAINTED_AFTER.match(tail))
        ):
            return sentence, set(map(_hue, _ANY_PAINT.findall(plain(f"{entry.entity.name} {entry.text}"))))
    return None


def _hue(word: str) -> str | None:
    return normalise("hair_colour", word)
