"""Saving a chapter over changes made elsewhere, and what the editor starts from and compares with."""

import pytest

from tests.support.novelist import scene
from tests.support.server import Fail
from tests.web.api_helpers import ok, save
from tests.web.sample_book import GHOST, imported, insert_a_chapter

CHAPTER = "/manuscript/chapters/2"


@pytest.fixture
def opened(api, book):
    imported(book)
    return ok(api.get(CHAPTER))


def put(api, opened, old, new, **more):
    edit = {key: opened[key] for key in ("id", "checksum")} | {"text": opened["text"].replace(old, new)}
    return api.put(CHAPTER, json=edit | {"base": opened["text"]} | more)


def version_texts(book, number=2):
    return [book.read(version["path"]) for version in book.json("versions", number)]


def test_a_save_takes_in_a_disk_edit_and_follows_a_move(api, book, opened):
    book.edit("chapters/chapter_002.md", "Come in", "Go away")
    insert_a_chapter(book)
    saved = ok(put(api, opened, GHOST, "The door stayed shut."))["chapter"]
    theirs = opened["text"].replace("Come in", "Go away")
    assert (saved["number"], saved["text"]) == (3, theirs.replace(GHOST, "The door stayed shut."))
    assert version_texts(book, 3) == [opened["text"], theirs, saved["text"]]


@pytest.mark.parametrize(
    ("prefer", "kept"), [("mine", {"Sit down"}), ("theirs", {"Go away"}), ("both", {"Go away", "Sit down"})]
)
def test_the_same_paragraph_is_refused_until_a_side_is_chosen(api, book, opened, prefer, kept):
    book.edit("chapters/chapter_002.md", "Come in", "Go away")
    assert put(api, opened, "Come in", "Sit down").status_code == 409
    assert put(api, opened, "Come in", "Sit down", prefer=prefer).status_code == 409  # Chosen without seeing it.
    ok(put(api, opened, "Come in", "Sit down", prefer=prefer, checksum=ok(api.get(CHAPTER))["checksum"]))
    assert {words for words in ("Go away", "Sit down") if words in book.chapter(2)} == kept
    assert all(words in "".join(version_texts(book)) for words in ("Go away", "Sit down"))


def test_a_comment_left_open_on_disk_can_be_closed_by_a_save(api, book, opened):
    book.edit("chapters/chapter_002.md", GHOST, f"{GHOST} <!-- really?")
    broken = ok(api.get(CHAPTER))
    assert f"which begins “{GHOST}" in put(api, broken, "Come in", "Sit down").json()["detail"]
    ok(put(api, broken, "really?", "really? -->"))
    assert "<!-- really? -->" in version_texts(book)[-1]


def test_a_diff_is_with_the_version_that_was_current_before(api, opened):
    for addition in ("Second.", "Third."):
        save(api, 2, addition)
    ok(api.post(f"{CHAPTER}/revert", json={"version": 1}))
    assert ok(api.get(f"{CHAPTER}/diff"))["from"] == 3
    assert ok(api.get("/pulse"))["latest_change"]["label"] == "Put chapter 2 at version 1"
    save(api, 2, "Fourth.")
    assert [ok(api.get(f"{CHAPTER}/diff", params=to))["from"] for to in ({}, {"to": 3})] == [1, 2]


@pytest.mark.slow
def test_a_chapter_that_was_broken_off_gives_its_scenes(api, book, server):
    book.start(scenes=2)
    assert ok(api.get("/manuscript/chapters/1/drafted")) == {"scenes": [], "text": "# Chapter 1\n\n\n"}
    server.on("draft", first := scene("The first scene stands."), at=(1, 1))
    server.on("draft", Fail(401, {"error": {"message": "no"}}), at=(1, 2), always=True)
    assert book.run("write").code
    drafted = ok(api.get("/manuscript/chapters/1/drafted"))
    assert drafted["scenes"] == [first] and drafted["text"].endswith(f"\n\n{first}\n")
