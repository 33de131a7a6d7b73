"""OpenRouter, serving Claude. It lists prices and parameters, and every reply names its cost."""

from tests.support.providers.anthropic import cache_as_claude, claude_fault
from tests.support.providers.base import Provider, Rates
from tests.support.server import Fail, count_tokens

_SUPPORTED = ["max_tokens", "reasoning", "response_format", "structured_outputs", "stop"]
_EFFORTS = ["low", "medium", "high", "max"]
_PARAMETERS = {*_SUPPORTED, "temperature", "top_p", "reasoning_effort", "max_completion_tokens"}


class OpenRouter(Provider):
    preset = "openrouter"
    model = "anthropic/claude-sonnet-5"
    path = "/api/v1"

    def __init__(self, model=None):
        super().__init__(model)
        self.models = [self._entry(name, rates) for name, rates in self.price_list().items()]

    def price_list(self):
        """Not Anthropic's own prices, so that only this server can have told them."""
        return {"anthropic/claude-sonnet-5": Rates(2.4, 12, 0.24, 3, 4.8)}

    def error(self, status, message, code=None):
        return Fail(status, {"error": {"code": status, "message": message}})

    def refusal(self, request):
        body = request.body
        if refusal := super().refusal(request):
            return refusal
        if body.get("provider", {}).get("require_parameters") and (_PARAMETERS & body.keys()) - set(_SUPPORTED):
            return self.error(404, "No endpoints found that can handle the requested parameters.")
        if body.get("reasoning", {}).get("effort", "low") not in _EFFORTS:
            return self.error(400, "Provider returned error: this model does not support that effort.")
        if count_tokens(request.prompt) + body.get("max_tokens", 0) > self.window:
            return self.error(400, f"This endpoint's maximum context length is {self.window} tokens.")
        fault = claude_fault(request)
        return self.error(400, f"Provider returned error: {fault}") if fault else None

    def use_cache(self, request):
        return cache_as_claude(self, request)

    def report(self, charge):
        usage = super().report(charge) | {"cost": charge.cost}
        usage["prompt_tokens_details"]["cache_write_tokens"] = charge.written
        return usage

    def _entry(self, name, rates):
        prices = {"prompt": rates.input, "completion": rates.output}
        prices |= {"input_cache_read": rates.read, "input_cache_write": rates.write}
        return {
            "id": name,
            "context_length": self.window,
            "top_provider": {"max_completion_tokens": 128_000},
            "supported_parameters": _SUPPORTED,
            "reasoning": {"supported_efforts": _EFFORTS},
            "pricing": {kind: f"{price / 1e6:.10f}" for kind, price in prices.items()},
        }
