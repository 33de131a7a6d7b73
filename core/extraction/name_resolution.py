"""Settle who the names in a scene are: as the model read them, or else by their form."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.extraction.new_people import find_people
from core.knowledge import confidence as verdicts
from core.knowledge.confidence import Verdict
from core.knowledge.name_forms import chinese_titled, compare_names, parse_name
from core.knowledge.name_index import Names
from core.story.facts import Entity


class Merge(NamedTuple):
    known: Entity
    alias: Entity
    verdict: Verdict


def new_people(text: str, names: Names) -> list[Entity]:
    """The people whom a text names and the canon does not know, found without a model. Full names come first."""
    families = {parse_name(entity.name).words[:1] for entity in names.identities if entity.type == "Character"}
    titled = [name for name, surname in chinese_titled(text).items() if (surname,) in families]
    offered = sorted(find_people(text), key=lambda name: (-len(name), name))
    found: list[Entity] = []
    for name in [*offered, *(name for name in titled if not _inside_a_name(name, text, names))]:
        if not (names.resolve(name) or names.could_be(name)):
            found.append(Entity("Character", name))
            names = names.including(found)
    return found


def merges_by_form(new: Sequence[Entity], known: Names) -> Iterator[Merge]:
    """For each new person, the known one whose name is a form of theirs. When unsure, the merge is only proposed."""
    for index, newcomer in enumerate(new):
        likeness = _likeness(newcomer, known.including(new[:index]))
        alike = [person for person, like in likeness.items() if like in ("same", "maybe")]
        only = len(alike) == 1
        alike = [person for person in alike if likeness[person] == "same"] or alike
        if len(alike) == 1:
            rivals = (other for other in new if other != newcomer and other.type == "Character")
            contested = not only or any(_contests(other, newcomer, alike[0]) for other in rivals)
            is_sure = likeness[alike[0]] == "same" and not contested
            yield Merge(alike[0], newcomer, verdicts.BY_RULE if is_sure else verdicts.ALIKE)


def are_told_apart(first: Entity, second: Entity) -> bool:
    """Whether two people's names are those of relatives or namesakes, as Mr. and Mrs. Bennet are."""
    related = set(parse_name(first.name).words) & set(parse_name(second.name).words)
    return first.type == "Character" and bool(related) and compare_names(first.name, second.name) == "different"


def _inside_a_name(name: str, text: str, names: Names) -> bool:
    start = text.index(name)
    return any(found.start < start + len(name) and start < found.end for found in names.mentions(text))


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
