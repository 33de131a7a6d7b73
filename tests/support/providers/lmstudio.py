"""LM Studio. It loads a model at the first request, has no JSON mode, and its errors are plain texts."""

from tests.support.providers.base import Provider, ProviderHandler, Rates
from tests.support.server import Fail, count_tokens


class LMStudio(Provider):
    preset = "lmstudio"
    model = "google/gemma-3-12b"
    window = 20_000
    """What the model is loaded with. `max_context_length` is only the most that it could be."""
    thinking = 0
    key = None
    api = "v1"
    """Older releases have only v0."""

    def __init__(self, model=None):
        super().__init__(model, _LMStudioHandler)
        self.is_loaded = False

    def price_list(self):
        return {"google/gemma-3-12b": Rates(0, 0, 0)}

    def error(self, status, message, code=None):
        return Fail(status, {"error": message})

    def refusal(self, request):
        if refusal := super().refusal(request):
            return refusal
        self.is_loaded = True
        if request.body.get("response_format", {}).get("type") == "json_object":
            return self.error(400, "'response_format.type' must be 'json_schema' or 'text'")
        if count_tokens(request.prompt) > self.window:
            return self.error(400, "The number of tokens to keep from the prompt is greater than the context length.")
        return None

    def native_listing(self):
        entry = {"type": "llm", "max_context_length": 131_072}
        if self.api == "v1":
            instances = [{"id": self.model, "config": {"context_length": self.window}}] * self.is_loaded
            return {"models": [entry | {"key": self.model, "loaded_instances": instances}]}
        state = {"state": "loaded", "loaded_context_length": self.window} if self.is_loaded else {"state": "not-loaded"}
        return {"data": [entry | state | {"id": self.model}]}


class _LMStudioHandler(ProviderHandler):
    def do_GET(self):
        if self.path == f"/api/{self.server.script.api}/models":
            self._send(200, self.server.script.native_listing())
        elif self.path == "/v1/models":
            super().do_GET()
        else:
            self._send(200, {"error": f"Unexpected endpoint or method. (GET {self.path}). Returning 200 anyway"})
