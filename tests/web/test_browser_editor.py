"""Typing in the workspace's editor, in a real browser."""

from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.support.novelist import scene
from tests.support.tale import DIES, FINDS, GIVES, read_faithfully
from tests.web.browser_helpers import add_paragraph, assert_accessible, manuscript, press
from tests.web.sample_book import imported

pytestmark = pytest.mark.slow

GOOGLE_DOCS = (
    '<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1"><p dir="ltr">'
    '<span style="font-weight:400;font-style:normal;">It was </span><span style="font-style:italic;">late</span>'
    '<span>.</span></p><br><p dir="ltr"><span style="font-weight:700;">Keep out.</span></p></b>'
)


def opened(tabs, book, text):
    imported(book)
    (book.root / "chapters/chapter_001.md").write_text(text)
    book.ok("sync", "--no-model")
    page = tabs.open("write/1")
    expect(page.locator(".chapter-title")).to_be_visible()
    return page


def line(page, words):
    return page.locator(".cm-line", has_text=words)


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)


def saved(page, book):
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.keyboard.press("Control+s")
    return book.chapter(1)


def paste(page, **forms):
    manuscript(page).evaluate(
        """(editor, forms) => {
            const clipboardData = new DataTransfer();
            for (const [kind, text] of Object.entries(forms)) clipboardData.setData(`text/${kind}`, text);
            editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
        }""",
        forms,
    )


def test_a_paste_keeps_its_emphasis_and_paragraphs_and_a_retyped_title_stays_the_title(tabs, book):
    page = opened(tabs, book, "# Old\n\nFirst.\n")

    page.locator(".chapter-title").click(click_count=3)
    page.keyboard.type("Dawn")
    keys(page, "Home", "Backspace")
    page.keyboard.type("At ")
    keys(page, "Control+End", "Enter")
    paste(page, html=GOOGLE_DOCS, plain="It was late.\n\nKeep out.\n")
    paste(page, plain="One went.\r\nTwo came.")
    page.keyboard.type(" Typed.")

    expect(line(page, "Two came.")).to_have_text("Two came. Typed.")
    expect(manuscript(page).locator("em")).to_have_text("late")
    expect(page.locator(".chapter-title")).to_have_text("At Dawn")
    assert saved(page, book).strip() == (
        "# At Dawn\n\nFirst.\n\nIt was *late*.\n\n**Keep out.**\n\nOne went.\n\nTwo came. Typed."
    )
    page.keyboard.press("Tab")
    expect(manuscript(page)).not_to_be_focused()


def test_italics_and_bold_toggle_as_in_a_word_processor_and_survive_export(tabs, book):
    page = opened(tabs, book, "# One\n\nShe ran home.\n\n* * *\n\nHe stayed.\n\nThe _old_ boat sank.\n\nSo\n")

    keys(page, "Control+Home")
    line(page, "She ran").click()
    keys(page, "Home", *["ArrowRight"] * 3, *["Shift+ArrowRight"] * 5, "Control+b")
    expect(line(page, "She ran").locator("strong")).to_have_text("ran")
    keys(page, "Home")
    line(page, "He stayed").click(modifiers=["Shift"])
    keys(page, "Control+i")
    line(page, "boat").click()
    keys(page, "Home", *["ArrowRight"] * 5, "Control+i", "Control+i", "Control+End", "ArrowLeft")
    page.keyboard.type(" ")
    keys(page, "Control+i")
    page.keyboard.type("very, very far")
    expect(page.get_by_role("button", name="Italics")).to_have_attribute("aria-pressed", "true")
    keys(page, "Backspace", "Enter")
    page.keyboard.type("off ")
    keys(page, "Control+i")
    page.keyboard.type("now.")

    expect(line(page, "very")).to_have_text("So very, very fa")
    assert saved(page, book).strip().split("\n\n")[1:] == [
        "*She **ran** home.*",
        "* * *",
        "*He stayed.*",
        "The *old* boat sank.",
        "So *very, very fa*",
        "*off* now.",
    ]
    book.ok("export", book.root.parent / "out.epub")
    pages = epub_text(book.root.parent / "out.epub")
    assert "<em>very, very fa</em>" in pages
    assert "<strong>" in pages and "*She" not in pages


def epub_text(path):
    with ZipFile(path) as epub:
        return "".join(epub.read(name).decode() for name in epub.namelist() if name.endswith(".xhtml"))


def test_a_rewrite_replaces_the_selected_paragraph_however_scenes_are_parted(tabs, book, server):
    page = opened(tabs, book, "---\na: b\n---\n# One\n\nAlpha 🐈 sat.\n\n---\n\n%% a note\n\n***\n\n%%\n\n## Noon\n")
    server.on("rewrite", new := scene("It was changed.", size=20), always=True)

    manuscript(page).press("Control+End")
    page.keyboard.insert_text("\n\nBeta stood.\n\n_ _ _\n\nGamma ran.\n\nDelta fell.\n\nOmega slept.\n")
    typed = saved(page, book)
    line(page, "Gamma").click()
    keys(page, "End", "Shift+ArrowDown", "Shift+ArrowDown", "Shift+End", "Control+e")
    dialog = page.get_by_role("dialog", name="Rewrite paragraph 2 of scene 3")
    expect(dialog.locator("blockquote")).to_have_text("Delta fell.")
    press(dialog, "Rewrite")

    expect(manuscript(page)).to_contain_text("It was changed.")
    assert book.chapter(1) == typed.replace("Delta fell.", new)


def test_find_and_replace_changes_the_ticked_matches_with_one_undo(tabs, book):
    imported(book).ok("lock", 3)
    page = tabs.open("write/1")
    add_paragraph(page, "Mara Voss waved to Mara Voss.")
    page.keyboard.press("Control+Shift+F")
    panel = page.get_by_role("complementary", name="Find and replace")
    expect(panel.get_by_label("Find", exact=True)).to_be_focused()
    page.keyboard.type("Voss")
    panel.get_by_label("Replace with").fill("Lind")

    expect(panel.get_by_role("status")).to_have_text(
        "6 matches in 3 chapters. 1 chapter is locked, and will stay unchanged."
    )
    expect(panel.locator("ins")).to_have_count(5)
    panel.get_by_role("checkbox", name="green eyes").uncheck()
    assert_accessible(page)
    panel.get_by_role("button", name="Come in").click()
    expect(page.locator(".chapter-title")).to_have_text("Chapter 2")
    page.wait_for_function("() => getSelection().toString() === 'Voss'")
    add_paragraph(page, "Not saved yet.")
    press(panel, "Replace 4 matches")

    expect(manuscript(page)).to_contain_text("said Mara Lind.")
    assert [book.chapter(number).count("Lind") for number in (1, 2, 3)] == [3, 1, 0]
    assert "Mara Voss had green eyes" in book.chapter(1)
    press(page, "Undo")
    expect(manuscript(page)).to_contain_text("said Mara Voss.")
    assert "Lind" not in book.chapter(1) and "Not saved yet." in book.chapter(2)


def test_a_name_opens_what_is_known_by_its_scene_and_nothing_later(tabs, book, server):
    read_faithfully(server)
    (source := book.root.parent / "Key.md").write_text(f"# Chapter 1\n\n{FINDS}\n\n* * *\n\n{GIVES}\n\n{DIES}\n")
    book.ok("import", source)
    page = tabs.open("write/1")
    names = page.locator(".known-name")

    names.filter(has_text="Mara Voss").first.click(modifiers=["Control"])
    card = page.get_by_role("dialog", name="Mara Voss")
    expect(card.locator("blockquote")).to_contain_text([FINDS])
    expect(card).not_to_contain_text("Tom Hale")
    expect(card.get_by_role("link")).to_have_attribute("href", "#/cast/Character/Mara%20Voss")
    assert_accessible(page)
    keys(page, "Escape", "Control+End", "ArrowUp", "Home")
    expect(page.get_by_role("button", name="About Tom Hale")).to_be_visible()
    keys(page, "Control+k")
    expect(page.get_by_role("dialog", name="Tom Hale")).to_contain_text(DIES)
    keys(page, "Escape")
    names.filter(has_text="brass key").first.hover()
    expect(page.get_by_role("dialog", name="brass key")).to_contain_text("chapter 1, scene 1")
