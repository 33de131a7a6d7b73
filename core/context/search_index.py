"""`.saga/search.db`: passages by keyword (FTS5) and by vector. It is a projection, and safe to delete."""

import json
import re
import sqlite3
from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.book.search_chunks import SearchChunk
from core.llm.embeddings import Vectors
from core.story.position import Location
from core.text.words import UNSPACED, folded_words

_SCHEMA = """
    PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;
    CREATE TABLE IF NOT EXISTS chapters (number INTEGER PRIMARY KEY, checksum TEXT, vectors BLOB);
    CREATE TABLE IF NOT EXISTS signs (number INTEGER PRIMARY KEY, model TEXT, bits BLOB);
    CREATE VIRTUAL TABLE IF NOT EXISTS passages USING fts5(
        words, text UNINDEXED, scene UNINDEXED, paragraph UNINDEXED, tokenize='porter unicode61 remove_diacritics 2'
    );
"""
_HELD = "SELECT number, checksum, signs.model FROM chapters LEFT JOIN signs USING (number)"
_SIGNS = "SELECT number, bits FROM signs WHERE model = ? ORDER BY number"
_UNSIGNED = "SELECT number, model FROM chapters WHERE model NOT NULL AND number NOT IN (SELECT number FROM signs)"
_COUNTS = """
    SELECT value, (SELECT count(*) FROM (SELECT 1 FROM passages WHERE passages MATCH value AND rowid < ?2 LIMIT ?3))
    FROM json_each(?1)
"""
_PER_CHAPTER = 100_000
"""A passage's row is its chapter's number times this, plus its place there. So a range of rows is a position."""

_UNSPACED = re.compile(f"[{UNSPACED}]")
_COMMON = 100
"""A word in more passages than this tells little, and ranking them all would cost more as the book grows."""

_MOST_TERMS = 12
_MOST_CANDIDATES = 120
_SHORTLIST = 512
_BITS_OF_BYTES = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0).astype(np.float32)

_Signs = NDArray[np.uint8]
"""Which numbers of the vectors are positive, eight to a byte. Each passage has a column."""


def model_name(name: str, width: int) -> str:
    """Return what the index calls an embedding model whose vectors have this width."""
    return f"{name} {width}"


class SearchIndex:
    """The SQLite index of search chunks."""

    def __init__(self, path: Path) -> None:
        self._connection = _open(path)
        self._loaded: tuple[tuple[str, int], NDArray[np.int64], _Signs] | None = None
        self._add_missing_signs()

    def held(self) -> dict[int, tuple[str, str | None]]:
        """List what is indexed: by chapter number, the checksum of its scenes and the model of its vectors."""
        return {number: (checksum, model) for number, checksum, model in self._connection.execute(_HELD)}

    def put(
        self, number: int, checksum: str, found: Sequence[SearchChunk], model: str | None, vectors: Vectors | None
    ) -> None:
        rows = [
            (number * _PER_CHAPTER + index, " ".join(folded_words(passage.text)), passage.text, *passage.location[1:])
            for index, passage in enumerate(found)
        ]
        with self._connection:
            self._remove(number)
            self._connection.executemany(
                "INSERT INTO passages (rowid, words, text, scene, paragraph) VALUES (?,?,?,?,?)", rows
            )
            blob = None if vectors is None else vectors.tobytes()
            sql = "INSERT INTO chapters (number, checksum, vectors) VALUES (?,?,?)"
            self._connection.execute(sql, (number, checksum, blob))
            if vectors is not None:
                self._put_signs(number, model, vectors)

    def remove(self, number: int) -> None:
        with self._connection:
            self._remove(number)

    def by_keyword(self, query: str, before: int, limit: int) -> list[int]:
        """Rows of chapters before `before`, best first."""
        return self._matching(_terms(query), before, limit)

    def by_rare_keywords(self, queries: Sequence[str], before: int, limit: int) -> list[list[int]]:
        """The same for each query, of which only the rarest words count. What queries share is looked up once."""
        asked = [_terms(query) for query in queries]
        given = json.dumps(list({term for terms in asked for term in terms})), before * _PER_CHAPTER, _COMMON
        counts = {term: count for term, count in self._connection.execute(_COUNTS, given) if 0 < count < _COMMON}
        rarest = [tuple(sorted(filter(counts.get, terms), key=counts.__getitem__)[:_MOST_TERMS]) for terms in asked]
        found = {terms: self._matching(terms, before, limit) for terms in set(rarest)}
        return [found[terms] for terms in rarest]

    def by_vector(self, query: Vectors, model: str, before: int, limit: int, least: float) -> list[int]:
        """Rows of chapters before `before` whose cosine with the query is over `least`, best first.

        Only the signs of the vectors are kept in memory, a bit for each number. They pick a shortlist, whose whole
        vectors are then read and compared.
        """
        eights = np.pad(query, (0, -len(query) % 8)).reshape(-1, 8)
        (changes_by_others,) = self._connection.execute("PRAGMA data_version").fetchone()
        if self._loaded is None or self._loaded[0] != (model, changes_by_others):
            self._loaded = (model, changes_by_others), *self._load_signs(model, len(eights))
        _, rows, signs = self._loaded
        rough = np.zeros(np.searchsorted(rows, before * _PER_CHAPTER), np.float32)
        for byte, score_of_byte in zip(signs, eights @ _BITS_OF_BYTES, strict=True):
            rough += score_of_byte.take(byte[: len(rough)])
        shortlist = np.sort(rows[np.argsort(-rough, kind="stable")[: max(_SHORTLIST, 4 * limit)]]).tolist()
        scores = self._vectors(shortlist, len(query)) @ query
        return [shortlist[at] for at in np.argsort(-scores, kind="stable")[:limit].tolist() if scores[at] > least]

    def passages(self, rows: Iterable[int]) -> list[SearchChunk]:
        sql = "SELECT scene, paragraph, text FROM passages WHERE rowid = ?"
        return [
            SearchChunk(Location(row // _PER_CHAPTER, scene, paragraph), text)
            for row in rows
            for scene, paragraph, text in self._connection.execute(sql, (row,))
        ]

    def close(self) -> None:
        self._connection.close()

    def _matching(self, terms: Sequence[str], before: int, limit: int) -> list[int]:
        if not terms:
            return []
        sql = "SELECT rowid FROM passages WHERE passages MATCH ? AND rowid < ? ORDER BY rank, rowid LIMIT ?"
        return [row for (row,) in self._connection.execute(sql, (" OR ".join(terms), before * _PER_CHAPTER, limit))]

    def _remove(self, number: int) -> None:
        span = (number * _PER_CHAPTER, (number + 1) * _PER_CHAPTER)
        self._connection.execute("DELETE FROM passages WHERE rowid >= ? AND rowid < ?", span)
        self._connection.execute("DELETE FROM chapters WHERE number = ?", (number,))
        self._connection.execute("DELETE FROM signs WHERE number = ?", (number,))
        self._loaded = None

    def _put_signs(self, number: int, model: str | None, vectors: Vectors) -> None:
        bits = np.packbits(vectors > 0, axis=1).tobytes()
        self._connection.execute("INSERT OR REPLACE INTO signs VALUES (?,?,?)", (number, model, bits))

    def _add_missing_signs(self) -> None:
        """Keep the vectors that an earlier release indexed. It had no signs, and named the model in `chapters`."""
        execute = self._connection.execute
        if not execute("SELECT 1 FROM pragma_table_info('chapters') WHERE name = 'model'").fetchall():
            return
        sql = "SELECT vectors, (SELECT count(*) FROM passages WHERE rowid >= ? AND rowid < ?) FROM chapters"
        for number, name in execute(_UNSIGNED).fetchall():
            span = (number * _PER_CHAPTER, (number + 1) * _PER_CHAPTER)
            with self._connection:
                execute("BEGIN IMMEDIATE")
                for blob, count in execute(f"{sql} WHERE number = ? AND model = ?", (*span, number, name)).fetchall():
                    if blob and count and len(blob) % (4 * count) == 0:
                        vectors = np.frombuffer(blob, "<f4").reshape(count, -1)
                        self._put_signs(number, model_name(name, vectors.shape[1]), vectors)

    def _load_signs(self, model: str, width: int) -> tuple[NDArray[np.int64], _Signs]:
        """Return the row and the signs of each passage that has this model's vector. Signs take `width` bytes."""
        rows, bits = array("q"), bytearray()
        for number, own in self._connection.execute(_SIGNS, (model,)):
            rows.extend(range(number * _PER_CHAPTER, number * _PER_CHAPTER + len(own) // width))
            bits += own
        return np.frombuffer(rows, np.int64), np.frombuffer(bits, np.uint8).reshape(-1, width).T.copy()

    def _vectors(self, rows: Sequence[int], width: int) -> Vectors:
        """Read the vectors of these rows, which are in order. A chapter that has gone meanwhile gives zeros."""
        size, found = 4 * width, np.zeros((len(rows), width), "<f4")
        for number, own in groupby(enumerate(rows), lambda each: each[1] // _PER_CHAPTER):
            with (
                suppress(sqlite3.OperationalError, ValueError),  # Another command may be indexing an edit.
                self._connection.blobopen("chapters", "vectors", number, readonly=True) as blob,
            ):
                for at, row in own:
                    blob.seek(row % _PER_CHAPTER * size)
                    found[at] = np.frombuffer(blob.read(size), "<f4")
        return found


def _open(path: Path) -> sqlite3.Connection:
    """Open the index. One that is not a database any more is started again."""
    connection = sqlite3.connect(path, check_same_thread=False, timeout=60)
    try:
        connection.executescript(_SCHEMA)
    except sqlite3.DatabaseError as error:
        connection.close()
        if isinstance(error, sqlite3.OperationalError):
            raise
        path.unlink()
        return _open(path)
    return connection


def _terms(query: str) -> list[str]:
    """Split a query into FTS5 terms.

    Quoted, so that nothing in a query is FTS5 syntax. Chinese is indexed by character, and sought by pairs.
    """
    terms: list[str] = []
    for run in re.findall(rf"[{UNSPACED}]+|[^{UNSPACED}]+", query):
        words = folded_words(run)
        terms += map(" ".join, pairwise(words)) if _UNSPACED.match(run) and len(words) > 1 else words
    return [f'"{term}"' for term in dict.fromkeys(terms)][:_MOST_CANDIDATES]
