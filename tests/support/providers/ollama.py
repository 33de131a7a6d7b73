"""Ollama's /v1. It is free, takes no key, and answers 200 to a prompt that it has had to cut."""

from dataclasses import replace

from tests.support.providers.base import Provider, ProviderHandler, Rates
from tests.support.server import Say, count_tokens


class Ollama(Provider):
    preset = "ollama"
    model = "qwen3:8b"
    window = 32_768
    """What the model is loaded with. /api/show gives only the most that it could be."""
    key = None

    def __init__(self, model=None):
        super().__init__(model, _OllamaHandler)

    def price_list(self):
        return {"qwen3:8b": Rates(0, 0, 0)}

    def limit(self, request):
        return request.body.get("max_tokens") or self.window

    def answer(self, request):
        reply = super().answer(request)
        if isinstance(reply, Say) and count_tokens(request.prompt) > self.window:
            return replace(reply, prompt_tokens=self.window // 2 + 4)
        return reply

    def report(self, charge):
        return {name: count for name, count in super().report(charge).items() if not name.endswith("_details")}


class _OllamaHandler(ProviderHandler):
    def do_GET(self):
        ollama = self.server.script
        if self.path == "/api/ps":
            self._send(
                200, {"models": [{"name": ollama.model, "model": ollama.model, "context_length": ollama.window}]}
            )
        else:
            super().do_GET()

    def _post(self, body):
        if self.path == "/api/show":
            self._send(200, {"model_info": {"general.architecture": "qwen3", "qwen3.context_length": 131_072}})
        else:
            super()._post(body)
