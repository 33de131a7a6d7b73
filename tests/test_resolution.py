"""Which names are one person's."""

import pytest

from core.story.facts import Entity, Sighting
from tests.support.novelist import scene
from tests.test_extraction import entities, facts, read


def people(*names):
    return [Entity("Character", name) for name in names]


@pytest.mark.parametrize("name", ["Tom", "Hale", "Captain Hale", "Mr. Tom Hale", "Old Tom", "Poor Tom"])
def test_a_customary_form_is_the_same_person(name):
    proposals = read(f"{name} died.", known=people("Tom Hale"))
    assert facts(proposals, 0) == {"Tom Hale is dead"}
    assert entities(proposals) == set(people("Tom Hale"))


@pytest.mark.parametrize(
    ("known", "name"), [("Mr. Bennet", "Mrs. Bennet"), ("Tom Hale", "Mrs. Hale"), ("Tom Hale", "Anna Hale")]
)
def test_relatives_stay_apart_whatever_the_model_says(known, name):
    proposals = read(f"{name} died.", known=people(known), sightings=[Sighting(name, "Character", known)])
    assert facts(proposals, 0.6) == {f"{name} is dead"}


def test_a_fuller_name_is_merged_by_rule():
    assert facts(read("Mara Voss smiled.", known=people("Mara"))) == {"Mara is also called Mara Voss"}


@pytest.mark.parametrize(
    ("known", "name", "text"),
    [
        ("Tom Hale", "Mr. Hale", "Mr. Hale smiled."),
        ("Hale", "Renn Hale", "Renn Hale smiled."),
        ("李明", "小李", "小李笑了。"),
        ("李明", "李公子", "李公子笑了。"),
    ],
)
def test_a_likeness_is_proposed_and_the_models_word_settles_it(known, name, text):
    merge = {f"{known} is also called {name}"}
    assert facts(read(text, known=people(known)), 0.6, 0.9) == merge
    assert facts(read(text, known=people(known), sightings=[Sighting(name, "Character", known)])) == merge


def test_the_models_word_alone_only_proposes():
    proposals = read("Magpie smiled.", known=people("Mara"), sightings=[Sighting("Magpie", "Character", "Mara")])
    assert facts(proposals, 0.6, 0.9) == {"Mara is also called Magpie"}


def test_an_alias_that_the_narration_states_is_approved():
    assert facts(read('Mara was known as "Magpie".', known=people("Mara"))) == {"Mara is also called Magpie"}


def test_a_newcomer_under_two_forms_is_one_entity():
    proposals = read("Zed Marlow had green eyes. Zed was forty.", "Zed | age | 40", "Zed Marlow | eye_colour | green")
    assert entities(proposals) == set(people("Zed Marlow"))


class TestTwoFreds:
    FREDS = people("Fred Smith", "Fred Jones")

    def test_neither_is_guessed_and_no_third_is_made(self):
        proposals = read("Fred died.", "Fred | status | dead", known=self.FREDS)
        assert facts(proposals) == set()
        assert facts(proposals, 0.6) == {"Fred Smith is dead", "Fred Jones is dead"}
        assert entities(proposals) == set(self.FREDS)

    def test_the_one_who_is_present_is_meant(self):
        assert facts(read("Fred died.", known=self.FREDS, present=("Fred Jones",))) == {"Fred Jones is dead"}

    def test_two_newcomers_are_not_joined_through_a_known_fred(self):
        assert facts(read("Fred Smith nodded. Fred Jones laughed.", known=people("Fred"))) == set()


def test_a_chinese_title_finds_its_bearer_in_an_earlier_chapter(book, server):
    server.on("draft", scene("周平笑了。"), at=(1, 1))
    server.on("draft", scene("周公子点了点头。"), at=(2, 1))
    server.on("Extraction", {"names": [{"name": "周平", "type": "Character", "same_as": ""}], "facts": []})
    book.start(chapters=2).ok("write")

    assert any("周平 is also called 周公子" in fact for fact in book.facts())
