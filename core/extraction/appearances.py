"""The proposals that say who is named in a scene, and which names are one. They need no model."""

from collections.abc import Iterable

from core.extraction.name_resolution import Merge, merges_by_form, new_people
from core.knowledge import confidence as verdicts
from core.knowledge.confidence import Verdict
from core.knowledge.name_index import Names
from core.knowledge.quotes import Located
from core.story.chapter import Scene
from core.story.facts import Entity, Proposal
from core.story.relations import ALSO_CALLED, APPEARS_IN
from core.text.paragraphs import sentence_spans


def cast_by_rules(chapter_id: int, scene: Scene, known: Names) -> list[Proposal]:
    """Who is named in a scene, new people included, and the merges that the forms of their names suggest."""
    new = new_people(scene.text, known)
    named = first_mentions(scene, known.including(new))
    return [*appearances(chapter_id, scene, named), *aliases(chapter_id, scene, merges_by_form(new, known), named)]


def first_mentions(scene: Scene, names: Names) -> dict[Entity, Located]:
    """The sentence that first names each entity."""
    found: dict[Entity, Located] = {}
    for number, paragraph in enumerate(scene.paragraphs, 1):
        for mention in names.mentions(paragraph):
            if mention.value not in found:
                spans = [
                    span for span in sentence_spans(paragraph) if span[0] < mention.end and mention.start < span[1]
                ]
                found[mention.value] = Located(number, paragraph[spans[0][0] : spans[-1][1]])
    return found


def appearances(chapter_id: int, scene: Scene, named: dict[Entity, Located]) -> list[Proposal]:
    return [proposal(chapter_id, scene, each, APPEARS_IN, None, at, verdicts.NAMED) for each, at in named.items()]


def aliases(chapter_id: int, scene: Scene, merges: Iterable[Merge], named: dict[Entity, Located]) -> list[Proposal]:
    """Each merge, quoting the sentence that first has the alias, or else the other name."""
    return [
        proposal(chapter_id, scene, known, ALSO_CALLED, alias, at, verdict)
        for known, alias, verdict in merges
        if (at := named.get(alias) or named.get(known))
    ]


def proposal(
    chapter_id: int,
    scene: Scene,
    subject: Entity,
    relation: str,
    target: Entity | None,
    at: Located,
    verdict: Verdict,
    **details: object,
) -> Proposal:
    """A proposal from this scene, with its id. `details` are its other fields."""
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
        confidence=verdict.confidence,
        reasons=verdict.reasons,
    ).placed(chapter_id, scene.id, **details)
