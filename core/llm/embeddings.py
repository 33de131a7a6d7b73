"""Turn texts into vectors, with the endpoint's embedding model or a small one on this machine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.advice import advice
from core.errors import InputError
from core.llm.failures import DeniedError, RejectedError
from core.progress import Progress

Vectors = NDArray[np.float32]

LOCAL_MODEL = "local:Xenova/all-MiniLM-L6-v2"
OPENAI_MODEL = "text-embedding-3-small"
_BATCH = 32


@dataclass(frozen=True)
class Embedder:
    """An embedding model: its name, and the function that encodes one batch of texts."""

    name: str
    encode: Callable[[Sequence[str]], ArrayLike]

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Return one row of unit length for each text."""
        batches = (self.encode(texts[start : start + _BATCH]) for start in range(0, len(texts), _BATCH))
        vectors = np.concatenate([np.asarray(batch, dtype="<f4") for batch in batches])
        return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9), dtype="<f4")


def embedding_models(setting: str | None, is_openai: bool, language: str) -> Iterator[str]:
    """Yield the names of the embedding models to try, best first. The small local one reads only English."""
    if setting or is_openai:
        yield setting or OPENAI_MODEL
    if language == "English" and setting != LOCAL_MODEL:
        yield LOCAL_MODEL


def first_working_embedder(
    names: Iterable[str], start: Callable[[str], Embedder], progress: Progress
) -> Embedder | None:
    """Start the first model that works. If none does, give notice and return None."""
    for name in names:
        try:
            return start(name)
        except (RejectedError, DeniedError, InputError) as error:
            progress.notice(f"The embedding model {name} cannot be used. {error}")
    progress.notice(
        "Earlier passages are recalled by keywords alone."
        + advice(
            " To recall by meaning too, set SAGA_EMBEDDING_MODEL to a model for this book's language; "
            "to silence this, set it to none."
        )
    )
    return None
