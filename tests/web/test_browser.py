"""The workspace as an author uses it, in Chromium. Any console error fails a test."""

import re
import shutil
import threading
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.book import PREMISE
from tests.support.novelist import scene
from tests.support.proofreader import Proofreader
from tests.support.providers.ollama import Ollama
from tests.support.tale import claim, name
from tests.web.browser_helpers import add_paragraph, manuscript, press
from tests.web.sample_book import DEATH, GHOST, MANUSCRIPT, imported, insert_a_chapter, rumour

pytestmark = pytest.mark.slow

RUMOURS = [f"“{who} is dead,” Mara Voss said." for who in ("Ilse Brandt", "Peter Quill")]
OWNING = "Mara Voss owned the brass key."
MENDED = "Nobody came to the door, and the kettle stayed cold."


def test_from_a_premise_to_an_export(tabs, book, server):
    may_go_on = threading.Event()
    server.on("draft", scene("The first scene streams."), at=(1, 1))
    server.on("draft", lambda _: may_go_on.wait(100) and None, at=(1, 2))
    server.on("draft", scene(GHOST), at=(2, 1))
    server.on("draft", "\n\n".join([*RUMOURS, OWNING, scene(size=40)]), at=(2, 2))
    owns = claim(OWNING, "Mara Voss has the brass key", "Mara Voss", "OWNS", "brass key")
    found = {"names": [name("brass key", "Item")], "facts": [rumour("Ilse Brandt"), rumour("Peter Quill"), owns]}
    Proofreader(server, (GHOST, DEATH)).mends = {GHOST: MENDED}
    server.on("Extraction", lambda request: found if OWNING in request.prompt else None, always=True)

    thread = {"thread": "Who has the key?", "move": "set_up", "quote": OWNING}
    server.on("Summary", {"summary": "Mara has a key.", "threads": [thread]}, always=True)

    page = tabs.open()
    press(page, "Test it")
    expect(page.get_by_text("writes prose")).to_be_visible()
    expect(page.locator(".notice.success")).to_have_count(2)
    page.get_by_label("Context window").fill("16000")
    for label, text in {"Premise": PREMISE, "Chapters": "2", "Scenes in each": "2", "Words a scene": "60"}.items():
        page.get_by_label(label, exact=True).fill(text)
    press(page, "Begin the book")
    press(page, "Write…")
    page.get_by_label("Write to the end").check()
    press(page, "Start")
    expect(page.locator(".preview")).to_contain_text("The first scene streams.")
    expect(page.locator("[aria-current=step]")).to_have_text("Draft")

    assert "context_window = 16000" in book.read("saga.toml")

    page.close()
    may_go_on.set()
    page = tabs.open("write/1")
    expect(page.get_by_role("navigation", name="Chapters")).to_contain_text("240 of 240 words")
    expect(page.get_by_role("button", name="Write…")).to_be_enabled()

    edit_and_fix(page, book)
    review(page, book)
    add_lore(page, book)
    explore_the_graph(page)

    page.goto(f"{tabs.url}/#/write/2/versions")
    expect(page.locator(".diff del").first).to_contain_text("Tom Hale")
    expect(page.locator(".diff ins").first).to_contain_text("Nobody")
    page.get_by_role("tab", name="Context").click()
    expect(page.locator(".budget i")).to_have_count(4)

    press(page, "Export")
    page.get_by_label("Markdown").check()
    with page.expect_download() as download:
        press(page, "Download")
    assert all(text in download.value.path().read_text() for text in (DEATH, MENDED))


def edit_and_fix(page, book):
    add_paragraph(page, DEATH)
    expect(page.locator(".chapter-pane > footer")).to_contain_text("125 of 120 words")
    page.keyboard.press("Control+s")
    press(page, "Check my edits (free)")
    press(page.get_by_role("region", name="After your edits"), re.compile("^Chapter 2, scene 1"))
    page.locator(".underline.error").click()
    card = page.locator(".finding-popup")
    expect(card.locator("mark")).to_have_text([GHOST, DEATH])
    press(card.locator("figure").first, "Fix this side")
    press(page, "Apply 1 change")
    expect(manuscript(page)).to_contain_text(MENDED)
    expect(page.locator(".underline.error")).to_have_count(0)
    assert GHOST not in book.chapter(2)


def review(page, book):
    press(page, "Review 2")
    rows, said = page.locator(".proposal"), page.locator(".latest")
    expect(rows.locator("blockquote")).to_have_text(RUMOURS)
    page.keyboard.press("Control+a")
    page.keyboard.press("r")
    expect(said).to_have_text("Rejected 2 facts")
    page.keyboard.press("u")
    expect(rows).to_have_count(2)
    page.keyboard.press("a")
    page.keyboard.press("c")
    page.get_by_label("Object").fill("alive")
    page.keyboard.press("Enter")
    expect(said).to_contain_text("Corrected")
    expect(page.get_by_role("button", name="Review", exact=True)).to_be_attached()
    assert {"Ilse Brandt is dead (claimed by Mara Voss)", "Peter Quill is alive"} <= set(book.facts())
    page.keyboard.press("Escape")


def add_lore(page, book):
    page.get_by_role("tab", name="Lorebook").click()
    press(page, "New")
    page.get_by_label("Title").fill("The kettle")
    page.get_by_label("Keywords").fill("kettle, /pots{1,2}/")
    page.get_by_label("Secrets").fill("It is never filled.")
    press(page, "Save entry")
    expect(page.get_by_role("region", name="In this scene")).to_contain_text(re.compile("The kettle.*Secret"))
    assert book.json("lore", "list")[0]["triggers"]["keywords"] == ["kettle", "/pots{1,2}/"]

    book.ok("lore", "edit", "The kettle", "--keyword", "tea (hot), black", "--content", "It is copper.")
    page.get_by_role("button", name="It is copper.").first.click()
    page.get_by_label("Keywords").fill("tea (hot), black, urn")
    press(page, "Save entry")
    press(page, "Import a lorebook")
    assert book.json("lore", "list")[0]["triggers"]["keywords"] == ["tea (hot), black", "urn"]
    file = {"name": "lore.json", "mimeType": "", "buffer": b'[{"title": "The bell"}]'}
    page.get_by_label("Choose a lorebook").set_input_files(file)
    expect(page.get_by_text("Added 1 entry")).to_be_in_viewport()
    page.keyboard.press("Escape")


def explore_the_graph(page):
    page.get_by_role("link", name="Threads").click()
    expect(page.get_by_role("gridcell", name="Who has the key?, chapter 2: Set up")).to_be_visible()

    page.get_by_role("link", name="Graph").click()
    page.get_by_label("Find a name").fill("brass")
    page.keyboard.press("Enter")
    press(page, "Mara Voss has the brass key")
    expect(page.get_by_role("region", name="Chosen")).to_contain_text(OWNING)

    whole = page.locator(".size").inner_text()
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.get_by_role("region", name="Chosen")).to_be_hidden()
    expect(page.locator(".size")).not_to_have_text(whole)
    page.get_by_role("slider").press("End")
    expect(page.locator(".size")).to_have_text(whole)
    press(page, "Item")
    expect(page.locator(".size")).to_contain_text(f"{int(whole.split()[0]) - 1} names")


def test_an_import_shows_markup_as_text_and_fits_a_phone(tabs, book):
    markup = "<img src=x onerror=console.error(1)>"
    page = tabs.open()
    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_role("tab", name="Import a manuscript").click()
    text = MANUSCRIPT.replace("Chapter 1", f"Chapter 1: {markup}").replace("It is late", markup)
    page.get_by_label("Choose files").set_input_files({"name": "a.md", "mimeType": "", "buffer": text.encode()})
    page.get_by_label("Title of the book").fill(markup)
    press(page, "Import")
    expect(page.get_by_role("heading", level=1)).to_have_text(markup)
    expect(manuscript(page)).to_contain_text(markup)
    book.ok("lore", "add", markup, "--content", markup)
    press(page, "Sidebar")
    page.get_by_role("tab", name="Lorebook").click()
    expect(page.locator(".entry").first).to_contain_text(markup)
    for place in (
        "write/1",
        "write/2/context",
        "outline",
        "bible",
        "cast",
        "threads",
        "timeline",
        "graph",
        "book/usage",
        "model",
    ):
        page.goto(f"{tabs.url}/#/{place}")
        expect(page.locator(".loading")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, place
        assert not page.locator("img:not(.cm-widgetBuffer)").count(), place  # The editor has those at hidden marks.


def test_nothing_typed_is_lost_to_a_closed_tab_or_a_newer_text(tabs, book):
    imported(book)
    page = tabs.open("write/2")
    add_paragraph(page, "Mine, and not saved.")
    page.close()
    book.edit("chapters/chapter_002.md", "Come in", "Go away")
    book.ok("sync", "--no-model")

    page = tabs.open("write/2")
    expect(manuscript(page)).to_contain_text(re.compile("Go away.*Mine, and not saved."))
    press(page, "Save")
    expect(page.get_by_text(re.compile("^Saved · version"))).to_be_visible()
    assert all(words in book.chapter(2) for words in ("Go away", "Mine, and not saved."))

    book.ok("revert", 2, 1)
    expect(manuscript(page)).to_contain_text("Come in")
    add_paragraph(page, "Saved by turning the page.")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.keyboard.press("Control+Alt+Period")
    expect(manuscript(page)).to_contain_text("I am new here")
    assert "Saved by turning the page." in book.chapter(2)


def test_steering_a_run_and_rewriting_at_the_cursor(tabs, book, server):
    book.start(scenes=2)
    page = tabs.open("bible")
    page.get_by_label("Genre", exact=True).fill("Harbour noir")
    press(page, "Write…")
    page.get_by_label("At each chapter’s scene plan").check()
    page.get_by_label("After each chapter").check()
    press(page, "Start")
    page.get_by_role("article", name="Scene 1").get_by_label("Location").fill("The salt loft")
    assert page.request.get(f"{tabs.url}/api/v1/runs/current").json()["run"]["task"]["pause_at"] == ["plan", "chapter"]
    press(page, "Approve and continue")
    expect(page.get_by_text("Chapter 1 is written.")).to_be_visible()
    assert all(words in server.seen("draft")[0].prompt for words in ("Harbour noir", "The salt loft"))

    was = book.chapter(1).split("\n\n")
    server.on("go_on", scene("She went on.", size=20), always=True)
    page.locator(".cm-line", has_text=was[1]).click()
    page.keyboard.press("Control+Enter")
    page.get_by_label("Note").fill("Have her go on.")
    page.get_by_label("Words").fill("20")
    page.keyboard.press("Control+Enter")
    expect(manuscript(page)).to_contain_text("She went on.")
    assert book.chapter(1).split("\n\n") == [*was[:2], *scene("She went on.", size=20).split("\n\n"), *was[2:]]


def test_the_editor_follows_its_chapter_and_leaves_another_book_alone(app, tabs, book):
    imported(book)
    mine = "Mine, and not saved."
    page = tabs.open("write/2")
    add_paragraph(page, mine)
    insert_a_chapter(book)
    book.ok("sync", "--no-model")
    expect(page).to_have_url(f"{tabs.url}/#/write/3")
    press(page, "Save")
    expect(page.get_by_text("Chapter 3 is saved.")).to_be_visible()
    assert mine in book.chapter(3)

    add_paragraph(page, "For this book only.")
    another = shutil.copytree(book.root, book.root.with_name("another"), ignore=shutil.ignore_patterns("*.db*"))
    with page.expect_event("load"):
        app.state.root = another
    expect(manuscript(page)).to_contain_text(mine)
    expect(manuscript(page)).not_to_contain_text("For this book only.")
    assert page.evaluate("Object.values(localStorage).some((kept) => kept.includes('For this book only.'))")

    page.get_by_role("link", name="Bible").click()
    page.get_by_label("Genre", exact=True).fill("Harbour noir")
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    tabs.errors[:] = [error for error in tabs.errors if "status of 410" not in error]


def test_a_story_file_that_was_changed_elsewhere_can_be_replaced(tabs, book):
    good, file = imported(book).read("story/bible.yaml"), book.root / "story/bible.yaml"
    file.write_text("title: [")
    page = tabs.open("bible")
    page.get_by_label("bible.yaml").fill(good)
    file.write_text("title: [[")
    page.get_by_label("bible.yaml").blur()
    press(page.locator(".file-editor"), "Try again")
    expect(page.get_by_label("Genre", exact=True)).to_be_visible()
    assert file.read_text() == good
    tabs.errors[:] = [error for error in tabs.errors if not re.search("status of (400|409)", error)]


@pytest.fixture
def only_ollama(server, monkeypatch):
    """Nothing is set, and a mock stands where Ollama is looked for. Ask for it before `tabs`, which starts SAGA."""
    with closing(Ollama()) as ollama:
        monkeypatch.delenv("OPENAI_BASE_URL")
        monkeypatch.delenv("SAGA_MODEL")
        monkeypatch.setenv("SAGA_LOCAL_PORTS", f"ollama={urlsplit(ollama.url).port}")
        yield


def test_a_running_local_server_is_offered(only_ollama, tabs, book):
    page = tabs.open()
    press(page, "Use qwen3:8b")
    expect(page.get_by_text("is running on this computer")).to_have_count(0)
    press(page, "Test it")
    expect(page.get_by_text("32,768 tokens, as the server says")).to_be_visible()
    assert 'name = "ollama:qwen3:8b"' in book.read("saga.toml")


def test_keys_are_stored_used_and_removed(only_ollama, tabs, book, server):
    """Only the test's own server is ever asked anything."""
    book.start()
    page = tabs.open("model")
    page.get_by_label("Provider").select_option("anthropic")
    page.get_by_label("API key").fill("sk-for-the-vendor")
    page.get_by_label("API key").blur()
    expect(page.get_by_text("A key is stored")).to_contain_text("only to https://api.anthropic.com")
    expect(page.get_by_text("Name one of the models")).to_be_visible()
    press(page, "Remove the key")
    expect(page.get_by_text("A key is stored")).to_have_count(0)

    page.get_by_label("Provider").select_option("server")
    page.get_by_label("Address").fill(server.url)
    page.get_by_label("Address").blur()
    page.get_by_label("API key").fill("sk-for-my-server")
    press(page, "Test it")
    expect(page.get_by_text("writes prose")).to_be_visible()
    assert {each.headers["authorization"] for each in server.requests} == {"Bearer sk-for-my-server"}
    assert "sk-for" not in page.content() + page.get_by_label("API key").input_value() + book.read("saga.toml")
    assert [each["server"] for each in book.json("key", "list")] == [server.url.removesuffix("/v1")]
    press(page, "Remove the key")
    expect(page.get_by_text("A key is stored")).to_have_count(0)
    assert book.json("key", "list") == []
