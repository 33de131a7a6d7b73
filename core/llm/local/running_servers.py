"""Find the model servers that are running on this machine. Only their well-known ports on loopback are tried."""

import re
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import httpx2

from core.errors import InputError
from core.llm.presets import PRESETS, Preset
from core.text.printable import printable

PORTS_VARIABLE = "SAGA_LOCAL_PORTS"
_SECONDS = 1.5
_MOST_OFFERED = 12
_EMBEDDING_MODEL = re.compile(r"embed|minilm|\bbge-|rerank", re.IGNORECASE)


@dataclass(frozen=True)
class RunningServer:
    """A server that answered. `models` are names for `--model`, such as `ollama:qwen3:8b`."""

    name: str
    port: int
    models: list[str]


def running_servers(variables: Mapping[str, str]) -> list[RunningServer]:
    """Return the servers that list their models. No key is sent, and no proxy is used."""
    ports = _ports(variables)
    with ThreadPoolExecutor() as threads:
        listings = list(threads.map(_listed_models, (port for _, port in ports)))
    found: dict[str, RunningServer] = {}
    for (preset, port), listed in zip(ports, listings, strict=True):
        if listed is not None:
            names = [f"{preset.name}:{model}" for model in listed if not _EMBEDDING_MODEL.search(model)]
            found.setdefault(preset.name, RunningServer(preset.title, port, names[:_MOST_OFFERED]))
    return list(found.values())


def locate_server(preset: Preset, variables: Mapping[str, str]) -> str:
    """Return the base URL for a preset that was named with no address. Of several ports, the first in use wins."""
    ports = [port for each, port in _ports(variables) if each is preset]
    if not ports:
        return preset.base_url
    in_use = (port for port in ports if len(ports) == 1 or _listed_models(port) is not None)
    return f"http://localhost:{next(in_use, ports[0])}/v1"


def _ports(variables: Mapping[str, str]) -> list[tuple[Preset, int]]:
    given = variables.get(PORTS_VARIABLE, "").strip()
    if not given:
        return [(preset, port) for name, preset in PRESETS.items() if name == preset.name for port in preset.ports]
    pairs = [] if given == "none" else [pair.strip().partition("=")[::2] for pair in given.split(",")]
    for name, port in pairs:
        if not (
            name in PRESETS and PRESETS[name].ports and re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 2**16
        ):
            raise InputError(f"{PORTS_VARIABLE} is not valid. Write it as ollama=11434,lmstudio=1234, or as none.")
    return [(PRESETS[name], int(port)) for name, port in pairs]


def _listed_models(port: int) -> list[str] | None:
    """Return the models at a port, or None if nothing is there or what is there is no model server."""
    try:
        # Plain HTTP needs no certificates, which are slow to load.
        answer = httpx2.get(f"http://127.0.0.1:{port}/v1/models", timeout=_SECONDS, trust_env=False, verify=False)
        if answer.status_code == 401 and "error" in answer.json():
            return []
        return [printable(entry["id"]) for entry in answer.raise_for_status().json()["data"] or ()]
    except (httpx2.HTTPError, ValueError, LookupError, TypeError, AttributeError):
        return None
