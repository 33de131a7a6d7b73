"""Which names are one person's, and which are no person's."""

import pytest

from core.extraction.scene_cast import find_scene_cast
from core.knowledge.name_index import NameIndex
from core.story.chapter import Scene
from core.story.facts import Entity
from tests.support.facts import entities, finds, imported, standings
from tests.support.tale import claim, edit, name


def by_rules(text, *known):
    """Who appears, and each merge with whether it is sure."""
    names = NameIndex({Entity("Character", each): Entity("Character", each) for each in known})
    found = find_scene_cast(1, Scene("1.1", 1, text), names)
    merges = {each.as_fact().sentence: each.confidence >= 0.9 for each in found if each.target}
    return {each.entity_name for each in found if not each.target}, merges


class TestWithoutAModel:
    @pytest.mark.parametrize("form", ["Tom", "Hale", "Captain Hale", "Mr. Tom Hale", "Old Tom", "Poor Tom"])
    def test_a_customary_form_is_the_same_person(self, form):
        assert by_rules(f"{form} smiled.", "Tom Hale") == ({"Tom Hale"}, {})

    @pytest.mark.parametrize(("known", "other"), [("Mr. Bennet", "Mrs. Bennet"), ("Tom Hale", "Anna Hale")])
    def test_relatives_stay_apart(self, known, other):
        assert by_rules(f"{other} smiled.", known) == ({other}, {})

    def test_a_fuller_name_is_merged(self):
        assert by_rules("Mara Voss smiled.", "Mara")[1] == {"Mara is also called Mara Voss": True}

    @pytest.mark.parametrize(
        ("known", "other", "verb"),
        [("Tom Hale", "Mr. Hale", " smiled."), ("Hale", "Renn Hale", " smiled."), ("李明", "李公子", "笑了。")],
    )
    def test_a_likeness_is_only_proposed(self, known, other, verb):
        assert by_rules(other + verb, known)[1] == {f"{known} is also called {other}": False}

    def test_two_newcomers_are_not_joined_through_a_known_fred(self):
        assert not any(by_rules("Fred Smith nodded. Fred Jones laughed.", "Fred")[1].values())


def talk(*people):
    return "\n\n".join(f'"It is late," said {each}. Then {each} sat down, and {each} sighed.' for each in people)


class TestWithAModel:
    @pytest.mark.slow
    def test_it_merges_two_names_from_where_it_reads_them_as_one(self, book, server):
        finds(server, names=[name("Magpie", same_as="Mara Voss")])
        imported(book, talk("Mara Voss"), talk("Magpie", "Mara Voss"))

        assert entities(book) == {"Mara Voss": ("Character", "Magpie")}
        assert "Magpie" not in book.read("story/characters.yaml")
        assert [row["aliases"] for row in book.json("canon", "entities", "--at", 1)] == [[]]

    def test_its_merge_of_relatives_waits_and_a_description_becomes_no_alias(self, book, server):
        names = [name("Mrs. Bennet", same_as="Mr. Bennet"), name("the old man", same_as="Mr. Bennet")]
        finds(server, claim("old man limped", "Mr. Bennet limps", "the old man", "INJURED"), names=names)
        imported(book, f"{talk('Mr. Bennet', 'Mrs. Bennet')}\n\nAnd the old man limped.")

        assert standings(book) == {
            "Mr. Bennet is also called Mrs. Bennet": "auto_pending",
            "Mr. Bennet limps": "auto_approved",
        }
        assert set(entities(book)) == {"Mr. Bennet", "Mrs. Bennet"}

    @pytest.mark.slow
    def test_a_name_that_two_people_share_is_not_guessed(self, book, server):
        finds(server, claim("Fred died", "Fred is dead", "Fred", "status", value="dead"))
        imported(book, talk("Fred Smith", "Fred Jones"))
        edit(book, 1, "sat down", "sat down. Fred died")
        book.ok("sync")
        assert (standings(book), len(entities(book))) == ({"Fred is dead": "auto_pending"}, 2)

    @pytest.mark.slow
    def test_it_does_not_merge_again_what_the_author_split(self, book, server):
        finds(server, names=[name("Magpie", same_as="Mara Voss")])
        imported(book, talk("Magpie", "Mara Voss"), talk("Mara Voss")).ok("canon", "split", "Magpie")
        edit(book, 2, "sat down", "met Magpie")
        book.ok("sync")
        assert entities(book) == {"Mara Voss": ("Character",), "Magpie": ("Character",)}


class TestOverrulingAnImport:
    CHAPTERS = (talk("Tom Hale", "Saltby"), talk("Tom"), talk("Tom", "Saltby"))
    MERGE = "Tom Hale is also called Tom"

    @pytest.fixture
    def guessed(self, book, server):
        imported(book, *self.CHAPTERS, options=["--no-model"])
        assert entities(book) == {"Saltby": ("Character",), "Tom Hale": ("Character", "Tom")}
        finds(server, names=[name("Saltby", "Location")], withdraws=[self.MERGE])
        return book

    @pytest.mark.slow
    def test_a_wrong_merge_and_a_place_taken_for_a_person_are_put_right_throughout(self, guessed):
        guessed.ok("import", guessed.root.parent / "novel.md")

        assert entities(guessed) == {"Saltby": ("Location",), "Tom": ("Character",), "Tom Hale": ("Character",)}
        assert "Saltby" not in guessed.read("story/characters.yaml")
        seen = [fact["chapter"] for fact in guessed.json("canon", "facts") if fact["entity_name"] == "Tom Hale"]
        assert (seen, guessed.run("verify").code, guessed.json("status")["edited"]) == ([0, 1], 0, [])

    def test_reading_one_edit_corrects_the_chapters_that_were_not_read(self, guessed, server):
        edit(guessed, 3, "Saltby sighed", "Saltby lay in fog")
        guessed.ok("sync")

        assert len(server.seen("Extraction")) == 1
        assert entities(guessed) == {"Saltby": ("Location",), "Tom": ("Character",), "Tom Hale": ("Character",)}

    @pytest.mark.slow
    def test_the_authors_decisions_stand(self, guessed):
        guessed.ok("review", "approve", "--status", "all", "--relation", "ALSO_CALLED")
        (guessed.root / "story/characters.yaml").write_text("characters:\n  - name: Saltby\n    description: A cook.\n")
        guessed.ok("sync", "--no-model")
        guessed.ok("import", guessed.root.parent / "novel.md")

        assert entities(guessed) == {"Saltby": ("Character",), "Tom Hale": ("Character", "Tom")}
        assert "A cook." in guessed.read("story/characters.yaml")
