"""The interface of a graph backend. Backends only store and fetch; all reasoning is in GraphService."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol

from core.knowledge.fact_validity import entities_in
from core.knowledge.name_forms import index_keys
from core.story.facts import Entity, Fact
from core.story.position import Position

_BY_RULES = "by_rules"
"""Stored in place of "approved", so that a backend can tell by authority alone whether a fact is confirmed."""


class GraphAdapter(Protocol):
    """Stores one book's graph. Each fact is an edge, and an entity is known from the position of its first edge.

    A read by relation goes by what each fact is `filed_under`.
    Reads come in any order, and give each entity or fact once. A backend that cannot be reached raises StoppedError.
    """

    def stamp(self) -> str | None:
        """Return the stamp of the latest write that gave one."""

    def write(self, facts: Mapping[int, Sequence[Fact]], *, drop: Collection[int] | None, stamp: str | None) -> None:
        """In one transaction, drop the edges of the chapters in `drop` (None drops all), then add `facts`.

        `facts` are by chapter id. A fact replaces any with its id, so writing twice is the same as writing once.
        """

    def entities(self, at: Position, keys: Collection[str] | None = None) -> list[Entity]:
        """Fetch the entities known at `at`; with `keys`, only those whose name's head or tail is among them."""

    def edges(
        self, at: Position, relations: Collection[str], touching: Collection[Entity] | None, newest: int | None = None
    ) -> list[Fact]:
        """Fetch the facts up to `at` with these relations that have one of the entities at either end (None is any).

        With `newest`, each entity, relation and end is read back only as far as the scene that holds its
        `newest`-th latest settled fact, which is one that is confirmed and no flashback. Under FREE and REPORTED
        every fact counts as settled. Scenes are read whole.
        """

    def firsts(self, at: Position, relations: Collection[str], subjects: Collection[Entity]) -> list[Fact]:
        """Fetch each subject's facts of each relation up to the scene of the first confirmed one, and the author's."""

    def ties(self, at: Position, relations: Collection[str], others: Mapping[Entity, Collection[Entity]]) -> list[Fact]:
        """Fetch the facts up to `at` with these relations that join an entity to one of its `others`, either way."""

    def endings(self, at: Position, keys: Collection[str]) -> list[Fact]:
        """Fetch the facts up to `at` that end a fact with one of these keys."""

    def close(self) -> None:
        """Release the backend's connections."""


def node_properties(facts: Mapping[int, Sequence[Fact]]) -> list[dict[str, Any]]:
    """Flatten every entity that the facts name into a row to store."""
    ends = entities_in(fact for group in facts.values() for fact in group)
    keyed = (
        (entity, index_keys(entity.name, has_short_forms=entity.type in ("Character", "Item")))
        for entity in sorted(ends)
    )
    return [{"id": entity.id, **entity._asdict(), "head": head, "tail": tail} for entity, (head, tail) in keyed]


def edge_properties(facts: Mapping[int, Sequence[Fact]]) -> list[dict[str, Any]]:
    """Flatten the facts into rows to store. Of two with one id, the later is kept."""
    rows = {
        fact.id: {
            "id": fact.id,
            "chapter_id": chapter_id,
            "source": fact.subject.id,
            "relation": fact.filed_under,
            "spelling": "" if fact.relation == fact.filed_under else fact.relation,
            "target": fact.target.id if fact.target else None,
            "value": fact.value,
            "position": fact.position.ordinal,
            "paragraph": fact.paragraph,
            "authority": _BY_RULES if fact.by_rules else fact.authority,
            "quote": fact.quote,
            "flashback": fact.flashback,
            "story_time": fact.story_time,
            "statement": fact.statement,
            "told": fact.told,
            "told_by": fact.told_by,
            "ends": list(fact.ends),
            "key": fact.key,
        }
        for chapter_id, group in facts.items()
        for fact in group
    }
    return list(rows.values())


def fact_from_edge(edge: Mapping[Any, Any]) -> Fact:
    """Rebuild a fact from a row that `edge_properties` made."""
    return Fact(
        id=edge["id"],
        subject=Entity.from_id(edge["source"]),
        relation=edge["spelling"] or edge["relation"],
        target=Entity.from_id(edge["target"]) if edge.get("target") else None,
        value=edge.get("value"),
        position=Position.from_ordinal(edge["position"]),
        authority="approved" if edge["authority"] == _BY_RULES else edge["authority"],
        paragraph=edge["paragraph"],
        quote=edge["quote"],
        flashback=bool(edge["flashback"]),
        story_time=edge["story_time"],
        told=edge["told"],
        told_by=edge["told_by"],
        statement=edge["statement"],
        ends=tuple(edge["ends"]),
        key=edge["key"],
        by_rules=edge["authority"] == _BY_RULES,
    )
