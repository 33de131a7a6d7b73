"""Confidence: how plainly a sentence says a thing. Whether the canon agrees is no part of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.knowledge.names import Names
from core.knowledge.phrasings import PHRASINGS, REPORTED, SUBJECT, TARGET, UNREAL
from core.knowledge.reading import Sentence
from core.knowledge.values import normalise
from core.story.facts import Entity
from core.story.relations import ALSO_CALLED, RELATIONS, STATUS

_CLAUSE_BREAK = re.compile(r"[;；]|\bbut\b|但是?")
_AFTERTHOUGHT = re.compile(r"\b(?:or so|dream\w*|nightmare|if|unless)\b|\bin (?:the|that) (?:play|story|game)|[?？]|吗")
_ATTRIBUTION = re.compile(rf", (?:\S+ ){{1,3}}(?:{REPORTED.pattern})[^,]{{0,12}}$|\baccording to\b")


@dataclass(frozen=True)
class Assertion:
    subject: Entity
    relation: str
    target: Entity | None = None
    value: str | None = None


@dataclass(frozen=True)
class Verdict:
    confidence: float
    reason: str


STATED = Verdict(0.98, "the narration states it plainly")
_GUESSED = Verdict(0.75, "it is stated of a pronoun that could mean someone else")
_SPOKEN = Verdict(0.7, "a character says or believes so, and the narration does not")
_SUGGESTED = Verdict(0.65, "the quote names them and is on the topic, but does not state it plainly")
_UNREAL = Verdict(0.3, "the quote denies, wishes, supposes or asks it")
_OTHERWISE = Verdict(0.3, "the quote states it of someone else, or the other way round")
_UNSUPPORTED = Verdict(0.2, "nothing in the quote supports the relation")
_ABSENT = Verdict(0.1, "a name or the value does not occur in the quote")
MISFIT = Verdict(0.05, "the relation does not join things of these types")


def types_fit(assertion: Assertion) -> bool:
    relation, target = RELATIONS[assertion.relation], assertion.target
    if assertion.subject.type not in relation.subjects or target == assertion.subject:
        return False
    if target is None:
        return not relation.targets and assertion.value is not None
    return target.type == assertion.subject.type if relation.name == ALSO_CALLED else target.type in relation.targets


def weigh(assertion: Assertion, sentence: Sentence, names: Names) -> Verdict:
    widest = _masked(assertion, sentence, names, speech=True, guess=True)
    if SUBJECT not in widest or (assertion.target and TARGET not in widest):
        return _ABSENT
    for speech, guess, verdict in ((False, False, STATED), (False, True, _GUESSED), (True, True, _SPOKEN)):
        masked = _masked(assertion, sentence, names, speech=speech, guess=guess)
        if moods := [_mood(masked, match) or verdict for match in _statements(assertion, masked)]:
            return max(moods, key=lambda mood: mood.confidence)
    if assertion.value and not _has_value(assertion, widest):
        return _ABSENT
    if not PHRASINGS[assertion.relation].cue.search(widest):
        return _UNSUPPORTED
    if UNREAL.search(widest) or _AFTERTHOUGHT.search(widest):
        return _UNREAL
    return _OTHERWISE if _said_of_others(assertion, sentence, names) else _SUGGESTED


def stated_values(relation: str, masked: str) -> Iterator[str]:
    """The values that a masked sentence gives its subject, in any mood."""
    for pattern in PHRASINGS[relation].stated:
        yield from filter(None, (_value(relation, match) for match in pattern.finditer(masked)))


def _masked(assertion: Assertion, sentence: Sentence, names: Names, *, speech: bool, guess: bool) -> str:
    masked = sentence.masked(names, assertion.subject, assertion.target, speech=speech, guess=guess)
    if assertion.relation == "occupation" and assertion.value:
        return re.sub(rf"(?<![a-z]){re.escape(assertion.value)}(?![a-z])", TARGET, masked)
    return masked


def _statements(assertion: Assertion, masked: str) -> Iterator[re.Match[str]]:
    readings = [masked]
    if RELATIONS[assertion.relation].mutual or assertion.relation == ALSO_CALLED:
        readings.append(masked.translate({ord(SUBJECT): TARGET, ord(TARGET): SUBJECT}))
    for pattern in PHRASINGS[assertion.relation].stated:
        for match in (match for reading in readings for match in pattern.finditer(reading)):
            if not pattern.groupindex or _value(assertion.relation, match) == assertion.value:
                yield match


def _value(relation: str, match: re.Match[str]) -> str | None:
    words = next(filter(None, match.groupdict().values()), "")
    if relation == STATUS:
        return "alive" if re.search("alive|survived|to life|rose|活", words) else "dead"
    return normalise(relation, words)


def _mood(masked: str, match: re.Match[str]) -> Verdict | None:
    """What keeps a matching phrase from being a plain statement, if anything does."""
    lead = _CLAUSE_BREAK.split(masked[: match.start()])[-1]
    tail = masked[match.end() :]
    if UNREAL.search(lead + match[0]) or _AFTERTHOUGHT.search(tail):
        return _UNREAL
    return _SPOKEN if REPORTED.search(lead) or _ATTRIBUTION.search(tail) else None


def _has_value(assertion: Assertion, masked: str) -> bool:
    if assertion.relation == STATUS:
        return (assertion.value == "alive") == bool(re.search("alive|surviv|活", masked))
    if assertion.relation == "occupation":
        return TARGET in masked
    words = re.findall(r"[a-z\d]+(?:-[a-z]+)?|[一二三四五六七八九十]+|\w", masked)
    return any(normalise(assertion.relation, word) == assertion.value for word in words)


def _said_of_others(assertion: Assertion, sentence: Sentence, names: Names) -> bool:
    others = {reference.entity for reference in sentence.references} - {assertion.subject}
    for other in others:
        target = assertion.subject if other == assertion.target else assertion.target
        rival = Assertion(other, assertion.relation, target, assertion.value)
        if any(_statements(rival, _masked(rival, sentence, names, speech=True, guess=False))):
            return True
    return False
