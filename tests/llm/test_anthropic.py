"""Anthropic's Messages API: its streams, its errors and its headers."""

from contextlib import closing

import pytest

from core.errors import StoppedError
from core.llm.messages import Question
from core.llm.reply_schemas import choice, shape
from core.progress import Progress
from tests.support.providers.anthropic import Anthropic
from tests.support.server import Fail, Say

QUESTION = Question("s", "Write.", "One line.", 50)


@pytest.fixture
def claude(monkeypatch):
    with closing(Anthropic()) as provider:
        provider.point_at(monkeypatch)
        monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Private: mine")
        yield provider


@pytest.fixture
def model(book, claude):
    claude.models[0]["max_input_tokens"] = 77_000
    with book.start(settings="[run]\nretries = 1").open() as project, project.models(Progress()) as models:
        yield models.get("write", "a")


def test_prose_comes_without_the_thinking_and_json_is_held_to_its_schema(claude, model):
    claude.on(None, "Rain fell.", {"colour": "red"})

    assert model.prose(QUESTION).text == "Rain fell."
    assert model.data(QUESTION, shape("Answer", colour=choice(("green", "red")))) == {"colour": "red"}
    assert claude.requests[1].body["output_config"]["format"]["schema"]["title"] == "Answer"
    assert (model.window, claude.refused, "x-private" in claude.requests[0].headers) == (77_000, [], False)


@pytest.mark.parametrize(
    "fault",
    [
        Say("Rain", finish=None),
        Fail(200, {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}),
        Fail(529, {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}),
    ],
)
def test_a_passing_fault_is_tried_again(claude, model, fault):
    claude.on(None, fault, "Rain fell.")
    assert model.prose(QUESTION).text == "Rain fell."


def test_a_cut_reply_and_a_refusal_are_told_from_an_answer(claude, model):
    claude.on(None, Say("", refusal="No."), Say("Rain fell on", finish="length"))
    with pytest.raises(StoppedError, match="refused"):
        model.prose(QUESTION)
    assert model.prose(QUESTION).is_cut
