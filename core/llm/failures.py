"""What a failed request means: whether to try again, and what to tell the author."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from core.errors import StoppedError
from core.llm.endpoints import Endpoint
from core.text.paragraphs import one_line

_NO_FUNDS = re.compile(
    r"insufficient_quota|billing_not_active|credit.balance|spend_limit|insufficient (balance|credit)"
)
_OVERFLOW = re.compile(
    r"context_length_exceeded|exceed_context_size|maximum context length|prompt is too long|input token count"
    r"|greater than the context length|exceeds the (available )?context"
)
_ABOUT_JSON = re.compile(r"response_format|json_schema|json_object|grammar")


class TransientError(StoppedError):
    """A failure that may pass. `wait` is how long the server asked to be left alone.

    `received` is the text that had come, if the model may have been at work and so be charged for.
    """

    def __init__(self, message: str, wait: float | None = None, received: str | None = None) -> None:
        super().__init__(message)
        self.received = received
        self.wait = wait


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
    if isinstance(body, dict):
        body = body.get("error", body)
    code = body.get("code") if isinstance(body, dict) else None
    status = status or (code if isinstance(code, int) else None)
    detail = str(body).lower()
    said = one_line(str(body.get("message", body) if isinstance(body, dict) else body))
    said = (said.replace(endpoint.key, "[key]") if endpoint.key else said)[:300].rstrip(".")
    answer = f"{endpoint.place} answered {status or 'with an error'}: {said}."
    if status == 402 or _NO_FUNDS.search(detail):
        return StoppedError(f"The account's quota or credit is used up. {answer} Add credit, or choose another model.")
    if _OVERFLOW.search(detail):
        return StoppedError(f"The prompt does not fit the model's context window. {answer} {window_advice(endpoint)}")
    if status in (401, 403):
        return StoppedError(f"The API key was not accepted. {answer} {endpoint.key_advice}")
    if status in (400, 404, 422, 500, 501) and _ABOUT_JSON.search(detail):
        return RejectedError(f"{answer} Choose a model that can answer in JSON.", detail)
    if status is None or status in (408, 409, 429) or (status >= 500 and status != 501):
        return TransientError(answer, _seconds(retry_after))
    if "content_filter" in detail or "content_policy" in detail:
        return refusal_error(endpoint, said)
    advice = (
        f"Check the model's name ({endpoint.model}) and the base URL, which usually ends in /v1, with `saga doctor`."
    )
    return RejectedError(f"{answer} {advice}", detail)


def refusal_error(endpoint: Endpoint, said: str) -> StoppedError:
    """Build the error for a model that refused to write."""
    return StoppedError(
        f"The model {endpoint.model} refused: {one_line(said)[:200].rstrip('.')}. To go on, reword the chapter's "
        "synopsis in story/outline.yaml or the premise in story/bible.yaml, or choose another model with --model."
    )


def cut_prompt_error(endpoint: Endpoint, reported: int, sent: int) -> StoppedError:
    """Build the error for a server that silently read only part of the prompt."""
    return StoppedError(
        f"The server cut the prompt: {endpoint.place} read {reported:,} of about {sent:,} tokens, so the reply was "
        f"not used. {window_advice(endpoint)}"
    )


def window_advice(endpoint: Endpoint) -> str:
    """Tell the author how to give this endpoint a larger context window."""
    return (
        f"SAGA assumed a context window of {endpoint.window:,} tokens. {endpoint.preset.window_advice}, "
        "or set SAGA_CONTEXT_WINDOW to the real size."
    )


def _seconds(retry_after: str | None) -> float | None:
    if not retry_after:
        return None
    try:
        if re.fullmatch(r"[0-9.]+", retry_after):
            return float(retry_after)
        return max(0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return None
