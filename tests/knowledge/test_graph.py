"""The conformance suite: what GraphService promises, on every backend."""

import itertools
import random
from contextlib import closing
from dataclasses import replace

import pytest

from core.errors import InputError
from core.knowledge.graph import GraphService
from core.knowledge.sqlite_graph import SQLiteGraphAdapter
from core.storage.database import Database
from core.story.facts import Entity, Fact
from core.story.position import END, START, Position
from core.story.relations import DESCRIBING, RELATIONS

pytest_plugins = ["tests.support.neo4j"]

MARA, TOM, ILSE, STRANGER = (Entity("Character", name) for name in ("Mara Voss", "Tom Hale", "Ilse", "the Stranger"))
KEY, OPENER = Entity("Item", "brass key"), Entity("Item", "the opener")
TOWN, MILL = Entity("Location", "Saltby"), Entity("Location", "the mill")
PLOT = Entity("Concept", "the plot")
MANY = 60
_serial = itertools.count()


def fact(subject, relation, other, chapter, scene=1, **details):
    target, value = (other, None) if isinstance(other, Entity) else (None, other)
    details = {"authority": "approved", **details}
    return Fact(f"f{next(_serial):06}", subject, relation, target, value, Position(chapter, scene), **details)


def people(count):
    return [Entity("Character", f"Extra {number}") for number in range(count)]


class Graph(GraphService):
    def __init__(self, adapter):
        super().__init__(adapter)
        self.adapter = adapter

    def tell(self, *facts):
        """Files each fact under its chapter, as a book does."""
        chapters = {}
        for each in facts:
            chapters.setdefault(each.position.chapter, []).append(each)
        self.adapter.write(chapters, drop=(), stamp=None)

    def drop(self, *chapters):
        self.adapter.write({}, drop=chapters, stamp=None)

    def says(self, *entities, at=END):
        return sorted(each.sentence for each in self.get_relevant_facts(entities, at))

    def state(self, character, at=END):
        return self.get_character_states([character], at)[character]


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    with closing(Database(tmp_path_factory.mktemp("graph") / "book.db")) as database:
        yield database


@pytest.fixture
def on_sqlite(database):
    adapter = SQLiteGraphAdapter(database)
    adapter.write({}, drop=None, stamp=None)
    return Graph(adapter)


@pytest.fixture
def on_neo4j(neo4j_server, tmp_path):
    from core.knowledge.neo4j_graph import open_neo4j

    with closing(open_neo4j(neo4j_server.variables, tmp_path)) as adapter:
        yield Graph(adapter)


@pytest.fixture(params=["sqlite", pytest.param("neo4j", marks=pytest.mark.slow)])
def graph(request):
    return request.getfixturevalue(f"on_{request.param}")


def test_a_reader_that_keeps_its_answers_sees_what_another_writes(on_sqlite, database):
    dice, ends = random.Random(1), {"OWNS": [KEY, OPENER], "LOCATED_IN": [TOWN, MILL], "LOVES": [TOM, ILSE]}
    for _ in range(25):
        writer, chapter, relation = Graph(SQLiteGraphAdapter(database)), dice.randint(1, 6), dice.choice(list(ends))
        if dice.random() < 0.2:
            writer.drop(chapter)
        else:
            writer.tell(fact(dice.choice([MARA, STRANGER]), relation, dice.choice(ends[relation]), chapter))
        for asked, at in itertools.product([(MARA,), (MARA, TOM), (KEY, STRANGER)], [Position(3), END]):
            assert on_sqlite.says(*asked, at=at) == Graph(SQLiteGraphAdapter(database)).says(*asked, at=at)
    assert on_sqlite.says(MARA)


class TestWriting:
    def test_an_empty_graph_answers_every_read(self, graph):
        assert (graph.get_entities(END), graph.get_facts(END), graph.says(MARA), graph.says()) == ({}, [], [], [])
        assert graph.get_neighbors(MARA.id, 3, at=END) == graph.get_history([MARA], DESCRIBING, END) == []
        assert graph.state(MARA).status is graph.get_names("Mara", END).resolve("Mara") is None

    def test_nodes_edges_and_facts_are_read_back_whole(self, graph):
        told = fact(MARA, "age", "31", 2, 3, paragraph=4, quote="She was 31.", flashback=True, story_time="spring")
        assert graph.add_node(ILSE) == ILSE.id
        edge_id = graph.add_edge(MARA.id, "OWNS", KEY.id, Position(1, 2))
        assert graph.add_fact(told) == told.id

        assert list(graph.get_entities(END)) == [ILSE, MARA, KEY]
        edge = Fact(edge_id, MARA, "OWNS", KEY, None, Position(1, 2))
        assert graph.get_history([MARA], DESCRIBING, END) == [edge, told]

    def test_writing_twice_is_writing_once(self, graph):
        death = fact(TOM, "status", "dead", 1)
        for _ in range(2):
            graph.add_node(TOM)
            graph.add_edge(TOM.id, "OWNS", KEY.id)
            graph.tell(death, death)
        assert len(graph.get_history([TOM], list(RELATIONS), END)) == 3

    def test_a_fact_replaces_the_one_with_its_id(self, graph):
        first = fact(TOM, "OWNS", KEY, 1)
        second = replace(first, subject=MARA, relation="status", target=None, value="dead", position=Position(2, 1))
        graph.tell(first)
        graph.tell(second)
        graph.drop(1)
        assert (graph.get_facts(END), list(graph.get_entities(END))) == ([second], [MARA])

    def test_the_stamp_stays_until_a_write_gives_another(self, graph):
        graph.adapter.write({1: [fact(TOM, "OWNS", KEY, 1)]}, drop=(), stamp="a:1")
        graph.add_node(MARA)
        assert graph.adapter.stamp() == "a:1"
        graph.adapter.write({1: [fact(ILSE, "age", "9", 1)]}, drop=None, stamp="a:2")
        assert (graph.adapter.stamp(), list(graph.get_entities(END))) == ("a:2", [ILSE])

    def test_what_is_not_a_fact_is_refused(self, graph):
        for bad in (
            fact(TOM, "EATS", None, 1),
            fact(TOM, "--", KEY, 1),
            fact(TOM, "OWNS", "key", 1),
            fact(TOM, "status", KEY, 1),
        ):
            with pytest.raises(InputError, match=bad.relation):
                graph.add_fact(bad)
        with pytest.raises(InputError, match="not a node id"):
            graph.add_edge("Tom", "OWNS", KEY.id)
        with pytest.raises(InputError, match="not a node id"):
            graph.get_neighbors("Tom", at=END)
        assert graph.get_entities(END) == {}

    def test_any_text_is_only_text(self, graph):
        names = ['O\'Neil "Red" \\u0027', "x'}) DETACH DELETE n //", "'); DROP TABLE kg_edges; --", "$book :at {0} `%`"]
        names += ["李明", "Item: the: sequel", "two\nlines\t\x07", "🜲 Ærø", "1", "null"]
        told = [
            fact(Entity("Character", name), relation, other, 1, quote=f"{name}\0.", story_time=name)
            for name in names
            for relation, other in (("occupation", name), ("OWNS", Entity("Item", name)))
        ]
        graph.tell(*told)

        assert graph.get_facts(END) == told
        for name in names:
            person = Entity("Character", name)
            assert graph.get_neighbors(person.id, at=END) == [Entity("Item", name)]
            assert graph.says(person) == [f"{name} has {name}", f"{name} works as {name}"]
        assert graph.get_names("他看见李明走了。", END).resolve("李明") == Entity("Character", "李明")


class TestNeighbors:
    def test_depth_goes_both_ways_nearest_first_and_ends_in_a_circle(self, graph):
        graph.tell(
            fact(MARA, "SIBLING_OF", TOM, 1),
            fact(TOM, "LOCATED_IN", TOWN, 1),
            fact(ILSE, "LOCATED_IN", TOWN, 1),
            fact(ILSE, "OWNS", KEY, 1),
            fact(KEY, "LOCATED_IN", TOWN, 1),
        )
        found = [graph.get_neighbors(MARA.id, depth, at=END) for depth in (0, 1, 2, 10**9)]
        assert found == [[], [TOM], [TOM, TOWN], [TOM, TOWN, ILSE, KEY]]

    def test_only_ties_that_hold_are_followed_and_an_alias_is_no_neighbor(self, graph):
        graph.tell(fact(STRANGER, "OWNS", KEY, 1), fact(TOM, "ALSO_CALLED", STRANGER, 2), fact(TOM, "LOST", KEY, 3))
        found = [graph.get_neighbors(KEY.id, 2, at=Position(chapter)) for chapter in range(4)]
        assert found == [[], [STRANGER], [TOM], []]
        assert graph.get_neighbors(STRANGER.id, at=Position(2)) == [KEY]


class TestPositions:
    def test_no_read_sees_a_later_scene(self, graph):
        graph.tell(fact(MARA, "age", "31", 1), fact(MARA, "OWNS", KEY, 2, 2), fact(TOM, "status", "dead", 2, 2))
        before, after = Position(2, 1), Position(2, 2)

        assert graph.get_entities(START) == {}
        assert list(graph.get_entities(before)) == [MARA]
        assert graph.says(MARA, TOM, KEY, at=before) == ["Mara Voss is aged 31"]
        assert len(graph.get_facts(before)) == len(graph.get_history([MARA, TOM], DESCRIBING, before)) == 1
        assert graph.get_neighbors(MARA.id, at=before) == []
        assert [graph.state(TOM, at).status for at in (before, after)] == [None, "dead"]
        assert [graph.get_names("Tom came.", at).resolve("Tom") for at in (before, after)] == [None, TOM]

    def test_an_alias_is_known_from_where_it_is_revealed(self, graph):
        graph.tell(
            fact(TOM, "OWNS", KEY, 1), fact(STRANGER, "status", "dead", 2), fact(TOM, "ALSO_CALLED", STRANGER, 3)
        )
        before = Position(2)

        assert graph.get_entities(before) == {TOM: [], STRANGER: [], KEY: []}
        assert graph.get_names("the Stranger", before).canonical(STRANGER) == STRANGER
        assert (graph.state(TOM, before).status, graph.state(TOM, before).aliases) == (None, ())
        assert graph.get_entities(END) == {TOM: ["the Stranger"], KEY: []}
        assert graph.get_names("the Stranger", END).canonical(STRANGER) == TOM
        assert (graph.state(STRANGER).entity, graph.state(TOM).aliases) == (TOM, ("the Stranger",))
        assert graph.says(STRANGER) == graph.says(TOM) == ["Tom Hale has brass key", "Tom Hale is dead"]
        assert [each.subject for each in graph.get_history([TOM], DESCRIBING, END)] == [TOM, STRANGER]

    def test_aliases_chain_even_in_a_circle_and_a_pending_one_merges_nothing(self, graph):
        ghost = Entity("Character", "Ghost")
        graph.tell(
            fact(TOM, "ALSO_CALLED", STRANGER, 1),
            fact(STRANGER, "ALSO_CALLED", ghost, 2),
            fact(ghost, "ALSO_CALLED", TOM, 3),
            fact(MARA, "ALSO_CALLED", ghost, 3, authority="pending"),
        )
        assert graph.get_entities(END) == {MARA: [], TOM: ["Ghost", "the Stranger"]}
        graph.drop(1, 3)
        assert graph.get_entities(END) == {STRANGER: ["Ghost"]}

    def test_a_state_says_who_knows_what_and_from_when(self, graph):
        graph.tell(
            fact(MARA, "KNOWS_ABOUT", PLOT, 2),
            fact(MARA, "KNOWS_ABOUT", PLOT, 4),
            fact(MARA, "LOCATED_IN", TOWN, 1),
            fact(MARA, "OWNS", KEY, 1),
            fact(TOM, "KNOWS_ABOUT", PLOT, 3, authority="pending"),
        )
        mara, tom = graph.get_character_states([MARA, TOM], END).values()
        assert (mara.knows, mara.location, mara.items) == ({"the plot": Position(2, 1)}, "Saltby", ("brass key",))
        assert (tom.knows, len(tom.facts)) == ({}, 1)


class TestEnding:
    def test_a_later_fact_ends_an_earlier_and_dropping_it_reopens_that(self, graph):
        graph.tell(fact(MARA, "LOCATED_IN", TOWN, 1), fact(MARA, "LOCATED_IN", MILL, 2))
        graph.tell(fact(MARA, "LOVES", TOM, 1), fact(MARA, "HATES", TOM, 2), fact(TOM, "LOVES", MARA, 1))
        first = ["Mara Voss loves Tom Hale", "Mara Voss was last in Saltby", "Tom Hale loves Mara Voss"]

        assert graph.says(MARA) == ["Mara Voss hates Tom Hale", "Mara Voss was last in the mill", first[2]]
        assert graph.says(MARA, at=Position(1)) == first
        assert len(graph.get_history([MARA], DESCRIBING, END)) == 5
        graph.drop(2)
        assert graph.says(MARA) == first
        assert MILL not in graph.get_entities(END)

    def test_a_fact_is_ended_at_its_far_end_under_any_name(self, graph):
        graph.tell(fact(MARA, "OWNS", KEY, 1), fact(TOM, "LOCATED_IN", TOWN, 1))
        graph.tell(fact(ILSE, "OWNS", OPENER, 2), fact(STRANGER, "LOCATED_IN", MILL, 2))
        graph.tell(fact(KEY, "ALSO_CALLED", OPENER, 3), fact(TOM, "ALSO_CALLED", STRANGER, 3))

        assert graph.says(MARA, TOWN, at=Position(2)) == ["Mara Voss has brass key", "Tom Hale was last in Saltby"]
        assert (graph.says(MARA, TOWN), graph.state(MARA).items) == ([], ())

    def test_a_loss_ends_only_the_losers_hold(self, graph):
        graph.tell(fact(TOM, "OWNS", KEY, 1), fact(MARA, "OWNS", KEY, 2), fact(TOM, "LOST", KEY, 3))
        graph.tell(fact(MARA, "LOST", KEY, 4), fact(TOM, "OWNS", KEY, 5), fact(TOM, "LOST", KEY, 5))

        assert [graph.state(MARA, Position(chapter)).items for chapter in (3, 4)] == [("brass key",), ()]
        assert graph.says(KEY) == ["Tom Hale has brass key"]

    def test_a_trait_keeps_its_first_statement_and_a_mutual_tie_is_one_fact(self, graph):
        graph.tell(fact(MARA, "eye_colour", "green", 1), fact(MARA, "MARRIED_TO", TOM, 1))
        graph.tell(*(fact(MARA, "eye_colour", "grey", 2 + n) for n in range(MANY)), fact(TOM, "MARRIED_TO", MARA, 2))
        assert graph.says(MARA) == ["Mara Voss has green eyes", "Mara Voss is married to Tom Hale"]

    def test_a_pending_fact_ends_nothing(self, graph):
        graph.tell(fact(TOM, "status", "alive", 1), fact(TOM, "status", "dead", 2, authority="pending"))
        graph.tell(fact(TOM, "OWNS", KEY, 1), fact(MARA, "OWNS", KEY, 2, authority="pending"))

        assert graph.says(TOM) == ["Tom Hale has brass key", "Tom Hale is alive", "Tom Hale is dead"]
        assert (graph.state(TOM).status, graph.state(TOM).items, graph.state(MARA).items) == ("alive", (KEY.name,), ())
        graph.tell(fact(TOM, "status", "alive", 3))
        assert "Tom Hale is dead" not in graph.says(TOM)

    def test_a_flashback_never_ends_a_fact_of_the_present(self, graph):
        graph.tell(fact(TOM, "status", "dead", 1), fact(TOM, "status", "alive", 2, flashback=True, authority="author"))
        graph.tell(fact(MARA, "OWNS", KEY, 1), fact(TOM, "OWNS", KEY, 2, flashback=True))
        assert graph.says(TOM, MARA) == ["Mara Voss has brass key", "Tom Hale is dead"]

    def test_of_what_flashbacks_tell_a_death_lasts_and_a_place_does_not(self, graph):
        past = [("status", "dead", 1), ("status", "alive", 2), ("LOCATED_IN", TOWN, 2), ("OWNS", KEY, 2)]
        graph.tell(*(fact(TOM, *each, flashback=True) for each in past))
        state = graph.state(TOM)
        assert (state.status, state.location, state.items, len(state.facts)) == ("dead", None, (), 3)

    def test_the_author_outranks_the_text_and_the_story_still_moves_on(self, graph):
        graph.tell(fact(MARA, "eye_colour", "green", 1), fact(MARA, "eye_colour", "grey", 2, authority="author"))
        graph.tell(fact(MARA, "status", "alive", 2, authority="author"), fact(MARA, "status", "dead", 2, paragraph=9))
        graph.tell(fact(MARA, "eye_colour", "blue", 3), fact(MARA, "status", "dead", 3))

        assert graph.says(MARA, at=Position(2)) == ["Mara Voss has grey eyes", "Mara Voss is alive"]
        assert graph.says(MARA) == ["Mara Voss has grey eyes", "Mara Voss is dead"]


class TestFreeFacts:
    def test_any_relation_is_kept_whole_and_found_by_its_name(self, graph):
        graph.add_edge(MARA.id, "owes money to", TOM.id, Position(1, 1))
        hurt = fact(MARA, "INJURED", "left hand", 2, statement="Mara's left hand is cut", key="k", ends=("a", "b"))
        graph.add_fact(hurt)

        assert graph.says(MARA) == ["Mara Voss owes money to Tom Hale", "Mara's left hand is cut"]
        assert graph.get_history([MARA], ["INJURED"], END) == [hurt]
        assert graph.get_neighbors(TOM.id, at=END) == [MARA]

    def test_a_fact_ends_those_that_it_names_though_it_is_about_another(self, graph):
        debt = fact(MARA, "OWES", TOM, 1, statement="Mara owes Tom ten crowns")
        graph.tell(debt, fact(ILSE, "PAID", "it", 2, ends=(debt.keyed(),)))

        assert (graph.says(MARA, at=Position(1)), graph.says(MARA)) == ([debt.statement], [])
        graph.drop(2)
        assert graph.says(MARA) == [debt.statement]

    @pytest.mark.parametrize(
        "doubt", [{"told": "claimed"}, {"told": "dreamt"}, {"authority": "pending"}, {"flashback": True}], ids=str
    )
    def test_only_a_confirmed_narrated_fact_of_the_present_ends_one(self, graph, doubt):
        debt = fact(MARA, "OWES", TOM, 1)
        graph.tell(debt, fact(ILSE, "PAID", "it", 2, ends=(debt.keyed(),), **doubt))
        assert graph.says(MARA) == [debt.sentence]

    def test_an_ending_revives_nothing_that_the_ended_fact_had_replaced(self, graph):
        held, red = fact(TOM, "OWNS", KEY, 2), fact(MARA, "hair_colour", "red", 1)
        graph.tell(fact(MARA, "OWNS", KEY, 1), held, red, fact(MARA, "hair_colour", "brown", 2))
        graph.tell(fact(KEY, "HAPPENED", "melted", 3, ends=(held.keyed(),)))
        graph.tell(fact(MARA, "hair_colour", "black", 3, ends=(red.keyed(),)))
        assert graph.says(MARA, TOM) == ["Mara Voss has black hair"]

    def test_a_lie_is_marked_and_counts_for_nothing(self, graph):
        lie = {"told": "claimed", "told_by": "Ilse"}
        graph.tell(fact(TOM, "OWNS", KEY, 1), fact(TOM, "status", "dead", 2, **lie), fact(MARA, "OWNS", KEY, 2, **lie))

        assert graph.says(TOM) == ["Tom Hale has brass key", "Tom Hale is dead (claimed by Ilse)"]
        assert (graph.state(TOM).status, graph.state(MARA).items) == (None, ())
        assert graph.get_history([TOM], ["status"], END) == graph.get_neighbors(MARA.id, at=END) == []

    def test_a_read_is_bounded_however_many_relations_there_are(self, graph):
        graph.tell(fact(MARA, "PROMISED", TOM, 1), *(fact(MARA, f"R{n}", "so", 2 + n) for n in range(500)))
        found = graph.get_relevant_facts([MARA, TOM], END)
        assert len(found) < 250
        assert found[-1].relation == "PROMISED"

    def test_what_rules_derived_ends_no_fact_of_the_authors(self, graph):
        graph.tell(fact(TOM, "status", "alive", 1, authority="author"), fact(TOM, "status", "dead", 2, by_rules=True))
        assert graph.state(TOM).status == "alive"
        assert [(f.value, f.confirmed) for f in graph.get_relevant_facts([TOM], END)] == [
            ("alive", True),
            ("dead", False),
        ]


class TestBoundedReads:
    def test_only_the_latest_ties_are_read_and_state_comes_first(self, graph):
        children = people(MANY)
        graph.tell(
            fact(MARA, "status", "dead", 1), *(fact(MARA, "PARENT_OF", c, 2 + n) for n, c in enumerate(children))
        )

        found = graph.get_relevant_facts([MARA], END)
        assert (found[0].value, found[1].target) == ("dead", children[-1])
        assert len(found) == len(graph.get_history([MARA], DESCRIBING, END)) < MANY / 2
        assert len(graph.state(MARA).facts) == MANY + 1

    @pytest.mark.parametrize("doubt", [{"authority": "pending"}, {"flashback": True}], ids=["pending", "flashback"])
    def test_doubtful_facts_crowd_out_neither_a_death_nor_an_ending(self, graph, doubt):
        graph.tell(fact(TOM, "status", "dead", 2), fact(MARA, "OWNS", KEY, 1), fact(ILSE, "OWNS", KEY, 2))
        graph.tell(*(fact(TOM, "status", "alive", 3 + n, **doubt) for n in range(MANY)))
        graph.tell(*(fact(STRANGER, "OWNS", KEY, 3 + n, **doubt) for n in range(MANY)))

        assert graph.get_relevant_facts([TOM], END)[0].value == "dead"
        assert graph.get_history([TOM], ["status"], END)[0].value == "dead"
        assert graph.says(MARA) == []

    def test_a_crowded_scene_is_read_whole(self, graph):
        graph.tell(
            fact(TOM, "status", "dead", 1, paragraph=99), *(fact(TOM, "status", "alive", 1) for _ in range(MANY))
        )
        assert graph.says(TOM) == ["Tom Hale is dead"]

    def test_the_authors_word_on_a_trait_is_found_among_many_mentions(self, graph):
        graph.tell(fact(MARA, "eye_colour", "blue", 9, authority="author"))
        graph.tell(*(fact(MARA, "eye_colour", "grey", 1 + n) for n in range(MANY)))

        assert graph.says(MARA) == ["Mara Voss has blue eyes"]
        history = graph.get_history([MARA], DESCRIBING, END)
        assert [each.position.chapter for each in history[:2]] == [1, 9]
        assert len(history) < MANY / 2

    def test_an_ending_beyond_the_bound_still_counts(self, graph):
        graph.tell(fact(MARA, "LOVES", TOM, 1), fact(MARA, "HATES", TOM, 2))
        graph.tell(*(fact(MARA, "HATES", other, 3 + n) for n, other in enumerate(people(MANY))))
        assert "Mara Voss loves Tom Hale" not in graph.says(MARA)

    def test_an_old_tie_is_found_when_both_ends_are_asked_about(self, graph):
        graph.tell(fact(MARA, "PARENT_OF", TOM, 1))
        others = list(enumerate(people(MANY), 2))
        graph.tell(*(fact(a, "PARENT_OF", b, n) for n, other in others for a, b in ((MARA, other), (other, TOM))))
        assert graph.get_relevant_facts([MARA, TOM], END)[0].sentence == "Mara Voss is a parent of Tom Hale"


def random_story(seed):
    """Few enough entities that the bound on reads is often passed."""
    dice = random.Random(seed)
    cast = {"Character": [MARA, TOM, ILSE, STRANGER, *people(2)], "Item": [KEY, OPENER], "Location": [TOWN, MILL]}
    cast["Concept"] = [PLOT]
    relations = [name for name in DESCRIBING if name in RELATIONS.keys() - {"MEMBER_OF", "CAUSES"}] + [
        "OWNS",
        "LOST",
        "LOVES",
        "HATES",
    ] * 4

    def one(types):
        choices = [entity for kind in types for entity in cast.get(kind, ())]
        return dice.choices(choices, [1 / (rank + 1) ** 2 for rank in range(len(choices))])[0]

    def details():
        authority = dice.choices(["approved", "pending", "author"], [7, 2, 1])[0]
        return {"authority": authority, "flashback": dice.random() < 0.15, "paragraph": dice.randint(1, 3)}

    told = []
    for name in dice.choices(relations, k=1_500):
        relation = RELATIONS[name]
        other = one(relation.targets) if relation.targets else dice.choice(["dead", "alive", "grey"])
        told.append(fact(one(relation.subjects), name, other, dice.randint(1, 30), dice.randint(1, 3), **details()))
    for number in range(150):
        said = {"statement": f"Statement {number}", "told": dice.choice(["narrated", "narrated", "claimed"])}
        ends = tuple(each.keyed() for each in dice.sample(told[-40:], dice.randint(0, 1)))
        other = dice.choice([one(cast), "so"])
        told.append(fact(one(cast), "FEARS", other, dice.randint(1, 30), ends=ends, **said, **details()))
    for first, second in ((TOM, STRANGER), (OPENER, KEY), (STRANGER, people(1)[0])):
        told.append(fact(first, "ALSO_CALLED", second, dice.randint(5, 30), **details()))
    everyone = [entity for group in cast.values() for entity in group]
    return told, [(dice.sample(everyone, dice.randint(1, 3)), Position(chapter, 2)) for chapter in range(2, 34, 5)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_a_bounded_read_says_only_what_the_whole_graph_says(graph, seed):
    told, questions = random_story(seed)
    graph.tell(*told)
    for asked, at in questions:
        roots = set(graph.get_identities(asked, at).values())
        whole = {
            each
            for each in graph.get_facts(at)
            if each.filed_under in DESCRIBING and roots & {each.subject, each.target}
        }
        own = {each for each in whole if each.subject in roots and (each.target is None or each.target in roots)}
        assert own <= set(graph.get_relevant_facts(asked, at)) <= whole
        assert {each for state in graph.get_character_states(asked, at).values() for each in state.facts} == whole


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3, 5))
def test_the_backends_give_identical_answers(on_sqlite, on_neo4j, seed):
    told, questions = random_story(seed)

    def answers(graph):
        graph.tell(*told)
        graph.drop(4, 17)
        graph.tell(*(replace(each, position=Position(17, 1), authority="pending") for each in told[::50]))
        for asked, at in questions:
            yield graph.get_relevant_facts(asked, at)
            yield graph.get_history(asked, DESCRIBING, at)
            yield graph.get_character_states(asked, at)
            yield graph.get_neighbors(asked[0].id, 2, at=at)
            yield graph.get_names(" and ".join(entity.name for entity in asked), at).identities
            yield graph.get_entities(at), graph.get_facts(at)

    assert list(answers(on_neo4j)) == list(answers(on_sqlite))
