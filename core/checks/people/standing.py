"""Where a fact takes effect, and what a finding that rests on it may say."""

import sys
from collections import defaultdict

from core.checks.reading import Reading
from core.story.facts import Entity, Fact
from core.story.findings import Severity
from core.story.position import Location
from core.story.relations import ALSO_CALLED


def place_of(fact: Fact) -> Location:
    """The paragraph after which a fact holds. An author's fact comes after all the text of its scene."""
    return Location(*fact.position, sys.maxsize if fact.authority == "author" else fact.paragraph)


def possible_names(reading: Reading) -> dict[Entity, set[Entity]]:
    """For each person, the names that await review as theirs: "Mrs. Hale" may be Anna Hale, or her mother."""
    maybe: dict[Entity, set[Entity]] = defaultdict(set)
    for fact in reading.facts:
        if fact.relation == ALSO_CALLED and fact.target and not fact.confirmed:
            person, other = map(reading.names.canonical, (fact.subject, fact.target))
            maybe[person] |= {other} - {person}
    return maybe


def severity_of(*facts: Fact) -> Severity:
    return "error" if all(fact.confirmed for fact in facts) else "warning"


def quote_of(fact: Fact) -> str:
    """An author's fact has no quote, so it is given in its own words."""
    return fact.quote or fact.sentence


def source_of(fact: Fact) -> str:
    return "by the author's word" if fact.authority == "author" else f"in chapter {fact.position.chapter}"
