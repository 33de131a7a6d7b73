"""Reading a changed chapter again, without losing what an earlier reading found and the change left standing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from core.knowledge.graph import GraphService
from core.knowledge.names import Names
from core.knowledge.naming import compare_names
from core.knowledge.proposals import propose
from core.knowledge.reading import scene_sentences
from core.knowledge.verdicts import SURE
from core.story.base import fingerprint
from core.story.chapter import Chapter, Scene
from core.story.facts import Claim, Fact, Proposal, Sighting
from core.story.position import Position
from core.story.relations import ALSO_CALLED, APPEARS_IN
from core.text.layout import one_line, sentences

_NAMING = (APPEARS_IN, ALSO_CALLED)


@dataclass(frozen=True)
class ReadScene:
    """A scene as it was, and what was found in it. `by_rules` if that was an import's reading of the whole book."""

    scene: Scene
    proposals: Sequence[Proposal]
    by_rules: bool = False


@dataclass
class _Standing:
    """What is left of earlier readings: proposals that hold as they are, and what must be weighed again."""

    kept: list[Proposal] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)


def read_scenes(chapter: Chapter, proposals: Sequence[Proposal], *, by_rules: bool) -> list[ReadScene]:
    return [ReadScene(scene, [p for p in proposals if p.scene == scene.number], by_rules) for scene in chapter.scenes]


def naming(proposals: Iterable[Proposal], chapter: int) -> list[Fact]:
    """The facts among these that surely bring in a name."""
    sure = (found for found in proposals if found.relation_type in _NAMING and found.confidence >= SURE)
    return [found.as_fact(chapter, "approved") for found in sure]


def named_with(chapter: Chapter, graph: GraphService, earlier: Sequence[Proposal]) -> list[Names]:
    """For each scene, the names known before the chapter, and those that an earlier reading met up to that scene."""
    return [
        _names(chapter, scene, graph, naming((p for p in earlier if p.scene <= scene.number), chapter.number))
        for scene in chapter.scenes
    ]


def touched(scene: Scene, sources: Iterable[ReadScene]) -> list[int]:
    """The paragraphs that are new, or have a new neighbour: a "he" may mean another, and a death may be a dream."""
    known = {context for source in sources for context in _contexts(source.scene)}
    return [number for number, context in enumerate(_contexts(scene), 1) if context not in known]


def paragraph_ids(scene: Scene) -> list[str]:
    """An id stays the same for as long as its paragraph is not touched."""
    return [fingerprint(context, size=8) for context in _contexts(scene)]


def reread(
    chapter: Chapter, sources: Sequence[Sequence[ReadScene]], graph: GraphService, pending: Sequence[Fact] = ()
) -> list[Proposal]:
    """By rules alone. `sources` has, for each scene, those that its text came from, the closest first.

    `pending` are facts that name people and things, from earlier in the same change, and so not in the graph yet.
    """
    proposals: list[Proposal] = []
    for scene, kin in zip(chapter.scenes, sources, strict=True):
        standing = _standing(chapter.id, scene, kin)
        found = {proposal.id: proposal for proposal in reversed(standing.kept)}
        if changed := touched(scene, kin):
            names = _names(chapter, scene, graph, [*pending, *naming([*proposals, *standing.kept], chapter.number)])
            fresh = propose(chapter.id, scene, names, standing.sightings, standing.claims)
            if kin and kin[0].by_rules:
                fresh = _near(fresh, changed, kin[0].proposals, names)
            found |= {proposal.id: proposal for proposal in fresh}
        proposals += found.values()
    return combined(proposals)


def combined(*readings: Iterable[Proposal]) -> list[Proposal]:
    """Each proposal once, on its best evidence, in telling order."""
    ranked = sorted((proposal for reading in readings for proposal in reading), key=lambda found: found.confidence)
    best = {proposal.id: proposal for proposal in ranked}
    return sorted(best.values(), key=lambda proposal: (proposal.scene, proposal.paragraph, proposal.id))


def locate(quote: str, scene: Scene) -> tuple[int, str] | None:
    """The paragraph that has the quote, and how it is spelt there. Lines may have been wrapped anew."""
    spelling = re.compile(r"\s+".join(map(re.escape, quote.split())))
    places = ((number, spelling.search(text)) for number, text in enumerate(scene.paragraphs, 1))
    return next(((number, found[0]) for number, found in places if found), None)


def _names(chapter: Chapter, scene: Scene, graph: GraphService, more: Sequence[Fact]) -> Names:
    present = scene.card.characters if scene.card else ()
    return graph.get_names(scene.text, Position(chapter.number, 0), present).extended(more)


def _contexts(scene: Scene) -> list[tuple[str, str, str]]:
    """Each paragraph between its neighbours."""
    blocks = ["", *map(one_line, scene.paragraphs), ""]
    return list(zip(blocks, blocks[1:], blocks[2:], strict=False))


def _standing(chapter_id: int, scene: Scene, sources: Sequence[ReadScene]) -> _Standing:
    standing, contexts, told = _Standing(), _contexts(scene), scene_sentences(scene)
    numbers = {context: number for number, context in reversed(list(enumerate(contexts, 1)))}
    for source in sources:
        before = _contexts(source.scene)
        for proposal in source.proposals:
            same = proposal.paragraph if before == contexts else numbers.get(before[proposal.paragraph - 1])
            place = _place(proposal, scene, same)
            settled = same and (before == contexts or source.by_rules or _names_its_subject(proposal))
            if place and (settled or proposal.relation_type in _NAMING):
                moved = {"scene": scene.number, "paragraph": place[0], "evidence_quote": place[1]}
                standing.kept.append(proposal.placed(chapter_id, scene.id, flashback=scene.flashback, **moved))
            elif place:
                standing.claims += _as_claims(proposal, place[1], told)
            elif proposal.relation_type == APPEARS_IN and source is sources[0]:
                standing.sightings.append(Sighting(proposal.entity_name, proposal.entity_type))
    return standing


def _place(proposal: Proposal, scene: Scene, paragraph: int | None) -> tuple[int, str] | None:
    """Where its evidence is now. Two forms of one name are evidence enough for a merge, in any sentence."""
    if paragraph and proposal.evidence_quote in scene.paragraphs[paragraph - 1]:
        return paragraph, proposal.evidence_quote
    if (found := locate(proposal.evidence_quote, scene)) or proposal.relation_type != ALSO_CALLED:
        return found
    alias = proposal.target_entity or ""
    if compare_names(proposal.entity_name, alias) in ("same", "maybe") and (found := locate(alias, scene)):
        return found[0], next(
            (each for each in sentences(scene.paragraphs[found[0] - 1]) if found[1] in each), found[1]
        )
    return None


def _names_its_subject(proposal: Proposal) -> bool:
    return any(word in proposal.evidence_quote for word in proposal.entity_name.split())


def _as_claims(proposal: Proposal, quote: str, told: Sequence[str]) -> Iterator[Claim]:
    if number := next((number for number, text in enumerate(told, 1) if quote in text or text in quote), None):
        yield Claim(
            proposal.entity_name, proposal.relation_type, proposal.target_entity or proposal.value or "", number
        )


def _near(
    fresh: Iterable[Proposal], changed: Sequence[int], earlier: Sequence[Proposal], names: Names
) -> list[Proposal]:
    """An import reads with other rules. Away from the change, only what it found too is taken."""

    def gist(fact: Fact) -> tuple[object, ...]:
        return names.canonical(fact.subject), fact.relation, fact.relation == APPEARS_IN or fact.target or fact.value

    known = {gist(found.as_fact(0, "pending")) for found in earlier}
    dated = {"story_time": earlier[0].story_time} if earlier else {}
    near = (found for found in fresh if found.paragraph in changed or gist(found.as_fact(0, "pending")) in known)
    return [found.model_copy(update=dated) for found in near]
