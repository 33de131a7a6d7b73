"""Long books, made quickly: chapters go straight into the store, as the workflow would have left them."""

from core.book.chapters import Version
from core.story.base import fingerprint
from core.story.chapter import chapter_identifier, render_chapter
from core.story.facts import Proposal
from core.story.plan import SceneCard
from core.text.words import length


def card(chapter, scene, people=("Mara Voss",), beats=(), size=60):
    return SceneCard(id=f"{chapter}.{scene}", viewpoint=people[0], characters=people, beats=beats, target_length=size)


def proposal(chapter, scene, subject, relation, other, confidence=0.98):
    """`subject` is an Entity. `other` is one too, or a value."""
    ends = {"value": other} if isinstance(other, str) else {"target_type": other.type, "target_entity": other.name}
    return Proposal(
        id=fingerprint(chapter, scene, subject.id, relation, str(other)),
        entity_type=subject.type,
        entity_name=subject.name,
        relation_type=relation,
        chapter_id=chapter,
        scene=scene,
        paragraph=1,
        evidence_quote="So it was written.",
        confidence=confidence,
        reasons=(),
        **ends,
    )


def accept_chapter(project, number, scenes, summary, proposals=(), title="Untitled"):
    content, name = project.content, chapter_identifier(number)
    cards = [card(number, place) for place in range(1, len(scenes) + 1)]
    refs = {
        "draft_ref": content.save_text(render_chapter(title, scenes), "draft", name),
        "scene_drafts_ref": content.save_list_of_texts(scenes, "scenes", name),
        "chapter_plan_ref": content.save_json([each.model_dump() for each in cards], "chapter_plan", name),
        "summaries_ref": content.save_list_of_texts([summary], "summaries", name),
        "extracted_relationships_ref": content.save_json(
            [p.model_dump() for p in proposals], "extracted_relationships", name
        ),
    }
    version = Version(
        chapter_id=number,
        version=refs["draft_ref"]["version"],
        origin="draft",
        title=title,
        length=sum(map(length, scenes)),
        refs=refs,
    )
    project.chapters.record(version)
    project.chapters.accept(version)
