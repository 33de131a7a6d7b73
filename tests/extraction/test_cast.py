"""The cast and who appears where, found without a model."""

import pytest

from core.config import CanonSettings
from core.extraction.cast import BookCast, find_cast
from core.knowledge.confidence import SURE
from core.knowledge.fact_validity import canonical_entities
from core.story.chapter import Chapter, Scene
from core.story.facts import Proposal
from core.story.relations import ALSO_CALLED, APPEARS_IN


def book(*texts: str) -> list[Chapter]:
    """A chapter of one scene for each text, and a paragraph for each line."""
    scenes = ("\n\n".join(line.strip() for line in text.strip().splitlines()) for text in texts)
    return [Chapter(10 + n, n, (Scene(f"s{n}", 1, text),)) for n, text in enumerate(scenes, 1)]


def read(*texts: str) -> BookCast:
    return find_cast(book(*texts))


def proposed(reading: BookCast, relation: str) -> list[Proposal]:
    return [found for chapter in reading.proposals.values() for found in chapter if found.relation_type == relation]


def people(reading: BookCast, until: int = 99) -> set[frozenset[str]]:
    """The groups of names that confirmed proposals join, by the end of a chapter."""
    found = (proposal for chapter in reading.proposals.values() for proposal in chapter)
    facts = [p.as_fact(p.chapter_id - 10, "approved") for p in found if p.confidence >= SURE]
    facts = [fact for fact in facts if fact.position.chapter <= until]
    roots = canonical_entities((fact.subject for fact in facts), facts)
    return {frozenset(name.name for name in roots if roots[name] == root) for root in roots.values()}


def groups(*listed: str) -> set[frozenset[str]]:
    return {frozenset(names.split("/")) for names in listed}


FAMILY = """
    Mr. Thorne came home from Saltby on Monday, and Mrs. Thorne met him at the gate.
    "Where is Meg?" asked Mr. Thorne.
    "In the orchard," said Mrs. Thorne.
    Margaret Thorne ran in. She had green eyes. Margaret kissed Mrs. Thorne.
    "You are late, Meg," said Mr. Thorne.
    "I was reading," said Margaret. "Has Captain Orrin written?"
    "Miss Thorne must be patient," he said. "The Petrel lay at Saltby all week."
"""


def test_titles_part_a_family_and_short_names_find_their_owner():
    assert people(read(FAMILY)) == groups("Mr. Thorne", "Mrs. Thorne", "Margaret Thorne/Margaret/Meg/Miss Thorne")


def test_a_wife_who_bears_her_husbands_name_may_not_be_the_plain_mrs():
    reading = read('Mrs. John Pike smiled. "Tea?" said Mrs. John Pike.', '"It is late," said Mrs. Pike.')
    assert people(reading) == groups("Mrs. John Pike", "Mrs. Pike")
    assert [CanonSettings().review_from <= found.confidence < SURE for found in proposed(reading, ALSO_CALLED)] == [
        True
    ]


def test_a_surname_on_a_signboard_is_no_one_persons_alias():
    shop = """
        "Good day," said Amos Pike. Amos Pike bowed. "Come in," said Amos Pike.
        "We heard of you from Pike, at the yard, and came by Pike's wharf."
    """
    assert people(read(shop, '"He is out," said Mrs. Pike.')) == groups("Amos Pike", "Mrs. Pike")
    assert people(read(shop)) == groups("Amos Pike/Pike")


def test_those_only_spoken_of_are_not_present():
    reading = read(FAMILY, "Captain Orrin smiled. He thought of Margaret.")
    assert reading.cast[0] == "Margaret Thorne"
    assert reading.speakers == {"s1": ["Mr. Thorne", "Mrs. Thorne", "Margaret Thorne"], "s2": []}
    assert set(reading.present["s1"]) == {"Mr. Thorne", "Mrs. Thorne", "Margaret Thorne"}
    assert reading.present["s2"] == ["Captain Orrin"]


def test_every_proposal_is_located_and_has_its_own_id():
    chapters = book(FAMILY, "Rain fell.", FAMILY)
    reading = find_cast(chapters)
    assert list(reading.proposals) == [11, 12, 13]
    for chapter in chapters:
        for found in reading.proposals[chapter.id]:
            assert found.evidence_quote in chapter.scenes[found.scene - 1].paragraphs[found.paragraph - 1]
    ids = [found.id for chapter in reading.proposals.values() for found in chapter]
    assert len(ids) == len(set(ids))
    appearances = [(found.entity_name, found.value) for found in proposed(reading, APPEARS_IN)]
    assert sorted(appearances) == sorted((name, f"scene s{n}") for name in reading.cast for n in (1, 3))
    assert find_cast(chapters) == reading


@pytest.mark.parametrize("texts", [(), ("",), ("...",), ("Rain fell on the roof.",), ("下雨了。",), ("A",)])
def test_a_book_without_people_has_no_cast(texts):
    reading = read(*texts)
    assert reading.cast == []
    assert all(found == [] for found in reading.proposals.values())


def test_a_name_that_is_also_a_word():
    reading = read('"Will you come?" asked Rose. The sun rose.\n"Perhaps I will," said Will.', "Will it rain?")
    assert set(reading.cast) == {"Rose", "Will"}
    assert reading.proposals[12] == []


def test_names_from_no_list_and_single_quotes():
    reading = read("""
        Zyra Okonkwo-Hale leaned on the rail above Port Ansel.
        ‘We sail at dawn,’ Zyra said.
        ‘Not in this wind,’ Ébrel said. He lived in Port Ansel.
    """)
    assert people(reading) == groups("Zyra Okonkwo-Hale/Zyra", "Ébrel")


def test_characters_who_have_only_a_description():
    reading = read("""
        "Tea?" said the Grey Heron.
        "No," said the old gentleman.
        "Cake, then," said the Heron.
        "Never," said the old gentleman.
        "Hush," said the other.
    """)
    assert people(reading) == groups("the Grey Heron/the Heron", "the old gentleman")


def test_a_named_persons_trade_is_no_second_person():
    reading = read("""
        Mr. Gall, the verger, sat down.
        "Cold," said the verger.
        "Very," said Hannah.
        "And wet," said the verger.
    """)
    assert people(reading) == groups("Mr. Gall", "Hannah")
    assert reading.speakers["s1"] == ["Mr. Gall", "Hannah"]


def test_the_narrator_is_whoever_answers_as_i():
    talk = '"Look here, {}," said Corvin.\n"I see it," said I.\n"And this, {}?" Corvin asked.\n"That too," I said.'
    reading = read(talk.format("Pell", "Pell"), "I walked home alone.")
    assert people(reading) == groups("Corvin", "Pell")
    assert set(reading.speakers["s1"]) == {"Corvin", "Pell"}
    assert reading.present["s2"] == ["Pell"]
    assert set(read(talk.format("man", "man")).cast) == {"Corvin", "the narrator"}


def test_an_unmasking_is_not_given_away():
    reading = read(
        '"Stand," said the Fox. The Fox laughed.',
        '"Good morning," said Edwin Marsh. Edwin bowed.',
        "The mask fell. The Fox was none other than Edwin Marsh.",
    )
    assert people(reading, until=2) == groups("the Fox", "Edwin Marsh/Edwin")
    assert people(reading) == groups("the Fox/Edwin Marsh/Edwin")


def test_an_alias_waits_until_both_names_are_used():
    reading = read("Tilde nodded. Tilde sat. Tilde smiled.", "Tilde Varga signed the book. Tilde sighed.")
    (link,) = proposed(reading, ALSO_CALLED)
    assert (link.entity_name, link.target_entity, link.chapter_id) == ("Tilde", "Tilde Varga", 12)


def test_a_doubtful_alias_is_left_for_review():
    reading = read("Henry smiled. Henry sat down.", "Harry laughed. Harry walked on.")
    (link,) = proposed(reading, ALSO_CALLED)
    assert CanonSettings().review_from <= link.confidence < SURE
    assert people(reading) == groups("Henry", "Harry")


def test_a_shared_surname_means_whoever_is_in_the_scene():
    reading = read('Hugh Dray sat down.\n"Well," said Dray.', 'Simon Dray sat down.\n"No," said Dray.')
    assert people(reading) == groups("Hugh Dray", "Simon Dray")
    assert reading.speakers == {"s1": ["Hugh Dray"], "s2": ["Simon Dray"]}


def test_a_bride_keeps_her_identity():
    reading = read(
        "Miss Ames and Mr. Rudd walked out. Mr. Rudd smiled at Miss Ames. Miss Ames laughed with Mr. Rudd.",
        '"Wipe your boots," said Mrs. Rudd, a month after the wedding.\n"Yes, dear," said Mr. Rudd.',
    )
    assert people(reading) == groups("Miss Ames/Mrs. Rudd", "Mr. Rudd")
    assert people(reading, until=1) == groups("Miss Ames", "Mr. Rudd")


def test_nothing_but_names_and_appearances_is_derived():
    reading = read("Ivo smiled. Ivo had grey eyes. Ivo was sixty years old.", "Ivo lost the key. Ivo died that night.")
    assert {found.relation_type for chapter in reading.proposals.values() for found in chapter} == {APPEARS_IN}


def test_modern_chinese():
    reading = read(
        "林晓月推开门，马上看见了周明。\n“你来了。”周明低声说。\n晓月笑道：“我从北京来。”",
        "那年冬天，周明去世了。林晓月哭了。",
    )
    assert people(reading) == groups("林晓月/晓月", "周明")
    assert set(reading.speakers["s1"]) == {"林晓月", "周明"}


def test_classical_chinese():
    reading = read(
        "有一人姓沈，名岳，字子山。沈岳引兵出城，正遇韩通。\n通曰：“来者何人？”\n子山大笑曰：“取汝首者也。”",
        "韩通拍马来迎。战不三合，沈岳斩韩通于马下。",
    )
    assert people(reading) == groups("沈岳/子山", "韩通")
    assert set(reading.speakers["s1"]) == {"沈岳", "韩通"}


def test_a_gesture_shows_who_speaks():
    reading = read('Nessa shrugged. "Leave it."\n"Why?" he asked. Ivo frowned.')
    assert reading.speakers["s1"] == ["Nessa"]
    assert reading.present["s1"] == ["Nessa", "Ivo"]


def test_surnames_with_particles():
    reading = read('Then d’Arlan bowed to Hugo van Reyn.\n"Sir," said d’Arlan.\n"Sir," said Van Reyn.')
    assert people(reading) == groups("d’Arlan", "Hugo van Reyn/Van Reyn")


def test_a_dead_mother_is_not_her_daughter():
    reading = read('Mrs. Lorne died in the spring. Clara Lorne wept.\n"I shall stay," said Clara.')
    assert people(reading) == groups("Mrs. Lorne", "Clara Lorne/Clara")


@pytest.mark.parametrize("titled", ["Mrs. Pike", "Miss Pike"])
def test_a_titled_surname_with_no_sign_of_a_second_bearer_is_the_same_person(titled):
    reading = read('"Sit," said Edith Pike.', "Edith Pike died.", f"{titled} opened the door.")
    assert people(reading) == groups(f"Edith Pike/{titled}")


@pytest.mark.parametrize(
    ("first", "titled"),
    [
        ('"Sit," said Edith Pike to her mother.', "Mrs. Pike"),
        ('"Sit," said Edith Pike. The Pikes were early risers.', "Mrs. Pike"),
        ('"Sit," said Edith Pike.\n"No," said Mr. Pike.', "Mrs. Pike"),
        ("Edith Pike died. Mrs. Pike wept.", "Mrs. Pike"),
        ('"Sit," said Edith Pike to her sister.', "Miss Pike"),
        ('"Sit," said Amos Pike to his father.', "Mr. Pike"),
    ],
)
def test_a_titled_surname_may_be_a_relatives_if_the_text_gives_a_sign(first, titled):
    assert frozenset([titled]) in people(read(first, f"{titled} opened the door."))


def test_one_man_may_be_tagged_with_and_without_his_title():
    reading = read('"Sit," said Dr. Pike.\n"Well?" said Pike.\n"Go on," said Dr. Pike.\n"Now," said Pike.')
    assert people(reading) == groups("Dr. Pike/Pike")


@pytest.mark.parametrize("given", ["Earl", "Duke", "King", "Prince", "Major", "Bishop"])
def test_a_title_may_be_a_given_name(given):
    reading = read(f"""
        {given} Tolliver stacked the crates.
        Across the yard Owen Tolliver waited.
        "Lend a hand," said {given}.
        "In a minute," said Owen.
    """)
    assert people(reading) == groups(f"{given} Tolliver/{given}", "Owen Tolliver/Owen")


@pytest.mark.parametrize(
    ("text", "cast"),
    [
        ("Duke Tolliver smiled.\nOwen Tolliver laughed.", ["Duke Tolliver", "Owen Tolliver"]),
        ("Dr. Tolliver smiled. His brother Owen Tolliver laughed.", ["Dr. Tolliver", "Owen Tolliver"]),
        ('Duke Orsin smiled.\n"Rise," said the Duke.\n"Go," said the Duke.', ["Duke Orsin/the Duke"]),
        ("King Aldous smiled. Aldous sat down.", ["King Aldous/Aldous"]),
    ],
)
def test_a_title_joins_two_names_only_if_nothing_casts_doubt(text, cast):
    assert people(read(text)) == groups(*cast)


@pytest.mark.parametrize(
    "text",
    [
        "Pier Four looked deserted. Pier Six waited in the fog. She shivered.",
        "Ward Twenty-One slept. Ward Twenty-One Annex woke at six.",
        'Sector Gamma felt wrong.\n"Gamma," said Nessa. "Try Gamma, then Nine."',
        "Engine One died at noon, and Engine Two took the load.",
        "Third Deck waited. Second Lock waited.",
        "Blackmoor looked empty.",
    ],
)
def test_numbered_things_are_no_people(text):
    assert people(read(f'"Report," said Nessa.\n{text}')) == groups("Nessa")


def test_a_numbered_name_that_speaks_is_a_person():
    reading = read("""
        "Ready," said Unit One.
        "Ready," said Unit Nine. Bay Nine looked empty, and Unit Ten waited in its crate.
        Agent Six nodded.
    """)
    assert people(reading) == groups("Unit One", "Unit Nine", "Agent Six")


@pytest.mark.parametrize("manner", ["冷然", "郑重", "安然", "温言", "高亢", "宁定", "乐呵呵", "凄楚", "严正"])
def test_a_chinese_word_of_manner_is_nobody(manner):
    reading = read(f"沈青禾说：“坐。”\n她放下碗，{manner}道：“吃吧。”\n沈青禾看着窗外，{manner}说：“下雨了。”")
    assert reading.cast == ["沈青禾"]


@pytest.mark.parametrize("name", ["郑重", "安然", "周明", "李安然"])
def test_a_chinese_name_may_look_like_a_word_of_manner(name):
    reading = read(f"沈青禾说：“坐。”\n{name}推开门。\n她放下碗，{name}说：“吃吧。”")
    assert set(reading.cast) == {"沈青禾", name}


def test_a_chinese_speaker_may_follow_a_clause_that_names_nobody():
    assert read("门开了，苏晴问：“去哪？”").cast == ["苏晴"]


def test_nobody_is_present_for_being_in_a_long_speech():
    reading = read("Nessa sighed. “It was late.\nIvo walked in. Ivo smiled.\nThat is all.”")
    assert reading.present["s1"] == ["Nessa"]


def test_a_companion_is_not_taken_for_the_wife_without_a_wedding():
    reading = read(
        "Miss Ames and Mr. Rudd walked out. Mr. Rudd smiled at Miss Ames. Miss Ames laughed with Mr. Rudd.",
        '"Wipe your boots," said Mrs. Rudd.\n"Yes, dear," said Mr. Rudd.',
    )
    assert people(reading) == groups("Miss Ames", "Mrs. Rudd", "Mr. Rudd")


def test_a_town_is_not_the_man_whose_name_it_has():
    assert people(read("Lord Ansel smiled. Port Ansel slept.")) == groups("Lord Ansel")
