"""Reading, sweeping and mending through the API, with a scripted reader."""

import pytest

from core.operations.pulse import pulse
from tests.support.novelist import filler
from tests.support.proofreader import Proofreader, readings
from tests.support.server import Fail
from tests.web.api_helpers import ok, perform, save
from tests.web.sample_book import DEATH, GHOST, MANUSCRIPT, NO_GHOST, NO_TEA, TEA, haunted, imported, kill_tom

PAID = "[model]\ninput_price = 1\noutput_price = 2\n"


@pytest.fixture
def reader(book, server):
    return haunted(book, server)


@pytest.fixture
def broken(book, reader):
    kill_tom(book)
    book.ok("sync")
    return book


def read_states(api):
    return [chapter["read"] for chapter in ok(api.get("/book"))["chapters"]]


def long_paid_book(book, server, chapters):
    """It has 5,000 words more in each added chapter."""
    paragraphs = ("\n\n".join(filler(250, (n, each)) for each in range(20)) for n in range(chapters))
    imported(book, MANUSCRIPT + "".join(f"# Chapter {n}\n\n{text}\n\n" for n, text in enumerate(paragraphs, 4)))
    book.configure(f"{PAID}context_window = 100000\n")
    Proofreader(server, (GHOST, DEATH))


@pytest.mark.slow
def test_a_reading_says_what_it_covered(api, book, server):
    imported(book, MANUSCRIPT.replace("had green eyes.", f"had green eyes. {DEATH}"))
    Proofreader(server, (GHOST, DEATH))
    assert read_states(api) == ["no"] * 3

    run = perform(api, "check", chapter=2)
    assert (run["state"], read_states(api)) == ("done", ["no", "whole", "no"])
    (found,) = [each for each in ok(api.get("/quality/findings")) if each["cause"]]
    assert (found["severity"], found["evidence"], found["taken_out"]) == ("error", [GHOST, DEATH], False)
    assert found["against"] == "chapter_1:scene_2:paragraph_1"

    assert "The model read 2 chapters." in perform(api, "check", thorough=True)["message"]
    assert read_states(api) == ["whole"] * 3
    save(api, 3, "She left by the early boat.")
    assert read_states(api) == ["part"] * 3


@pytest.mark.slow
def test_a_sweep_gives_what_changed_and_what_no_longer_holds(api, book, reader):
    reader.conflicts.append((grey := "Mara Voss had grey eyes.", "Mara Voss had green eyes."))
    save(api, 1, DEATH)
    save(api, 3, grey)
    run = perform(api, "sync")
    assert (run["state"], run["sweep_owed"], len(run["story_changes"])) == ("done", False, 2)
    broke = [each for each in run["impact"] if each["evidence"][1] == DEATH]
    assert ([each["evidence"][0] for each in broke], len({each["cause"] for each in broke})) == ([GHOST, TEA], 1)
    assert [each["evidence"][0] for each in run["findings"]] == [grey]


@pytest.mark.slow
def test_a_long_paid_sweep_is_bought_only_when_its_estimate_is_agreed_to(api, book, server):
    long_paid_book(book, server, 6)
    server.on("go_on", f"{DEATH} {filler(15, 9)}", always=True)
    run = perform(api, "rewrite", chapter=1, scene=2, continues=True, words=20)
    assert (run["state"], len(run["versions"]), run["sweep_owed"]) == ("done", 1, True)
    assert run["estimate"]["tokens"] > 30_000

    run = perform(api, "sync")
    assert (run["state"], run["estimate"]["cost"] > 0, server.seen("Sweep")) == ("asking", True, [])
    run = perform(api, "sync", agreed=True)
    assert (run["state"], run["estimate"], run["sweep_owed"]) == ("done", None, False)
    assert [each["evidence"][0] for each in run["impact"]] == [GHOST]


@pytest.mark.slow
def test_a_long_paid_reading_asks_first(api, book, server):
    long_paid_book(book, server, 9)
    run = perform(api, "check")
    assert (run["state"], run["estimate"]["chapters"], readings(server)) == ("asking", 12, [])


@pytest.mark.slow
def test_a_long_paid_rewrite_asks_first(api, book, server):
    long_paid_book(book, server, 2)
    run = perform(api, "rewrite", chapter=4, takes=10)
    assert (run["state"], server.requests, pulse(book.root).resumable) == ("asking", [], False)

    server.on(None, Fail(401, {"error": "no"}), always=True)
    assert "key" in perform(api, "rewrite", chapter=4, takes=10, agreed=True)["message"]


@pytest.mark.slow
def test_a_mend_is_proposed_applied_as_shown_and_undone_as_one(api, broken):
    before = [broken.chapter(number) for number in (1, 2, 3)]
    (cause,) = ok(api.get("/quality/causes"))
    assert [[side["quote"] for side in cause[name]] for name in ("true", "wrong")] == [[DEATH], [GHOST, TEA]]

    swapped = perform(api, "mend", swap=[cause["id"]])["mend"]
    assert [change["old"] for change in swapped["changes"]] == [DEATH]
    broken.ok("revise", "--all")
    assert perform(api, "apply_mend", id=swapped["id"])["state"] == "failed"

    ok(api.put("/manuscript/chapters/3/lock", json={"locked": True}))
    mend = perform(api, "mend")["mend"]
    assert [(change["old"], change["new"]) for change in mend["changes"]] == [(GHOST, NO_GHOST)]
    assert [left["why"] for left in mend["left"]] == ["Chapter 3 is locked."]
    assert [broken.chapter(number) for number in (1, 2, 3)] == before

    assert perform(api, "apply_mend", id=mend["id"])["message"] == "Fixed 1 paragraph."
    assert [broken.chapter(number) for number in (1, 2, 3)] == [text.replace(GHOST, NO_GHOST) for text in before]
    assert ok(api.post("/quality/mend/undo")) == {"chapters": [2]}
    assert [broken.chapter(number) for number in (1, 2, 3)] == before


@pytest.mark.slow
def test_a_mend_is_not_undone_over_a_later_edit(api, broken):
    assert api.post("/quality/mend/undo").status_code == 400
    broken.ok("revise", "--all")
    broken.ok("revise", "--all", "--apply")
    save(api, 3, "She left by the early boat.")
    assert api.post("/quality/mend/undo").status_code == 400
    assert (NO_GHOST in broken.chapter(2), NO_TEA in broken.chapter(3)) == (True, True)


def test_a_stale_synopsis_is_shown_and_then_brought_up_to_date(api, book, reader):
    was = ok(api.get("/story"))["chapters"][1]["synopsis"]
    ok(api.patch("/story", json={"path": ["chapters", 1, "synopsis"], "was": was, "value": "Tom comes home."}))
    reader.stale = {"Tom comes home": (DEATH, "Nobody comes home")}
    kill_tom(book)
    (stale,) = book.json("sync")["stale_plan"]

    (offer,) = ok(api.post("/quality/plan", json={}))["plan"]
    assert (offer["id"], offer["part"]) == (stale["id"], "the synopsis of chapter 2")
    assert [piece["text"] for piece in offer["pieces"] if piece["kind"] != "same"] == ["Tom", "Nobody"]
    assert "Tom comes home." in book.read("story/outline.yaml")
    assert ok(api.post("/quality/plan", json={"apply": True}))["applied"]
    assert "Nobody comes home." in book.read("story/outline.yaml")
    assert stale not in ok(api.get("/quality/findings"))
