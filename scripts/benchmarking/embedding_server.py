"""The scripted server, with embeddings as wide as those of OpenAI's default model."""

import zlib

import numpy as np
import orjson

from scripts.benchmarking.driving import Endpoint
from tests.support.server import Handler

WIDTH = 1_536
_COMMON = np.random.default_rng(0).standard_normal(WIDTH, np.float32)
"""Part of every vector, so that passages are alike enough to be recalled."""


class _EmbeddingHandler(Handler):
    def _post(self, body: dict) -> None:
        if not self.path.endswith("/embeddings"):
            super()._post(body)
            return
        dice = (np.random.default_rng(zlib.crc32(text.encode())) for text in body["input"])
        rows = [{"embedding": _COMMON + each.standard_normal(WIDTH, np.float32)} for each in dice]
        self._send(200, orjson.dumps({"data": rows}, option=orjson.OPT_SERIALIZE_NUMPY).decode())


class EmbeddingEndpoint(Endpoint):
    """Gives each text a random vector of its own."""

    settings = Endpoint.settings | {"SAGA_EMBEDDING_MODEL": "scripted-embedder"}

    def __init__(self) -> None:
        super().__init__(handler=_EmbeddingHandler)
