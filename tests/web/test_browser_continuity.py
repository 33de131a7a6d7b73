"""Reading, sweeping and mending in Chromium. Any console error fails a test."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.proofreader import Proofreader
from tests.web.browser_helpers import add_paragraph, manuscript, press
from tests.web.sample_book import DEATH, GHOST, NO_GHOST, TEA, haunted, imported

pytestmark = pytest.mark.slow


def test_an_edit_is_swept_mended_and_taken_back(tabs, book, server):
    reader = haunted(book, server)
    reader.stale = {"Tom comes home": (DEATH, "Nobody comes home")}
    book.edit("story/outline.yaml", "synopsis: ''", "synopsis: Tom comes home.")
    book.ok("lock", 3)
    page = tabs.open("write/1")
    expect(page.get_by_role("region", name="What was read")).to_contain_text("Chapter 1: not read for continuity")

    add_paragraph(page, DEATH)
    page.keyboard.press("Control+s")
    expect(page.get_by_text("Chapter 1 is saved. It is not checked against the rest of the book yet.")).to_be_visible()
    assert server.requests == []
    press(page, "Check now")
    impact = page.get_by_role("region", name="Impact")
    expect(impact).to_contain_text("2 paragraphs are now in conflict")
    expect(impact.get_by_role("region", name="Cause").locator("blockquote")).to_have_text([GHOST, DEATH, TEA, DEATH])
    expect(page.get_by_role("region", name="Unchecked edits")).to_have_count(0)
    press(impact, re.compile("^Chapter 2, scene 1"))
    page.locator(".underline.error").click()
    press(page.locator(".finding-popup"), re.compile("^Chapter 1, scene 2"))
    page.wait_for_function("text => getSelection().toString() === text", arg=DEATH)

    press(impact, "Update…")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("ins")).to_have_text("Nobody")
    press(dialog, "Bring it up to date")
    expect(impact).not_to_contain_text("out of date")
    assert "Nobody comes home." in book.read("story/outline.yaml")

    press(page, re.compile("^Fix all"))
    dialog.get_by_role("radio", name=GHOST).check()
    press(dialog, "Propose a fix")
    expect(dialog.locator("del")).to_contain_text(["died"])
    press(dialog, "Back")
    expect(dialog.get_by_role("radio", name=GHOST)).to_be_checked()
    dialog.get_by_role("radio", name=DEATH).check()
    press(dialog, "Propose a fix")
    expect(dialog.get_by_role("region", name="Left as it is")).to_contain_text("Chapter 3 is locked.")
    press(dialog, "Apply")
    expect(page.get_by_text("Fixed 1 paragraph.")).to_be_visible()
    page.goto(f"{tabs.url}/#/write/2")
    expect(manuscript(page)).to_contain_text(NO_GHOST)
    press(page, "Undo the fix")
    expect(manuscript(page)).to_contain_text(GHOST)
    expect(page.locator(".underline.error")).to_have_text(GHOST)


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
    expect(warning.locator("blockquote")).to_have_text([slip, rule])
    expect(warning).to_contain_text(f"Lorebook: {title}")
    expect(page.get_by_role("button", name="Fix all")).to_have_count(0)
    press(warning, "Dismiss")
    expect(page.get_by_role("heading", name="No open findings", exact=True)).to_be_visible()
    press(page, re.compile("^Whole book"))
    expect(page.get_by_role("region", name="What was read")).to_contain_text("Chapter 1: not read for continuity")
    expect(page.get_by_role("heading", name="No open findings in what was read")).to_be_visible()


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
