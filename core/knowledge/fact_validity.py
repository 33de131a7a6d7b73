"""Work out which facts still hold, and which names are one entity's.

Nothing stores an end date: a fact holds until a later one names it as ended, or takes its slot, as a new owner takes
the old one's. So taking a fact out of the list reopens whatever it had ended.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from core.story.facts import Entity, Fact
from core.story.position import Position
from core.story.relations import ALSO_CALLED, RELATIONS, STATUS

LOST = "LOST"
DISPUTABLE = (STATUS, *(name for name, rule in RELATIONS.items() if rule.one_per == "subject" and not rule.changes))
"""The relations of which code can see that two facts disagree."""


def telling_order(fact: Fact) -> tuple[Position, bool, int, bool, str]:
    """The sort key that puts facts in the order in which the book tells them.

    In one scene the author has the last word. In one paragraph, a gift comes after the giver's loss.
    """
    return fact.position, fact.authority == "author", fact.paragraph, fact.relation != LOST, fact.id


def entities_in(facts: Iterable[Fact]) -> set[Entity]:
    """Return every entity that is the subject or the target of one of these facts."""
    return {end for fact in facts for end in (fact.subject, fact.target) if end}


def canonical_entities(
    entities: Iterable[Entity], facts: Iterable[Fact], merged: Mapping[Entity, Entity] | None = None
) -> dict[Entity, Entity]:
    """Map each entity to its canonical one, by the confirmed ALSO_CALLED facts and what is `merged` already."""
    parents = {entity: entity for entity in entities} | dict(merged or {})

    def root(entity: Entity) -> Entity:
        while parents.setdefault(entity, entity) != entity:
            entity = parents[entity]
        return entity

    for fact in sorted((fact for fact in facts if fact.filed_under == ALSO_CALLED), key=telling_order):
        if fact.confirmed and fact.target:
            parents[root(fact.target)] = root(fact.subject)
    return {entity: root(entity) for entity in list(parents)}


def facts_that_hold(
    facts: Iterable[Fact], canonical: Mapping[Entity, Entity], endings: Iterable[Fact] = ()
) -> list[Fact]:
    """Return the facts that hold after all of these, under canonical names, in telling order.

    `endings` are further facts that may end some of them. A pending fact ends no confirmed one: the latest stands
    beside the fact that it would end.
    """
    ordered = sorted(facts, key=telling_order)
    enders: dict[str, list[Fact]] = defaultdict(list)
    for fact in (*ordered, *endings):
        for key in fact.ends:
            enders[key].append(fact)
    slots: dict[object, list[Fact]] = defaultdict(list)
    ended: dict[str, Fact] = {}
    merged = {name: root for name, root in canonical.items() if name != root}
    for fact in ordered:
        if enders and (ender := next((e for e in enders.get(fact.keyed(), ()) if _can_end(e, fact)), None)):
            ended[fact.id] = ender
        if merged and (fact.subject in merged or fact.target in merged) and fact.relation != ALSO_CALLED:
            subject, target = (
                merged.get(fact.subject, fact.subject),
                fact.target and merged.get(fact.target, fact.target),
            )
            fact = replace(fact, subject=subject, target=target)
        slots[_slot(fact)].append(fact)
    return sorted((fact for rivals in slots.values() for fact in _unended(rivals, ended)), key=telling_order)


def is_death(fact: Fact) -> bool:
    """Whether a fact says that its subject is dead."""
    return (fact.filed_under, fact.value) == (STATUS, "dead")


def disputes(fact: Fact, earlier: Fact) -> bool:
    """Whether a fact gives another value for what does not change, or revives the dead."""
    if fact.filed_under not in DISPUTABLE or (earlier.subject, earlier.filed_under) != (fact.subject, fact.relation):
        return False
    is_fixed = fact.relation != STATUS or is_death(earlier)
    return is_fixed and earlier.confirmed and earlier.value != fact.value and not fact.flashback


def _can_end(ender: Fact, fact: Fact) -> bool:
    """Only what is narrated ends a narrated fact, and a flashback ends none of the present."""
    return (
        ender.id != fact.id
        and telling_order(ender)[:3] >= telling_order(fact)[:3]
        and (ender.confirmed or (fact.authority == "pending"))
        and (ender.narrated or not fact.narrated)
        and (fact.flashback or not ender.flashback)
    )


def _is_compared(fact: Fact) -> bool:
    return fact.filed_under in RELATIONS and not fact.is_worded


def _slot(fact: Fact) -> object:
    """The key that a fact shares with those that can replace it."""
    if not _is_compared(fact):
        return fact.gist
    relation = RELATIONS[fact.relation]
    if relation.one_per != "pair":
        return relation.group or relation.name, getattr(fact, relation.one_per)
    pair = (fact.subject, fact.target or fact.value)
    return relation.group or relation.name, frozenset(pair) if relation.mutual else pair


def _unended(rivals: Sequence[Fact], ended: Mapping[str, Fact]) -> list[Fact]:
    """Those of one slot that stand. Ending a fact does not bring back the one that it had replaced or outlived."""
    if len(rivals) == 1:
        return [] if rivals[0].id in ended else [rivals[0]]
    if _is_compared(rivals[0]) and RELATIONS[rivals[0].relation].changes:
        return [fact for fact in _standing(rivals) if fact.id not in ended]
    cuts = [telling_order(ended[fact.id])[:3] for fact in rivals if fact.id in ended and fact.confirmed]
    left = [fact for fact in rivals if fact.id not in ended and not (cuts and telling_order(fact)[:3] < max(cuts))]
    if left and not _is_compared(left[0]):
        return [max(reversed(left), key=lambda fact: fact.confirmed)]
    return _winners(left) if left else []


def _standing(rivals: Sequence[Fact]) -> list[Fact]:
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


def _winners(rivals: Sequence[Fact]) -> list[Fact]:
    """The confirmed fact that stands, and beside it any less sure one that would take its place."""
    if RELATIONS[rivals[0].relation].changes:
        if rivals[-1].confirmed and not rivals[-1].flashback:
            return [rivals[-1]]
        # A flashback tells of an earlier time, so it never ends a fact of the present. Flashbacks come in any order,
        # but a death is the last of them to have happened.
        ranked = sorted(rivals, key=lambda fact: (not fact.flashback, fact.flashback and is_death(fact)))[::-1]
    else:
        ranked = [*(fact for fact in rivals[::-1] if fact.authority == "author"), *rivals]
        ranked.sort(key=lambda fact: (fact.authority == "pending", fact.by_rules))
    confirmed = next((fact for fact in ranked if fact.confirmed), None)
    approved = next((fact for fact in ranked if fact.authority != "pending"), None)
    standing: dict[object, Fact] = {}
    for fact in filter(None, (confirmed, approved, ranked[0])):
        standing.setdefault(fact.gist, fact)
    return list(standing.values())
