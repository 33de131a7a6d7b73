"""The knowledge graph, read as it stood at a position. The logic here is the same on every backend."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from core.errors import InputError
from core.knowledge.adapter import GraphAdapter
from core.knowledge.names import Names
from core.knowledge.naming import lookup_keys
from core.knowledge.validity import holding, identities, telling_order
from core.story.base import fingerprint
from core.story.facts import Entity, Fact
from core.story.position import START, Position
from core.story.relations import ALSO_CALLED, APPEARS_IN, DESCRIBING, RELATIONS, STATUS

_RECENT = 24
"""How many facts of each relation a bounded read takes for an entity, so that its cost does not grow with the book."""

_OF_ITEMS = tuple(name for name, relation in RELATIONS.items() if relation.one_per == "target")
_JOINING = tuple(name for name, relation in RELATIONS.items() if relation.targets)
_TRAITS = tuple(name for name, relation in RELATIONS.items() if relation.one_per == "subject" and not relation.changes)
_ADDED_DIRECTLY = -1


@dataclass(frozen=True)
class CharacterState:
    """Only confirmed facts decide `status`, `location`, `items` and `knows`. `facts` has the pending ones too."""

    entity: Entity
    aliases: tuple[str, ...]
    status: str | None
    location: str | None
    items: tuple[str, ...]
    knows: dict[str, Position]
    facts: tuple[Fact, ...]


class GraphService:
    """Every read takes a position, and sees nothing that the story reveals after it.

    The `add_` methods write to this graph alone. A book's graph is a projection, so facts that should outlast a
    rebuild go through `Canon`.
    """

    def __init__(self, adapter: GraphAdapter) -> None:
        self._adapter = adapter

    def add_node(self, entity: Entity, at: Position = START) -> str:
        """Make an entity known from `at`, and return its node id."""
        self.add_fact(Fact(fingerprint(entity.id, *at), entity, APPEARS_IN, None, "the story", at))
        return entity.id

    def add_edge(self, source_id: str, relation: str, target_id: str, at: Position = START) -> str:
        """Join two nodes from `at`, and return the fact's id."""
        edge_id = fingerprint(source_id, relation, target_id, *at)
        return self.add_fact(Fact(edge_id, Entity.from_id(source_id), relation, Entity.from_id(target_id), None, at))

    def add_fact(self, fact: Fact) -> str:
        if fact.relation not in RELATIONS:
            raise InputError(f"{fact.relation!r} is not a relation. Use one of {', '.join(RELATIONS)}.")
        self._adapter.write({_ADDED_DIRECTLY: [fact]}, drop=(), stamp=None)
        return fact.id

    def get_neighbors(self, node_id: str, depth: int = 1, *, at: Position) -> list[Entity]:
        """The entities within `depth` facts of a node, by the facts that hold at `at`, nearest first."""
        start = Entity.from_id(node_id)
        reached = [self._identities([start], at)[start]]
        frontier = reached[:]
        for _ in range(depth):
            facts = self._about(frontier, at, _JOINING, None)
            ends = {end for fact in facts if fact.relation != ALSO_CALLED for end in (fact.subject, fact.target) if end}
            frontier = sorted(ends - set(reached))
            reached += frontier
        return reached[1:]

    def get_relevant_facts(self, entities: Collection[Entity], at: Position) -> list[Fact]:
        """What holds of these entities, most relevant first.

        That is their own state and what joins them to each other, then their latest ties to others. An old tie is
        always found when both of its ends are asked about.
        """
        asked = set(self._identities(entities, at).values())

        def rank(fact: Fact) -> tuple[bool, bool, bool]:
            among = fact.subject in asked and (fact.target is None or fact.target in asked)
            return fact.relation == STATUS, fact.confirmed, among

        return sorted(self._about(entities, at, DESCRIBING, _RECENT), key=rank)[::-1]

    def get_character_states(self, characters: Collection[Entity], at: Position) -> dict[Entity, CharacterState]:
        """Each character's whole state, under the name asked for."""
        canonical = self._identities(characters, at)
        facts = self._about(characters, at, DESCRIBING, None)
        return {character: _state(canonical[character], canonical, facts) for character in characters}

    def get_entities(self, at: Position) -> dict[Entity, list[str]]:
        """Every entity known at `at`, with the aliases known by then."""
        canonical = identities(self._adapter.entities(at), self._adapter.edges(at, [ALSO_CALLED], None))
        listed: dict[Entity, list[str]] = {root: [] for root in sorted(set(canonical.values()))}
        for entity, root in sorted(canonical.items()):
            if entity != root:
                listed[root].append(entity.name)
        return listed

    def get_facts(self, at: Position) -> list[Fact]:
        """Every fact that holds at `at`."""
        facts = self._adapter.edges(at, list(RELATIONS), None)
        return holding(facts, identities((), facts))

    def get_history(self, entities: Collection[Entity], relations: Collection[str], at: Position) -> list[Fact]:
        """The latest facts about these entities up to `at`, ended ones included, under the names they were told in."""
        return sorted(self._edges(entities, at, relations, _RECENT), key=telling_order)

    def get_names(self, text: str, at: Position, present: Collection[str] = ()) -> Names:
        """A resolver for the names in `text`, which knows only what was known at `at`."""
        candidates = self._adapter.entities(at, lookup_keys("\n".join([text, *present])))
        return Names(self._identities(candidates, at), present)

    def _identities(self, entities: Iterable[Entity], at: Position) -> dict[Entity, Entity]:
        """Follows aliases outward until no new name turns up."""
        seen: set[Entity] = set()
        facts: dict[str, Fact] = {}
        frontier = set(entities)
        while frontier:
            seen |= frontier
            found = [fact for fact in self._adapter.edges(at, [ALSO_CALLED], frontier) if fact.confirmed]
            facts |= {fact.id: fact for fact in found}
            frontier = {end for fact in found for end in (fact.subject, fact.target) if end} - seen
        return identities(seen, facts.values())

    def _edges(
        self, entities: Collection[Entity], at: Position, relations: Collection[str], newest: int | None
    ) -> list[Fact]:
        """A trait is read whole, since it is its first statement that stands."""
        traits = [name for name in relations if name in _TRAITS]
        facts = self._adapter.edges(at, [name for name in relations if name not in _TRAITS], entities, newest)
        return facts + (self._adapter.edges(at, traits, entities) if traits else [])

    def _about(
        self, entities: Collection[Entity], at: Position, relations: Collection[str], newest: int | None
    ) -> list[Fact]:
        """A fact can be ended at its far end: the key changes hands, or the visitor leaves the town."""
        canonical = self._identities(entities, at)
        facts = self._edges(canonical.keys(), at, relations, newest)
        items = {fact.target for fact in facts if fact.target and fact.relation in _OF_ITEMS}
        visitors = {fact.subject for fact in facts if fact.relation == "LOCATED_IN"}
        others = self._identities({end for fact in facts for end in (fact.subject, fact.target) if end}, at)
        for ends, ending in ((items, _OF_ITEMS), (visitors, ("LOCATED_IN",))):
            roots = {others[end] for end in ends if end not in canonical}
            far = [entity for entity, root in others.items() if root in roots]
            facts += self._adapter.edges(at, ending, far, newest) if far else []
        asked = set(canonical.values())
        held = holding({fact.id: fact for fact in facts}.values(), others | canonical)
        return [fact for fact in held if fact.subject in asked or fact.target in asked]


def _state(character: Entity, canonical: dict[Entity, Entity], facts: list[Fact]) -> CharacterState:
    own = [fact for fact in facts if fact.subject == character and fact.confirmed]
    targets = [(fact, fact.target.name) for fact in own if fact.target]
    return CharacterState(
        entity=character,
        aliases=tuple(sorted(entity.name for entity, root in canonical.items() if root == character != entity)),
        status=next((fact.value for fact in own if fact.relation == STATUS), None),
        location=next((name for fact, name in targets if fact.relation == "LOCATED_IN" and not fact.flashback), None),
        items=tuple(name for fact, name in targets if fact.relation == "OWNS"),
        knows={name: fact.position for fact, name in targets if fact.relation == "KNOWS_ABOUT"},
        facts=tuple(fact for fact in facts if character in (fact.subject, fact.target)),
    )
