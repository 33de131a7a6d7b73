"""Gemini's OpenAI-compatible endpoint. Errors come as a list, and thinking is counted only in `total_tokens`."""

from tests.support.providers.base import Provider, Rates, unknown_field
from tests.support.server import Fail, count_tokens

_FIELDS = {"model", "messages", "stream", "stream_options", "max_tokens", "response_format"}
_FIELDS |= {"reasoning_effort", "temperature", "top_p"}
_STATUSES = {401: "UNAUTHENTICATED", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}


class Gemini(Provider):
    preset = "gemini"
    model = "gemini-3.5-flash"
    path = "/v1beta/openai"

    def __init__(self, model=None):
        super().__init__(model)
        self.models = [{"id": f"models/{model['id']}"} for model in self.models]

    def price_list(self):
        return {"gemini-3.5-flash": Rates(1.5, 9, 0.15)}

    def error(self, status, message, code=None):
        error = {"code": status, "message": message, "status": _STATUSES.get(status, "INVALID_ARGUMENT")}
        return Fail(status, [{"error": error}])

    def refusal(self, request):
        if refusal := super().refusal(request):
            return refusal
        if name := unknown_field(request, _FIELDS):
            return self.error(400, f'Invalid JSON payload received. Unknown name "{name}": Cannot find field.')
        if request.body.get("reasoning_effort") not in (None, "low", "medium", "high"):
            return self.error(400, "This thinking level is not supported for this model.")
        if count_tokens(request.prompt) > self.window:
            return self.error(400, "The input token count exceeds the maximum number of tokens allowed.")
        return None

    def use_cache(self, request):
        return self.cache_in_steps(request, 1_024, 4_096, 4 * 60)

    def report(self, charge):
        usage = super().report(charge) | {"completion_tokens": charge.reply}
        del usage["completion_tokens_details"]
        return usage
