"""Deaths, ages and colours. The rules are costly, so they read only around the words that such a statement needs."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from core.knowledge.cast.pages import Pages
from core.knowledge.cast.records import Cast
from core.knowledge.names import Names
from core.knowledge.proposals import propose
from core.knowledge.values import COLOUR
from core.story.chapter import Scene
from core.story.facts import Entity, Proposal
from core.story.relations import STATUS
from core.text.numerals import NUMBER

_RELATIONS = (STATUS, "eye_colour", "hair_colour", "age")
_OF_DEATH = (
    " died, dies, dead, death, kill, murder, slain, slew, drown, corpse, lifeless, perish, last breath, his last, "
    "her last, passed away, executed, hanged, beheaded, expired, alive, survived, to life,死,亡,杀,斩,逝,病故,去世,了气,活着,复活"
).split(",")
_OF_LOOKS = (" eyes", "-eyed", "hair", " curls", " braid", "眼", "眸", "发")
_OF_AGE = (" years old", " years of age", "-year-old", " aged ", " turned ", " was ", "birthday", "岁")
_COLOURED = re.compile(COLOUR)
_AGED = re.compile(rf" (?:was|turned|aged) (?:now |only |just |barely )?{NUMBER}(?:[,.;]| and| that| when| now| last)")
_SENTENCES_BEFORE = 2


def stated_facts(pages: Pages, cast: Cast) -> Iterator[tuple[int, Proposal]]:
    """Each fact under the name that the text uses there, with the offset of its quote."""
    starts = [use.start for use in cast.uses]
    heads = {name: Entity("Character", person.name) for person in cast.people for name in person.names}
    for index, start, end in _passages(pages):
        names = {use.name for use in cast.uses[bisect_left(starts, start) : bisect_left(starts, end)]}
        if not names:
            continue
        paragraph = pages.paragraphs[index]
        text = paragraph.text[start - paragraph.start : end - paragraph.start]
        known = Names({Entity("Character", name): heads[name] for name in names})
        for found in propose(paragraph.chapter_id, Scene(paragraph.scene.id, paragraph.scene.number, text), known):
            if found.relation_type in _RELATIONS and found.entity_name in names:
                yield start + text.find(found.evidence_quote), found


def _passages(pages: Pages) -> Iterator[tuple[int, int, int]]:
    """A paragraph's index, and the stretch of it from a little before its first cue to its last."""
    cued: dict[int, list[int]] = defaultdict(list)
    for offset in _cues(pages.narrated):
        cued[pages.index(offset)].append(offset)
    for index, offsets in sorted(cued.items()):
        base, spans = pages.paragraphs[index].start, pages.sentences(index)
        ends = [base + end for _, end in spans]
        places = sorted({min(bisect_left(ends, offset + 1), len(ends) - 1) for offset in offsets})
        first = last = places[0]
        for place in [*places[1:], len(spans) + _SENTENCES_BEFORE + 1]:
            if place - last > _SENTENCES_BEFORE:
                yield index, base + spans[max(0, first - _SENTENCES_BEFORE)][0], ends[last]
                first = place
            last = place


def _cues(narrated: str) -> Iterator[int]:
    for word in _OF_DEATH:
        yield from _offsets(narrated, word)
    for word in _OF_LOOKS:
        yield from (at for at in _offsets(narrated, word) if _COLOURED.search(narrated, max(0, at - 30), at + 40))
    for word in _OF_AGE:
        plain = word not in (" was ", " turned ")
        yield from (at for at in _offsets(narrated, word) if plain or _AGED.match(narrated, at))


def _offsets(text: str, word: str) -> Iterator[int]:
    at = text.find(word)
    while at >= 0:
        yield at
        at = text.find(word, at + 1)
