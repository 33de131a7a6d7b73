"""What is kept of readings and sweeps, as part of the book's text record.

Every key comes from content and every chapter is named by id, so the records of two copies of a book can be merged.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal, TypeVar

from sqlalchemy import Connection, bindparam, delete, insert, select

from core.storage.content import ContentRef
from core.storage.database import Database
from core.storage.journal import Entry, Journal
from core.storage.tables import chapters, continuity
from core.story.base import Frozen
from core.story.relations import APPEARS_IN


class Record(Frozen):
    """Something stored of continuity, under a kind and a key."""

    kind: ClassVar[str]
    key: str


class Quote(Frozen):
    """Words of the book. They are in the chapter `chapter_id`, or else in the author's note `note`."""

    text: str
    chapter_id: int = 0
    note: str = ""
    paragraph: str
    """The id of the paragraph that had them."""
    repeat: int | None = None
    """If the chapter has these words more than once: which time, among paragraphs with that id."""
    removed_from: str = ""
    """For words that an edit took out: the version or file that had them."""


class Edit(Frozen):
    """The changed passage that a record follows from. The record lapses when the passage is changed back."""

    id: str
    chapter_id: int
    scenes_checksum: str
    """Of the version that the edit made."""
    was_in: int
    replaced: tuple[str, ...]
    """The ids of the paragraphs that it took out of the chapter `was_in`, or out of the notes if that is 0."""


class Conflict(Record):
    """Two passages that cannot both hold. Each side lists the wordings that it has had, latest first."""

    kind = "conflict"
    here: tuple[Quote, ...]
    there: tuple[Quote, ...]
    reason: str
    sure: bool
    reader: str
    """The key of the `ReaderTest` that says whether this model's word counts."""
    cause: str
    about: str
    edit: Edit | None = None
    edited: Literal["here", "there"] | None = None
    """The side that the edit changed."""
    there_first: bool | None = None
    """For a conflict that a move made: the order in which it stands."""

    @property
    def keeps_here(self) -> bool:
        """Whether `here` is true unless the author says otherwise. Their edit is, or else what came first."""
        return self.edited == "here" and self.there_first is None


class Settlement(Record):
    """An edit that put a conflict right, for as long as any `quote` of it stands and the two sides keep their order."""

    kind = "settlement"
    conflict: str
    edit: Edit
    quote: tuple[Quote, ...]
    there_first: bool | None


class ChapterReading(Record):
    """A model has read the chapter whose id is the key: against all earlier prose if `whole`."""

    kind = "reading"
    scenes_checksum: str
    """Of the text that was read. Empty once the reading stands on sweeps of later edits."""
    whole: bool
    notes_left_out: int = 0
    budget: int
    reader: str
    own_prompt: str = ""


class ReaderTest(Record):
    """How a model did on the built-in passage."""

    kind = "reader"
    found: int
    slips: int
    false_alarms: int

    @property
    def passed(self) -> bool:
        return self.found >= self.slips - 1 and not self.false_alarms


class StalePlan(Record):
    """Words of a card, synopsis or sheet that an edit has overtaken, and what would bring them up to date."""

    kind = "stale_plan"
    part: str
    words: str
    replacement: str
    reason: str
    reader: str
    edit: Edit
    quote: tuple[Quote, ...]


class OwedChapter(Record):
    """The last text of a chapter that the book was checked against. A chapter that is new has none."""

    kind = "owed_chapter"
    version: int | None = None
    scenes: ContentRef | None = None


class OwedOrder(Record):
    """The written chapters' ids, in the last order that the book was checked in."""

    kind = "owed_order"
    chapter_ids: tuple[int, ...]


class OwedNote(Record):
    """The last text of one of the author's notes that the book was checked against."""

    kind = "owed_note"
    label: str = ""
    text: str = ""


class AppliedMend(Record):
    """The latest change that `revise --all` applied: each chapter's id, and its checksum before and after."""

    kind = "mend"
    chapters: tuple[tuple[int, str, str], ...]
    rest: str = ""
    """Stands for the rest of the book, if no sweep was owed. While that is unchanged, undoing owes none."""


class AppliedRetcon(AppliedMend):
    """A retcon that stands, with what undoing it needs. The one with the highest `order` is the latest."""

    kind = "retcon"
    text: str
    order: int
    taken: tuple[str, ...]
    """The ids of the changes that were applied."""
    fields: tuple[tuple[str, str, str], ...]
    """The key of each text that it changed beside the prose, with its old and new words."""
    files: dict[str, tuple[ContentRef, str]]
    """Each story file as it was, and its checksum afterwards, by part."""
    lore: dict[str, tuple[str, str]]
    """Each lore entry's content before and after, with its comments, by id."""


class ThreadMark(Frozen):
    """What a model said of one clue, reveal or truth, whose words are `about`. The quote was located."""

    kind: Literal["shown", "missing", "told", "contradicted", "learned"]
    about: str
    quote: str = ""
    who: str = ""
    sure: bool = False


class ThreadReading(Record):
    """A model has looked in one text of a chapter for what was `due`, and at the `secrets`, some still `hidden`."""

    kind = "thread_reading"
    chapter_id: int
    text_id: str
    due: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    marks: tuple[ThreadMark, ...] = ()
    reader: str


class Screening(Record):
    """A model has looked for these truths in texts that a writer was to see. Each is named by its fingerprint."""

    kind = "screening"
    truths: tuple[str, ...]
    clear: tuple[str, ...] = ()
    reworded: tuple[tuple[str, str], ...] = ()
    """Each text that gave one away, with the words to show in its place."""


R = TypeVar("R", bound=Record)

_OF_KIND = select(continuity.c.record).where(continuity.c.kind == bindparam("kind")).order_by(continuity.c.key)
_ONE = _OF_KIND.where(continuity.c.key == bindparam("key"))
_DROP = delete(continuity).where(continuity.c.kind == bindparam("of"), continuity.c.key == bindparam("named"))


class Records:
    """Reads and writes the book's continuity records."""

    def __init__(self, database: Database, journal: Journal) -> None:
        self._database = database
        self._journal = journal

    def revision(self) -> int:
        """A number that grows whenever the book changes."""
        return self._journal.position()

    def all(self, kind: type[R]) -> list[R]:
        return [kind(**record) for (record,) in self._database.rows(_OF_KIND, kind=kind.kind)]

    def of_chapter(self, kind: type[R], chapter_id: int) -> list[R]:
        """List the records of a kind that have this `chapter_id`."""
        query = _OF_KIND.where(continuity.c.record["chapter_id"].as_integer() == chapter_id)
        return [kind(**record) for (record,) in self._database.rows(query, kind=kind.kind)]

    def get(self, kind: type[R], key: object) -> R | None:
        rows = self._database.rows(_ONE, kind=kind.kind, key=str(key))
        return kind(**rows[0][0]) if rows else None

    def trusted_readers(self) -> frozenset[str]:
        """Return the keys of the models that have passed their test."""
        return frozenset(test.key for test in self.all(ReaderTest) if test.passed)

    def save(self, records: Iterable[Record], drop: Iterable[Record] = ()) -> None:
        """Add or replace these records, and remove those in `drop`, as one change."""
        put, dropped = _rows(records), [[each.kind, each.key] for each in drop]
        if put or dropped:
            self._journal.record("continuity", put=put, drop=dropped)

    def owe(self, formers: Iterable[OwedChapter | OwedOrder | OwedNote]) -> None:
        """Note what a change replaces. An older text that is still owed a sweep stays the one to compare with."""
        if owed := _rows(formers):
            self._journal.record_first("sweep_owed", owed=owed)


def _rows(records: Iterable[Record]) -> list[dict[str, Any]]:
    return [
        {"kind": each.kind, "key": each.key, "record": each.model_dump(mode="json", exclude_defaults=True)}
        for each in records
    ]


def on_continuity(connection: Connection, entry: Entry) -> None:
    if entry["drop"]:
        connection.execute(_DROP, [{"of": kind, "named": key} for kind, key in entry["drop"]])
    if entry["put"]:
        connection.execute(insert(continuity).prefix_with("OR REPLACE"), entry["put"])


def on_sweep_owed(connection: Connection, entry: Entry) -> None:
    _owe(connection, entry["owed"])


def _owe(connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
    """Store what is owed, unless the book has no prose to sweep."""
    if rows and connection.scalar(select(chapters.c.id).where(chapters.c.version.is_not(None)).limit(1)):
        connection.execute(insert(continuity).prefix_with("OR IGNORE"), rows)


def on_lore(connection: Connection, entry: Entry) -> None:
    """Owe a sweep for the lore entries that changed."""
    formers = entry.get("was", {}).items()
    _owe(connection, _rows(OwedNote(key=f"lore:{key}", label=title, text=text) for key, (title, text) in formers))


def on_decided(connection: Connection, entry: Entry) -> None:
    """Owe a sweep for the author's new facts, once a model has read some chapter: a first reading sees them anyway."""
    facts = [fact for fact in entry["facts"] if fact["chapter_id"] >= 0 and fact["relation_type"] != APPEARS_IN]
    if facts and connection.scalar(_OF_KIND.limit(1), {"kind": ChapterReading.kind}):
        _owe(connection, _rows(OwedNote(key=f"fact:{fact['id']}") for fact in facts))
