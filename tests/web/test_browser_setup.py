"""From an empty folder to an exported book, with a model, backups and repairs, in Chromium."""

import re
import threading
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support import projects
from tests.support.server import Fail
from tests.web.accessibility import assert_accessible
from tests.web.browser_helpers import add_paragraph, manuscript, press
from tests.web.sample_book import GHOST, imported

pytestmark = pytest.mark.slow


@pytest.fixture
def chosen_in_the_book(book, server, monkeypatch):
    for name in ("OPENAI_BASE_URL", "SAGA_MODEL"):
        monkeypatch.delenv(name)
    book.configure(f'[model]\nname = "scripted"\nbase_url = "{server.url}"\n')


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.get_by_label(label, exact=True).blur()


def download(page, button):
    with page.expect_download() as started:
        press(page, button)
    return started.value.path()


def test_a_book_is_written_by_hand_and_its_export_remembers_the_author_and_says_what_it_lacks(tabs, book, server):
    page = tabs.open()
    page.get_by_label("Premise", exact=True).fill("A pilot.")
    page.reload()
    expect(page.get_by_label("Premise", exact=True)).to_have_value("A pilot.")
    page.get_by_role("tab", name="Start writing myself").click()
    page.get_by_label("Working title").fill("Low Water")
    press(page, "Open chapter 1")
    add_paragraph(page, GHOST)

    press(page, "Export")
    page.get_by_label("Author", exact=True).fill("Ann Reed")
    page.get_by_label("Markdown").check()
    exported = download(page, "Download").read_text()
    assert all(text in exported for text in ("Low Water", "Ann Reed", GHOST))
    book.ok("lore", "add", "The bell", "--content", "It rings.", "--secrets", "It is cracked.")
    page.reload()
    press(page, "Export")
    expect(page.get_by_label("Author", exact=True)).to_have_value("Ann Reed")
    page.get_by_label("The story bible").check()
    expect(page.get_by_role("region", name="What is left out")).to_contain_text("lore secrets (1)")
    assert_accessible(page)
    assert server.requests == []


def test_a_folder_is_previewed_corrected_and_imported(tabs, book, tmp_path):
    files = {
        "1 Dawn.txt": "Mara walked.\n\nDay two\n\nShe walked on.",
        "2 Noon.txt": "She ate at the café.".encode("mac-roman"),
        "old/2 Noon.txt": "She did not eat.",
        ".git/HEAD": "ref",
    }
    page = tabs.open()
    page.get_by_role("tab", name="Import a manuscript").click()
    page.get_by_label("Choose a folder").set_input_files(projects.write_files(tmp_path / "The Ferry", files))
    expect(page.get_by_role("region", name="What is left out")).to_contain_text("old")
    page.get_by_text("If the preview is wrong").click()
    page.get_by_label("Encoding").select_option("macintosh")
    page.get_by_label("Also start a chapter").fill("day")
    page.keyboard.press("Enter")
    page.get_by_label("Its language").fill("en")
    expect(page.locator(".split b")).to_have_text(["Dawn", "Day two", "Noon"])
    press(page, re.compile("Join to above.*Noon"))
    expect(page.locator(".split b")).to_have_text(["Dawn", "Day two"])
    assert_accessible(page)
    press(page, "Import")
    expect(page.get_by_role("heading", level=1)).to_have_text("The Ferry")
    assert book.chapter(2) == "# Day two\n\nShe walked on.\n\n* * *\n\nNoon\n\nShe ate at the café.\n"


def test_prices_stay_with_their_model_and_the_book_has_a_limit(chosen_in_the_book, tabs, book, server):
    book.ok("new", ".", "--premise", "A pilot.", "--chapters", 2, "--scenes", 1, "--words", 60)
    book.ok("plan")
    page = tabs.open("model")
    enter(page, "Limit for the book", "$20")
    expect(page.get_by_text("A limit on cost needs both prices")).to_be_visible()
    enter(page, "Price for reading", "3")
    enter(page, "Price for writing", "15,5")
    expect(page.locator(".totals dd")).to_have_text([re.compile(r"about 0\.\d")] * 2)
    assert_accessible(page)

    page.get_by_label("Provider").select_option("local")
    expect(page.get_by_label("Price for writing")).to_have_value("")
    page.get_by_label("Provider").select_option("server")
    expect(page.get_by_label("Price for writing")).to_have_value("15.5")

    unpriced = book.json("usage")["calls"]
    book.ok("write", "--count", 1)
    usage = book.json("usage")
    page.goto(f"{tabs.url}/#/book/usage")
    expect(page.get_by_text(f"leaves out {unpriced} calls with no price")).to_be_visible()
    expect(page.locator(".totals")).to_contain_text(f"{usage['known_cost']:.2f}")
    assert (usage["max_book_cost"], usage["known_cost"] > 0) == (20, True)


def test_two_presses_of_the_test_show_the_latest_answer(tabs, server):
    asked, may_answer = threading.Event(), threading.Event()
    refusal = Fail(400, {"error": {"message": "The older answer"}})
    server.on(None, lambda _: asked.set() or (may_answer.wait(100) and refusal))
    page = tabs.open()
    with page.expect_request("**/model/test") as first:
        press(page, "Test it")
    assert asked.wait(100)
    page.get_by_role("button", name="Test it").press("Enter")
    expect(page.get_by_text("writes prose")).to_be_visible()
    may_answer.set()
    assert "The older answer" in first.value.response().text()
    assert_accessible(page)
    expect(page.get_by_text("The older answer")).to_have_count(0)


def test_a_backup_is_restored_beside_the_book(tabs, book):
    imported(book)
    page = tabs.open("book/backups")
    press(page.get_by_role("region", name="Back up"), "Browse…")
    press(page, str(book.root.parent))
    expect(page.get_by_text("It goes in")).to_contain_text("book backup")
    assert_accessible(page)
    press(page, "Use this folder")
    press(page, "Back up now")
    expect(page.get_by_text("Snapshot 1 is in")).to_be_visible()
    file = download(page, "Download a backup")
    assert "saga-backup.json" in zipfile.ZipFile(file).namelist()

    book.edit("chapters/chapter_002.md", GHOST, "Nobody came.")
    restore = page.get_by_role("region", name="Restore")
    restore.get_by_label("Choose a backup file").set_input_files(file)
    expect(restore.get_by_role("button", name="Do not use this file")).to_be_visible()
    press(page, "Show its snapshots")
    press(page, "Restore snapshot 1")
    expect(page.get_by_text("This folder is as it was")).to_be_visible()
    assert_accessible(page)
    with page.expect_navigation():
        press(page, "Open the restored book")
    page.goto(f"{tabs.url}/#/write/2")
    expect(manuscript(page)).to_contain_text(GHOST)
    assert "Nobody came." in book.chapter(2)


def test_a_book_that_does_not_open_is_repaired_and_notices_are_shown(tabs, book):
    imported(book)
    book.configure("[run]\nmax_cots = 5\n")
    (book.root / ".saga/book.db").write_bytes(b"no database" * 100)
    page = tabs.open()
    expect(page.get_by_label("Line 2")).to_have_value("max_cots = 5")
    assert_accessible(page)
    page.get_by_label("Line 2").fill("max_cost = 5")
    press(page, "Save the line")
    expect(page.get_by_role("alert")).to_contain_text("is damaged")
    press(page, "Repair")
    expect(page.get_by_role("heading", level=1)).to_have_text("Harbour")
    expect(page.get_by_text("The book is repaired, and nothing was lost")).to_be_visible()
    assert book.read("saga.toml") == "[run]\nmax_cost = 5\n"

    with (book.root / ".saga/journal.jsonl").open("a") as journal:
        journal.write("<<<<<<< ours\n=======\n>>>>>>> theirs\n")
    expect(page.get_by_text("A merge left conflict markers")).to_be_visible()
    press(page, "Dismiss this notice")
    expect(page.get_by_text("A merge left conflict markers")).to_have_count(0)
