"""Change a name in the prose, the story files, the lore and the canon, as one change that can be undone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from core.book.chapter_index import RENAMES
from core.book.versions import Version
from core.errors import InputError
from core.knowledge.fact_store import BEFORE_THE_STORY
from core.storage.content import ContentManager, ContentRef
from core.storage.database import Database, get_meta
from core.story.base import fingerprint
from core.story.chapter import Chapter, Scene, chapter_identifier
from core.story.facts import Entity, Proposal, Statement
from core.story.lore import LoreEntry
from core.story.plan import SceneCard, Story
from core.story.position import Location
from core.story.relations import ALSO_CALLED, NAMING, RELATIONS
from core.story.threads import ThreadMove
from core.sync.edited_versions import DISPLACED, Loaded
from core.sync.edits import Edits
from core.sync.fact_carryover import paragraph_ids
from core.sync.name_occurrences import Occurrence, Respelling, respelt
from core.text.replace import replace_in_order

_TELLING = ("summaries_ref", "former_summary_ref", "former_scenes_ref", "chapter_outlines_ref", "chapter_plan_ref")
_NOT_STORY = ("language", "locked", "voice_sample")

S = TypeVar("S", bound=Statement)


@dataclass(frozen=True)
class Renaming:
    """`chosen` has the occurrences to change, in each paragraph of the chapters that are not locked."""

    spelling: Respelling
    chapters: Sequence[Loaded]
    locked: Sequence[Loaded]
    chosen: Mapping[Location, Sequence[Occurrence]]

    def story(self, story: Story) -> Story:
        kept = {name: getattr(story.bible, name) for name in (*_NOT_STORY, *story.bible.locked)}
        data = self.spelling.data(story.model_dump())
        return Story(**data | {"bible": data["bible"] | kept})

    def lore(self, entries: Sequence[LoreEntry]) -> Iterator[tuple[LoreEntry, LoreEntry]]:
        """Each entry that changes, as it is and as it will be. Keys are matched in any case, so they change in any."""
        for entry in entries:
            data = self.spelling.data(entry.model_dump(exclude={"id", "type"}))
            for name, keys in data["triggers"].items():
                data["triggers"][name] = [self._key(key) for key in keys]
            if (changed := entry.changed(data)) != entry:
                yield entry, changed

    def fact(self, fact: S) -> S:
        """It keeps its key, so that it stays ended by facts that are not renamed with it."""
        name, text = self.spelling.name, self.spelling.text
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
        """The names that stay in locked chapters go on meaning the same."""
        facts = (found.as_fact(0, "pending") for each in self.locked for found in each.proposals)
        ends = {end for fact in facts for end in (fact.subject, fact.target) if end}
        return [_link(end, new) for end in sorted(ends) if (new := self.spelling.name(end.name)) != end.name]

    def _key(self, key: str) -> str:
        changed = self.spelling.text(key.title())
        return changed.lower() if key.islower() and changed != key.title() else key


class Renames:
    def __init__(self, database: Database, edits: Edits) -> None:
        self._database = database
        self._edits = edits

    def apply(self, renaming: Renaming) -> None:
        edits, decisions = self._edits, self._edits.follower.decisions
        was, now, heirs = [], [], dict[str, str]()
        for old in renaming.chapters:
            version, proposals = _ChapterRenaming(edits.content, renaming, old).version()
            if version != old.version:
                was.append(old.version)
                now.append(version)
                heirs |= {
                    new.id: found.id for found, new in zip(old.proposals, proposals, strict=True) if new.id != found.id
                }
        story, links = renaming.story(edits.story.load()), renaming.links()
        lore = list(renaming.lore(edits.lore.entries()))
        own = [fact for fact in decisions.statements() if renaming.fact(fact) != fact]
        accepted = edits.chapters.accepted() | {version.chapter_id: version for version in now}
        undoing = {
            "names": [renaming.spelling.old, renaming.spelling.new],
            "book": _book(story, accepted, [new for _, new in lore]),
            "versions": [version.model_dump(mode="json") for version in was],
            "story": edits.story.texts(),
            "lore": [old.model_dump(mode="json") for old, _ in lore],
            "facts": [fact.model_dump() for fact in own],
            "heirs": heirs,
            "links": [link.id for link in links],
        }
        with edits.journal.batch():
            edits.story.commit(story)
            self._replace(now, [new for _, new in lore], heirs, [renaming.fact(fact) for fact in own])
            if links:
                decisions.decide({}, links)
            edits.journal.record("renamed", ref=edits.content.save_json(undoing, "renames", "main"))
        edits.working_files.publish()

    def made(self) -> list[tuple[str, str]]:
        """The old and new name of each rename that stands, in order."""
        return [tuple(self._edits.content.load_json(ref)["names"]) for ref in self._records()]

    def undo(self) -> tuple[str, str]:
        """Take back the latest rename, and return its old and new name."""
        edits = self._edits
        if not (refs := self._records()):
            raise InputError("There is no rename to undo.")
        undoing = edits.content.load_json(refs[-1])
        (old, new), lore = undoing["names"], [LoreEntry(**entry) for entry in undoing["lore"]]
        current = [entry for entry in edits.lore.entries() if entry.id in {each.id for each in lore}]
        if undoing["book"] != _book(edits.story.load(), edits.chapters.accepted(), current):
            raise InputError(
                f"The book has changed since {old} became {new}, and undoing would lose that. "
                f'Rename back instead: saga rename "{new}" "{old}"'
            )
        versions, files = (
            [Version(**version) for version in undoing["versions"]],
            edits.story.parse_edits(undoing["story"]),
        )
        for slot in (edits.chapters.by_id(version.chapter_id) for version in versions):
            slot.require_unlocked()
        with edits.journal.batch():
            edits.story.commit(files.story, files)
            heirs = {was: now for now, was in undoing["heirs"].items()}
            self._replace(versions, lore, heirs, [Statement(**fact) for fact in undoing["facts"]])
            if undoing["links"]:
                edits.follower.decisions.undo(undoing["links"])
            edits.journal.record("renamed", ref=None, undoes=refs[-1])
        edits.working_files.publish()
        return old, new

    def _records(self) -> list[ContentRef]:
        with self._database.reading() as connection:
            return get_meta(connection, RENAMES) or []

    def _replace(
        self, versions: Sequence[Version], lore: Sequence[LoreEntry], heirs: Mapping[str, str], own: Sequence[Statement]
    ) -> None:
        for version in versions:
            self._edits.chapters.record(version)
            self._edits.chapters.accept(version)
        self._edits.lore.save_many(lambda _: lore)
        self._edits.follower.decisions.follow(heirs, own)


class _ChapterRenaming:
    def __init__(self, content: ContentManager, renaming: Renaming, old: Loaded) -> None:
        self._content, self._renaming, self._old = content, renaming, old
        self._name, self._refs = chapter_identifier(old.chapter.id), dict(old.version.refs)
        self._blocks = dict(old.chapter.paragraphs())
        self._changes = {
            place: (text, respelt(text, renaming.chosen.get(place, ()))) for place, text in self._blocks.items()
        }

    def version(self) -> tuple[Version, list[Proposal]]:
        """A new version if its text changes. Otherwise the same one, with its facts and summary under the new name."""
        old, spelling = self._old, self._renaming.spelling
        texts = [self._scene(scene) for scene in old.chapter.scenes]
        proposals = [self._proposal(found) for found in old.proposals]
        distinct = {found.id: found.model_dump(mode="json") for found in proposals}
        self._save("scene_drafts_ref", lambda _: texts)
        self._save("extracted_relationships_ref", lambda _: list(distinct.values()))
        if DISPLACED in self._refs:
            self._save(DISPLACED, lambda old: [self._proposal(Proposal(**p)).model_dump(mode="json") for p in old])
        told = {key: self._save(key, spelling.data) for key in _TELLING if key in self._refs}
        moves = tuple(map(self._move, old.version.threads))
        if moves != old.version.threads:
            self._refs.pop("threads_ref", None)
        cards = [SceneCard(**card) for card in told["chapter_plan_ref"]]
        version = old.version.model_copy(update={"refs": self._refs, "threads": moves})
        return self._with_text(version, Chapter.from_cards(old.chapter.id, 0, texts, cards)), proposals

    def _with_text(self, version: Version, new: Chapter) -> Version:
        draft, title = self._content.load_text(self._refs["draft_ref"]), self._renaming.spelling.text(version.title)
        heading = [(version.title, title)] if draft.lstrip().startswith("#") else []
        if (text := replace_in_order(draft, [*heading, *self._changes.values()])) == draft:
            return version
        was, now = ([each for s in chapter.scenes for each in paragraph_ids(s)] for chapter in (self._old.chapter, new))
        refs = {key: ref for key, ref in self._refs.items() if key != "embedding_ref"}
        refs["draft_ref"] = self._content.save_text(text, "draft", self._name)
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
        return move.model_copy(update={"thread": self._renaming.spelling.text(move.thread), "quote": quote})

    def _quote(self, scene: int, paragraph: int, text: str) -> str:
        """It changes just as its paragraph does."""
        place = Location(self._old.chapter.number, scene, paragraph)
        if (start := self._blocks.get(place, "").find(text)) < 0:
            return text
        return respelt(self._blocks[place], self._renaming.chosen.get(place, ()), start, start + len(text))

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


def _book(story: Story, accepted: Mapping[int, Version], lore: Sequence[LoreEntry]) -> str:
    """Stands for all that undoing a rename would replace, or would leave with the new name."""
    versions = [(key, version.version) for key, version in accepted.items()]
    return fingerprint(story.model_dump(mode="json"), versions, [entry.model_dump(mode="json") for entry in lore])
