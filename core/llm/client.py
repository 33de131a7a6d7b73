"""Send requests to one endpoint, with retries.

Each request is checked against the caps, sent, validated and logged here. No other layer retries a failed request.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any, TypeVar

import httpx2
import orjson

from core.errors import StoppedError
from core.llm.clean_reply import clean_prose, is_refusal, without_thoughts
from core.llm.effort import MOST_THINKING
from core.llm.endpoints import Endpoint
from core.llm.failures import (
    RejectedError,
    RequestError,
    TransientError,
    cut_prompt_error,
    refusal_error,
    thinking_advice,
    window_advice,
)
from core.llm.messages import NO_PREFIX, Message, Reply, SentMessage, StablePrefix
from core.llm.parameters import RequestParameters, SentParameters
from core.llm.preview import StreamPreview
from core.llm.prompt_cache import HOUR, PromptCache
from core.llm.spending import Spending
from core.llm.tokens import fewest_tokens, token_counter
from core.llm.transport import open_transport
from core.llm.usage import Call, UsageMeter
from core.progress import Progress

_LONGEST_WAIT = 120
_TEMPLATE_TOKENS = 32
_FINISHED = {"stop", "length", "eos", "end_turn", "stop_sequence"}

T = TypeVar("T")


class _ThinkingError(StoppedError):
    """The model's thinking left its answer too little of the limit."""

    def __init__(self, reply: Reply) -> None:
        super().__init__("The model's thinking used up the reply's limit.")
        self.reply = reply


class ModelClient:
    """A connection to one role's endpoint."""

    def __init__(
        self,
        endpoint: Endpoint,
        http: httpx2.Client,
        meter: UsageMeter,
        cache: PromptCache,
        retries: int,
        progress: Progress,
    ) -> None:
        self.endpoint = endpoint
        self.count = token_counter(endpoint)
        self.parameters = RequestParameters(endpoint, progress.notice)
        self._transport = open_transport(endpoint, http)
        self._meter = meter
        self._cache = cache
        self._retries = retries
        self._progress = progress

    def room(self, *texts: str) -> int:
        """Return the tokens that the context window has left after these texts."""
        return self.endpoint.window - _TEMPLATE_TOKENS - sum(map(self.count, texts))

    def send(
        self,
        label: tuple[str, str],
        messages: list[Message],
        reply_tokens: int,
        stable: StablePrefix = NO_PREFIX,
        **body: Any,
    ) -> Reply:
        """Send a chat request, and return a reply that has text and a proper end, or raise StoppedError.

        `label` is the attempt and the step, for the call log. A request with `stream_options` in its body is streamed.
        """
        return self._retrying(lambda: self._send_adapting(label, messages, reply_tokens, stable, body))

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        """Return the endpoint's embedding of each text."""

        def request() -> list[list[float]]:
            sent = sum(map(self.count, texts))
            with self._meter.call(self.endpoint, "", "embedding", Spending(sent)) as call:
                with self._counting_if_lost(call, sent):
                    vectors, tokens = self._transport.embed(texts)
                call.spent = Spending(tokens or sent, estimated=not tokens)
                return vectors

        return self._retrying(request)

    def _retrying(self, request: Callable[[], T]) -> T:
        failures = 0
        while True:
            try:
                return request()
            except TransientError as error:
                wait = min(30, error.first_wait * 2**failures) if error.wait is None else error.wait
                if wait > _LONGEST_WAIT:
                    raise StoppedError(f"{error} It asks for a wait of {wait:,.0f} s, so try again then.") from error
                if failures == self._retries:
                    tried = f" Gave up after {failures + 1} requests." if failures else ""
                    raise StoppedError(f"{error}{tried}") from error
                self._progress.notice(f"{error} Trying again in {wait:.1f} s.")
                time.sleep(wait)
                failures += 1

    def _send_adapting(
        self, label: tuple[str, str], messages: list[Message], wanted: int, stable: StablePrefix, body: dict[str, Any]
    ) -> Reply:
        """Send a request, and change its parameters if the server refuses one or the model thinks for too long."""
        while True:
            sent = self.parameters.build(self.reply_limit(messages, wanted), body)
            try:
                with self._cache.marking(messages, stable, sent.fields) as marked:
                    send = self._sender(marked.messages, sent.fields | marked.fields, streamed=sent.is_prose)
                    asked = self._size(messages, body, sent.limit, marked.lifetime)
                    return self._logged(label, messages, asked, sent, send)
            except RejectedError as error:
                if not (self._cache.drop_if_refused(error.detail) or self.parameters.drop_refused(sent, error.detail)):
                    raise
            except _ThinkingError as error:
                if sent.thinking < MOST_THINKING and self.reply_limit(messages, wanted + MOST_THINKING) > sent.limit:
                    self.parameters.add_thinking_room(sent)
                    raise TransientError(f"{error} {thinking_advice(self.endpoint, sent.effort)}", wait=0) from error
                if self.parameters.lower_effort(sent):
                    continue
                if clean_prose(error.reply.text):
                    return error.reply  # The caller may be able to ask for less.
                advice = f"{thinking_advice(self.endpoint, sent.effort)} {self._limit_advice(sent.limit)}"
                raise StoppedError(f"{error} It was {sent.limit:,} tokens, and cannot grow. {advice}") from error

    def _limit_advice(self, limit: int) -> str:
        if limit == self.endpoint.options.max_reply_tokens:
            return "Or raise max_reply_tokens."
        return "" if limit >= min(self.parameters.longest_reply, MOST_THINKING) else window_advice(self.endpoint)

    def _size(self, messages: list[Message], body: dict[str, Any], limit: int, cache_lifetime: int) -> Spending:
        """Estimate the most that a request asks for. Its schema is charged for as part of the prompt."""
        schema = orjson.dumps(body["response_format"]).decode() if "response_format" in body else ""
        prompt = self.endpoint.window - self.room(schema, *(message["content"] for message in messages))
        written = prompt if cache_lifetime else 0
        return Spending(prompt, limit, cache_write_tokens=written, hour_write_tokens=written * (cache_lifetime == HOUR))

    def _sender(self, messages: list[SentMessage], body: dict[str, Any], streamed: bool) -> Callable[[], Reply]:
        if streamed:
            return lambda: self._stream(messages, body)
        # A whole JSON body cannot have been cut off unseen, so it needs no finish reason.
        return lambda: replace(reply := self._transport.complete(messages, body), finish=reply.finish or "stop")

    def _stream(self, messages: list[SentMessage], body: dict[str, Any]) -> Reply:
        with closing(StreamPreview(self._progress.prose)) as preview:
            return self._transport.stream(messages, body, preview.add)

    def reply_limit(self, messages: list[Message], wanted: int) -> int:
        """Return a reply's token limit: what is wanted plus room to think, as far as the window goes."""
        room = self.room(*(message["content"] for message in messages))
        if room < min(wanted, 256):
            raise StoppedError(f"The prompt leaves no room for a reply. {window_advice(self.endpoint)}")
        return min(wanted + self.parameters.thinking, room, self.parameters.longest_reply)

    def _logged(
        self,
        label: tuple[str, str],
        messages: list[Message],
        asked: Spending,
        parameters: SentParameters,
        send: Callable[[], Reply],
    ) -> Reply:
        prompt = "\n".join(message["content"] for message in messages)
        sent = sum(self.count(message["content"]) for message in messages)
        with self._meter.call(self.endpoint, *label, asked) as call:
            with self._counting_if_lost(call, sent):
                reply = send()
            call.is_uncounted = reply.usage.estimated and (reply.finish is None or self.endpoint.is_paid)
            call.spent = replace(
                reply.usage,
                prompt_tokens=reply.usage.prompt_tokens or sent,
                reply_tokens=reply.usage.reply_tokens or self.count(reply.text),
                # OpenRouter does not say how long a write lasts.
                hour_write_tokens=reply.usage.cache_write_tokens
                if asked.hour_write_tokens
                else reply.usage.hour_write_tokens,
            )
            self._require_usable(reply, prompt, sent)
            if reply.is_cut and self._thought_too_long(reply, parameters):
                raise _ThinkingError(reply)
            return reply

    @contextmanager
    def _counting_if_lost(self, call: Call, sent: int) -> Iterator[None]:
        """Count a request that fails after the model may have begun, since the server can charge for it."""
        try:
            yield
        except RequestError as error:
            if error.received is not None:
                call.spent, call.is_uncounted = Spending(sent, self.count(error.received)), True
            raise

    def _require_usable(self, reply: Reply, prompt: str, sent: int) -> None:
        """Raise if the server cut the prompt, or the reply is a refusal, broken off or empty."""
        place, read = self.endpoint.place, reply.usage.prompt_tokens
        least = fewest_tokens(prompt) if read < 0.75 * sent else 0
        # No real window is under 128 tokens: a figure that low is a placeholder.
        if 128 <= read < min(0.85 * least, least - 200):
            raise cut_prompt_error(self.endpoint, read, sent)
        if reply.refusal or (reply.finish or "").startswith(("content_filter", "refusal")):
            raise refusal_error(self.endpoint, reply.refusal or "its content filter stopped the reply")
        if reply.finish is None:
            raise TransientError(f"{place} closed the stream before the reply was finished.")
        if reply.finish not in _FINISHED:
            raise TransientError(f"{place} broke off the reply ({reply.finish}).")
        if is_refusal(answer := without_thoughts(reply.text)):
            raise refusal_error(self.endpoint, answer)
        if not (reply.is_cut or clean_prose(reply.text)):
            raise TransientError(f"{place} sent an empty reply.")

    def _thought_too_long(self, reply: Reply, parameters: SentParameters) -> bool:
        """Whether thinking is why a reply was cut off. Prose that has begun is not lost, since it can be continued."""
        if not (answer := clean_prose(reply.text)):
            return True
        thought = reply.usage.thinking_tokens or reply.usage.reply_tokens - self.count(answer)
        return not parameters.is_prose and thought > 0.75 * parameters.limit
