"""Run a sentence-embedding model on ONNX Runtime, from the model hub or a folder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as onnx_errors
from tokenizers import Tokenizer, Truncation

from core.errors import InputError, StoppedError
from core.llm.embeddings import Vectors
from core.llm.local.weights import hub_files
from core.progress import Progress

_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_MOST_TOKENS = 256


class OnnxEncoder:
    """Loads an embedding model, and turns texts into vectors when it is called."""

    def __init__(self, name: str, progress: Progress) -> None:
        folder = Path(name).expanduser()
        try:
            tokenizer, model = (
                [folder / file for file in _FILES] if folder.is_dir() else hub_files(name, _FILES, progress)
            )
            if not tokenizer.is_file():
                raise InputError(f"{folder} is not an embedding model. Name a folder with {' and '.join(_FILES)}.")
            onnxruntime.disable_telemetry_events()
            options = onnxruntime.SessionOptions()
            # Idle threads would spin, and take the processor from the steps that run beside this one.
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")
            self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        except (StoppedError, onnx_errors.NoSuchFile, onnx_errors.InvalidProtobuf, onnx_errors.Fail) as error:
            raise InputError(str(error)) from error
        recipe = Tokenizer.from_file(str(tokenizer))
        recipe.padding, recipe.truncation = None, Truncation(_MOST_TOKENS)
        self._tokenizer = recipe.compile()

    def __call__(self, texts: Sequence[str]) -> Vectors:
        """Encode the texts one by one: in a quantised model, a vector would depend on the rest of its batch."""
        return np.stack([self._encode(text) for text in texts])

    def _encode(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        inputs = {each.name: given[each.name] for each in self._session.get_inputs()}
        states: Vectors = self._session.run(None, inputs)[0]
        return np.asarray(states[0].mean(axis=0))
