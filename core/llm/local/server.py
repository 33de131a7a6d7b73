"""Run llama.cpp in this process, serving the OpenAI protocol on loopback."""

import os
import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from core.advice import advice
from core.errors import InputError, require_library
from core.llm.endpoints import Endpoint
from core.progress import Progress


class LocalServers:
    """Keeps one llama.cpp server for each model that a run uses, however many roles share it."""

    def __init__(self, variables: Mapping[str, str], progress: Progress) -> None:
        self._variables = variables
        self._progress = progress
        self._key = secrets.token_hex(16)
        self._servers: dict[tuple[str, int], Any] = {}

    def serve(self, endpoint: Endpoint) -> Endpoint:
        """Start the endpoint's model if it is not running, and return the endpoint with its address and key."""
        key = endpoint.model, endpoint.window
        if key not in self._servers:
            self._servers[key] = self._start(endpoint)
        address = self._servers[key].listening_address
        return replace(endpoint, base_url=f"{address}/v1", key=self._key)

    def close(self) -> None:
        """Stop the servers, by dropping the last reference to each."""
        self._servers.clear()

    def _start(self, endpoint: Endpoint) -> Any:
        require_library("xllamacpp", "Running a model inside SAGA", "Use Ollama, LM Studio or a hosted model instead.")
        # Both are slow to import, and a run on another endpoint needs neither.
        import xllamacpp

        from core.llm.local.weights import find_weights

        if endpoint.small:
            self._progress.notice(
                f"Using {endpoint.model.rpartition('/')[2]} on this machine. It is a way to try the "
                "pipeline, and not a good novelist. For a real book, "
                + advice(
                    "set OPENAI_API_KEY or OPENAI_BASE_URL, or give --model. `saga doctor` looks for Ollama "
                    "and the like on this machine.",
                    "choose a provider on the Model page.",
                )
            )
        parameters = xllamacpp.CommonParams()
        parameters.model.path = str(find_weights(endpoint.model, self._variables, self._progress))
        parameters.n_ctx = endpoint.window
        parameters.cpuparams.n_threads = parameters.cpuparams_batch.n_threads = _threads()
        parameters.cache_ram_mib = 1_024
        parameters.api_keys = [self._key]
        parameters.ui = False
        parameters.verbosity = 0
        # Small models fall into loops. DRY discourages repeating a run of tokens from the recent past.
        # Runs shorter than seven are let through, or it would misspell names to avoid them.
        parameters.sampling.dry_multiplier = 0.8
        parameters.sampling.dry_allowed_length = 7
        parameters.sampling.dry_penalty_last_n = 1_024
        try:
            return xllamacpp.Server(parameters)
        except RuntimeError as error:
            raise InputError(
                f"llama.cpp could not load {parameters.model.path}. If the file is damaged, delete it and get it "
                "again. If it is too large for this machine's memory, choose a smaller model."
            ) from error


def _threads() -> int:
    """Choose a number of threads. Beyond the physical cores, more only slow llama.cpp down."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return usable if usable <= 4 else max(4, usable // 2)
