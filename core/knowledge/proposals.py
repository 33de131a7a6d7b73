"""From what a model claims about a scene to proposals, each with a located quote and a computed confidence."""

from collections.abc import Iterator, Sequence

from core.knowledge.evidence import MISFIT, STATED, Assertion, Verdict, types_fit, weigh
from core.knowledge.names import Names
from core.knowledge.people import find_proper_names
from core.knowledge.reading import Sentence, read_scene
from core.knowledge.resolution import merges, newcomers
from core.knowledge.rules import plainly_stated
from core.knowledge.values import normalise
from core.story.base import fingerprint
from core.story.chapter import Chapter, Scene
from core.story.facts import Claim, Entity, Proposal, Sighting
from core.story.relations import ALSO_CALLED, APPEARS_IN, RELATIONS

_NAMED = Verdict(0.98, "the name occurs in the quote")
_SURE = 0.9
_Weighed = tuple[Assertion, Sentence, Verdict]


def propose_chapter(
    chapter: Chapter, known: Sequence[Names], replies: Sequence[tuple[Sequence[Sighting], Sequence[Claim]]]
) -> list[Proposal]:
    """Scene by scene, each with the names known before the chapter and those that earlier scenes brought in."""
    proposals: list[Proposal] = []
    for scene, names, (sightings, claims) in zip(chapter.scenes, known, replies, strict=True):
        sure = [found.as_fact(chapter.number, "approved") for found in proposals if found.confidence >= _SURE]
        proposals += propose(chapter.id, scene, names.extended(sure), sightings, claims)
    return proposals


def propose(
    chapter_id: int, scene: Scene, known: Names, sightings: Sequence[Sighting] = (), claims: Sequence[Claim] = ()
) -> list[Proposal]:
    """The model's claims and what rules find. Something that is said twice is proposed once, on its best evidence."""
    new = newcomers(scene.text, known, sightings, claims)
    names = known.including(new)
    sentences = read_scene(scene, names)
    weighed: list[_Weighed] = [
        *_appearances(scene, sentences, new),
        *((found, sentence, STATED) for sentence in sentences for found in plainly_stated(sentence, names)),
        *(_weigh_claim(claim, sentences, names) for claim in claims if 1 <= claim.sentence <= len(sentences)),
    ]
    for merge in merges(new, known, sightings):
        naming = (sentence for sentence in sentences if any(r.entity == merge.newcomer for r in sentence.references))
        if sentence := next(naming, None):
            weighed.append((Assertion(merge.known, ALSO_CALLED, merge.newcomer), sentence, merge.verdict))
    best: dict[str, Proposal] = {}
    for assertion, sentence, verdict in weighed:
        proposal = _proposal(chapter_id, scene, _oriented(assertion, new), sentence, verdict)
        if proposal.id not in best or proposal.confidence > best[proposal.id].confidence:
            best[proposal.id] = proposal
    return sorted(best.values(), key=lambda proposal: (proposal.paragraph, proposal.id))


def _appearances(scene: Scene, sentences: Sequence[Sentence], new: Sequence[Entity]) -> Iterator[_Weighed]:
    """A new thing with a common name, such as "door", enters the canon only through a fact about it."""
    proper = find_proper_names(scene.text)
    common = {entity for entity in new if entity.type != "Character" and entity.name.isascii()}
    for sentence in sentences:
        for reference in sentence.references:
            if not reference.pronoun and (reference.entity not in common or reference.entity.name in proper):
                yield Assertion(reference.entity, APPEARS_IN, value=f"scene {scene.id}"), sentence, _NAMED


def _weigh_claim(claim: Claim, sentences: Sequence[Sentence], names: Names) -> _Weighed:
    """The sentence that the model cites is only a hint: another that states the claim outright is taken instead."""
    relation, cited = RELATIONS[claim.relation], sentences[claim.sentence - 1]
    subject = names.resolve(claim.subject) or Entity(relation.subjects[0], claim.subject)
    if relation.targets:
        target = names.resolve(claim.object) or Entity(relation.targets[0], claim.object)
        assertion = Assertion(subject, relation.name, target)
    else:
        assertion = Assertion(subject, relation.name, value=normalise(relation.name, claim.object))
    if not types_fit(assertion):
        return (
            Assertion(subject, relation.name, assertion.target, None if relation.targets else claim.object),
            cited,
            MISFIT,
        )
    verdict = weigh(assertion, cited, names)
    if verdict is not STATED:
        for sentence in sentences:
            if weigh(assertion, sentence, names) is STATED:
                return assertion, sentence, STATED
    return assertion, cited, verdict


def _oriented(assertion: Assertion, new: Sequence[Entity]) -> Assertion:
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
    checked = ("the names resolve and occur there", "the types fit") if verdict.confidence >= 0.7 else ()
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
        reasons=("the quote is in the text", *checked, verdict.reason),
    )
