"""Ask Ollama or LM Studio what context window it runs a model with, and whether that model thinks.

Their OpenAI routes do not say. The window is fixed when a model is loaded, and is often far below the model's maximum.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import httpx2

from core.llm.endpoints import Endpoint
from core.llm.listing import ListedModel

_SECONDS = 10
_Ask = Callable[..., Any]


def describe_loaded_model(endpoint: Endpoint, http: httpx2.Client, *, load: bool) -> ListedModel:
    """Return what the server says of the model. With `load` it is loaded first, as the first request would load it.

    If the server does not answer, nothing is known, and the first real request reports the trouble.
    """

    def ask(path: str, body: dict[str, Any] | None = None, *, loads: bool = False) -> Any:
        with suppress(httpx2.HTTPError, ValueError):
            answer = http.request(
                "POST" if body else "GET",
                endpoint.base_url.removesuffix("/v1") + path,
                json=body,
                headers={"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else None,
                timeout=(endpoint.options.timeout or endpoint.preset.timeout) if loads else _SECONDS,
            )
            return answer.raise_for_status().json()
        return {}

    describe = _ollama if endpoint.preset.name == "ollama" else _lm_studio
    try:
        return ListedModel(describe(ask, endpoint.model, load))
    except (LookupError, TypeError, AttributeError, ValueError):
        return ListedModel()


def _ollama(ask: _Ask, model: str, load: bool) -> dict[str, Any]:
    def loaded_window() -> int | None:
        names = {model.lower(), f"{model.lower()}:latest"}
        running = (each for each in ask("/api/ps").get("models") or () if each["name"].lower() in names)
        return next((each.get("context_length") for each in running), None)

    if "models" not in ask("/api/ps"):
        return {}
    shown = ask("/api/show", {"model": model})
    said = {"thinks": "thinking" in shown["capabilities"]} if "capabilities" in shown else {}
    if shown.get("remote_host"):  # A cloud model is never loaded here, and has its whole window.
        info = shown["model_info"]
        return said | {"context_length": info.get(f"{info['general.architecture']}.context_length")}
    if load:
        # Even if it is loaded: another program may have asked for a window that requests to /v1 will not get.
        ask("/api/generate", {"model": model, "stream": False}, loads=True)
        if shown and not loaded_window():
            _load_by_chat(ask, model)
    in_modelfile = re.search(r"^num_ctx\s+(\d+)", shown.get("parameters", ""), re.MULTILINE)
    return said | {"context_length": loaded_window() or (in_modelfile and int(in_modelfile[1]))}


def _lm_studio(ask: _Ask, model: str, load: bool) -> dict[str, Any]:
    def listed() -> dict[str, Any] | None:
        for each in ask("/api/v1/models").get("models", ()):
            windows = {one["id"]: one["config"].get("context_length") for one in each.get("loaded_instances", ())}
            if model in windows or model == each["key"]:
                said = {"thinks": True} if (each.get("capabilities") or {}).get("reasoning") else {}
                return said | {"context_length": windows.get(model) or next(iter(windows.values()), None)}
        older = (each for each in ask("/api/v0/models").get("data", ()) if each["id"] == model and "state" in each)
        return next(({"context_length": each.get("loaded_context_length")} for each in older), None)

    if (said := listed()) and not said["context_length"] and load:
        _load_by_chat(ask, model)  # Its route for loading would keep the model in memory for ever.
        said = listed()
    return said or {}


def _load_by_chat(ask: _Ask, model: str) -> None:
    greeting = [{"role": "user", "content": "Hello."}]
    ask("/v1/chat/completions", {"model": model, "messages": greeting, "max_tokens": 1}, loads=True)
