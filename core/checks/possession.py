"""Nobody uses a thing that they have given away or lost, until they get it back."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from core.checks.people.frames import paragraph_is_framed
from core.checks.people.handling import comes_by, uses
from core.checks.people.passages import Passage, passages, search_words, watch
from core.checks.people.standing import place_of, quote_of, source_of
from core.checks.reading import Reading
from core.knowledge.validity import LOST
from core.story.facts import Entity, Fact
from core.story.findings import Finding

_CHANGES_HANDS = re.compile(
    r"\b(?:g[ai]ve|given|gift|hand(?:ed|s)|sold|bought|stole|stolen|won|passed|pressing|pressed|"
    r"bequeathed|confiscated)\b"
    r"|[给卖买偷抢夺]"
)


class _Holders(NamedTuple):
    """Of one item: the facts still to come, who has it, and who has parted with it and by which fact."""

    coming: list[Fact]
    having: set[Entity]
    without: dict[Entity, Fact]


def check(reading: Reading) -> Iterator[Finding]:
    names = reading.names
    items: dict[Entity, _Holders] = defaultdict(lambda: _Holders([], set(), {}))
    for fact in reading.facts:
        if fact.relation in ("OWNS", LOST) and fact.target and fact.target.type == "Item":
            items[names.canonical(fact.target)].coming.append(fact)
    partings = {item: [fact for fact in held.coming if _parts(fact)] for item, held in items.items()}
    since = {item: place_of(facts[0]) for item, facts in partings.items() if facts}
    words = search_words(names, since)
    for passage, found in passages(reading, watch(words, since)):
        for item in since:
            if not words[item].isdisjoint(found):
                held = items[item]
                while held.coming and place_of(held.coming[0]) < passage.place:
                    _apply(held.coming.pop(0), held, reading)
                yield from _uses(passage, item, held.without, reading)


def _parts(fact: Fact) -> bool:
    """That someone else holds a thing for a moment does not show that its owner has parted with it."""
    return fact.relation == LOST or fact.authority == "author" or bool(_CHANGES_HANDS.search(fact.quote.lower()))


def _apply(fact: Fact, held: _Holders, reading: Reading) -> None:
    person = reading.names.canonical(fact.subject)
    if fact.flashback and (held.having or held.without):
        return
    if fact.relation == LOST:
        held.having.discard(person)
        held.without.setdefault(person, fact)
        return
    if _parts(fact):
        held.without.update(dict.fromkeys(held.having, fact))
        held.having.clear()
    held.having.add(person)
    held.without.pop(person, None)


def _uses(passage: Passage, item: Entity, without: dict[Entity, Fact], reading: Reading) -> Iterator[Finding]:
    sentences = passage.sentences(reading.names) if without and not passage.scene.flashback else []
    for person, loss in list(without.items()):
        for sentence in sentences:
            masked = sentence.masked(reading.names, person, item, speech=False, guess=True)
            if comes_by(masked) and "Ⓢ" in masked:
                del without[person]
                break
            if uses(masked) and not paragraph_is_framed(passage, passage.text.find(sentence.text), ()):
                message = f"{person.name} uses the {item.name} here, but parted with it {source_of(loss)}."
                yield reading.finding("possession", "warning", passage.place, message, sentence.text, quote_of(loss))
                break
