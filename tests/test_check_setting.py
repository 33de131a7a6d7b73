"""The text is held against world rules, the canon, sheets and lore."""

import pytest

from core.checks.reading import Description
from core.story.facts import Entity
from tests.support.readings import ILSE, MARA, TOM, fact, found


@pytest.mark.parametrize(
    ("rule", "text", "broken"),
    [
        ("There are no guns.", "Tom drew a pistol and fired.", True),
        ("There are no guns.", "The door banged like a gun.", False),
        ("There are no guns.", "“Bring guns,” said Tom. He had begun to shout.", False),
        ("There are no guns, except in the fort.", "Tom drew a pistol.", False),
        ("There are no guns in the temple.", "Tom drew a pistol.", False),
        ("There are no guns in the temple.", "In the temple Tom drew a pistol.", True),
        ("Wolves and horses are extinct.", "A wolf crossed the road.", True),
        ("Wolves and horses are extinct.", "They sat under a horse chestnut.", False),
        ("Dragons do not exist.", "A carved dragon stood over the gate.", False),
        ("Nobody can fly.", "Mara spread her arms and flew over the roofs.", True),
        ("Nobody can fly.", "Mara looked up, and a gull flew over.", False),
        ("Nobody can fly.", "Mara flew into a rage.", False),
        ("Nobody can fly.", "In her dream Mara flew over the roofs.", False),
        ("No one can read minds.", "Mara read his mind.", True),
        ("No one can read minds.", "Mara read his letter.", False),
        ("It never rains.", "It rained all night.", True),
        ("这个世界没有枪。", "李明举起了枪。", True),
        ("没有人会飞。", "李明飞上了屋顶。", True),
        ("没有人会飞。", "一只鸟飞过。", False),
    ],
)
def test_world_rules(rule, text, broken):
    assert found(text, rules=[rule]) == [("setting", "warning", 1, 1)] * broken


SISTERS = ("Mara was Ilse's sister.", fact(MARA, "SIBLING_OF", ILSE))
MOTHER = ("Mara was Tom's mother.", fact(MARA, "PARENT_OF", TOM))
DOCTOR = ("Tom was a doctor.", fact(TOM, "occupation", "doctor"))
LOVE = ("It rained.", fact(TOM, "LOVES", MARA, "author"))


@pytest.mark.parametrize(
    ("canon", "later", "clash"),
    [
        (SISTERS, ("Ilse was Mara's mother.", fact(ILSE, "PARENT_OF", MARA)), True),
        (SISTERS, ("Ilse was Mara's sister.", fact(ILSE, "SIBLING_OF", MARA)), False),
        (SISTERS, "Ilse was an only child.", True),
        (SISTERS, "Mara's cousin Ilse came to tea.", True),
        (SISTERS, "Mara's cousin Tom came to tea.", False),
        (MOTHER, ("Ilse was Tom's mother.", fact(ILSE, "PARENT_OF", TOM)), True),
        (MOTHER, ("Ilse was Tom's real mother.", fact(ILSE, "PARENT_OF", TOM)), False),
        (MOTHER, "Tom had no children.", False),
        (DOCTOR, ("Tom was a blacksmith.", fact(TOM, "occupation", "blacksmith")), True),
        (DOCTOR, ("Tom was the town's physician.", fact(TOM, "occupation", "physician")), False),
        (DOCTOR, ("Tom became a blacksmith.", fact(TOM, "occupation", "blacksmith")), False),
        (LOVE, ("Tom had always hated Mara.", fact(TOM, "HATES", MARA)), True),
        (LOVE, ("After that Tom hated Mara.", fact(TOM, "HATES", MARA)), False),
    ],
)
def test_the_canon_is_not_contradicted(canon, later, clash):
    assert found(canon, later) == [("setting", "warning", 2, 1)] * clash


@pytest.mark.parametrize(
    ("description", "clashes"),
    [("A pilot with green eyes.", 1), ("Tall. Eyes: green.", 1), ("Gray-eyed.", 0), ("Once had green eyes.", 0)],
)
def test_a_character_sheet_is_not_contradicted(description, clashes):
    grey = ("Mara had grey eyes.", fact(MARA, "eye_colour", "grey"))
    assert (
        found(grey, described=[Description(MARA, description, "their sheet")])
        == [("setting", "warning", 1, 1)] * clashes
    )


@pytest.mark.parametrize(
    ("text", "clashes"),
    [
        ("The red sea chest stood open.", 1),
        ("The sea chest was red, and much dented.", 1),
        ("The gray sea chest stood on a red rug.", 0),
        ("The sea chest was red with rust.", 0),
    ],
)
def test_lore_is_not_contradicted(text, clashes):
    entry = Description(Entity("Item", "sea chest"), "An heirloom. It is grey.", "the lorebook")
    assert found(text, described=[entry]) == [("setting", "warning", 1, 1)] * clashes
