"""Find earlier passages by keyword and by meaning."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.book.chapters import Chapters, Version
from core.book.search_chunks import SearchChunk, split_into_chunks
from core.context.search_index import SearchIndex, model_name
from core.llm.embeddings import Embedder, Vectors
from core.storage.content import ContentManager

_FUSION = 20
"""Reciprocal rank fusion: a passage scores 1 / (this + its rank) in each list that has it."""

_LEAST_SIMILARITY = 0.2


class _Space(NamedTuple):
    """An embedding model and the width of its vectors. A local server may give one name to different models."""

    embedder: Embedder
    width: int

    @property
    def name(self) -> str:
        return model_name(self.embedder.name, self.width)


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
            vector = embedder.embed([query])[0] if embedder and before > 1 else None
            space = _Space(embedder, len(vector)) if embedder and vector is not None else None
            self._sync(space)
            if rare_only:
                rankings = self._index.by_rare_keywords([query], before, 2 * limit)
            else:
                rankings = [self._index.by_keyword(query, before, 2 * limit)]
            if space and vector is not None:
                rankings.append(self._index.by_vector(vector, space.name, before, 2 * limit, _LEAST_SIMILARITY))
            return self._index.passages(_fused(rankings)[:limit])

    def find_each(self, queries: Sequence[str], before: int, limit: int) -> list[list[SearchChunk]]:
        """For each query, find the passages before that chapter that have its rare words."""
        with self._lock:
            self._sync(None)
            return [self._index.passages(rows) for rows in self._index.by_rare_keywords(queries, before, limit)]

    def close(self) -> None:
        self._index.close()

    def _sync(self, space: _Space | None) -> None:
        model = space.name if space else None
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
                vectors = self._vectors(version, found, space) if space else None
                self._index.put(number, version.refs["scene_drafts_ref"]["checksum"], found, model, vectors)
        self._synced = cached, model

    def _vectors(self, version: Version, found: list[SearchChunk], space: _Space) -> Vectors:
        """Use the vectors that were stored with the version, if they are this model's and one for each passage."""
        if version.embedding_model == space.embedder.name:
            stored = self._content.load_binary(version.refs["embedding_ref"])
            if len(stored) == 4 * len(found) * space.width:
                return np.frombuffer(stored, dtype="<f4").reshape(-1, space.width)
        return space.embedder.embed([passage.text for passage in found])


def _fused(rankings: Sequence[Sequence[int]]) -> list[int]:
    scores: dict[int, float] = defaultdict(float)
    for ranking in rankings:
        for rank, row in enumerate(ranking):
            scores[row] += 1 / (_FUSION + rank)
    return sorted(scores, key=lambda row: -scores[row])
