"""Change a name in the prose, the story files, the lore and the canon, as one change that can be undone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from core.editing.edits import Edits
from core.editing.following import Loaded
from core.editing.respelling import Occurrence, Respelling, respelt
from core.errors import InputError
from core.knowledge.carrying import paragraph_ids
from core.knowledge.ledger import BEFORE_THE_STORY
from core.manuscript.chapter_index import RENAMES
from core.manuscript.versions import Version
from core.storage.content import ContentRef
from core.storage.database import Database, get_meta
from core.story.base import fingerprint
from core.story.chapter import Chapter, chapter_identifier
from core.story.facts import Entity, Proposal, Statement
from core.story.lore import LoreEntry
from core.story.plan import SceneCard, Story
from core.story.position import Location
from core.story.relations import ALSO_CALLED
from core.text.splicing import replaced_in_turn
from core.text.words import length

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
        target = fact.target_entity and self.spelling.name(fact.target_entity)
        return fact.model_copy(update={"entity_name": self.spelling.name(fact.entity_name), "target_entity": target})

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
            version, proposals = self._chapter(renaming, old)
            if version != old.version:
                was.append(old.version)
                now.append(version)
                heirs |= {
                    new.id: found.id for found, new in zip(old.proposals, proposals, strict=True) if new.id != found.id
                }
        story, lore, links = (
            renaming.story(edits.story.load()),
            list(renaming.lore(edits.lore.entries())),
            renaming.links(),
        )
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
        with edits.journal.together():
            edits.story.commit(story)
            self._replace(now, [new for _, new in lore], heirs, [renaming.fact(fact) for fact in own])
            if links:
                decisions.decide({}, links)
            edits.journal.record("renamed", ref=edits.content.save_json(undoing, "renames", "main"))
        edits.working.publish()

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
        versions, files = [Version(**version) for version in undoing["versions"]], edits.story.reading(undoing["story"])
        for slot in (edits.chapters.by_id(version.chapter_id) for version in versions):
            slot.require_unlocked()
        with edits.journal.together():
            edits.story.commit(files.story, files)
            heirs = {was: now for now, was in undoing["heirs"].items()}
            self._replace(versions, lore, heirs, [Statement(**fact) for fact in undoing["facts"]])
            if undoing["links"]:
                edits.follower.decisions.undo(undoing["links"])
            edits.journal.record("renamed", ref=None)
        edits.working.publish()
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

    def _chapter(self, renaming: Renaming, old: Loaded) -> tuple[Version, list[Proposal]]:
        """A new version if its text changes. Otherwise the same one, with its facts and summary under the new name."""
        content, spelling, name = self._edits.content, renaming.spelling, chapter_identifier(old.chapter.id)
        blocks, refs = dict(old.chapter.paragraphs()), dict(old.version.refs)

        def quote(scene: int, paragraph: int, text: str) -> str:
            place = Location(old.chapter.number, scene, paragraph)
            start = blocks.get(place, "").find(text)
            return (
                text if start < 0 else respelt(blocks[place], renaming.chosen.get(place, ()), start, start + len(text))
            )

        def save(key: str, change: Callable[[Any], Any]) -> Any:
            data = content.load_json(refs[key])
            if (changed := change(data)) != data:
                refs[key] = content.save_json(changed, refs[key]["content_type"], name)
            return changed

        changed = {place: respelt(text, renaming.chosen.get(place, ())) for place, text in blocks.items()}
        texts = [
            replaced_in_turn(scene.text, [(blocks[at], changed[at]) for at in blocks if at.scene == scene.number])
            for scene in old.chapter.scenes
        ]
        proposals = [
            renaming.fact(found).placed(
                found.chapter_id,
                old.chapter.scenes[found.scene - 1].id,
                evidence_quote=quote(found.scene, found.paragraph, found.evidence_quote),
            )
            for found in old.proposals
        ]
        save("scene_drafts_ref", lambda _: texts)
        save(
            "extracted_relationships_ref", lambda _: list({p.id: p.model_dump(mode="json") for p in proposals}.values())
        )
        told = {key: save(key, spelling.data) for key in _TELLING if key in refs}
        new = Chapter.from_cards(old.chapter.id, 0, texts, [SceneCard(**card) for card in told["chapter_plan_ref"]])
        moves = tuple(
            move.model_copy(
                update={"thread": spelling.text(move.thread), "quote": quote(move.scene, move.paragraph, move.quote)}
            )
            for move in old.version.threads
        )
        if moves != old.version.threads:
            refs.pop("threads_ref", None)
        version = old.version.model_copy(update={"refs": refs, "threads": moves})
        draft, title = content.load_text(refs["draft_ref"]), spelling.text(old.version.title)
        heading = [(old.version.title, title)] * draft.lstrip().startswith("#")
        if (text := replaced_in_turn(draft, [*heading, *((blocks[at], changed[at]) for at in blocks)])) == draft:
            return version, proposals
        ids = (
            (a, b)
            for was, now in zip(old.chapter.scenes, new.scenes, strict=True)
            for a, b in zip(paragraph_ids(was), paragraph_ids(now), strict=True)
        )
        refs = {key: ref for key, ref in refs.items() if key != "embedding_ref"}
        refs["draft_ref"] = content.save_text(text, "draft", name)
        renamed = {
            "version": refs["draft_ref"]["version"],
            "origin": "rename",
            "title": title,
            "length": sum(map(length, texts)),
            "embedding_model": None,
            "unread": tuple(now for was, now in ids if was in old.version.unread),
            "refs": refs,
        }
        return version.model_copy(update=renamed), proposals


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
