"""Applies journal entries to the tables of chapters and versions, and says which file each chapter belongs in.

A version is known by its draft. If two copies of a book gave one number to two drafts, the later takes the next free
number.
"""

from itertools import count
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from core.book.versions import Version
from core.storage.content import ContentManager
from core.storage.database import get_meta, set_meta
from core.storage.journal import Entry, Journal
from core.storage.tables import chapter_versions, chapters
from core.storage.working_files import WorkingFiles

REVISION = "chapters_revision"
REARRANGED = "chapters_rearranged"
"""The revision at which written chapters last moved, came or went."""

ACCEPTED = (chapter_versions.c.chapter_id == chapters.c.id) & (chapter_versions.c.version == chapters.c.version)
RENAMES = "renames"
"""For each rename that stands, a ref to what undoing it needs."""

_REMOVED = "removed_chapters"
"""The rows of written chapters that left the outline. One comes back, whole, if its id does."""

_COLUMNS = [str(column.name) for column in chapters.c]
_UNWRITTEN = {"version": None, "attempt": 1, "locked": False, "stale": False, "revision": 0, "former": None}

# Building a statement costs more than running it, and an import runs these for every chapter.
_THIS_CHAPTER = chapters.c.id == bindparam("key")
_THIS_VERSION = (chapter_versions.c.chapter_id == bindparam("key")) & (chapter_versions.c.version == bindparam("n"))
_GET_CHAPTER, _SET_CHAPTER = select(chapters).where(_THIS_CHAPTER), update(chapters).where(_THIS_CHAPTER)
_GET_VERSION = select(chapter_versions.c.record).where(_THIS_VERSION)
_SET_VERSION = update(chapter_versions).where(_THIS_VERSION)
_DRAFT = chapter_versions.c.record[("refs", "draft_ref", "path")].as_string()
_NUMBERS = select(_DRAFT, chapter_versions.c.version).where(chapter_versions.c.chapter_id == bindparam("key"))
_ANY_LATER = select(chapters.c.id).where(chapters.c.number > bindparam("n"), chapters.c.version.is_not(None)).limit(1)


def chapter_path(number: int) -> str:
    """Return the path of a chapter's working file, relative to the book."""
    return f"chapters/chapter_{number:03}.md"


class ChapterIndex:
    """The journal handlers for chapters. Each `on_KIND` applies one kind of entry."""

    def __init__(self, content: ContentManager, journal: Journal, working_files: WorkingFiles) -> None:
        self._content = content
        self._journal = journal
        self._working_files = working_files

    def on_story(self, connection: Connection, entry: Entry) -> None:
        """Make the table of chapters match a new outline, and move the files of chapters that were renumbered."""
        if not (ref := entry["refs"].get("act_outlines")):
            return
        before = {row.id: dict(zip(_COLUMNS, row, strict=True)) for row in connection.execute(select(chapters))}
        known = {row["id"]: row for row in get_meta(connection, _REMOVED) or ()} | before
        after = {
            listed["id"]: known.get(listed["id"], _UNWRITTEN)
            | {"id": listed["id"], "number": number, "title": listed["title"]}
            | {"target_length": sum(listed["scene_lengths"])}
            for number, listed in enumerate(self._content.load_json(ref), 1)
        }
        left, entered = _written(before) - _written(after), _written(after) - _written(before)
        if left or entered:
            set_meta(connection, REARRANGED, _count_change(connection))
        connection.execute(delete(chapters))
        connection.execute(insert(chapters), list(after.values()))
        set_meta(connection, _REMOVED, [row for row in known.values() if row["version"] and row["id"] not in after])
        for _, number, _ in left:
            self._working_files.set_expected(connection, chapter_path(number), None)
        for chapter_id, number, version in entered:
            self._working_files.set_expected(
                connection, chapter_path(number), _version(connection, chapter_id, version).refs["draft_ref"]
            )

    def on_version(self, connection: Connection, entry: Entry) -> None:
        """Add a version, or update the one that has the same draft."""
        record = {name: entry[name] for name in Version.model_fields if name in entry}
        key, draft = entry["chapter_id"], entry["refs"]["draft_ref"]
        numbers = _numbers(connection, key)
        number = numbers.get(draft["path"]) or next(n for n in count(entry["version"]) if n not in numbers.values())
        record |= {"version": number, "refs": entry["refs"] | {"draft_ref": draft | {"version": number}}}
        if not connection.execute(_SET_VERSION, {"key": key, "n": number, "record": record}).rowcount:
            row = {"chapter_id": key, "version": number, "saved_at": entry["at"], "record": record}
            connection.execute(insert(chapter_versions), row)

    def on_accepted(self, connection: Connection, entry: Entry) -> None:
        """Make a version the chapter's current one, and note that its file is to be written."""
        key = entry["chapter_id"]
        number = _numbers(connection, key)[entry["draft"]["path"]]
        changes: dict[str, Any] = {"version": number, "stale": _version(connection, key, number).stale}
        if not (row := connection.execute(_GET_CHAPTER, {"key": key}).first()):
            _accept_removed(connection, entry, changes)
            return
        changes["attempt"] = row.attempt + entry["ends_attempt"]
        if row.version != number:
            if row.version or connection.scalar(_ANY_LATER, {"n": row.number}):
                changes["former"] = {"version": row.version}
            self._working_files.set_expected(connection, chapter_path(row.number), entry["draft"])
        connection.execute(_SET_CHAPTER, {"key": key, **changes, "revision": _count_change(connection)})

    def on_accepted_again(self, connection: Connection, entry: Entry) -> None:
        """Accept a version that was current already, unless another copy of the book has chosen another meanwhile."""
        key = entry["chapter_id"]
        if not (row := connection.execute(_GET_CHAPTER, {"key": key}).first()):
            _accept_removed(connection, entry, {})
        elif row.version == _numbers(connection, key)[entry["draft"]["path"]]:
            self._journal.apply(connection, entry | {"kind": "accepted"})
        else:
            connection.execute(_SET_CHAPTER, {"key": key, "attempt": row.attempt + entry["ends_attempt"]})

    def on_synced(self, connection: Connection, entry: Entry) -> None:
        """Note which of the author's files a sync stored, and where moved chapters were before."""
        self._working_files.mark_as_stored(connection, entry["found"])
        for chapter_id, version, *draft in entry["moved"]:  # Format 1 did not name the draft.
            number = _numbers(connection, chapter_id)[draft[0]] if draft else version
            former = {"version": number, "outline": entry["outline"]}
            connection.execute(_SET_CHAPTER, {"key": chapter_id, "former": former})

    def on_locked(self, connection: Connection, entry: Entry) -> None:
        """Lock or unlock chapters, including those that are out of the outline."""
        connection.execute(
            update(chapters).where(chapters.c.id.in_(entry["chapter_ids"])).values(locked=entry["locked"])
        )
        if removed := get_meta(connection, _REMOVED):
            locks = ({"locked": entry["locked"]} if row["id"] in entry["chapter_ids"] else {} for row in removed)
            set_meta(connection, _REMOVED, [row | lock for row, lock in zip(removed, locks, strict=True)])


def _accept_removed(connection: Connection, entry: Entry, changes: dict[str, Any]) -> None:
    """Accept a version of a chapter that another copy took out of the outline. It applies if the id comes back."""
    removed = {row["id"]: row for row in get_meta(connection, _REMOVED) or ()}
    row = removed.get(entry["chapter_id"], _UNWRITTEN | {"id": entry["chapter_id"]})
    removed[entry["chapter_id"]] = row | changes | {"attempt": row["attempt"] + entry["ends_attempt"]}
    set_meta(connection, _REMOVED, list(removed.values()))


def on_renamed(connection: Connection, entry: Entry) -> None:
    """Add a rename to those that can be undone. An entry without a ref removes the one it `undoes`, or the latest."""
    refs = get_meta(connection, RENAMES) or []
    standing = [ref for ref in refs if ref != entry["undoes"]] if "undoes" in entry else refs[:-1]
    set_meta(connection, RENAMES, [*refs, entry["ref"]] if entry["ref"] else standing)


def _numbers(connection: Connection, chapter_id: int) -> dict[str, int]:
    """The chapter's version numbers, by the path of the draft."""
    return {row[0]: row[1] for row in connection.execute(_NUMBERS, {"key": chapter_id})}


def _written(rows: dict[int, dict[str, Any]]) -> set[tuple[int, int, int]]:
    return {(row["id"], row["number"], row["version"]) for row in rows.values() if row["version"]}


def _version(connection: Connection, chapter_id: int, version: int) -> Version:
    return Version(**connection.execute(_GET_VERSION, {"key": chapter_id, "n": version}).scalar_one())


def _count_change(connection: Connection) -> int:
    set_meta(connection, REVISION, revision := (get_meta(connection, REVISION) or 0) + 1)
    return revision
