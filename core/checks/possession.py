"""Nobody uses a thing that they have given away or lost, until they get it back."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from core.checks.patterns import Pattern
from core.checks.people.frames import paragraph_is_framed
from core.checks.people.handing_over import comes_by, is_handed_over
from core.checks.people.handling import uses
from core.checks.people.passages import Passage, passages, search_words, watch
from core.checks.people.standing import place_of, possible_names, quote_of, source_of
from core.checks.reading import Reading
from core.knowledge.validity import LOST
from core.story.facts import Entity, Fact
from core.story.findings import Finding

_STILL_THEIRS = Pattern(r"['’]s (?!hands?\b|keeping|pocket)")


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
    partings = {item: held.coming[held.coming[0].relation != LOST :] for item, held in items.items()}
    since = {item: place_of(facts[0]) for item, facts in partings.items() if facts}
    words = search_words(names, since)
    maybe = possible_names(reading) if since else {}
    for passage, found in passages(reading, watch(words, since)):
        for item in since:
            if not words[item].isdisjoint(found):
                held = items[item]
                while held.coming and place_of(held.coming[0]) < passage.place:
                    _apply(held.coming.pop(0), held, reading)
                yield from _uses(passage, item, held, maybe, reading)


def _parts(fact: Fact, held: _Holders, reading: Reading) -> bool:
    """That someone else has a thing shows that its owner has parted with it only if it is seen to pass between them."""
    mentions = reading.names.mentions(fact.quote)
    named = {reading.names.canonical(each.value) for each in mentions if not _STILL_THEIRS.match(fact.quote, each.end)}
    return fact.authority == "author" or is_handed_over(fact.quote.lower(), by_its_owner=bool(named & held.having))


def _apply(fact: Fact, held: _Holders, reading: Reading) -> None:
    person = reading.names.canonical(fact.subject)
    if fact.flashback and (held.having or held.without):
        return
    if fact.relation == LOST:
        held.having.discard(person)
        held.without.setdefault(person, fact)
        return
    if held.having - {person} and _parts(fact, held, reading):
        held.without.update(dict.fromkeys(held.having, fact))
        held.having.clear()
    held.having.add(person)
    held.without.pop(person, None)


def _uses(
    passage: Passage, item: Entity, held: _Holders, maybe: Mapping[Entity, set[Entity]], reading: Reading
) -> Iterator[Finding]:
    sentences = passage.sentences(reading.names) if held.without and not passage.scene.flashback else []
    for person, loss in list(held.without.items()):
        called = [person, *sorted(maybe.get(person, set()) - held.having - held.without.keys())]
        for sentence, name in product(sentences, called):
            masked = sentence.masked(reading.names, name, item, speech=False, guess=True)
            if comes_by(masked) and "Ⓢ" in masked:
                del held.without[person]
                break
            if uses(masked) and not paragraph_is_framed(passage, passage.text.find(sentence.text), ()):
                who = person.name if name == person else f"{name.name}, who may be {person.name},"
                message = f"{who} uses the {item.name} here, but parted with it {source_of(loss)}."
                yield reading.finding("possession", "warning", passage.place, message, sentence.text, quote_of(loss))
                break
