"""The grid of threads, the timeline and the graph, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.chronicle import (
    BOTH,
    CLUE,
    INK,
    MANUSCRIPT,
    STAIN,
    TOLD,
    WINTER,
    ThreadReader,
    plan_threads,
    read_times,
)
from tests.web.browser_helpers import assert_accessible, manuscript, press
from tests.web.sample_book import imported

pytestmark = pytest.mark.slow

PICTURE = """async () => {
    await document.fonts.ready;
    await new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    return document.querySelector(".canvas canvas").toDataURL();
}"""


def cell(page, name):
    return page.get_by_role("gridcell", name=name)


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def test_the_grid_shows_how_each_clue_stands_and_is_edited_by_keyboard(tabs, book, server):
    plan_threads(imported(book, MANUSCRIPT))
    ThreadReader(server)
    assert book.run("check", "--deep").code == 1
    page = tabs.open("threads")
    details = page.get_by_role("complementary", name="Details")
    cell(page, f"chapter 2: Clue missing: {STAIN}. Truth out early").click()
    expect(details).to_contain_text(TOLD)
    assert_accessible(page)

    keys(page, "ArrowLeft")
    expect(details).to_contain_text(INK)
    press(details, re.compile("^Chapter 1, scene 2"))
    expect(manuscript(page)).to_be_focused()
    page.go_back()
    expect(cell(page, f"chapter 1: Clue confirmed: {CLUE}")).to_have_attribute("aria-selected", "true")

    page.get_by_role("grid").press("Enter")
    expect(page.get_by_label("Clue", exact=True)).to_be_focused()
    page.keyboard.insert_text("Violet! ")
    keys(page, "Escape", "ArrowRight", "ArrowLeft", "Enter")
    expect(page.get_by_label("Clue", exact=True)).to_have_value(re.compile("Violet!"))
    page.get_by_label("Clue", exact=True).fill("The ink is violet.")
    keys(page, "Control+Enter")
    expect(page.get_by_role("grid")).to_be_focused()
    keys(page, "Shift+ArrowRight", "Shift+ArrowRight")
    expect(cell(page, "chapter 3: Clue not looked for yet: The ink is violet.")).to_be_visible()
    keys(page, "Delete")
    expect(page.locator(".toast")).to_contain_text("Removed a clue")
    assert "violet" not in book.read("story/threads.yaml")
    press(page.locator(".toast"), "Undo")
    expect(cell(page, "The ink is violet.")).to_be_visible()


def test_a_thread_is_planned_far_into_a_long_book(tabs, book):
    book.start(chapters=150)
    page = tabs.open("threads")
    press(page, "New thread")
    for label, text in {"Name": "The gun", "Truth": "It is loaded.", "Who knows from the start": "Tom"}.items():
        page.get_by_label(label, exact=True).fill(text)
    press(page, "Add the thread")
    expect(page.get_by_role("grid")).to_be_focused()
    keys(page, "End")
    press(page, "Reveal it here")
    expect(cell(page, "chapter 150: Reveal planned")).to_be_in_viewport()
    expect(page.get_by_role("rowheader")).to_be_in_viewport()
    assert page.get_by_role("gridcell").count() < 50

    cell(page, "chapter 147").click()
    page.get_by_label("New clue").fill("It is heavy.")
    press(page, "Add the clue")
    cell(page, "chapter 147: Clue").locator("[draggable]").drag_to(cell(page, "chapter 145"))
    expect(cell(page, "chapter 145: Clue planned: It is heavy.")).to_have_attribute("aria-selected", "true")

    page.get_by_role("rowheader").click()
    page.get_by_label("Name", exact=True).fill("The flare gun")
    press(page, "Add someone")
    page.get_by_label("Who learns it", exact=True).fill("Mara")
    assert_accessible(page)
    press(page, "Save")
    expect(page.get_by_role("rowheader")).to_contain_text("The flare gun")
    (secret,) = book.json("canon", "secrets", "--at", 2)
    assert (secret["reveal"], [each["name"] for each in secret["known_to"]]) == (150, ["Tom", "Mara"])
    press(page, "Remove the thread")
    expect(page.get_by_text("No threads yet")).to_be_visible()


def test_the_timeline_is_read_on_request_and_corrected_in_place(tabs, book, server):
    imported(book, MANUSCRIPT)
    read_times(server)
    page = tabs.open("timeline")
    ranks = page.locator("tbody .number")
    expect(ranks).to_have_text(["Unknown"] * 5)
    press(page, "Have the model place 5 scenes…")
    expect(page.get_by_role("dialog")).to_contain_text("about 1 call")
    press(page, "Read")
    expect(ranks).to_have_text(["2nd", "3rd", "1st", "4th", "5th"])
    expect(page.get_by_role("row", name=WINTER)).to_contain_text("FlashbackGoes back")

    press(page, "Set the time of chapter 3, scene 1")
    page.get_by_label("When", exact=True).fill("The first evening")
    page.get_by_label("It happens", exact=True).select_option("Just before")
    assert_accessible(page)
    press(page, "Save")
    expect(ranks).to_have_text(["2nd", "3rd", "1st", "5th", "4th"])
    press(page.locator(".toast"), "Undo")
    expect(ranks).to_have_text(["2nd", "3rd", "1st", "4th", "5th"])

    page.locator(".point.flashback").click()
    expect(manuscript(page)).to_be_focused()
    assert page.evaluate("getSelection().toString()") == WINTER


def test_the_graph_quotes_a_pair_together_and_is_as_it_was_left_after_back(tabs, book):
    imported(book, MANUSCRIPT).ok("canon", "add", "Mara Voss", "OWNS", "the ledger", "--at", 1)
    page = tabs.open("graph")
    canvas, chosen = page.locator(".canvas canvas"), page.get_by_role("region", name="Chosen")
    page.get_by_role("slider").press("ArrowLeft")
    press(page, "Item")
    page.get_by_label("Find a name").fill("tom")
    keys(page, "Enter")
    expect(chosen.get_by_role("link")).to_have_attribute("href", "#/cast/Character/Tom%20Hale")
    assert_accessible(page)
    keys(page, "Tab", "Tab", "Tab", "Enter")
    expect(page.locator(".size")).to_have_text("2 names, 1 link")
    keys(page, "Tab", "Tab", "Enter")
    expect(chosen.get_by_role("heading", level=2)).to_have_text("Mara Voss")

    # With only two nodes, the middle of a fitted picture is on the line between them.
    press(page, "Fit to the page")
    page.evaluate(PICTURE)
    canvas.click()
    expect(chosen).to_contain_text("share 2 scenes")
    expect(chosen.locator("blockquote").first).to_have_text(BOTH)
    fitted = page.evaluate(PICTURE)
    keys(page, "+", "ArrowLeft")
    left = page.evaluate(PICTURE)
    assert left != fitted

    press(chosen, re.compile("^Chapter 1, scene 1"))
    expect(manuscript(page)).to_be_focused()
    page.go_back()
    expect(chosen).to_contain_text(BOTH)
    expect(page.locator(".size")).to_have_text("2 names, 1 link")
    expect(page.get_by_role("slider")).to_have_value("2")
    assert page.evaluate(PICTURE) == left

    press(page, "Fit to the page")
    canvas.press("+")
    canvas.press("+")
    closer = page.evaluate(PICTURE)
    press(page, "Fit to the page")
    page.get_by_role("button", name="Zoom in").dblclick()
    assert page.evaluate(PICTURE) == closer, "each of two quick clicks zooms"
