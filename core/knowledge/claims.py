"""Find the sentence that best bears out a model's claim."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from core.knowledge import verdicts
from core.knowledge.evidence import Assertion, types_fit, weigh
from core.knowledge.names import Names
from core.knowledge.naming import compare_names
from core.knowledge.people import NOT_NAMES
from core.knowledge.pronouns import Reference
from core.knowledge.reading import Sentence
from core.knowledge.resolution import plain_name
from core.knowledge.values import normalise
from core.knowledge.verdicts import Verdict
from core.story.facts import Claim, Entity
from core.story.relations import ALSO_CALLED, RELATIONS, STATUS, EntityType
from core.text.words import folded_words

Weighed = tuple[Assertion, Sentence, Verdict]

_LEARNING = re.compile(
    r"\b(?:kn[eo]w|learn|told|tell|discover|found out|heard|reali[sz]|reveal|confess|explain|underst|saw|read)|知|告诉|"
    r"发现|明白"
)
_MOST_NAMESAKES = 3


def weigh_claim(claim: Claim, sentences: Sequence[Sentence], names: Names) -> Iterator[Weighed]:
    """One outcome, or one for each person who shares the name that the claim gives."""
    relation, cited = RELATIONS[claim.relation], sentences[claim.sentence - 1]
    subjects = _meanings(claim.subject, relation.subjects[0], names)
    targets = _meanings(claim.object, relation.targets[0], names) if relation.targets else [None]
    value = None if relation.targets else _value(claim)
    for subject, target in product(subjects, targets):
        assertion = Assertion(subject, relation.name, target, value)
        if subject not in names.identities:
            yield _as_claimed(assertion, claim), cited, verdicts.UNRESOLVED
        elif not types_fit(assertion) or (target and names.canonical(target) == names.canonical(subject)):
            # That one person's two names are one person's is true, and nothing new.
            if relation.name != ALSO_CALLED or not target or target.type != subject.type:
                yield _as_claimed(assertion, claim), cited, verdicts.MISFIT
        elif target and target not in names.identities:
            yield assertion, cited, _unnamed(assertion, target, cited, names)
        else:
            sentence, verdict = _best(assertion, claim.sentence - 1, sentences, names)
            shared = len(subjects) * len(targets) > 1 and verdict is not verdicts.STATED
            yield assertion, sentence, verdicts.AMBIGUOUS if shared and _is_plausible(verdict) else verdict


def _meanings(name: str, kind: EntityType, names: Names) -> Sequence[Entity]:
    known = names.resolve(name) or names.resolve(plain_name(name))
    return [known] if known else names.could_be(plain_name(name))[:_MOST_NAMESAKES] or [Entity(kind, plain_name(name))]


def _value(claim: Claim) -> str | None:
    """A colour that the vocabulary lacks is kept in the model's words, for the author to judge."""
    value = normalise(claim.relation, claim.object)
    unlisted = claim.relation.endswith("_colour") and re.search(r"colou?r|色", claim.object)
    return value or (claim.object.lower() if unlisted else None)


def _as_claimed(assertion: Assertion, claim: Claim) -> Assertion:
    return assertion if assertion.target or assertion.value else replace(assertion, value=claim.object)


def _is_plausible(verdict: Verdict) -> bool:
    return verdict.confidence >= verdicts.PLAUSIBLE


def _best(assertion: Assertion, cited: int, sentences: Sequence[Sentence], names: Names) -> tuple[Sentence, Verdict]:
    """The sentence that the model cites is only a hint: another that states the claim outright is taken instead."""
    verdict = weigh(assertion, sentences[cited], names)
    if verdict.confidence >= verdicts.SURE:
        return sentences[cited], verdict
    weighed = [(sentence, weigh(assertion, sentence, names)) for sentence in sentences]
    sentence, best = max(weighed, key=lambda pair: pair[1].confidence)
    if best.confidence > max(verdict.confidence, verdicts.SUGGESTED.confidence):
        return sentence, best
    if verdict is verdicts.ABSENT and cited and _follows_on(assertion, sentences[cited - 1], sentences[cited], names):
        return sentences[cited], verdicts.NEARBY
    target = assertion.target
    if (
        target
        and assertion.relation == ALSO_CALLED
        and compare_names(assertion.subject.name, target.name) == "different"
    ):
        return sentences[cited], verdicts.DIFFERENT
    return sentences[cited], verdict


def _follows_on(assertion: Assertion, previous: Sentence, cited: Sentence, names: Names) -> bool:
    """Whether the two sentences would be on the topic if they were one: "Tom fell. There was no pulse." """
    shift = len(previous.text) + 1
    later = (replace(found, start=found.start + shift, end=found.end + shift) for found in cited.references)
    text, narrated = f"{previous.text} {cited.text}", f"{previous.narrated} {cited.narrated}"
    joined = Sentence(cited.paragraph, text, narrated, (*previous.references, *later))
    about_another = assertion.relation == STATUS and any(found.entity.type == "Character" for found in cited.references)
    return assertion.relation in cited.topics and not about_another and _is_plausible(weigh(assertion, joined, names))


def _unnamed(assertion: Assertion, target: Entity, cited: Sentence, names: Names) -> Verdict:
    """What someone learns may be a whole clause, as in "she learned that the ledger was forged"."""
    clause = re.search(rf"(?<=\bthat )(?:the |an? )?{re.escape(target.name.removeprefix('that '))}", cited.text, re.I)
    if assertion.relation != "KNOWS_ABOUT" or not clause:
        return _reworded(assertion, target, cited, names)
    outside = [found for found in cited.references if found.end <= clause.start() or found.start >= clause.end()]
    references = sorted([*outside, Reference(*clause.span(), target)], key=lambda found: found.start)
    return weigh(assertion, replace(cited, references=tuple(references)), names)


def _reworded(assertion: Assertion, target: Entity, cited: Sentence, names: Names) -> Verdict:
    """What someone learns seldom has a name in the text, so the model's words for it need only be near the quote's."""
    if assertion.relation != "KNOWS_ABOUT" or not _LEARNING.search(cited.text.lower()):
        return verdicts.UNRESOLVED
    wanted = {word[:4] for word in folded_words(target.name) if word not in NOT_NAMES and word != "s"}
    shared = wanted & {word[:4] for word in folded_words(cited.text)}
    knower = any(
        names.canonical(assertion.subject) in map(names.canonical, (found.entity, *found.others))
        for found in cited.references
    )
    denied = re.search(
        r"(?:not|n't|never) (?:\w+ )?(?:kn|learn|t[eo]l|hear|discover|reali)|nothing|不知|没", cited.text
    )
    return (
        verdicts.REWORDED
        if knower and shared and 2 * len(shared) >= len(wanted) and not denied
        else verdicts.UNRESOLVED
    )
