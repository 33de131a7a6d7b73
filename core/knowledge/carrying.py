"""Reading a chapter again, without losing what an earlier reading of it found."""

from collections.abc import Iterable, Iterator, Sequence

from core.knowledge.graph import GraphService
from core.knowledge.names import Names
from core.story.chapter import Chapter
from core.story.facts import Proposal
from core.story.position import Position
from core.story.relations import ALSO_CALLED, APPEARS_IN

_SURE = 0.9


def named_with(chapter: Chapter, graph: GraphService, earlier: Sequence[Proposal]) -> list[Names]:
    """For each scene, the names known before the chapter, and those that an earlier reading met up to that scene."""
    sure = [found.as_fact(chapter.number, "approved") for found in earlier if found.confidence >= _SURE]
    naming = [fact for fact in sure if fact.relation in (APPEARS_IN, ALSO_CALLED)]
    return [
        graph.get_names(scene.text, Position(chapter.number, 0), scene.card.characters if scene.card else ()).extended(
            [fact for fact in naming if fact.position.scene <= scene.number]
        )
        for scene in chapter.scenes
    ]


def carried_over(earlier: Sequence[Proposal], changed: Chapter) -> Iterator[Proposal]:
    """All that unchanged scenes gave. Of a changed scene, only its merges, and only while their quotes stand."""
    scenes = {scene.number: scene for scene in changed.scenes}
    for proposal in earlier:
        if proposal.scene not in scenes:
            yield proposal
        elif proposal.relation_type == ALSO_CALLED:
            blocks = enumerate(scenes[proposal.scene].paragraphs, 1)
            if number := next((number for number, text in blocks if proposal.evidence_quote in text), None):
                yield proposal.model_copy(update={"paragraph": number})


def combined(*readings: Iterable[Proposal]) -> list[Proposal]:
    """Each proposal once, on its best evidence, in telling order."""
    ranked = sorted((proposal for reading in readings for proposal in reading), key=lambda found: found.confidence)
    best = {proposal.id: proposal for proposal in ranked}
    return sorted(best.values(), key=lambda proposal: (proposal.scene, proposal.paragraph, proposal.id))
