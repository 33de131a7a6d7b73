"""What a failed request means: whether to try again, and what to tell the author."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from core.advice import advice
from core.config import Effort
from core.errors import StoppedError
from core.llm.connections import PROXY_VARIABLES, proxy_for
from core.llm.endpoints import Endpoint
from core.llm.presets import origin
from core.text.paragraphs import one_line

_NO_FUNDS = re.compile(
    r"insufficient_quota|billing_not_active|credit.balance|spend_limit|insufficient (balance|credit)"
    r"|key limit exceeded|api usage limits"
)
_DAILY_QUOTA = re.compile(r"per-?day")
_OVER_THE_RATE = re.compile(r"request too large.*per min")
_BAD_KEY = re.compile(r"api[ _]key[ _](not valid|invalid|expired|was reported)|(invalid|valid|incorrect)[ _]api[ _]key")
_REGION = re.compile(r"unsupported_country|location is not supported|(in|from) (your|this) (region|country|location)")
_MODERATION = re.compile(
    r"moderation|guardrail|flagged|content[_ ](filter|policy|management|exists risk)|prohibited_content|usage polic"
)
_OVERFLOW = re.compile(
    r"context_length_exceeded|exceed_context_size|maximum context length|prompt is too long|input token count"
    r"|greater than the context length|exceeds the (available )?context"
)
_ABOUT_JSON = re.compile(r"response_format|json_schema|json_object|grammar|output_config.format")


class RequestError(StoppedError):
    """A request failed. `received` is the text that had come, if the model may have been at work and be charged for."""

    def __init__(self, message: str, received: str | None = None) -> None:
        super().__init__(message)
        self.received = received


class TransientError(RequestError):
    """A failure that may pass. `wait` is how long the server asked to be left alone."""

    first_wait = 0.5
    """The seconds before the first retry, if the server names none. They double with each one."""

    def __init__(self, message: str, wait: float | None = None, received: str | None = None) -> None:
        super().__init__(message, received)
        self.wait = wait


class RateLimitError(TransientError):
    """The server wants fewer requests. Such limits are by the minute, so the retries span one."""

    first_wait = 4


class DeniedError(StoppedError):
    """The server does not let this key, or this place, use the model."""


class RejectedError(StoppedError):
    """The server will not take the request in this form. `detail` is its own complaint, in lower case."""

    def __init__(self, message: str, detail: str) -> None:
        super().__init__(message)
        self.detail = detail


class UnusableReplyError(StoppedError):
    """The model gave no reply that fits the schema."""


class CutOffError(UnusableReplyError):
    """The model's reply was longer than there is room for."""


def explain_response(
    endpoint: Endpoint, status: int | None, body: object, retry_after: str | None = None
) -> StoppedError:
    """Turn an HTTP status and body into the error to raise.

    An error inside a 200 has no status, but its body often names one.
    """
    error = _error_in(body)
    status = status or (error["code"] if isinstance(error.get("code"), int) else None)
    said = one_line(str(error.get("message", error)))
    if isinstance(metadata := error.get("metadata"), dict):
        # OpenRouter adds the provider's own complaint, and the flagged text, whose words are not the server's.
        error = error | {"metadata": {name: value for name, value in metadata.items() if name != "flagged_input"}}
        said += f" ({one_line(str(metadata['raw']))})" if metadata.get("raw") else ""
    detail = str(error).lower()
    said = (said.replace(endpoint.key, "[key]") if endpoint.key else said)[:300].rstrip(".")
    answer = f"{endpoint.place} answered {status or 'with an error'}: {said}."
    if lasting := _lasting_cause(endpoint, status, detail, answer):
        return lasting
    if status in (400, 404, 422, 500, 501) and _ABOUT_JSON.search(detail):
        return RejectedError(f"{answer} Choose a model that can answer in JSON.", detail)
    if status == 429:
        return RateLimitError(f"The server's rate limit is reached. {answer}", _seconds(retry_after, detail))
    if status is None or status in (408, 409) or (status >= 500 and status != 501):
        return TransientError(answer, _seconds(retry_after, detail))
    return RejectedError(f"{answer} {_rejection_advice(endpoint, status, detail)}", detail)


def _error_in(body: object) -> dict[str, Any]:
    """Find the error's own fields. Gemini sends a list of errors, and LM Studio only a text."""
    if isinstance(body, list) and body:
        body = body[0]
    if isinstance(body, dict):
        body = body.get("error") or body
    return body if isinstance(body, dict) else {"message": body}


def _lasting_cause(endpoint: Endpoint, status: int | None, detail: str, answer: str) -> StoppedError | None:
    """Return the error for a cause that neither a short wait nor other parameters can remove."""
    if status == 402 or _NO_FUNDS.search(detail):
        return StoppedError(f"The account's quota or credit is used up. {answer} Add credit, or choose another model.")
    if status == 429 and _DAILY_QUOTA.search(detail):
        return StoppedError(
            f"The quota for today is used up. {answer} Go on tomorrow, raise the quota, or choose another model."
        )
    if _OVER_THE_RATE.search(detail):
        return StoppedError(
            "One request is larger than the account's quota for a minute, so waiting cannot help. "
            f"{answer} Raise the quota, or "
            + advice("set SAGA_CONTEXT_WINDOW below it.", "set a context window below it on the Model page.")
        )
    if _OVERFLOW.search(detail):
        return StoppedError(f"The prompt does not fit the model's context window. {answer} {window_advice(endpoint)}")
    if _REGION.search(detail):
        return DeniedError(f"The model is not offered in your region. {answer} Choose another model or provider.")
    if status in (None, 400, 403, 451) and _MODERATION.search(detail):
        return StoppedError(f"The provider's moderation refused the text. {answer} {_refusal_advice()}")
    if status == 401 or (status in (400, 403) and _BAD_KEY.search(detail)):
        return DeniedError(f"The API key was not accepted. {answer} {endpoint.key_advice}")
    if status == 403:
        remedy = "Check what the key and its project may use, and that the provider serves your region."
        return DeniedError(
            f"Access to {endpoint.model or 'the server'} was denied. {answer} "
            f"{remedy if endpoint.key else endpoint.key_advice}"
        )
    if status and 300 <= status < 400:
        return StoppedError(
            f"{endpoint.place} redirects to another server, to which SAGA sends neither the book nor the key. If you "
            "trust that server, give its address as the base URL. It may only need https in place of http."
        )
    if status == 407:
        return StoppedError(f"The proxy wants a login. Put it in {PROXY_VARIABLES}, as http://USER:PASSWORD@HOST:PORT.")
    return None


def _rejection_advice(endpoint: Endpoint, status: int, detail: str) -> str:
    if status == 404 and endpoint.preset.name == "ollama" and "model" in detail:
        return f"Download it with `ollama pull {endpoint.model}`, or choose one from `ollama list`."
    if "no endpoints found" in detail and ("parameters" in detail or "data policy" in detail):
        return "No provider of this model takes the request. Check your OpenRouter settings, or choose another model."
    return f"Check the model's name ({endpoint.model}) and the base URL, which usually ends in /v1, " + advice(
        "with `saga doctor`.", "on the Model page."
    )


def connection_error(endpoint: Endpoint, cause: BaseException) -> TransientError:
    """Build the error for a server that could not be reached. If a proxy was in the way, it is named."""
    route, remedy = "", "Check that the server is running."
    if proxy := proxy_for(endpoint.base_url):
        route = f" through the proxy {origin(proxy)[1].rpartition('@')[2]}"
        remedy = f"Check the proxy in {PROXY_VARIABLES}, or list the server in NO_PROXY."
    return TransientError(f"The connection to {endpoint.place}{route} failed: {str(cause).rstrip('.')}. {remedy}")


def refusal_error(endpoint: Endpoint, said: str) -> StoppedError:
    """Build the error for a model that refused to write."""
    return StoppedError(f"The model {endpoint.model} refused: {one_line(said)[:200].rstrip('.')}. {_refusal_advice()}")


def cut_prompt_error(endpoint: Endpoint, reported: int, sent: int) -> StoppedError:
    """Build the error for a server that silently read only part of the prompt."""
    return StoppedError(
        f"The server cut the prompt: {endpoint.place} read {reported:,} of about {sent:,} tokens, so the reply was "
        f"not used. {window_advice(endpoint)}"
    )


def window_advice(endpoint: Endpoint) -> str:
    """Tell the author how to give this endpoint a larger context window."""
    if endpoint.window == endpoint.listed.window and endpoint.preset.ports:
        return (
            f"The server runs it with a context window of {endpoint.window:,} tokens. {endpoint.preset.window_advice}."
        )
    return (
        f"SAGA assumed a context window of {endpoint.window:,} tokens. "
        f"{endpoint.preset.window_advice}, or "
        + advice("set SAGA_CONTEXT_WINDOW to the real size.", "give the real size on the Model page.")
    )


def thinking_advice(endpoint: Endpoint, effort: Effort | None) -> str:
    """Tell the author how to make a model think less."""
    if effort == "none":
        return f'It thinks even at effort = "none", so another model may suit [model.{endpoint.role}] better.'
    lower = '"none"' if effort in ("minimal", "low") else '"low" or "none"'
    return advice(
        f"To make it think less, set effort = {lower} under [model.{endpoint.role}] in saga.toml.",
        "Choose a model that thinks less, or a larger context window, on the Model page.",
    )


def _seconds(retry_after: str | None, detail: str) -> float | None:
    """Read the wait that a server asks for: in the header, or as Gemini does, in the error's details."""
    if not retry_after:
        delay = re.search(r"retrydelay\W+(\d+(?:\.\d+)?)s", detail)
        return float(delay[1]) if delay else None
    try:
        if re.fullmatch(r"[0-9.]+", retry_after):
            return float(retry_after)
        return max(0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return None


def _refusal_advice() -> str:
    return advice(
        "To go on, reword the chapter's synopsis in story/outline.yaml or the premise in "
        "story/bible.yaml, or choose another model with --model.",
        "To go on, reword the chapter's synopsis in the Outline or the premise in the Bible, or "
        "choose another model on the Model page.",
    )
