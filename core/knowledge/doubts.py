"""What rules suspect a scene of stating and cannot settle alone. A small model is asked these, and nothing else."""

from core.knowledge.evidence import Assertion, weigh
from core.knowledge.names import Names
from core.knowledge.people import find_places, find_things
from core.knowledge.reading import read_scene
from core.knowledge.resolution import newcomers
from core.knowledge.rules import candidates, plainly_stated
from core.knowledge.values import is_trade
from core.knowledge.verdicts import GUESSED
from core.story.chapter import Scene
from core.story.facts import Claim, Sighting
from core.story.relations import RELATIONS


def open_questions(scene: Scene, known: Names) -> list[Claim]:
    """The claims that a model's word would turn into facts or proposals, the best supported first.

    A small model agrees with nearly anything, so only what is probably true is put to it.
    """
    people = known.including(newcomers(scene.text, known, (), ()))
    places = [Sighting(name, "Location") for name in find_places(scene.text)]
    things = [Sighting(name, "Item") for name in find_things(scene.text)]
    names = people.including(newcomers(scene.text, people, places + things, ()))
    sentences = read_scene(scene, names)
    settled = {
        _spelling(found)
        for sentence in sentences
        for found in plainly_stated(sentence, people)
        if found.target is None or found.target in people.identities
    }
    doubts: dict[object, tuple[float, Claim]] = {}
    for number, sentence in enumerate(sentences, 1):
        entities = [found.entity for found in sentence.references if sentence.narrated[found.start] != " "]
        for assertion, _ in candidates(sentence, names, entities, claimed=True):
            unlisted = assertion.relation == "occupation" and not is_trade(assertion.value or "")
            if (key := _spelling(assertion)) in settled or unlisted:
                continue
            confidence = weigh(assertion, sentence, names).confidence
            if confidence >= GUESSED.confidence and (key not in doubts or confidence > doubts[key][0]):
                other = assertion.target.name if assertion.target else assertion.value or ""
                doubts[key] = confidence, Claim(assertion.subject.name, assertion.relation, other, number)
    return [claim for _, claim in sorted(doubts.values(), key=lambda doubt: -doubt[0])]


def _spelling(assertion: Assertion) -> object:
    mutual = RELATIONS[assertion.relation].mutual
    return (assertion.relation, frozenset((assertion.subject, assertion.target))) if mutual else assertion
