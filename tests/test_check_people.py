"""The checks on people, their belongings and their world."""

from dataclasses import replace

import pytest

from core.checks import character_state, descriptions, possession, setting
from core.checks.reading import Description, Reading
from core.knowledge.names import Names
from core.story.chapter import Chapter, Scene
from core.story.facts import Entity, Fact
from core.story.plan import Bible, SceneCard
from core.story.position import Position
from tests.support.novelist import scene

TOM, MARA, ILSE, LI = (Entity("Character", name) for name in ("Tom Hale", "Mara Voss", "Ilse Brandt", "李明"))
KEY, SWORD, PLOT = Entity("Item", "brass key"), Entity("Item", "青铜剑"), Entity("Concept", "harbour plot")
NAMES = Names({entity: entity for entity in (TOM, MARA, ILSE, LI)} | {Entity("Character", "the Ferryman"): TOM})
CHECKS = (character_state, possession, setting, descriptions)


def fact(subject, relation, other, authority="approved"):
    target, value = (None, other) if isinstance(other, str) else (other, None)
    return Fact("", subject, relation, target, value, Position(0, 0), authority)


def read(*chapters, rules=(), flashbacks=(), described=()):
    """A chapter is a text in which ¶ parts paragraphs, or a text and the facts that its first paragraph states."""
    written, facts = [], []
    for number, given in enumerate(chapters, 1):
        text, *stated = (given,) if isinstance(given, str) else given
        card = SceneCard(id=str(number), flashback=number in flashbacks, target_length=60)
        written.append(Chapter(number, number, (Scene(card.id, 1, text.replace(" ¶ ", "\n\n"), card),)))
        for each in stated:
            quoted = {} if each.authority == "author" else {"paragraph": 1, "quote": text.split(" ¶ ")[0]}
            facts.append(replace(each, position=Position(number, 1), flashback=card.flashback, **quoted))
    return Reading(written, Bible(world_rules=rules), NAMES.extended(facts), facts, descriptions=described)


def found(*chapters, **options):
    reading = read(*chapters, **options)
    findings = [finding for module in CHECKS for finding in module.check(reading)]
    return [(each.check_type, each.severity, each.location.chapter, each.location.paragraph) for each in findings]


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


DEATH = ("Tom Hale died before dawn. 李明死了。", fact(TOM, "status", "dead"), fact(LI, "status", "dead"))
ERROR = ("character_state", "error")


@pytest.mark.parametrize(
    "paragraph",
    lines("""
    Tom Hale whittled a peg. Then Tom swore.
    “Late again,” grumbled old Tom.
    'Mind the step,' put in Hale.
    Captain Hale strode down the quay.
    The Ferryman spat over the side.
    At the top of the stairs Tom paused for breath.
    Without a word Tom shouldered the sack.
    An hour later Tom was mending nets.
    Tom, who hated waiting, rapped on the counter.
    Tom, wet, cold and cross, shut the gate.
    Mara and Tom rowed out to the buoy.
    Tom and Mara were rowing out to the buoy.
    When Tom opened the door, the lamp blew out.
    In came Tom with the coal.
    It was Tom who answered.
    Mara watched Tom climb the ladder.
    Mara turned to Tom, who shrugged.
    Her brother Tom at once took the oars.
    Her brother, Tom, took the oars.
    Tom's voice came from the cellar.
    They were greeted at the gate by Tom Hale.
    Tom read the letter twice and burned it.
    Tom remembered his hat and went back for it.
    Tom left the room.
    Tom could be heard singing in the yard.
    Tom used a knife to open it.
    Tom smiled, as he always did.
    Tom hung his coat on the nail.
    Tom lay down on the bench and lit his pipe.
    Tom walks in and shakes off the rain.
    Mara had just sat down when Tom burst in.
    “I saw it years ago, in a dream,” said Tom.
    The next morning Tom found the boat gone.
    Tom did not wait, but ran for the boat.
    Tom had no sooner sat down than he called for ale.
    Hardly had the bell stopped when Tom appeared.
    “Well?” Tom wanted to know.
    Tom would not sit, and paced the floor.
    The door opened and Tom stood there, dripping.
    Tom was already there, stamping his feet.
    李明推开门，走了进来。
    “走吧。”李明低声说道。
    次日，李明引兵出城。
    忽见李明拍马而来。
    李明曰：“不可。”
    With the lamp in his hand, Tom went down.
    第二天一早李明就去了码头。
    """),
)
def test_the_dead_do_not_act(paragraph):
    assert found(DEATH, f"It rained. ¶ {paragraph}") == [(*ERROR, 2, 2)]


@pytest.mark.parametrize(
    "text",
    lines("""
    They buried Tom at noon, and Tom's dog howled.
    The graves of Ilse and Tom stood side by side.
    The knife Tom gave her was blunt.
    With the knife Tom gave her, she cut the rope.
    She sat in the chair where Tom smoked.
    Tom had warned them about the ice.
    Tom never locked a door.
    Tom taught her to sail when she was six.
    Tom built this house.
    Tom left her the boat.
    Tom left a widow and three sons.
    Tom drowned in sight of land.
    Tom passed away in his sleep.
    With his last breath Tom named the thief.
    As Tom said, the tide keeps no promises.
    “Never trust a calm,” Tom once told her.
    “Tom walked here every day,” said Mara.
    Tom lay in the parlour between two candles.
    Tom looked peaceful.
    Tom received a hero's funeral.
    She thought she saw Tom standing by the gate.
    The day they met, Tom wore a red scarf.
    Tom, wrapped in sailcloth, was lowered over the side.
    Tom went into the ground on a Tuesday.
    Tom stared at the sky with sightless eyes.
    Two men lifted the body, and Tom slid into the sea.
    In the photograph Tom grinned and held up a pike.
    Tom smiled down from the portrait.
    “Sell the boat,” Tom wrote in his last letter.
    She unfolded the letter. “Sell the boat,” Tom wrote.
    If Tom walked in now, she would faint.
    Mara knew that Tom cheated at cards.
    Tom came to her in a dream.
    Tom's ghost stood by the stove. ¶ “Cold,” said Tom.
    She closed her eyes and remembered. Tom stood on the quay. Tom waved.
    That night she dreamed of the ferry. ¶ Tom held out his hand. ¶ “Jump,” said Tom.
    Ten years earlier, the harbour was full. ¶ A. ¶ B. ¶ C. ¶ D. ¶ E. ¶ Tom tarred the hull.
    It rained. ¶ Her mind went back to their first summer. ¶ Tom tarred the hull.
    Ilse sat down, and this is the story she told. ¶ A. ¶ B. ¶ C. ¶ D. ¶ E. ¶ Tom tarred the hull.
    It was the spring of 1902, and Tom was still alive. ¶ Tom tarred the hull.
    Mara is cold. She looks out and says it is late. The quay is empty. Tom tarred that hull.
    Mrs. Hale poured the tea.
    She had seen Ilse, and the pilot, Tom, and thought she knew sailors.
    Every Sunday of his life Tom walked to the point.
    Tom was not dead after all. ¶ Tom poured the tea.
    Tom, whom they had all believed dead, walked in. ¶ Tom poured the tea.
    Tom opened the door. ¶ “I thought you were dead,” said Mara. ¶ Tom laughed.
    众人想起李明，无不流泪。
    李明生前常说这句话。
    李明的儿子走了进来。
    李明躺在棺材里。
    后人有诗赞曰：李明六出祁山前，愿以只手将天补。
    她梦见了江边。李明笑着招手。
    李明说过的话，她都记得。
    原来李明并没有死。 ¶ 李明推开门。
    """),
)
def test_the_dead_may_be_mourned_remembered_and_revived(text):
    assert found(DEATH, text) == []


def test_a_finding_has_both_quotes_and_the_dying_may_speak():
    dying = "Tom Hale died, but first Tom cried out."
    reading = read((f"{dying} ¶ It rained. Tom swore.", fact(TOM, "status", "dead")))
    (finding,) = character_state.check(reading)
    assert (str(finding.location), finding.evidence) == ("chapter_1:scene_1:paragraph_2", ("Tom swore.", dying))


def test_a_flashback_ends_and_the_present_is_judged_again():
    dream = "She dreamed of the ferry. ¶ Tom waved. ¶ She woke in the dark. ¶ Tom lit the lamp."
    assert found(DEATH, "Tom waved.", dream, flashbacks=[2]) == [(*ERROR, 3, 4)]


def test_the_dead_are_reported_however_often_they_act():
    assert len(found(DEATH, *["Tom waved. ¶ “Ahoy,” said Tom."] * 30)) == 60


def test_the_authors_word_holds_after_the_text_of_its_scene():
    kills, revives = (fact(TOM, "status", status, "author") for status in ("dead", "alive"))
    assert found(("Tom waved.", kills), ("Tom sang.", revives), "Tom danced.") == [(*ERROR, 2, 1)]


def test_a_death_in_doubt_warns_once():
    rumour = ("“Tom is dead,” she said.", fact(TOM, "status", "dead", "pending"))
    assert found(rumour, "Tom waved. ¶ Tom sang.") == [("character_state", "warning", 2, 1)]
    assert found(DEATH, "“Tom is alive!” cried Mara. ¶ Tom waved.") == [("character_state", "warning", 2, 2)]


def test_a_name_that_may_be_the_dead_mans_only_warns():
    maybe = fact(TOM, "ALSO_CALLED", Entity("Character", "Mr. Hale"), "pending")
    assert found(DEATH, ("Mr. Hale waved.", maybe)) == [("character_state", "warning", 2, 1)]


def test_a_flashback_a_death_and_a_funeral_make_no_error(book, server):
    server.on("draft", scene("“Hold the line,” said Tom Hale.", "Tom Hale died before dawn."), at=(1, 1))
    server.on("draft", scene("Ten years earlier, Tom Hale taught her the channel.", "“Port,” said Tom."), at=(1, 2))
    funeral = "They buried Tom Hale on Friday.", "“Tom said the sea keeps no books,” Mara Voss told them."
    server.on("draft", scene(*funeral, "“Mind the tide,” Tom always said."), at=(1, 3))
    book.start(scenes=3).ok("write")

    assert "Tom Hale is dead" in book.facts()
    assert (book.ok("check").code, server.seen("revise")) == (0, [])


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
