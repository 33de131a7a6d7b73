"""A book is written, checked and costed against a strict mock of each provider."""

from contextlib import closing

import pytest

from tests.support.providers.anthropic import Anthropic
from tests.support.providers.deepseek import DeepSeek
from tests.support.providers.gemini import Gemini
from tests.support.providers.ollama import Ollama
from tests.support.providers.openai import OpenAI
from tests.support.providers.openrouter import OpenRouter


@pytest.mark.slow
@pytest.mark.parametrize("kind", [OpenAI, Anthropic, Gemini, OpenRouter, DeepSeek, Ollama])
def test_a_book_costs_what_the_provider_bills(book, monkeypatch, kind):
    with closing(kind()) as provider:
        provider.point_at(monkeypatch)
        provider.seconds_a_scene = 200  # So a chapter outlasts a cache of five minutes.
        book.start(chapters=3, scenes=2, words=900).ok("write")
        book.edit("chapters/chapter_002.md", "The ", "Mara Voss sold the boat. The ")
        book.json("check", "--deep", "--yes")
    used, charges = book.json("usage"), provider.charges

    assert [chapter["read"] for chapter in book.json("status")["chapters"]] == ["whole"] * 3
    assert used["cost"] == pytest.approx(provider.bill, rel=0.02)
    assert used["cache_saving"] == pytest.approx(sum(each.uncached_cost for each in charges) - provider.bill, rel=0.02)
    assert used["reply_tokens"] == sum(each.reply + each.thinking for each in charges)
    assert used["cached_tokens"] == sum(each.read for each in charges)
    assert (used["cache_saving"] > 0) == (kind is not Ollama)
    assert provider.refused == []
    last_reading, last_scene = ([each for each in charges if each.task == task][-1] for task in ("Conflicts", "draft"))
    assert (last_reading.read > 0) == (kind not in (Gemini, Ollama))
    assert (last_reading.written, last_scene.written) == (0, 0)
