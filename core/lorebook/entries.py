"""Store a book's lore entries. Each change is a journal entry that holds, or points to, all that it saved."""

import secrets
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from itertools import groupby
from typing import Any

from filelock import FileLock
from sqlalchemy import JSON, ColumnElement, Connection, Executable, bindparam, delete, func, select
from sqlalchemy.dialects.sqlite import insert

from core.advice import advice
from core.errors import InputError
from core.lorebook.regex_keys import check_key
from core.lorebook.triggers import Shortlist, TriggerIndex, TriggerRule
from core.storage.content import ContentManager
from core.storage.database import Database, get_meta, set_meta
from core.storage.journal import Entry, Journal
from core.storage.read_only import require_writable
from core.storage.result_cache import ResultCache, code_stamp
from core.storage.tables import lore_entries
from core.story.base import fingerprint
from core.story.lore import LoreEntry, PublicLore, Triggered, Triggers, entry_id
from core.story.relations import EntityType
from core.text.comments import field_without_comments, unclosed_comment
from core.text.words import fold

_REVISION = "lore_revision"
_PUBLIC = [lore_entries.c[field.name] for field in fields(PublicLore)]
_CONDITIONS = [lore_entries.c[name] for name in ("aliases", "triggers", "from_chapter", "enabled")]
_RULES = select(lore_entries.c.place, *_PUBLIC, *_CONDITIONS)
_PLACES = func.json_each(bindparam("places", type_=JSON)).table_valued("value")
_SOME_RULES = _RULES.where(lore_entries.c.place.in_(select(_PLACES.c.value)))
_SHORTLIST = "lore_shortlist"
_ALL_KEYS = select(
    func.group_concat(func.json_array(*lore_entries.c["place", "title", "aliases", "triggers", "locked"]))
)


class Lorebook:
    """Adds, edits, removes and looks up one book's lore entries."""

    def __init__(self, database: Database, content: ContentManager, journal: Journal, results: ResultCache) -> None:
        self._results = results
        self._database = database
        self._content = content
        self._journal = journal
        self._shortlist: tuple[object, Shortlist] | None = None
        self._slow: set[str] = set()
        self._indexing = threading.Lock()

    def triggered(self, text: str, chapter: int) -> Triggered:
        """Return the locked entries and those that `text` calls up, as a model may see them in that chapter."""
        places = list(self._current_shortlist().places(text))
        rules = self._rules(_SOME_RULES, places=places) if places else {}
        return TriggerIndex(rules.values(), self._slow).scan(text, chapter) if rules else Triggered([], [])

    def entries(self) -> list[LoreEntry]:
        """Return every entry in the order added. They have their secrets, so are never for a prompt."""
        return self._entries()

    def find(self, name: str) -> LoreEntry:
        """Return the entry with that id or title. Raise InputError if there is none, or more than one."""
        listed = self._database.rows(select(lore_entries.c.id, lore_entries.c.title).order_by(lore_entries.c.place))
        ids = (
            [row.id for row in listed if row.id == name]
            or [row.id for row in listed if row.title == name]
            or [row.id for row in listed if fold(row.title) == fold(name.strip())]
        )
        if len(ids) > 1:
            raise InputError(f"{len(ids)} lore entries have the title {name!r}. Name one by id: {', '.join(ids[:10])}.")
        found = self._entries(lore_entries.c.id.in_(ids))
        if not found:
            raise InputError(f"No lore entry has the id or title {name!r}." + advice(" `saga lore list` shows them."))
        return found[0]

    def add(self, given: Mapping[str, Any]) -> LoreEntry:
        """Add an entry, and return it. `given` has the fields of a `LoreEntry`, and needs no id."""
        entry = LoreEntry.checked({"id": entry_id(secrets.token_hex()), **given})
        _require_closed_comments(entry)
        with self._edit_lock():
            if self._entries(lore_entries.c.id == entry.id):
                raise InputError(f"A lore entry has the id {entry.id} already. Edit it, or give another id.")
            self._journal.record("lore", entries=_records([entry]), was=_previous_texts([entry], []))
        return entry

    def edit(self, name: str, changes: Mapping[str, Any]) -> tuple[LoreEntry, LoreEntry]:
        """Change an entry's fields. Return the entry as it was, and as it is."""
        with self._edit_lock():
            before = self.find(name)
            after = before.changed({**changes, "id": before.id})
            if after.content_md != before.content_md:
                _require_closed_comments(after)
            if after != before:
                self._journal.record(
                    "lore",
                    entries=_records([after]),
                    was=_previous_texts([after], [before]),
                    changed=_changed_fields([after], [before]),
                )
        return before, after

    def remove(self, name: str) -> LoreEntry:
        """Remove the entry with that id or title, and return it."""
        with self._edit_lock():
            entry = self.find(name)
            self._journal.record("lore_removed", id=entry.id, title=entry.title)
        return entry

    def save_many(
        self,
        choose: Callable[[list[LoreEntry]], Sequence[LoreEntry]],
        *,
        is_edit: bool = False,
        is_import: bool = False,
    ) -> None:
        """Add or replace, all or none, the entries that `choose` returns when it is shown the present ones.

        `is_edit` if they may say something new, which the prose must then be checked against. `is_import` if they are a
        file's wording, and not the author's.
        """
        with self._edit_lock():
            if chosen := choose(present := self.entries()):
                ref = self._content.save_json(_records(chosen), "lore", "import")
                was = _previous_texts(chosen, present) if is_edit else {}
                changed = _changed_fields(chosen, present)
                self._journal.record("lore", ref=ref, was=was, changed=changed, imported=is_import)

    def edited_fields(self) -> dict[str, set[str]]:
        """Name, by entry id, the fields that the author has changed, and that no import has replaced since."""
        edited: dict[str, set[str]] = defaultdict(set)
        for entry in self._journal.history().entries_of("lore"):
            if "was" not in entry:  # Format 1 did not say what changed.
                edited |= {record["id"]: set(record) for record in entry.get("entries", ())}
            for key, names in entry.get("changed", {}).items():
                edited[key] = edited[key] - set(names) if entry.get("imported") else edited[key] | set(names)
        return edited

    def renumber_chapters(self, numbers: Mapping[int, int]) -> None:
        """Keep each `from_chapter` with its chapter, given the new number of each old one."""
        self.save_many(
            lambda entries: [
                entry.model_copy(update={"from_chapter": numbers[entry.from_chapter]})
                for entry in entries
                if entry.from_chapter and numbers.get(entry.from_chapter, entry.from_chapter) != entry.from_chapter
            ]
        )

    def _edit_lock(self) -> FileLock:
        """Return the lock that keeps two editors from undoing each other's change. A run never takes it."""
        require_writable(self._content.project_dir)
        return FileLock(self._content.project_dir / ".saga/lore.lock")

    def _entries(self, *conditions: ColumnElement[bool]) -> list[LoreEntry]:
        query = select(*(lore_entries.c[name] for name in LoreEntry.model_fields)).where(*conditions)
        return [LoreEntry(**row._asdict()) for row in self._database.rows(query.order_by(lore_entries.c.place))]

    def _current_shortlist(self) -> Shortlist:
        with self._indexing:
            # The revision is read first: a change between the two reads then costs a rebuild, and is never missed.
            revision = self._database.meta(_REVISION)
            if self._shortlist is None or self._shortlist[0] != revision:
                self._shortlist, self._slow = (revision, self._load_shortlist()), set()
            return self._shortlist[1]

    def _load_shortlist(self) -> Shortlist:
        """Load the shortlist, or make and keep it, so that only the first scan after a change reads every entry."""
        if not (keys := self._database.scalar(_ALL_KEYS)):
            return Shortlist.of({})
        if kept := self._results.get(_SHORTLIST, stamp := fingerprint(code_stamp(), keys, size=64)):
            return Shortlist(**kept)
        made = Shortlist.of(self._rules(_RULES))
        if self._database.scalar(_ALL_KEYS) == keys:
            self._results.put(_SHORTLIST, stamp, vars(made))
        return made

    def _rules(self, query: Executable, **values: object) -> dict[int, TriggerRule]:
        rows = self._database.rows(query, **values)
        return {
            place: TriggerRule(_public(*public), tuple(aliases), Triggers(**triggers), from_chapter, enabled)
            for place, *public, aliases, triggers, from_chapter, enabled in rows
        }

    def on_lore(self, connection: Connection, entry: Entry) -> None:
        """Save the entries. Of one that is there, only the `changed` fields, so that two copies' edits merge."""
        records = self._content.load_json(entry["ref"]) if "ref" in entry else entry["entries"]
        upsert = insert(lore_entries)
        for names, alike in groupby(records, key=lambda record: saved_fields(entry, record["id"])):
            replaced = {name: upsert.excluded[name] for name in ("id", *names)}
            connection.execute(upsert.on_conflict_do_update(["id"], set_=replaced), list(alike))
        _count_change(connection)

    def on_lore_removed(self, connection: Connection, entry: Entry) -> None:
        connection.execute(delete(lore_entries).where(lore_entries.c.id == entry["id"]))
        _count_change(connection)


def _require_closed_comments(entry: LoreEntry) -> None:
    """Refuse content in which a comment would hide all that follows."""
    if doubt := unclosed_comment(entry.content_md):
        raise InputError(doubt.at("The entry's content"))


def saved_fields(entry: Entry, key: str) -> list[str]:
    """Name the fields that a journal entry sets in the lore entry with this id."""
    changed = entry.get("changed", {}).get(key, LoreEntry.model_fields)
    return [name for name in LoreEntry.model_fields if name in changed]


def _changed_fields(entries: Sequence[LoreEntry], present: Sequence[LoreEntry]) -> dict[str, list[str]]:
    known = {entry.id: entry for entry in present}
    return {
        entry.id: [name for name, value in entry if value != getattr(known[entry.id], name)]
        for entry in entries
        if entry.id in known
    }


def _public(entry_id: str, kind: EntityType, title: str, content: str, priority: int, locked: bool) -> PublicLore:
    return PublicLore(entry_id, kind, field_without_comments(title), field_without_comments(content), priority, locked)


def _records(entries: Sequence[LoreEntry]) -> list[dict[str, Any]]:
    for entry in entries:
        for key in entry.triggers.keys:
            check_key(key)
    return [entry.model_dump(mode="json") for entry in entries]


def _previous_texts(entries: Sequence[LoreEntry], present: Sequence[LoreEntry]) -> dict[str, tuple[str, str]]:
    """For each entry that says something else now, the title and the text that the prose had to agree with."""
    known = {entry.id: (field_without_comments(entry.title), entry.public_text * entry.enabled) for entry in present}
    formers = ((entry, known.get(entry.id, ("", ""))) for entry in entries)
    return {entry.id: was for entry, was in formers if was[1] != entry.public_text * entry.enabled}


def _count_change(connection: Connection) -> None:
    set_meta(connection, _REVISION, (get_meta(connection, _REVISION) or 0) + 1)
