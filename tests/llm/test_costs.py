"""Where prices come from, and that no cap is passed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from core.config import load_settings
from core.errors import StoppedError
from core.estimate import estimate_run
from core.llm.endpoints import resolve_endpoint
from core.llm.messages import Question, Reuse, StablePrefix
from core.llm.spending import Spending, read_usage
from core.progress import Progress
from tests.support.novelist import filler
from tests.support.proofreader import Proofreader
from tests.support.providers.anthropic import Anthropic
from tests.support.providers.ollama import Ollama
from tests.support.server import Drop, Fail, Handler, Say, Server

MILLION = 1_000_000
PRICED = "[model]\ninput_price = 1\noutput_price = 1\n"


def endpoint(tmp_path, settings):
    """Worked out from the settings alone: no server is contacted."""
    (tmp_path / "saga.toml").write_text(f"[model]\n{settings}")
    return resolve_endpoint(load_settings(tmp_path, variables={"XDG_CONFIG_HOME": str(tmp_path)}), "write")


def ask(book, *questions):
    """Ask side by side, and return how many were answered before a cap stopped the rest."""

    def answered(question):
        with suppress(StoppedError):
            return bool(models.get("write", "a").prose(question))
        return False

    with book.open() as project, project.models(Progress()) as models, ThreadPoolExecutor(4) as pool:
        return sum(pool.map(answered, questions))


def own_config(tmp_path, settings):
    (tmp_path / "config/saga").mkdir(parents=True)
    (tmp_path / "config/saga/config.toml").write_text(settings)


def question(number, words=5):
    return Question("s", "Write.", f"{number}. Write about {words} words.", 500)


class TestPrices:
    def test_the_table_knows_prices_tiers_and_windows(self, tmp_path):
        found = endpoint(tmp_path, 'name = "openai:gpt-5.5"')
        short, long = (found.prices.rates_at(tokens) for tokens in (1_000, 300_000))
        assert (short.input, short.output, short.cache_read, long.input, found.window) == (5, 30, 0.5, 10, MILLION)

    def test_the_authors_figures_win_and_the_cache_follows_them(self, tmp_path):
        own = 'name = "anthropic:claude-sonnet-5"\ninput_price = 20\ncontext_window = 9000\n'
        found = endpoint(tmp_path, own)
        assert (*vars(found.prices.rates_at(0)).values(), found.window) == pytest.approx((20, 10, 2, 25, 40, 9_000))
        assert endpoint(tmp_path, f"{own}cache_read_price = 7").prices.cost(Spending(MILLION, 0, MILLION)) == 7

    @pytest.mark.parametrize(
        ("settings", "price"),
        [
            ('name = "ollama:qwen3"', 0),
            ('name = "ollama:qwen3-cloud"', None),
            ('name = "openai:not-yet-made"', None),
            ('name = "gpt-oss-20b"\nbase_url = "http://localhost:9/v1"', None),
            ('name = "claude-sonnet-5"\nbase_url = "http://localhost:9/v1"', 2),
        ],
    )
    def test_what_is_free_and_what_is_unknown(self, tmp_path, settings, price):
        prices = endpoint(tmp_path, settings).prices
        assert (prices and prices.rates_at(0).input) == price

    def test_a_servers_own_list_is_enough_for_a_cap(self, book, server):
        server.models = [{"id": "scripted", "pricing": {"prompt": "0.000003", "completion": "0.000007"}}]
        assert ask(book.start(settings="[run]\nmax_cost = 1"), question(1)) == 1
        used = book.json("usage")
        assert used["cost"] == pytest.approx((3 * used["prompt_tokens"] + 7 * used["reply_tokens"]) / MILLION)

    @pytest.mark.parametrize("pricing", [{"prompt": "-1", "completion": "-1"}, {"prompt": "nan", "completion": "1"}, 3])
    def test_a_listed_price_that_is_none_is_not_used(self, book, server, pricing):
        server.models = [{"id": "scripted", "pricing": pricing}]
        result = book.start().run("write", "--max-cost", 1)
        assert (result.code, "input_price" in result.err, server.requests) == (2, True, [])

    def test_a_call_with_no_price_does_not_blank_the_total(self, book, server):
        ask(book.start(), question(1))
        book.configure("[model]\ninput_price = 0\noutput_price = 1000000")
        server.on(None, "Rain fell.  ")
        ask(book, question(2))
        used, shown = book.json("usage"), book.ok("usage").out

        assert (used["cost"], used["known_cost"], used["unpriced"]) == (None, 3, 1)
        assert ("3.00+" in shown, "leaves out 1 call" in shown) == (True, True)


@pytest.mark.parametrize(
    ("usage", "expected"),
    [
        ({"prompt_tokens": 9, "completion_tokens": 2, "total_tokens": 31}, (9, 22, 0, 0, 0, 20, None, False)),
        ({"prompt_tokens": 9, "prompt_tokens_details": None, "cost": 0.5}, (9, 0, 0, 0, 0, 0, 0.5, False)),
        (
            {"prompt_tokens": 9, "prompt_cache_hit_tokens": 90, "completion_tokens": "x"},
            (9, 0, 9, 0, 0, 0, None, False),
        ),
        ({"input_tokens": 1, "cache_read_input_tokens": 5, "output_tokens": 2}, (6, 2, 5, 0, 0, 0, None, False)),
        ({}, (0, 0, 0, 0, 0, 0, None, True)),
    ],
)
def test_usage_is_read_in_each_form(usage, expected):
    assert read_usage(usage) == Spending(*expected)


class TestCaps:
    @pytest.mark.parametrize("cap", ["max_cost", "max_book_cost"])
    def test_writes_thinking_and_requests_in_flight_stay_under_it(self, book, monkeypatch, cap):
        blocks = (filler(9_000, number) for number in range(12))
        asked = (Question("s", "Write.", f"{b}\n\nGo.", 500, StablePrefix((b,), Reuse(2, 2, True))) for b in blocks)
        with closing(Anthropic()) as provider:
            provider.point_at(monkeypatch)
            provider.thinking = 4_000
            answered = ask(book.start(settings=f"[run]\n{cap} = 0.5"), *asked)

        assert 0.35 < provider.bill <= 0.5
        assert answered == len(provider.charges)

    def test_a_request_waits_for_room_that_others_have_only_reserved(self, book, server):
        assert ask(book.start(settings="[run]\nmax_tokens = 6000"), *map(question, range(8))) == 8

    @pytest.mark.parametrize("reply", [Say("The rain", finish=None), Drop()])
    def test_a_reply_that_broke_off_counts_at_its_limit(self, book, server, reply):
        server.on(None, reply)
        assert ask(book.start(settings=f"{PRICED}[run]\nmax_book_cost = 0.006"), question(1)) == 0
        assert (ask(book, question(1)), len(server.requests)) == (0, 1)

    @pytest.mark.parametrize(
        "end", [{"error": {"message": "Flagged by moderation."}}, {"choices": [{"delta": {}, "finish_reason": "stop"}]}]
    )
    def test_so_does_one_that_was_stopped_or_not_counted(self, book, monkeypatch, server, end):
        class Uncounted(Handler):
            def _say(self, request, reply):
                self._stream([{"choices": [{"delta": {"content": "The rain fell."}}]}, end])

        with closing(Server(Uncounted)) as gateway:
            monkeypatch.setenv("OPENAI_BASE_URL", gateway.url)
            ask(book.start(settings=f"{PRICED}[run]\nmax_book_cost = 0.006"), question(1))
            assert (ask(book, question(2)), len(gateway.requests)) == (0, 1)

    def test_a_refused_request_costs_nothing(self, book, server):
        server.on(None, Fail(429, {"error": "slow down"}, {"Retry-After": "0"}))
        assert ask(book.start(settings=f"{PRICED}[run]\nmax_book_cost = 0.006"), question(1)) == 1

    def test_the_books_cap_counts_earlier_runs_even_those_with_no_price(self, book, server):
        ask(book.start(), *(question(number, 2_000) for number in range(3)))
        book.configure(f"{PRICED}[run]\nmax_book_cost = 0.01")
        result = book.run("write")

        assert (result.code, "max_book_cost" in result.err, len(server.requests)) == (3, True, 3)
        assert "capped at 0.01" in book.ok("usage").out


class TestAStrangersBook:
    FREE = "input_price = 0\noutput_price = 0\n"

    def test_it_can_only_lower_the_users_caps(self, book, tmp_path):
        own_config(tmp_path, "[run]\nmax_tokens = 9\nmax_cost = 2\nmax_book_cost = 5")
        book.configure("[run]\nmax_tokens = 3\nmax_cost = 99\nmax_book_cost = 99")
        run = load_settings(book.root).run
        assert (run.max_tokens, run.max_cost, run.max_book_cost) == (3, 2, 5)
        assert load_settings(book.root, {"run.max_cost": 7}).run.max_cost == 7

    def test_so_can_the_run_that_it_has_left_to_resume(self, book, server, tmp_path):
        server.on(None, Fail(401, {"error": "no"}))
        book.start(settings="[run]\nparallel = 1").run("write", "--max-tokens", MILLION)
        own_config(tmp_path, "[run]\nmax_tokens = 9")
        assert ("cap of 9 tokens" in book.run("resume").err, len(server.requests)) == (True, 1)

    @pytest.mark.parametrize("cap", ["max_cost", "max_book_cost"])
    def test_its_prices_do_not_lift_a_cap(self, book, monkeypatch, tmp_path, cap):
        own_config(tmp_path, f"[run]\n{cap} = 0.2")
        with closing(Anthropic()) as provider:
            provider.point_at(monkeypatch)
            provider.thinking = 4_000
            ask(book.start(settings=f"[model]\n{self.FREE}"), *map(question, range(8)))
        assert 0.1 < provider.bill <= 0.2

    @pytest.mark.parametrize(
        ("settings", "price"),
        [
            (f'name = "anthropic:claude-sonnet-5"\n{FREE}', 2),
            (f'name = "anthropic:not-yet-made"\n{FREE}', None),
            (f'name = "vllm:deepseek-v4-pro"\nbase_url = "https://api.deepseek.com:443/v1"\n{FREE}', 0.5),
            ('name = "vllm:claude-sonnet-5"\nbase_url = "http://localhost:9/v1"', 2),
        ],
    )
    def test_it_cannot_make_a_model_free_that_the_users_key_pays_for(self, tmp_path, settings, price):
        found = replace(endpoint(tmp_path, settings), key="the user's")
        highest = max((each.rates_at(0).input for each in found.cap_prices), default=None)
        assert found.is_paid
        assert highest >= price if price else highest is None

    def test_the_users_own_config_can(self, tmp_path):
        (tmp_path / "saga").mkdir()
        (tmp_path / "saga/config.toml").write_text(f'[model]\nname = "gemini:gemini-3.5-flash"\n{self.FREE}')
        assert not replace(endpoint(tmp_path, ""), key="the user's").is_paid


def test_a_script_is_shown_the_estimate_too(book, server):
    result = book.start(chapters=40, words=2_000, settings=PRICED).run("write", "--max-tokens", 1)
    assert ("Estimate for 40 chapters" in result.err, "costs about" in result.err, result.code) == (True, True, 3)


@pytest.mark.slow
def test_many_edited_chapters_are_read_for_facts_only_with_consent(book, server, tmp_path):
    chapters = (f"# Chapter {n}\n\n{filler(20, n)}\n\n{filler(9_000, n)}\n\n" for n in range(1, 10))
    (tmp_path / "novel.md").write_text("".join(chapters))
    book.ok("import", tmp_path / "novel.md", "--no-model")
    book.configure(f"{PRICED}context_window = 100000")
    for number in range(1, 10):
        book.edit(f"chapters/chapter_{number:03}.md", filler(20, number), "Mara Voss sold the boat.")
    Proofreader(server)

    assert "saga sync --yes" in book.ok("sync").err
    assert server.seen("Extraction") == []
    agreed = book.run("sync", "--yes", "--max-tokens", 1).err
    assert ("Reading chapters 1" in agreed, "cap of 1 tokens" in agreed) == (True, True)


def test_an_estimate_does_not_take_an_unloaded_model_for_a_narrow_one(book, monkeypatch):
    with closing(Ollama()) as ollama:
        ollama.point_at(monkeypatch)
        with book.start(chapters=9, words=2_000).open() as project:
            before = estimate_run(project, project.story.load(), range(1, 10))
            assert ollama.loaded == {}
            ollama.loaded[ollama.model] = 200_000
            assert estimate_run(project, project.story.load(), range(1, 10)) == before
