"""Nobody uses a thing that they have given away or lost, until they get it back."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from core.checks.patterns import Pattern
from core.checks.people.frames import paragraph_is_framed
from core.checks.people.handling import comes_by, uses
from core.checks.people.passages import Passage, passages, search_words, watch
from core.checks.people.standing import place_of, possible_names, quote_of, source_of
from core.checks.reading import Reading
from core.knowledge.validity import LOST
from core.story.facts import Entity, Fact
from core.story.findings import Finding

_CHANGES_HANDS = Pattern(
    r"\b(?:g[ai]ves?|given|giving|gift|present(?:ed)?|hand(?:ed|s|ing)|sold|sells|bought|stole|stolen|won|passed"
    r"|pressing|"
    r"pressed|bequeathed|confiscated|parted|surrendered|swapped|traded|bartered|exchanged|pawned|yielded|relinquished|"
    r"bestowed|made over|inherited|keepsake|to keep|keep it|for good|yours|new owner|changed hands|property)\b"
    r"|[给卖买偷抢夺]"
)
_FOR_A_MOMENT = Pattern(r"\b(?:len[dt]\w*|loan\w*|borrow\w*|show\w*|examin\w+|admir\w+|h[eo]ld|moment|minute)\b|借")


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
    quote = fact.quote.lower()
    if fact.authority == "author" or _CHANGES_HANDS.search(quote):
        return True
    named = {reading.names.canonical(found.value) for found in reading.names.mentions(fact.quote)}
    return not named.isdisjoint(held.having) and not _FOR_A_MOMENT.search(quote)


def _apply(fact: Fact, held: _Holders, reading: Reading) -> None:
    person = reading.names.canonical(fact.subject)
    if fact.flashback and (held.having or held.without):
        return
    if fact.relation == LOST:
        held.having.discard(person)
        held.without.setdefault(person, fact)
        return
    if _parts(fact, held, reading):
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
