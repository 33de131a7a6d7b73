"""Cast & world, and Review, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.facts import entities, finds, imported
from tests.support.village import KEY, guessed_village, read_village
from tests.web.browser_helpers import assert_accessible, manuscript, press
from tests.web.sample_book import rumour

pytestmark = pytest.mark.slow


def listed(page):
    return page.get_by_role("navigation", name="People, places and things").locator("a > span:first-of-type")


def title(page):
    return page.get_by_role("main").get_by_role("heading", level=2).first


def undo(page, label):
    page.get_by_role("status").filter(has_text=label).get_by_role("button", name="Undo").click()


def take_the_refusal(tabs):
    assert len(tabs.errors) == 1 and "400" in tabs.errors.pop()


def test_a_guess_is_marked_and_can_be_retyped_split_merged_or_deleted_with_undo(tabs, book):
    guessed_village(book)
    page = tabs.open("cast/Character/Iping")
    expect(page.get_by_text("only a guess")).to_be_visible()
    press(page, "It is something else…")
    page.get_by_role("radio", name="Location").check()
    assert_accessible(page)
    press(page, "Save type")
    expect(page.get_by_role("region", name="Locations")).to_contain_text("Iping")
    expect(page.get_by_text("only a guess")).to_have_count(0)
    assert entities(book)["Iping"] == ("Location",)

    page.get_by_label("As of").select_option("2")
    expect(listed(page)).to_have_text(["Mara Voss", "Tom Hale", "Iping"])
    page.get_by_label("Search names").fill("tom")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    press(page, "Split off Tom")
    expect(listed(page)).to_have_text(["Tom", "Tom Hale"])
    press(page, "Merge…")
    page.get_by_label("The same as").fill("Tom")
    page.keyboard.press("Enter")
    expect(listed(page)).to_have_text(["Tom Hale"])

    press(page, "Delete…")
    press(page, "Delete")
    expect(listed(page)).to_have_count(0)
    undo(page, "Deleted Tom Hale")
    expect(listed(page)).to_have_text(["Tom Hale"])
    assert "Tom Hale" in book.read("story/characters.yaml")


def test_a_change_of_name_is_a_rename_with_a_preview_and_never_a_second_person(tabs, book):
    guessed_village(book).ok("lore", "add", "Tom Hale", "--content", "Tom keeps the light.")
    before = entities(book), book.chapter(2)
    page = tabs.open("cast/Character/Tom")
    expect(title(page)).to_have_text("Tom Hale")
    page.get_by_label("Description").fill("Tom is tall.")
    press(page, "Rename…")
    page.get_by_label("New name").fill("Ben Hale")
    page.keyboard.press("Enter")
    preview = page.get_by_role("region", name="What would change")
    expect(preview).to_contain_text("2 mentions in 2 chapters")
    expect(preview).to_contain_text("the sheets, the lore entry “Tom Hale”")
    assert (entities(book), book.chapter(2)) == before
    assert_accessible(page)

    press(page, "Rename")
    expect(page.get_by_label("Description")).to_have_value("Ben is tall.")
    expect(page.get_by_role("region", name="Lore")).to_contain_text("Ben keeps the light.")
    assert entities(book).keys() ^ before[0].keys() == {"Tom Hale", "Ben Hale"} and "said Ben" in book.chapter(2)
    undo(page, "Renamed Tom Hale to Ben Hale")
    expect(title(page)).to_have_text("Tom Hale")
    assert (entities(book), book.chapter(2)) == before


def test_facts_are_added_with_known_names_removed_once_and_lead_to_their_quotes(tabs, book, server):
    before = entities(read_village(book, server))
    page = tabs.open("cast/Character/Mara Voss")
    facts = page.get_by_role("region", name="Facts").locator("b")
    expect(facts).to_have_text(["Mara Voss has the brass key", "Mara Voss has green eyes"])
    press(page, "Add a fact")
    page.get_by_label("Relation").select_option("LOVES")
    page.get_by_label("Object").fill("Il")
    expect(page.locator("datalist option[value='Ilse Brandt']")).to_be_attached()
    page.get_by_label("Object").fill("Ilse Brnadt")
    page.keyboard.press("Escape")
    press(page, "Add a fact")
    press(page, "Add fact")
    expect(page.get_by_role("alert")).to_contain_text("is called “Ilse Brnadt” yet")
    take_the_refusal(tabs)
    assert_accessible(page)
    press(page, "Use Ilse Brandt")
    expect(facts).to_have_count(3)
    assert entities(book) == before and "Mara Voss loves Ilse Brandt" in book.facts()

    page.get_by_role("button", name="Remove: Mara Voss has the brass key").dblclick(delay=100)
    expect(facts).to_have_count(2)
    undo(page, "Removed “Mara Voss has the brass key”")
    expect(facts).to_have_count(3)
    page.get_by_label("As of").select_option("1")
    expect(facts).to_have_text(["Mara Voss has green eyes", "Mara Voss loves Ilse Brandt"])
    page.get_by_label("As of").select_option("2")
    page.get_by_role("article", name="Mara Voss has the brass key").get_by_role("button", name="Chapter 2").click()
    expect(manuscript(page)).to_contain_text(KEY)


def test_review_takes_one_fact_for_a_double_click_or_a_held_key_and_keeps_its_undo(tabs, book, server):
    people = ["Tom Hale", "Ilse Brandt", "Peter Quill", "Anna Reed"]
    finds(server, *map(rumour, people))
    imported(book, "\n\n".join(f"“{each} is dead,” said Mara Voss. “No,” said {each}." for each in people))
    page = tabs.open("bible")
    rows, said = page.locator(".proposal"), page.locator(".latest")
    press(page, "Review 4")
    for _ in range(3):
        page.keyboard.down("r")
    page.keyboard.up("r")
    expect(said).to_contain_text("Rejected “Tom Hale is dead")
    rows.first.get_by_role("button", name="Approve").dblclick(delay=100)
    expect(said).to_contain_text("Approved “Ilse Brandt is dead")
    assert len(book.json("review")) == 2

    page.keyboard.press("Escape")
    page.reload()
    press(page, "Review 2")
    expect(said).to_contain_text("Approved “Ilse Brandt is dead")
    page.get_by_role("button", name="Undo").dblclick(delay=100)
    expect(said).to_contain_text("Rejected “Tom Hale is dead")
    expect(rows).to_have_count(3)

    page.keyboard.press("c")
    page.get_by_label("Subject").fill("Ilsa Brant")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Use Ilse Brandt")).to_be_visible()
    take_the_refusal(tabs)
    assert "Ilsa Brant" not in entities(book)
    assert_accessible(page)
    press(page, "Add as a character")
    expect(said).to_contain_text("Corrected")
    assert "Ilsa Brant is dead" in book.facts()
