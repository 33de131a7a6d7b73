"""Find who or what a name in the text stands for, among the entities known at that point."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from core.knowledge.fact_validity import canonical_entities
from core.knowledge.name_forms import compare_names, parse_name, short_forms, without_article
from core.languages.en.titles import SURNAME_TITLES, TITLES
from core.story.facts import Entity, Fact
from core.text.mentions import Matcher, Mention, longest
from core.text.words import fold, folded_words

_WORD_BEFORE = re.compile(r"([A-Z][\w-]*)(\.?) $")
_NAME_AFTER = re.compile(r" [A-Z][a-z]")
_DEFINITE = re.compile(r"\b(?:[Tt]he|[Hh]is|[Hh]er|[Mm]y) $")
OPENS_SENTENCE = re.compile(r"(?:^|[.!?…:]\W*\s|[\"“‘'(_*])$")


class NameIndex:
    """Looks up entities by name, and finds where a text mentions them.

    A name resolves exactly first, then by customary short form. A form that two entities share resolves to neither,
    unless just one of them is `present` in the scene. `identities` maps each known entity to the one that it is merged
    into, or to itself.
    """

    def __init__(self, known: Mapping[Entity, Entity], present: Iterable[str] = ()) -> None:
        self.identities = dict(known)
        self._present = tuple(present)
        exact: dict[tuple[str, ...], list[tuple[str, Entity]]] = defaultdict(list)
        short: dict[tuple[str, ...], list[tuple[str, Entity]]] = defaultdict(list)
        for entity in (in_order := sorted(known)):
            exact[_key(entity.name)].append((without_article(entity.name), entity))
            for form in short_forms(entity.name) if entity.type == "Character" else ():
                short[_key(form)].append((form, entity))
        here = {self.canonical(entity) for name in self._present for _, entity in exact.get(_key(name), ())}
        self._forms = {key: owners[0] for key, owners in exact.items()}
        self._unsure: dict[tuple[str, ...], tuple[Entity, ...]] = {}
        for key, owners in short.items():
            owners = [owner for owner in owners if self.canonical(owner[1]) in here] or owners
            meant = tuple({self.canonical(entity): entity for _, entity in owners}.values())
            if key not in exact and len(meant) == 1:
                self._forms[key] = owners[0]
            elif key not in exact:
                self._unsure[key] = meant
        for entity in in_order:
            if (
                entity.type == "Item"
                and " " in without_article(entity.name)
                and " of " not in entity.name
                and (key := _key(entity.name)[-1:]) not in self._forms
            ):
                self._unsure[key] = (*self._unsure.get(key, ()), entity)

    @cached_property
    def _matcher(self) -> Matcher[tuple[str, Entity]]:
        return Matcher((form, (form, entity)) for form, entity in self._forms.values())

    @cached_property
    def _unsure_matcher(self) -> Matcher[tuple[Entity, ...]]:
        return Matcher((" ".join(key), meant) for key, meant in self._unsure.items())

    def canonical(self, entity: Entity) -> Entity:
        """Return the entity that this one is merged into, or else itself."""
        return self.identities.get(entity, entity)

    def resolve(self, name: str) -> Entity | None:
        """Return the entity that a whole name stands for, as named: it may be an alias of another."""
        if known := self._forms.get(_key(name)):
            return known[1]
        people = [entity for entity in sorted(self.identities) if entity.type == "Character"]
        likeness = {entity: compare_names(name, entity.name) for entity in people}
        alike = [entity for entity in people if likeness[entity] in ("same", "maybe")]
        if len({self.canonical(entity) for entity in alike}) != 1:
            return None
        shorter = (entity for entity in alike if len(parse_name(entity.name).words) >= len(parse_name(name).words))
        return next((entity for entity in shorter if likeness[entity] == "same"), None)

    def could_be(self, name: str) -> tuple[Entity, ...]:
        """Return the people who share a name that does not resolve, or the items that it could be short for."""
        return self._unsure.get(_key(name), ())

    def unsure_mentions(self, text: str) -> list[Mention[tuple[Entity, ...]]]:
        """Find the names that do not resolve but `could_be` known: "Fred" among two, "the key" for the brass key."""
        folded = fold(text)
        found = self._unsure_matcher.find_all(text) if any(key[0] in folded for key in self._unsure if key) else ()
        return longest(mention for mention in found if _could_stand_for(text, mention))

    def mentions(self, text: str) -> list[Mention[Entity]]:
        """Find the known names in a text, in order and without overlaps. Each holds the entity as named."""
        if not (matches := list(self._matcher.find_all(text))):
            return []
        # In "she told Mara Tom was late", a name that opens someone else's is no surname.
        opening = {found.start for found in matches if _opens(*found.value)}
        return longest(
            Mention(found.start, found.end, found.value[1])
            for found in matches
            if _stands_for(text, found.start, found.end, *found.value, ends=found.end + 1 in opening)
        )

    def including(self, entities: Iterable[Entity]) -> "NameIndex":
        """Return an index that also has these entities."""
        added = {entity: entity for entity in entities if entity not in self.identities}
        return NameIndex(added | self.identities, self._present) if added else self

    def without(self, entities: Collection[Entity]) -> "NameIndex":
        """Return an index without these entities. Whatever was merged into one of them stands alone again."""
        left = {each: each if root in entities else root for each, root in self.identities.items()}
        return NameIndex({each: root for each, root in left.items() if each not in entities}, self._present)

    def extended(self, facts: Sequence[Fact]) -> "NameIndex":
        """Return an index that also has the entities and merges of these facts."""
        named = (end for fact in facts for end in (fact.subject, fact.target) if end)
        known = canonical_entities(named, facts, self.identities)
        return self if known == self.identities else NameIndex(known, self._present)


@lru_cache(maxsize=16_384)
def _key(name: str) -> tuple[str, ...]:
    return tuple(folded_words(without_article(name)))


@lru_cache(maxsize=1_024)
def _opens(form: str, entity: Entity) -> bool:
    return " " in without_article(entity.name) and without_article(entity.name).startswith(form)


def _could_stand_for(text: str, found: Mention[tuple[Entity, ...]]) -> bool:
    if found.value[0].type == "Item":
        return bool(_DEFINITE.search(text, max(0, found.start - 5), found.start))
    form = text[found.start : found.end]
    return not form.islower() and any(_stands_for(text, found.start, found.end, form, each) for each in found.value)


def _stands_for(text: str, start: int, end: int, form: str, entity: Entity, *, ends: bool = False) -> bool:
    """Whether the words at this place mean the entity.

    False for "will" against Will, and for the "Voss" of "Mrs. Voss" or "Anna Voss" against Tom Voss.
    """
    if entity.type != "Character" or not form[0].isupper():
        return True
    if text[start].islower():
        return False
    if not ends and _NAME_AFTER.match(text, end) and (form != without_article(entity.name) or " " not in form):
        return False
    before = _WORD_BEFORE.search(text, max(0, start - 24), start)
    if not before:
        return True
    if before[1].lower() in TITLES:
        given_name = len(_key(entity.name)) == 1 and before[1].lower() not in SURNAME_TITLES
        return given_name or compare_names(f"{before[1]} {form}", entity.name) == "same"
    opens = OPENS_SENTENCE.search(text, max(0, before.start() - 6), before.start())
    return bool(before[2] or opens or before[1] == "I" or " " in form or form == without_article(entity.name))
