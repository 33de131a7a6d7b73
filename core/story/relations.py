"""The relations of facts. Any is allowed; the well-known ones are preferred spellings, which code may compare."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

EntityType = Literal["Character", "Location", "Item", "Concept", "Rule", "Organization", "Event"]
ENTITY_TYPES: tuple[EntityType, ...] = get_args(EntityType)

_PERSON: tuple[EntityType, ...] = ("Character",)


@dataclass(frozen=True)
class Relation:
    """A well-known relation. One with no `targets` takes a value.

    Facts of one `group` compete when they agree in `one_per`: a person has one status, an item one owner. If the
    relation `changes`, the latest ends the others. If not, the first stands, and a later one is a contradiction.
    A model's fact that does not fit the types or values is kept under the free relation `otherwise`.
    """

    name: str
    wording: str
    subjects: tuple[EntityType, ...] = _PERSON
    targets: tuple[EntityType, ...] = ()
    one_per: Literal["subject", "target", "pair"] = "pair"
    changes: bool = False
    group: str = ""
    mutual: bool = False
    otherwise: str = "RELATED_TO"


APPEARS_IN = "APPEARS_IN"
ALSO_CALLED = "ALSO_CALLED"
KNOWS_ABOUT = "KNOWS_ABOUT"
STATUS = "status"
NAMING = (APPEARS_IN, ALSO_CALLED)
THE_CAST = "the cast"
"""What an entity APPEARS_IN that the author has listed, whether or not the story has met it."""
HAPPENED = "HAPPENED"
"""The free relation of an event. It stays true, and says nothing of how things stand now."""

_HOLDERS: tuple[EntityType, ...] = ("Character", "Organization")
_KNOWABLE: tuple[EntityType, ...] = ("Concept", "Event", "Rule", "Item", "Location")

RELATIONS = {
    relation.name: relation
    for relation in (
        Relation(STATUS, "{} is {}", one_per="subject", changes=True, otherwise="CONDITION"),
        Relation("eye_colour", "{} has {} eyes", one_per="subject", otherwise="LOOKS"),
        Relation("hair_colour", "{} has {} hair", one_per="subject", otherwise="LOOKS"),
        Relation("age", "{} is aged {}", one_per="subject", changes=True, otherwise="AGED"),
        Relation("occupation", "{} works as {}", one_per="subject", changes=True, otherwise="ROLE"),
        Relation(
            "LOCATED_IN", "{} was last in {}", ("Character", "Item"), ("Location",), "subject", True, otherwise="PLACED"
        ),
        Relation("OWNS", "{} has {}", _HOLDERS, ("Item", "Location"), "target", True, "owner", otherwise="HAS"),
        Relation("LOST", "{} no longer has {}", _PERSON, ("Item",), "target", True, "owner", otherwise="LACKS"),
        Relation("MEMBER_OF", "{} belongs to {}", _PERSON, ("Organization",)),
        Relation("PARENT_OF", "{} is a parent of {}", _PERSON, _PERSON),
        Relation("SIBLING_OF", "{} is a sibling of {}", _PERSON, _PERSON, mutual=True),
        Relation("MARRIED_TO", "{} is married to {}", _PERSON, _PERSON, mutual=True),
        Relation("LOVES", "{} loves {}", _PERSON, _PERSON, changes=True, group="feeling", otherwise="LIKES"),
        Relation("HATES", "{} hates {}", _PERSON, _PERSON, changes=True, group="feeling", otherwise="DISLIKES"),
        Relation(KNOWS_ABOUT, "{} knows about {}", _PERSON, _KNOWABLE, otherwise="KNOWS"),
        Relation("CAUSES", "{} led to {}", ("Event",), ("Event",), otherwise="LED_TO"),
        Relation(ALSO_CALLED, "{} is also called {}", ENTITY_TYPES, ENTITY_TYPES, otherwise="CALLED"),
        Relation(APPEARS_IN, "{} appears in {}", ENTITY_TYPES, otherwise="PRESENT"),
    )
}

FREE, REPORTED = "*", "?"
"""In a read of the graph, these stand for every free relation, and for all that is claimed, believed or dreamt."""

DESCRIBING = (*(name for name in RELATIONS if name not in NAMING), FREE, REPORTED)
"""All that says something about an entity, beyond its names and where it is met."""

_WELL_KNOWN = {name.lower(): name for name in RELATIONS}


def spell_relation(given: str) -> str:
    """Normalise a relation's name: "Eye color" to `eye_colour`, "owes to" to `OWES_TO`.

    The result is empty if the name has no word in it.
    """
    name = "_".join(re.findall(r"[^\W_]+", given))
    return _WELL_KNOWN.get(name.lower().replace("color", "colour"), name.upper())


def describe_fact(relation: str, subject: str, other: str) -> str:
    """Word a fact as a sentence, for one that has no statement of its own."""
    if relation in RELATIONS:
        return RELATIONS[relation].wording.format(subject, other)
    return f"{subject} {relation.lower().replace('_', ' ')} {other}"
