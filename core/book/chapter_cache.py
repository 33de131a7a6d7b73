"""Caches in memory what every prompt needs of each earlier chapter, so that a long book's index is read once."""

import threading
from typing import NamedTuple

from sqlalchemy import bindparam, select

from core.book.chapter_index import ACCEPTED, REARRANGED, REVISION
from core.storage.content import ContentRef
from core.storage.database import Database, get_meta
from core.storage.tables import chapter_versions, chapters
from core.story.threads import ThreadMove

_RECORD = chapter_versions.c.record
_CHANGED = (
    select(chapters.c.number, _RECORD[("refs", "scene_drafts_ref", "checksum")].as_string())
    .add_columns(_RECORD[("refs", "summaries_ref")], _RECORD["threads"])
    .join(chapter_versions, ACCEPTED)
    .where(chapters.c.revision > bindparam("since"))
)


class CachedChapter(NamedTuple):
    """An accepted chapter's checksum, summary and moves of plot threads."""

    scenes_checksum: str
    summary: ContentRef | None
    moves: tuple[ThreadMove, ...]


class ChapterCache:
    """Holds a `CachedChapter` for each accepted chapter, and reloads only those that changed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._revision = 0
        self._by_number: dict[int, CachedChapter] = {}

    def current(self) -> dict[int, CachedChapter]:
        """Return the accepted chapters by number, in order. It is the same dict for as long as nothing changes."""
        with self._lock, self._database.reading() as connection:
            # Read first: a change between the reads then costs another look, and is never missed.
            if (revision := get_meta(connection, REVISION) or 0) != self._revision:
                since = self._revision if (get_meta(connection, REARRANGED) or 0) <= self._revision else 0
                changed = {
                    number: CachedChapter(checksum, summary, tuple(ThreadMove(**move) for move in moves))
                    for number, checksum, summary, moves in connection.execute(_CHANGED, {"since": since})
                }
                self._by_number = dict(sorted(((self._by_number if since else {}) | changed).items()))
                self._revision = revision
            return self._by_number
