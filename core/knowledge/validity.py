"""Which facts still hold. Nothing stores an end date: a fact holds until a later one in the list takes its slot.

So taking a fact out of the list reopens whatever it had ended.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from core.story.facts import Entity, Fact
from core.story.position import Position
from core.story.relations import ALSO_CALLED, RELATIONS, STATUS

LOST = "LOST"


def telling_order(fact: Fact) -> tuple[Position, bool, int, bool, str]:
    """In one scene the author has the last word. In one paragraph, a gift comes after the giver's loss."""
    return fact.position, fact.authority == "author", fact.paragraph, fact.relation != LOST, fact.id


def identities(
    entities: Iterable[Entity], facts: Iterable[Fact], merged: Mapping[Entity, Entity] | None = None
) -> dict[Entity, Entity]:
    """Each entity's canonical one, by the confirmed ALSO_CALLED facts and what is `merged` already."""
    parents = {entity: entity for entity in entities} | dict(merged or {})

    def root(entity: Entity) -> Entity:
        while parents.setdefault(entity, entity) != entity:
            entity = parents[entity]
        return entity

    for fact in sorted(facts, key=telling_order):
        if fact.relation == ALSO_CALLED and fact.confirmed and fact.target:
            parents[root(fact.target)] = root(fact.subject)
    return {entity: root(entity) for entity in list(parents)}


def holding(facts: Iterable[Fact], canonical: Mapping[Entity, Entity]) -> list[Fact]:
    """The facts that hold after all of these, under canonical names, in telling order.

    A pending fact ends no confirmed one: the latest stands beside the fact that it would end.
    """
    slots: dict[object, list[Fact]] = defaultdict(list)
    for fact in sorted(facts, key=telling_order):
        subject = canonical.get(fact.subject, fact.subject)
        target = canonical.get(fact.target, fact.target) if fact.target else None
        if fact.relation != ALSO_CALLED and (subject, target) != (fact.subject, fact.target):
            fact = replace(fact, subject=subject, target=target)
        slots[_slot(fact)].append(fact)
    return sorted((fact for rivals in slots.values() for fact in _standing(rivals)), key=telling_order)


def _slot(fact: Fact) -> object:
    relation = RELATIONS[fact.relation]
    pair = (fact.subject, fact.target or fact.value)
    key = {"subject": fact.subject, "target": fact.target, "pair": frozenset(pair) if relation.mutual else pair}
    return relation.group or relation.name, key[relation.one_per]


def is_death(fact: Fact) -> bool:
    return (fact.relation, fact.value) == (STATUS, "dead")


def _standing(rivals: list[Fact]) -> list[Fact]:
    """A loss ends only the loser's own hold on a thing. That Tom no longer has the key does not take it from Mara."""
    losers = {fact.subject for fact in rivals if fact.relation == LOST}
    if not losers:
        return _winners(rivals)
    held = [fact for fact in rivals if fact.relation != LOST]
    standing = [fact for fact in _winners(held) if fact.subject not in losers] if held else []
    for loser in losers:
        own = [fact for fact in rivals if fact.relation != LOST or fact.subject == loser]
        standing += [fact for fact in _winners(own) if fact.subject == loser]
    return standing


def _winners(rivals: list[Fact]) -> list[Fact]:
    if RELATIONS[rivals[0].relation].changes:
        # A flashback tells of an earlier time, so it never ends a fact of the present. Flashbacks come in any order,
        # but a death is the last of them to have happened.
        ranked = sorted(rivals, key=lambda fact: (not fact.flashback, fact.flashback and is_death(fact)))[::-1]
    else:
        ranked = [*(fact for fact in rivals[::-1] if fact.authority == "author"), *rivals]
        ranked.sort(key=lambda fact: not fact.confirmed)
    first, confirmed = ranked[0], next((fact for fact in ranked if fact.confirmed), None)
    if confirmed is None:
        return [first]
    return [confirmed] if first.sentence == confirmed.sentence else [confirmed, first]
