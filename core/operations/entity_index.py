"""Find an entity by any of its names, with the character sheets and lore entries that belong to it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import cast

from core.errors import InputError
from core.knowledge.name_forms import without_article
from core.project import Project
from core.story.facts import Entity
from core.story.lore import LoreEntry, lore_type
from core.story.plan import Character
from core.story.position import END
from core.story.relations import ENTITY_TYPES, EntityType
from core.text.paragraphs import one_line
from core.text.printable import printable
from core.text.words import fold

_LONGEST = 200

NewNames = Mapping[str, EntityType]
"""The names that the author has confirmed to be new, each with its type."""


class NewNameError(InputError):
    """A name is not in the book, and the author has not confirmed that it is new. It may be one of `types`."""

    def __init__(self, name: str, types: Sequence[EntityType], similar: Sequence[str]) -> None:
        guess = f"Did you mean {' or '.join(similar)}? If not, confirm" if similar else "Correct it, or confirm"
        super().__init__(f"The book has nothing called {name}. {guess} that it is new.")
        self.name, self.types, self.similar = name, list(types), list(similar)


@dataclass
class IndexedEntity:
    """A person, place or thing, with all that goes by its names. One that only the lorebook has is not `in_canon`."""

    entity: Entity
    aliases: list[Entity] = field(default_factory=list)
    sheets: list[Character] = field(default_factory=list)
    lore: list[LoreEntry] = field(default_factory=list)
    in_canon: bool = True

    @property
    def names(self) -> list[Entity]:
        return [self.entity, *self.aliases]


class EntityIndex:
    """Every entity of the canon, the sheets and the lorebook, as the whole book has them."""

    def __init__(self, project: Project) -> None:
        self._graph = project.canon.graph()
        listed = self._graph.get_entities(END)
        self.entities = {entity: IndexedEntity(entity) for entity in listed}
        merged = self._graph.get_identities([entity for entity in listed if listed[entity]], END)
        for name, root in sorted(merged.items()):
            if name != root and root in self.entities:
                self.entities[root].aliases.append(name)
        self._owners = {name: each for each in self.entities.values() for name in each.names}
        self._by_name: dict[str, list[Entity]] = defaultdict(list)
        for name in self._owners:
            self._by_name[_key(name.name)].append(name)
        for sheet in project.story.load().cast:
            if owner := self._owners.get(Entity("Character", sheet.name)):
                owner.sheets.append(sheet)
        for entry in project.lore.entries():
            self._owner_of(entry).lore.append(entry)

    def find(self, given: str, kind: EntityType | None = None) -> IndexedEntity | None:
        """Look up a name, an alias or a customary short form. `kind` chooses among entities of the same name."""
        name = one_line(printable(given))
        found = self._named(name, kind) or self._graph.get_names(name, END).resolve(name)
        return self._owners.get(found) if found else None

    def require(self, given: str, kind: EntityType | None = None) -> IndexedEntity:
        """Look up a name that must stand for exactly one entity, and one of that type if `kind` is given."""
        name = clean_name(given)
        if not (found := self.find(name, kind)):
            similar = self.similar(name, ENTITY_TYPES)
            hint = f"Did you mean {' or '.join(similar)}?" if similar else "Check its spelling."
            raise InputError(f"The book has nothing called {name}. {hint}")
        if kind and all(each.type != kind for each in found.names):
            raise InputError(f"{found.entity.name} is {one_of([found.entity.type])}, and not {one_of([kind])}.")
        if not kind and (others := self.namesakes(found, name)):
            types = " and ".join(one_of([each.type]) for each in (found.entity, *others))
            raise InputError(f"{name} is both {types}. Give the type of the one that you mean.")
        return found

    def namesakes(self, found: IndexedEntity, name: str) -> list[Entity]:
        """List the other entities that have exactly this name."""
        alike = (each for each in self._by_name.get(_key(name), ()) if each.name == name)
        return [each for each in alike if self._owners[each] is not found]

    def similar(self, name: str, types: Sequence[EntityType]) -> list[str]:
        """List the few known names of these types that a mistyped one may stand for."""
        known = {fold(each.name): each.name for each in self._owners if each.type in types}
        return [known[each] for each in get_close_matches(fold(name), known, cutoff=0.7)]

    def _named(self, name: str, kind: EntityType | None) -> Entity | None:
        alike = self._by_name.get(_key(name), ())
        return min(alike, key=lambda each: (each.type != kind, each.name != name), default=None)

    def _owner_of(self, entry: LoreEntry) -> IndexedEntity:
        """Whatever has the entry's title, or is of its type and has one of its aliases, or else a new entity."""
        by_alias = (self._named(alias, entry.type) for alias in entry.aliases)
        named = self._named(entry.title, entry.type) or next(
            (each for each in by_alias if each and each.type == entry.type and self._owners[each].in_canon), None
        )
        if not named:
            named = Entity(entry.type, entry.title)
            self.entities[named] = self._owners[named] = IndexedEntity(named, in_canon=False)
            self._by_name[_key(named.name)].append(named)
        return self._owners[named]


def guessed_entities(project: Project, entities: Mapping[Entity, Sequence[str]]) -> set[Entity]:
    """Pick those that only rules have taken for people, of entities that are given with their aliases."""
    from core.extraction.cast_corrections import AuthorOverrides

    if not (guesses := project.canon.guesses()):
        return set()
    seen = project.canon.appearances()
    # An import makes sheets from its guesses, and planning fills them in without question.
    sheets = () if project.story.is_imported() else project.story.load().cast
    word = AuthorOverrides.of(project.canon, sheets, is_import=False)
    vouched = word.people | {each.entity for each in seen if each.id not in guesses}
    vouched |= {Entity(entry.type, entry.title) for entry in project.lore.entries()}
    guessed = {each.entity for each in seen if each.entity.type == "Character"} - vouched
    names = {each: {Entity(each.type, name) for name in (each.name, *aliases)} for each, aliases in entities.items()}
    return {each for each, own in names.items() if own & guessed and not own & vouched}


def clean_name(given: str) -> str:
    """Tidy a name or a value, or refuse what cannot be one."""
    name = one_line(printable(given))
    if not any(character.isalnum() for character in name) or len(name) > _LONGEST:
        raise InputError(f"A name or value needs a letter or digit, and has at most {_LONGEST} characters.")
    return name


def entity_type(kind: str) -> EntityType:
    """Read the name of a type, in any case."""
    if not (known := lore_type(kind)):
        raise InputError(f"{kind!r} is not a type of entity. Use one of {', '.join(ENTITY_TYPES)}.")
    return cast(EntityType, known)


def one_of(types: Sequence[EntityType]) -> str:
    """Word types for a message, as in "an Item or Location"."""
    return f"{'an' if types[0][0] in 'AEIOU' else 'a'} {' or '.join(types)}"


def _key(name: str) -> str:
    return fold(without_article(name))
