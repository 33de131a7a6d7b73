"""Compare the facts about a person: eyes and hair keep their colour, and those whom the author has dead stay so."""

from collections.abc import Iterator

from core.continuity.checks.check_input import CheckInput
from core.continuity.checks.comparing import conflict, departures
from core.knowledge.values import normalise_value
from core.story.facts import Fact
from core.story.findings import Finding
from core.story.relations import STATUS
from core.text.words import folded_words

_EYES, _HAIR = "eye_colour", "hair_colour"
_ALIKE = {
    _EYES: ("dark brown black", "grey silver", "hazel brown amber gold", "hazel green", "blue violet"),
    _HAIR: ("dark brown", "dark black", "grey white silver", "amber blond", "amber red", "amber hazel brown"),
}
"""Each group has words that a writer may use for one and the same colour."""
_COMES_AND_GOES = {_EYES: {"red", "white", "dark"}, _HAIR: set[str]()}
_OF_AGE = {"grey", "white", "silver"}


def check(reading: CheckInput) -> Iterator[Finding]:
    for relation in (_EYES, _HAIR):
        for earlier, later in departures(reading, relation, _differ):
            # Hair can be dyed, so two colours of it prove nothing.
            yield from conflict(reading, "character_state", earlier, later, impossible=relation == _EYES)
    for earlier, later in departures(reading, STATUS, lambda known, fact: _revives(known, fact, reading)):
        yield from conflict(reading, "character_state", earlier, later)


def _differ(known: Fact, fact: Fact) -> bool:
    relation = fact.relation
    was, now = (normalise_value(relation, each.value or "") for each in (known, fact))
    if not was or not now or {was, now} & _COMES_AND_GOES[relation] or (relation == _HAIR and now in _OF_AGE):
        return False
    if was in _colours(fact) or now in _colours(known):
        return False
    return not any({was, now} <= set(alike.split()) for alike in _ALIKE[relation])


def _colours(fact: Fact) -> set[str | None]:
    """Every colour in a fact's words, since eyes that were "blue-grey" or "greenish blue" may be called either."""
    words = folded_words(f"{fact.value} {fact.statement} {fact.quote}")
    stems = {stem for word in words for stem in (word, word.removesuffix("ish"), word.removesuffix("dish"))}
    return {
        normalise_value(fact.relation, word) for word in (fact.value or "", *stems, *(f"{stem}e" for stem in stems))
    }


def _revives(known: Fact, fact: Fact, reading: CheckInput) -> bool:
    """Stories are full of deaths that prove false. This one the author vouches for, and not the return."""
    return (
        (known.value, fact.value) == ("dead", "alive") and reading.vouches_for(known) and not reading.vouches_for(fact)
    )
