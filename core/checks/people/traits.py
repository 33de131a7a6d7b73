"""Eyes and hair keep their colour, unless the story changes it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from core.checks.patterns import Pattern
from core.checks.people.passages import namings, passages, plain, search_words
from core.checks.people.standing import place_of, quote_of, severity_of, source_of
from core.checks.reading import Reading
from core.knowledge.values import COLOUR, normalise
from core.story.facts import Entity, Fact
from core.story.findings import Finding

_EYES, _HAIR = "eye_colour", "hair_colour"
PARTS = {_EYES: "eyes are", _HAIR: "hair is"}
_AGED = {"grey", "white", "silver"}
_ALIKE = {
    _EYES: ({"dark", "brown", "black"}, {"grey", "silver"}, {"hazel", "brown"}, {"hazel", "amber"}, {"amber", "gold"}),
    _HAIR: ({"dark", "brown"}, {"dark", "black"}, _AGED, {"amber", "blond"}, {"amber", "red"}),
}
_COLOUR_WORD = Pattern(rf"(?<![a-z]){COLOUR}(?![a-z])")
_ALTERED = {
    _EYES: Pattern(
        r"\b(?:lens(?:es)?|contacts|glamour|disguis\w+"
        rf"|eyes (?:had )?(?:changed|(?:turned|became|glowed) (?:\w+ )?{COLOUR}))\b|美瞳|易容|变成"
    ),
    _HAIR: Pattern(
        r"\b(?:dye[ds]?|dyeing|stained \w+ hair|bleach\w*|henna\w*|peroxide|wig|tinted|powdered|disguis\w+|"
        r"hair (?:had |was )?(?:turned|gone|darkened|faded|changed|now(?! \w+(?:ed|ing|ung))))\b|染|假发|易容|变成"
    ),
}
_PASSING = Pattern(
    r"\b(?:(?:look|seem|appear|turn|ma[dk]e|almost)\w* (?:\S+ ){0,4}in the \w*(?:light|sun|dark|gloom|glow|dusk)"
    rf"|{COLOUR} (?:in the \w*(?:light|sun|dark|gloom|glow|dusk)|with (?:dust|soot|snow|flour|ash|blood|rain|weeping"
    r"|crying|tears)))\b"
)
_YOUTH = Pattern(r"\b(?:as a (?:child|boy|girl|baby)|in \w+ youth|had once|once been|used to)\b|小时候|年轻时")
_AGEING = Pattern(
    r"\b(?:now|age[d]?|old|older|years|grief|decades|winters|turn\w+|gone|going|gr[ae]y(?:ing|ed)|whitened|streak\w*|"
    r"temples|already|overnight)\b|[年老已渐]|如今|花白"
)
_TIME_PASSES = Pattern(
    r"(?:years|decades|winters) (?:later|after|passed|went by|had (?:passed|gone))|年[之以]?后|年过去"
)


def changed_traits(reading: Reading) -> Iterator[Finding]:
    histories: dict[tuple[Entity, str], list[Fact]] = defaultdict(list)
    for fact in reading.facts:
        if fact.relation in _ALIKE and fact.value:
            histories[reading.names.canonical(fact.subject), fact.relation].append(fact)
    for (person, _), (known, *later) in histories.items():
        excused: set[str | None] = set()
        for fact in later:
            if fact.authority == "author":
                known, excused = fact, set()
            elif fact.value in excused or agree(known, fact):
                known = fact if fact.confirmed and not known.confirmed else known
            elif explained(person, known, fact, reading):
                excused.add(fact.value)
            else:
                message = (
                    f"{person.name}'s {PARTS[fact.relation]} {fact.value} here, but {known.value} {source_of(known)}."
                )
                severity = severity_of(known, fact)
                yield reading.finding("character_state", severity, place_of(fact), message, fact.quote, quote_of(known))
                known = fact if fact.confirmed and not known.confirmed else known


def agree(known: Fact, fact: Fact) -> bool:
    """Eyes that were "blue-grey" may be called either."""
    ours, theirs = _colours(known), _colours(fact)
    return bool(ours & theirs) or any(ours & alike and theirs & alike for alike in _ALIKE[fact.relation])


def _colours(fact: Fact) -> set[str | None]:
    colours = {normalise(fact.relation, fact.value or "") or fact.value}
    for blend in re.findall(r"[a-z]+(?:-|(?<=ish) )[a-z]+|[^\x00-\x7f]{2}(?=色)", plain(fact.quote)):
        parts = {normalise(fact.relation, word) for word in _COLOUR_WORD.findall(re.sub("d?ish", "", blend))}
        colours |= parts - {"dark"} if parts & colours else set()
    return colours


def explained(person: Entity, known: Fact, fact: Fact, reading: Reading) -> bool:
    quotes = plain(f"{known.quote} {fact.quote}")
    if _ALTERED[fact.relation].search(quotes) or _PASSING.search(quotes):
        return True
    if fact.relation == _EYES and "red" in (known.value, fact.value):
        return True
    if fact.relation == _HAIR and (_YOUTH.search(quotes) or _greyed(known, fact, reading)):
        return True
    words = search_words(reading.names, [person])[person]
    start, end = place_of(known), place_of(fact)
    for passage, found in passages(
        reading, dict.fromkeys(words, start), until=end._replace(paragraph=end.paragraph + 1)
    ):
        if _alters(fact.relation, passage.nearby(0, 0), passage.place[:2] == end[:2]) and any(
            naming.entity == person for naming in namings(passage, reading.names, found)
        ):
            return True
    return False


def _alters(relation: str, text: str, same_scene: bool) -> bool:
    on_topic = same_scene or any(
        word in text for word in (("eye", "眼") if relation == _EYES else ("hair", "wig", "发"))
    )
    return on_topic and bool(_ALTERED[relation].search(text))


def _greyed(known: Fact, fact: Fact, reading: Reading) -> bool:
    """Hair greys with age, and is not yet grey in a flashback."""
    if known.flashback != fact.flashback:
        return (known if fact.flashback else fact).value in _AGED
    if fact.value not in _AGED:
        return False
    start, end = known.position, fact.position
    if _AGEING.search(plain(fact.quote)) or (
        known.authority != "author" and start.chapter < reading.chapters[0].number
    ):
        return True
    between = (scene for chapter, scene in reading.scenes() if start <= (chapter.number, scene.number) <= end)
    return any(_TIME_PASSES.search(scene.text) for scene in between)
