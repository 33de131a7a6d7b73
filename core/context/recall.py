"""Find earlier passages by keyword and by meaning."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from core.book.chapters import Chapters, Version
from core.book.search_chunks import SearchChunk, split_into_chunks
from core.context.search_index import SearchIndex
from core.llm.embeddings import Embedder, Vectors
from core.storage.content import ContentManager

_FUSION = 20
"""Reciprocal rank fusion: a passage scores 1 / (this + its rank) in each list that has it."""

_LEAST_SIMILARITY = 0.2


class Recall:
    """The book's search. It brings the index in step with the accepted chapters before each use."""

    def __init__(self, path: Path, chapters: Chapters, content: ContentManager) -> None:
        self._index = SearchIndex(path)
        self._chapters = chapters
        self._content = content
        self._lock = threading.Lock()
        self._synced: tuple[object, str | None] = (None, None)

    def find(
        self, query: str, before: int, embedder: Embedder | None, limit: int, *, rare_only: bool = False
    ) -> list[SearchChunk]:
        """Find the best passages of the chapters before number `before`."""
        with self._lock:
            self._sync(embedder)
            if rare_only:
                rankings = self._index.by_rare_keywords([query], before, 2 * limit)
            else:
                rankings = [self._index.by_keyword(query, before, 2 * limit)]
            if embedder and before > 1:
                (vector,) = embedder.embed([query])
                rankings.append(self._index.by_vector(vector, embedder.name, before, 2 * limit, _LEAST_SIMILARITY))
            return self._index.passages(_fused(rankings)[:limit])

    def find_each(self, queries: Sequence[str], before: int, limit: int) -> list[list[SearchChunk]]:
        """For each query, find the passages before that chapter that have its rare words."""
        with self._lock:
            self._sync(None)
            return [self._index.passages(rows) for rows in self._index.by_rare_keywords(queries, before, limit)]

    def close(self) -> None:
        self._index.close()

    def _sync(self, embedder: Embedder | None) -> None:
        model = embedder.name if embedder else None
        cached = self._chapters.cache.current()
        if self._synced[0] is cached and model in (None, self._synced[1]):
            return
        held = self._index.held()
        for number in held.keys() - cached.keys():
            self._index.remove(number)
        for number, entry in cached.items():
            held_checksum, held_model = held.get(number, (None, None))
            if held_checksum != entry.scenes_checksum or model not in (None, held_model):
                version = self._chapters.version(self._chapters.by_number(number))
                found = split_into_chunks(self._chapters.read(version, number))
                vectors = self._vectors(version, found, embedder) if embedder else None
                self._index.put(number, version.refs["scene_drafts_ref"]["checksum"], found, model, vectors)
        self._synced = cached, model

    def _vectors(self, version: Version, found: list[SearchChunk], embedder: Embedder) -> Vectors:
        if version.embedding_model == embedder.name:
            return np.frombuffer(self._content.load_binary(version.refs["embedding_ref"]), dtype="<f4")
        return embedder.embed([passage.text for passage in found])


def _fused(rankings: Sequence[Sequence[int]]) -> list[int]:
    scores: dict[int, float] = defaultdict(float)
    for ranking in rankings:
        for rank, row in enumerate(ranking):
            scores[row] += 1 / (_FUSION + rank)
    return sorted(scores, key=lambda row: -scores[row])
