"""Gather the data for the workspace's pictures: the graph, who appears where, and the plot threads."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import permutations

from core.knowledge.fact_validity import is_death
from core.project import Project
from core.story.facts import Authority, Entity, Fact
from core.story.position import END, Position
from core.story.relations import ALSO_CALLED, APPEARS_IN, EntityType

SHARES_SCENES = "SHARES_SCENES"
"""No relation of the canon: it is counted from who appears where."""

_COMPANIONS = 2
_CROWD = 30
"""Pairs grow with the square of a scene's cast, so only this many of it, the most often seen, are paired."""


@dataclass(frozen=True)
class Told:
    """A fact in words, with the place and the quote that tell it."""

    text: str
    chapter: int
    scene: int
    paragraph: int
    quote: str
    authority: Authority


@dataclass(frozen=True)
class Node:
    """An entity in the graph.

    `facts` are those with a value, such as an age. Those that join two entities are edges.
    """

    id: str
    name: str
    type: EntityType
    aliases: list[str]
    scenes: int
    dead: bool
    facts: list[Told]


@dataclass(frozen=True)
class Edge:
    """A fact that joins two entities."""

    id: str
    source: str
    target: str
    relation: str
    told: Told


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    edges: list[Edge]


@dataclass(frozen=True)
class Presence:
    """Where an entity appears. `scenes` maps a chapter's number to how many of its scenes the entity is in."""

    id: str
    name: str
    type: EntityType
    scenes: dict[int, int]


@dataclass(frozen=True)
class PlotThread:
    name: str
    quote: str
    first_chapter: int
    last_chapter: int
    open: bool


def graph(project: Project, chapter: int | None = None) -> Graph:
    """Gather the entities known after `chapter`, the facts that hold then, and whose company each has kept most.

    Without a chapter, it is the last that is written: what the author has stated for later chapters is not true yet.
    """
    if chapter is None:
        chapter = max((slot.number for slot in project.chapters.slots() if slot.version), default=0)
    elif chapter:
        project.chapters.by_number(chapter)
    canon, at = project.canon.graph(), Position(chapter)
    entities, facts = canon.get_entities(at), canon.get_facts(at)
    seen = [fact for fact in facts if fact.relation == APPEARS_IN and fact.position.chapter]
    scenes, traits = Counter(fact.subject for fact in seen), defaultdict(list)
    edges = list(_companions(seen, scenes))
    for fact in facts:
        if fact.relation == APPEARS_IN or (fact.relation == ALSO_CALLED and fact.confirmed):
            continue
        if fact.target:
            edges.append(Edge(fact.id, fact.subject.id, fact.target.id, fact.relation, _told(fact)))
        else:
            traits[fact.subject].append(_told(fact))
    dead = {fact.subject for fact in facts if is_death(fact) and fact.confirmed}
    nodes = [
        Node(entity.id, entity.name, entity.type, aliases, scenes[entity], entity in dead, traits[entity])
        for entity, aliases in entities.items()
    ]
    known = {node.id for node in nodes}  # A run may have accepted a chapter between the two reads.
    return Graph(nodes, [edge for edge in edges if edge.source in known and edge.target in known])


def appearances(project: Project) -> list[Presence]:
    """Count the scenes that each entity is in, by chapter, the most often seen first."""
    chapters: dict[Entity, Counter[int]] = defaultdict(Counter)
    for fact in project.canon.graph().get_facts(END):
        if fact.relation == APPEARS_IN and fact.position.chapter:
            chapters[fact.subject][fact.position.chapter] += 1
    ranked = sorted(chapters, key=lambda entity: (-chapters[entity].total(), entity))
    return [Presence(entity.id, entity.name, entity.type, dict(chapters[entity])) for entity in ranked]


def threads(project: Project) -> list[PlotThread]:
    """List the plot threads that have begun, planned or not, with the chapters that each spans."""
    return [
        PlotThread(thread.name, thread.quote, thread.set_up.chapter, thread.last_chapter, thread.is_open)
        for thread in project.threads.threads(project.story.load())
        if thread.last_chapter
    ]


def _companions(seen: Sequence[Fact], scenes: Counter[Entity]) -> Iterator[Edge]:
    """Join each entity to those it is most with. An edge has a quote only if one sentence brings in both."""
    casts: dict[Position, dict[Entity, Fact]] = defaultdict(dict)
    for fact in seen:
        casts[fact.position][fact.subject] = fact
    shared: dict[Entity, Counter[Entity]] = defaultdict(Counter)
    first: dict[tuple[Entity, Entity], Fact] = {}
    together: dict[tuple[Entity, Entity], Fact] = {}
    for cast in casts.values():
        for one, other in permutations(sorted(cast, key=lambda entity: -scenes[entity])[:_CROWD], 2):
            shared[one][other] += 1
            first.setdefault((one, other), cast[one])
            if cast[one].quote == cast[other].quote:
                together.setdefault((one, other), cast[one])
    # Weighed against how often the other is seen at all, or everyone's companion would be the hero.
    pairs = {
        frozenset((one, other)): (one, other, count)
        for one, others in shared.items()
        for other, count in nlargest(_COMPANIONS, others.items(), lambda pair: pair[1] ** 2 / scenes[pair[0]])
    }
    for one, other, count in pairs.values():
        text = f"{one.name} and {other.name} share {'a scene' if count == 1 else f'{count:,} scenes'}"
        fact = together.get((one, other)) or replace(first[one, other], quote="")
        yield Edge("+".join(sorted((one.id, other.id))), one.id, other.id, SHARES_SCENES, _told(fact, text))


def _told(fact: Fact, text: str | None = None) -> Told:
    paragraph = 0 if fact.authority == "author" else fact.paragraph
    return Told(text or fact.sentence, *fact.position, paragraph, fact.quote, fact.authority)
