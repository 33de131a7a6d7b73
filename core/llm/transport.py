"""Send one HTTP request to an OpenAI-compatible endpoint, with no retry. Every failure is a StoppedError."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any

import httpx2
import openai
import orjson

from core.errors import StoppedError
from core.llm.endpoints import Endpoint
from core.llm.failures import TransientError, explain_response
from core.llm.messages import Message, Reply, StablePrefix
from core.llm.spending import read_usage

if TYPE_CHECKING:
    from langchain_openai import ChatOpenAI

_CONNECT_SECONDS = 10
_LONGEST_REPLY = 1_000_000


class Transport:
    """The requests that SAGA makes of one endpoint: chat, embeddings and the list of models."""

    def __init__(self, endpoint: Endpoint, http: httpx2.Client) -> None:
        self._endpoint = endpoint
        self._timeout = endpoint.options.timeout or endpoint.preset.timeout
        self._client = openai.OpenAI(
            base_url=endpoint.base_url,
            # Given no key, the client would take OPENAI_API_KEY for itself, whatever the host.
            api_key=endpoint.key or "none",
            max_retries=0,
            http_client=http,
            timeout=httpx2.Timeout(self._timeout, connect=min(self._timeout, _CONNECT_SECONDS)),
        )

    def stream(
        self, messages: list[Message], stable: StablePrefix, body: dict[str, Any], on_text: Callable[[str], None]
    ) -> Reply:
        """Send a chat request, pass each piece of text to `on_text` as it comes, and return the whole reply."""
        parts: list[str] = []
        size, finish, refusal = 0, None, ""
        usage: dict[str, Any] = {}
        with self._failures(parts):
            for chunk in self._chat.stream(messages, extra_body=body):
                parts.append(chunk.text)
                on_text(chunk.text)
                finish = chunk.response_metadata.get("finish_reason") or finish
                refusal += chunk.additional_kwargs.get("refusal") or ""
                usage = orjson.loads(chunk.additional_kwargs.get("usage", "null")) or usage
                if (size := size + len(chunk.text)) > _LONGEST_REPLY:
                    raise TransientError(f"{self._endpoint.place} ignored the reply's limit and would not stop.")
        return Reply("".join(parts), finish, refusal, read_usage(usage))

    def complete(self, messages: list[Message], stable: StablePrefix, body: dict[str, Any]) -> Reply:
        """Send a chat request, and wait for the whole reply."""
        with self._failures():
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

    def models(self) -> dict[str, int | None]:
        """Return the models that the server lists, each with its context window if it says."""
        with self._failures():
            listed = self._client.with_options(timeout=_CONNECT_SECONDS).get("/models", cast_to=httpx2.Response)
            return {str(entry["id"]): _window(entry) for entry in orjson.loads(listed.content)["data"]}

    def embed(self, texts: Sequence[str]) -> tuple[list[list[float]], int | None]:
        """Return each text's vector, and the tokens that the server counted."""
        with self._failures():
            request = {"model": self._endpoint.model, "input": list(texts), "encoding_format": "float"}
            answer = orjson.loads(self._client.post("/embeddings", body=request, cast_to=httpx2.Response).content)
            if answer.get("error") or len(answer["data"]) != len(texts):
                raise explain_response(self._endpoint, None, answer)
            rows = sorted(answer["data"], key=lambda row: row.get("index", 0))
            usage = answer.get("usage") or {}
            return [list(map(float, row["embedding"])) for row in rows], usage.get("prompt_tokens")

    @contextmanager
    def _failures(self, received: Sequence[str] = ()) -> Iterator[None]:
        try:
            with self._translated():
                yield
        except TransientError as error:
            error.received = "".join(received) if received else error.received
            raise

    @contextmanager
    def _translated(self) -> Iterator[None]:
        endpoint, place = self._endpoint, self._endpoint.place
        try:
            yield
        except StoppedError:
            raise
        except openai.APIStatusError as error:
            wait = error.response.headers.get("retry-after")
            raise explain_response(endpoint, error.status_code, error.body or error.message, wait) from error
        except (openai.APITimeoutError, httpx2.TimeoutException) as error:
            raise TransientError(
                f"{place} timed out. If it needs more than {self._timeout:g} s to answer, raise model.timeout.",
                received="",
            ) from error
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            raise TransientError(
                f"The connection to {place} failed: {str(error.__cause__ or error).rstrip('.')}. "
                "Check that the server is running."
            ) from error
        except openai.APIError as error:
            raise explain_response(endpoint, None, error.body or error.message) from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise TransientError(
                f"{place} did not answer in the OpenAI protocol ({str(error)[:120]}). "
                "Check the base URL, which usually ends in /v1."
            ) from error

    @cached_property
    def _chat(self) -> "ChatOpenAI":
        from core.llm.langchain_stream import chat_model

        return chat_model(self._client, self._endpoint.model)


def _window(entry: dict[str, Any]) -> int | None:
    window = entry.get("max_model_len") or entry.get("context_length") or (entry.get("meta") or {}).get("n_ctx")
    return window if isinstance(window, int) else None
