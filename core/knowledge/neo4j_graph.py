"""The graph backend for a Neo4j server, 5.26 or later.

An entity is a node, and a fact is a FACT relationship; one with a value leads back to its subject. There is one
relationship type, with the relation as a property, because an index covers a single type.
"""

import logging
import platform
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from neo4j import Driver, GraphDatabase, ManagedTransaction, NotificationMinimumSeverity
from neo4j.exceptions import ConfigurationError, DriverError, Neo4jError

from core.errors import InputError, StoppedError
from core.knowledge.graph_adapter import edge_properties, fact_from_edge, node_properties
from core.story.base import fingerprint
from core.story.facts import Entity, Fact
from core.story.position import Position
from core.story.relations import ENTITY_TYPES

T = TypeVar("T")

_SCHEMES = {base + security for base in ("bolt", "neo4j") for security in ("", "+s", "+ssc")}
_CONNECT_SECONDS = 4
_RETRY_SECONDS = 0.5
"""Time for one more try, which is enough to replace the connections that a restart of the server broke."""

_ROWS = 2_000
"""The most that one statement adds, since the server holds a statement's rows in memory several times over."""

_SCHEMA = {
    "saga_book": "CONSTRAINT {} IF NOT EXISTS FOR (n:SagaBook) REQUIRE n.book IS UNIQUE",
    "saga_entity": "CONSTRAINT {} IF NOT EXISTS FOR (n:SagaEntity) REQUIRE (n.book, n.id) IS UNIQUE",
    "saga_head": "INDEX {} IF NOT EXISTS FOR (n:SagaEntity) ON (n.book, n.head)",
    "saga_tail": "INDEX {} IF NOT EXISTS FOR (n:SagaEntity) ON (n.book, n.tail)",
    "saga_fact": "CONSTRAINT {} IF NOT EXISTS FOR ()-[f:FACT]-() REQUIRE (f.book, f.id) IS UNIQUE",
    "saga_chapter": "INDEX {} IF NOT EXISTS FOR ()-[f:FACT]-() ON (f.book, f.chapter_id)",
    "saga_ending": "INDEX {} IF NOT EXISTS FOR ()-[f:FACT]-() ON (f.book, f.ending_at)",
    "saga_source": "INDEX {} IF NOT EXISTS FOR ()-[f:FACT]-() ON (f.book, f.source, f.relation, f.position)",
    "saga_target": "INDEX {} IF NOT EXISTS FOR ()-[f:FACT]-() ON (f.book, f.target, f.relation, f.position)",
}

# Every lookup names its index, since a plan that was made while the database was small would scan it.
_NODES = "MATCH (n:SagaEntity) USING INDEX SEEK n:SagaEntity(book, {0}) WHERE n.book = $book AND n.{0} {1}"
_FACTS = "MATCH (a)-[f:FACT]->(b) USING INDEX SEEK f:FACT(book, {0}) WHERE f.book = $book AND f.{0} {1}"
_ALL_NODES, _ALL_FACTS = _NODES.format("id", "IS NOT NULL"), _FACTS.format("id", "IS NOT NULL")

# Setting a property locks the book's node, so that its writers take turns.
_HOLD_BOOK = """
    MERGE (n:SagaBook {book: $book}) SET n.folder = $folder, n.machine = $machine
    SET n.stamp = coalesce($stamp, n.stamp)
"""
_DROP = " DELETE f WITH a, b UNWIND [a, b] AS n WITH DISTINCT n WHERE NOT EXISTS { (n)--() } DELETE n"
_ADD_NODES = """
    UNWIND $rows AS row MERGE (n:SagaEntity {book: $book, id: row.id}) SET n += row
""" + " ".join(f"FOREACH (_ IN CASE row.type WHEN '{kind}' THEN [1] END | SET n:{kind})" for kind in ENTITY_TYPES)
_ADD_FACTS = """
    UNWIND $rows AS row
    MATCH (a:SagaEntity {book: $book, id: row.source}) USING INDEX SEEK a:SagaEntity(book, id)
    MATCH (b:SagaEntity {book: $book, id: coalesce(row.target, row.source)}) USING INDEX SEEK b:SagaEntity(book, id)
    CREATE (a)-[f:FACT {book: $book}]->(b)
    SET f += row, f.ending_at = CASE WHEN size(row.ends) > 0 THEN row.position END
"""

_KNOWN = " AND EXISTS { (n)-[f:FACT]-() WHERE f.position <= $at } RETURN n.type, n.name"
_KEYED = " UNION ".join(_NODES.format(key, "IN $keys") + _KNOWN for key in ("head", "tail"))
_EACH = "UNWIND $entities AS entity UNWIND $relations AS relation"
_WANTED = """
    MATCH ()-[f:FACT]->() USING INDEX SEEK f:FACT(book, {end}, relation, position)
    WHERE f.book = $book AND f.{end} = entity AND f.relation = relation AND f.position <= $at
"""
_FLOOR = f"""
    CALL (entity, relation) {{{{
        {_WANTED} AND (f.authority IN ['approved', 'author'] AND NOT f.flashback OR relation IN ['*', '?'])
        WITH f ORDER BY f.book DESC, f.{{end}} DESC, f.relation DESC, f.position DESC SKIP $skipped LIMIT 1
        RETURN coalesce(max(f.position), 0) AS floor
    }}}}
"""
_FIRST = f"""
    CALL (entity, relation) {{{{
        {_WANTED} AND f.authority IN ['approved', 'author'] RETURN coalesce(min(f.position), $at) AS first
    }}}}
    {_WANTED} AND (f.authority = 'author' OR f.position <= first)
"""
_RETURN = " RETURN properties(f) AS fact"


def open_neo4j(variables: Mapping[str, str], root: Path) -> "Neo4jAdapter":
    """Open the graph of the book in `root`, on the server that the `NEO4J_` variables name.

    Only `variables` name the server, so that a stranger's book cannot choose where a password goes.
    """
    uri, password = _address(variables.get("NEO4J_URI", "").strip()), variables.get("NEO4J_PASSWORD")
    user = variables.get("NEO4J_USERNAME") or variables.get("NEO4J_USER") or "neo4j"
    # The driver logs each failure that it also raises.
    log = logging.getLogger("neo4j")
    log.propagate = False
    log.handlers = log.handlers or [logging.NullHandler()]
    try:
        driver = GraphDatabase.driver(
            uri,
            auth=(user, password) if password else None,
            connection_timeout=_CONNECT_SECONDS,
            connection_acquisition_timeout=_CONNECT_SECONDS,
            max_transaction_retry_time=_RETRY_SECONDS,
            notifications_min_severity=NotificationMinimumSeverity.OFF,
            telemetry_disabled=True,
        )
    except ConfigurationError as error:
        raise InputError(f"NEO4J_URI cannot be used: {error}") from error
    return Neo4jAdapter(driver, uri, variables.get("NEO4J_DATABASE") or None, root)


class Neo4jAdapter:
    """A `GraphAdapter` over a Neo4j server. That interface describes its methods.

    The graph belongs to the book in `root` on this machine. A copy of the book has another, which it fills for itself.
    """

    def __init__(self, driver: Driver, uri: str, database: str | None, root: Path) -> None:
        self._driver = driver
        self._uri = uri
        self._database = database
        self._place = {
            "folder": str(root.resolve()).encode(errors="backslashreplace").decode(),
            "machine": platform.node(),
        }
        self._book = fingerprint(self._place, size=16)
        self._has_schema = False

    def stamp(self) -> str | None:
        rows = self._read("MATCH (n:SagaBook {book: $book}) RETURN n.stamp")
        return rows[0][0] if rows else None

    def write(self, facts: Mapping[int, Sequence[Fact]], *, drop: Collection[int] | None, stamp: str | None) -> None:
        edges = edge_properties(facts)
        steps: list[tuple[str, dict[str, Any]]] = [(_HOLD_BOOK, {**self._place, "stamp": stamp})]
        if drop is None:
            steps.append((_ALL_NODES + " DETACH DELETE n", {}))
        else:
            steps.append((_FACTS.format("chapter_id", "IN $ids") + _DROP, {"ids": list(drop)}))
            steps.append((_FACTS.format("id", "IN $ids") + _DROP, {"ids": [edge["id"] for edge in edges]}))
        for adding, rows in ((_ADD_NODES, node_properties(facts)), (_ADD_FACTS, edges)):
            steps += [(adding, {"rows": rows[start : start + _ROWS]}) for start in range(0, len(rows), _ROWS)]
        self._run(lambda tx: [tx.run(query, given, book=self._book).consume() for query, given in steps], writes=True)

    def entities(self, at: Position, keys: Collection[str] | None = None) -> list[Entity]:
        query = _ALL_NODES + _KNOWN if keys is None else _KEYED
        return [Entity(*row) for row in self._read(query, at=at.ordinal, keys=list(keys or ()))]

    def edges(
        self, at: Position, relations: Collection[str], touching: Collection[Entity] | None, newest: int | None = None
    ) -> list[Fact]:
        if touching is None:
            return self._facts(
                f"{_ALL_FACTS} AND f.position <= $at AND f.relation IN $relations{_RETURN}", at, relations
            )
        query = _from_both_ends(_WANTED if newest is None else f"{_FLOOR}{_WANTED} AND f.position >= floor")
        return self._facts(query, at, relations, entities=_ids(touching), skipped=(newest or 1) - 1)

    def firsts(self, at: Position, relations: Collection[str], subjects: Collection[Entity]) -> list[Fact]:
        return self._facts(_EACH + _FIRST.format(end="source") + _RETURN, at, relations, entities=_ids(subjects))

    def ties(self, at: Position, relations: Collection[str], others: Mapping[Entity, Collection[Entity]]) -> list[Fact]:
        query = _from_both_ends(_WANTED + " AND f.{other} IN $others[entity]")
        ids = {entity.id: _ids(others[entity]) for entity in others}
        return self._facts(query, at, relations, entities=list(ids), others=ids)

    def endings(self, at: Position, keys: Collection[str]) -> list[Fact]:
        query = _FACTS.format("ending_at", "<= $at") + " AND any(key IN f.ends WHERE key IN $keys)" + _RETURN
        return self._facts(query, at, (), keys=list(keys))

    def close(self) -> None:
        self._driver.close()

    def _facts(self, query: str, at: Position, relations: Collection[str], **given: object) -> list[Fact]:
        return [fact_from_edge(row[0]) for row in self._read(query, at=at.ordinal, relations=list(relations), **given)]

    def _read(self, query: str, **given: object) -> list[list[Any]]:
        return self._run(lambda tx: tx.run(query, given, book=self._book).values(), writes=False)

    def _run(self, work: Callable[[ManagedTransaction], T], *, writes: bool) -> T:
        """Run `work` in a transaction, and turn a failure into a StoppedError.

        Sessions share the driver's bookmarks, so that a read in a cluster sees the writes before it.
        """
        bookmarks = self._driver.execute_query_bookmark_manager
        try:
            self._make_schema()
            with self._driver.session(database=self._database, bookmark_manager=bookmarks, fetch_size=-1) as session:
                return session.execute_write(work) if writes else session.execute_read(work)
        except (Neo4jError, DriverError) as error:
            raise StoppedError(self._explain(error)) from error

    def _make_schema(self) -> None:
        if self._has_schema:
            return
        listed = self._driver.execute_query("SHOW INDEXES YIELD name, state", database_=self._database).records
        if missing := _SCHEMA.keys() - {name for name, state in listed if state == "ONLINE"}:
            for statement in [*(f"CREATE {_SCHEMA[name].format(name)}" for name in missing), "CALL db.awaitIndexes()"]:
                self._driver.execute_query(statement, database_=self._database)
        self._has_schema = True

    def _explain(self, error: Neo4jError | DriverError) -> str:
        code = error.code or "" if isinstance(error, Neo4jError) else ""
        if isinstance(error, DriverError):
            problem = "cannot be reached. Start it, or correct NEO4J_URI"
        elif code.endswith(("Unauthorized", "AuthenticationRateLimit")):
            problem = "refused the user name or password. Correct NEO4J_USERNAME and NEO4J_PASSWORD"
        elif code.endswith("DatabaseNotFound"):
            problem = "has no such database. Correct NEO4J_DATABASE, or unset it"
        elif "Memory" in code:
            problem = "has too little memory for this book. Raise its server.memory.heap.max_size"
        else:
            reason = (error.message or code).partition("\n")[0]
            problem = f"refused a request ({reason}). See that it is version 5.26 or later and lets this user write"
        return (
            f"Neo4j at {self._uri} {problem}, then run the command again. Nothing is lost. "
            "To go on without it, set SAGA_GRAPH_BACKEND=sqlite."
        )


def _address(uri: str) -> str:
    """Check the server's address. A faulty one is never quoted, since it may hold a password."""
    example = "such as bolt://localhost:7687"
    if not uri:
        raise InputError(
            f"The canon's backend is neo4j, but NEO4J_URI is not set. Set it to the server's address, {example}, "
            "or set SAGA_GRAPH_BACKEND=sqlite."
        )
    if "@" in uri:
        raise InputError("NEO4J_URI may not hold a user or password. Put them in NEO4J_USERNAME and NEO4J_PASSWORD.")
    try:
        parts = urlsplit(uri)
        sound = parts.scheme in _SCHEMES and parts.hostname and parts.hostname.encode("idna") and parts.port != 0
    except ValueError:
        sound = False
    if not sound or parts.path.strip("/") or parts.query or parts.fragment:
        raise InputError(f"NEO4J_URI is not the address of a Neo4j server. Give a scheme, host and port, {example}.")
    return uri


def _from_both_ends(match: str) -> str:
    ends = (("source", "target"), ("target", "source"))
    return " UNION ".join(_EACH + match.format(end=end, other=other) + _RETURN for end, other in ends)


def _ids(entities: Collection[Entity]) -> list[str]:
    return [entity.id for entity in entities]
