"""Keep the facts of a changed chapter whose quotes the change left standing. No model is called."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.extraction.scene_cast import find_scene_cast
from core.knowledge.confidence import SURE
from core.knowledge.evidence import closest_evidence, find_verbatim, is_respelling
from core.knowledge.graph import GraphService
from core.knowledge.name_forms import compare_names
from core.knowledge.name_index import NameIndex
from core.story.base import fingerprint
from core.story.chapter import Chapter, Scene
from core.story.facts import Fact, Proposal, best_proposals
from core.story.position import Position
from core.story.relations import ALSO_CALLED, APPEARS_IN, NAMING
from core.text.paragraphs import one_line, sentences

_STILL_ALIKE = 0.5


@dataclass(frozen=True)
class SceneFacts:
    """A scene as it was, and what was found in it. `by_rules` if no model has read it as a whole.

    `displaced` are the facts whose quotes an earlier edit changed, which no model has read since.
    """

    scene: Scene
    proposals: Sequence[Proposal]
    by_rules: bool = False
    displaced: Sequence[Proposal] = ()


@dataclass(frozen=True)
class CarriedFacts:
    """The facts of a chapter after an edit.

    `standing` stay in the canon. `displaced` lost their quotes, and quote the words that took their place.
    """

    standing: list[Proposal]
    displaced: list[Proposal]


def scenes_with_facts(
    chapter: Chapter, proposals: Sequence[Proposal], *, by_rules: bool, displaced: Sequence[Proposal] = ()
) -> list[SceneFacts]:
    """Sort a chapter's facts by scene."""

    def of(scene: Scene, found: Sequence[Proposal]) -> list[Proposal]:
        return [each for each in found if each.scene == scene.number]

    return [SceneFacts(scene, of(scene, proposals), by_rules, of(scene, displaced)) for scene in chapter.scenes]


def naming_facts(proposals: Iterable[Proposal], chapter: int) -> list[Fact]:
    """Pick the facts among these that surely bring in a name."""
    sure = (found for found in proposals if found.relation_type in NAMING and found.confidence >= SURE)
    return [found.as_fact(chapter, "approved") for found in sure]


def changed_paragraphs(scene: Scene, sources: Iterable[SceneFacts]) -> list[int]:
    """List the paragraphs that are new, or have a new neighbour.

    After that, a "he" may mean another, and a death may be a dream.
    """
    known = {context for source in sources for context in _contexts(source.scene)}
    return [number for number, context in enumerate(_contexts(scene), 1) if context not in known]


def paragraph_ids(scene: Scene) -> list[str]:
    """Give each paragraph an id that lasts until it or a neighbour changes."""
    return [fingerprint(context, size=8) for context in _contexts(scene)]


def carry_over_facts(
    chapter: Chapter, sources: Sequence[Sequence[SceneFacts]], graph: GraphService, pending: Sequence[Fact] = ()
) -> CarriedFacts:
    """Keep the facts whose quotes still stand, and add who is named in what changed.

    `sources` has, for each scene, those that its text came from, the closest first. `pending` are facts that name
    people and things, from earlier in the same change, and so not in the graph yet.
    """
    standing: list[Proposal] = []
    displaced: list[Proposal] = []
    for scene, scene_sources in zip(chapter.scenes, sources, strict=True):
        changed = changed_paragraphs(scene, scene_sources)
        carried = _carry_scene(chapter.id, scene, scene_sources, changed)
        standing += carried.standing
        displaced += carried.displaced
        if changed:
            present = scene.card.characters if scene.card else ()
            known = graph.get_names(scene.text, Position(chapter.number, 0), present)
            known = known.including(
                found.subject for source in scene_sources[:1] for found in _appearing(source.proposals)
            )
            names = known.extended([*pending, *naming_facts(standing, chapter.number)])
            standing += _newly_named(
                find_scene_cast(chapter.id, scene, names), carried.standing, changed, names, scene_sources
            )
    quoted = {(found.as_fact().gist, found.evidence_quote) for found in standing}
    ids = {found.id for found in standing}
    lost = (
        each for each in displaced if each.id not in ids and (each.as_fact().gist, each.evidence_quote) not in quoted
    )
    return CarriedFacts(best_proposals(standing), best_proposals(lost))


def _contexts(scene: Scene) -> list[tuple[str, str, str]]:
    """List each paragraph between its neighbours."""
    blocks = ["", *map(one_line, scene.paragraphs), ""]
    return list(zip(blocks, blocks[1:], blocks[2:], strict=False))


def _carry_scene(chapter_id: int, scene: Scene, sources: Sequence[SceneFacts], changed: Sequence[int]) -> CarriedFacts:
    carried, contexts = CarriedFacts([], []), _contexts(scene)
    numbers = {context: number for number, context in reversed(list(enumerate(contexts, 1)))}

    def moved(found: Proposal, paragraph: int, quote: str) -> Proposal:
        place = {"scene": scene.number, "paragraph": paragraph, "evidence_quote": quote}
        return found.placed(chapter_id, scene.id, flashback=scene.flashback, **place)

    for source in reversed(sources):
        before = _contexts(source.scene)
        old = {block for _, block, _ in before}
        new = [number for number in changed if contexts[number - 1][1] not in old]
        for index, found in enumerate([*source.proposals, *source.displaced]):
            stood = index < len(source.proposals)
            same = found.paragraph if before == contexts else numbers.get(before[found.paragraph - 1])
            if place := _place(found, scene, same):
                (carried.standing if stood else carried.displaced).append(moved(found, *place))
            elif found.relation_type != APPEARS_IN and (near := closest_evidence(found.evidence_quote, scene, new)):
                at, likeness = near
                if stood and is_respelling(found.evidence_quote, at.text, f"{found.as_fact().sentence} {found.value}"):
                    carried.standing.append(moved(found, at.paragraph, at.text))
                elif likeness >= _STILL_ALIKE or len(before) == len(contexts):
                    carried.displaced.append(moved(found, at.paragraph, at.text))
    return carried


def _place(proposal: Proposal, scene: Scene, paragraph: int | None) -> tuple[int, str] | None:
    """Find where its evidence is now. Two forms of one name are evidence enough for a merge, in any sentence."""
    if paragraph and proposal.evidence_quote in scene.paragraphs[paragraph - 1]:
        return paragraph, proposal.evidence_quote
    if (found := find_verbatim(proposal.evidence_quote, scene)) or proposal.relation_type != ALSO_CALLED:
        return found
    alias = proposal.target_entity or ""
    if compare_names(proposal.entity_name, alias) in ("same", "maybe") and (found := find_verbatim(alias, scene)):
        return found[0], next(
            (each for each in sentences(scene.paragraphs[found[0] - 1]) if found[1] in each), found[1]
        )
    return None


def _appearing(proposals: Iterable[Proposal]) -> list[Proposal]:
    return [found for found in proposals if found.relation_type == APPEARS_IN]


def _newly_named(
    fresh: Iterable[Proposal],
    kept: Sequence[Proposal],
    changed: Sequence[int],
    names: NameIndex,
    scene_sources: Sequence[SceneFacts],
) -> list[Proposal]:
    """Pick the names that the change brings in.

    Away from the change, an earlier reading has settled who is there, and these rules add nobody.
    """
    earlier = [found for source in scene_sources for found in _appearing(source.proposals)]
    was, still = ({names.canonical(found.subject) for found in each} for each in (earlier, _appearing(kept)))
    return [
        found
        for found in fresh
        if found.relation_type != APPEARS_IN or names.canonical(found.subject) not in still
        if found.paragraph in changed or (found.relation_type == APPEARS_IN and names.canonical(found.subject) in was)
    ]
