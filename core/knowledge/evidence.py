"""Confidence: how plainly a sentence says a thing. Whether the canon agrees is no part of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.knowledge import verdicts
from core.knowledge.mood import mood
from core.knowledge.names import Names
from core.knowledge.phrasings.chinese import CHINESE
from core.knowledge.phrasings.language import SUBJECT, SUPPOSING, TARGET, Phrasing
from core.knowledge.phrasings.ties import TIES
from core.knowledge.phrasings.traits import TRAITS
from core.knowledge.reading import Sentence
from core.knowledge.topics import topics
from core.knowledge.values import COLOUR, is_no_trade, is_trade, looks_like_trade, normalise, trade_word
from core.knowledge.verdicts import Verdict
from core.story.facts import Entity
from core.story.relations import ALSO_CALLED, RELATIONS, STATUS
from core.text.numerals import NUMBER

_ENGLISH = TRAITS | TIES
_SWAP = {ord(SUBJECT): TARGET, ord(TARGET): SUBJECT}
_NOT_SO = re.compile(
    rf"{SUPPOSING}|\b(?:would|might|will|shall)\b|[ⓈⓄ] (?:\w+ )?(?:not|never)\b|Ⓢ \w+(?:n't| nothing)|Ⓢ"
    r"(?:并?[没不]|差点|险些)"
)
_CLAUSE = re.compile(r";|, (?:and|but|though) |，")
_OF_LIVING = re.compile(
    r"\b(?:alive|surviv\w+|live[sd]?|living|life|reviv\w+|breath\w+|pulse|woke|not d\w+)\b|活|[没未]死"
)
_NOT_DEAD = re.compile(r"Ⓢ (?:did|was|had|is|has)(?: not|n't) (?:die|died|dead)\b(?! yet)|Ⓢ并?[没未]有?死")
_FIGURE = re.compile(
    r"Ⓢ's (?:\w+ ){1,2}(?:had )?(?:died|was dead|was killed)\b|\bdead (?:tired|drunk|asleep|calm|right|wrong|set|"
    r"silence)|"
    r"\b(?:like|as) (?:an? |the )?(?:dead|corpse|death|brother|sister|father|mother|son|daughter)|(?:nearly|almost) d"
)
_NEAR_MISSES = {
    STATUS: r"Ⓢ's (?:\w+ )?(?:mother|father|wife|husband|son|daughter|brother|sister|uncle|aunt|friend|horse|dog)"
    r"(?:, Ⓧ,| Ⓧ)? (?:had |was |had been )?(?:died|dead|killed|drowned|murdered)|Ⓢ (?:had )?(?:killed|murdered) "
    r"(?!him|her)",
    "LOCATED_IN": r"Ⓢ (?:had )?(?:left|fled|quit|departed from|set out for|set off for|thought of) Ⓞ",
    "LOVES": r"Ⓢ (?:loved|adored) Ⓞ's",
    "HATES": r"Ⓢ (?:hated|loathed) Ⓞ's",
}
"""Wordings that are on a relation's topic and plainly state something else."""
_VALUE_WORD = re.compile(rf"(?<![a-z])(?:{COLOUR}(?![a-z])|{NUMBER})")
_THEN = ("when ", "since ", "until ", "till ", "before ", "after ", "time ")


@dataclass(frozen=True)
class Assertion:
    subject: Entity
    relation: str
    target: Entity | None = None
    value: str | None = None


def types_fit(assertion: Assertion) -> bool:
    relation, target = RELATIONS[assertion.relation], assertion.target
    if assertion.subject.type not in relation.subjects or target == assertion.subject:
        return False
    if target is None:
        return not relation.targets and assertion.value is not None
    return target.type == assertion.subject.type if relation.name == ALSO_CALLED else target.type in relation.targets


def weigh(assertion: Assertion, sentence: Sentence, names: Names) -> Verdict:
    """How far a sentence bears out a model's claim. The reading widens step by step, and each step costs confidence."""

    def masked(speech: bool = False, guess: bool = True, anyone: bool = False) -> str:
        return sentence.masked(names, assertion.subject, assertion.target, speech=speech, guess=guess, anyone=anyone)

    widest = masked(speech=True, anyone=True)
    if SUBJECT not in widest or (assertion.target and TARGET not in widest):
        return verdicts.ABSENT
    # A wrong death or merge does the most harm, so neither is settled by a likely pronoun.
    likely = verdicts.GUESSED if assertion.relation in (STATUS, ALSO_CALLED) else verdicts.LIKELY
    readings = (
        (masked(guess=False), verdicts.STATED),
        (masked(), likely),
        (masked(anyone=True), verdicts.GUESSED),
        (widest, verdicts.SPOKEN),
    )
    for reading, verdict in readings:
        if found := _judge(assertion, sentence, reading, verdict, claimed=True):
            return (
                verdicts.OTHERWISE if verdict is verdicts.GUESSED and _of_others(assertion, sentence, names) else found
            )
    return _unmatched(assertion, sentence, names, widest)


def is_stated(assertion: Assertion, sentence: Sentence, masked: str) -> bool:
    """Whether rules alone, with no model's word for it, can take the assertion from this reading of the sentence."""
    return _judge(assertion, sentence, masked, verdicts.STATED, claimed=False) is verdicts.STATED


def stated_values(relation: str, sentence: Sentence, masked: str, *, claimed: bool = False) -> list[str]:
    """The values that a masked sentence gives its subject, in any mood."""
    values = (_value(relation, *found, claimed) for found in _matches(relation, sentence, masked, claimed))
    return list(dict.fromkeys(filter(None, values)))


def _judge(assertion: Assertion, sentence: Sentence, masked: str, plain: Verdict, *, claimed: bool) -> Verdict | None:
    """None if no phrasing matches."""
    relation, found = RELATIONS[assertion.relation], []
    lasting = relation.name in (STATUS, "LOST", "KNOWS_ABOUT") or not (relation.changes or relation.name == "MEMBER_OF")
    # To take or hold a town is seldom to own it.
    claimed = claimed and not (relation.name == "OWNS" and assertion.target and assertion.target.type == "Location")
    readings = [masked, masked.translate(_SWAP)] if relation.mutual or relation.name == ALSO_CALLED else [masked]
    for reading in readings:
        for phrasing, match in _matches(relation.name, sentence, reading, claimed):
            if assertion.value is None or _agrees(assertion, _value(relation.name, phrasing, match, claimed), masked):
                manner = mood(reading, match, given=phrasing.given, lasting=lasting)
                if relation.name == "age" and reading.endswith(_THEN, 0, match.start()):
                    manner = "hedged"
                found.append(verdicts.BY_MOOD.get(manner, verdicts.FRAMED if sentence.framed else plain))
    best = max(found, key=lambda verdict: verdict.confidence, default=None)
    return best and min(best, plain, key=lambda verdict: verdict.confidence)


def _matches(relation: str, sentence: Sentence, masked: str, claimed: bool) -> Iterator[tuple[Phrasing, re.Match[str]]]:
    for phrasing in (CHINESE if sentence.unspaced else _ENGLISH).get(relation, ()):
        if (claimed or not phrasing.claimed) and (phrasing.beside is None or phrasing.beside(sentence.around)):
            yield from ((phrasing, match) for match in phrasing.find(masked))


def _value(relation: str, phrasing: Phrasing, match: re.Match[str], claimed: bool) -> str | None:
    value = phrasing.value or normalise(relation, match["value"])
    if relation == "occupation" and value:
        by_verb = re.search(r"\b(?:work|employed|hired|living|job)\w*\b.* as ", match[0]) and not is_no_trade(value)
        by_form = claimed and re.search(r"^Ⓢ.*\b(?:an?|the) |[是当做成]", match[0]) and looks_like_trade(value)
        return value if by_verb or by_form or is_trade(value) else None
    # Eyes are red from weeping and white with fear far more often than by birth.
    return None if relation == "eye_colour" and value in ("red", "white") else value


def _agrees(assertion: Assertion, value: str | None, masked: str) -> bool:
    if assertion.relation == "occupation" and assertion.value and value:
        word = trade_word(assertion.value)
        same = word == value or (not word.isascii() and word.endswith(value))
        return same and assertion.value.partition(word)[0] + word in masked
    return value == assertion.value


def _unmatched(assertion: Assertion, sentence: Sentence, names: Names, widest: str) -> Verdict:
    """No phrasing fits. What is on the topic goes to the author, unless the sentence shows it to be wrong."""
    if assertion.value == "alive" and _NOT_DEAD.search(widest):
        return verdicts.SUGGESTED
    if assertion.relation not in topics(widest):
        return verdicts.UNSUPPORTED
    if assertion.value and not _has_value(assertion, sentence, widest):
        return verdicts.NO_VALUE
    clauses = [each for each in _CLAUSE.split(widest) if assertion.relation in topics(each)]
    naming = [each for each in clauses if TARGET in each] or clauses
    if all(_NOT_SO.search(each) for each in naming) or re.search(r"^if |[?？]", widest):
        return verdicts.UNREAL
    if assertion.relation in (STATUS, "SIBLING_OF", "PARENT_OF") and _FIGURE.search(widest):
        return verdicts.FIGURATIVE
    if _of_others(assertion, sentence, names) or re.search(_NEAR_MISSES.get(assertion.relation, r"(?!)"), widest):
        return verdicts.OTHERWISE
    titled = assertion.relation == "occupation" and _is_title(assertion, sentence)
    return verdicts.STATED if titled else verdicts.SUGGESTED


def _has_value(assertion: Assertion, sentence: Sentence, masked: str) -> bool:
    if assertion.relation == STATUS:
        return assertion.value == "dead" or bool(_OF_LIVING.search(masked))
    if assertion.relation == "occupation":
        # By its stem, so that "she baked for the village" speaks for "baker".
        word = trade_word(assertion.value or "")
        stem = {"teach": "t(?:each|aught)", "doct": "(?:doct|dr\\b)"}.get(
            root := re.sub("(?:er|or|ist|man)$", "", word)
        )
        return not is_no_trade(word) and bool(re.search(rf"(?<![a-z]){stem or re.escape(root)}", sentence.text.lower()))
    if any(normalise(assertion.relation, word) == assertion.value for word in _VALUE_WORD.findall(masked)):
        return True
    unlisted = re.sub(r"(?:the )?[- ]?colou?r(?:ed| of)? ?|色", "", assertion.value or "")
    return unlisted != assertion.value and unlisted in masked


def _is_title(assertion: Assertion, sentence: Sentence) -> bool:
    """As in "Sergeant Mabry"."""
    title = (assertion.value or "").title()
    named = (found for found in sentence.references if found.entity == assertion.subject and not found.pronoun)
    spans = (sentence.narrated[max(0, found.start - len(title) - 1) : found.end] for found in named)
    return is_trade(title.lower()) and any(f"{title} " in span for span in spans)


def _of_others(assertion: Assertion, sentence: Sentence, names: Names) -> bool:
    """Whether the sentence states the same of someone else, the other way round, or with another value."""
    others = {found.entity for found in sentence.references if found.sure} - {assertion.subject}
    rivals = [
        replace(assertion, subject=other, target=assertion.subject if other == assertion.target else assertion.target)
        for other in others
    ]
    if opposite := {"OWNS": "LOST", "LOVES": "HATES", "HATES": "LOVES"}.get(assertion.relation):
        rivals.append(replace(assertion, relation=opposite))
    if assertion.value in ("dead", "alive"):
        rivals.append(replace(assertion, value="dead" if assertion.value == "alive" else "alive"))
    return any(
        is_stated(rival, sentence, sentence.masked(names, rival.subject, rival.target, speech=True, guess=False))
        for rival in rivals
    )
