"""Read the canon as it stood at any point of the story."""

from typing import Any

from core.project import Project
from core.story.facts import Fact
from core.story.position import END, Position


def entities(project: Project, at: Position = END) -> list[dict[str, Any]]:
    listed = project.canon.graph().get_entities(at)
    return [{"name": entity.name, "type": entity.type, "aliases": aliases} for entity, aliases in listed.items()]


def facts(project: Project, at: Position = END) -> list[dict[str, Any]]:
    return [describe(fact) for fact in project.canon.graph().get_facts(at)]


def describe(fact: Fact) -> dict[str, Any]:
    return {
        "id": fact.id,
        "entity_type": fact.subject.type,
        "entity_name": fact.subject.name,
        "relation_type": fact.relation,
        "target_entity": fact.target.name if fact.target else None,
        "value": fact.value,
        "text": fact.sentence,
        "authority": fact.authority,
        "chapter": fact.position.chapter,
        "scene": fact.position.scene,
        "paragraph": fact.paragraph,
        "evidence_quote": fact.quote,
        "flashback": fact.flashback,
        "story_time": fact.story_time,
    }
