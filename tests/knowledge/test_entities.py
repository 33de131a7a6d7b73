"""Guessed, retyped, deleted, merged and split entities, and who has been met by when."""

import pytest

from tests.support.facts import entities
from tests.support.village import WAKES, guessed_village, read_village, reads_the_village, write_on_sheet

pytest_plugins = ["tests.support.neo4j"]


def guesses(book):
    return {row["name"] for row in book.json("canon", "entities") if row.get("guessed")}


def scenes(book, name):
    return [(each["chapter"], each["scene"]) for each in book.json("canon", "show", name)["appearances"]]


def rebuild_database(book):
    for file in (book.root / ".saga").glob("book.db*"):
        file.unlink()


def test_only_those_met_are_listed_as_of_a_chapter_but_the_writer_has_every_sheet(book):
    write_on_sheet(guessed_village(book), "Ilse Brandt", aliases=("Captain",))
    book.ok("canon", "new", "Saltmarsh", "--type", "location")
    early = book.ok("canon", "entities", "--at", 2).out + book.ok("canon", "export", "--at", 2).out
    assert "Mara Voss" in early and not any(name in early for name in ("Ilse", "Captain", "Saltmarsh"))
    assert not any("Ilse" in fact["text"] for fact in book.json("canon", "facts", "--at", 2))
    assert "Captain" in book.ok("canon", "entities", "--at", 3).out
    assert entities(book)["Saltmarsh"] == ("Location",)
    assert "Captain" in book.json("context", "3:1")["layers"]["structured_layer"]["text"]


def test_an_imports_guesses_are_marked_until_the_author_or_a_model_vouches_for_them(book, server):
    assert guesses(guessed_village(book)) == {"Mara Voss", "Tom Hale", "Iping", "Ilse Brandt"}
    found = [fact for fact in book.json("canon", "facts") if fact["chapter"]]
    assert found and all(fact["guessed"] and not fact["confirmed"] for fact in found)
    assert "approved" not in book.ok("canon", "facts").out
    book.ok("canon", "retype", "Ilse", "Character")
    assert guesses(book) == {"Mara Voss", "Tom Hale", "Iping"}

    reads_the_village(server)
    book.ok("plan")
    assert guesses(book) == set()


@pytest.mark.slow
def test_a_type_and_a_deletion_outlast_a_new_reading_a_rename_and_a_rebuild(book, server):
    write_on_sheet(read_village(book, server), "Iping", description="Sleepy.", voice="", want="")
    before = book.json("canon", "facts"), book.read("story/characters.yaml")
    book.ok("canon", "retype", "Iping", "Location")
    book.ok("canon", "delete", "brass key")
    book.ok("canon", "delete", "Tom")
    assert [(e["type"], e["content_md"]) for e in book.json("lore", "list")] == [("Location", "Sleepy.")]
    assert "Iping" not in book.read("story/characters.yaml") and "Tom" not in book.read("story/characters.yaml")
    for _ in range(3):
        book.ok("undo")
    assert (book.json("canon", "facts"), book.read("story/characters.yaml")) == before
    for _ in range(3):
        book.ok("undo", "--redo")

    book.edit("chapters/chapter_001.md", WAKES, f"{WAKES} Tom Hale laughed at Iping.")
    book.edit("chapters/chapter_002.md", "brass key.", "brass key. It was cold.")
    reads_the_village(server, iping="Organization")
    book.ok("sync")
    book.ok("rename", "Iping", "Ockley", "--yes")
    expected = {"Mara Voss": ("Character",), "Ilse Brandt": ("Character",), "Ockley": ("Location",)}
    assert entities(book) == expected
    rebuild_database(book)
    assert entities(book) == expected
    assert set(book.facts()) == {"Mara Voss has green eyes", "Ockley wakes early"}
    book.ok("verify")


@pytest.mark.slow
def test_a_type_and_a_deletion_reach_neo4j(book, neo4j):
    guessed_village(book).ok("canon", "retype", "Iping", "Location")
    book.ok("canon", "delete", "Tom Hale")
    assert [(row["name"], row["type"]) for row in book.json("canon", "entities", "--at", 2)] == [
        ("Mara Voss", "Character"),
        ("Iping", "Location"),
    ]
    book.ok("undo")
    assert entities(book)["Tom Hale"] == ("Character", "Tom")
    assert book.query("SELECT count(*) FROM kg_edges") == [(0,)]


@pytest.mark.slow
def test_a_deleted_name_can_be_used_again_and_its_namesake_stays(book):
    guessed_village(book).ok("canon", "delete", "Iping")
    book.ok("rename", "Ilse Brandt", "Iping", "--yes")
    assert (3, 1) in scenes(book, "Iping")

    book.ok("canon", "new", "Paris", "--type", "Location")
    book.edit("story/characters.yaml", "- name: Tom Hale", "- name: Paris\n  - name: Tom Hale")
    book.ok("sync", "--no-model")
    assert "both" in book.run("canon", "delete", "Paris").err
    book.ok("canon", "delete", "Paris", "--type", "Character")
    assert entities(book)["Paris"] == ("Location",)
    book.ok("canon", "delete", "Paris")
    book.ok("canon", "add", "Mara", "LOCATED_IN", "Paris")
    assert book.facts()[-1] == "Mara Voss was last in Paris"


def test_a_split_alias_takes_the_scenes_that_use_it(book):
    assert scenes(guessed_village(book), "Tom") == [(1, 1), (2, 2)]
    book.ok("canon", "split", "Tom", "Tom Hale")
    assert (scenes(book, "Tom Hale"), scenes(book, "Tom")) == ([(1, 1)], [(2, 2)])
    book.ok("undo")
    assert scenes(book, "Tom Hale") == [(1, 1), (2, 2)]


def test_a_new_thing_is_found_in_the_prose_and_undo_takes_it_all_back(book):
    before = guessed_village(book).json("canon", "facts")
    book.ok("canon", "new", "brass key", "--type", "Item")
    assert scenes(book, "the brass key") == [(2, 1)]
    assert "brass key" in book.ok("canon", "entities", "--at", 2).out
    book.ok("undo")
    assert book.json("canon", "facts") == before
    book.ok("canon", "new", "brass key", "--type", "Item")
    assert scenes(book, "brass key") == [(2, 1)]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (("delete", "Tom Hael"), "Did you mean Tom Hale?"),
        (("retype", "Iping", "Village"), "not a type"),
        (("new", "Tom"), "under the name Tom Hale"),
        (("split", "Mara Voss", "Tom Hale"), "not merged"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(book, command, said):
    before = guessed_village(book).json("canon", "facts")
    result = book.run("canon", *command)
    assert result.code == 2 and said in " ".join(result.err.split())
    assert book.json("canon", "facts") == before
