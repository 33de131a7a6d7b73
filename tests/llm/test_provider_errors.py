"""Each provider's errors, in its own form, are told apart: a bad key, a region, moderation, a quota and a wait."""

import pytest

from core.errors import StoppedError
from tests.support.asking import ANSWER
from tests.support.faults import error
from tests.support.providers.anthropic import Anthropic
from tests.support.providers.base import ProviderHandler
from tests.support.providers.deepseek import DeepSeek
from tests.support.providers.gemini import Gemini
from tests.support.providers.lmstudio import LMStudio
from tests.support.providers.ollama import Ollama
from tests.support.providers.openai import OpenAI
from tests.support.providers.openrouter import OpenRouter
from tests.support.server import Fail, Server

KEY = "The API key was not accepted"
REGION = "The model is not offered in your region"
MODERATION = "The provider's moderation refused the text"
CREDIT = "The account's quota or credit is used up"
DAILY = "The quota for today is used up"


def google(status, message, *details):
    return Fail(status, [{"error": {"code": status, "message": message, "details": list(details)}}])


def google_quota(period, delay):
    quota = {"violations": [{"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel-FreeTier"}]}
    retry = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay}
    return google(429, "You exceeded your current quota, please check your plan and billing details.", quota, retry)


def claude(status, kind, message):
    return Fail(status, {"type": "error", "error": {"type": kind, "message": message}})


FLAGGED = {"reasons": ["violence"], "flagged_input": "Her credit balance was low, in this region."}
CAUSES = [
    (OpenAI, error(403, "Country not supported", code="unsupported_country_region_territory"), REGION),
    (OpenAI, error(400, "Invalid prompt: it was flagged as potentially violating our usage policy"), MODERATION),
    (OpenAI, error(429, "You exceeded your current quota", type="insufficient_quota"), CREDIT),
    (OpenAI, error(429, "Request too large on tokens per min (TPM): Limit 30000"), "One request is larger"),
    (OpenAI, error(403, "Project `p` does not have access to model", code="model_not_found"), "Access to gpt-6-sol"),
    (Anthropic, claude(400, "invalid_request_error", "Your credit balance is too low to access the API."), CREDIT),
    (Anthropic, claude(403, "permission_error", "Your API key does not have permission to use it."), "Access to"),
    (Gemini, google(400, "API key not valid. Please pass a valid API key.", {"reason": "API_KEY_INVALID"}), KEY),
    (Gemini, google(400, "User location is not supported for the API use."), REGION),
    (Gemini, google_quota("Day", "9s"), DAILY),
    (OpenRouter, error(403, "It requires moderation. Your input was flagged", metadata=FLAGGED), MODERATION),
    (OpenRouter, error(403, "This model is not available in your region.", code=403), REGION),
    (OpenRouter, error(403, "Key limit exceeded (total limit).", code=403), CREDIT),
    (OpenRouter, error(429, "Rate limit exceeded: free-models-per-day.", code=429), DAILY),
    (DeepSeek, error(402, "Insufficient Balance"), CREDIT),
    (DeepSeek, error(400, "Content Exists Risk"), MODERATION),
    (LMStudio, Fail(400, {"error": "It is greater than the context length"}), "The prompt does not fit"),
]


@pytest.mark.parametrize(("kind", "answer", "cause"), CAUSES)
def test_a_lasting_cause_is_named_after_one_request(asking, kind, answer, cause):
    mock = asking.start(kind, is_loaded=True)
    mock.script = mock.prose = lambda: answer
    for ask in (asking.open().data, asking.prose):
        with pytest.raises(StoppedError) as stop:
            ask()
        assert (str(stop.value).startswith(cause), "{" in str(stop.value)) == (True, False)
    assert len(mock.requests) == 2


@pytest.mark.parametrize("kind", [OpenAI, Anthropic, Gemini, OpenRouter, DeepSeek])
def test_a_bad_key(asking, kind):
    mock = asking.start(kind, key="another")
    with pytest.raises(StoppedError, match=KEY):
        asking.open().data()
    assert len(mock.refused) == 1


def test_geminis_wait_is_obeyed_and_its_message_shown(asking):
    mock = asking.start(Gemini)
    replies = [google_quota("Minute", "0.1s"), ANSWER, google_quota("Minute", "900s")]
    mock.script = lambda: replies.pop(0)

    assert asking.open().data() == ANSWER
    assert asking.notices[0].startswith("The server's rate limit is reached.")
    assert asking.notices[0].endswith("check your plan and billing details. Trying again in 0.1 s.")
    with pytest.raises(StoppedError, match="a wait of 900 s"):
        asking.data(about="snow")


def test_a_model_that_ollama_lacks_is_to_be_pulled(asking):
    asking.start(Ollama, "mistral")
    with pytest.raises(StoppedError, match="`ollama pull mistral`"):
        asking.open().prose()


def test_a_key_that_may_not_embed_leaves_recall_to_keywords(asking, monkeypatch):
    class NoEmbeddings(ProviderHandler):
        def _post(self, body):
            self._send(403, {"error": {"message": "Project has no access to this model", "code": "model_not_found"}})

    monkeypatch.setenv("OPENAI_BASE_URL", asking.start(lambda: Server(NoEmbeddings)).url)
    monkeypatch.setenv("SAGA_MODEL", "scripted")
    monkeypatch.setenv("SAGA_EMBEDDING_MODEL", "text-embedding-3-small")

    assert asking.open().models.embedder("Simplified Chinese") is None
    assert "Access to text-embedding-3-small was denied" in asking.notices[0]
    assert "by keywords alone" in asking.notices[1]
