"""DeepSeek. It takes no schema, caches by itself in whole stored units, and doubles its prices at busy hours."""

from datetime import UTC, datetime
from os.path import commonprefix

from tests.support.providers.base import Provider, Rates, prefixes_of
from tests.support.server import count_tokens

_BUSY_HOURS = (1, 2, 3, 6, 7, 8, 9)
_LIFETIME = 6 * 3_600


class DeepSeek(Provider):
    preset = "deepseek"
    model = "deepseek-v4-pro"

    def __init__(self, model=None):
        super().__init__(model)
        self._prompts = []
        self._units = set()

    def price_list(self):
        is_busy = datetime.now(UTC).hour in _BUSY_HOURS
        return {"deepseek-v4-pro": Rates(1.32, 3.96, 0.044) if is_busy else Rates(0.66, 1.98, 0.022)}

    def limit(self, request):
        return request.body.get("max_tokens") or self.window

    def refusal(self, request):
        if refusal := super().refusal(request):
            return refusal
        if request.body.get("reasoning_effort") in ("none", "minimal"):
            return self.error(400, "reasoning_effort: unknown variant")
        if request.enforced_schema:
            return self.error(400, "This response_format type is unavailable now")
        if count_tokens(request.prompt) + request.body.get("max_tokens", 0) > self.window:
            return self.error(400, f"This model's maximum context length is {self.window} tokens.")
        return None

    def use_cache(self, request):
        """The units are whole requests, and prefixes that two requests have shared."""
        prompt = request.prompt
        units = {prompt, *(commonprefix([prompt, earlier]) for earlier in self._prompts)}  # noqa: RUF071
        self._units |= {unit for unit in units if count_tokens(unit) >= 64}
        opening = {unit: prefixes_of(request, [unit.encode()])[0] for unit in self._units if prompt.startswith(unit)}
        read = self.recall(opening.values())
        for unit in units & opening.keys():
            self.store(opening[unit], _LIFETIME)
        self._prompts.append(prompt)
        return read, 0, False

    def report(self, charge):
        usage = super().report(charge)
        del usage["prompt_tokens_details"]
        return usage | {"prompt_cache_hit_tokens": charge.read, "prompt_cache_miss_tokens": charge.prompt - charge.read}
