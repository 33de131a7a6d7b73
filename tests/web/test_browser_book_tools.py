"""Questions, prompts, conflicts and sequels, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.accessibility import assert_accessible
from tests.web.browser_helpers import manuscript, press
from tests.web.sample_book import GHOST, imported

pytestmark = pytest.mark.slow


def test_an_answer_opens_its_passage_and_outlasts_a_reload(tabs, book, server):
    imported(book).configure("[model]\ninput_price = 1\noutput_price = 2\n")
    server.on("Answer", {"citations": [{"quote": GHOST}], "basis": "stated", "answer": "<b>Tom</b> did."})
    page = tabs.open("write/1")
    page.get_by_role("tab", name="Ask").click()
    page.get_by_label("As of").select_option("2")
    page.get_by_label("Your question").fill("Who opened the door?")
    page.keyboard.press("Enter")
    expect(page.get_by_text("<b>Tom</b> did.")).to_be_visible()
    expect(page.get_by_label("Your question")).to_have_value("")
    assert "I am new here" not in server.seen("Answer")[0].prompt

    page.get_by_label("Your question").fill("And who")
    page.reload()
    page.get_by_role("tab", name="Ask").click()
    expect(page.get_by_label("Your question")).to_have_value("And who")
    answers = page.get_by_role("list", name="Questions")
    expect(answers).to_contain_text("Read everything to the end of chapter 2.")
    expect(answers).to_contain_text("tokens, cost 0.00")
    answers.get_by_role("button", name="Chapter 2, scene 1").click()
    expect(manuscript(page)).to_be_focused()
    assert page.evaluate("getSelection().toString()") == GHOST
    assert_accessible(page)


def test_a_prompt_is_saved_only_without_mistakes_and_its_reset_can_be_undone(tabs, book):
    file = imported(book).root / "story/prompts/system/novelist.j2"
    page = tabs.open("book/prompts")
    expect(page.get_by_role("link", name="scene/draft")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="system/novelist").click()
    box = page.get_by_role("textbox", name="The prompt’s text")
    box.fill("Write plainly.\nWrite in {{ langauge }}.")
    expect(page.get_by_role("alert")).to_contain_text("Line 2: system/novelist has no variable 'langauge'")
    expect(page.get_by_role("button", name="Save")).to_be_disabled()
    assert_accessible(page)

    page.reload()
    expect(box).to_contain_text("langauge")
    box.fill(mine := "Write plainly, in {{ language }}.")
    page.get_by_role("tab", name="Compare with the default").click()
    expect(page.locator("ins").first).to_be_visible()
    press(page, "Save")
    press(page, "Reset to the default")
    expect(page.get_by_text("Reset the prompt system/novelist.")).to_be_visible()
    assert not file.exists()
    press(page, "Undo")
    expect(page.get_by_text("Undone: Reset the prompt")).to_be_visible()
    expect(page.get_by_role("button", name="Reset to the default")).to_be_visible()
    assert file.read_text() == mine


def test_a_conflict_is_announced_and_settled(tabs, book):
    copy = imported(book).root / "chapters/chapter_002 (conflicted copy 2026-01-02).md"
    copy.write_text(book.chapter(2).replace("opened", "barred"))
    page = tabs.open("bible")
    page.get_by_role("link", name="Compare and choose").click()
    expect(page.locator("ins")).to_have_text("barred")
    assert_accessible(page)
    press(page, "Keep side 2")
    expect(page.get_by_text("No conflict is open")).to_be_visible()
    assert ("barred" in book.chapter(2), copy.exists()) == (True, False)


def test_a_sequel_is_started_and_opened_and_the_first_book_opened_again(tabs, book):
    imported(book)
    page = tabs.open("book/series")
    page.get_by_label("Title").fill("The Second Tide")
    assert_accessible(page)
    press(page, "Start the next book")
    expect(page.get_by_text("The next book is ready")).to_be_visible()
    assert_accessible(page)
    press(page, "Open the next book")
    expect(page.get_by_role("heading", level=1)).to_have_text("The Second Tide")

    page.goto(f"{tabs.url}/#/book/series")
    expect(page.get_by_text("This is book 2.")).to_be_visible()
    press(page.get_by_role("region", name="Your other books"), "Open")
    expect(manuscript(page)).to_contain_text("It is late")
    tabs.errors[:] = [error for error in tabs.errors if "status of 410" not in error]
