"""Deaths, ages and colours. The rules are costly, so they read only around the words that such a statement needs."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from core.knowledge.cast.cues import cues
from core.knowledge.cast.pages import Pages
from core.knowledge.cast.records import Cast, Use
from core.knowledge.names import Names
from core.knowledge.phrasings.chinese_deaths import CUES as CHINESE_DEATH_CUES
from core.knowledge.proposals import propose
from core.knowledge.reading import read_scene
from core.knowledge.rules import plainly_stated
from core.knowledge.topics import ILLNESSES
from core.story.chapter import Scene
from core.story.facts import Entity, Proposal
from core.story.relations import STATUS
from core.text.numerals import NUMBER

_RELATIONS = (STATUS, "eye_colour", "hair_colour", "age")
_OF_AGE = (" years old", " years of age", " winters", " summers", "-year-old", " aged ", "birthday")
_AGED = re.compile(
    rf" (?:was|is|turned|turns|(?:man|woman|boy|girl|child|lad|youth|lady|widow) of) (?:now |only |just |barely )?"
    rf"{NUMBER}(?<!\bone)(?:[,.;—]| (?:and|but|that|this|when|now|then|last|today|yesterday)\b)"
)
_CHINESE = f"{CHINESE_DEATH_CUES}|活[着了]|岁|[眼眸瞳]|[头长短卷秀]发|[黑白金银红棕灰褐]色?的?发"
_PRONOUN = re.compile(
    r"\b(?:[Hh](?:e|is|im|er)|[Ss]he|They were|It was|Th(?:e|ose) [a-z, -]{0,30}(?:eyes|hair|curls))\b|[他她]"
)
_AROUND = 200
_REACH = 600
"""How far back, in characters, the name for a pronoun is sought."""


def stated_facts(pages: Pages, cast: Cast) -> Iterator[tuple[int, Proposal]]:
    """Each fact under the name that the text uses there, with the offset of its quote.

    A sentence is first tried with the least around it that names its subject. Only if it states something is its whole
    paragraph read with the next, which may show it to be a dream or a lie.
    """
    reader = _Reader(pages, cast)
    settled = -1
    for index, place in sorted({pages.sentence_at(offset) for offset in _cues(pages) if reader.is_near_a_name(offset)}):
        start, end = reader.passage(index, place)
        if index == settled or not reader.ends_in_a_fact(start, end):
            continue
        settled, paragraph = index, pages.paragraphs[index]
        last = [near for near in pages.paragraphs[index : index + 2] if near.scene is paragraph.scene][-1]
        found = reader.facts(pages.paragraphs[pages.index(start)].start, last.start + len(last.text))
        yield from ((at, fact) for at, fact in found if pages.index(at) == index)


class _Reader:
    def __init__(self, pages: Pages, cast: Cast) -> None:
        self._pages = pages
        self._known: dict[tuple[str, ...], Names] = {}
        self._uses = [use for use in cast.uses if not use.implied and use.name.lower() not in ILLNESSES]
        self._starts = [use.start for use in self._uses]
        self._heads = {name: Entity("Character", head) for name, head in cast.heads.items()}

    def is_near_a_name(self, offset: int) -> bool:
        return bool(self._named(offset - _REACH, offset + _AROUND))

    def passage(self, index: int, place: int) -> tuple[int, int]:
        """A sentence; and if a pronoun leads it, what leads up to it from the last name in the narration."""
        pages = self._pages
        start, end = (pages.paragraphs[index].start + offset for offset in pages.sentences(index)[place])
        pronoun = _PRONOUN.search(pages.text, start, end)
        if pronoun and not self._narrated(start, pronoun.start()):
            earlier = self._narrated(start - _REACH, start)
            if earlier and pages.scene_at(earlier[-1].start) is pages.paragraphs[index].scene:
                index, place = pages.sentence_at(earlier[-1].start)
                start = pages.paragraphs[index].start + pages.sentences(index)[place][0]
        # Cut from its opening mark, the end of a speech would read as narration and the narration as speech.
        if pages.narrated[start] == " ":
            start = max(pages.narrated.rfind('"', 0, start), pages.paragraphs[index].start)
        return start, end

    def ends_in_a_fact(self, start: int, end: int) -> bool:
        if not self._named(start, end):
            return False
        names = self._names(start, end)
        narrated = self._pages.narrated
        before, after = narrated[max(0, start - _AROUND) : start], narrated[end : end + _AROUND]
        around = (before.rpartition("\n")[2] + narrated[start:end] + after.partition("\n")[0]).lower()
        last = replace(read_scene(self._scene(start, end), names)[-1], around=around)
        return any(plainly_stated(last, names, _RELATIONS))

    def facts(self, start: int, end: int) -> Iterator[tuple[int, Proposal]]:
        pages, names = self._pages, self._names(start, end)
        for found in propose(
            pages.paragraphs[pages.index(start)].chapter_id, self._scene(start, end), names, relations=_RELATIONS
        ):
            if found.relation_type in _RELATIONS and Entity(found.entity_type, found.entity_name) in names.identities:
                yield pages.text.index(found.evidence_quote, start), found

    def _scene(self, start: int, end: int) -> Scene:
        return replace(self._pages.scene_at(start), text=self._pages.text[start:end].replace("\n", "\n\n"))

    def _names(self, start: int, end: int) -> Names:
        used = tuple(dict.fromkeys(use.name for use in self._named(start, end)))
        if used not in self._known:
            self._known[used] = Names({Entity("Character", name): self._heads[name] for name in used})
        return self._known[used]

    def _narrated(self, start: int, end: int) -> list[Use]:
        return [use for use in self._named(start, end) if not use.spoken]

    def _named(self, start: int, end: int) -> list[Use]:
        return self._uses[bisect_left(self._starts, start) : bisect_left(self._starts, end)]


def _cues(pages: Pages) -> Iterator[int]:
    """Searching for each word in turn is many times faster than one pattern for them all."""
    narrated = pages.narrated
    if pages.unspaced:
        yield from (cue.start() for cue in re.finditer(_CHINESE, narrated))
        return
    yield from cues(pages)
    for word in _OF_AGE:
        yield from _offsets(narrated, word)
    yield from (cue.end() - 1 for cue in _AGED.finditer(narrated))


def _offsets(text: str, word: str) -> Iterator[int]:
    at = text.find(word)
    while at >= 0:
        yield at + 1
        at = text.find(word, at + 1)
