"""From what a model claims about a scene to proposals, each with a located quote and a computed confidence."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence

from core.knowledge import verdicts
from core.knowledge.claims import Weighed, weigh_claim
from core.knowledge.evidence import Assertion
from core.knowledge.names import Names
from core.knowledge.reading import Sentence, read_scene
from core.knowledge.resolution import merges, newcomers
from core.knowledge.rules import plainly_stated
from core.knowledge.values import trade_word
from core.knowledge.verdicts import SURE, Verdict
from core.story.base import fingerprint
from core.story.chapter import Chapter, Scene
from core.story.facts import Claim, Entity, Proposal, Sighting
from core.story.relations import ALSO_CALLED, APPEARS_IN, RELATIONS, STATUS


def propose_chapter(
    chapter: Chapter, known: Sequence[Names], replies: Sequence[tuple[Sequence[Sighting], Sequence[Claim]]]
) -> list[Proposal]:
    """Scene by scene, each with the names known before the chapter and those that earlier scenes brought in."""
    proposals: list[Proposal] = []
    for scene, names, (sightings, claims) in zip(chapter.scenes, known, replies, strict=True):
        sure = [found.as_fact(chapter.number, "approved") for found in proposals if found.confidence >= SURE]
        proposals += propose(chapter.id, scene, names.extended(sure), sightings, claims)
    return proposals


def propose(
    chapter_id: int,
    scene: Scene,
    known: Names,
    sightings: Sequence[Sighting] = (),
    claims: Sequence[Claim] = (),
    relations: Container[str] = RELATIONS,
) -> list[Proposal]:
    """The model's claims, and what rules find of `relations`. What is said twice is proposed once, at its best."""
    new = newcomers(scene.text, known, sightings, claims)
    names = known.including(new)
    sentences = read_scene(scene, names)
    cited = (claim for claim in dict.fromkeys(claims) if 1 <= claim.sentence <= len(sentences))
    claimed = [weighed for claim in cited for weighed in weigh_claim(claim, sentences, names)]
    unproven = {entity for entity, stands in new.items() if not stands}
    unproven -= _ends(weighed for weighed in claimed if weighed[2].confidence >= verdicts.PLAUSIBLE)
    found = [*_by_rule(sentences, names, claimed, unproven, relations), *claimed]
    unproven -= _ends(weighed for weighed in found if weighed[2].confidence >= verdicts.PLAUSIBLE)
    for merge in merges([entity for entity in new if entity not in unproven], known, sightings):
        naming = (sentence for sentence in sentences if any(r.entity == merge.newcomer for r in sentence.references))
        if sentence := next(naming, None):
            found.append((Assertion(merge.known, ALSO_CALLED, merge.newcomer), sentence, merge.verdict))
    unsettled = {entity for entity, stands in new.items() if not stands}
    unsettled -= _ends(weighed for weighed in found if weighed[2].confidence >= SURE)
    best: dict[str, Proposal] = {}
    for assertion, sentence, verdict in [*_appearances(scene, sentences, unsettled), *found]:
        proposal = _proposal(chapter_id, scene, _oriented(assertion, new), sentence, verdict)
        if proposal.id not in best or _outweighs(proposal, best[proposal.id]):
            best[proposal.id] = proposal
    return sorted(best.values(), key=lambda proposal: (proposal.paragraph, proposal.id))


def _ends(found: Iterable[Weighed]) -> set[Entity]:
    return {end for assertion, _, _ in found for end in (assertion.subject, assertion.target) if end}


def _by_rule(
    sentences: Sequence[Sentence],
    names: Names,
    claimed: Sequence[Weighed],
    unproven: Collection[Entity],
    relations: Container[str],
) -> Iterator[Weighed]:
    """Rules build on no name that only a failed claim brought in, and leave a trade to the model's fuller words."""
    trades = {
        (assertion.subject, trade_word(assertion.value))
        for assertion, _, verdict in claimed
        if assertion.relation == "occupation" and assertion.value and verdict.confidence >= SURE
    }
    for sentence in sentences:
        for assertion in plainly_stated(sentence, names, relations):
            founded = assertion.relation == ALSO_CALLED or not {assertion.subject, assertion.target} & set(unproven)
            if founded and (assertion.subject, assertion.value) not in trades:
                yield assertion, sentence, verdicts.STATED


def _appearances(scene: Scene, sentences: Sequence[Sentence], unsettled: Collection[Entity]) -> Iterator[Weighed]:
    """A new thing with a common name, such as "door", enters the canon only through a fact about it."""
    for sentence in sentences:
        for reference in sentence.references:
            if not reference.pronoun and reference.entity not in unsettled:
                yield Assertion(reference.entity, APPEARS_IN, value=f"scene {scene.id}"), sentence, verdicts.NAMED


def _outweighs(proposal: Proposal, other: Proposal) -> bool:
    """Of equal statements the first is quoted, unless the fact can change back: then the last says how things stand."""
    relation = RELATIONS[proposal.relation_type]
    later = relation.changes and relation.name != STATUS and proposal.paragraph > other.paragraph
    return proposal.confidence > other.confidence or (proposal.confidence == other.confidence and later)


def _oriented(assertion: Assertion, new: Collection[Entity]) -> Assertion:
    """A mutual fact has one spelling, and a merge keeps the name that the book already knows."""
    subject, target = assertion.subject, assertion.target
    if target is None:
        return assertion
    if assertion.relation == ALSO_CALLED:
        swap = (subject in new, -len(subject.name), subject) > (target in new, -len(target.name), target)
    else:
        swap = RELATIONS[assertion.relation].mutual and subject > target
    return Assertion(target, assertion.relation, subject) if swap else assertion


def _proposal(chapter_id: int, scene: Scene, assertion: Assertion, sentence: Sentence, verdict: Verdict) -> Proposal:
    subject, target = assertion.subject, assertion.target
    return Proposal(
        id=fingerprint(scene.id, subject.id, assertion.relation, target.id if target else assertion.value),
        entity_type=subject.type,
        entity_name=subject.name,
        relation_type=assertion.relation,
        target_type=target.type if target else None,
        target_entity=target.name if target else None,
        value=assertion.value,
        chapter_id=chapter_id,
        scene=scene.number,
        paragraph=sentence.paragraph,
        evidence_quote=sentence.text,
        flashback=scene.flashback,
        story_time=scene.card.time if scene.card else "",
        confidence=verdict.confidence,
        reasons=verdict.reasons,
    )
