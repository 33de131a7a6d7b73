"""The scripted server behind the tests' strict mocks of three providers, which keep a prefix cache and a bill."""

import re
from typing import NamedTuple

from scripts.benchmarking.driving import Endpoint
from tests.support.providers.anthropic import Anthropic
from tests.support.providers.base import Charge, Provider
from tests.support.providers.gemini import Gemini
from tests.support.providers.openai import OpenAI
from tests.support.server import Handler, Request, Say


class Billed(NamedTuple):
    """What one request was charged. `chapter` is the one that was being written, or 0 before the first."""

    chapter: int
    charge: Charge


class _Scripted(Endpoint):
    """Takes a provider's handler, as the server that a `Provider` extends does."""

    def __init__(self, handler: type[Handler]) -> None:
        super().__init__(handler=handler)


class BillingEndpoint(Provider, _Scripted):
    """Refuses, caches and charges as a provider does, and replies as the scripted server.

    On its clock a chapter takes six minutes, which is longer than the shortest cache lasts.
    """

    seconds_a_scene = 90

    def __init__(self, model: str | None = None, handler: type[Handler] | None = None) -> None:
        super().__init__(model, handler)
        self.settings = {"SAGA_MODEL": f"{self.preset}:{self.model}", "OPENAI_API_KEY": self.key}
        self.billed: list[Billed] = []
        self._chapter = 0

    def usage(self, request: Request, reply: Say) -> dict[str, object]:
        if request.task == "ChapterOutline":
            self._chapter = int(re.findall(r"## Chapter (\d+)", request.prompt)[-1])
        return super().usage(request, reply)

    def record(self, charge: Charge) -> None:
        self.billed.append(Billed(self._chapter, charge))
        super().record(charge)


class AnthropicEndpoint(Anthropic, BillingEndpoint):
    """A read costs a tenth of input. A write costs 1.25 times for five minutes, and twice for an hour."""


class OpenAIEndpoint(OpenAI, BillingEndpoint):
    """A read costs a tenth of input, and a write 1.25 times, for half an hour."""


class GeminiEndpoint(Gemini, BillingEndpoint):
    """A read costs a tenth of input, and a write nothing more. It caches by itself, for four minutes."""
