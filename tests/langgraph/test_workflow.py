"""From a premise to accepted chapters."""

import sqlite3
from contextlib import closing

import pytest

from core.langgraph import content_manager
from core.langgraph.checkpoints import list_checkpoints, open_checkpoints
from tests.support.book import PREMISE
from tests.support.novelist import filler, scene
from tests.support.plot import GHOST, proofread
from tests.support.proofreader import Proofreader, is_test
from tests.support.tale import DIES, EYES, claim, read_faithfully


@pytest.mark.slow
def test_write_starts_a_book_in_place_and_goes_to_its_end(book, server):
    result = book.ok("write", "--premise", PREMISE, "--chapters", 2, "--scenes", 2, "--words", 60)

    chapters = book.json("status")["chapters"]
    assert [(c["number"], c["status"], c["length"], c["version"]) for c in chapters] == [
        (1, "accepted", 120, 1),
        (2, "accepted", 120, 1),
    ]
    assert book.chapter(1).startswith(f"# {chapters[0]['title']}\n\n")
    assert book.chapter(1).count("\n\n* * *\n\n") == 1
    assert book.chapter(1) == book.read(".saga/content/draft/chapter_1_v1.txt")
    assert book.chapter(2).split("\n\n")[1] in result.out
    assert "writing scene 2 of 2" in result.err
    assert book.run("verify").code == 0


@pytest.mark.slow
def test_count_limits_a_run_and_a_finished_book_says_so(book, server):
    book.start(chapters=3).ok("write", "--count", 2)
    assert book.states() == ["accepted", "accepted", "planned"]
    assert "nothing to resume" in book.ok("resume").out
    assert book.json("write")["written"] == [3]

    requests = len(server.requests)
    assert "written already" in book.ok("write").out
    assert len(server.requests) == requests


@pytest.mark.slow
def test_the_first_command_can_be_given_again_but_not_with_another_premise(book, server):
    options = ("--chapters", 2, "--scenes", 1, "--words", 60, "--count", 1)
    book.ok("write", "--premise", PREMISE, *options)
    book.ok("write", "--premise", PREMISE, *options)
    assert book.states() == ["accepted", "accepted"]

    result = book.run("write", "--premise", "Something else.")
    assert result.code == 2
    assert "already holds a book" in result.err
    assert "scene_lengths in story/outline.yaml" in book.run("plan", "--scenes", "5", "--words", "81").err


@pytest.mark.slow
def test_a_four_scene_chapter_takes_at_most_thirteen_calls(book, server):
    book.start(chapters=10, scenes=4, settings="[writing]\ndeep_check = true").ok("plan")  # It has no effect.
    server.requests.clear()
    book.ok("write", "--count", 1)
    assert len(server.requests) == 12

    book.ok("write")
    assert len(server.requests) <= 13 * 10
    assert len(server.seen("Extraction")) == 4 * 10
    assert len(server.seen("Conflicts")) == 10


@pytest.mark.slow
def test_checkpoints_are_small_and_hold_no_prose(book, server):
    server.on("draft", scene(DIES, size=800), at=(1, 1))
    server.on("draft", scene(GHOST, size=800), at=(2, 4))
    proofread(server)
    book.start(chapters=2, scenes=4, words=800).ok("write")
    assert len(server.seen("revise")) == 1

    with closing(sqlite3.connect(book.root / ".saga/checkpoints.db")) as connection:
        checkpoints = list_checkpoints(connection)
    stored = b"".join(data for each in checkpoints for _, data in (each.state, *each.writes))
    assert len(checkpoints) > 40
    assert max(each.size for each in checkpoints) <= 8_000
    for text in (book.chapter(1), book.chapter(2), PREMISE, GHOST):
        assert not any(line[:25].encode() in stored for line in text.splitlines() if len(line) > 25)


@pytest.mark.slow
def test_the_readers_follow_a_real_state_into_the_book(book, server):
    book.start(chapters=3, scenes=2).ok("write")
    with open_checkpoints(book.root / ".saga/checkpoints.db") as saver:
        state = saver.get({"configurable": {"thread_id": "chapter_3_attempt_1"}})["channel_values"]
    manager = content_manager.ContentManager(book.root)

    assert content_manager.get_draft_text(state, manager) == book.chapter(3)
    assert len(content_manager.get_previous_summaries(state, manager)) == 3
    assert list(content_manager.get_chapter_outlines(state, manager)) == ["chapter_1", "chapter_2", "chapter_3"]
    assert content_manager.get_character_sheets(state, manager)[0]["name"] == "Mara Voss"
    assert content_manager.get_hybrid_context(state, manager) in server.seen("draft", at=(3, 2))[0].prompt


def test_each_beat_reaches_one_scene(book, server):
    beats = [["Mara finds the ledger."], ["mara finds the ledger", "Tom burns the second page."]]
    server.on("ChapterOutline", {"scenes": [{"beats": each} for each in beats]})
    book.start(scenes=2, words=400).ok("write")

    first, second = (request.prompt.lower() for request in server.seen("draft"))
    assert ("finds the ledger" in first, "burns the second" in first) == (True, False)
    assert ("finds the ledger" in second, "burns the second" in second) == (False, True)


@pytest.mark.slow
def test_a_scene_sees_the_pages_before_it_and_repeats_the_last_prompts_start(book, server):
    book.start(chapters=3, scenes=3, words=800).ok("write")

    assert book.chapter(2).split("\n\n")[-1].strip() in server.seen("draft", at=(3, 1))[0].prompt
    second, third = (server.seen("draft", at=(3, number))[0].prompt for number in (2, 3))
    assert second.startswith(third[: int(0.7 * len(third))])


@pytest.mark.slow
def test_facts_are_staged_with_quotes_and_promoted_on_acceptance(book, server):
    key = "Mara Voss pocketed the brass key."
    server.on("draft", scene(key, DIES))
    stated = [
        claim(key, "Mara Voss has brass key", "Mara", "OWNS", "the brass key"),
        claim(DIES, "Tom Hale is dead", "Tom Hale", "status", value="dead"),
    ]
    invented = claim("They were wed in the spring.", "Mara is married to Tom", "Mara", "MARRIED_TO", "Tom")
    server.on("Extraction", {"names": [], "facts": [*stated, invented, {"quote": 999}], "withdrawn": []})
    book.start().ok("write")

    facts = {fact["text"]: fact for fact in book.json("canon", "facts")}
    assert book.facts() == ["Mara Voss has brass key", "Tom Hale is dead"]
    assert facts["Mara Voss has brass key"]["evidence_quote"] == key
    assert book.chapter(1).split("\n\n")[facts["Tom Hale is dead"]["paragraph"]].strip() == DIES
    assert book.query("SELECT count(*) FROM kg_proposals WHERE staged") == [(0,)]


class TestRevision:
    @pytest.fixture(autouse=True)
    def haunted(self, book, server):
        server.on("draft", scene(DIES), at=(1, 1))
        server.on("draft", scene(GHOST, EYES), at=(2, 2))
        read_faithfully(server)
        self.reader = proofread(server)
        book.start(chapters=2, scenes=2).ok("write", "--count", 1)
        server.requests.clear()

    @pytest.mark.slow
    def test_only_the_passage_concerned_is_rewritten_in_four_calls(self, book, server):
        book.ok("write")

        first = book.read(".saga/content/draft/chapter_2_v1.txt")
        assert book.chapter(2) == first.replace(GHOST, "Nobody came to the door, and the kettle stayed cold.")
        (request,) = server.seen("revise")
        assert all(part in request.prompt for part in (GHOST, DIES, "Tom Hale is dead"))
        asked = [request.task for request in server.requests if not is_test(request)]
        assert (asked.index("revise"), sorted(asked[8:])) == (8, ["Conflicts", "Extraction", "Summary", "revise"])
        assert [(v["version"], v["errors"], v["current"]) for v in book.json("versions", 2)] == [
            (1, 1, False),
            (2, 0, True),
        ]
        assert book.run("check").code == 0

    @pytest.mark.slow
    def test_a_reviser_that_returns_its_input_makes_no_version(self, book, server):
        server.on("revise", f"Here is the revised passage:\n\n{GHOST}", always=True)
        result = book.ok("write")

        assert "unchanged" in result.err
        assert "1 open error" in result.err
        assert len(book.json("versions", 2)) == 1
        assert not (book.root / ".saga/content/draft/chapter_2_v2.txt").exists()
        (finding,) = book.json("check")
        assert (finding["check_type"], finding["severity"]) == ("continuity", "error")
        assert (finding["location"], finding["evidence"]) == ("chapter_2:scene_2:paragraph_3", [GHOST, DIES])
        assert book.run("check").code == 1

    @pytest.mark.slow
    def test_when_rounds_run_out_the_draft_with_fewest_errors_is_kept(self, book, server):
        self.reader.conflicts += [(f"Tom Hale {act}.", DIES) for act in ("laughed", "sat down", "waved")]
        server.on("revise", "Tom Hale laughed.\n\nTom Hale sat down. Mara Voss had red hair.", "Tom Hale waved.")
        result = book.ok("write")

        assert [(v["errors"], v["current"]) for v in book.json("versions", 2)] == [(1, True), (2, False), (1, False)]
        assert "no better" in result.err
        assert "has no version before version 1" in book.ok("diff", 2).out
        assert GHOST in book.chapter(2)
        assert book.facts() == ["Tom Hale is dead", "Ilse Brandt has grey eyes"]

    @pytest.mark.slow
    def test_diff_and_revert(self, book, server):
        server.on("revise", "Ilse Brandt opened the door and asked for tea. Mara Voss had red hair.")
        book.ok("write")
        revised, requests = book.chapter(2), len(server.requests)
        assert "[-Tom Hale-]{+Ilse Brandt+} opened the door" in book.ok("diff", 2).out
        assert book.json("diff", 2, 2, 1)["changes"][0]["place"] == "scene 2, paragraph 3"

        book.ok("revert", 2, 1)
        assert GHOST in book.chapter(2)
        assert "Mara Voss has red hair" not in book.facts()
        assert "nothing changed" in book.ok("revert", 2, 1).out

        book.ok("revert", 2, 2)
        assert book.chapter(2) == revised
        assert "Mara Voss has red hair" in book.facts()
        assert len(server.requests) == requests
        assert "It has 1, 2" in book.run("revert", 2, 9).err

    @pytest.mark.slow
    def test_revert_stores_an_edit_first(self, book):
        book.ok("write")
        book.edit("chapters/chapter_002.md", "kettle", "samovar")

        assert book.json("revert", 2, 1)["from"] == 3
        book.ok("revert", 2, 3)
        assert "samovar" in book.chapter(2)


@pytest.mark.slow
def test_a_chinese_book_is_measured_in_characters(book, server):
    server.on(
        "Cast",
        {
            "characters": [
                {"name": "李明", "description": "船夫", "want": "回家", "role": "主角", "voice": "少言", "arc": "归来"}
            ]
        },
    )
    server.on("draft", "夜里，李明死了。" + "风吹过江面。" * 11, at=(1, 1))
    server.on("draft", "李明推开门。\n\n" + "雨落在石桥。" * 11, at=(2, 1))
    server.on("revise", "风推开了门。")
    Proofreader(server, ("李明推开门。", "夜里，李明死了。"))
    book.ok("write", "--premise", "一个船夫在账本里发现了自己的名字。", "--chapters", 2, "--scenes", 1, "--words", 60)

    assert "about 60 characters" in server.seen("draft")[0].prompt
    assert "in Chinese" in server.seen("draft")[0].prompt
    assert [chapter["length"] for chapter in book.json("status")["chapters"]] == [61, 60]
    assert "[-李明-]{+风+}推开{+了+}门。" in book.ok("diff", 2).out


@pytest.mark.slow
def test_a_small_window_holds_every_prompt(book, server, monkeypatch):
    monkeypatch.setenv("SAGA_CONTEXT_WINDOW", "4096")
    server.on("draft", filler(1_300), at=(2, 2))
    book.start(chapters=3, scenes=4, words=800).ok("write")

    assert server.seen("resize")
    assert all(len(request.prompt) / 4 + request.body["max_tokens"] <= 4_096 for request in server.requests)


def test_text_stays_text_in_prompts_and_terminals(book, server):
    premise = "{{ 7 * 7 }} {% raw %} [bold red]x[/] <|endoftext|> '; DROP TABLE calls; --"
    server.on("draft", scene("A \x1b[2Jbell\x07 rang [/nonsense]."))
    result = book.ok(
        "write", "--premise", premise, "--title", "[/oops] \x1b]0;x", "--chapters", 1, "--scenes", 1, "--words", 60
    )

    assert premise in server.seen("draft")[0].prompt
    assert "A bell rang [/nonsense]." in book.chapter(1)
    assert "[/oops]" in book.ok("status").out
    assert "\x1b" not in result.out + result.err + book.ok("status").out


def test_a_second_heading_in_the_settings_is_refused_with_the_fix(book):
    book.start().configure("[run]\nparallel = 1\n[run]\nmax_tokens = 9\n")
    result = book.run("plan")
    assert result.code == 2 and "under the existing heading" in result.err and "quotes" not in result.err
