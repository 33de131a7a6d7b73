"""People and things keep the colours that their sheets and lore entries give them."""

from collections.abc import Iterator

from core.checks.patterns import Pattern
from core.checks.people.passages import namings, passages, plain, search_words, watch
from core.checks.people.standing import place_of, possible_names
from core.checks.people.traits import PARTS, agree, explained
from core.checks.people.verbs import words
from core.checks.reading import Description, Reading
from core.knowledge.names import Names
from core.knowledge.phrasings.looks import colours_of
from core.knowledge.values import COLOUR, normalise
from core.story.facts import Entity, Fact
from core.story.findings import Finding
from core.story.position import START, Location
from core.text.layout import sentences

_LABELLED = {
    relation: Pattern(
        rf"(?:{label})(?: colou?r)? ?[:：=是-] ?(?:[a-z]+,? )?(?P<value>{COLOUR})(?![a-z])"
        rf"|(?P<before>{COLOUR})色?的?(?:{chinese})|(?:{chinese})[睛子]?[是为]?(?P<after>{COLOUR})"
    )
    for relation, label, chinese in (
        ("eye_colour", "eyes?|眼睛?", "眼|眸"),
        ("hair_colour", "hair|头发", "[头长短]?发"),
    )
}
"""The forms of a sheet that prose does not have, and the Chinese ones."""
_SOMEONE_ELSES = Pattern(
    r"\b(?:loves?|likes?|admires|married|unlike|not|once|formerly|dyed|weakness for|wishes)\b[^,;]*$"
    r"|(?<!has his )(?<!has her )(?<!with his )(?<!with her )\b\w+'s (?:[a-z]+ ){0,2}$"
    r"|\b(?:has|keeps|owns|with) an? (?:\w+ )?(?:wife|husband|son|daughter|sister|brother|child|cat|dog|horse)\b[^,;]*$"
)
_PAINTS = {
    **{colour: colour for colour in words("black white red green blue yellow grey brown purple pink orange")},
    **{"gray": "grey", "crimson": "red", "scarlet": "red", "azure": "blue", "violet": "purple"},
}
_PAINT = rf"(?<![a-z-])({'|'.join(_PAINTS)})(?:-(?:painted|enamell?ed|lacquered|colou?red))?(?![a-z-])"
_LINK = r"(?:(?:which |that )?(?:was|is|shone|gleamed|glowed|glinted|showed|lay|stood|sat)(?: there)?,? )"
_DEGREE = (
    r"(?:(?:as|so|of|an?|all|still|now|always|very|quite|bright|dark|deep|pale|dull|vivid|rich|small|[a-z]+ly"
    r"|[a-z]+ and),? )"
)
_ANY_PAINT = Pattern(_PAINT)
_COLOURED = Pattern(
    rf"{_PAINT},? (?:(?:little|old|[a-z]+ed|enamel|lacquer) )?Ⓢ(?!'s)"
    rf"|Ⓢ(?:,| ?—|:)? ?{_LINK}?{_DEGREE}{{0,4}}{_PAINT}(?= ?[,.;!—]|$| (?:and|as|against|among|one|thing|all|on"
    r"|in colou?r|in the)\b)"
    rf"|\bthe (?:[a-z]+ )?{_PAINT}(?: (?:paint|enamel|lacquer|sides?|surface|gleam))? of the Ⓢ"
    rf"|Ⓢ(?:'s|,? (?:with |in )?its) (?:[a-z]+ )?{_PAINT} (?:paint|enamel|lacquer|sides?|surface|colou?r|finish)"
    rf"|Ⓢ(?:'s|,? its) (?:paint|enamel|lacquer|surface|colou?r) (?:was )?{_DEGREE}{{0,3}}{_PAINT}"
    rf"|Ⓢ[^.ⓈⓍ]{{0,40}}(?:[,;:]|and) (?:it was {_DEGREE}{{0,3}}|an? (?:spot|patch|gleam|flash) of ){_PAINT}(?! with)"
    rf"|(?:so|as|how) {_PAINT} (?:as )?the Ⓢ|Ⓢ,? and {_DEGREE}{{1,2}}{_PAINT}(?=[,.;])"
    rf"|Ⓢ (?:made|had) an? (?:[a-z]+ )?{_PAINT} (?:spot|patch|gleam|finish|surface)"
    rf"|Ⓢ (?:on|in) its [a-z]+, {_PAINT} and\b"
    rf"|^{_DEGREE}{{0,3}}{_PAINT}(?: and [a-z]+| as [a-z ]{{1,20}})?, the Ⓢ"
)
_CHANGED = Pattern(
    r"\b(?:(?<!-)painted|repaint\w*|dyed|stained|faded|another|second|not|turned (?:\w+ )?(?:to )?" + _PAINT + r")\b"
)


def check(reading: Reading) -> Iterator[Finding]:
    things, maybe = {}, possible_names(reading)
    for described in reading.descriptions:
        if described.entity.type == "Character":
            yield from _looks(described, maybe, reading)
        elif described.entity.type == "Item" and len(colours := _colours(_ANY_PAINT, plain(described.text))) == 1:
            things[described.entity] = described, colours.pop()
    yield from _things(things, reading)


def _looks(described: Description, maybe: dict[Entity, set[Entity]], reading: Reading) -> Iterator[Finding]:
    """Only the first statement is judged. Later ones that differ from it are the character check's."""
    named = reading.names.resolve(described.entity.name) if described.text else None
    if named is None:
        return
    person = reading.names.canonical(named)
    for relation in PARTS:
        told = [(reading.names.canonical(fact.subject), fact) for fact in reading.facts if fact.relation == relation]
        own = [fact for name, fact in told if name == person] or [fact for name, fact in told if name in maybe[person]]
        given = next(_stated(person, relation, described.text), None) if own and all(f.quote for f in own) else None
        if given and not (agree(given, own[0]) or explained(person, given, own[0], reading)):
            name = reading.names.canonical(own[0].subject).name
            source = described.source if name == person.name else f"{described.source}, if this is {person.name}"
            message = f"{name}'s {PARTS[relation]} {own[0].value} here, but {given.value} in {source}."
            yield reading.finding("setting", "warning", place_of(own[0]), message, own[0].quote, given.quote)


def _stated(person: Entity, relation: str, sheet: str) -> Iterator[Fact]:
    """A sheet is about its person, so a feature is theirs unless it is said to be someone else's."""
    for sentence in sentences(sheet):
        text = plain(sentence)
        for name in person.name.lower().split():
            text = text.replace(f"{name}'s", "their")
        for found in (*_LABELLED[relation].finditer(text), *colours_of(relation, text)):
            if not _SOMEONE_ELSES.search(text[: found.start()]):
                colour = found["value"] or found["before"] or found["after"]
                yield Fact("", person, relation, None, normalise(relation, colour), START, quote=sentence)


def _things(things: dict[Entity, tuple[Description, str]], reading: Reading) -> Iterator[Finding]:
    names = Names({thing: thing for thing in things})
    wanted = watch(search_words(names, things), dict.fromkeys(things, Location(0, 0, 0)))
    for passage, found in passages(reading, wanted):
        for naming in namings(passage, names, found):
            described, colour = things[naming.entity]
            seen = _colours(_COLOURED, naming.masked)
            if seen and colour not in seen and not naming.spoken and not _CHANGED.search(naming.masked):
                message = f"The {naming.entity.name} is {min(seen)} here, but {colour} in {described.source}."
                yield reading.finding("setting", "warning", passage.place, message, naming.sentence, described.text)


def _colours(pattern: Pattern, text: str) -> set[str]:
    return {_PAINTS[match[match.lastindex or 0]] for match in pattern.finditer(text)}
