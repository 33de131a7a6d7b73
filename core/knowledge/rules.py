"""Facts that rules alone can read from a sentence. They back up the model, which misses some."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import permutations

from core.knowledge.evidence import Assertion, is_stated, stated_values, types_fit
from core.knowledge.mortality import is_pronounced
from core.knowledge.names import Names
from core.knowledge.reading import Sentence
from core.story.facts import Entity
from core.story.relations import APPEARS_IN, RELATIONS, STATUS
from core.text.numerals import NUMBER

_VALUED = tuple(name for name, relation in RELATIONS.items() if not relation.targets and name != APPEARS_IN)
_JOINING = tuple(name for name, relation in RELATIONS.items() if relation.targets)
_NUMBER = re.compile(rf"(?<![a-z]){NUMBER}")
_MOST_ENTITIES = 8


def plainly_stated(sentence: Sentence, names: Names, relations: Container[str] = RELATIONS) -> Iterator[Assertion]:
    entities = [found.entity for found in sentence.references if found.sure and sentence.narrated[found.start] != " "]
    for assertion, masked in candidates(sentence, names, entities, claimed=False, relations=relations):
        if is_stated(assertion, sentence, masked):
            yield assertion
    if STATUS in relations and STATUS in sentence.topics and not sentence.framed:
        yield from _pronounced_dead(sentence, names)


def _pronounced_dead(sentence: Sentence, names: Names) -> Iterator[Assertion]:
    people = (found.entity for found in sentence.references if found.sure and found.entity.type == "Character")
    for person in dict.fromkeys(people):
        if is_pronounced(sentence.masked(names, person, None, speech=True, guess=False), sentence.around):
            yield Assertion(person, STATUS, value="dead")


def candidates(
    sentence: Sentence,
    names: Names,
    entities: Sequence[Entity],
    *,
    claimed: bool,
    relations: Container[str] = RELATIONS,
) -> Iterator[tuple[Assertion, str]]:
    """What the sentence could state of these entities, each with the reading that it would be found in.

    `claimed` widens the search to what a model's claim could be borne out by.
    """
    entities = list({names.canonical(entity): entity for entity in reversed(entities)}.values())[-_MOST_ENTITIES:]
    # There are too many ways to tell of a death for any list of words to rule one out.
    topics = {relation for relation in sentence.topics | {STATUS} if relation in relations}

    def read(subject: Entity, target: Entity | None) -> str:
        return sentence.masked(names, subject, target, speech=False, guess=claimed)

    for subject in (entity for entity in entities if entity.type == "Character"):
        masked = read(subject, None)
        for relation in _VALUED:
            if relation in topics and (relation != "age" or _NUMBER.search(masked)):
                for value in stated_values(relation, sentence, masked, claimed=claimed):
                    yield Assertion(subject, relation, value=value), masked
    for subject, target in permutations(entities, 2):
        joining = (Assertion(subject, relation, target) for relation in _JOINING if relation in topics)
        if fitting := list(filter(types_fit, joining)):
            masked = read(subject, target)
            yield from ((assertion, masked) for assertion in fitting)
