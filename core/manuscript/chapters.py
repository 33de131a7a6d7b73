"""The index of chapters: their order, their versions, and which version of each is accepted."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, Connection, bindparam, delete, select, update
from sqlalchemy.dialects.sqlite import insert

from core.errors import InputError
from core.storage.content import ContentManager, ContentRef
from core.storage.database import Database, get_meta, set_meta
from core.storage.journal import Entry, Journal
from core.storage.tables import chapter_versions, chapters
from core.storage.working_files import WorkingFiles
from core.story.base import Frozen
from core.story.chapter import Chapter, chapter_identifier
from core.story.plan import SceneCard
from core.story.position import LAST_CHAPTER
from core.story.threads import Thread, ThreadMove, ledger

_REVISION = "chapters_revision"
_ACCEPTED = (chapter_versions.c.chapter_id == chapters.c.id) & (chapter_versions.c.version == chapters.c.version)
_ACCEPT = (
    update(chapters)
    .where(chapters.c.id == bindparam("chapter_id"))
    .values(attempt=chapters.c.attempt + 1)
    .returning(chapters)
)


class LengthMiss(Frozen):
    scene: int
    length: int
    target: int


class Version(Frozen):
    """A checked draft. `refs` point to its prose and all that was made from it, under their names in the state."""

    chapter_id: int
    version: int
    origin: Literal["draft", "revision", "import"]
    title: str
    length: int
    errors: int = 0
    length_misses: tuple[LengthMiss, ...] = ()
    threads: tuple[ThreadMove, ...] = ()
    embedding_model: str | None = None
    stale: bool = False
    """Whether only rules have read it, so that it lacks a summary and the facts that a model would find."""
    refs: dict[str, ContentRef]


@dataclass(frozen=True)
class Slot:
    """A chapter of the outline, written or not."""

    id: int
    number: int
    title: str
    target_length: int
    version: int | None
    attempt: int

    @property
    def attempt_name(self) -> str:
        return f"{chapter_identifier(self.id)}_attempt_{self.attempt}"

    @property
    def path(self) -> str:
        return f"chapters/chapter_{self.number:03}.md"


class Chapters:
    def __init__(self, database: Database, content: ContentManager, journal: Journal, working: WorkingFiles) -> None:
        self._database = database
        self._content = content
        self._journal = journal
        self._working = working
        journal.on("story", self._follow_outline)
        journal.on("version", self._add_version)
        journal.on("accepted", self._accept)

    def slots(self) -> list[Slot]:
        return self._slots()

    def by_id(self, chapter_id: int) -> Slot:
        return self._slots(chapters.c.id == chapter_id)[0]

    def by_number(self, number: int) -> Slot:
        found = self._slots(chapters.c.number == number) if 0 < number < 2**31 else []
        if not found:
            raise InputError(f"There is no chapter {number}. The book has chapters 1 to {len(self.slots())}.")
        return found[0]

    def next_unwritten(self) -> Slot | None:
        return next(iter(self._slots(chapters.c.version.is_(None), limit=1)), None)

    def versions(self, chapter_id: int) -> list[tuple[Version, str]]:
        """Each with the time that it was saved, oldest first."""
        query = select(chapter_versions).where(chapter_versions.c.chapter_id == chapter_id)
        rows = self._database.rows(query.order_by(chapter_versions.c.version))
        return [(Version(**row.record), row.saved_at) for row in rows]

    def version(self, slot: Slot, number: int | None = None) -> Version:
        """That version of the chapter, or the accepted one."""
        versions = {version.version: version for version, _ in self.versions(slot.id)}
        wanted = slot.version if number is None else number
        if wanted is None or not versions:
            raise InputError(f"Chapter {slot.number} is not written yet. `saga write` writes it.")
        if wanted not in versions:
            raise InputError(f"Chapter {slot.number} has no version {number}. It has {', '.join(map(str, versions))}.")
        return versions[wanted]

    def accepted(self) -> dict[int, Version]:
        """By chapter id."""
        rows = self._database.rows(select(chapter_versions.c.record).join(chapters, _ACCEPTED))
        return {row.record["chapter_id"]: Version(**row.record) for row in rows}

    def revision(self) -> int:
        """A number that grows whenever a version is accepted."""
        with self._database.reading() as connection:
            return int(get_meta(connection, _REVISION) or 0)

    def scene_checksums(self) -> dict[int, str]:
        """Of each accepted chapter's prose, by number."""
        checksum = chapter_versions.c.record[("refs", "scene_drafts_ref", "checksum")].as_string()
        rows = self._database.rows(select(chapters.c.number, checksum).join(chapter_versions, _ACCEPTED))
        return {row[0]: row[1] for row in rows}

    def threads(self, before: int = LAST_CHAPTER) -> list[Thread]:
        """The ledger of set-ups and pay-offs as it stood when that chapter opened."""
        query = select(chapters.c.number, chapter_versions.c.record["threads"]).join(chapter_versions, _ACCEPTED)
        rows = self._database.rows(query.where(chapters.c.number < before).order_by(chapters.c.number))
        return ledger((row[0], ThreadMove(**move)) for row in rows for move in row[1])

    def stale(self) -> list[Slot]:
        is_stale = select(chapter_versions.c.record["stale"].as_boolean()).where(_ACCEPTED).scalar_subquery()
        return self._slots(is_stale)

    def read(self, version: Version, number: int) -> Chapter:
        texts = self._content.load_list_of_texts(version.refs["scene_drafts_ref"])
        cards = [SceneCard(**card) for card in self._content.load_json(version.refs["chapter_plan_ref"])]
        return Chapter.from_cards(version.chapter_id, number, texts, cards)

    def backwards_from(self, number: int) -> Iterator[Chapter]:
        """The accepted chapters before `number`, latest first, each read only when it is reached."""
        query = select(chapters.c.number, chapter_versions.c.record).join(chapter_versions, _ACCEPTED)
        query = query.order_by(chapters.c.number.desc()).limit(1)
        while rows := self._database.rows(query.where(chapters.c.number < number)):
            number = rows[0].number
            yield self.read(Version(**rows[0].record), number)

    def record(self, version: Version) -> None:
        if version not in (known for known, _ in self.versions(version.chapter_id)):
            self._journal.record("version", **version.model_dump(mode="json"))

    def accept(self, version: Version) -> None:
        """One transaction makes this version current, promotes its facts and ends the attempt."""
        draft, proposals = version.refs["draft_ref"], version.refs["extracted_relationships_ref"]
        self._content.load_binary(draft)
        self._journal.record(
            "accepted", chapter_id=version.chapter_id, version=version.version, draft=draft, proposals=proposals
        )

    def _slots(self, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Slot]:
        query = select(chapters).where(*conditions).order_by(chapters.c.number).limit(limit)
        return [Slot(*row) for row in self._database.rows(query)]

    def _follow_outline(self, connection: Connection, entry: Entry) -> None:
        if ref := entry["refs"].get("act_outlines"):
            rows = [
                {"id": row["id"], "number": number, "title": row["title"], "target_length": sum(row["scene_lengths"])}
                for number, row in enumerate(self._content.load_json(ref), 1)
            ]
            upsert = insert(chapters).values(attempt=1)
            changed = {name: upsert.excluded[name] for name in ("number", "title", "target_length")}
            connection.execute(upsert.on_conflict_do_update(["id"], set_=changed), rows)
            connection.execute(delete(chapters).where(chapters.c.id.not_in([row["id"] for row in rows])))

    def _add_version(self, connection: Connection, entry: Entry) -> None:
        record = {name: entry[name] for name in Version.model_fields}
        row = {
            "chapter_id": entry["chapter_id"],
            "version": entry["version"],
            "saved_at": entry["at"],
            "record": record,
        }
        connection.execute(insert(chapter_versions).prefix_with("OR REPLACE"), row)

    def _accept(self, connection: Connection, entry: Entry) -> None:
        accepted = connection.execute(_ACCEPT, {"chapter_id": entry["chapter_id"], "version": entry["version"]})
        slot = Slot(**accepted.mappings().one())
        self._working.expect(connection, slot.path, entry["draft"])
        set_meta(connection, _REVISION, (get_meta(connection, _REVISION) or 0) + 1)


def refs_before(database: Database, name: str, chapter_id: int) -> dict[int, ContentRef]:
    """One ref of each accepted chapter that comes before this one, by chapter number."""
    place = select(chapters.c.number).where(chapters.c.id == chapter_id).correlate(None).scalar_subquery()
    query = select(chapters.c.number, chapter_versions.c.record[("refs", name)]).join(chapter_versions, _ACCEPTED)
    rows = database.rows(query.where(chapters.c.number < place).order_by(chapters.c.number))
    return {row[0]: row[1] for row in rows if row[1]}
