"""Looks up a book's chapters and their versions, and records new ones."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache

from sqlalchemy import ColumnElement, Text, bindparam, select, type_coerce

from core.advice import advice
from core.book.chapter_cache import CachedChapter, ChapterCache
from core.book.chapter_index import ACCEPTED, ChapterIndex, chapter_path
from core.book.versions import Version
from core.errors import InputError, StoppedError
from core.storage.content import ContentManager, ContentRef
from core.storage.database import Database, plain_rows
from core.storage.files import checksum
from core.storage.journal import Journal
from core.storage.tables import chapter_versions, chapters
from core.storage.working_files import WorkingFiles
from core.story.chapter import Chapter, Scene, chapter_identifier
from core.story.facts import Proposal
from core.story.plan import MAX_CHAPTERS, SceneCard
from core.story.position import LAST_CHAPTER
from core.story.threads import Thread, collect_threads

__all__ = ["ChapterSlot", "Chapters", "Version", "refs_before"]


@dataclass(frozen=True)
class ChapterSlot:
    """A chapter's place in the outline, written or not.

    `id` never changes, while `number` follows the order. `version` is the accepted one, or None if it is unwritten.
    """

    id: int
    number: int
    title: str
    target_length: int
    version: int | None
    attempt: int
    locked: bool

    @property
    def attempt_name(self) -> str:
        """The name of the current or next attempt, which its checkpoints and replies are filed under."""
        return f"{chapter_identifier(self.id)}_attempt_{self.attempt}"

    @cached_property
    def path(self) -> str:
        return chapter_path(self.number)

    def require_unlocked(self) -> None:
        if self.locked:
            raise InputError(
                f"Chapter {self.number} is locked. To change it, "
                + advice(f"run `saga unlock {self.number}` first.", "first unlock it with the padlock under its text.")
            )


_CHAPTERS_IN_MEMORY = 16
_RECORD = type_coerce(chapter_versions.c.record, Text)
_SLOTS = select(*(chapters.c[field.name] for field in fields(ChapterSlot))).order_by(chapters.c.number)
_SLOT = _SLOTS.where(chapters.c.id == bindparam("id"))
_VERSIONS = (
    select(chapter_versions)
    .where(chapter_versions.c.chapter_id == bindparam("id"))
    .order_by(chapter_versions.c.version)
)
_ACCEPTED = select(chapters.c.number, _RECORD).join(chapter_versions, ACCEPTED).order_by(chapters.c.number)
_LENGTHS = (
    select(chapters.c.id, chapter_versions.c.record["length"].as_integer())
    .join(chapter_versions, ACCEPTED)
    .order_by(chapters.c.number)
)
_ONE_RECORD = "SELECT record FROM chapter_versions WHERE chapter_id = ? AND version = ?"
_LAST_BEFORE = (
    select(chapters.c.number, _RECORD)
    .join(chapter_versions, ACCEPTED)
    .where(chapters.c.number < bindparam("number"))
    .order_by(chapters.c.number.desc())
    .limit(6)
)


class Chapters:
    """Reads the index of chapters, and changes it through the journal."""

    def __init__(
        self, database: Database, content: ContentManager, journal: Journal, working_files: WorkingFiles
    ) -> None:
        self._database = database
        self._content = content
        self._journal = journal
        self.cache = ChapterCache(database)
        self._threads: tuple[list[tuple[int, CachedChapter]], dict[str, Thread]] = [], {}
        self._read = lru_cache(_CHAPTERS_IN_MEMORY)(self._read_record)
        self.index = ChapterIndex(content, journal, working_files)

    def slots(self) -> list[ChapterSlot]:
        """List every chapter of the outline, in order."""
        if (lists := _lists_at(self._journal.state())).slots is None:
            lists.slots = self._slots()
        return list(lists.slots)

    def find(self, chapter_id: int) -> ChapterSlot | None:
        """Return the chapter with this id, or None if it is not in the outline."""
        return next((ChapterSlot(*row) for row in self._database.rows(_SLOT, id=chapter_id)), None)

    def by_id(self, chapter_id: int) -> ChapterSlot:
        """Find a chapter by its id. Raises StoppedError if it has left the outline."""
        if not (found := self.find(chapter_id)):
            raise StoppedError("The chapter that was being worked on has been taken out of the outline.")
        return found

    def by_number(self, number: int) -> ChapterSlot:
        """Find a chapter by its number. Raises InputError if there is none."""
        found = self._slots(chapters.c.number == number) if 0 < number < 2**31 else []
        if not found:
            raise InputError(f"There is no chapter {number}. The book has chapters 1 to {len(self.slots())}.")
        return found[0]

    def next_unwritten(self) -> ChapterSlot | None:
        return next(iter(self._slots(chapters.c.version.is_(None), limit=1)), None)

    def versions(self, chapter_id: int) -> list[tuple[Version, str]]:
        """List a chapter's versions, oldest first, each with the time that it was saved."""
        return [(Version(**row.record), row.saved_at) for row in self._database.rows(_VERSIONS, id=chapter_id)]

    def version(self, slot: ChapterSlot, number: int | None = None) -> Version:
        """Return that version of the chapter, or the accepted one. Raises InputError if there is none."""
        versions = {version.version: version for version, _ in self.versions(slot.id)}
        wanted = slot.version if number is None else number
        if wanted is None or not versions:
            raise InputError(
                f"Chapter {slot.number} is not written yet. " + advice("Run `saga write` first.", "Write it first.")
            )
        if wanted not in versions:
            raise InputError(f"Chapter {slot.number} has no version {number}. It has {', '.join(map(str, versions))}.")
        return versions[wanted]

    def version_with_checksum(self, chapter_id: int, checksum: str) -> Version | None:
        """Find the latest version whose draft has this checksum."""
        known = (version for version, _ in self.versions(chapter_id)[::-1])
        return next((version for version in known if version.checksum == checksum), None)

    def before_change(self, *slots: ChapterSlot) -> list[Version]:
        """List the accepted versions in order, as they were before the latest change or move of these chapters."""
        accepted = self.accepted()
        order = list(accepted)
        for slot in slots:
            former = self._database.scalar(select(chapters.c.former).where(chapters.c.id == slot.id)) or {}
            if former.get("version"):
                accepted[slot.id] = self.version(slot, former["version"])
            elif former:
                order.remove(slot.id)
            if "outline" in former:
                was = {entry["id"]: place for place, entry in enumerate(self._content.load_json(former["outline"]))}
                refill = iter(sorted(was.keys() & set(order), key=was.__getitem__))
                order = [next(refill) if chapter_id in was else chapter_id for chapter_id in order]
        return [accepted[chapter_id] for chapter_id in order]

    def accepted(self) -> dict[int, Version]:
        """Return each written chapter's current version, by chapter id and in the book's order."""
        return {version.chapter_id: version for _, version in self.numbered()}

    def numbered(self) -> list[tuple[int, Version]]:
        """List each written chapter's number and current version, in order."""
        if (lists := _lists_at(self._journal.state())).numbered is None:
            lists.numbered = [(number, _parse_version(record)) for number, record in self._database.rows(_ACCEPTED)]
        return list(lists.numbered)

    def lengths(self) -> dict[int, int]:
        """Return each written chapter's length, by chapter id and in order, without loading its version."""
        return {chapter_id: length for chapter_id, length in self._database.rows(_LENGTHS)}  # noqa: C416 - rows

    def accepted_fingerprint(self) -> str:
        """Identify the accepted versions and their numbers, with all that was made from them."""
        rows = self._database.rows(_ACCEPTED)
        return checksum("".join(f"{number}{record}" for number, record in rows).encode())

    def threads(self, before: int = LAST_CHAPTER) -> list[Thread]:
        """List the plot threads as they stood when chapter number `before` opened."""
        earlier = [each for each in self.cache.current().items() if each[0] < before]
        done, threads = self._threads
        if earlier[: len(done)] != done:  # A run only adds chapters, so it goes on from the last answer.
            done, threads = [], {}
        moves = ((number, move) for number, entry in earlier[len(done) :] for move in entry.moves)
        self._threads = earlier, (threads := collect_threads(moves, threads))
        return list(threads.values())

    def stale(self) -> list[ChapterSlot]:
        """List the chapters that lack their summary, or facts that a model would find."""
        return self._slots(chapters.c.stale.is_(True))

    def ends_in_import(self) -> bool:
        """Whether the outline's last chapter came from an imported manuscript."""
        return any(version.origin == "import" for version, _ in self.versions(self.slots()[-1].id))

    def read(self, version: Version, number: int) -> Chapter:
        """Load a version's scenes and their cards, as chapter `number`."""
        texts = self._content.load_list_of_texts(version.refs["scene_drafts_ref"])
        cards = [SceneCard(**card) for card in self._content.load_json(version.refs["chapter_plan_ref"])]
        return Chapter.from_cards(version.chapter_id, number, texts, cards)

    def read_current(self, slot: ChapterSlot) -> Chapter:
        """Load the accepted version's scenes and their cards. Raises InputError if the chapter is not written."""
        return self.read(self.version(slot), slot.number)

    def text(self, version: Version) -> str:
        """Load a version's text as its file has it, with the title and the author's comments."""
        return self._content.load_text(version.refs["draft_ref"])

    def prose(self, slot: ChapterSlot) -> tuple[str, Chapter]:
        """Load a written chapter's title and scenes, without their cards and ids. It costs a fraction of `read`."""
        with self._database.reading() as connection:
            rows = plain_rows(connection, _ONE_RECORD, (slot.id, slot.version))
        version = Version.model_validate_json(rows[0][0]) if rows else self.version(slot)
        texts = self._content.load_list_of_texts(version.refs["scene_drafts_ref"])
        return version.title, Chapter(slot.id, slot.number, tuple(Scene("", n, t) for n, t in enumerate(texts, 1)))

    def proposals(self, version: Version) -> list[Proposal]:
        """Load the facts that were extracted from a version."""
        return [Proposal(**found) for found in self._content.load_json(version.refs["extracted_relationships_ref"])]

    def backwards_from(self, number: int) -> Iterator[Chapter]:
        """Yield the accepted chapters before `number`, latest first. Each is loaded only when it is reached."""
        while rows := self._database.rows(_LAST_BEFORE, number=number):
            yield from (self._read(*row) for row in rows)
            number = rows[-1][0]

    def record(self, version: Version) -> None:
        if version not in (known for known, _ in self.versions(version.chapter_id)):
            self._journal.record("version", **version.model_dump(mode="json"))

    def accept(self, version: Version, *, ends_attempt: bool = True) -> None:
        """One transaction makes this version current and promotes its facts."""
        refs = {"draft": version.refs["draft_ref"], "proposals": version.refs["extracted_relationships_ref"]}
        self._content.load_binary(refs["draft"])
        key, slots = version.chapter_id, self._database.rows(_SLOT, id=version.chapter_id)
        again = any(slot.version == version.version for slot in slots) and not any(
            entry["kind"] == "accepted" and entry["chapter_id"] == key for entry in self._journal.pending()
        )
        kind = "accepted_again" if again else "accepted"
        self._journal.record(kind, chapter_id=key, version=version.version, ends_attempt=ends_attempt, **refs)

    def record_sync(self, found: Mapping[str, str], moved: Mapping[int, int], outline: ContentRef) -> None:
        """Record the end of a sync.

        `found` has the checksum of each file that it stored. `moved` has the former version of each chapter that
        changed places, and `outline` is the one that it left.
        """
        former = [(key, n, self.version(self.by_id(key), n).refs["draft_ref"]["path"]) for key, n in moved.items()]
        self._journal.record("synced", found=found, moved=former, outline=outline)

    def lock(self, chapter_ids: Collection[int], *, locked: bool) -> None:
        """Lock or unlock chapters."""
        self._journal.record("locked", chapter_ids=sorted(chapter_ids), locked=locked)

    def _read_record(self, number: int, record: str) -> Chapter:
        return self.read(Version.model_validate_json(record), number)

    def _slots(self, *conditions: ColumnElement[bool], limit: int | None = None) -> list[ChapterSlot]:
        return [_make_slot(*row) for row in self._database.rows(_SLOTS.where(*conditions).limit(limit))]


@dataclass
class _Lists:
    """The lists of a whole book, each read when it is first needed."""

    slots: list[ChapterSlot] | None = None
    numbered: list[tuple[int, Version]] | None = None


# The workspace opens the book for each request, and few rows have changed since the last, or none.
_lists_at = lru_cache(1)(lambda _journal_state: _Lists())
_make_slot = lru_cache(2 * MAX_CHAPTERS)(ChapterSlot)


@lru_cache(2 * MAX_CHAPTERS)
def _parse_version(record: str) -> Version:
    return Version.model_validate_json(record)


def refs_before(database: Database, name: str, chapter_id: int) -> dict[int, ContentRef]:
    """Return the ref called `name` of each accepted chapter that comes before this one, by chapter number."""
    place = select(chapters.c.number).where(chapters.c.id == chapter_id).correlate(None).scalar_subquery()
    query = select(chapters.c.number, chapter_versions.c.record[("refs", name)]).join(chapter_versions, ACCEPTED)
    rows = database.rows(query.where(chapters.c.number < place).order_by(chapters.c.number))
    return {row[0]: row[1] for row in rows if row[1]}
