"""The routes behind Cast & world."""

import pytest

from tests.support.facts import entities
from tests.support.village import guessed_village, read_village, write_on_sheet
from tests.web.api_helpers import ok


def entity(api, name, **query):
    return ok(api.get("/entities/one", params={"name": name, **query}))


def test_the_graph_and_the_list_have_only_those_met_and_lore_alone_makes_an_entity(api, book):
    guessed_village(book).ok("lore", "add", "The Deep", "--type", "Location", "--content", "Cold.")
    for listed in (ok(api.get("/graph?chapter=2"))["nodes"], ok(api.get("/entities?chapter=2"))):
        assert {each["name"] for each in listed} == {"Mara Voss", "Tom Hale", "Iping"}
    assert not entity(api, "Ilse", chapter=2)["met"] and entity(api, "Nobody") is None

    ok(api.post("/entities/facts", json={"subject": "Mara", "relation": "LOCATED_IN", "object": "the deep"}))
    deep = entity(api, "The Deep")
    assert (deep["lore"][0]["content_md"], deep["facts"][0]["text"]) == ("Cold.", "Mara Voss was last in The Deep")

    ok(api.post("/entities/confirm"))
    assert not any(each["guessed"] for each in ok(api.get("/entities")))
    ok(api.post("/entities/facts/remove", json={"id": entity(api, "Iping")["appearances"][0]["id"]}))
    assert ok(api.post("/entities/search", json={"name": "Iping", "type": "Character"})) == 0


def test_a_new_name_is_refused_until_it_is_confirmed(api, book):
    before = entities(guessed_village(book))
    fact = {"subject": "Tom Hael", "relation": "OWNS", "object": "lantern"}
    asked = api.post("/entities/facts", json=fact).json()["new_name"]
    assert (asked["name"], asked["similar"]) == ("Tom Hael", ["Tom Hale"])
    fact["subject"] = "Tom Hale"
    assert api.post("/entities/facts", json=fact).json()["new_name"]["types"] == ["Item", "Location"]
    assert api.post("/entities/facts", json=fact | {"new_names": {"lantern": "Event"}}).status_code == 400
    assert entities(book) == before
    ok(api.post("/entities/facts", json=fact | {"new_names": {"lantern": "Item"}}))
    assert entities(book) == before | {"lantern": ("Item",)}

    ok(api.post("/entities/rename", json={"old": "lantern", "new": "lamp", "apply": True}))
    assert "Tom Hale has lamp" in book.facts()


@pytest.mark.slow
def test_a_fact_is_corrected_or_removed_wherever_it_is_retold(api, book, server):
    read_village(book, server)

    def eyes():
        return [fact for fact in entity(api, "Mara Voss")["facts"] if fact["relation_type"] == "eye_colour"]

    ok(api.post("/entities/facts/remove", json={"id": eyes()[0]["id"]}))
    assert eyes() == []
    book.ok("undo")
    for colour in ("grey", "blue"):
        wording = {"subject": "Mara", "relation": "eye_colour", "object": colour}
        ok(api.post("/entities/facts/correct", json={"id": eyes()[0]["id"], **wording}))
        assert [(fact["value"], fact["chapter"]) for fact in eyes()] == [(colour, 1)]


def test_a_merge_across_types_is_one_undo_and_an_alias_on_a_sheet_can_be_split(api, book):
    guessed_village(book).ok("canon", "new", "Ockley", "--type", "Location")
    write_on_sheet(book, "Ilse Brandt", aliases=("Captain",))
    before = entities(book)
    pair = {"alias": {"name": "Iping", "type": "Character"}, "kept": {"name": "Ockley", "type": "Location"}}
    ok(api.post("/entities/merge", json=pair))
    assert entities(book)["Ockley"] == ("Location", "Iping") and len(entity(api, "Iping")["appearances"]) == 2
    book.ok("undo")
    assert entities(book) == before

    pair = {"alias": {"name": "Voss", "type": "Character"}, "kept": {"name": "Tom Hale", "type": "Character"}}
    assert api.post("/entities/merge", json=pair).json()["new_name"]["similar"] == ["Mara Voss"]

    ok(api.post("/entities/split", json={"name": "Ilse Brandt", "type": "Character", "alias": "Captain"}))
    assert "Captain" not in book.read("story/characters.yaml")
