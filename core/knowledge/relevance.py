"""Choose the facts that say how things stand for the people in a scene, for a prompt with limited room."""

from collections import Counter
from collections.abc import Collection, Iterable

from core.knowledge.fact_validity import telling_order
from core.story.facts import Entity, Fact
from core.story.relations import HAPPENED, KNOWS_ABOUT, NAMING, RELATIONS, STATUS


def current_state(facts: Iterable[Fact], named: Collection[Entity], each: int) -> list[Fact]:
    """Choose at most `each` facts for each of the `named`, taken in turns so that a cut falls on all alike.

    Events are left out, and so is who else was once in a place. What code can compare comes first, then the latest.
    """
    named = set(named)

    def rank(fact: Fact) -> tuple[object, ...]:
        is_plain = fact.filed_under in RELATIONS and fact.relation != KNOWS_ABOUT and fact.confirmed
        is_among = fact.subject in named and (fact.target is None or fact.target in named)
        return fact.filed_under == STATUS, is_plain and is_among, telling_order(fact)

    taken: Counter[Entity | None] = Counter()
    turns = []
    for fact in sorted(facts, key=rank, reverse=True):
        about = fact.subject if fact.subject in named else fact.target
        if fact.relation in (*NAMING, HAPPENED) or about is None or about not in named:
            continue
        if about == fact.subject or about.type != "Location":
            taken[about] += 1
            turns.append((taken[about], fact))
    return [fact for turn, fact in sorted(turns, key=lambda pair: pair[0]) if turn <= each]
