"""Effort, room for thinking, sampling and schemas, against mocks that refuse what their providers refuse."""

import pytest

from core.errors import InputError, StoppedError
from tests.support.asking import ANSWER
from tests.support.faults import error
from tests.support.providers.anthropic import Anthropic
from tests.support.providers.base import Rates
from tests.support.providers.deepseek import DeepSeek
from tests.support.providers.gemini import Gemini
from tests.support.providers.lmstudio import LMStudio
from tests.support.providers.ollama import Ollama
from tests.support.providers.openai import OpenAI
from tests.support.providers.openrouter import OpenRouter


def effort_of(request):
    body = request.body
    held = body.get("reasoning") or body.get("output_config") or {}
    return body.get("reasoning_effort") or held.get("effort") or body.get("thinking", {}).get("type")


@pytest.mark.parametrize(
    ("kind", "model", "least", "most"),
    [
        (OpenAI, None, "none", "max"),
        (Anthropic, None, "low", "max"),
        (Gemini, None, "low", "high"),
        (OpenRouter, None, "low", "max"),
        (DeepSeek, None, "disabled", "max"),
        (Ollama, None, "none", "high"),
        (Ollama, "llama3.2", None, None),
    ],
)
def test_each_role_has_its_effort_in_a_form_that_the_provider_takes(asking, kind, model, least, most):
    mock = asking.start(kind, model)
    asking.open('[model.extract]\neffort = "none"\n[model.write]\neffort = "max"')

    assert (asking.data(), asking.prose(), asking.data("plan", "snow")) == (ANSWER, "It rains.", ANSWER)
    assert [effort_of(request) for request in mock.requests] == [least, most, None]
    assert mock.limit(mock.requests[0]) <= mock.limit(mock.requests[1])
    assert mock.refused == []
    assert len(asking.notices) == (least not in ("none", "disabled")) + (most != "max")


def test_an_effort_that_is_no_level_is_named(asking):
    with pytest.raises(InputError, match=r"model\.write\.effort.*'low'"):
        asking.open('[model.write]\neffort = "lots"')


def test_a_refused_effort_gives_way_to_one_that_the_server_offers(asking):
    mock = asking.start(OpenAI, "gpt-5.5")
    asking.open('[model]\neffort = "max"')
    asking.data(), asking.data(about="snow")

    assert ([effort_of(request) for request in mock.requests], len(mock.refused)) == (["xhigh", "xhigh"], 1)
    assert asking.notices == ['gpt-5.5 (for [model.extract]) takes no effort of "max", so "xhigh" is used.']


@pytest.mark.parametrize("kind", [OpenAI, Anthropic, OpenRouter])
def test_a_temperature_that_the_model_refuses_is_left_out_and_reported(asking, kind):
    mock = asking.start(kind)
    asking.open("[model]\ntemperature = 0.9").prose()
    assert (mock.refused, "takes no temperature" in asking.notices[0]) == ([], True)


@pytest.mark.parametrize(
    ("kind", "model", "settings", "sampling"),
    [
        (Gemini, None, "", {}),
        (Gemini, None, "temperature = 0.2", {"temperature": 0.2}),
        (Ollama, None, "", {"temperature": 0.6, "top_p": 0.95}),
        (Ollama, None, 'effort = "none"', {"temperature": 0.7, "top_p": 0.8}),
        (Ollama, "llama3.2", "", {"temperature": 0}),
        (LMStudio, None, "", {"temperature": 0}),
    ],
)
def test_extraction_is_sampled_as_the_models_maker_advises(asking, kind, model, settings, sampling):
    mock = asking.start(kind, model)
    asking.open(f"[model]\n{settings}").data()
    assert {name: value for name, value in mock.requests[-1].body.items() if name[:3] in ("tem", "top")} == sampling


@pytest.mark.parametrize("is_listed", [True, False])
def test_openrouter_gets_only_the_parameters_that_a_model_takes(asking, is_listed):
    mock = asking.start(OpenRouter, "maker/other", price_list=lambda: {"maker/other": Rates(1, 1, 1)})
    mock.models = [mock.models[0] | {"id": "maker/other"}] * is_listed

    assert asking.open("[model]\ncontext_window = 50000").prose() == "It rains."
    assert len(mock.refused) == (0 if is_listed else 1)


class TestThinking:
    @pytest.mark.parametrize("kind", [OpenAI, Anthropic, Gemini])
    def test_its_room_grows_once_and_stays(self, asking, kind):
        mock = asking.start(kind, thinking=20_000)
        asking.open()
        assert (asking.data(), asking.data(about="snow"), len(mock.requests)) == (ANSWER, ANSWER, 3)

    def test_json_that_thinking_cut_short_gets_more_room(self, asking):
        mock = asking.start(Gemini, thinking=8_192 + 195)
        assert asking.open().data() == ANSWER
        assert mock.limit(mock.requests[1]) > 30_000

    def test_in_a_small_window_it_is_turned_off(self, asking):
        mock = asking.start(Ollama, window=4_096, thinking=5_000)
        asking.open("[run]\nretries = 0")

        assert (asking.data(), asking.data(about="snow")) == (ANSWER, ANSWER)
        assert [effort_of(request) for request in mock.requests] == [None, "none", "none"]
        assert 'its effort is "none" for the rest of this run' in asking.notices[0]

    def test_the_authors_effort_is_kept_and_the_stop_names_it(self, asking):
        mock = asking.start(Ollama, window=4_096, thinking=5_000)
        with pytest.raises(
            StoppedError, match=r'effort = "low" or "none" under \[model.write\].*OLLAMA_CONTEXT_LENGTH'
        ):
            asking.open('[model]\neffort = "high"').prose()
        assert len(mock.requests) == 1

    @pytest.mark.parametrize(("settings", "reserve"), [("", 4_096), ('[model]\neffort = "none"', 0)])
    def test_prompts_leave_room_for_it(self, asking, settings, reserve):
        asking.start(Ollama)
        assert asking.open(settings).models.get("write", "").thinking_reserve == reserve

    def test_a_limit_that_is_too_high_for_the_model_is_lowered(self, asking):
        mock = asking.start(OpenAI)
        complaint = error(400, "max_tokens is too large: 8392. This model supports at most 4096 completion tokens.")
        mock.script = lambda: complaint if mock.limit(mock.requests[-1]) > 4_096 else ANSWER

        assert asking.open().data() == ANSWER
        assert [request.body["max_completion_tokens"] for request in mock.requests] == [8_392, 4_096]


class TestSchemas:
    @pytest.mark.parametrize("kind", [Anthropic, OpenRouter])
    def test_claude_is_held_to_one_without_bounds_which_code_checks(self, asking, kind):
        mock = asking.start(kind)
        replies = [ANSWER | {"maximum": 4}, ANSWER | {"lines": ["One."]}, ANSWER | {"lines": [*ANSWER["lines"], "3"]}]
        mock.script = lambda: replies.pop(0)

        assert (asking.open().data(), mock.refused, asking.notices) == (ANSWER, [], [])
        fields = mock.requests[0].enforced_schema["properties"]
        assert fields["lines"]["description"] == "At least 2 items. At most 2 items."
        assert fields["maximum"]["enum"] == [1, 2, 3]

    def test_bounds_that_another_server_refuses_are_left_out(self, asking):
        mock = asking.start(Gemini)
        complaint = mock.error(400, "The specified schema produces a constraint that has too many states for serving.")
        mock.script = lambda: complaint if "maxItems" in str(mock.requests[-1].enforced_schema) else ANSWER

        assert (asking.open().data(), asking.notices) == (ANSWER, [])
        assert [bool(request.enforced_schema) for request in mock.requests] == [True, True]

    def test_a_fallback_is_reported_once(self, asking):
        mock = asking.start(LMStudio)
        mock.script = lambda: mock.error(400, "Invalid json_schema") if mock.requests[-1].enforced_schema else ANSWER
        asking.open()

        assert (asking.data(), asking.data(about="snow"), len(mock.seen("Rain"))) == (ANSWER, ANSWER, 3)
        assert ["not held to a JSON schema" in notice for notice in asking.notices] == [True]

    def test_a_rejection_for_another_cause_costs_the_run_no_schema(self, asking):
        mock = asking.start(OpenAI)
        mock.script = lambda: error(400, "Something else is wrong")
        with pytest.raises(StoppedError, match="Something else"):
            asking.open().data()
        mock.script = lambda: ANSWER

        assert (asking.data(), bool(mock.requests[-1].enforced_schema), asking.notices) == (ANSWER, True, [])
