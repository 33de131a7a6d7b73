"""Work out what a rename makes of each chapter, story file, lore entry and fact. Nothing is committed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from core.book.versions import Version
from core.knowledge.fact_store import BEFORE_THE_STORY
from core.knowledge.fact_validity import entities_in
from core.storage.content import ContentManager
from core.story.base import fingerprint
from core.story.chapter import Chapter, Scene, chapter_identifier
from core.story.facts import Entity, Proposal, Statement
from core.story.lore import LoreEntry
from core.story.plan import SceneCard, Story
from core.story.position import Location
from core.story.relations import ALSO_CALLED, NAMING, RELATIONS
from core.story.threads import ThreadMove
from core.sync.edited_versions import DISPLACED, LoadedVersion
from core.sync.fact_carryover import paragraph_ids
from core.sync.name_occurrences import NameFinder, Occurrence, replace_occurrences
from core.text.comments import without_comments
from core.text.replace import replace_in_order
from core.text.restore_comments import restore_comments

_REFS_WITH_NAMES = (
    "summaries_ref",
    "former_summary_ref",
    "former_scenes_ref",
    "chapter_outlines_ref",
    "chapter_plan_ref",
)
_NOT_STORY = ("author", "language", "locked", "voice_sample")

S = TypeVar("S", bound=Statement)


@dataclass(frozen=True)
class RenamePlan:
    """A rename to make.

    `chosen` has the occurrences to change, in each paragraph of the chapters that are not locked.
    """

    finder: NameFinder
    chapters: Sequence[LoadedVersion]
    locked: Sequence[LoadedVersion]
    chosen: Mapping[Location, Sequence[Occurrence]]

    def story(self, story: Story) -> Story:
        """Rename in the plan, but for the locked fields of the bible."""
        kept = {name: getattr(story.bible, name) for name in (*_NOT_STORY, *story.bible.locked)}
        data = self.finder.data(story.model_dump())
        return Story(**data | {"bible": data["bible"] | kept})

    def lore(self, entries: Sequence[LoreEntry]) -> Iterator[tuple[LoreEntry, LoreEntry]]:
        """Yield each entry that changes, before and after. Keys are matched in any case, so they change in any."""
        for entry in entries:
            data = self.finder.data(entry.model_dump(exclude={"id", "type"}))
            for name, keys in data["triggers"].items():
                data["triggers"][name] = [self._key(key) for key in keys]
            if (changed := entry.changed(data)) != entry:
                yield entry, changed

    def fact(self, fact: S) -> S:
        """Rename in a fact. It keeps its key, so that it stays ended by facts that are not renamed with it."""
        name, text = self.finder.name, self.finder.text
        changes = {
            "entity_name": name(fact.entity_name),
            "target_entity": fact.target_entity and name(fact.target_entity),
            "told_by": fact.told_by and name(fact.told_by),
            "statement": fact.statement and text(fact.statement),
            "value": text(fact.value) if fact.value and fact.relation_type not in RELATIONS else fact.value,
        }
        if (renamed := fact.model_copy(update=changes)) == fact or fact.relation_type in NAMING:
            return renamed
        return renamed.model_copy(update={"key": fact.as_fact().keyed()})

    def links(self) -> list[Statement]:
        """Make aliases of the old names that stay in locked chapters, so that they go on meaning the same."""
        facts = (found.as_fact(0, "pending") for each in self.locked for found in each.proposals)
        ends = entities_in(facts)
        return [_link(end, new) for end in sorted(ends) if (new := self.finder.name(end.name)) != end.name]

    def _key(self, key: str) -> str:
        changed = self.finder.text(key.title())
        return changed.lower() if key.islower() and changed != key.title() else key


class RenamedChapter:
    """Renames in one chapter's prose, and in all that was made from it."""

    def __init__(self, content: ContentManager, renaming: RenamePlan, old: LoadedVersion) -> None:
        self._content, self._renaming, self._old = content, renaming, old
        self._name, self._refs = chapter_identifier(old.chapter.id), dict(old.version.refs)
        self._blocks = dict(old.chapter.paragraphs())
        self._changes = {
            place: (text, replace_occurrences(text, renaming.chosen.get(place, ())))
            for place, text in self._blocks.items()
        }

    def version(self) -> tuple[Version, list[Proposal]]:
        """Make a new version if the text changes. Otherwise it is the same one, with its facts and summary renamed."""
        old, finder = self._old, self._renaming.finder
        texts = [self._scene(scene) for scene in old.chapter.scenes]
        proposals = [self._proposal(found) for found in old.proposals]
        distinct = {found.id: found.model_dump(mode="json") for found in proposals}
        self._save("scene_drafts_ref", lambda _: texts)
        self._save("extracted_relationships_ref", lambda _: list(distinct.values()))
        if DISPLACED in self._refs:
            self._save(DISPLACED, lambda old: [self._proposal(Proposal(**p)).model_dump(mode="json") for p in old])
        told = {key: self._save(key, finder.data) for key in _REFS_WITH_NAMES if key in self._refs}
        moves = tuple(map(self._move, old.version.threads))
        if moves != old.version.threads:
            self._refs.pop("threads_ref", None)
        cards = [SceneCard(**card) for card in told["chapter_plan_ref"]]
        version = old.version.model_copy(update={"refs": self._refs, "threads": moves})
        return self._with_text(version, Chapter.from_cards(old.chapter.id, 0, texts, cards)), proposals

    def _with_text(self, version: Version, new: Chapter) -> Version:
        draft, title = self._content.load_text(self._refs["draft_ref"]), self._renaming.finder.text(version.title)
        heading = [(version.title, title)] if (prose := without_comments(draft)).lstrip().startswith("#") else []
        if (changed := replace_in_order(prose, [*heading, *self._changes.values()])) == prose:
            return version
        was, now = ([each for s in chapter.scenes for each in paragraph_ids(s)] for chapter in (self._old.chapter, new))
        refs = {key: ref for key, ref in self._refs.items() if key != "embedding_ref"}
        refs["draft_ref"] = self._content.save_text(restore_comments(draft, changed), "draft", self._name)
        renamed = {
            "version": refs["draft_ref"]["version"],
            "origin": "rename",
            "title": title,
            "length": new.length,
            "embedding_model": None,
            "unread": tuple(heir for former, heir in zip(was, now, strict=True) if former in version.unread),
            "refs": refs,
        }
        return version.model_copy(update=renamed)

    def _scene(self, scene: Scene) -> str:
        return replace_in_order(scene.text, (pair for at, pair in self._changes.items() if at.scene == scene.number))

    def _proposal(self, found: Proposal) -> Proposal:
        quote = self._quote(found.scene, found.paragraph, found.evidence_quote)
        scene_id = self._old.chapter.scenes[found.scene - 1].id
        return self._renaming.fact(found).placed(found.chapter_id, scene_id, evidence_quote=quote)

    def _move(self, move: ThreadMove) -> ThreadMove:
        quote = self._quote(move.scene, move.paragraph, move.quote)
        return move.model_copy(update={"thread": self._renaming.finder.text(move.thread), "quote": quote})

    def _quote(self, scene: int, paragraph: int, text: str) -> str:
        """Change a quote just as its paragraph changes."""
        place = Location(self._old.chapter.number, scene, paragraph)
        if (start := self._blocks.get(place, "").find(text)) < 0:
            return text
        return replace_occurrences(self._blocks[place], self._renaming.chosen.get(place, ()), start, start + len(text))

    def _save(self, key: str, change: Callable[[Any], Any]) -> Any:
        data = self._content.load_json(self._refs[key])
        if (changed := change(data)) != data:
            self._refs[key] = self._content.save_json(changed, self._refs[key]["content_type"], self._name)
        return changed


def _link(old: Entity, new: str) -> Statement:
    return Statement(
        id=fingerprint("author", "renamed", old.id, new),
        entity_type=old.type,
        entity_name=new,
        relation_type=ALSO_CALLED,
        target_type=old.type,
        target_entity=old.name,
        chapter_id=BEFORE_THE_STORY,
        scene=0,
    )
