"""Settle who the names in a scene are: exactly, then by rule, then on the model's word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.knowledge import verdicts
from core.knowledge.names import Names
from core.knowledge.naming import TITLES, bare, chinese_titled, compare_names, parse_name
from core.knowledge.people import NOT_NAMES, find_aliases, find_people, is_proper
from core.knowledge.verdicts import Verdict
from core.story.facts import Claim, Entity, Sighting
from core.story.relations import ALSO_CALLED, RELATIONS, EntityType
from core.text.mentions import Matcher
from core.text.words import length, unspaced_count

_OWNER = re.compile(r"^(?:his|her|their|my|its|this|that) ", re.IGNORECASE)
_NOT_IN_A_NAME = re.compile(
    r"[,.;:!?\"“”，。；：！？](?<!Mr\.)(?<!Mrs\.)(?<!Ms\.)(?<!Dr\.)(?<!St\.)(?<!\b[A-Z]\.)|[他她它我你了是]|"
    r"\b(?:I|me|you|he|him|his|she|her|it|we|they|them|was|were|is|are|had|has|did|not|said|died|that|but|when)\b"
)
_NO_THING = frozenset(
    """breath step seat look glance turn moment time way place chance hand hands arm head eyes face voice temper mind
    heart life patience balance nerve sight count track hope courage lead risk idea feeling thing word""".split()  # noqa: SIM905
)
_DETERMINED = re.compile(r"\b(?:(?i:the|an?|his|her|their|my|its|this|that|some|\w+['’]s) (?:[\w-]+,? ){0,3}|about )\Z")
_ENTERED = re.compile(r"\bin(?:to)?\W{1,3}\Z", re.IGNORECASE)
_LEAD = 80
_LONGEST_NAME = 6


@dataclass(frozen=True)
class Merge:
    known: Entity
    newcomer: Entity
    verdict: Verdict


def plain_name(name: str) -> str:
    return _OWNER.sub("", bare(name))


def newcomers(text: str, names: Names, sightings: Sequence[Sighting], claims: Sequence[Claim]) -> dict[Entity, bool]:
    """The entities that the scene names and the canon does not know. A name that the text lacks is dropped.

    Each comes with whether it stands on its own. One that does not enters the canon only through a fact about it.
    """
    found: dict[Entity, bool] = {}
    for name, kind, vouched in dict.fromkeys(_offers(text, names, sightings, claims)):
        if names.resolve(plain := plain_name(name)) or names.could_be(plain):
            continue
        if (
            (spelled := _as_written(plain, text))
            and _can_be(spelled, kind, text)
            and not _swallows(spelled, kind, names)
        ):
            entity = Entity(kind, spelled)
            found[entity] = vouched and (kind == "Character" or not spelled[0].islower())
            names = names.including([entity])
    return found


def _offers(
    text: str, names: Names, sightings: Sequence[Sighting], claims: Sequence[Claim]
) -> Iterator[tuple[str, EntityType, bool]]:
    """The first offer of a name decides its type, and a full name comes before its short forms."""
    people = {*find_people(text), *(sighting.name for sighting in sightings if sighting.type == "Character")}
    others = [sighting for sighting in sightings if sighting.type != "Character"]
    yield from ((sighting.name, sighting.type, True) for sighting in others)
    yield from ((name, "Character", True) for name in sorted(people, key=lambda name: (-len(name), name)))
    families = {parse_name(entity.name).words[:1] for entity in names.identities if entity.type == "Character"}
    for name, surname in chinese_titled(text).items():
        if (surname,) in families and not _inside_a_name(name, text, names):
            yield name, "Character", True
    claimed: list[tuple[str, EntityType, bool]] = []
    for claim in sorted(claims, key=lambda claim: claim.relation == "KNOWS_ABOUT"):
        relation = RELATIONS[claim.relation]
        ends = filter(None, (names.resolve(claim.subject), names.resolve(claim.object)))
        kind = next((end.type for end in ends if claim.relation == ALSO_CALLED), relation.subjects[0])
        claimed.append((claim.subject, kind, False))
        if relation.targets:
            claimed.append((claim.object, kind if claim.relation == ALSO_CALLED else relation.targets[0], False))
    yield from sorted(claimed, key=lambda offer: -len(plain_name(offer[0])))
    yield from ((name, "Character", False) for name in find_aliases(text))


def _inside_a_name(name: str, text: str, names: Names) -> bool:
    start = text.index(name)
    return any(found.start < start + len(name) and start < found.end for found in names.mentions(text))


def merges(new: Sequence[Entity], known: Names, sightings: Sequence[Sighting]) -> Iterator[Merge]:
    """For each newcomer, the known entity that it may be. When unsure, the merge is only proposed."""
    same_as = {plain_name(sighting.name).casefold(): sighting.same_as for sighting in sightings}
    everyone = known.including(new)
    for index, newcomer in enumerate(new):
        guess = everyone.resolve(same_as.get(newcomer.name.casefold(), ""))
        guess = guess if guess and guess != newcomer and guess.type == newcomer.type else None
        likeness = _likeness(newcomer, known.including(new[:index]))
        alike = [person for person, like in likeness.items() if like in ("same", "maybe")]
        only = len(alike) == 1
        alike = [person for person in alike if likeness[person] == "same"] or alike
        agreed = guess is not None and alike == [known.canonical(guess)]
        if len(alike) == 1 and (agreed or not guess):
            rivals = (other for other in new if other != newcomer and other.type == "Character")
            contested = not only or any(_contests(other, newcomer, alike[0]) for other in rivals)
            by_rule = likeness[alike[0]] == "same"
            verdict = verdicts.BY_RULE if by_rule else verdicts.BY_BOTH if agreed else verdicts.ALIKE
            yield Merge(alike[0], newcomer, verdicts.ALIKE if contested else verdict)
        elif guess:
            apart = likeness.get(known.canonical(guess)) == "different"
            yield Merge(guess, newcomer, verdicts.DIFFERENT if apart else verdicts.BY_MODEL)


def _likeness(newcomer: Entity, known: Names) -> dict[Entity, str]:
    """How the newcomer's name compares with each person's. One name that tells them apart outweighs the rest."""
    compared: dict[Entity, set[str]] = {}
    for entity in sorted(known.identities):
        if entity.type == newcomer.type == "Character":
            like = "different" if _namesakes(newcomer, entity) else compare_names(newcomer.name, entity.name)
            if like == "same" and _is_surname_of(entity, newcomer):
                like = "maybe"
            # Miss Lucas may be Mrs. Collins too, so only a name with a word in common tells against an alias.
            related = set(parse_name(entity.name).words) & set(parse_name(newcomer.name).words)
            if related or like != "different" or entity == known.canonical(entity):
                compared.setdefault(known.canonical(entity), set()).add(like)
    order = ("different", "same", "maybe", "unrelated")
    return {person: min(likes, key=order.index) for person, likes in compared.items()}


def _namesakes(first: Entity, second: Entity) -> bool:
    """Two full names with neither inside the other, as Fred Smith and Fred Jones."""
    a, b = parse_name(first.name), parse_name(second.name)
    whole = min(len(a.words), len(b.words)) > 1 and not a.unspaced
    return whole and a.words[0] == b.words[0] and compare_names(first.name, second.name) == "unrelated"


def _contests(other: Entity, newcomer: Entity, person: Entity) -> bool:
    """Whether another newcomer could be that person too, and cannot be this one."""
    apart = _namesakes(other, newcomer) or compare_names(other.name, newcomer.name) == "different"
    return apart and compare_names(other.name, person.name) in ("same", "maybe")


def _is_surname_of(person: Entity, newcomer: Entity) -> bool:
    """Someone known as "Hale" or "Miss Hale" need not be the first Hale who turns up with a given name."""
    short, full = parse_name(person.name), parse_name(newcomer.name)
    return len(full.words) > 1 and short.words == full.words[-1:] and not short.unspaced


def _as_written(wanted: str, text: str) -> str | None:
    """The name as the text spells it: in lower case if it ever does, since a capital may only open a sentence."""
    if len(wanted) < 2 or length(wanted) > _LONGEST_NAME + unspaced_count(wanted) // 3 or _NOT_IN_A_NAME.search(wanted):
        return None
    spellings = {" ".join(text[found.start : found.end].split()) for found in Matcher([(wanted, 0)]).find_all(text)}
    return wanted if wanted in spellings and is_proper(wanted, text) else max(spellings, default=None)


def _can_be(name: str, kind: EntityType, text: str) -> bool:
    """A person has a proper name, or is "the" somebody who speaks. A thing has one, or follows "the" or its like."""
    if unspaced_count(name):
        return True
    words, escaped = name.split(), re.escape(name)
    if {words[0].lower(), words[-1].lower()} & {"and", "or", "to", "of", "in", "at", "on", "with", "the", "a"}:
        return False
    if re.search(r"(?<!\bof)(?<!\bon) (?:the|an?) ", name) and not words[-1][0].isupper():
        return False
    if name.lower() in NOT_NAMES and not name.islower():
        return False
    if kind != "Character":
        determined = any(map(_DETERMINED.search, _leads(name, text))) or re.search(r"\w['’]s \w", name)
        return words[-1] not in _NO_THING and bool(determined or (words[-1][0].isupper() and is_proper(name, text)))
    if name[0].islower():
        return bool(
            re.search(rf"\b[Tt]he {escaped} (?:said|asked|replied|nodded|smiled|was (?:none other|[A-Z]))", text)
        )
    if name.lower() in TITLES:
        return bool(re.search(rf"\b[Tt]he {escaped}\b(?!\.? [A-Z])", text))
    only_a_place = all(_ENTERED.search(lead) for lead in _leads(name, text))
    return words[-1][0].isupper() and is_proper(name, text) and not only_a_place


def _leads(name: str, text: str) -> Iterator[str]:
    """What comes just before each use of the name, so that no pattern need be compiled for it."""
    start = text.find(name)
    while start >= 0:
        end = start + len(name)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            yield text[max(0, start - _LEAD) : start]
        start = text.find(name, end)


def _swallows(name: str, kind: EntityType, names: Names) -> bool:
    """A copied phrase such as "Tom opened the door" would hide the known name inside it."""
    inside = [found for found in names.mentions(name) if found.value.type == "Character"]
    if not inside or kind == "Character":
        return bool(inside) and (bool(unspaced_count(name)) or " and " in name)
    return not (name.istitle() or name.startswith(("'s", "’s", "的"), inside[0].end))
