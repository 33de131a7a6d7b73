"""List the book's people, places and things, and gather all that is known of one."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from core.knowledge.fact_validity import entities_in, telling_order
from core.operations.canon import describe_all
from core.operations.entity_index import EntityIndex, IndexedEntity, guessed_entities
from core.project import Project
from core.story.facts import Entity, Fact
from core.story.lore import LoreEntry
from core.story.position import END, Position
from core.story.relations import ALSO_CALLED, APPEARS_IN, ENTITY_TYPES, EntityType


@dataclass(frozen=True)
class EntitySummary:
    """A line of the list. It is `guessed` if only rules have taken it for a person."""

    name: str
    type: EntityType
    aliases: list[str]
    scenes: int
    guessed: bool


@dataclass(frozen=True)
class EntityQuote:
    """The fact that a scene names an entity, with the first sentence there that does."""

    id: str
    chapter: int
    scene: int
    paragraph: int
    quote: str


@dataclass(frozen=True)
class OtherName:
    """An alias, or a name that may be one. `id` is that of the fact which says so, and chapter 0 is the start."""

    id: str
    name: str
    type: EntityType
    chapter: int
    guessed: bool


@dataclass(frozen=True)
class EntityDetails:
    """All about one entity. Its `facts` and `appearances` are those up to a position, by which it may not be `met`.

    `sheets` has the names on its character sheets. `maybe` are the merges with others that wait for review.
    """

    name: str
    type: EntityType
    guessed: bool
    met: bool
    first_chapter: int | None
    aliases: list[OtherName]
    maybe: list[OtherName]
    sheets: list[str]
    lore: list[LoreEntry]
    facts: list[dict[str, Any]]
    appearances: list[EntityQuote]


def list_entities(project: Project, at: Position = END) -> list[EntitySummary]:
    """List what the story has met by a position, by type, the most often seen first.

    At END, it also has whatever only has a sheet or a lore entry.
    """
    if at == END:
        listed = {root: [name.name for name in each.aliases] for root, each in EntityIndex(project).entities.items()}
    else:
        listed = project.canon.graph().get_entities(at)
    roots = {Entity(root.type, name): root for root, aliases in listed.items() for name in (root.name, *aliases)}
    scenes: dict[Entity | None, set[tuple[int, int]]] = defaultdict(set)
    for seen in project.canon.appearances():
        if (place := (seen.chapter, seen.scene)) <= at:
            scenes[roots.get(seen.entity)].add(place)
    guessed = guessed_entities(project, listed)
    rows = (EntitySummary(e.name, e.type, aliases, len(scenes[e]), e in guessed) for e, aliases in listed.items())
    return sorted(rows, key=lambda row: (ENTITY_TYPES.index(row.type), -row.scenes, row.name.casefold()))


def open_entity(project: Project, name: str, kind: EntityType | None, at: Position = END) -> EntityDetails | None:
    """Gather the entity that goes by this name, or None. If it is of another type by now, it is found all the same."""
    found = EntityIndex(project).find(name, kind)
    return _details(project, found, at) if found else None


def show_entity(project: Project, name: str, kind: EntityType | None, at: Position = END) -> EntityDetails:
    """Gather an entity that must exist."""
    return _details(project, EntityIndex(project).require(name, kind), at)


def _details(project: Project, found: IndexedEntity, at: Position) -> EntityDetails:
    graph, (entity, *aliases) = project.canon.graph(), found.names
    held = {fact.id: fact for state in graph.get_character_states(found.names, at).values() for fact in state.facts}
    seen = [fact for fact in graph.get_tellings(found.names, APPEARS_IN, END) if fact.position.chapter]
    firsts = {fact.position: fact for fact in reversed(seen) if fact.position <= at}
    merges, guesses = graph.get_tellings(found.names, ALSO_CALLED, END), project.canon.guesses()
    others = entities_in(fact for fact in merges if not fact.confirmed)
    return EntityDetails(
        name=entity.name,
        type=entity.type,
        guessed=bool(guessed_entities(project, {entity: [each.name for each in aliases]})),
        met=at == END or bool(held or firsts),
        first_chapter=seen[0].position.chapter if seen else None,
        aliases=_other_names(aliases, [fact for fact in merges if fact.confirmed], guesses),
        maybe=_other_names(sorted(others - set(found.names)), merges, guesses),
        sheets=[sheet.name for sheet in found.sheets],
        lore=found.lore,
        facts=describe_all(project, sorted(held.values(), key=telling_order)),
        appearances=[EntityQuote(f.id, *place, f.paragraph, f.quote) for place, f in sorted(firsts.items())],
    )


def _other_names(names: Sequence[Entity], merges: Sequence[Fact], guesses: Collection[str]) -> list[OtherName]:
    """Pair each name with the first merge that brings it in."""
    rows = []
    for name in names:
        links = [fact for fact in merges if fact.target == name] or [fact for fact in merges if fact.subject == name]
        if links:
            is_guess = all(fact.id in guesses for fact in links)
            rows.append(OtherName(links[0].id, name.name, name.type, links[0].position.chapter, is_guess))
    return rows
