"""Find who is named in one scene, who of them is new, and which names are one person's. It needs no model.

This serves an edited scene, and completes a model's reply. A whole imported book goes through `cast`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from core.knowledge import confidence
from core.knowledge.confidence import Rating
from core.knowledge.evidence import Evidence
from core.knowledge.name_forms import compare_names, find_chinese_titled_names, parse_name
from core.knowledge.name_index import NameIndex
from core.languages.en.scene_cast_words import ALSO_GIVEN_NAMES, HUMAN_VERBS, MONTHS_AND_NAMES, NOT_NAMES, SPEECH_VERBS
from core.languages.en.titles import COMMON_TITLES, TITLES
from core.story.chapter import Scene
from core.story.facts import Entity, Proposal
from core.story.relations import ALSO_CALLED, APPEARS_IN
from core.text.quotes import sentences_around

_WORD = r"[A-ZÀ-Þ][a-zß-ÿ]+(?:[A-Z][a-z]+|-[A-Za-z][a-z]+)?|[OD]['’][A-Z][a-z]+"
_TITLE = "|".join(title.title() for title in COMMON_TITLES)
_NAME = rf"(?:(?:Mr|Mrs|Ms|Dr|Mme|Prof|Capt|Rev)\. )?(?:{_WORD})(?: (?:{_WORD})){{0,3}}"
_PERSON = (
    rf"\b(?:(?=(?:{_TITLE})\.? [A-Z])({_NAME})|({_NAME})(?= (?:had |has )?(?:{HUMAN_VERBS}|was dead|was killed)\b)"
    rf"|(?:{SPEECH_VERBS}) ({_NAME}))"
)


class NameMerge(NamedTuple):
    """A proposal that `alias` is another name for a `known` entity."""

    known: Entity
    alias: Entity
    rating: Rating


def find_scene_cast(chapter_id: int, scene: Scene, known: NameIndex) -> list[Proposal]:
    """Propose who is named in a scene, new people included, and the merges that their names suggest."""
    new = find_new_people(scene.text, known)
    named = first_mentions(scene, known.including(new))
    return [
        *appearance_proposals(chapter_id, scene, named),
        *alias_proposals(chapter_id, scene, merges_by_form(new, known), named),
    ]


def first_mentions(scene: Scene, names: NameIndex) -> dict[Entity, Evidence]:
    """Find the sentence that first names each entity in a scene."""
    found: dict[Entity, Evidence] = {}
    for number, paragraph in enumerate(scene.paragraphs, 1):
        for mention in names.mentions(paragraph):
            if mention.value not in found:
                found[mention.value] = Evidence(number, sentences_around((mention.start, mention.end), paragraph))
    return found


def appearance_proposals(chapter_id: int, scene: Scene, named: dict[Entity, Evidence]) -> list[Proposal]:
    """Propose that each of the `named` appears in the scene."""
    return [
        make_proposal(chapter_id, scene, each, APPEARS_IN, None, at, confidence.NAMED) for each, at in named.items()
    ]


def alias_proposals(
    chapter_id: int, scene: Scene, merges: Iterable[NameMerge], named: dict[Entity, Evidence]
) -> list[Proposal]:
    """Propose each merge, quoting the sentence that first has the alias, or else the other name."""
    return [
        make_proposal(chapter_id, scene, known, ALSO_CALLED, alias, at, rating)
        for known, alias, rating in merges
        if (at := named.get(alias) or named.get(known))
    ]


def make_proposal(
    chapter_id: int,
    scene: Scene,
    subject: Entity,
    relation: str,
    target: Entity | None,
    at: Evidence,
    rating: Rating,
    **details: object,
) -> Proposal:
    """Make a proposal from this scene, with its id. `details` are its other fields."""
    return Proposal(
        id="",
        entity_type=subject.type,
        entity_name=subject.name,
        relation_type=relation,
        target_type=target.type if target else None,
        target_entity=target.name if target else None,
        chapter_id=chapter_id,
        scene=scene.number,
        paragraph=at.paragraph,
        evidence_quote=at.text,
        flashback=scene.flashback,
        story_time=scene.card.time if scene.card else "",
        confidence=rating.confidence,
        reasons=rating.reasons,
    ).placed(chapter_id, scene.id, **details)


def find_new_people(text: str, names: NameIndex) -> list[Entity]:
    """Find the people whom a text names and the canon does not know. Full names come first."""
    families = {parse_name(entity.name).words[:1] for entity in names.identities if entity.type == "Character"}
    titled = [name for name, surname in find_chinese_titled_names(text).items() if (surname,) in families]
    offered = sorted(find_person_names(text), key=lambda name: (-len(name), name))
    found: list[Entity] = []
    for name in [*offered, *(name for name in titled if not _inside_a_name(name, text, names))]:
        if not (names.resolve(name) or names.could_be(name)):
            found.append(Entity("Character", name))
            names = names.including(found)
    return found


def merges_by_form(new: Sequence[Entity], known: NameIndex) -> Iterator[NameMerge]:
    """Match each new person to the known one whose name is a form of theirs. An unsure match is rated for review."""
    for index, newcomer in enumerate(new):
        likeness = _likeness(newcomer, known.including(new[:index]))
        alike = [person for person, like in likeness.items() if like in ("same", "maybe")]
        only = len(alike) == 1
        alike = [person for person in alike if likeness[person] == "same"] or alike
        if len(alike) == 1:
            rivals = (other for other in new if other != newcomer and other.type == "Character")
            contested = not only or any(_contests(other, newcomer, alike[0]) for other in rivals)
            is_sure = likeness[alike[0]] == "same" and not contested
            yield NameMerge(alike[0], newcomer, confidence.BY_RULE if is_sure else confidence.ALIKE)


def are_told_apart(first: Entity, second: Entity) -> bool:
    """Whether two people's names are those of relatives or namesakes, as Mr. and Mrs. Bennet are."""
    related = set(parse_name(first.name).words) & set(parse_name(second.name).words)
    return first.type == "Character" and bool(related) and compare_names(first.name, second.name) == "different"


def _inside_a_name(name: str, text: str, names: NameIndex) -> bool:
    start = text.index(name)
    return any(found.start < start + len(name) and start < found.end for found in names.mentions(text))


def _likeness(newcomer: Entity, known: NameIndex) -> dict[Entity, str]:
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
    """Whether these are two full names with neither inside the other, as Fred Smith and Fred Jones."""
    a, b = parse_name(first.name), parse_name(second.name)
    whole = min(len(a.words), len(b.words)) > 1 and not a.unspaced
    return whole and a.words[0] == b.words[0] and compare_names(first.name, second.name) == "unrelated"


def _contests(other: Entity, newcomer: Entity, person: Entity) -> bool:
    """Whether another newcomer could be that person too, and cannot be this one."""
    apart = _namesakes(other, newcomer) or compare_names(other.name, newcomer.name) == "different"
    return apart and compare_names(other.name, person.name) in ("same", "maybe")


def _is_surname_of(person: Entity, newcomer: Entity) -> bool:
    """Whether a person is known only by the newcomer's surname.

    Someone known as "Hale" or "Miss Hale" need not be the first Hale who turns up with a given name.
    """
    short, full = parse_name(person.name), parse_name(newcomer.name)
    return len(full.words) > 1 and short.words == full.words[-1:] and not short.unspaced


def find_person_names(text: str) -> list[str]:
    """Find the English names in a text that have a title, or do what only people do."""
    names = (_trimmed(match[1] or match[2] or match[3]) for match in re.finditer(_PERSON, text))
    return [name for name in dict.fromkeys(names) if _is_proper(name, text)]


def _trimmed(name: str) -> str:
    words = name.split()
    if len(words) == 2 and words[0] in ALSO_GIVEN_NAMES:
        return name
    while words and (words[0].lower() in NOT_NAMES or (words[0] in MONTHS_AND_NAMES and len(words) > 2)):
        words.pop(0)
    return " ".join(words)


def _is_proper(name: str, text: str) -> bool:
    """Whether a capitalised word is a name.

    A word that the text uses in lower case, and capitalises only to open a sentence, is common. So is an adverb.
    """
    if " " in name:
        return True
    if name.lower() in NOT_NAMES:
        return False
    lower = re.search(rf"\b{re.escape(name.lower())}\b", text) and not re.search(rf"[a-z] {re.escape(name)}\b", text)
    common = lower or re.search(r"(?:ing|ful|ent|ous|ive|et|ow|ual|ate|ed)ly$", name)
    return bool(name) and name.lower() not in TITLES and not common
