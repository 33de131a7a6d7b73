"""Lists the author's recent changes that can be undone, such as a deleted chapter or a replacement across the book."""

from dataclasses import dataclass

from sqlalchemy import Connection

from core.storage.database import Database, get_meta, set_meta
from core.storage.journal import Entry
from core.storage.refs import ContentRef

KEPT_CHANGES = 500
_HISTORY = "change_history"


@dataclass(frozen=True)
class Change:
    """One action of the author's. `at` is when it was last made, `undone` or redone."""

    id: str
    label: str
    at: str
    undone: bool


def recent_changes(database: Database) -> list[Change]:
    """List the changes, with the one that was last made, undone or redone first."""
    return [Change(each["id"], each["label"], each["at"], each["undone"]) for each in database.meta(_HISTORY) or ()]


def replaced_by(database: Database, change: Change) -> ContentRef:
    """Return the ref of what a change replaced or, if it is undone, of what undoing it replaced."""
    ref: ContentRef = next(each["ref"] for each in database.meta(_HISTORY) if each["id"] == change.id)
    return ref


def on_undoable(connection: Connection, entry: Entry) -> None:
    """Put a change at the head of the history, in place of any with its id."""
    change = {key: entry[key] for key in ("id", "label", "at", "undone", "ref")}
    others = [each for each in get_meta(connection, _HISTORY) or () if each["id"] != entry["id"]]
    set_meta(connection, _HISTORY, [change, *others][:KEPT_CHANGES])
