"""Gives an imported book what a model or its author would have supplied: facts, scene cards, sheets, lore, rules."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from core.operations import lore, review
from core.project import Project
from core.story.base import fingerprint
from core.story.chapter import chapter_identifier
from core.story.facts import Proposal
from core.story.plan import Character
from core.story.relations import APPEARS_IN, EntityType
from planting.books import Passage
from planting.recipes import Given

_TYPES: dict[str, EntityType] = {
    "name": "Character",
    "other": "Character",
    "item": "Item",
    "place": "Location",
    "other_place": "Location",
    "secret": "Concept",
    "cause": "Event",
    "effect": "Event",
}


def give(project: Project, passages: Sequence[Passage]) -> None:
    _describe_world(project, [passage for passage in passages if passage.step.into])
    by_chapter: dict[int, list[Passage]] = defaultdict(list)
    for passage in passages:
        if passage.step.facts or passage.step.card:
            by_chapter[passage.places[0].chapter].append(passage)
    given = [name for number, found in sorted(by_chapter.items()) for name in _accept_again(project, number, found)]
    if given:
        review.decide(project, review.Filter(ids=given), "approved")


def _describe_world(project: Project, passages: Sequence[Passage]) -> None:
    story = project.story.load()
    cast, rules = {character.name: character for character in story.cast}, list(story.bible.world_rules)
    for passage in passages:
        text = passage.texts[0]
        if passage.step.into == "lore":
            lore.add(project, {"type": "Item", "title": passage.slots["item"], "content_md": text})
        elif passage.step.into == "sheet":
            cast[passage.slots["name"]] = Character(name=passage.slots["name"], description=text)
        else:
            rules.append(text)
    if passages:
        bible = story.bible.model_copy(update={"world_rules": tuple(rules)})
        project.story.commit(story.model_copy(update={"bible": bible, "cast": tuple(cast.values())}))


def _accept_again(project: Project, number: int, passages: Sequence[Passage]) -> list[str]:
    """Accept a version of the chapter with the same prose, and more proposals and fuller cards. Returns their ids."""
    slot, content = project.chapters.by_number(number), project.content
    version = project.chapters.version(slot)
    cards = content.load_json(version.refs["chapter_plan_ref"])
    proposals: dict[str, Proposal] = {}
    for passage in passages:
        card = cards[passage.places[0].scene - 1]
        _fill_card(card, passage)
        for fact in passage.step.facts:
            for each in (fact, *((end, APPEARS_IN, "") for end in fact[::2] if end and fact[1] != "CAUSES")):
                proposal = _proposal(passage, each, slot.id, card["id"])
                proposals[proposal.id] = proposal
    by_rules = content.load_json(version.refs["extracted_relationships_ref"])
    listed = [*by_rules, *(proposal.model_dump() for proposal in proposals.values())]
    name = chapter_identifier(slot.id)
    refs = version.refs | {
        "chapter_plan_ref": content.save_json(cards, "chapter_plan", name),
        "extracted_relationships_ref": content.save_json(listed, "extracted_relationships", name),
    }
    fuller = version.model_copy(update={"version": version.version + 1, "refs": refs})
    project.chapters.record(fuller)
    project.chapters.accept(fuller)
    return list(proposals)


def _fill_card(card: dict[str, Any], passage: Passage) -> None:
    for key, value in passage.step.card.items():
        card[key] = value.format_map(passage.slots) if isinstance(value, str) else value
    people = [passage.slots[subject] for subject, _, _ in passage.step.facts if _TYPES[subject] == "Character"]
    card["characters"] = list(dict.fromkeys(people if passage.own_scene else [*card["characters"], *people]))


def _proposal(passage: Passage, fact: Given, chapter_id: int, scene_id: str) -> Proposal:
    subject, relation, target = fact
    place, slots = passage.places[0], passage.slots
    return Proposal(
        id=fingerprint("given", scene_id, slots[subject], relation, slots.get(target, "")),
        entity_type=_TYPES[subject],
        entity_name=slots[subject],
        relation_type=relation,
        target_type=_TYPES.get(target),
        target_entity=slots.get(target),
        value=None if target else f"scene {scene_id}",
        chapter_id=chapter_id,
        scene=place.scene,
        paragraph=place.number,
        evidence_quote=place.text,
        flashback=bool(passage.step.card.get("flashback")),
        story_time=str(passage.step.card.get("time", "")),
        confidence=0.98,
        reasons=(),
    )
