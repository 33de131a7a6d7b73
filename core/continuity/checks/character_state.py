"""Compare the facts about a person: eyes and hair keep their colour, and those whom the author has dead stay so."""

from collections.abc import Iterator

from core.continuity.checks.check_input import CheckInput
from core.continuity.checks.fact_comparison import clashing_facts, report_conflict
from core.knowledge.values import normalise_value
from core.languages.en.fact_words import ALIKE_COLOURS, COLOURS_OF_AGE, PASSING_COLOURS
from core.story.facts import Fact
from core.story.findings import Finding
from core.story.relations import STATUS
from core.text.words import folded_words

_EYES, _HAIR = "eye_colour", "hair_colour"


def check(book: CheckInput) -> Iterator[Finding]:
    """Report eyes or hair that change colour, and the dead who return."""
    for relation in (_EYES, _HAIR):
        for earlier, later in clashing_facts(book, relation, _differ):
            # Hair can be dyed, so two colours of it prove nothing.
            yield from report_conflict(book, "character_state", earlier, later, impossible=relation == _EYES)
    for earlier, later in clashing_facts(book, STATUS, lambda known, fact: _revives(known, fact, book)):
        yield from report_conflict(book, "character_state", earlier, later)


def _differ(known: Fact, fact: Fact) -> bool:
    relation = fact.relation
    was, now = (normalise_value(relation, each.value or "") for each in (known, fact))
    if not was or not now or {was, now} & PASSING_COLOURS[relation] or (relation == _HAIR and now in COLOURS_OF_AGE):
        return False
    if was in _colours(fact) or now in _colours(known):
        return False
    return not any({was, now} <= set(alike.split()) for alike in ALIKE_COLOURS[relation])


def _colours(fact: Fact) -> set[str | None]:
    """List every colour in a fact's words, since eyes that were "blue-grey" may be called either."""
    words = folded_words(f"{fact.value} {fact.statement} {fact.quote}")
    stems = {stem for word in words for stem in (word, word.removesuffix("ish"), word.removesuffix("dish"))}
    return {
        normalise_value(fact.relation, word) for word in (fact.value or "", *stems, *(f"{stem}e" for stem in stems))
    }


def _revives(known: Fact, fact: Fact, book: CheckInput) -> bool:
    """Tell whether a fact undoes a death that the author vouches for. Other deaths may well prove false."""
    return (known.value, fact.value) == ("dead", "alive") and book.vouches_for(known) and not book.vouches_for(fact)
