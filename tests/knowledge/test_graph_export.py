"""The graph as JSON and GraphML."""

import json
from contextlib import closing
from xml.etree import ElementTree

import pytest

from core.knowledge.graph import GraphService
from core.knowledge.graph_export import as_graphml, as_json
from core.knowledge.sqlite_graph import SQLiteGraphAdapter
from core.storage.database import Database
from core.story.facts import Entity, Fact
from core.story.position import END, START, Position

TOM, STRANGER, MARA = (Entity("Character", name) for name in ("Tom", "the Stranger", "Mara"))
KEY = Entity("Item", "key")


@pytest.fixture
def graph(tmp_path):
    with closing(Database(tmp_path / "book.db")) as database:
        graph = GraphService(SQLiteGraphAdapter(database))
        graph.add_fact(Fact("a", STRANGER, "OWNS", KEY, None, Position(1, 2), "approved", 3, "He took the key."))
        graph.add_fact(Fact("b", TOM, "ALSO_CALLED", STRANGER, None, Position(2, 1)))
        graph.add_fact(Fact("c", TOM, "status", None, "dead", Position(3, 1), "pending"))
        graph.add_fact(Fact("d", STRANGER, "ALSO_CALLED", MARA, None, Position(3, 1), "pending"))
        yield graph


def read_graphml(document):
    root = ElementTree.fromstring(document)
    names = {key.get("id"): key.get("attr.name") for key in root.findall("{*}key")}

    def data(element):
        return {names[each.get("key")]: each.text for each in element}

    nodes = {node.get("id"): data(node) for node in root.findall(".//{*}node")}
    edges = [
        (nodes[edge.get("source")]["label"], nodes[edge.get("target")]["label"], data(edge))
        for edge in root.findall(".//{*}edge")
    ]
    return list(nodes.values()), edges


def test_json_has_entities_with_their_values_and_edges_with_their_evidence(graph):
    exported = json.loads(as_json(graph, END))

    _, tom, _ = exported["entities"]
    assert (tom["id"], tom["type"], tom["aliases"]) == (TOM.id, "Character", ["the Stranger"])
    assert [(fact["relation"], fact["value"], fact["standing"]) for fact in tom["facts"]] == [
        ("status", "dead", "pending")
    ]
    wanted = ("source", "relation", "target", "chapter", "scene", "standing", "quote")
    assert [tuple(edge[key] for key in wanted) for edge in exported["edges"]] == [
        (TOM.id, "OWNS", KEY.id, 1, 2, "approved", "He took the key."),
        (TOM.id, "ALSO_CALLED", MARA.id, 3, 1, "pending", ""),
    ]


def test_graphml_has_the_same(graph):
    nodes, ((owner, thing, owns), _) = read_graphml(as_graphml(graph, END))

    assert nodes[1] == {"label": "Tom", "type": "Character", "aliases": "the Stranger", "status": "dead (unconfirmed)"}
    assert (owner, owns["relation"], thing, owns["quote"]) == ("Tom", "OWNS", "key", "He took the key.")
    assert (owns["chapter"], owns["scene"], owns["standing"], owns["flashback"]) == ("1", "2", "approved", "false")


def test_an_export_holds_nothing_later_than_its_position(graph):
    assert json.loads(as_json(graph, START)) == {"entities": [], "edges": []}
    assert read_graphml(as_graphml(graph, START)) == ([], [])
    assert b"Tom" not in as_json(graph, Position(1)) + as_graphml(graph, Position(1))


def test_graphml_is_well_formed_for_any_text(graph):
    text = "<a b='c'> & \"李明\" ]]>\r\n🜲"
    for mark in "\x01\x02":
        graph.add_fact(Fact(mark, MARA, "OWNS", Entity("Item", text + mark), None, START, quote=f"{text}\0\uffff"))

    nodes, edges = read_graphml(as_graphml(graph, START))
    assert len(nodes) == 3
    assert [(label, edge["quote"]) for _, label, edge in edges] == [(f"{text}\ufffd", f"{text}\ufffd\ufffd")] * 2
