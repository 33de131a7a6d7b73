"""Nobody speaks of a thing, or acts on it, before they have learned of it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.checks.patterns import Pattern
from core.checks.people.deeds import SPEAKING, find_deed
from core.checks.people.knowing import is_news, is_old_news, is_told, shows_knowledge
from core.checks.people.passages import Passage, passages, plain, search_words, sides
from core.checks.people.standing import place_of, quote_of, severity_of, source_of
from core.checks.reading import Reading
from core.knowledge.names import Names
from core.knowledge.reading import Sentence
from core.story.facts import Entity, Fact
from core.story.findings import Finding
from core.story.position import START, Location

_ASKS_WHAT = Pattern(
    r"\b(?:what(?! of| about)(?:'s| is| was| are| on earth is)?|which|is there|was there) (?:\w+ ){0,2}Ⓞ"
    r"|^\W*(?:the |an? )?Ⓞ\?"
    r"|\b(?:never heard|(?:know|knew|heard) nothing|(?:not|n't) heard|i (?:do not|don't) know|no idea)\b"
    r"|\b(?:an?|any|some|no) Ⓞ|什么|不知道|没听"
)


class _Lesson(NamedTuple):
    person: Entity
    thing: Entity
    fact: Fact


def known_too_soon(reading: Reading) -> Iterator[Finding]:
    lessons = list(_lessons(reading))
    words = search_words(reading.names, {end for lesson in lessons for end in lesson[:2]})
    wanted = {word: Location(*START, 0) for lesson in lessons for word in words[lesson.thing]}
    last = max((place_of(lesson.fact) for lesson in lessons), default=Location(*START, 0))
    for passage, found in passages(reading, wanted, until=last):
        for person, thing, fact in lessons:
            if words[thing].isdisjoint(found) or not _comes_before(passage, fact):
                continue
            named = any(word in passage.nearby(1, 0) for word in words[person])
            if named and (use := _use(passage.sentences(reading.names), person, thing, reading.names)):
                message = f"{person.name} knows about {thing.name} here, but learns of it later, {source_of(fact)}."
                yield reading.finding("character_state", severity_of(fact), passage.place, message, use, quote_of(fact))


def _lessons(reading: Reading) -> Iterator[_Lesson]:
    """Where each person learns each thing, if the story shows it. That they know a thing does not say since when."""
    known: dict[tuple[Entity, Entity], list[Fact]] = defaultdict(list)
    for fact in reading.facts:
        if fact.relation == "KNOWS_ABOUT" and fact.target:
            known[reading.names.canonical(fact.subject), reading.names.canonical(fact.target)].append(fact)
    for (person, thing), facts in known.items():
        # Being told of a town, or of something that one has already spoken of, need not be news.
        familiar = thing.type in ("Location", "Item")
        for fact in () if any(fact.flashback for fact in facts) else facts:
            quote = plain(fact.quote)
            if is_old_news(quote):
                break
            if fact.authority == "author" or is_news(quote) or (is_told(quote) and not familiar):
                yield _Lesson(person, thing, fact)
                break
            familiar = True


def _comes_before(passage: Passage, lesson: Fact) -> bool:
    """A talk that leads up to the news is part of learning it."""
    place = place_of(lesson)
    return passage.place < place._replace(paragraph=place.paragraph - 1)


def _use(sentences: Sequence[Sentence], person: Entity, thing: Entity, names: Names) -> str | None:
    narrated = [sentence.masked(names, person, thing, speech=False, guess=False) for sentence in sentences]
    for sentence, told in zip(sentences, narrated, strict=True):
        if "Ⓞ" in told:
            used = shows_knowledge(told, abstract=thing.type == "Concept")
        else:
            said = sentence.masked(names, person, thing, speech=True, guess=False)
            used = "Ⓞ" in said and not _ASKS_WHAT.search(said) and _is_speaker(narrated)
        if used:
            return sentence.text
    return None


def _is_speaker(narrated: Sequence[str]) -> bool:
    """Whether a paragraph's speech is Ⓢ's: by its tag or, failing one, because nobody else does anything in it."""
    swapped = [told.translate(str.maketrans("ⓈⓍ", "ⓍⓈ")) for told in narrated]
    own, others = (
        [deed.verb for told in side for lead, tail in sides(told) if (deed := find_deed(lead, tail))]
        for side in (narrated, swapped)
    )
    if not SPEAKING.isdisjoint(others):
        return False
    tagged = any(word in SPEAKING for told in narrated for word in re.findall("[a-z]+", told))
    return not SPEAKING.isdisjoint(own) or bool(own and not others and not tagged)
