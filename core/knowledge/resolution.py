"""Settle who the names in a scene are: exactly, then by rule, then on the model's word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.knowledge.evidence import Verdict
from core.knowledge.names import Names
from core.knowledge.naming import bare, compare_names
from core.knowledge.people import find_people, find_proper_names
from core.story.facts import Claim, Entity, Sighting
from core.story.relations import RELATIONS, EntityType
from core.text.mentions import Matcher

_BY_RULE = Verdict(0.95, "one name is a fuller form of the other, and fits nobody else")
_BY_BOTH = Verdict(0.92, "the forms of the names fit nobody else, and the model takes them for one")
_UNSURE = Verdict(0.65, "the names could be one person's, but could be a relative's")
_BY_MODEL = Verdict(0.6, "the model takes them for one, and the text does not say so plainly")
_DIFFERENT = Verdict(0.1, "the titles or given names tell them apart")
_NO_NAME = re.compile(r"(?:i|me|you|he|him|his|she|her|it|we|they|them|none|nobody|unknown|[他她它我你]们?)", re.I)
_LONGEST_NAME = 6


@dataclass(frozen=True)
class Merge:
    known: Entity
    newcomer: Entity
    verdict: Verdict


def newcomers(text: str, names: Names, sightings: Sequence[Sighting], claims: Sequence[Claim]) -> list[Entity]:
    """The entities that the scene names and the canon does not know. A name that the text lacks is dropped."""
    offered: list[tuple[str, EntityType]] = [(name, "Character") for name in sorted(find_people(text), key=len)[::-1]]
    offered += [(sighting.name, sighting.type) for sighting in sightings]
    for claim in claims:
        relation = RELATIONS[claim.relation]
        offered.append((claim.subject, relation.subjects[0]))
        offered += [(claim.object, kind) for kind in relation.targets[:1]]
    found: list[Entity] = []
    proper = find_proper_names(text)
    for name, kind in dict.fromkeys(offered):
        spelled = _as_written(name, text)
        if spelled and not names.resolve(spelled) and _can_be(spelled, kind, text, proper):
            found.append(Entity(kind, spelled))
            names = names.including(found[-1:])
    return found


def merges(new: Sequence[Entity], known: Names, sightings: Sequence[Sighting]) -> Iterator[Merge]:
    """For each newcomer, the known entity that it may be. When unsure, the merge is only proposed."""
    same_as = {bare(sighting.name).casefold(): sighting.same_as for sighting in sightings}
    for newcomer in new:
        guess = known.resolve(same_as.get(newcomer.name.casefold(), ""))
        people = sorted(entity for entity in known.identities if entity.type == newcomer.type == "Character")
        likeness = {person: compare_names(newcomer.name, person.name) for person in people}
        alike = {known.canonical(person): like for person, like in likeness.items() if like in ("same", "maybe")}
        if len(alike) == 1:
            ((person, like),) = alike.items()
            agreed = guess is not None and known.canonical(guess) == person
            yield Merge(person, newcomer, _BY_RULE if like == "same" else _BY_BOTH if agreed else _UNSURE)
        elif guess and guess.type == newcomer.type:
            yield Merge(guess, newcomer, _DIFFERENT if likeness.get(guess) == "different" else _BY_MODEL)


def _as_written(name: str, text: str) -> str | None:
    """The name as the text spells it: in lower case if it ever does, since a capital may only open a sentence."""
    name = re.sub(r"^(?:his|her|their|my) ", "", bare(name), flags=re.I)
    if _NO_NAME.fullmatch(name) or len(name.split()) > _LONGEST_NAME or len(name) < 2:
        return None
    return max((" ".join(text[m.start : m.end].split()) for m in Matcher([(name, 0)]).find_all(text)), default=None)


def _can_be(name: str, kind: EntityType, text: str, proper: Sequence[str]) -> bool:
    """A person has a proper name, or is "the" somebody. One only ever met after "in" or "at" is a place."""
    if kind != "Character" or not name.isascii():
        return True
    before = [word.lower() for word in re.findall(rf"(\w*)\W*\b{re.escape(name)}\b", text)]
    if name[0].islower():
        return bool(re.search(rf"\b[Tt]he {re.escape(name)} (?:said|asked|replied|nodded|smiled)", text))
    return not (name in proper and set(before) <= {"in", "at", "into"})
