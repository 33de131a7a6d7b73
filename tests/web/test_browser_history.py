"""Undo, in Chromium."""

import pytest
from playwright.sync_api import expect

from core.operations.undo import undoable
from tests.web.browser_helpers import assert_accessible, manuscript, press
from tests.web.sample_book import imported

pytestmark = pytest.mark.slow


def test_a_change_offers_its_undo_and_history_keeps_it_through_a_reload(tabs, book):
    imported(book).ok("lore", "add", "The bar", "--content", "Sand.")
    page = tabs.open("write/1")
    expect(manuscript(page)).to_be_visible()
    assert_accessible(page)
    with book.open() as project, undoable(project, "Removed the bar"):
        project.lore.remove("The bar")
    page.get_by_role("button", name="Undo", exact=True).dblclick()
    expect(page.get_by_text("Undone: Removed the bar.")).to_be_visible()
    assert len(book.json("lore", "list")) == 1

    page.reload()
    press(page, "History")
    press(page, "Redo Removed the bar")
    expect(page.get_by_role("button", name="Undo Removed the bar")).to_be_visible()
    assert book.json("lore", "list") == []
    assert_accessible(page)


def test_the_accessibility_check_sees_a_fault_of_either_theme(tabs, book):
    page = tabs.open()
    heading = page.get_by_role("heading", level=1)
    for colour in ("light-dark(#eee, #eee)", "light-dark(#222, #222)"):
        heading.evaluate("(element, colour) => (element.style.color = colour)", colour)
        with pytest.raises(AssertionError, match="text_contrast"):
            assert_accessible(page)
