"""The knowledge graph, read as it stood at a position. The logic here is the same on every backend."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from core.errors import InputError
from core.knowledge.fact_validity import LOST, canonical_entities, entities_in, facts_that_hold, is_death, telling_order
from core.knowledge.graph_adapter import GraphAdapter
from core.knowledge.name_forms import lookup_keys
from core.knowledge.name_index import NameIndex
from core.story.base import fingerprint
from core.story.facts import Entity, Fact
from core.story.position import END, START, Position
from core.story.relations import (
    ALSO_CALLED,
    APPEARS_IN,
    DESCRIBING,
    ENTITY_TYPES,
    FREE,
    KNOWS_ABOUT,
    NAMING,
    RELATIONS,
    REPORTED,
    STATUS,
    THE_CAST,
    spell_relation,
)

_RECENT = 24
"""How many settled facts of each relation a bounded read goes back for an entity, however long the book is."""
_RECENT_FREE = 200
"""The same for all free relations together, and for all that is only reported."""

_OPEN = (FREE, REPORTED)
_OF_ITEMS = tuple(name for name, relation in RELATIONS.items() if relation.one_per == "target")
_OF_VISITORS = tuple(name for name, relation in RELATIONS.items() if relation.one_per == "subject" and relation.targets)
_NO_TIES = frozenset({*_OF_VISITORS, *_OPEN})
_JOINING = tuple(name for name in DESCRIBING if name in _OPEN or RELATIONS[name].targets)
_OF_PAIRS = (LOST, *(name for name in _JOINING if name not in _OPEN and RELATIONS[name].one_per == "pair"))
_TRAITS = tuple(name for name, relation in RELATIONS.items() if relation.one_per == "subject" and not relation.changes)
_ADDED_DIRECTLY = -1


@dataclass(frozen=True)
class CharacterState:
    """How things stand for a character at a position.

    Only approved, narrated facts decide `status`, `location`, `items` and `knows`. `facts` has the others too.

    Of what flashbacks tell, only a death and what was learnt still count in the present.
    """

    entity: Entity
    aliases: tuple[str, ...]
    status: str | None
    location: str | None
    items: tuple[str, ...]
    knows: dict[str, Position]
    facts: tuple[Fact, ...]


class GraphService:
    """Answers questions about entities and facts, as of a position in the story.

    A read sees nothing that the story reveals after its position. The `add_` methods write to this graph alone. A
    book's graph is a projection, so facts that should outlast a rebuild go through `Decisions`.
    """

    def __init__(self, adapter: GraphAdapter) -> None:
        self._adapter = adapter

    def add_node(self, entity: Entity, at: Position = START) -> str:
        """Make an entity known from `at`, and return its node id."""
        self.add_fact(Fact(fingerprint(entity.id, *at), entity, APPEARS_IN, None, "the story", at))
        return entity.id

    def add_edge(self, source_id: str, relation: str, target_id: str, at: Position = START) -> str:
        """Join two nodes from `at`, and return the fact's id."""
        relation = spell_relation(relation)
        edge_id = fingerprint(source_id, relation, target_id, *at)
        return self.add_fact(Fact(edge_id, _node(source_id), relation, _node(target_id), None, at))

    def add_fact(self, fact: Fact) -> str:
        """Store a fact with any relation, and return its id. A well-known relation takes an entity or a value."""
        if not (relation := spell_relation(fact.relation)):
            raise InputError(f"{fact.relation!r} is not a relation. Give a word or two, such as OWNS or OWES.")
        fact = replace(fact, relation=relation)
        if relation in RELATIONS:
            joins = bool(RELATIONS[relation].targets)
            if (fact.target is not None, fact.value is not None) != (joins, not joins):
                raise InputError(f"{relation} takes {'an entity and no value' if joins else 'a value and no entity'}.")
        elif not (fact.target or fact.value or fact.statement):
            raise InputError(f"{relation} needs an entity, a value or a statement.")
        for end in entities_in([fact]):
            _node(end.id)
        self._adapter.write({_ADDED_DIRECTLY: [fact]}, drop=(), stamp=None)
        return fact.id

    def get_neighbors(self, node_id: str, depth: int = 1, *, at: Position) -> list[Entity]:
        """Return the entities within `depth` facts of a node, by the facts that hold at `at`, nearest first."""
        start = _node(node_id)
        reached = [self.get_identities([start], at)[start]]
        frontier = reached[:]
        while frontier and depth > 0:
            facts = self._about(self.get_identities(frontier, at), at, _JOINING, None)
            frontier = sorted(
                entities_in(fact for fact in facts if fact.narrated and fact.relation != LOST) - set(reached)
            )
            reached += frontier
            depth -= 1
        return reached[1:]

    def get_relevant_facts(self, entities: Collection[Entity], at: Position, *, free: int = _RECENT_FREE) -> list[Fact]:
        """Return the facts that hold of these entities, most relevant first.

        That is their own state and what joins them to each other, then their latest ties to others. An old tie of a
        well-known relation is always found when both of its ends are asked about. Of the other facts, the latest
        `free` of each entity are read.
        """
        canonical = self.get_identities(entities, at)
        asked = set(canonical.values())

        def rank(fact: Fact) -> tuple[bool, bool, bool]:
            among = fact.subject in asked and (fact.target is None or fact.target in asked)
            return fact.filed_under == STATUS, fact.confirmed, among

        return sorted(self._about(canonical, at, DESCRIBING, _RECENT, free), key=rank)[::-1]

    def get_character_states(self, characters: Collection[Entity], at: Position) -> dict[Entity, CharacterState]:
        """Return each character's whole state, under the name asked for."""
        canonical = self.get_identities(characters, at)
        facts = self._about(canonical, at, DESCRIBING, None)
        return {character: _state(canonical[character], canonical, facts) for character in characters}

    def get_entities(self, at: Position) -> dict[Entity, list[str]]:
        """Return every entity that the story has met by `at`, with the aliases known by then.

        At END, that is all of them: also those that only have a character sheet so far.
        """
        known = canonical_entities(self._adapter.entities(at), self._adapter.edges(at, [ALSO_CALLED], None))
        unmet = self._unmet(at)
        canonical = {entity: root for entity, root in known.items() if entity not in unmet}
        listed: dict[Entity, list[str]] = {root: [] for root in sorted(set(canonical.values()))}
        for entity, root in sorted(canonical.items()):
            if entity != root:
                listed[root].append(entity.name)
        return listed

    def get_facts(self, at: Position) -> list[Fact]:
        """Return every fact that holds at `at`, of the entities that `get_entities` gives."""
        unmet = self._unmet(at)
        facts = [fact for fact in self._adapter.edges(at, [*RELATIONS, *_OPEN], None) if fact.subject not in unmet]
        return facts_that_hold(facts, canonical_entities((), facts))

    def get_history(self, entities: Collection[Entity], relations: Collection[str], at: Position) -> list[Fact]:
        """Return the latest facts about these entities up to `at`, ended ones too, under the names they were told in.

        Pending facts and flashbacks never crowd out confirmed facts of the present. What is claimed, believed or dreamt
        is given only for REPORTED, which DESCRIBING includes.
        """
        names = self.get_identities(entities, at)
        facts = self._edges(names, at, [name for name in relations if name in RELATIONS or name in _OPEN], _RECENT)
        if FREE not in relations and (free := set(relations) - {*RELATIONS, *_OPEN}):
            facts += [fact for fact in self._adapter.edges(at, [FREE], names) if fact.relation in free]
        return sorted(facts, key=telling_order)

    def get_tellings(self, names: Collection[Entity], relation: str, at: Position) -> list[Fact]:
        """Return every fact up to `at` that is filed under this relation and has exactly one of these names."""
        return sorted(self._adapter.edges(at, [relation], names), key=telling_order)

    def get_endings(self, facts: Collection[Fact], at: Position) -> list[Fact]:
        """Return the facts up to `at` that name one of these as ended, for `facts_that_hold` to judge."""
        return self._adapter.endings(at, {fact.keyed() for fact in facts}) if facts else []

    def get_names(self, text: str, at: Position, present: Collection[str] = ()) -> NameIndex:
        """Build an index of the names in `text`, which knows only what was known at `at`."""
        candidates = self._adapter.entities(at, lookup_keys("\n".join([text, *present])))
        return NameIndex(self.get_identities(candidates, at), present)

    def get_identities(self, entities: Iterable[Entity], at: Position) -> dict[Entity, Entity]:
        """Map these entities, and each other name that they have by `at`, to their canonical entities."""
        seen: set[Entity] = set()
        facts: dict[str, Fact] = {}
        frontier = set(entities)
        while frontier:
            seen |= frontier
            found = [fact for fact in self._adapter.edges(at, [ALSO_CALLED], frontier) if fact.confirmed]
            facts |= {fact.id: fact for fact in found}
            frontier = entities_in(found) - seen
        return canonical_entities(seen, facts.values())

    def _unmet(self, at: Position) -> set[Entity]:
        """The names that the author has only listed, of entities that nothing up to `at` tells of under any name."""
        listings = [] if at == END else [fact for fact in self._adapter.edges(START, NAMING, None) if _is_listing(fact)]
        if not listings:
            return set()
        names = self.get_identities(entities_in(listings), at)
        told = (fact for fact in self._adapter.edges(at, [*RELATIONS, *_OPEN], names, 1) if not _is_listing(fact))
        met = {names[end] for end in entities_in(told) if end in names}
        return {name for name, root in names.items() if root not in met}

    def _edges(
        self,
        entities: Collection[Entity],
        at: Position,
        relations: Collection[str],
        newest: int | None,
        free: int = _RECENT_FREE,
    ) -> list[Fact]:
        """Fetch these entities' facts. A trait is read from its start too, since its first statement stands."""
        facts = self._adapter.edges(at, [name for name in relations if name not in _OPEN], entities, newest)
        if opened := [name for name in relations if name in _OPEN]:
            facts += self._adapter.edges(at, opened, entities, newest and free)
        if newest and (traits := [name for name in relations if name in _TRAITS]):
            facts += self._adapter.firsts(at, traits, entities)
        return list({fact.id: fact for fact in facts}.values())

    def _about(
        self,
        canonical: dict[Entity, Entity],
        at: Position,
        relations: Collection[str],
        newest: int | None,
        free: int = _RECENT_FREE,
    ) -> list[Fact]:
        """What holds of the entities in `canonical`, which has all their names.

        A bound may leave facts out, but each one found is judged against all that could end it. That can lie beyond
        the bound, or at the fact's far end: the key changes hands, or the visitor leaves the town.
        """
        facts = self._edges(canonical, at, [name for name in relations if name in _JOINING], newest, free)
        if valued := [name for name in relations if name not in _JOINING]:
            facts += self._edges(canonical, at, valued, 1)
        known = self.get_identities(entities_in(facts) - canonical.keys(), at) | canonical
        if newest:
            facts += self._adapter.ties(at, _OF_PAIRS, _pairs(facts, canonical, known))
        items = {fact.target for fact in facts if fact.target and fact.filed_under in _OF_ITEMS}
        visitors = {fact.subject for fact in facts if fact.filed_under in _OF_VISITORS}
        for ends, ending in ((items, _OF_ITEMS), (visitors, _OF_VISITORS)):
            if roots := {known[end] for end in ends if end not in canonical}:
                facts += self._adapter.edges(at, ending, [name for name in known if known[name] in roots], 1)
        distinct = {fact.id: fact for fact in facts}.values()
        held = facts_that_hold(distinct, known, self.get_endings(distinct, at))
        return [fact for fact in held if fact.subject in canonical or fact.target in canonical]


def _is_listing(fact: Fact) -> bool:
    """Whether a fact is only the author's note, from before the story, that a name exists."""
    is_naming = fact.relation == ALSO_CALLED or (fact.relation, fact.value) == (APPEARS_IN, THE_CAST)
    return is_naming and fact.position == START and fact.authority == "author"


def _node(node_id: str) -> Entity:
    entity = Entity.from_id(node_id)
    if entity.type not in ENTITY_TYPES or not entity.name:
        raise InputError(f"{node_id!r} is not a node id. Give TYPE:NAME, with one of {', '.join(ENTITY_TYPES)}.")
    return entity


def _pairs(facts: Iterable[Fact], asked: Collection[Entity], known: dict[Entity, Entity]) -> dict[Entity, set[Entity]]:
    """For each name asked about, all the others, and every name of what the facts tie it to."""
    names: dict[Entity, set[Entity]] = defaultdict(set)
    for name, root in known.items():
        names[root].add(name)
    tied = {known[name]: set(asked) for name in asked}
    for fact in facts:
        if fact.target and fact.filed_under not in _NO_TIES:
            for near, far in ((fact.subject, fact.target), (fact.target, fact.subject)):
                if near in asked:
                    tied[known[near]] |= names[known[far]]
    return {name: tied[known[name]] for name in asked}


def _state(character: Entity, canonical: dict[Entity, Entity], facts: list[Fact]) -> CharacterState:
    own = [fact for fact in facts if fact.subject == character and fact.authority != "pending"]
    own = sorted((fact for fact in own if fact.filed_under in RELATIONS), key=lambda fact: fact.by_rules)
    own = [fact for fact in own if not fact.flashback or is_death(fact) or not RELATIONS[fact.relation].changes]
    targets = [(fact, fact.target.name) for fact in own if fact.target]
    return CharacterState(
        entity=character,
        aliases=tuple(sorted(entity.name for entity, root in canonical.items() if root == character != entity)),
        status=next((fact.value for fact in own if fact.relation == STATUS), None),
        location=next((name for fact, name in targets if fact.relation == "LOCATED_IN"), None),
        items=tuple(name for fact, name in targets if fact.relation == "OWNS"),
        knows={name: fact.position for fact, name in targets[::-1] if fact.relation == KNOWS_ABOUT},
        facts=tuple(fact for fact in facts if character in (fact.subject, fact.target)),
    )
