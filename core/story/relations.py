"""The vocabulary of facts: which types each relation joins, and what ends it."""

from dataclasses import dataclass
from typing import Literal, get_args

EntityType = Literal["Character", "Location", "Item", "Concept", "Rule", "Organization", "Event"]
ENTITY_TYPES: tuple[EntityType, ...] = get_args(EntityType)

_PERSON: tuple[EntityType, ...] = ("Character",)


@dataclass(frozen=True)
class Relation:
    """A relation with no `targets` takes a value.

    Facts of one `group` compete when they agree in `one_per`: a person has one status, an item one owner. If the
    relation `changes`, the latest ends the others. If not, the first stands, and a later one is a contradiction.
    """

    name: str
    wording: str
    subjects: tuple[EntityType, ...] = _PERSON
    targets: tuple[EntityType, ...] = ()
    one_per: Literal["subject", "target", "pair"] = "pair"
    changes: bool = False
    group: str = ""
    mutual: bool = False


APPEARS_IN = "APPEARS_IN"
ALSO_CALLED = "ALSO_CALLED"
STATUS = "status"

RELATIONS = {
    relation.name: relation
    for relation in (
        Relation(STATUS, "{} is {}", one_per="subject", changes=True),
        Relation("eye_colour", "{} has {} eyes", one_per="subject"),
        Relation("hair_colour", "{} has {} hair", one_per="subject"),
        Relation("age", "{} is aged {}", one_per="subject", changes=True),
        Relation("occupation", "{} works as {}", one_per="subject", changes=True),
        Relation("LOCATED_IN", "{} was last in {}", ("Character", "Item"), ("Location",), "subject", True),
        Relation("OWNS", "{} has {}", ("Character", "Organization"), ("Item", "Location"), "target", True, "owner"),
        Relation("LOST", "{} no longer has {}", _PERSON, ("Item",), "target", True, "owner"),
        Relation("MEMBER_OF", "{} belongs to {}", _PERSON, ("Organization",)),
        Relation("PARENT_OF", "{} is a parent of {}", _PERSON, _PERSON),
        Relation("SIBLING_OF", "{} is a sibling of {}", _PERSON, _PERSON, mutual=True),
        Relation("MARRIED_TO", "{} is married to {}", _PERSON, _PERSON, mutual=True),
        Relation("LOVES", "{} loves {}", _PERSON, _PERSON, changes=True, group="feeling"),
        Relation("HATES", "{} hates {}", _PERSON, _PERSON, changes=True, group="feeling"),
        Relation("KNOWS_ABOUT", "{} knows about {}", _PERSON, ("Concept", "Event", "Rule", "Item", "Location")),
        Relation("CAUSES", "{} led to {}", ("Event",), ("Event",)),
        Relation(ALSO_CALLED, "{} is also called {}", ENTITY_TYPES, ENTITY_TYPES),
        Relation(APPEARS_IN, "{} appears in {}", ENTITY_TYPES),
    )
}

DESCRIBING = tuple(name for name in RELATIONS if name not in (APPEARS_IN, ALSO_CALLED))
"""The relations that say something about an entity, beyond its names and where it is met."""
