"""Stores the earlier books of a series inside this one, so that its folder stands alone."""

from collections.abc import Sequence

from sqlalchemy import Connection

from core.storage.content import ContentManager
from core.storage.database import Database, set_meta
from core.storage.journal import Entry, Journal
from core.story.series import EarlierBook

_STATE = "series"


class Series:
    """The earlier books. They are stored once, when the book is started, and never change."""

    def __init__(self, database: Database, content: ContentManager, journal: Journal) -> None:
        self._database = database
        self._content = content
        self._journal = journal

    def books(self) -> list[EarlierBook]:
        """Load the earlier books, first to last."""
        refs = self._database.meta(_STATE) or []
        return [EarlierBook(**self._content.load_json(ref)) for ref in refs]

    def start(self, books: Sequence[EarlierBook], facts: Sequence[dict[str, object]]) -> None:
        """Store the earlier books, and the statements that hold at their end."""
        save = self._content.save_json
        refs = [save(each.model_dump(mode="json"), "earlier_books", f"book_{each.number}") for each in books]
        self._journal.record("series", books=refs, facts=save(list(facts), "earlier_books", "canon"))

    def on_series(self, connection: Connection, entry: Entry) -> None:
        """Apply a journal entry written by `start`."""
        set_meta(connection, _STATE, entry["books"])
