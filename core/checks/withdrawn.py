"""Later text that rests on something which a change took out of the book, or moved behind it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from core.checks import possession
from core.checks.reading import Reading
from core.knowledge.validity import LOST, holding, is_death, telling_order
from core.story.facts import Entity, Fact
from core.story.findings import Finding
from core.story.position import Location, Position
from core.story.relations import STATUS
from core.text.layout import sentence_spans
from core.text.speech import narration

_OF_THE_DEAD = "grave|gravestone|headstone|tomb|funeral|burial|coffin|corpse|ashes|death|murder|killer|widow"
_BEFORE_THE_NAME = re.compile(
    rf"\b(?:the late|(?:{_OF_THE_DEAD}) of|mourn(?:ed|ing)(?: for)?|grieved for) $|已故的?$|悼念$"
)
_AFTER_THE_NAME = re.compile(
    rf"['’]s (?:{_OF_THE_DEAD})\b| (?:had died|had been (?:killed|buried))\b|的(?:[坟墓死]|葬礼|尸|遗体)|死后"
)
_SUPPOSED = re.compile(
    r"\b(?:if|would|might|could|should|not|never|fear\w*|wish\w*|plot\w*|imagin\w+|thought)\b|如果|要是|以为",
    re.IGNORECASE,
)


def check(before: Reading, now: Reading) -> Iterator[Finding]:
    for fact in _withdrawn(before, now):
        yield from _resting_on(fact, now, "is gone")
    for fact, chapters in _overtaken(before, now):
        yield from (found for found in _resting_on(fact, now, "comes later") if found.location.chapter in chapters)


def _resting_on(fact: Fact, now: Reading, fate: str) -> Iterator[Finding]:
    return _still_mourned(fact, now, fate) if is_death(fact) else _still_used(fact, now, fate)


def _overtaken(before: Reading, now: Reading) -> Iterator[tuple[Fact, set[int]]]:
    """Each death and possession with the chapters that were moved ahead of it, placed before the first of those."""
    numbers = {chapter.id: chapter.number for chapter in now.chapters}
    moves = {chapter.number: numbers[chapter.id] for chapter in before.chapters if chapter.id in numbers}
    if list(moves.values()) == sorted(moves.values()):
        return
    told = {(fact.position.chapter, fact.sentence) for fact in now.facts}
    for fact in filter(_is_groundwork, before.facts):
        was = fact.position.chapter
        if (moves.get(was), fact.sentence) not in told:
            continue
        ahead = {number for old, number in moves.items() if old > was and number < moves[was]}
        if ahead and fact.sentence not in {each.sentence for each in _holding(now, min(ahead) - 1)}:
            yield replace(fact, position=Position(min(ahead) - 1)), ahead


def _is_groundwork(fact: Fact) -> bool:
    return fact.confirmed and (is_death(fact) or fact.relation == "OWNS")


def _withdrawn(before: Reading, now: Reading) -> Iterator[Fact]:
    """The deaths and possessions that held after a chapter and hold there no more, placed at that chapter's end."""
    numbers, was = {c.id: c.number for c in now.chapters}, {c.number: c.id for c in before.chapters}
    told = {(fact.position.chapter, fact.sentence, fact.confirmed) for fact in now.facts}
    number = 0
    for old, chapter_id in was.items():
        number = numbers.get(chapter_id, number)
        own = (fact for fact in before.facts if fact.position.chapter == old and _is_groundwork(fact))
        if gone := {fact.id for fact in own if (number, fact.sentence, True) not in told}:
            held = {fact.sentence for fact in _holding(now, number) if fact.confirmed}
            for fact in _holding(before, old):
                if fact.id in gone and fact.sentence not in held:
                    yield replace(fact, position=Position(number))


def _holding(reading: Reading, chapter: int) -> list[Fact]:
    facts = (f for f in reading.facts if f.relation in (STATUS, "OWNS", LOST) and f.position.chapter <= chapter)
    return holding(facts, reading.names.identities)


def _still_used(owning: Fact, now: Reading, fate: str) -> Iterator[Finding]:
    assert owning.target
    facts = sorted([*now.facts, replace(owning, relation=LOST)], key=telling_order)
    message = f"{owning.subject.name} uses the {owning.target.name} here, but the passage in which they got it {fate}."
    for found in possession.check(replace(now, facts=facts)):
        if found.evidence[1:] == (owning.quote,):
            yield found.model_copy(update={"message": message})


def _still_mourned(death: Fact, now: Reading, fate: str) -> Iterator[Finding]:
    """Up to a later death, if the book now has one."""
    person = now.names.canonical(death.subject)
    message = f"{death.subject.name} is taken for dead here, but that death {fate}."
    deaths = {
        Location(*f.position, f.paragraph)
        for f in now.facts
        if is_death(f) and now.names.canonical(f.subject) == person
    }
    words = {word for name, root in now.names.identities.items() if root == person for word in name.name.split()}
    for place, text in (each for c in now.chapters if c.number > death.position.chapter for each in c.paragraphs()):
        if any(word in text for word in words) and (sentence := _mourning(text, person, now)):
            yield now.finding("character_state", "warning", place, message, sentence, death.quote)
        elif place in deaths:
            return


def _mourning(paragraph: str, person: Entity, now: Reading) -> str | None:
    narrated = narration(paragraph)
    for start, end in sentence_spans(paragraph):
        told = narrated[start:end]
        for found in () if _SUPPOSED.search(told) else now.names.mentions(told):
            dead = _BEFORE_THE_NAME.search(told[: found.start]) or _AFTER_THE_NAME.match(told, found.end)
            if dead and now.names.canonical(found.value) == person:
                return paragraph[start:end]
    return None
