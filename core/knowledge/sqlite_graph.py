"""The default graph backend, which keeps the graph in `book.db`."""

import secrets
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import orjson
from sqlalchemy import delete, func, insert, select

from core.knowledge.graph_adapter import edge_properties, fact_from_edge, node_properties
from core.storage.database import Database, get_meta, plain_rows, set_meta
from core.storage.tables import kg_edges, kg_nodes
from core.story.facts import Entity, Fact
from core.story.position import Position

_STAMP = "graph_stamp"
_WRITTEN = "projected_edges"
"""A token that is new with each write, and a position that no edge lies beyond."""
_COLUMNS = [str(column.name) for column in kg_edges.c]
_EDGE = ", ".join(f"edge.{name}" for name in _COLUMNS)
_KNOWN = """
    SELECT type, name FROM kg_nodes AS node
    WHERE (EXISTS (SELECT 1 FROM kg_edges WHERE source = node.id AND position <= :at)
        OR EXISTS (SELECT 1 FROM kg_edges WHERE target = node.id AND position <= :at))
"""
_KEYED = "AND (head IN (SELECT value FROM json_each(:keys)) OR tail IN (SELECT value FROM json_each(:keys)))"
# Each query for edges gives first what the edge was asked for by.
_ALL_EDGES = f"""
    SELECT 0, {_EDGE} FROM kg_edges AS edge
    WHERE position <= :at AND relation IN (SELECT value FROM json_each(:relations))
"""
# CROSS JOIN fixes the order of the loops.
_WANTED = f"""
    SELECT entity.key, {_EDGE} FROM json_each(:asked) AS entity CROSS JOIN json_each(:relations) AS wanted
    CROSS JOIN kg_edges AS edge
    WHERE edge.{{end}} = entity.value AND edge.relation = wanted.value AND edge.position <= :at
"""
_RECENT = """
    AND edge.position >= coalesce((
        SELECT position FROM kg_edges
        WHERE {end} = entity.value AND relation = wanted.value AND position <= :at
            AND (authority IN ('approved', 'author') AND NOT flashback OR relation IN ('*', '?'))
        ORDER BY position DESC LIMIT 1 OFFSET :newest - 1
    ), 0)
"""
_FIRST = """
    AND (edge.authority = 'author' OR edge.position <= coalesce((
        SELECT position FROM kg_edges
        WHERE source = entity.value AND relation = wanted.value AND authority IN ('approved', 'author')
        ORDER BY position LIMIT 1
    ), :at))
"""
_TIED = f"""
    SELECT pair.key, {_EDGE} FROM json_each(:asked) AS pair CROSS JOIN kg_edges AS edge INDEXED BY ix_kg_edges_pair
    WHERE edge.{{end}} = json_extract(pair.value, '$[0]') AND edge.{{other}} = json_extract(pair.value, '$[1]')
        AND edge.position <= :at AND edge.relation IN (SELECT value FROM json_each(:relations))
"""
_ENDINGS = f"""
    SELECT 0, {_EDGE} FROM kg_edges AS edge WHERE ends != '[]' AND position <= :at
        AND EXISTS (SELECT 1 FROM json_each(ends) WHERE value IN (SELECT value FROM json_each(:keys)))
"""


class SQLiteGraphAdapter:
    """A `GraphAdapter` over the `kg_nodes` and `kg_edges` tables. That interface describes its methods."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._answers: Callable[..., dict[Hashable, list[Fact]]] = lru_cache(maxsize=16)(lambda *_question: {})

    def stamp(self) -> str | None:
        stamp: str | None = self._database.meta(_STAMP)
        return stamp

    def write(self, facts: Mapping[int, Sequence[Fact]], *, drop: Collection[int] | None, stamp: str | None) -> None:
        with self._database.transaction() as connection:
            if drop is None:
                connection.execute(delete(kg_edges))
                connection.execute(delete(kg_nodes))
            else:
                connection.execute(delete(kg_edges).where(kg_edges.c.chapter_id.in_(drop)))
            if edges := edge_properties(facts):
                connection.execute(insert(kg_nodes).prefix_with("OR IGNORE"), node_properties(facts))
                connection.execute(insert(kg_edges).prefix_with("OR REPLACE"), edges)
            before = None if drop is None else get_meta(connection, _WRITTEN)
            last = before[1] if before else connection.scalar(select(func.max(kg_edges.c.position))) or 0
            set_meta(connection, _WRITTEN, [secrets.token_hex(8), max([last, *(edge["position"] for edge in edges)])])
            if stamp:
                set_meta(connection, _STAMP, stamp)

    def entities(self, at: Position, keys: Collection[str] | None = None) -> list[Entity]:
        query, given = _KNOWN if keys is None else _KNOWN + _KEYED, {"at": at.ordinal, "keys": _json(keys or ())}
        with self._database.reading() as connection:
            return [Entity(*row) for row in plain_rows(connection, query, given)]

    def edges(
        self, at: Position, relations: Collection[str], touching: Collection[Entity] | None, newest: int | None = None
    ) -> list[Fact]:
        if touching is None:
            return self._facts(_ALL_EDGES, at, relations)
        query = _from_both_ends(_WANTED if newest is None else _WANTED + _RECENT)
        return self._facts_of_each([entity.id for entity in touching], query, at, relations, newest)

    def firsts(self, at: Position, relations: Collection[str], subjects: Collection[Entity]) -> list[Fact]:
        query = _WANTED.format(end="source") + _FIRST
        return self._facts_of_each([entity.id for entity in subjects], query, at, relations)

    def ties(self, at: Position, relations: Collection[str], others: Mapping[Entity, Collection[Entity]]) -> list[Fact]:
        ids = {entity: entity.id for entity in set(others).union(*others.values())}
        pairs = ((ids[entity], ids[other]) for entity in others for other in others[entity])
        return self._facts_of_each(
            {(a, b) if a < b else (b, a) for a, b in pairs}, _from_both_ends(_TIED), at, relations
        )

    def endings(self, at: Position, keys: Collection[str]) -> list[Fact]:
        return self._facts(_ENDINGS, at, (), keys=_json(keys))

    def close(self) -> None:
        """Do nothing: the database belongs to the project, which closes it."""

    def _facts(self, query: str, at: Position, relations: Collection[str], **given: object) -> list[Fact]:
        with self._database.reading() as connection:
            rows = plain_rows(connection, query, {"at": at.ordinal, "relations": _json(relations), **given})
        return [_fact(row[1:]) for row in rows]

    def _facts_of_each(
        self,
        wanted: Collection[Hashable],
        query: str,
        at: Position,
        relations: Collection[str],
        newest: int | None = None,
    ) -> list[Fact]:
        """Run a query for some entities or pairs, but only for those that it has not run for since the last write.

        Planning, each scene and the extraction all ask about much the same people.
        """
        if not (wanted and relations):
            return []
        with self._database.reading() as connection:
            token, last = get_meta(connection, _WRITTEN) or (None, at.ordinal)
            values = {"at": min(at.ordinal, last), "relations": _json(relations), "newest": newest}
            known = self._answers(token, query, *values.values()) if token else {}
            if asked := [each for each in dict.fromkeys(wanted) if each not in known]:
                found: list[list[Fact]] = [[] for _ in asked]
                for row in plain_rows(connection, query, values | {"asked": _json(asked)}):
                    found[row[0]].append(_fact(row[1:]))
                known.update(zip(asked, found, strict=True))
        return list({fact.id: fact for each in wanted for fact in known[each]}.values())


@lru_cache(maxsize=2_048)
def _fact(row: tuple[Any, ...]) -> Fact:
    """Build a fact from a row. It is cached, since one scene after another reads much the same edges."""
    edge = dict(zip(_COLUMNS, row, strict=True))
    return fact_from_edge(edge | {"ends": orjson.loads(edge["ends"])})


@cache
def _from_both_ends(query: str) -> str:
    return f"{query.format(end='source', other='target')} UNION ALL {query.format(end='target', other='source')}"


def _json(values: Collection[object]) -> str:
    return orjson.dumps(list(values)).decode()
