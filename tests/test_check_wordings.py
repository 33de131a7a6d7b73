"""Varied wordings, read from the prose by the import's rules and then checked. Each is tried beside a plain partner."""

from pathlib import Path

import pytest

from core.checks.reading import Description, Reading
from core.knowledge.cast.book import read_by_rules
from core.knowledge.names import Names
from core.knowledge.validity import telling_order
from core.knowledge.verdicts import SURE
from core.story.chapter import Chapter, Scene
from core.story.facts import Entity, Fact
from core.story.plan import Bible
from core.story.position import Position
from tests.support.readings import CHECKS

SILAS, CLARA = Entity("Character", "Silas Thorn"), Entity("Character", "Clara Penn")
FLASK, SWINDLE = Entity("Item", "pewter flask"), Entity("Concept", "Corvey Swindle")
ARRIVES = "Just then Silas Thorn came by. “A raw day,” said Silas, rubbing his hands. “So it is,” said Clara Penn."
DIES, ACTS = "Silas died that night.", "Silas walked into the yard."
EYES, HAIR = "Silas had brown eyes.", "Silas had red hair."
KNOWS, HAS, SHE_HAS = (SILAS, "KNOWS_ABOUT", SWINDLE), (SILAS, "OWNS", FLASK), (CLARA, "OWNS", FLASK)
LEARNS = ("Silas learned of the Corvey Swindle.", KNOWS)
BUYS, GIVES = ("Silas bought the pewter flask.", HAS), ("Silas gave the pewter flask to Clara.", SHE_HAS)
NO_MULES = "There are no mules."


def findings(*chapters, rule=None, described=None):
    """A chapter is a text, or a text and a fact that a model would find in it. The rules find the rest."""
    written, facts = [], []
    for number, chapter in enumerate((ARRIVES, *chapters), 1):
        text, *given = (chapter,) if isinstance(chapter, str) else chapter
        written.append(Chapter(number, number, (Scene(str(number), 1, text, None),)))
        facts += [Fact(text, *fact, None, Position(number, 1), "approved", paragraph=1, quote=text) for fact in given]
    for number, proposals in read_by_rules(written).proposals.items():
        facts += [proposal.as_fact(number, "approved") for proposal in proposals if proposal.confidence >= SURE]
    facts.sort(key=telling_order)
    bible, descriptions = Bible(world_rules=[rule] * bool(rule)), [Description(*described, "it")] if described else []
    reading = Reading(written, bible, Names({}).extended(facts), facts, descriptions=descriptions)
    return sum(1 for module in CHECKS for _ in module.check(reading))


ERRORS = {
    "died": lambda text: findings(text, ACTS),
    "acts": lambda text: findings(DIES, text),
    "eyes": lambda text: findings(EYES, text),
    "hair": lambda text: findings(HAIR, text),
    "uses knowledge": lambda text: findings(text, LEARNS),
    "learns": lambda text: findings("Silas spoke of the Corvey Swindle.", (text, KNOWS)),
    "gives": lambda text: findings(BUYS, (text, SHE_HAS), "Silas took out the pewter flask."),
    "uses item": lambda text: findings(BUYS, GIVES, text),
    "sheet": lambda text: findings(EYES, described=(SILAS, text)),
    "shows item": lambda text: findings(text, described=(FLASK, "It is red.")),
    "rule": lambda text: findings("A mule came down the lane.", rule=text),
    "breaks rule": lambda text: findings(text, rule=NO_MULES),
}


def wordings(file, kind):
    sections = (Path(__file__).with_name("wordings") / file).read_text(encoding="utf-8").split("\n\n")
    return next((section.splitlines()[1:] for section in sections if section.startswith(f"[{kind}]")), [])


@pytest.mark.parametrize("kind", ERRORS)
def test_an_error_is_found_in_any_wording(kind):
    texts = wordings("errors.txt", kind)
    assert texts
    assert [text for text in texts if ERRORS[kind](text) != 1] == []


@pytest.mark.parametrize("kind", [kind for kind in ERRORS if wordings("look_alikes.txt", kind)])
def test_a_look_alike_passes(kind):
    assert [text for text in wordings("look_alikes.txt", kind) if ERRORS[kind](text)] == []
