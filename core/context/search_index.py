"""`.saga/search.db`: passages by keyword (FTS5) and by vector. It is a projection, and safe to delete."""

import json
import re
import sqlite3
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from core.book.search_chunks import SearchChunk
from core.llm.embeddings import Vectors
from core.story.position import Location
from core.text.words import UNSPACED, folded_words

_SCHEMA = """
    PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;
    CREATE TABLE IF NOT EXISTS chapters (number INTEGER PRIMARY KEY, checksum TEXT, model TEXT, vectors BLOB);
    CREATE VIRTUAL TABLE IF NOT EXISTS passages USING fts5(
        words, text UNINDEXED, scene UNINDEXED, paragraph UNINDEXED, tokenize='porter unicode61 remove_diacritics 2'
    );
"""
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


class SearchIndex:
    """The SQLite index of search chunks."""

    def __init__(self, path: Path) -> None:
        self._connection = _open(path)
        self._vectors: dict[int, Vectors] = {}
        self._embedded: list[int] | None = None

    def held(self) -> dict[int, tuple[str, str | None]]:
        """List what is indexed: by chapter number, the checksum of its scenes and the model of its vectors."""
        rows = self._connection.execute("SELECT number, checksum, model FROM chapters")
        return {number: (checksum, model) for number, checksum, model in rows}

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
            self._connection.execute("INSERT INTO chapters VALUES (?,?,?,?)", (number, checksum, model, blob))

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
        """Rows of chapters before `before` whose cosine with the query is over `least`, best first."""
        if self._embedded is None:
            self._embedded = self._load(model, len(query))
        numbers = self._embedded[: bisect_left(self._embedded, before)]
        parts = [self._vectors[number] @ query for number in numbers]
        scores, starts = np.concatenate([np.empty(0, "<f4"), *parts]), [0, *accumulate(map(len, parts))]
        best = [index for index in np.argsort(-scores, kind="stable")[:limit].tolist() if scores[index] > least]
        homes = (bisect_right(starts, index) - 1 for index in best)
        return [numbers[home] * _PER_CHAPTER + index - starts[home] for home, index in zip(homes, best, strict=True)]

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
        self._vectors.pop(number, None)
        self._embedded = None

    def _load(self, model: str, width: int) -> list[int]:
        """Load the vectors of the chapters that changed, and list all the chapters that have this model's."""
        numbers = sorted(number for number, (_, held) in self.held().items() if held == model)
        for number in set(numbers) - set(self._vectors):
            (blob,) = self._connection.execute("SELECT vectors FROM chapters WHERE number = ?", (number,)).fetchone()
            self._vectors[number] = np.frombuffer(blob, dtype="<f4").reshape(-1, width)
        return numbers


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
