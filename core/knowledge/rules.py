"""Facts that rules alone can read from a sentence. They back up the model, which misses some."""

from collections.abc import Iterator
from itertools import permutations

from core.knowledge.evidence import STATED, Assertion, stated_values, types_fit, weigh
from core.knowledge.names import Names
from core.knowledge.phrasings import PHRASINGS
from core.knowledge.reading import Sentence
from core.story.relations import RELATIONS, STATUS

_VALUED = (STATUS, "eye_colour", "hair_colour", "age")
_JOINING = tuple(name for name in PHRASINGS if RELATIONS[name].targets)
_MOST_ENTITIES = 6


def plainly_stated(sentence: Sentence, names: Names) -> Iterator[Assertion]:
    for assertion in _candidates(sentence, names):
        if types_fit(assertion) and weigh(assertion, sentence, names) is STATED:
            yield assertion


def _candidates(sentence: Sentence, names: Names) -> Iterator[Assertion]:
    entities = list(dict.fromkeys(reference.entity for reference in sentence.references))[:_MOST_ENTITIES]
    for subject in entities:
        masked = sentence.masked(names, subject, None, speech=False, guess=False)
        for relation in _VALUED:
            if PHRASINGS[relation].cue.search(masked):
                yield from (Assertion(subject, relation, value=value) for value in stated_values(relation, masked))
    for subject, target in permutations(entities, 2):
        masked = sentence.masked(names, subject, target, speech=False, guess=False)
        for relation in _JOINING:
            if any(pattern.search(masked) for pattern in PHRASINGS[relation].stated):
                yield Assertion(subject, relation, target)
