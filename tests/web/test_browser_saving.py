"""No typed word is lost, whatever happens to the tab, the server, the chapter or the form."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.novelist import scene
from tests.support.server import Fail
from tests.web.browser_helpers import assert_accessible, manuscript, press
from tests.web.sample_book import GHOST, imported

pytestmark = pytest.mark.slow

FILE = "chapters/chapter_002.md"
SAVES = "**/manuscript/chapters/2"


def notices(page):
    return page.get_by_role("region", name="Unsaved text")


def type_paragraph(page, text):
    for key in ("Control+End", "Enter"):
        manuscript(page).press(key)
    page.keyboard.insert_text(text)


def save(page):
    page.keyboard.press("Control+s")
    expect(page.get_by_text(re.compile("^Saved · version"))).to_be_visible()


def allow_failed_requests(tabs):
    tabs.errors[:] = [error for error in tabs.errors if "Failed to load resource" not in error]


def test_the_texts_of_two_tabs_and_of_the_last_release_can_all_be_had(tabs, book):
    imported(book)
    first, second = tabs.open("write/2"), tabs.open("write/2")
    type_paragraph(first, "From the first tab.")
    type_paragraph(second, "Typed elsewhere.")
    expect(notices(second)).to_be_hidden()
    first.close()
    press(notices(second), "Show the text")
    expect(second.get_by_role("dialog").locator("ins")).to_have_text("From the first tab.")
    assert_accessible(second)
    press(second, "Discard")
    press(second, "Undo")
    press(notices(second), "Show the text")
    press(second, "Put it in the chapter")
    expect(manuscript(second)).to_contain_text(re.compile("Typed elsewhere.*From the first tab."))
    save(second)

    saved = second.request.get(f"{tabs.url}/api/v1/manuscript/chapters/3").json()
    kept = json.dumps({"text": f"{saved['text']}\nFrom the last release.\n", "saved": saved})
    second.evaluate("([key, kept]) => localStorage.setItem(key, kept)", [f"saga:draft:{book.root}:{saved['id']}", kept])
    second.reload()
    expect(notices(second)).to_contain_text("Unsaved text was recovered for chapter 3")
    second.keyboard.press("Control+Alt+Period")
    expect(manuscript(second)).to_contain_text("From the last release.")
    expect(notices(second)).to_be_hidden()


def test_only_the_same_paragraph_asks_and_no_keystroke_answers(tabs, book):
    imported(book)
    page = tabs.open("write/2")
    type_paragraph(page, "Mine.")
    book.edit(FILE, "Come in", "Go away")
    save(page)
    expect(manuscript(page)).to_contain_text("Go away")
    assert all(words in book.chapter(2) for words in ("Go away", "Mine."))

    page.locator(".cm-line", has_text=GHOST).click()
    page.keyboard.press("End")
    page.keyboard.type(" He")
    book.edit(FILE, "opened the door", "shut the door")
    page.keyboard.press("Control+s")
    expect(notices(page)).to_contain_text("You edited 1 passage that was also changed elsewhere")
    page.keyboard.press("Control+s")
    page.keyboard.type(" came in.\nAnd sat.")
    expect(manuscript(page)).to_contain_text(re.compile(f"{GHOST} He came in.*And sat."))
    press(page, "Compare and choose")
    page.keyboard.type(" \n")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("dialog").locator("del")).to_have_text(["shut"])
    assert_accessible(page)
    press(page, "Use the newer text")
    expect(manuscript(page)).to_contain_text(re.compile("shut the door.*And sat."))
    expect(manuscript(page)).to_be_focused()
    assert "He came in." in book.read(book.json("versions", 2)[-2]["path"])
    allow_failed_requests(tabs)


def test_text_outlasts_a_refusal_a_lost_server_and_full_storage(tabs, book):
    imported(book)
    page = tabs.open("write/2")
    page.clock.install()
    type_paragraph(page, "Kept. <!-- a note")
    page.clock.fast_forward("01:01")
    expect(notices(page)).to_contain_text(re.compile("“Kept. <!-- a note”.*never closed.*kept in this browser"))
    assert_accessible(page)
    page.keyboard.insert_text("-->")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route(SAVES, lose_the_answer, times=1)
    with page.expect_event("requestfailed"):
        page.clock.fast_forward("00:04")
    page.keyboard.insert_text(" Typed on.")
    page.clock.fast_forward("00:04")
    expect(page.get_by_text(re.compile("^Saved · version"))).to_be_visible()
    assert book.chapter(2).count("Kept.") == book.chapter(2).count("Typed on.") == 1

    page.evaluate("for (let n = 2 ** 23; n >= 1; n /= 2) try { localStorage[n] = 'x'.repeat(n) } catch {}")
    type_paragraph(page, "With no room.")
    expect(notices(page)).to_contain_text("no room")
    page.clock.fast_forward("00:04")
    expect(notices(page)).to_be_hidden()
    assert "With no room." in book.chapter(2)

    manuscript(page).fill("")
    page.keyboard.press("Control+s")
    press(notices(page), "Bring back the saved text")
    expect(manuscript(page)).to_contain_text("With no room.")
    allow_failed_requests(tabs)


def test_typing_goes_on_through_a_save_a_revert_and_the_deletion_of_its_chapter(tabs, book):
    imported(book)
    page, waiting = tabs.open("write/2"), []
    type_paragraph(page, "Before the save.")
    book.edit(FILE, "Come in", "Go away")
    page.route(SAVES, lambda route: waiting.append(route), times=1)
    with page.expect_request(lambda request: request.method == "PUT"):
        page.keyboard.press("Control+s")
    type_paragraph(page, "During the save.")
    waiting.pop().continue_()
    expect(manuscript(page)).to_contain_text(re.compile("Go away.*Before the save.*During the save."))
    page.keyboard.insert_text(" And after.")
    book.ok("revert", 2, 1)
    expect(manuscript(page)).to_contain_text(re.compile("Come in.*During the save. And after."))

    outline = book.root / "story/outline.yaml"
    entries = re.split(r"(?m)^(?=\s*- id:)", outline.read_text())
    outline.write_text("".join(entries[:2] + entries[3:]))
    book.ok("sync", "--no-model")
    expect(notices(page)).to_contain_text("a chapter that is now deleted")
    press(page, "Show the text")
    expect(page.get_by_role("dialog")).to_contain_text("During the save. And after.")
    with page.expect_download() as download:
        press(page, "Download a copy")
    assert all(words in download.value.path().read_text() for words in (GHOST, "And after."))
    allow_failed_requests(tabs)


def test_drafted_scenes_are_the_starting_text_and_a_refused_take_is_not_compared_with(tabs, book, server):
    book.start(scenes=2)
    server.on("draft", scene("The first scene stands."), at=(1, 1))
    server.on("draft", Fail(401, {"error": {"message": "no"}}), at=(1, 2))
    assert book.run("write").code
    page = tabs.open("write/1")
    expect(page.locator(".preview")).to_contain_text("The first scene stands.")
    press(page, "Write it myself")
    expect(manuscript(page)).to_contain_text("The first scene stands.")
    save(page)

    server.on("rewrite", "The take turned down.", "The chosen take.")
    book.ok("rewrite", "1:1", "--note", "Another way.", "--takes", 2)
    type_paragraph(page, "Typed before choosing.")
    page.get_by_role("tab", name="Versions").click()
    expect(page.locator(".diff h4")).to_have_text(["Version 1", "Version 4 (current)"])
    page.get_by_role("button", name="Version 3").click()
    press(page, "Revert to version 3")
    expect(page.locator(".diff h4")).to_have_text(["Version 4", "Version 3 (current)"])
    assert_accessible(page)


def test_lore_keeps_what_was_typed_or_edited_and_a_removal_is_undone(tabs, book):
    imported(book)
    entries = [{"title": "The bell", "content_md": "It is iron."}, {"title": "The quay", "content_md": "It is long."}]
    (file := book.root.parent / "lore.json").write_text(json.dumps(entries))
    book.ok("lore", "import", file)
    page = tabs.open("write/1")
    bell, told = page.get_by_role("button", name="The bell"), page.get_by_label("What the model is told")
    page.get_by_role("tab", name="Lorebook").click()
    bell.click()
    told.fill("It is bronze.")
    page.keyboard.press("Escape")
    expect(told).to_be_hidden()
    page.reload()
    page.get_by_role("tab", name="Lorebook").click()
    bell.click()
    press(page, "Discard changes")
    expect(told).to_have_value("It is iron.")
    press(page, "Bring back my changes")
    page.get_by_text("When it is used").click()
    assert_accessible(page)
    press(page, "Save entry")
    expect(bell).to_contain_text("It is bronze.")

    press(page, "Import a lorebook")
    page.get_by_label("Choose a lorebook").set_input_files(file)
    expect(page.get_by_text("Your edits are kept in 1 entry")).to_contain_text("The bell")
    assert book.json("lore", "list")[0]["content_md"] == "It is bronze."
    press(page, "Replace my edits")
    expect(page.get_by_text("updated 1")).to_be_visible()
    page.keyboard.press("Escape")
    expect(bell).to_contain_text("It is iron.")

    bell.click()
    page.get_by_role("button", name="Remove").dblclick()
    expect(page.get_by_text("Removed the lore entry")).to_be_visible()
    assert [entry["title"] for entry in book.json("lore", "list")] == ["The quay"]
    press(page, "Undo")
    expect(bell).to_contain_text("It is iron.")
