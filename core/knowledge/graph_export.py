"""Export the graph as it stood at a position, as JSON or GraphML."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import orjson

from core.knowledge.fact_validity import entities_in
from core.knowledge.graph import GraphService
from core.story.facts import Entity, Fact
from core.story.position import Position
from core.story.relations import ALSO_CALLED, RELATIONS

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_VALUED = tuple(name for name, relation in RELATIONS.items() if not relation.targets)
_KEYS = {
    "node": dict.fromkeys(("label", "type", "aliases", *_VALUED, "facts"), "string"),
    "edge": {
        **dict.fromkeys(("label", "relation", "standing", "quote", "story_time", "text", "told", "told_by"), "string"),
        **dict.fromkeys(("chapter", "scene", "paragraph"), "int"),
        "flashback": "boolean",
    },
}


def as_json(graph: GraphService, at: Position) -> bytes:
    """Write JSON: each entity with its aliases and valued facts, and an edge for each fact that joins two."""
    entities, valued, joining = _contents(graph, at)
    nodes = [
        {
            "id": entity.id,
            "name": entity.name,
            "type": entity.type,
            "aliases": aliases,
            "facts": [{"id": fact.id, "value": fact.value, **_details(fact)} for fact in valued[entity]],
        }
        for entity, aliases in entities.items()
    ]
    edges = [{"id": fact.id, "source": fact.subject.id, "target": end.id, **_details(fact)} for fact, end in joining]
    return orjson.dumps({"entities": nodes, "edges": edges}, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def as_graphml(graph: GraphService, at: Position) -> bytes:
    """Write GraphML. Nodes are numbered, since a name may hold characters that an XML id cannot."""
    entities, valued, joining = _contents(graph, at)
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for kind, keys in _KEYS.items():
        for name, type_ in keys.items():
            SubElement(root, "key", {"id": f"{kind}_{name}", "for": kind, "attr.name": name, "attr.type": type_})
    body = SubElement(root, "graph", id="canon", edgedefault="directed")
    ids = {entity: f"n{number}" for number, entity in enumerate(entities)}
    for entity, aliases in entities.items():
        values = {
            name: "; ".join(_marked(f, f.value) for f in valued[entity] if f.filed_under == name) for name in _VALUED
        }
        values["facts"] = "; ".join(_marked(f, f.sentence) for f in valued[entity] if f.filed_under not in _VALUED)
        node = SubElement(body, "node", id=ids[entity])
        _fill(node, {"label": entity.name, "type": entity.type, "aliases": "; ".join(aliases), **values})
    for number, (fact, target) in enumerate(joining):
        edge = SubElement(body, "edge", id=f"e{number}", source=ids[fact.subject], target=ids[target])
        _fill(edge, {"label": fact.relation, **_details(fact)})
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document.replace(b"\r", b"&#13;") + b"\n"  # A parser would read a bare return as a line feed.


def _contents(
    graph: GraphService, at: Position
) -> tuple[dict[Entity, list[str]], dict[Entity, list[Fact]], list[tuple[Fact, Entity]]]:
    """Gather the entities with their aliases, their valued facts, and the facts that join two of them.

    A confirmed alias is part of its entity. A pending one is an edge between the two that it would merge.
    """
    entities, facts = graph.get_entities(at), graph.get_facts(at)
    canonical = graph.get_identities(entities_in(facts), at)
    valued: dict[Entity, list[Fact]] = defaultdict(list)
    joining = []
    for fact in facts:
        subject = canonical.get(fact.subject, fact.subject)
        target = canonical.get(fact.target, fact.target) if fact.target else None
        if target is None:
            valued[subject].append(fact)
        elif fact.relation != ALSO_CALLED or subject != target:
            joining.append((replace(fact, subject=subject), target))
    return entities, valued, joining


def _details(fact: Fact) -> dict[str, Any]:
    return {
        "relation": fact.relation,
        "chapter": fact.position.chapter,
        "scene": fact.position.scene,
        "paragraph": 0 if fact.authority == "author" else fact.paragraph,
        "standing": fact.authority,
        "quote": fact.quote,
        "flashback": fact.flashback,
        "story_time": fact.story_time,
        "text": fact.sentence,
        "told": fact.told,
        "told_by": fact.told_by,
    }


def _marked(fact: Fact, text: str | None) -> str:
    return f"{text}{' (in the past)' if fact.flashback else ''}{'' if fact.confirmed else ' (unconfirmed)'}"


def _fill(element: Element, values: dict[str, Any]) -> None:
    for name, value in values.items():
        if text := str(value).lower() if isinstance(value, bool) else str(value):
            SubElement(element, "data", key=f"{element.tag}_{name}").text = _NOT_IN_XML.sub("\ufffd", text)
