"""Ollama. It is free, takes no key, loads a model on demand, and answers 200 to a prompt that it has had to cut."""

from dataclasses import replace

from tests.support.providers.base import Provider, ProviderHandler, Rates
from tests.support.server import Fail, Say, count_tokens

_CAPABILITIES = {
    "qwen3:8b": ["completion", "thinking"],
    "llama3.2:latest": ["completion"],
    "nomic-embed-text:latest": ["embedding"],
}


class Ollama(Provider):
    preset = "ollama"
    model = "qwen3:8b"
    window = 32_768
    """What the server loads a model with. /api/show gives only the most that it could be."""
    key = None

    def __init__(self, model=None):
        super().__init__(model, _OllamaHandler)
        self.models = [{"id": name} for name in _CAPABILITIES]
        self.loaded = {}

    def price_list(self):
        return {name: Rates(0, 0, 0) for tagged in _CAPABILITIES for name in (tagged, tagged.removesuffix(":latest"))}

    def limit(self, request):
        return request.body.get("max_tokens") or self.window

    def thought(self, request):
        """Qwen3 thinks or does not, whatever the level. At a temperature of 0 it goes round in circles."""
        if "thinking" not in _CAPABILITIES[_tagged(request.body["model"])]:
            return 0
        if request.body.get("reasoning_effort") == "none":
            return 0
        return self.limit(request) if request.body.get("temperature") == 0 else super().thought(request)

    def refusal(self, request):
        name, effort = request.body["model"], request.body.get("reasoning_effort", "none")
        if _tagged(name) not in _CAPABILITIES:
            return self.error(404, f"model '{name}' not found")
        if effort not in ("none", "low", "medium", "high"):
            return self.error(
                400, f'invalid reasoning value: \'{effort}\' (must be "high", "medium", "low", or "none")'
            )
        if effort != "none" and "thinking" not in _CAPABILITIES[_tagged(name)]:
            return self.error(400, f'"{name}" does not support thinking')
        self.loaded[_tagged(name)] = self.window
        return None

    def answer(self, request):
        reply = super().answer(request)
        if isinstance(reply, Say) and count_tokens(request.prompt) > self.window:
            return replace(reply, prompt_tokens=self.window // 2 + 4)
        return reply

    def report(self, charge):
        return {name: count for name, count in super().report(charge).items() if not name.endswith("_details")}

    def native(self, path, name):
        if name not in _CAPABILITIES:
            return Fail(404, {"error": f"model '{name}' not found"})
        if path == "/api/generate":
            self.loaded[name] = self.window
            return Fail(200, {"model": name, "response": "", "done": True, "done_reason": "load"})
        info = {"general.architecture": "any", "any.context_length": 131_072}
        return Fail(200, {"model_info": info, "capabilities": _CAPABILITIES[name]})


def _tagged(name):
    return name if ":" in name else f"{name}:latest"


class _OllamaHandler(ProviderHandler):
    def do_GET(self):
        if self.path == "/api/ps":
            loaded = self.server.script.loaded.items()
            self._send(200, {"models": [{"name": name, "model": name, "context_length": n} for name, n in loaded]})
        else:
            super().do_GET()

    def _post(self, body):
        if self.path in ("/api/show", "/api/generate"):
            answer = self.server.script.native(self.path, _tagged(body["model"]))
            self._send(answer.status, answer.body)
        else:
            super()._post(body)
