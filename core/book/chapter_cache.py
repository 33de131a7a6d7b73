"""Caches in memory what every prompt needs of each earlier chapter, so that a long book's index is read once."""

import threading
from typing import NamedTuple

import orjson

from core.book.chapter_index import REARRANGED, REVISION
from core.storage.content import ContentRef
from core.storage.database import Database, get_meta, plain_rows
from core.story.threads import ThreadMove

_CHANGED = """
    SELECT number, json_extract(record, '$.refs.scene_drafts_ref.checksum', '$.refs.summaries_ref', '$.threads')
    FROM chapters JOIN chapter_versions AS accepted ON accepted.chapter_id = id AND accepted.version = chapters.version
    WHERE revision > ?
"""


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
                changed = {number: _cached(fields) for number, fields in plain_rows(connection, _CHANGED, (since,))}
                self._by_number = dict(sorted(((self._by_number if since else {}) | changed).items()))
                self._revision = revision
            return self._by_number


def _cached(fields: str) -> CachedChapter:
    checksum, summary, moves = orjson.loads(fields)
    return CachedChapter(checksum, summary, tuple([ThreadMove(**move) for move in moves]))
