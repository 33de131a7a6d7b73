"""Find the passages in which two people, places or things are together."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from core.knowledge.graph import GraphService
from core.project import Project
from core.story.chapter import Scene
from core.story.facts import Entity, Fact
from core.story.position import Position
from core.story.relations import APPEARS_IN
from core.text.quotes import sentences_around

_BLOCK = 20
"""Scenes are read so many at a time. Of those, the ones with a passage that names both are given first."""
_CLOSE = 400
"""The most characters between two names that are quoted as one passage."""


@dataclass(frozen=True)
class QuotedPlace:
    """Words of the book, and where they are."""

    chapter: int
    scene: int
    paragraph: int
    quote: str


@dataclass(frozen=True)
class SharedScenes:
    """Some of the `total` scenes that a pair share.

    Each has one passage that names both, or else the two closest that name one each.
    """

    total: int
    scenes: list[list[QuotedPlace]]


class _Naming(NamedTuple):
    paragraph: int
    start: int
    end: int
    entity: Entity


def shared_scenes(project: Project, one: str, other: str, chapter: int, wanted: slice) -> SharedScenes:
    """Quote the `wanted` ones of the scenes that two nodes of the graph share, up to the end of `chapter`."""
    graph, at, pair = project.canon.graph(), Position(chapter), {Entity.from_id(one), Entity.from_id(other)}
    casts: dict[Position, dict[Entity, Fact]] = defaultdict(dict)
    for fact in graph.get_facts(at):
        if fact.relation == APPEARS_IN and fact.position.chapter and fact.subject in pair:
            casts[fact.position][fact.subject] = fact
    shared = sorted(position for position, cast in casts.items() if len(cast) == 2)
    start, found = wanted.start - wanted.start % _BLOCK, []
    for position in shared[start : math.ceil(wanted.stop / _BLOCK) * _BLOCK]:
        slot = project.chapters.by_number(position.chapter)
        scenes = project.chapters.read_current(slot).scenes if slot.version else ()
        scene = next((each for each in scenes if each.number == position.scene), Scene("", position.scene, ""))
        found.append(_passages(graph, at, scene, casts[position]))
    ranked = [each for at in range(0, len(found), _BLOCK) for each in sorted(found[at : at + _BLOCK], key=len)]
    return SharedScenes(len(shared), ranked[wanted.start - start : wanted.stop - start])


def _passages(graph: GraphService, at: Position, scene: Scene, cast: Mapping[Entity, Fact]) -> list[QuotedPlace]:
    """Quote where the two are named closest together. One who is never named has the quote that puts them there."""
    names = graph.get_names(scene.text, at, [entity.name for entity in cast])
    namings = [
        _Naming(number, mention.start, mention.end, entity)
        for number, text in enumerate(scene.paragraphs, 1)
        for mention in names.mentions(text)
        if (entity := names.canonical(mention.value)) in cast
    ]
    if not (pairs := [(a, b) for a, b in pairwise(namings) if a.entity != b.entity]):
        stated = (QuotedPlace(*fact.position, fact.paragraph, fact.quote) for fact in cast.values())
        return sorted(set(stated), key=lambda place: (place.paragraph, place.quote))
    a, b = min(pairs, key=lambda pair: (pair[1].paragraph - pair[0].paragraph, pair[1].start - pair[0].end))
    position = cast[a.entity].position
    spans = [a._replace(end=b.end)] if a.paragraph == b.paragraph and b.start - a.end <= _CLOSE else [a, b]
    quotes = ((number, sentences_around((start, end), scene.paragraphs[number - 1])) for number, start, end, _ in spans)
    return [QuotedPlace(*position, *each) for each in dict.fromkeys(quotes)]
