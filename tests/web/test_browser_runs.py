"""Pauses, stopped runs and the story's fields, in Chromium."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.support.server import Fail
from tests.web.accessibility import assert_accessible
from tests.web.browser_helpers import press
from tests.web.sample_book import imported

pytestmark = pytest.mark.slow


def allow_refusals(tabs):
    tabs.errors[:] = [error for error in tabs.errors if not re.search("status of (400|409)", error)]


def test_an_edited_plan_is_what_gets_approved_and_the_cost_is_not_asked_again(tabs, book, server):
    book.start(chapters=2, settings="[model]\ninput_price = 1\noutput_price = 2\n")
    page = tabs.open("outline")
    lengths = page.get_by_role("article", name="Chapter 2").get_by_label("Scene lengths")
    lengths.fill(", ".join(["9,000"] * 10))
    lengths.blur()
    expect(lengths).to_have_value(", ".join(["9000"] * 10))
    assert book.run("write", "--yes", "--pause-at", "outline,plan,chapter").code == book.run("resume").code == 3

    page.goto(f"{tabs.url}/#/write/1")
    scene = page.get_by_role("article", name="Scene 1")
    scene.get_by_label("Beats").fill("A whale comes.")
    scene.get_by_label("Target length").fill("longer")
    press(page, "Approve and continue")
    expect(page.get_by_text("“Target length” is not saved, so nothing was done.")).to_be_visible()
    expect(scene.get_by_label("Target length")).to_have_value("longer")
    assert page.request.get(f"{tabs.url}/api/v1/runs/current").json()["run"] is None
    assert_accessible(page)
    scene.get_by_label("Target length").fill("1,200")
    page.get_by_label("From here on").fill("No dialogue tags.")
    press(page, "Plan the scenes again…")
    press(page, "Keep my scenes")

    page.get_by_role("link", name="Outline", exact=True).click()
    page.get_by_role("article", name="Chapter 1").get_by_label("Synopsis").fill("A storm comes.")
    press(page, "Approve and continue")
    expect(page.get_by_text("Paused before chapter 2.")).to_be_visible()
    assert all(words in server.seen("draft")[0].prompt for words in ("A whale comes.", "No dialogue tags."))
    assert book.json("status")["chapters"][0]["length"] == 1200
    press(page, "End the run")
    expect(page.get_by_role("region", name="Run")).to_have_count(0)
    allow_refusals(tabs)


def test_finishing_a_chapter_keeps_the_rest_of_the_run_and_questions_need_not_wait(tabs, book, server):
    server.on("draft", Fail(401, {"error": {"message": "Bad key"}}), at=(1, 2))
    assert book.start(chapters=3, scenes=2).run("write").code != 0
    page = tabs.open("write/1")
    press(page, "Finish this chapter")
    expect(page.get_by_text("Chapter 1 is written.")).to_be_visible()

    may_go_on = threading.Event()
    server.on("draft", lambda _: may_go_on.wait(100) and None, at=(2, 1))
    server.on("Answer", {"citations": [], "basis": "not_told", "answer": "Nobody says."})
    press(page, "Resume the rest")
    press(page.get_by_role("region", name="Run"), "Finish this chapter")
    expect(page.get_by_text("Ends after this chapter")).to_be_visible()
    page.get_by_role("tab", name="Ask").click()
    page.get_by_label("Your question").fill("Who has the key?")
    press(page, "Ask")
    expect(page.get_by_text("Nobody says.")).to_be_visible()
    may_go_on.set()
    expect(page.get_by_text("Chapter 2 is written.")).to_be_visible()
    assert book.states() == ["accepted", "accepted", "planned"]


def test_a_field_keeps_what_was_typed_and_what_it_replaced(tabs, book):
    imported(book)
    page = tabs.open("bible")
    genre = page.get_by_label("Genre", exact=True)
    genre.fill("Harbour noir")
    genre.press("Escape")
    book.edit("story/bible.yaml", "genre: ''", "genre: Sea story")
    page.on("dialog", lambda asked: asked.accept())
    page.reload()
    expect(page.get_by_text("changed elsewhere, to “Sea story”")).to_be_visible()
    expect(genre).to_have_value("Harbour noir")
    assert_accessible(page)

    page.get_by_role("link", name="Outline", exact=True).click()
    expect(page.get_by_label("What you typed for “Genre”")).to_have_value("Harbour noir")
    assert_accessible(page)
    page.get_by_role("link", name="Go to it").click()
    press(page, "Keep mine")
    expect(page.get_by_text("Changed the genre.")).to_be_visible()
    press(page, "Undo")
    expect(genre).to_have_value("Sea story")

    page.get_by_label("Take it from a text file").set_input_files(
        {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"I keep no clocks."}
    )
    expect(page.get_by_label("Sample")).to_have_value("I keep no clocks.")
    page.get_by_label("Front matter", exact=True).fill("# Dedication\n\nFor Anna.")
    press(page, "Lock the genre")
    expect(page.get_by_role("button", name="Lock the genre")).to_have_attribute("aria-pressed", "true")
    assert book.json("export", book.root.parent / "book.md")["matter"] == ["Dedication"]
    allow_refusals(tabs)
