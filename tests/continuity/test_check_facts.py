"""The checks that compare facts, on a book that a scripted model has read."""

import pytest

from tests.support.novelist import scene
from tests.support.tale import claim, name, passage


def told(quote, relation, other, subject="Mara Voss", **details):
    """A sentence, and the fact that the model finds in it."""
    given = {"other": other} if relation.isupper() else {"value": other}
    return claim(quote, quote, subject, relation, **given, **details)


def eyes(colour, **details):
    return told(f"Mara Voss had {colour} eyes.", "eye_colour", colour, **details)


def hair(colour):
    return told(f"Mara Voss had {colour} hair.", "hair_colour", colour)


def age(years):
    return told(f"Mara Voss was {years}.", "age", str(years))


MOTHER = told("Mara Voss was mother to Tom Hale.", "PARENT_OF", "Tom Hale")
FATHER = told("Tom Hale was father to Mara Voss.", "PARENT_OF", "Mara Voss", "Tom Hale")
SISTER = told("Mara Voss was sister to Tom Hale.", "SIBLING_OF", "Tom Hale")
DEAD = told("Mara Voss was dead.", "status", "dead")
ALIVE = told("Mara Voss was alive.", "status", "alive")


@pytest.fixture
def read(book, server):
    """Write a book with one of these facts in each chapter."""

    def write(*facts):
        for number, fact in enumerate(facts, 1):
            server.on("draft", scene(fact["quote"], seed=number), at=(number, 1))

        def extraction(request):
            found = [fact for fact in facts if fact["quote"] in passage(request)]
            people = [name(person) for person in ("Mara Voss", "Tom Hale") if person in passage(request)]
            return {"names": people, "facts": found, "withdrawn": []}

        server.on("Extraction", extraction, always=True)
        book.start(chapters=len(facts)).ok("write", "--count", len(facts))

    return write


def found(book):
    return [(each["check_type"], each["severity"], each["evidence"][0]) for each in book.json("check")]


def approve_all(book):
    rows = book.json("review", "--status", "all")
    book.ok("review", "approve", *(row["id"] for row in rows if row["relation_type"] != "APPEARS_IN"))


@pytest.mark.parametrize(
    ("first", "second", "check_type", "once_approved"),
    [
        (eyes("grey"), eyes("green"), "character_state", "error"),
        (eyes("灰色"), eyes("绿色"), "character_state", "error"),
        (hair("black"), hair("red"), "character_state", "warning"),
        (MOTHER, FATHER, "setting", "error"),
        (MOTHER, SISTER, "setting", "warning"),
    ],
)
@pytest.mark.slow
def test_a_conflict_is_an_error_only_if_the_author_approved_both_sides_and_they_cannot_hold(
    book, read, first, second, check_type, once_approved
):
    read(first, second)
    assert found(book) == [(check_type, "warning", second["quote"])]
    approve_all(book)
    assert found(book) == [(check_type, once_approved, second["quote"])]
    assert book.json("check")[0]["evidence"][1] == first["quote"]


@pytest.mark.parametrize(
    "facts",
    [
        (eyes("grey"), eyes("gray"), eyes("pale grey")),
        (eyes("blue-grey"), eyes("blue")),
        (eyes("green"), eyes("greenish blue")),
        (eyes("hazel"), eyes("brown"), eyes("red")),
        (hair("black"), hair("white")),
        (eyes("grey"), eyes("green", told="dreamt")),
        (eyes("grey"), eyes("green", told="claimed", told_by="Tom Hale")),
        (eyes("grey"), eyes("green", ends=[1])),
        (age(52), age(17)),
        (DEAD, ALIVE),
        (MOTHER, told("Mara Voss had raised Tom Hale.", "PARENT_OF", "Tom Hale")),
    ],
)
@pytest.mark.slow
def test_look_alikes_pass(book, read, facts):
    read(*facts)
    assert found(book) == []


@pytest.mark.parametrize(
    ("stated", "fact", "check_type"),
    [
        (("eye_colour", "grey"), eyes("green"), "character_state"),
        (("status", "dead"), ALIVE, "character_state"),
        (("age", "52"), age(17), "timeline"),
        (("SIBLING_OF", "Tom Hale"), MOTHER, "setting"),
    ],
)
@pytest.mark.slow
def test_the_prose_is_held_to_the_authors_facts(book, read, stated, fact, check_type):
    read(fact)
    book.ok("canon", "add", "Mara Voss", *stated, "--at", "1")
    assert found(book) == [(check_type, "warning", fact["quote"])]


@pytest.mark.slow
def test_the_author_may_state_a_change(book, read):
    read(eyes("grey"), eyes("green"))
    book.ok("canon", "add", "Mara Voss", "eye_colour", "green", "--at", "2")
    assert found(book) == []


@pytest.mark.slow
def test_a_sheet_is_never_the_reason_for_a_finding(book, read):
    read(eyes("green"))
    (book.root / "story/characters.yaml").write_text("characters:\n- name: Mara Voss\n  description: Grey eyes.\n")
    book.ok("sync", "--no-model")
    assert found(book) == []
