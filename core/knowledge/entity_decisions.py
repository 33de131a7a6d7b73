"""The author's word on what a name is: of which type, or nothing that the canon should keep.

Stored facts stay as they were found. These decisions are applied whenever facts are read, so they also hold for
whatever a later reading finds, and undoing one brings back all that it changed.
"""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import TypeVar

from core.story.facts import Entity, Fact, Statement
from core.story.relations import EntityType

ABOUT_ENTITIES = -2
"""The chapter id under which these decisions are stored among the author's facts. No chapter has it."""

_HAS_TYPE, _DELETED = "HAS_TYPE", "DELETED"

S = TypeVar("S", bound=Statement)


def entity_decision(entity: Entity, new_type: EntityType | None, namesakes: Iterable[Entity] = ()) -> Statement:
    """Make the statement that gives a name this type, or with None deletes it.

    It covers the name under any type, since a model may take it for anything. Only the types of `namesakes`, which are
    other entities of the same name, are left alone.
    """
    return Statement(
        id=secrets.token_hex(6),
        entity_type=new_type or entity.type,
        entity_name=entity.name,
        relation_type=_HAS_TYPE if new_type else _DELETED,
        value=" ".join(sorted({each.type for each in namesakes})),
        chapter_id=ABOUT_ENTITIES,
        scene=0,
    )


class EntityDecisions:
    """Applies the decisions that stand, oldest first. Whoever is named on a character sheet stays a person."""

    def __init__(self, statements: Iterable[Statement] = (), on_sheets: Collection[str] = ()) -> None:
        self._on_sheets = on_sheets
        self._by_name: dict[str, list[Statement]] = defaultdict(list)
        for statement in statements:
            self._by_name[statement.entity_name].append(statement)

    @property
    def settled(self) -> set[Entity]:
        """The entities whose type the author has chosen or confirmed."""
        decided = (each for group in self._by_name.values() for each in group if each.relation_type == _HAS_TYPE)
        return {each.subject for each in decided if self.entity(each.subject) == each.subject}

    def entity(self, found: Entity) -> Entity | None:
        """Return what an entity is by the author's word, or None if it is deleted."""
        is_deleted = False
        for each in self._by_name.get(found.name, ()):
            is_person = found.type == "Character" and found.name in self._on_sheets
            if not is_person and found.type not in (each.value or "").split():
                is_deleted = each.relation_type == _DELETED
                found = found if is_deleted else each.subject
        return None if is_deleted else found

    def fact(self, fact: Fact) -> Fact | None:
        """Return a fact with its ends as decided. It keeps its id, and the key by which later facts end it."""
        if not (ends := self._ends(fact)):
            return None
        if ends == (fact.subject, fact.target):
            return fact
        return replace(fact, subject=ends[0], target=ends[1], key=fact.keyed())

    def statement(self, found: S) -> S | None:
        """Do the same for a fact in its stored form."""
        if not self._by_name:
            return found
        if not (ends := self._ends(found)):
            return None
        if ends == (found.subject, found.target):
            return found
        types = {"entity_type": ends[0].type, "target_type": ends[1] and ends[1].type}
        return found.model_copy(update={**types, "key": found.as_fact().keyed()})

    def reclaim(self, wanted: Entity) -> list[Statement]:
        """Make what it takes for the author to use a name afresh that was deleted, or given another type."""
        return [] if self.entity(wanted) == wanted else [entity_decision(wanted, wanted.type)]

    def _ends(self, fact: Fact | Statement) -> tuple[Entity, Entity | None] | None:
        subject, target = self.entity(fact.subject), fact.target and self.entity(fact.target)
        return (subject, target) if subject and (target or not fact.target) else None
