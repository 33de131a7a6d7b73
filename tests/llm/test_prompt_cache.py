"""What is marked for a provider's cache, and what that does to its bill."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import pytest

from core.llm.messages import Question, Reuse, StablePrefix
from core.progress import Progress
from tests.support.novelist import filler
from tests.support.providers.anthropic import Anthropic
from tests.support.providers.gemini import Gemini
from tests.support.providers.openai import OpenAI
from tests.support.server import Fail, count_tokens

CHAPTERS = [f"\n\n## Chapter {number}\n\n{filler(900, number)}" for number in range(1, 31)]


@pytest.fixture
def start(monkeypatch):
    with ExitStack() as stack:

        def started(kind, *model):
            provider = stack.enter_context(closing(kind(*model)))
            provider.point_at(monkeypatch)
            return provider

        yield started


@contextmanager
def run(book):
    """Gives a function that asks about some chapters, with so many later requests to read them."""
    with book.open() as project, project.models(Progress()) as models:

        def ask(blocks, *reuse, task="Write about 5 words."):
            stable = StablePrefix(tuple(blocks), Reuse(*reuse))
            return models.get("write", "a").prose(Question("s", "Write.", f"{''.join(blocks)}\n\n{task}", 50, stable))

        yield ask


def tokens(chapters):
    return count_tokens("Write.\n\n" + "".join(CHAPTERS[:chapters]))


def cache_use(provider, task=None):
    return [(each.read, each.written) for each in provider.charges if task in (None, each.task)]


@pytest.mark.parametrize("kind", [OpenAI, Anthropic])
class TestMarks:
    def test_each_request_extends_the_last_and_the_last_writes_nothing(self, book, start, kind):
        provider = start(kind)
        with run(book.start()) as ask:
            for chapters, reads in ((1, 2), (28, 1), (30, 0)):
                ask(CHAPTERS[:chapters], reads)

        assert cache_use(provider) == [(0, tokens(1)), (tokens(1), tokens(28) - tokens(1)), (tokens(28), 0)]
        assert provider.requests[-1].texts == ["Write.", "".join(CHAPTERS) + "\n\nWrite about 5 words."]

    def test_a_request_that_nothing_follows_writes_nothing(self, book, start, kind):
        provider = start(kind)
        with run(book.start()) as ask:
            ask(CHAPTERS[:3], 0, 9)
            ask((), task=filler(2_000))
        assert cache_use(provider) == [(0, 0), (0, 0)]

    def test_a_revised_chapter_loses_only_itself(self, book, start, kind):
        provider = start(kind)
        with run(book.start()) as ask:
            ask(CHAPTERS[:3], 1)
            ask([*CHAPTERS[:2], CHAPTERS[9]], 0)
        assert cache_use(provider)[1] == (tokens(2), 0)

    def test_an_author_who_comes_back_soon_gets_the_cache(self, book, start, kind):
        provider = start(kind)
        book.start()
        for chapters in (1, 2, 3):
            with run(book) as ask:
                ask(CHAPTERS[:chapters], 0, 9, True)
        assert cache_use(provider) == [(0, 0), (0, tokens(2)), (tokens(2), tokens(3) - tokens(2))]

    def test_of_requests_side_by_side_only_one_pays_for_the_write(self, book, start, kind):
        provider = start(kind)
        with run(book.start()) as ask, ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda size: ask(CHAPTERS[:2], 3, task=f"Write about {size} words."), range(5, 9)))
        assert cache_use(provider) == [(0, tokens(2)), *[(tokens(2), 0)] * 3]


def test_claude_keeps_the_book_for_an_hour_if_two_readings_will_use_it(book, start):
    provider = start(Anthropic)
    with run(book.start()) as ask:
        for chapters in (1, 2, 3):
            ask(CHAPTERS[:chapters], 3 - chapters, 0, True)
            provider.clock += 50 * 60

    assert cache_use(provider) == [(0, tokens(1)), (tokens(1), 0), (tokens(1), 0)]
    assert book.json("usage")["cost"] == pytest.approx(provider.bill)


@pytest.mark.parametrize(("kind", "model", "keyed"), [(OpenAI, "gpt-5.5", True), (Gemini, None, False)])
def test_a_server_that_caches_by_itself_gets_plain_text(book, start, kind, model, keyed):
    provider = start(kind, model)
    with run(book.start()) as ask:
        ask(CHAPTERS[:5], 1)
        ask(CHAPTERS[:6], 0)
    first, second = (request.body for request in provider.requests)

    assert (provider.refused, type(second["messages"][1]["content"])) == ([], str)
    assert first.get("prompt_cache_key") == second.get("prompt_cache_key")
    assert ("prompt_cache_key" in first) == keyed
    assert book.json("usage")["cached_tokens"] == provider.charges[1].read > 4_000


def test_marks_that_a_gateway_refuses_are_dropped(book, start):
    provider = start(OpenAI)
    provider.on(None, Fail(400, {"error": {"message": "Unknown parameter: 'prompt_cache_options'."}}))
    with run(book.start()) as ask:
        assert ask(CHAPTERS[:2], 1).text
    assert isinstance(provider.requests[-1].body["messages"][1]["content"], str)


def test_a_stored_reply_is_found_however_its_question_is_marked(book, start):
    start(OpenAI)
    with run(book.start()) as ask:
        assert [ask(blocks, 1).is_new for blocks in (CHAPTERS[:2], ["".join(CHAPTERS[:2])])] == [True, False]


@pytest.mark.slow
@pytest.mark.parametrize(("budget", "options"), [(150_000, ()), (16_000, ("--thorough",))])
def test_reading_a_manuscript_pays_for_each_chapter_about_once(book, start, tmp_path, budget, options):
    provider = start(OpenAI)
    provider.thinking = 1_500  # What an estimate allows for thinking and the reply.
    (tmp_path / "book.md").write_text("".join(CHAPTERS[:12]))
    book.ok("import", tmp_path / "book.md", "--no-model")
    book.configure(f"[context]\nreading_budget = {budget}")
    estimate = re.search(r"costs about (\d+\.\d+)", book.ok("check", "--deep", *options).err)[1]
    used = book.json("usage")

    assert used["cached_tokens"] > 0.5 * used["prompt_tokens"]
    assert used["cache_write_tokens"] < 1.5 * tokens(12)
    assert "which saved" in book.ok("usage").out
    assert float(estimate) == pytest.approx(provider.bill, rel=0.15)


def imported_for_sweeps(book, provider, tmp_path, chapters):
    (tmp_path / "book.md").write_text("".join(CHAPTERS[:chapters]))
    book.ok("import", tmp_path / "book.md", "--no-model")
    provider.on("StoryChanges", {"changes": [{"passage": 1, "change": "Mara has sold the boat."}]}, always=True)


@pytest.mark.slow
def test_edits_too_long_for_one_request_share_the_book_through_the_cache(book, start, tmp_path):
    provider = start(Anthropic)
    imported_for_sweeps(book, provider, tmp_path, 3)
    book.configure("[context]\nreading_budget = 12000")
    for number in (1, 2):
        book.edit(f"chapters/chapter_00{number}.md", filler(900, number), filler(900, -number))
    book.ok("sync", "--yes")
    first, *rest = cache_use(provider, "Sweep")

    assert first[1] > tokens(3)
    assert rest == [(first[1], 0)] * len(rest) != []


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "is_cached"), [(OpenAI, True), (Anthropic, False)])
def test_sweeps_soon_after_each_other_use_a_cache_only_if_it_lasts_cheaply(book, start, tmp_path, kind, is_cached):
    provider = start(kind)
    imported_for_sweeps(book, provider, tmp_path, 4)
    for boat in ("skiff", "ketch", "barge"):
        book.edit("chapters/chapter_004.md", "\n\nThe", f"\n\nMara sold the {boat}. The")
        book.ok("sync", "--yes")

    used = [(bool(read), bool(written)) for read, written in cache_use(provider, "Sweep")]
    assert used == [(False, False), (False, is_cached), (is_cached, is_cached)]


@pytest.mark.slow
@pytest.mark.alone
def test_the_real_llama_cpp_reuses_the_prefix_even_after_another_prompt(book, monkeypatch):
    monkeypatch.setenv("SAGA_MODEL", "local:SmolLM2-135M")
    blocks = [chapter[:800] for chapter in CHAPTERS]
    with run(book.start()) as ask:
        for asked in (blocks[:1], blocks[:2], blocks[5:6], blocks[:3]):
            ask(asked, task="Write one short sentence about rain.")
    first, second, _, last = calls = book.query("SELECT prompt_tokens, cached_tokens FROM calls ORDER BY id")

    assert first[1] == 0, calls
    assert second[1] > 0.8 * first[0], calls
    assert last[1] > 0.8 * second[0], calls
    assert book.json("usage")["cost"] == 0
