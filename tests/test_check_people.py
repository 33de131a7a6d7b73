"""The checks on what people look like, know and own."""

import pytest

from core.checks import possession
from core.story.facts import Entity
from tests.support.readings import ERROR, ILSE, KEY, LI, MARA, PLOT, SWORD, fact, found, read


@pytest.mark.parametrize(
    ("relation", "first", "between", "text", "second", "changed"),
    [
        ("eye_colour", "green", "", "Mara's eyes were brown.", "brown", True),
        ("eye_colour", "gray", "", "Mara's eyes were grey.", "grey", False),
        ("eye_colour", "dark", "", "Mara's eyes were brown.", "brown", False),
        ("eye_colour", "blue", "", "Mara had blue-grey eyes.", "grey", False),
        ("hair_colour", "red", "", "Mara shook out her black hair.", "black", True),
        ("hair_colour", "red", "Mara dyed her hair.", "Mara shook out her black hair.", "black", False),
        ("hair_colour", "red", "", "Mara shook out her white hair.", "white", True),
        ("hair_colour", "red", "", "Mara's hair was white now.", "white", False),
        ("hair_colour", "red", "Thirty years passed.", "Mara shook out her white hair.", "white", False),
    ],
)
def test_traits_are_fixed(relation, first, between, text, second, changed):
    chapters = ("So she was.", fact(MARA, relation, first)), between, (text, fact(MARA, relation, second))
    assert found(*chapters) == [(*ERROR, 3, 1)] * changed


def test_a_pending_trait_only_warns_and_the_author_may_change_one():
    green = ("Mara had green eyes.", fact(MARA, "eye_colour", "green"))
    guessed, blue, decreed = (fact(MARA, "eye_colour", "blue", by) for by in ("pending", "approved", "author"))
    assert found(green, ("Her eyes were blue.", guessed)) == [("character_state", "warning", 2, 1)]
    assert found(green, ("It rained.", decreed), ("Mara had blue eyes.", blue), green) == [(*ERROR, 4, 1)]


@pytest.mark.parametrize(
    ("text", "too_soon"),
    [
        ("“The harbour plot will fail,” said Mara.", True),
        ("Mara leaned closer. “I mean to stop the harbour plot.”", True),
        ("Mara warned Ilse about the harbour plot.", True),
        ("Knowing of the harbour plot, Mara barred the door.", True),
        ("Mara knew nothing of the harbour plot.", False),
        ("“What is the harbour plot?” asked Mara.", False),
        ("“Keep the harbour plot from Mara,” said Ilse.", False),
        ("Mara left. “Now for the harbour plot,” said the clerk.", False),
        ("Mara slept while Ilse thought about the harbour plot.", False),
    ],
)
def test_knowledge_is_not_used_before_it_is_learned(text, too_soon):
    knows = fact(MARA, "KNOWS_ABOUT", PLOT)
    assert found(text, ("Mara learned of the harbour plot.", knows), text) == [(*ERROR, 1, 1)] * too_soon
    assert found(text, ("Mara knew about the harbour plot.", knows)) == []


OWNED = ("Mara bought the brass key.", fact(MARA, "OWNS", KEY))
GIVEN = ("Mara gave the brass key to Ilse.", fact(ILSE, "OWNS", KEY))
LOST = ("Mara lost the brass key.", fact(MARA, "LOST", KEY))


@pytest.mark.parametrize("parting", [GIVEN, LOST])
@pytest.mark.parametrize(
    ("text", "used"),
    [
        ("Mara unlocked the gate with the brass key.", True),
        ("Mara reached the gate. She turned the key in the lock.", True),
        ("Mara knelt, fitting the brass key to the lock.", True),
        ("With the brass key in her hand, Mara went down.", True),
        ("The brass key was cold in Mara's hand.", True),
        ("Mara missed the brass key.", False),
        ("Mara thought of the brass key.", False),
        ("Mara felt for the brass key, but it was gone.", False),
        ("Mara watched Ilse turn the brass key.", False),
        ("Mara waited while Ilse turned the brass key.", False),
        ("Mara had once opened it with the brass key.", False),
        ("Mara cut a new brass key.", False),
        ("Ilse handed the brass key back to Mara. ¶ Mara turned the brass key.", False),
        ("Mara found the brass key under the mat. ¶ Mara turned the brass key.", False),
    ],
)
def test_a_thing_is_not_used_by_one_who_parted_with_it(parting, text, used):
    assert found(OWNED, parting, text) == [("possession", "warning", 3, 1)] * used


def test_a_thing_can_be_regained_or_used_in_a_flashback():
    use = "Mara turned the brass key."
    assert found(OWNED, LOST, use, ("It came home.", OWNED[1]), use, flashbacks=[3]) == []
    assert found(("李明丢了青铜剑。", fact(LI, "LOST", SWORD)), "李明拔出青铜剑。") == [("possession", "warning", 2, 1)]


def test_a_name_that_may_be_the_former_owners_is_reported_as_such():
    maybe = fact(MARA, "ALSO_CALLED", Entity("Character", "Mrs. Voss"), "pending")
    (finding,) = possession.check(read(OWNED, GIVEN, ("Mrs. Voss turned the brass key.", maybe)))
    assert finding.message.startswith("Mrs. Voss, who may be Mara Voss, uses the brass key")


def test_an_owner_has_not_parted_with_what_another_only_holds():
    held = ("Mara let Ilse hold the brass key for a moment.", GIVEN[1])
    assert found(OWNED, held, "Mara turned the brass key.") == []
