"""Making versions of edited chapters, and keeping the author's decisions with the text that they were about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.book.chapters import Chapters
from core.book.versions import Version
from core.knowledge.canon import Canon, cast_facts
from core.knowledge.decisions import Decisions
from core.knowledge.evidence import closest_evidence, find_verbatim
from core.storage.content import ContentManager, ContentRef
from core.storage.files import checksum
from core.story.chapter import Chapter, chapter_identifier, split_chapter
from core.story.facts import Fact, Proposal
from core.story.plan import Character, SceneCard
from core.story.relations import APPEARS_IN
from core.story.threads import ThreadMove
from core.sync.fact_carryover import ReadScene, carry_over, naming, paragraph_ids, read_scenes, touched
from core.sync.scene_matching import Descent, descents
from core.text.paragraphs import one_line
from core.text.words import length

_Place = tuple[int, int]
"""A chapter's id and a scene's number."""

DISPLACED = "former_facts_ref"
"""Among a version's refs, the facts whose quotes an edit changed, until it is known whether the story changed too."""
_STILL_ALIKE = 0.9


@dataclass(frozen=True)
class Loaded:
    version: Version
    chapter: Chapter
    proposals: list[Proposal]


def displaced_facts(content: ContentManager, version: Version) -> list[Proposal]:
    return (
        [Proposal(**each) for each in content.load_json(version.refs[DISPLACED])] if DISPLACED in version.refs else []
    )


@dataclass(frozen=True)
class Follower:
    content: ContentManager
    chapters: Chapters
    canon: Canon
    decisions: Decisions

    def load(self, version: Version, number: int) -> Loaded:
        return Loaded(version, self.chapters.read(version, number), self.chapters.proposals(version))

    def versions(
        self, before: Sequence[Loaded], texts: Mapping[int, tuple[int, str]], cast: Sequence[Character]
    ) -> list[Loaded]:
        """A version for each new text, given with its chapter's number by id. It is stored, and not yet recorded.

        `before` has every chapter that text may have come from. A text that the chapter has had before is that version.
        """
        found = descents(
            [old.chapter for old in before], {key: split_chapter(text)[1] for key, (_, text) in texts.items()}
        )
        after, named = list[Loaded](), [fact for character in cast for fact in cast_facts(character)]
        for chapter_id, (number, text) in texts.items():
            if known := self.chapters.version_with_checksum(chapter_id, checksum(text.encode())):
                after.append(self.load(known, number))
            else:
                after.append(self._edited(chapter_id, number, text, found[chapter_id], before, named))
            named += naming(after[-1].proposals, number)
        return after

    def hand_on(self, before: Sequence[Loaded], after: Sequence[Loaded]) -> None:
        """Verdicts go to facts that say the same, from the same quote or else in place of one that is gone.

        The author's facts go with their scenes.
        """
        was, now = (
            {p.id: p for each in side for p in [*each.proposals, *displaced_facts(self.content, each.version)]}
            for side in (before, after)
        )
        quoted = {_gist(p): p.id for p in was.values()}
        gone = {_gist(p)[:-1]: p.id for p in was.values() if p.id not in now and p.relation_type != APPEARS_IN}
        new = (p for p in now.values() if p.id not in was)
        heirs = {p.id: old for p in new if (old := quoted.get(_gist(p)) or gone.get(_gist(p)[:-1]))}
        changed, statements = {each.chapter.id for each in before}, []
        if anchored := [fact for fact in self.decisions.statements() if fact.chapter_id in changed and fact.scene]:
            places = _new_places(before, after)
            for fact in anchored:
                chapter_id, scene = places.get((fact.chapter_id, fact.scene), (fact.chapter_id, fact.scene))
                if (chapter_id, scene) != (fact.chapter_id, fact.scene):
                    statements.append(fact.model_copy(update={"chapter_id": chapter_id, "scene": scene}))
        self.decisions.follow(heirs, statements)

    def _edited(
        self,
        chapter_id: int,
        number: int,
        text: str,
        found: Sequence[Descent],
        before: Sequence[Loaded],
        named: Sequence[Fact],
    ) -> Loaded:
        name, (title, scenes) = chapter_identifier(chapter_id), split_chapter(text)
        draft = self.content.save_text(text, "draft", name)
        lending = {home for descent in found for home, _ in descent.sources}
        lenders = {old.chapter.id: old for old in before if old.chapter.id in lending or old.chapter.id == chapter_id}
        read = {
            key: read_scenes(
                old.chapter,
                old.proposals,
                by_rules=old.version.by_rules,
                displaced=displaced_facts(self.content, old.version),
            )
            for key, old in lenders.items()
        }
        sources = [[read[home][scene.number - 1] for home, scene in descent.sources] for descent in found]
        cards = [
            _card(f"{chapter_id}.{place}v{draft['version']}", scene, descent)
            for place, (scene, descent) in enumerate(zip(scenes, found, strict=True), 1)
        ]
        chapter = Chapter.from_cards(chapter_id, number, scenes, cards)
        carried = carry_over(chapter, sources, self.canon.graph(), named)
        proposals = carried.standing
        own = lenders.get(chapter_id)
        refs = {
            "draft_ref": draft,
            "scene_drafts_ref": self.content.save_list_of_texts(scenes, "scenes", name),
            "chapter_plan_ref": self.content.save_json([card.model_dump() for card in cards], "chapter_plan", name),
            "extracted_relationships_ref": self.content.save_json(
                [proposal.model_dump() for proposal in proposals], "extracted_relationships", name
            ),
        }
        if displaced := [proposal.model_dump() for proposal in carried.displaced]:
            refs[DISPLACED] = self.content.save_json(displaced, "displaced_facts", name)
        version = Version(
            chapter_id=chapter_id,
            version=draft["version"],
            origin="edit",
            title=title or (own.version.title if own else f"Chapter {number}"),
            length=chapter.length,
            threads=_threads(chapter, [old.version for old in lenders.values()]),
            by_rules=any(source.by_rules for kin in sources for source in kin),
            unread=_unread(chapter, sources, [old.version for old in lenders.values()]),
            refs=refs | (_inherited(own, chapter) if own else {}),
        )
        return Loaded(version, chapter, proposals)


def _card(new_id: str, text: str, descent: Descent) -> SceneCard:
    """A piece of another scene has that scene's people, place and time, and none of its plan."""
    heir, closest = descent.heir_of, descent.sources[0][1] if descent.sources else None
    if not (closest and closest.card):
        return SceneCard(id=heir.id if heir else new_id, target_length=length(text), edited=True)
    if heir and heir.card:
        return heir.card if heir.text == text else heir.card.model_copy(update={"edited": True})
    setting = closest.card.model_dump(include={"viewpoint", "characters", "location", "time", "flashback"})
    return SceneCard(id=new_id, **setting, target_length=length(text), edited=True)


def _unread(chapter: Chapter, sources: Sequence[Sequence[ReadScene]], lenders: Sequence[Version]) -> tuple[str, ...]:
    waiting, unread = {paragraph for version in lenders for paragraph in version.unread}, []
    for scene, kin in zip(chapter.scenes, sources, strict=True):
        changed = touched(scene, kin)
        unread += [each for number, each in enumerate(paragraph_ids(scene), 1) if number in changed or each in waiting]
    return tuple(unread)


def _threads(chapter: Chapter, lenders: Sequence[Version]) -> tuple[ThreadMove, ...]:
    moves = []
    for move in (move for version in lenders for move in version.threads):
        places = ((scene.number, found) for scene in chapter.scenes if (found := find_verbatim(move.quote, scene)))
        for scene, (paragraph, quote) in list(places)[:1] or _respelt(move, chapter):
            moves.append(move.model_copy(update={"scene": scene, "paragraph": paragraph, "quote": quote}))
    return tuple(sorted(moves, key=lambda move: (move.scene, move.paragraph)))


def _respelt(move: ThreadMove, chapter: Chapter) -> list[tuple[int, tuple[int, str]]]:
    """The move's place, if its paragraph still has all but a few letters of its quote."""
    for scene in chapter.scenes[move.scene - 1 : move.scene]:
        near = move.paragraph <= len(scene.paragraphs) and closest_evidence(move.quote, scene, [move.paragraph])
        if near and near[1] >= _STILL_ALIKE:
            return [(scene.number, (near[0].paragraph, near[0].text))]
    return []


def _inherited(own: Loaded, chapter: Chapter) -> dict[str, ContentRef]:
    """The summary stays in use only if the words are the same, since it may tell what the edit took out."""
    refs = own.version.refs
    kept: dict[str, ContentRef] = {
        name: refs[name] for name in ("chapter_outlines_ref", "former_summary_ref", "former_scenes_ref") if name in refs
    }
    if "summaries_ref" not in refs:
        return kept
    if [one_line(text) for _, text in own.chapter.paragraphs()] == [one_line(text) for _, text in chapter.paragraphs()]:
        return kept | {"summaries_ref": refs["summaries_ref"]}
    return kept | {"former_summary_ref": refs["summaries_ref"], "former_scenes_ref": refs["scene_drafts_ref"]}


def _new_places(before: Sequence[Loaded], after: Sequence[Loaded]) -> dict[_Place, _Place]:
    """For each old scene, the new one that it ends in."""
    texts = {each.chapter.id: [scene.text for scene in each.chapter.scenes] for each in after}
    lent: dict[_Place, _Place] = {}
    closest: dict[_Place, _Place] = {}
    for chapter_id, found in descents([old.chapter for old in before], texts).items():
        for number, descent in enumerate(found, 1):
            lent |= {(home, scene.number): (chapter_id, number) for home, scene in descent.sources}
            closest |= {(home, scene.number): (chapter_id, number) for home, scene in descent.sources[:1]}
            closest |= {(chapter_id, descent.heir_of.number): (chapter_id, number)} if descent.heir_of else {}
    return lent | closest


def _gist(proposal: Proposal) -> tuple[object, ...]:
    fact = proposal.model_copy(update={"scene": 1}).as_fact()
    return *fact.gist, one_line(fact.quote)
