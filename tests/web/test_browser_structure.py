"""Chapters and scenes are inserted, moved, split, joined and deleted in the page, by mouse and by keyboard."""

import pytest
from playwright.sync_api import expect

from core.story.chapter import split_chapter
from tests.web.browser_helpers import add_paragraph, assert_accessible, manuscript, press
from tests.web.sample_book import GHOST, imported

pytestmark = pytest.mark.slow


def choose(page, row, item):
    press(page, f"Options for {row}")
    page.get_by_role("menuitem", name=item, exact=True).click()


def told(page, words):
    expect(page.get_by_role("status").filter(has_text=words)).to_be_visible()


def row(page, chapter_id):
    return page.locator(f'[data-chapter="{chapter_id}"]')


def test_a_chapter_is_inserted_typed_into_moved_and_deleted_with_undo(tabs, book):
    imported(book)
    page = tabs.open("write/2")
    press(page, "Options for chapter 2")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Write it myself")).to_be_focused()
    page.keyboard.press("Enter")
    expect(manuscript(page)).to_be_focused()
    page.keyboard.insert_text("The tide went out.")

    row(page, 4).press("Alt+ArrowDown")
    told(page, "Moved chapter 2 to be chapter 3")
    expect(row(page, 4)).to_be_focused()
    expect(row(page, 4)).to_have_attribute("aria-current", "page")
    assert (split_chapter(book.chapter(3)), GHOST in book.chapter(2)) == (("Chapter 3", ["The tide went out."]), True)

    row(page, 4).drag_to(row(page, 1), target_position={"x": 60, "y": 4})
    told(page, "Moved chapter 3 to be chapter 1")
    choose(page, "chapter 4", "Delete")
    told(page, "Deleted chapter 4")
    press(page.get_by_role("status"), "Undo")
    told(page, "Undone: Deleted chapter 4")
    expect(row(page, 3)).to_contain_text("Chapter 4")
    assert ("The tide" in book.chapter(1), "I am new here" in book.chapter(4)) == (True, True)


def test_scenes_are_split_added_moved_and_joined_and_what_was_typed_goes_along(tabs, book):
    imported(book)
    page = tabs.open("write/1")
    scenes = page.locator("[data-scene]")
    add_paragraph(page, "𠮷 rose. It fell.")
    for _ in "It fell.\n":
        page.keyboard.press("ArrowLeft")
    page.keyboard.press("Control+Alt+b")
    expect(scenes.nth(2)).to_contain_text("It fell.")
    told(page, "Split scene 2")
    assert book.chapter(1).endswith("𠮷 rose.\n\n* * *\n\nIt fell.\n")

    choose(page, "scene 1", "Add a scene after…")
    page.get_by_label("Its first words").fill("A gull cried.")
    assert_accessible(page)
    press(page, "Add the scene")
    expect(manuscript(page)).to_be_focused()
    scenes.nth(1).drag_to(row(page, 3))
    told(page, "to be scene 2 of chapter 3")

    expect(scenes).to_have_count(3)
    scenes.nth(2).press("Alt+ArrowDown")
    expect(scenes.filter(has_text="It fell.").and_(page.locator('[data-scene="1"]'))).to_be_focused()
    choose(page, "scene 1", "Join with the next")
    told(page, "Joined scenes 1 and 2 of chapter 2")
    assert book.chapter(2).startswith("# Chapter 2\n\nIt fell.\n\n“Come in,”")
    assert book.chapter(3).endswith("* * *\n\nA gull cried.\n")


def test_the_outline_retitles_moves_and_joins_written_chapters(tabs, book):
    imported(book)
    page = tabs.open("outline")
    title = page.get_by_role("article", name="Chapter 3").get_by_label("Title")
    title.fill("Chapter 3: Ilse")
    title.press("Enter")
    told(page, "Retitled chapter 3")
    choose(page, "chapter 3", "Move to…")
    page.get_by_label("To the place of").select_option("1")
    press(page, "Move")
    expect(page.get_by_role("article", name="Chapter 1").get_by_label("Title")).to_have_value("Chapter 1: Ilse")
    expect(row(page, 3)).to_be_focused()
    assert_accessible(page)

    choose(page, "chapter 2", "Join with the next")
    expect(page.get_by_role("article")).to_have_count(2)
    assert (book.chapter(1).startswith("# Chapter 1: Ilse\n"), GHOST in book.chapter(2)) == (True, True)
