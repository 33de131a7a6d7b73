"""Runs, which are processes of their own."""

import sys
import threading

import httpx2
import pytest
from filelock import FileLock

from tests.support.novelist import scene
from tests.support.server import Fail
from tests.web.api_helpers import follow, perform
from tests.web.browser_helpers import serving
from tests.web.sample_book import imported

pytestmark = pytest.mark.slow


def held_at(server, place):
    """Is set once the model has been asked for that scene, which it never writes."""
    asked = threading.Event()
    server.on("draft", lambda _: asked.set() or server.hang(), at=place)
    return asked


def test_the_workspace_and_the_command_line_share_a_book_and_each_others_runs(api, book, server):
    asked = held_at(server, (2, 2))
    book.start(chapters=2, scenes=2)
    api.post("/runs", json={"command": "write"})
    assert asked.wait(100)
    run = follow(api, lambda run: (run["chapter"], run["scene"]) == (2, 2))
    assert (run["stage"], run["node"], len(run["passages"])) == ("draft", "draft_scene", 1)

    assert api.post("/runs", json={"command": "plan"}).status_code == 423
    assert "Another SAGA run" in book.run("write").err
    book.ok("lore", "add", "The bell", "--content", "It rings.")
    assert [entry["title"] for entry in api.get("/lorebook/entries").json()] == ["The bell"]
    chapter = api.get("/manuscript/chapters/1").json()
    edit = {"text": chapter["text"] + "\nThe end came.\n", "checksum": chapter["checksum"]}
    assert api.put("/manuscript/chapters/1", json=edit).status_code == 200

    assert api.post("/runs/current/stop").json()["run"]["state"] == "stopped"
    assert api.get("/pulse").json()["resumable"]
    book.ok("resume")
    assert (book.states(), "The end came." in book.chapter(1)) == (["accepted"] * 2, True)
    assert book.json("verify")["ok"]
    assert not api.get("/pulse").json()["resumable"]


def test_a_run_says_why_it_cannot_go_on(api, book, server):
    book.start()
    with FileLock(book.root / ".saga/run.lock"):
        assert "Another SAGA run" in perform(api, "write")["message"]
    server.on(None, Fail(401, {"error": {"message": "Bad key"}}), always=True)
    run = perform(api, "write")
    assert (run["state"], "key" in run["message"]) == ("failed", True)


def test_a_long_paid_run_asks_first(api, book, server):
    book.start(chapters=40, scenes=3, words=1000, settings="[model]\ninput_price = 1\noutput_price = 2\n")
    run = perform(api, "write")
    assert (run["state"], run["estimate"]["chapters"], server.requests) == ("asking", 40, [])


def test_takes_wait_to_be_chosen(api, book, server):
    before = imported(book).chapter(2)
    server.on("rewrite", "She would not let him in.", "She let him wait in the rain.")
    run = perform(api, "rewrite", chapter=2, scene=1, paragraphs=[1, 1], note="Make her refuse.", takes=2)
    assert (run["state"], len(run["versions"]), book.chapter(2)) == ("done", 2, before)
    assert "Make her refuse." in server.seen("rewrite")[0].prompt


def test_a_run_ends_with_a_server_that_is_killed(book, server):
    asked = held_at(server, (1, 1))
    with serving(book.start().root) as (url, process):
        httpx2.post(f"{url}/api/v1/runs", json={"command": "write"}, trust_env=False, timeout=100)
        assert asked.wait(100)
        process.kill()
        with FileLock(book.root / ".saga/run.lock", timeout=30):
            assert book.states() != ["accepted"]


def test_a_rewrite_that_a_save_overtook_is_not_called_done(api, book, server):
    def overtake(_request):
        book.edit("chapters/chapter_002.md", "Come in", "Sit down")
        return scene("She went on.", size=20)

    imported(book)
    server.on("go_on", overtake)
    run = perform(api, "rewrite", chapter=2, scene=1, continues=True, words=20)
    assert "your text stays" in run["message"]
    assert ("Sit down" in book.chapter(2), "She went on." in book.chapter(2)) == (True, False)
    assert any("She went on." in book.read(version["path"]) for version in book.json("versions", 2))


def test_a_run_imports_nothing_from_the_folder_that_it_was_started_in(book, server):
    (book.start().root / "multiprocessing.py").write_text("open('ran', 'w')")
    with serving(book.root, [sys.executable, "-P", "-m", "core"], cwd=book.root) as (url, _):
        asked = held_at(server, (1, 1))
        httpx2.post(f"{url}/api/v1/runs", json={"command": "write"}, trust_env=False, timeout=100)
        assert asked.wait(100)
    assert not (book.root / "ran").exists()
