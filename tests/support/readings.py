"""Small books for the checks on people, with their facts given."""

from dataclasses import replace

from core.checks import character_state, descriptions, possession, setting
from core.checks.reading import Reading
from core.knowledge.names import Names
from core.story.chapter import Chapter, Scene
from core.story.facts import Entity, Fact
from core.story.plan import Bible, SceneCard
from core.story.position import Position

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


ERROR = ("character_state", "error")
