"""What the mocks of all providers share: keys, refusals, a clock, a prefix cache and a bill."""

import hashlib
import json
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from tests.support.server import Fail, Handler, Request, Say, Server, count_tokens

KEY = "key-for-the-mock"


@dataclass(frozen=True)
class Rates:
    """Dollars for a million tokens. A write that has no rate of its own costs what input does."""

    input: float
    output: float
    read: float
    write: float | None = None
    hour_write: float | None = None


@dataclass(frozen=True)
class Charge:
    """One line of the bill. `prompt` includes `read` and `written`. `reply` does not include `thinking`."""

    task: str
    prompt: int
    reply: int
    thinking: int
    read: int
    written: int
    for_an_hour: bool
    rates: Rates

    @property
    def billed_input(self):
        """The prompt's cost, as so many tokens of plain input."""
        rates = self.rates
        write = (rates.hour_write if self.for_an_hour else rates.write) or rates.input
        cache = self.read * rates.read + self.written * write
        return self.prompt - self.read - self.written + (cache and cache / rates.input)

    @property
    def cost(self):
        return (self.billed_input * self.rates.input + (self.reply + self.thinking) * self.rates.output) / 1e6

    @property
    def uncached_cost(self):
        return replace(self, read=0, written=0).cost


class Prefix(NamedTuple):
    """The start of a prompt, as a cache keeps it. The digest covers the model, schema and effort too."""

    tokens: int
    digest: bytes


class Provider(Server):
    """A provider's server. A subclass gives its price list, and its rules in `refusal`, `use_cache` and `report`.

    Time passes only on `clock`, which each scene that is written moves on by `seconds_a_scene`.
    """

    preset = ""
    model = ""
    path = "/v1"
    window = 1_000_000
    thinking = 150
    """The unseen tokens of each reply."""
    seconds_a_scene = 0
    key = KEY

    def __init__(self, model=None, handler=None):
        super().__init__(handler or ProviderHandler)
        self.model = model or self.model
        self.url = self.url.removesuffix("/v1") + self.path
        self.models = [{"id": name} for name in self.price_list()]
        self.charges = []
        self.refused = []
        self.clock = 0
        self._cache = {}

    @property
    def bill(self):
        return sum(charge.cost for charge in self.charges)

    def point_at(self, monkeypatch):
        """Make this the server of the commands that a test runs."""
        monkeypatch.setenv("OPENAI_BASE_URL", self.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("SAGA_MODEL", f"{self.preset}:{self.model}")

    def price_list(self):
        """The Rates of each model."""
        raise NotImplementedError

    def refusal(self, request):
        """The provider's answer to a request that it does not take, or None."""
        body = request.body
        if self.key and self.given_key(request) != self.key:
            return self.error(401, "Incorrect API key provided.", "invalid_api_key")
        if body.get("model") not in self.price_list():
            return self.error(404, f"The model `{body.get('model')}` does not exist.", "model_not_found")
        if body.get("response_format", {}).get("type") == "json_object" and "json" not in request.prompt.lower():
            return self.error(400, "'messages' must contain the word 'json' to use 'response_format' of 'json_object'.")
        return None

    def use_cache(self, request):
        """Look the prompt up and store it. Returns the tokens read and written, and whether they last an hour."""
        return 0, 0, False

    def report(self, charge):
        """The `usage` of a reply."""
        output = charge.reply + charge.thinking
        return {
            "prompt_tokens": charge.prompt,
            "completion_tokens": output,
            "total_tokens": charge.prompt + output,
            "prompt_tokens_details": {"cached_tokens": charge.read},
            "completion_tokens_details": {"reasoning_tokens": charge.thinking},
        }

    def given_key(self, request):
        return request.headers.get("authorization", "").removeprefix("Bearer ")

    def error(self, status, message, code=None):
        return Fail(status, {"error": {"message": message, "type": "invalid_request_error", "code": code}})

    def answer(self, request):
        if refusal := self.refusal(request):
            self.refused.append((request, refusal))
            return refusal
        reply = super().answer(request)
        room = self.limit(request) - self.thought(request)
        if isinstance(reply, Say) and count_tokens(reply.text) > room:
            return replace(reply, text=reply.text.encode()[: 4 * room].decode(errors="ignore"), finish="length")
        return reply

    def limit(self, request):
        return request.body.get("max_completion_tokens") or request.body.get("max_tokens") or self.window

    def thought(self, request):
        return min(self.thinking, self.limit(request))

    def usage(self, request, reply):
        with self._lock:
            tokens = reply.prompt_tokens or count_tokens(request.prompt), count_tokens(reply.text)
            rates = self.price_list()[request.body["model"]]
            charge = Charge(request.task, *tokens, self.thought(request), *self.use_cache(request), rates)
            self.record(charge)
            self.clock += self.seconds_a_scene * (request.task == "draft")
        return self.report(charge)

    def record(self, charge):
        self.charges.append(charge)

    def store(self, prefix, lifetime):
        self._cache[prefix] = self.clock + lifetime, lifetime

    def recall(self, prefixes):
        """The tokens of the longest of these prefixes that is in the cache. Reading it renews it."""
        for prefix in sorted(prefixes, reverse=True):
            until, lifetime = self._cache.get(prefix, (-1, 0))
            if until >= self.clock:
                self.store(prefix, lifetime)
                return prefix.tokens
        return 0

    def cache_in_steps(self, request, step, least, lifetime):
        """Cache as a server does that takes no marks: every `step` tokens, from `least` on."""
        data = request.prompt.encode()
        ends = range(4 * least, len(data) + 1, 4 * step)
        prefixes = prefixes_of(request, (data[start:end] for start, end in pairwise([0, *ends])))
        read = self.recall(prefixes)
        for prefix in prefixes:
            self.store(prefix, lifetime)
        return read, 0, False


class ProviderHandler(Handler):
    routes = ("/chat/completions", "/embeddings")

    def do_GET(self):
        provider, headers = self.server.script, {name.lower(): value for name, value in self.headers.items()}
        if self.path.partition("?")[0] != f"{provider.path}/models":
            self._send(404, {"error": {"message": f"There is nothing at {self.path}."}})
        elif provider.key and provider.given_key(Request({}, headers)) != provider.key:
            self._send(401, provider.error(401, "Incorrect API key provided.", "invalid_api_key").body)
        else:
            super().do_GET()

    def _post(self, body):
        if self.path in [self.server.script.path + route for route in self.routes]:
            super()._post(body)
        else:
            self._send(404, {"error": {"message": f"There is nothing at {self.path}."}})


def prefixes_of(request, pieces):
    """The prefix that ends with each of these pieces of a prompt's bytes."""
    fields = ("model", "response_format", "output_config", "reasoning_effort", "reasoning")
    digest, size, prefixes = hashlib.sha256(json.dumps([*map(request.body.get, fields)]).encode()), 0, []
    for piece in pieces:
        digest.update(piece)
        prefixes.append(Prefix((size := size + len(piece)) // 4, digest.digest()))
    return prefixes


def parts_with_prefixes(request):
    """Each text part of a request, with the prompt up to its end."""
    parts = [(part, index == 0) for parts in request.messages for index, part in enumerate(parts)]
    texts = ("\n\n" * (opens and place > 0) + part["text"] for place, (part, opens) in enumerate(parts))
    prefixes = prefixes_of(request, map(str.encode, texts))
    return [(part, prefix) for (part, _), prefix in zip(parts, prefixes, strict=True)]


def unknown_field(request, top_level, in_parts=()):
    """The first field of a request, or of one of its text parts, that is not among those given."""
    strange = [name for name in request.body if name not in top_level]
    strange += [
        name for parts in request.messages for part in parts for name in part.keys() - {"type", "text", *in_parts}
    ]
    return strange[0] if strange else None


def subschemas(schema):
    yield schema
    for child in (*schema.get("properties", {}).values(), *schema.get("$defs", {}).values(), *schema.get("anyOf", ())):
        yield from subschemas(child)
    if "items" in schema:
        yield from subschemas(schema["items"])
