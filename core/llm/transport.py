"""Send one HTTP request, with no retry. Every failure is a StoppedError. Start at `open_transport`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias

import httpx2
import openai
import orjson

from core.errors import StoppedError
from core.llm.endpoints import Endpoint
from core.llm.failures import RequestError, TransientError, connection_error, explain_response
from core.llm.listing import ListedModel
from core.llm.messages import Reply, SentMessage
from core.llm.spending import read_usage

if TYPE_CHECKING:
    from langchain_openai import ChatOpenAI

    from core.llm.anthropic_transport import AnthropicTransport

CONNECT_SECONDS = 10
_LONGEST_REPLY = 1_000_000

Transport: TypeAlias = "OpenAITransport | AnthropicTransport"


def open_transport(endpoint: Endpoint, http: httpx2.Client) -> Transport:
    """Return the transport that speaks this endpoint's protocol."""
    if endpoint.preset.name == "anthropic":
        from core.llm.anthropic_transport import AnthropicTransport

        return AnthropicTransport(endpoint, http)
    return OpenAITransport(endpoint, http)


class OpenAITransport:
    """The requests that SAGA makes of an OpenAI-compatible endpoint: chat, embeddings and the list of models."""

    def __init__(self, endpoint: Endpoint, http: httpx2.Client) -> None:
        self._endpoint = endpoint
        self._client = openai.OpenAI(
            base_url=endpoint.base_url,
            # Given no key, the client would take OPENAI_API_KEY for itself, whatever the host.
            api_key=endpoint.key or "none",
            max_retries=0,
            http_client=http,
            timeout=request_timeout(endpoint),
        )
        if not endpoint.takes_openai_variables:
            # The client has read OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS, which may hold secrets.
            self._client.organization = self._client.project = None
            self._client._custom_headers = {}

    def stream(self, messages: list[SentMessage], body: dict[str, Any], on_text: Callable[[str], None]) -> Reply:
        """Send a chat request, pass each piece of text to `on_text` as it comes, and return the whole reply."""
        parts: list[str] = []
        size, finish, refusal = 0, None, ""
        usage: dict[str, Any] = {}
        with translated_failures(self._endpoint, openai, parts):
            for chunk in self._chat.stream(messages, extra_body=body):
                parts.append(chunk.text)
                on_text(chunk.text)
                finish = chunk.response_metadata.get("finish_reason") or finish
                refusal += chunk.additional_kwargs.get("refusal") or ""
                usage = orjson.loads(chunk.additional_kwargs.get("usage", "null")) or usage
                require_an_end(self._endpoint, size := size + len(chunk.text))
        return Reply("".join(parts), finish, refusal, read_usage(usage))

    def complete(self, messages: list[SentMessage], body: dict[str, Any]) -> Reply:
        """Send a chat request, and wait for the whole reply."""
        with translated_failures(self._endpoint, openai):
            request = {"model": self._endpoint.model, "messages": messages, **body}
            answer = orjson.loads(self._client.post("/chat/completions", body=request, cast_to=httpx2.Response).content)
            if answer.get("error") or not answer.get("choices"):
                raise explain_response(self._endpoint, None, answer)
            choice, usage = answer["choices"][0], answer.get("usage") or {}
            if choice.get("error"):
                raise explain_response(self._endpoint, None, choice)
            message = choice.get("message") or {}
            text = str(message.get("content") or "")
            return Reply(text, choice.get("finish_reason"), message.get("refusal"), read_usage(usage))

    def models(self) -> dict[str, ListedModel]:
        """Return what the server says of each model that it lists."""
        with translated_failures(self._endpoint, openai):
            listed = self._client.with_options(timeout=CONNECT_SECONDS).get("/models", cast_to=httpx2.Response)
            return {str(entry["id"]): ListedModel(entry) for entry in orjson.loads(listed.content)["data"]}

    def embed(self, texts: Sequence[str]) -> tuple[list[list[float]], int | None]:
        """Return each text's vector, and the tokens that the server counted."""
        with translated_failures(self._endpoint, openai):
            request = {"model": self._endpoint.model, "input": list(texts), "encoding_format": "float"}
            answer = orjson.loads(self._client.post("/embeddings", body=request, cast_to=httpx2.Response).content)
            if answer.get("error") or len(answer["data"]) != len(texts):
                raise explain_response(self._endpoint, None, answer)
            rows = sorted(answer["data"], key=lambda row: row.get("index", 0))
            usage = answer.get("usage") or {}
            return [list(map(float, row["embedding"])) for row in rows], usage.get("prompt_tokens")

    @cached_property
    def _chat(self) -> "ChatOpenAI":
        from core.llm.langchain_stream import chat_model

        return chat_model(self._client, self._endpoint.model)


def request_timeout(endpoint: Endpoint) -> httpx2.Timeout:
    """Return how long this endpoint may stay silent."""
    seconds = endpoint.options.timeout or endpoint.preset.timeout
    return httpx2.Timeout(seconds, connect=min(seconds, CONNECT_SECONDS))


def require_an_end(endpoint: Endpoint, characters: int) -> None:
    """Raise if a streamed reply has grown longer than any limit allows."""
    if characters > _LONGEST_REPLY:
        raise TransientError(f"{endpoint.place} ignored the reply's limit and would not stop.")


@contextmanager
def translated_failures(endpoint: Endpoint, sdk: ModuleType, received: Sequence[str] = ()) -> Iterator[None]:
    """Turn the errors of `sdk`, which is `openai` or `anthropic`, into ours. `received` is the text so far."""
    try:
        with _translated(endpoint, sdk):
            yield
    except TransientError as error:
        error.received = "".join(received) if received else error.received
        raise
    except StoppedError as error:
        if any(received):  # Such as moderation, in the middle of a reply.
            raise RequestError(str(error), "".join(received)) from error
        raise


@contextmanager
def _translated(endpoint: Endpoint, sdk: ModuleType) -> Iterator[None]:
    place, seconds = endpoint.place, request_timeout(endpoint).read
    try:
        yield
    except StoppedError:
        raise
    except sdk.APIStatusError as error:
        wait = error.response.headers.get("retry-after")
        status = None if error.status_code == 200 else error.status_code  # An error event in a stream.
        raise explain_response(endpoint, status, error.body or error.message, wait) from error
    except (sdk.APITimeoutError, httpx2.TimeoutException) as error:
        raise TransientError(
            f"{place} timed out. If it needs more than {seconds:g} s to answer, raise model.timeout.",
            received=_received_before(error),
        ) from error
    except (sdk.APIConnectionError, httpx2.HTTPError) as error:
        failure = connection_error(endpoint, error.__cause__ or error)
        failure.received = _received_before(error)
        raise failure from error
    except sdk.APIError as error:
        raise explain_response(endpoint, None, error.body or error.message) from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        protocol = "OpenAI" if sdk is openai else "Anthropic"
        raise TransientError(
            f"{place} did not answer in the {protocol} protocol ({str(error)[:120]}). "
            "Check the base URL, which usually ends in /v1."
        ) from error


def _received_before(error: BaseException | None) -> str | None:
    """Return "" if the request had been sent when its connection failed, so that it may be charged for."""
    sent = (httpx2.ReadTimeout, httpx2.ReadError, httpx2.RemoteProtocolError, httpx2.DecodingError)
    while error and not isinstance(error, httpx2.HTTPError):  # The SDK and LangChain each wrap it.
        error = error.__cause__
    return "" if isinstance(error, sent) else None
