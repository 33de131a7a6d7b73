"""Pair the facts that code can compare, and report two that conflict."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from core.continuity.checks.check_input import CheckInput
from core.story.facts import Entity, Fact
from core.story.findings import Finding
from core.story.position import Location
from core.story.relations import STATUS

COMPARED = (STATUS, "age", "eye_colour", "hair_colour", "PARENT_OF", "SIBLING_OF", "MARRIED_TO")
"""The relations that checks compare. An impact report loads no others."""


def comparable_facts(book: CheckInput, *relations: str) -> list[Fact]:
    """List the narrated, confirmed facts of the story's present, under canonical names, in telling order.

    A fact that waits for review only because it differs from an approved one counts too. A fact that another ends is
    left out, since the story has explained the change.
    """
    assert set(relations) <= set(COMPARED)
    ended = {key for fact in book.facts for key in fact.ends}
    canonical = book.names.canonical
    return [
        replace(fact, subject=canonical(fact.subject), target=fact.target and canonical(fact.target))
        for fact in book.facts
        if fact.relation in relations and fact.narrated and not fact.flashback
        if (fact.confirmed or fact.id in book.disputed) and fact.keyed() not in ended
    ]


def clashing_facts(book: CheckInput, relation: str, clash: Callable[[Fact, Fact], bool]) -> Iterator[tuple[Fact, Fact]]:
    """Yield each fact that clashes with the one that stands for its subject, as (earlier, later).

    The latest confirmed fact that did not clash stands. What the author states replaces whatever stood before.
    """
    standing: dict[Entity, Fact] = {}
    for fact in comparable_facts(book, relation):
        known = standing.get(fact.subject)
        if known and fact.authority != "author" and clash(known, fact):
            yield known, fact
        elif book.vouches_for(fact) or (fact.confirmed and not (known and book.vouches_for(known))):
            standing[fact.subject] = fact


def fact_pairs(book: CheckInput, *relations: str) -> Iterator[tuple[Fact, Fact]]:
    """Pair each fact with the first of each other kind that joins the same two entities, as (earlier, later)."""
    firsts: dict[frozenset[Entity | None], dict[tuple[str, Entity], Fact]] = defaultdict(dict)
    for fact in comparable_facts(book, *relations):
        kinds, kind = firsts[frozenset((fact.subject, fact.target))], (fact.relation, fact.subject)
        yield from ((earlier, fact) for other, earlier in kinds.items() if other != kind)
        if kind not in kinds or (book.vouches_for(fact) and not book.vouches_for(kinds[kind])):
            kinds[kind] = fact


def report_conflict(
    book: CheckInput, check_type: str, earlier: Fact, later: Fact, *, impossible: bool = False
) -> Iterator[Finding]:
    """Report two facts at odds, at the later that the prose tells, or nothing if neither is in the checked prose.

    It is an error only if both together are `impossible`, and the author has stated or approved each.
    """
    here, other = (earlier, later) if later.authority == "author" else (later, earlier)
    place = Location(*here.position, here.paragraph)
    if here.authority == "author" or not here.quote or not book.has(place):
        return
    proved = impossible and book.vouches_for(here) and book.vouches_for(other)
    source = "You stated" if other.authority == "author" else f"Chapter {other.position.chapter} has"
    message = f"Here: {here.sentence.rstrip('.。')}. {source}: {other.sentence.rstrip('.。')}."
    quotes = here.quote, other.quote or other.sentence
    about = (*here.gist[:3], *other.gist[1:3])
    found = book.finding(check_type, "error" if proved else "warning", place, message, *quotes, about=about)
    there = Location(*other.position, other.paragraph)
    is_in_prose = other.authority != "author" and other.quote and min(there) > 0
    yield found.model_copy(update={"against": str(there)}) if is_in_prose else found
