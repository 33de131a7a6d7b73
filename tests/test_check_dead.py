"""The dead do not act or speak."""

import pytest

from core.checks import character_state
from core.story.facts import Entity
from tests.support.novelist import scene
from tests.support.readings import ERROR, LI, TOM, fact, found, read


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


DEATH = ("Tom Hale died before dawn. 李明死了。", fact(TOM, "status", "dead"), fact(LI, "status", "dead"))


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
