"""Reading, sweeping and mending in Chromium. Any console error fails a test."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.proofreader import Proofreader, is_test
from tests.support.retconner import retconner
from tests.support.tale import read_faithfully
from tests.web.browser_helpers import add_paragraph, assert_accessible, manuscript, press
from tests.web.sample_book import DEATH, GHOST, MANUSCRIPT, NO_GHOST, NO_TEA, TEA, haunted, imported, kill_tom

pytestmark = pytest.mark.slow


def after_edits(page):
    return page.get_by_role("region", name="After your edits")


def save(page, paragraph):
    add_paragraph(page, paragraph)
    page.keyboard.press("Control+s")


def test_conflicts_stay_through_a_save_and_a_reload_and_go_when_the_edit_is_undone(tabs, book, server):
    haunted(book, server).stale = {"Tom comes home": (DEATH, "Nobody comes home")}
    book.edit("story/outline.yaml", "synopsis: ''", "synopsis: Tom comes home.")
    book.configure("[model]\ninput_price = 10\noutput_price = 20\n")
    page = tabs.open("write/1")
    expect(page.get_by_role("region", name="What was read")).to_contain_text("Chapter 1: not read for continuity")

    save(page, DEATH)
    offer = page.get_by_role("region", name="Unchecked edits")
    expect(offer).to_contain_text(re.compile(r"edits to chapter 1 are not checked yet.*costs about 0\.\d\d"))
    assert server.requests == []
    press(page, "Check now")
    quotes = after_edits(page).locator(".cause mark")
    expect(quotes).to_have_text([GHOST, DEATH, TEA, DEATH])
    expect(offer).to_have_count(0)
    assert_accessible(page)

    other = tabs.open("write/3")
    save(other, "She left by the early boat.")
    expect(other.get_by_role("region", name="Unchecked edits")).to_contain_text("chapter 3")
    other.evaluate("localStorage.clear()")
    other.reload()
    expect(after_edits(other).locator(".cause mark")).to_have_text([GHOST, DEATH, TEA, DEATH])
    expect(after_edits(other)).to_contain_text("2 conflicts, 1 part of the plan out of date")

    manuscript(page).press("Control+z")
    page.keyboard.press("Control+s")
    expect(after_edits(other)).to_have_count(0)
    assert DEATH not in book.chapter(1)
    assert [each for each in book.json("check") if each["check_type"] in ("continuity", "stale_plan")] == []


def test_either_side_is_fixed_paragraph_by_paragraph_and_undone_as_one(tabs, book, server):
    haunted(book, server).stale = {"Tom comes home": (DEATH, "Nobody comes home")}
    book.edit("story/outline.yaml", "synopsis: ''", "synopsis: Tom comes home.")
    kill_tom(book)
    book.ok("sync")
    page = tabs.open("findings")
    dialog, ghost = page.get_by_role("dialog"), page.locator(".finding", has_text=GHOST)
    here, there = (ghost.locator("figure").nth(n).bounding_box() for n in (0, 1))
    assert here["y"] == there["y"] and here["x"] + here["width"] < there["x"]
    assert_accessible(page)

    press(page, "Update…")
    press(dialog, "Bring it up to date")
    expect(after_edits(page)).not_to_contain_text("out of date")
    assert "Nobody comes home." in book.read("story/outline.yaml")

    press(ghost.locator("figure", has_text=DEATH), "Fix this side")
    expect(dialog.locator("del")).to_contain_text(["died"])
    page.keyboard.press("Escape")
    press(page, re.compile("^Fix all"))
    expect(dialog.get_by_role("radio", name=DEATH)).to_be_checked()
    assert_accessible(page)
    press(dialog, "Propose a fix")
    dialog.get_by_role("checkbox", name="Accept").nth(1).uncheck()
    assert_accessible(page)
    page.reload()
    press(page, "Look it over")
    press(dialog, "Apply 1 change")
    expect(ghost).to_have_count(0)
    assert (NO_GHOST in book.chapter(2), TEA in book.chapter(3), len(server.seen("Mends"))) == (True, True, 2)

    press(page.locator(".toast"), "Undo")
    press(ghost, re.compile("^Chapter 1, scene 2"))
    page.wait_for_function("text => getSelection().toString() === text", arg=DEATH)
    assert GHOST in book.chapter(2)


def test_a_retcon_holds_back_what_is_unsure_and_changes_the_story_files_too(tabs, book, server):
    marked = {"chapter": 0, "reason": "He is away.", "fix": "Say so."}
    found = [marked | {"quote": GHOST, "confidence": "sure"}, marked | {"quote": TEA, "confidence": "unsure"}]
    first = ("RetconParagraphs", {"paragraphs": found})
    retconner(server, {GHOST: NO_GHOST, TEA: NO_TEA}, {"Tom comes home": "Nobody comes home"}, first=first)
    imported(book, f"{MANUSCRIPT}{TEA}\n").edit("story/outline.yaml", "synopsis: ''", "synopsis: Tom comes home.")
    page = tabs.open("write/2")
    dialog = page.get_by_role("dialog")

    press(page, "Retcon…")
    dialog.get_by_label("What is to be true?").fill("Tom never comes back.")
    assert_accessible(page)
    page.keyboard.press("Escape")
    press(page, "Retcon…")
    press(dialog, "Propose the changes")
    expect(dialog.locator(".refused")).to_contain_text("not sure")
    press(dialog, "Apply 2 changes")

    expect(manuscript(page)).to_contain_text(NO_GHOST)
    assert (TEA in book.chapter(3), "Nobody comes home." in book.read("story/outline.yaml")) == (True, True)
    press(page.locator(".toast"), "Undo")
    expect(manuscript(page)).to_contain_text(GHOST)
    assert "Tom comes home." in book.read("story/outline.yaml")


def test_the_automatic_reading_shows_findings_as_it_goes_and_holds_nothing_up(tabs, book, server):
    server.on("Conflicts", lambda each: reader._read(each) if is_test(each) else server.hang(), always=True)
    reader = haunted(book, server)
    page = tabs.open("write/1")
    save(page, DEATH)
    expect(page.get_by_role("region", name="Unchecked edits")).to_contain_text("is free")

    press(page, "Turn on…")
    expect(page.get_by_role("dialog")).to_contain_text("This model is free")
    assert_accessible(page)
    press(page, "Turn on")
    expect(page.get_by_role("region", name="Reading")).to_contain_text("Automatic reading is on")
    for _tab in range(2):
        assert page.request.post(f"{tabs.url}/api/v1/quality/reading/automatic/start").ok
    expect(after_edits(page).locator("mark")).to_have_text([GHOST, DEATH, TEA, DEATH])
    expect(page.get_by_role("region", name="Reading")).to_contain_text("Reading the unread chapters")
    assert len(server.seen("StoryChanges")) == 1

    save(page, "The gulls were loud.")
    expect(page.get_by_role("region", name="Unchecked edits")).to_be_visible()
    book.ok(
        "revise",
        "--all",
        "--finding",
        next(each["id"] for each in json.loads(book.run("check", "--json").out) if each["cause"]),
    )
    press(page, "Look it over")
    press(page, "Apply 1 change")
    expect(after_edits(page).locator("mark")).to_have_text([TEA, DEATH])


def test_a_chinese_book_is_read_against_its_lore_and_markup_stays_text(tabs, book, server):
    rule, slip, title = "灯塔<b>十年前</b>就熄了。", "灯塔的光扫过海面。", "<img src=x>灯塔"
    imported(book, f"# 第一章\n\n苏棠回到了码头。\n\n# 第二章\n\n夜里起了风。\n\n{slip}\n")
    book.ok("lore", "add", title, "--content", rule)
    Proofreader(server, (slip, rule)).confidence = "unsure"
    page = tabs.open("write/2")
    expect(page.get_by_role("heading", name="Continuity has not been read")).to_be_visible()

    press(page, "Read…")
    page.get_by_role("dialog").get_by_label("Chapter 2").check()
    press(page, "Read")
    warning = page.get_by_role("tabpanel").locator(".finding.warning").last
    expect(warning.locator("mark")).to_have_text([slip, rule])
    expect(warning).to_contain_text(f"Lorebook: {title}")
    expect(page.get_by_role("button", name="Fix all")).to_have_count(0)
    press(warning, "Dismiss")
    expect(page.get_by_role("heading", name="No open findings", exact=True)).to_be_visible()
    press(page, re.compile("^Whole book"))
    expect(page.get_by_role("region", name="What was read")).to_contain_text("Chapter 1: not read for continuity")
    expect(page.get_by_role("heading", name="No open findings in what was read")).to_be_visible()

    page.get_by_role("link", name="Dismissed (1)").click()
    press(page, "Bring back")
    expect(page.get_by_role("heading", name="Nothing is dismissed")).to_be_visible()
    page.get_by_role("tab", name="Open").click()
    expect(page.locator(".finding mark")).to_have_text([slip, rule])


def test_comments_shift_no_underline_and_are_saved(tabs, book, server):
    haunted(book, server)
    note = f"<!--\n{GHOST}\n\n* * *\n\nToo soon?\n-->\n\n"
    marked = GHOST.replace(" ", " %%who?%% ", 1)
    (book.root / "chapters/chapter_001.md").write_text(f"{book.chapter(1)}\n{DEATH}\n")
    (book.root / "chapters/chapter_002.md").write_text(
        f"---\na: b\n---\n{note}{book.chapter(2).replace(GHOST, marked)}"
    )
    book.ok("sync")
    before = book.chapter(2)

    page = tabs.open("write/2")

    expect(page.locator(".underline.error").first).to_be_visible()
    assert "".join(page.locator(".underline.error").all_text_contents()) == marked
    expect(page.locator(".chapter-title")).to_have_count(1)
    add_paragraph(page, "%%Check this.%%")
    page.keyboard.press("Control+s")
    expect(page.get_by_text("Chapter 2 is saved")).to_be_visible()
    assert book.chapter(2).split() == [*before.split(), "%%Check", "this.%%"]


def test_the_facts_of_an_imported_book_are_offered_until_they_are_found(tabs, book, server):
    read_faithfully(server)
    imported(book)
    page = tabs.open("cast")
    offer = page.get_by_role("region", name="Facts to find")
    expect(offer).to_contain_text("chapters 1–3 are not noted yet")
    press(offer, "Find them")
    expect(offer).to_have_count(0)
    assert "Mara Voss has green eyes" in book.facts()


def test_f8_goes_on_to_other_chapters_and_writing_is_priced_before_it_starts(tabs, book, server):
    haunted(book, server)
    kill_tom(book)
    book.ok("sync")
    book.configure("[model]\ninput_price = 10\noutput_price = 20\n")
    page = tabs.open("write/1")
    expect(after_edits(page)).to_contain_text("2 conflicts")
    for quote in (GHOST, TEA):
        page.keyboard.press("F8")
        page.wait_for_function("quote => getSelection().toString() === quote", arg=quote)
    press(page, "Write…")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"The next chapter, \d\d words: about \d"))
