"""All the ways that a model or its server can let a run down."""

import json

import pytest

from core.text.words import length
from tests.support.faults import FINAL, PASSING, error
from tests.support.novelist import answer, filler, scene
from tests.support.server import Fail, Say

GOOD = scene("Mara Voss lit the lamp.")


def prose(book):
    return book.chapter(1).partition("\n\n")[2].strip()


@pytest.fixture(autouse=True)
def started(book, server):
    book.start(settings="[run]\nretries = 1")


class TestCutReplies:
    @pytest.mark.slow
    def test_one_that_hit_its_limit_is_continued(self, book, server):
        first, rest = filler(30, "first"), filler(30, "rest")
        server.on("draft", Say(f"{first} And then she walked to the", "length"))
        server.on("continue", f"{first}\n\n{rest}")
        book.ok("write")

        assert prose(book) == f"{first}\n\n{rest}"
        assert first in server.seen("continue")[0].prompt

    def test_a_stream_that_just_stops_is_tried_again(self, book, server):
        server.on("draft", Say(GOOD[:200] + " and the", None), GOOD)
        book.ok("write")
        assert prose(book) == GOOD

    @pytest.mark.slow
    def test_a_stream_may_have_choices_with_no_delta(self, book, server):
        choices = [{"content_filter_results": {}}, {"delta": {"content": GOOD}}, {"finish_reason": "stop"}]
        server.on("draft", Fail(200, "\n\ndata: ".join(json.dumps({"choices": [each]}) for each in choices)))
        book.ok("write")
        assert (prose(book), len(server.seen("draft"))) == (GOOD, 1)

    @pytest.mark.slow
    def test_one_that_never_ends_is_never_accepted(self, book, server):
        for task in ("draft", "continue"):
            server.on(task, lambda _: Say(filler(10, len(server.requests)) + " And so", "length"), always=True)
        result = book.run("write")

        assert (result.code, book.states(), len(server.seen("continue"))) == (3, ["in_progress"], 3)
        server.heal()
        book.ok("resume")
        assert len(server.seen("draft")) == 1

    def test_a_continuation_that_adds_nothing_ends_nothing(self, book, server):
        server.on("draft", Say(f"{filler(10, 1)}\n\n{filler(10, 2)}\n\nAnd then", "length"))
        server.on("continue", filler(10, 2), always=True)
        assert (book.run("write").code, book.states()) == (3, ["in_progress"])

    def test_cut_json_is_asked_for_with_more_room(self, book, server):
        server.on("StoryBible", Say('{"genre": "myst', "length"))
        book.ok("plan")
        first, second = (request.body["max_tokens"] for request in server.seen("StoryBible"))
        assert second > first


@pytest.mark.parametrize(
    "wrapping",
    [
        "<think>Tom Hale died. Hmm.</think>\n{}",
        "Tom Hale died, I suppose.\n</think>\n\n{}",
        "{}\n\n<think>Tom Hale died. Next I",
        "```\n{}\n```",
        "Sure, one moment.\n```markdown\n{}\n```\nEnjoy!",
        "Here is the scene:\n\n{}",
        "Certainly! Here's the opening scene of your novel: {}",
        "## Scene 1: The Lamp\n\n{}\n\n---\n\n(Word count: 60)",
        "**Shortened Text:**\n\n{}",
        "好的，以下是这个场景：\n{}",
    ],
)
@pytest.mark.slow
def test_wrapping_reaches_neither_prose_nor_counts_nor_facts(book, server, wrapping):
    server.on("draft", wrapping.format(GOOD))
    book.ok("write")
    assert (prose(book), book.json("status")["length"], book.facts()) == (GOOD, 60, [])


@pytest.mark.parametrize(
    "wrapping", ['<think>{{"a": 1}}</think>{}', "Here you go:\n```json\n{}\n```", "{} Anything else?"]
)
@pytest.mark.slow
def test_wrapped_json_is_read_at_the_first_request(book, server, wrapping):
    server.on("Summary", wrapping.format('{"summary": "Mara lights the lamp."}'))
    book.ok("write")
    assert len(server.seen("Summary")) == 1
    assert "Mara lights the lamp." in book.read(".saga/content/summaries/chapter_1_v1.json")


@pytest.mark.parametrize("junk", ["Sure, the facts are many.", '{"facts": ', "[1, 2]", '{"wrong": true}'])
@pytest.mark.slow
def test_json_that_is_never_valid_stops_after_three_requests_and_keeps_the_draft(book, server, junk):
    server.on("Extraction", junk, always=True)
    result = book.run("write")

    assert (result.code, len(server.seen("Extraction"))) == (3, 3)
    assert "no valid JSON" in result.err
    assert "3 requests" in result.err
    assert "[type=" not in result.err
    draft = book.read(".saga/content/draft/chapter_1_v1.txt")
    server.heal()
    book.ok("write")
    assert (book.chapter(1), len(server.seen("draft"))) == (draft, 1)


class TestLength:
    @pytest.mark.parametrize(("size", "task"), [(12, "Expand"), (360, "Shorten")])
    def test_a_scene_is_fixed_with_its_context(self, book, server, size, task):
        server.on("draft", filler(size))
        book.ok("write")

        (fix,) = server.seen("resize")
        assert all(part in fix.prompt for part in (f"{task} this from {size}", filler(size), "- Mara Voss."))
        assert length(prose(book)) == 60

    def test_the_closest_is_kept_and_the_miss_reported(self, book, server):
        server.on("draft", filler(360))
        server.on("resize", filler(90), filler(12))
        result = book.ok("write")

        assert (prose(book), len(server.seen("resize"))) == (filler(90), 2)
        assert "misses its target" in result.err
        assert book.json("status")["chapters"][0]["length_misses"] == [{"scene": 1, "length": 90, "target": 60}]

    @pytest.mark.parametrize("tolerance", ["off", "0.5", "50%"])
    @pytest.mark.slow
    def test_the_tolerance_can_be_set(self, book, server, tolerance):
        server.on("draft", filler(80))
        book.ok("write", "--length-tolerance", tolerance)
        assert server.seen("resize") == []


@pytest.mark.parametrize("fault", PASSING)
@pytest.mark.slow
def test_a_passing_fault_is_retried_once_in_one_layer(book, server, fault):
    server.on("draft", PASSING[fault], GOOD)
    server.on("Summary", PASSING[fault], always=True)
    result = book.run("write")

    assert (result.code, len(server.seen("draft")), len(server.seen("Summary"))) == (3, 2, 2)
    assert "Gave up after 2 requests" in result.err
    server.heal()
    book.ok("resume")
    assert prose(book) == GOOD
    assert book.json("usage")["failed"] == 3


@pytest.mark.slow
def test_retry_after_is_obeyed(book, server):
    server.on("draft", error(429, "slow down", {"Retry-After": "1"}))
    book.ok("write")
    first, second = server.seen("draft")
    assert second.time - first.time >= 1


@pytest.mark.parametrize("task", ["draft", "StoryBible"])
@pytest.mark.parametrize("fault", FINAL)
@pytest.mark.slow
def test_a_final_fault_stops_at_once_and_says_how_to_go_on(book, server, monkeypatch, fault, task):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    reply, advice = FINAL[fault]
    server.on(task, reply, always=True)
    result = book.run("write")

    assert (result.code, len(server.seen(task))) == (3, 1)
    assert advice in result.err
    assert "sk-secret" not in result.err
    assert not (book.root / "chapters").exists()


@pytest.mark.slow
def test_after_a_refusal_a_new_synopsis_starts_the_chapter_again(book, server):
    server.on("Chapters", {"chapters": [{"title": "One", "synopsis": "Something dreadful."}]})
    server.on("draft", FINAL["refusal field"][0])
    book.run("write")
    book.edit("story/outline.yaml", "Something dreadful.", "Something mild.")

    assert "starts again" in book.ok("write").err
    assert "Something mild." in server.seen("ChapterOutline")[-1].prompt


def test_a_character_may_say_sorry(book, server):
    text = scene("“I'm sorry, but I can't help with that,” Mara Voss said.", size=0) + "\n\n" + filler(49)
    server.on("draft", text)
    book.ok("write")
    assert prose(book) == text


def test_a_prompt_that_the_server_cut_is_noticed(book, server):
    book.ok("plan")
    book.edit("story/outline.yaml", "[60]", "[8000, 60]")
    server.on("draft", lambda request: Say(answer(request), prompt_tokens=2_048), at=(1, 2))
    result = book.run("write")

    assert result.code == 3
    assert all(part in result.err for part in ("cut the prompt", "2,048", "SAGA_CONTEXT_WINDOW"))


def test_a_slow_server_times_out(book, server):
    book.configure("[run]\nretries = 0\n[model]\ntimeout = 0.2")
    server.on("StoryBible", lambda _: server.hang())
    result = book.run("plan")
    assert (result.code, "timed out" in result.err) == (3, True)
    assert book.json("usage")["prompt_tokens"] > 100


def test_a_dead_endpoint_stops_the_run_resumably(book, server):
    server.close()
    result = book.run("write")
    assert result.code == 3
    assert "Check that the server is running" in result.err
