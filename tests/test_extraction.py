"""How much confidence a fact gets, from the words that state it."""

import pytest

from core.knowledge.names import Names
from core.knowledge.proposals import propose_chapter
from core.story.chapter import Chapter, Scene
from core.story.facts import Claim, Entity, Sighting
from core.story.plan import SceneCard
from tests.support.novelist import scene

CAST = (
    *(Entity("Character", name) for name in ("Mara Voss", "Tom Hale", "Quill", "Renn", "李明", "王芳")),
    *(Entity("Location", name) for name in ("Saltmarsh", "长安")),
    *(Entity("Item", name) for name in ("brass key", "玉佩")),
    Entity("Organization", "Pilots' Guild"),
    Entity("Event", "Night Raid"),
    Entity("Event", "Great Fire"),
)
TOM_DEAD = "Tom | status | dead"


def read(text, *claims, known=CAST, sightings=(), viewpoint=None, present=()):
    """The proposals for one scene. A claim is "subject | relation | object", and cites the last sentence."""
    blank = dict.fromkeys(("location", "time", "conflict", "turning_point"), "")
    card = viewpoint and SceneCard(
        id="s", viewpoint=viewpoint, characters=present, flashback=False, beats=(), target_length=1, **blank
    )
    last = max(1, text.count(". ") - text.count("Mr. ") - text.count("Mrs. ") + 1)
    reply = (sightings, [Claim(*claim.split(" | "), last) for claim in claims])
    names = Names({entity: entity for entity in known}, present)
    return propose_chapter(Chapter(1, 1, (Scene("s", 1, text, card),)), [names], [reply])


def facts(proposals, least=0.9, below=2):
    kept = (p for p in proposals if least <= p.confidence < below and p.relation_type != "APPEARS_IN")
    return {p.as_fact(1, "approved").sentence for p in kept}


def entities(proposals):
    ends = (p.as_fact(1, "approved") for p in proposals if p.confidence >= 0.6)
    return {end for fact in ends for end in (fact.subject, fact.target) if end}


def weighed(text, claim):
    relation = claim.split(" | ")[1]
    return min((p for p in read(text, claim) if p.relation_type == relation), key=lambda p: p.confidence)


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Tom Hale died before dawn.", "Tom Hale is dead"),
        ("Tom, who could not swim, drowned in the harbour.", "Tom Hale is dead"),
        ("Nobody was watching, and Tom staggered to the rail and fell dead.", "Tom Hale is dead"),
        ("Mara did not know that Tom was dead.", "Tom Hale is dead"),
        ("Tom coughed twice. He died an hour later.", "Tom Hale is dead"),
        ("Mara sat beside Tom. He died at noon.", "Tom Hale is dead"),
        ("The guards shot Captain Hale dead.", "Tom Hale is dead"),
        ("Tom and Quill were killed in the blast.", "Tom Hale is dead"),
        ("Tom did not survive the night.", "Tom Hale is dead"),
        ("Tom was alive.", "Tom Hale is alive"),
        ("Mara would not meet Tom's pale gray eyes.", "Tom Hale has grey eyes"),
        ("Mara's eyes were the colour of slate.", "Mara Voss has grey eyes"),
        ("Mara had a sharp chin and long auburn hair.", "Mara Voss has red hair"),
        ("Mara was thirty-two years old.", "Mara Voss is aged 32"),
        ("Nine-year-old Quill ran ahead.", "Quill is aged 9"),
        ("Mara worked as a dowser.", "Mara Voss works as dowser"),
        ("Two days later Mara arrived in Saltmarsh.", "Mara Voss was last in Saltmarsh"),
        ("Tom gave Mara the brass key.", "Mara Voss has brass key"),
        ("Tom gave Mara the brass key.", "Tom Hale no longer has brass key"),
        ("The brass key lay on the table. Mara pocketed the key.", "Mara Voss has brass key"),
        ("Mara was sworn into the Pilots' Guild.", "Mara Voss belongs to Pilots' Guild"),
        ('"Sit down," said Mara, Tom\'s mother.', "Mara Voss is a parent of Tom Hale"),
        ("Mara waved to her brother Tom.", "Mara Voss is a sibling of Tom Hale"),
        ("Mara and Tom were married in June.", "Mara Voss is married to Tom Hale"),
        ("Tom had always loved Mara.", "Tom Hale loves Mara Voss"),
        ("Mara looked at Tom. She hated him.", "Mara Voss hates Tom Hale"),
        ("Tom told Mara about the Night Raid.", "Mara Voss knows about Night Raid"),
        ("The death of Tom left the house silent.", "Tom Hale is dead"),
        ("Tom's funeral took place on a wet morning.", "Tom Hale is dead"),
        ("Tom was buried in the little churchyard.", "Tom Hale is dead"),
        ("The fever carried Tom off in a week.", "Tom Hale is dead"),
        ("Tom's body was washed ashore.", "Tom Hale is dead"),
        ("Tom staggered and fell to the floor, dead.", "Tom Hale is dead"),
        ("Tom departed this life in March.", "Tom Hale is dead"),
        ("Mara watched Tom die.", "Tom Hale is dead"),
        ("They lowered Tom's coffin into the ground.", "Tom Hale is dead"),
        ("李明病重，吐血不止而死。", "李明 is dead"),
        ("李明见城已破，遂投江而亡。", "李明 is dead"),
        ("李明躲闪不及，被王芳一剑刺死。", "李明 is dead"),
        ("李明被王芳一箭射中，落马而死。", "李明 is dead"),
        ("Tom looked at Mara with cold grey eyes.", "Tom Hale has grey eyes"),
        ("Tom, whose eyes were grey, said nothing.", "Tom Hale has grey eyes"),
        ("Mara noticed the pale grey of Tom's eyes.", "Tom Hale has grey eyes"),
        ("A grey-eyed sailor named Tom came in.", "Tom Hale has grey eyes"),
        ("Mara pushed a strand of red hair from her face.", "Mara Voss has red hair"),
        ("Mara stood in the doorway, red hair streaming.", "Mara Voss has red hair"),
        ("Red curls framed Mara's face.", "Mara Voss has red hair"),
        ("Mara's hair, which was red, hung loose.", "Mara Voss has red hair"),
        ("The doctor bent over Renn. He was dead.", "Renn is dead"),
        ("当夜，李明被人毒死了。", "李明 is dead"),
        ("李明把玉佩送给了王芳。", "王芳 has 玉佩"),
        ("王芳今年二十三岁。", "王芳 is aged 23"),
    ],
)
def test_rules_alone_approve_a_plain_statement(text, fact):
    assert fact in facts(read(text))


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Mara was a harbour pilot.", "Mara | occupation | harbour pilot"),
        ("Mara was a glassblower.", "Mara | occupation | a glassblower"),
        ("Sergeant Quill saluted.", "Quill | occupation | sergeant"),
        ("Mara spent the winter in Saltmarsh.", "Mara | LOCATED_IN | Saltmarsh"),
        ("Mara walked into the old mill.", "Mara Voss | LOCATED_IN | the old mill"),
        ("Mara carried a silver dagger.", "Mara | OWNS | silver dagger"),
        ("Tom found the brass key. He handed it to Mara.", "Mara | OWNS | the brass key"),
        ("Mara learned of the smuggling ring.", "Mara | KNOWS_ABOUT | the smuggling ring"),
        ("Mara learned that the ledger was forged.", "Mara | KNOWS_ABOUT | the ledger was forged"),
        ("Quill followed Renn upstairs. He had green eyes.", "Quill | eye_colour | green"),
        ("Tom's death came quickly.", "Tom Hale | status | deceased"),
    ],
)
def test_a_models_claim_is_approved_in_wording_that_rules_would_not_volunteer(text, claim):
    assert weighed(text, claim).confidence >= 0.9


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Tom's heart stopped at ten past three.", TOM_DEAD),
        ("Tom fell. There was no pulse.", TOM_DEAD),
        ("Quill fought Renn. He died.", "Renn | status | dead"),
        ("Mara had seen forty winters.", "Mara | age | 40"),
        ("Mara and Tom exchanged their vows.", "Mara | MARRIED_TO | Tom"),
        ("Mara had eyes like wet honey.", "Mara | eye_colour | honey-coloured"),
        ("Mara learned that Tom had forged the ledger.", "Mara | KNOWS_ABOUT | Tom's forgery of the ledger"),
        ('"Tom is dead," said Mara.', TOM_DEAD),
        ("Tom was dead, they said.", TOM_DEAD),
        ("Mara got it into her head that Tom was dead.", TOM_DEAD),
        ("Mara had a dream. Tom was dead.", TOM_DEAD),
        ("*Tom is dead and gone.*", TOM_DEAD),
        ("When Tom died, the house would go to Mara.", TOM_DEAD),
        ("Tom had once loved Mara, years ago.", "Tom | LOVES | Mara"),
        ("据说李明死了。", "李明 | status | dead"),
    ],
)
def test_unusual_wording_and_hearsay_wait_for_the_author(text, claim):
    assert 0.6 <= weighed(text, claim).confidence < 0.9


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Tom was not dead.", TOM_DEAD),
        ("Mara wished Tom were dead.", TOM_DEAD),
        ("If Tom died, nobody would mourn.", TOM_DEAD),
        ("Had Tom died?", TOM_DEAD),
        ("Tom nearly drowned.", TOM_DEAD),
        ("Tom's mother died in May.", TOM_DEAD),
        ("Tom's smile died.", TOM_DEAD),
        ("Tom was dead tired.", TOM_DEAD),
        ("Tom killed Quill.", TOM_DEAD),
        ("Tom opened the window.", TOM_DEAD),
        ("Tom had blue eyes.", "Tom | eye_colour | green"),
        ("Tom was Mara's father.", "Mara | PARENT_OF | Tom"),
        ("Mara never reached Saltmarsh.", "Mara | LOCATED_IN | Saltmarsh"),
        ("Tom was a stranger.", "Tom | occupation | stranger"),
        ("Mara married Tom.", "Mara | MARRIED_TO | Saltmarsh"),
        ("李明差点死了。", "李明 | status | dead"),
    ],
)
def test_what_the_quote_does_not_say_is_rejected(text, claim):
    proposal = weighed(text, claim)
    assert proposal.confidence < 0.6
    assert proposal.reasons[-1].startswith("but ")


@pytest.mark.parametrize(
    "text",
    [
        "The man who raised Tom died in May.",
        "Tom watched the candle gutter and die.",
        "Tom turned the crank and the engine coughed and died.",
        "It killed Tom to admit it.",
        "Tom was dead to her.",
        "Tom was bored to death.",
        "Tom drowned his sorrows.",
        "Tom drew his sword and killed him.",
        "Tom ran to the guard. He was dead.",
        "Tom was dead. Or so the town believed.",
        "Tom was supposedly killed at sea.",
        "Tom would have fallen and drowned.",
        "Quill looked into her green eyes.",
        "They meant to sell the house as soon as Tom were dead.",
        "Tom called Quill.",
        "The doctor, Quill, and Renn came in.",
        "Mara had lived in Saltmarsh as a child.",
        "Tom's death would have left the house silent.",
        "Tom was buried in his books.",
        "The fever nearly carried Tom off.",
        "Mara dreamed that she watched Tom die.",
        "Tom's body ached.",
        "Tom looked at a girl with grey eyes.",
        "Tom's eyes grew dark.",
        "李明一箭射去，正中面门，翻身落马而死。",
        "李明措手不及，险些被王芳斩于马下。",
        "李明大怒，贼人自刎而亡。",
        "贼人被部将李明一箭射死。",
        "贼人被李明一枪刺中，落马而死。",
    ],
)
def test_look_alikes_state_nothing(text):
    assert facts(read(text)) == set()


@pytest.mark.parametrize(
    "text", ["The Night Raid led to the Great Fire.", "The Great Fire was caused by the Night Raid."]
)
def test_a_cause_is_read_in_either_order(text):
    causes = [p.as_fact(1, "approved") for p in read(text) if p.relation_type == "CAUSES" and p.confidence >= 0.9]
    assert [(fact.subject.name, fact.target.name) for fact in causes] == [("Night Raid", "Great Fire")]


def test_reasons_name_only_the_checks_that_passed():
    resolved, fit = "the names resolve and occur there", "the types fit"
    assert {resolved, fit} < set(weighed("Tom died.", TOM_DEAD).reasons)
    assert resolved not in weighed("Mara died.", TOM_DEAD).reasons
    assert fit not in weighed("Saltmarsh died.", "Saltmarsh | status | dead").reasons


def test_a_claim_that_cites_the_wrong_sentence_gets_the_right_quote():
    proposal = weighed("Rain fell.\n\nMara carried a dagger. It was late.", "Mara | OWNS | dagger")
    assert (proposal.evidence_quote, proposal.paragraph) == ("Mara carried a dagger.", 2)


def test_junk_never_becomes_an_entity():
    text = "Somewhere a gate banged. Mara took a breath and opened the door."
    junk = ("Somewhere | status | dead", "Mara | OWNS | breath", "Mara | OWNS | opened the door", "She | LOVES | Zed")
    sightings = [Sighting("Somewhere", "Character"), Sighting("door", "Item"), Sighting("Atlantis", "Location")]
    assert entities(read(text, *junk, sightings=sightings)) == {CAST[0]}


def test_i_is_the_viewpoint_only_in_first_person_narration():
    assert facts(read("I was nineteen years old.", viewpoint="Mara Voss")) == {"Mara Voss is aged 19"}
    assert facts(read("Mara opened the diary. I was nineteen years old.", viewpoint="Mara Voss")) == set()


@pytest.mark.parametrize("words", ["Tom and Mara, who had very dark ", "'a ‘b _c ", "Tom Hale was ", "李明在王芳的"])
def test_an_endless_sentence_is_read(words):
    assert read(words * 600 + "eyes died.", TOM_DEAD)


def test_a_small_model_picks_from_what_rules_suspect(book, server, monkeypatch):
    monkeypatch.setenv("SAGA_MODEL", "SmolLM2-scripted")
    server.on("draft", scene("Mara Voss pocketed a brass key. Tom Hale slept in Saltmarsh.", "Tom Hale died."))
    server.on("Extraction", {"facts": ["Mara Voss has brass key", "Mara Voss is dead"]})
    book.start().ok("write")

    (request,) = server.seen("Extraction")
    offered = request.schema["properties"]["facts"]["items"]["enum"]
    assert offered == ["Mara Voss has brass key", "Tom Hale was last in Saltmarsh"]
    assert sorted(book.facts()) == ["Mara Voss has brass key", "Tom Hale is dead"]
