"""Find the paragraphs that name someone, without reading the others word by word."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from core.checks.patterns import Pattern
from core.checks.reading import Reading
from core.knowledge.names import Names
from core.knowledge.naming import parse_name, short_forms
from core.knowledge.phrasings.language import OTHER, SUBJECT
from core.knowledge.reading import Sentence, read_scene
from core.story.chapter import Scene
from core.story.facts import Entity
from core.story.position import END, Location
from core.text.layout import join_paragraphs, sentence_spans
from core.text.mentions import Mention
from core.text.speech import narration
from core.text.words import fold

_BLANKED_SPEECH = Pattern(r'" +"')
_NEVER = Location(*END, 0)
_NEAR = 40
_REACH = 400
"""How many other names, and how many characters, on each side of a name can bear on it."""


@dataclass(frozen=True)
class Passage:
    place: Location
    scene: Scene

    @property
    def text(self) -> str:
        return self.scene.paragraphs[self.place.paragraph - 1]

    @cached_property
    def narrated(self) -> str:
        return narration(self.text)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return sentence_spans(self.text)

    def sentences(self, names: Names) -> list[Sentence]:
        """With their pronouns followed, from the paragraph before on. This costs more than `namings`."""
        run = self.scene.paragraphs[max(0, self.place.paragraph - 2) : self.place.paragraph]
        read = read_scene(replace(self.scene, text=join_paragraphs(run)), names)
        return [sentence for sentence in read if sentence.paragraph == len(run)]

    def nearby(self, before: int, after: int) -> str:
        """This paragraph and its neighbours in the scene, in the form that patterns match."""
        number = self.place.paragraph
        return plain("\n".join(self.scene.paragraphs[max(0, number - 1 - before) : number + after]))


@dataclass(frozen=True)
class Naming:
    """One use of a name, with the rest of its sentence in the form that patterns match.

    In `lead` and `tail` the same entity is Ⓢ and other people are Ⓧ. Speech is `""`, unless the name is `spoken`.
    """

    passage: Passage
    entity: Entity
    start: int
    sentence: str
    spoken: bool
    lead: str
    tail: str

    @property
    def masked(self) -> str:
        return f"{self.lead}{SUBJECT}{self.tail}"


def plain(text: str) -> str:
    """In lower case, with one kind of apostrophe and dash, and without emphasis."""
    text = text.lower().replace("’", "'").replace("--", "—").replace("\n", " ")
    return text.replace("*", "").replace("_", "")


def sides(masked: str) -> Iterator[tuple[str, str]]:
    """What comes before and after each Ⓢ of a masked sentence."""
    masked = _BLANKED_SPEECH.sub('""', masked)
    for found in re.finditer(SUBJECT, masked):
        yield masked[max(0, found.start() - _REACH) : found.start()], masked[found.end() : found.end() + _REACH]


def search_words(names: Names, entities: Collection[Entity]) -> dict[Entity, set[str]]:
    """For each canonical entity, folded words of which any mention of it holds at least one."""
    words: dict[Entity, set[str]] = {entity: set() for entity in entities}
    for named, entity in ({entity: entity for entity in entities} | names.identities).items():
        if entity in words:
            for form in (named.name, *(short_forms(named.name) if named.type == "Character" else ())):
                parts = parse_name(form)
                words[entity].update([form] if parts.unspaced else parts.words[-1:])
    return words


def passages(
    reading: Reading, wanted: Mapping[str, Location], until: Location = _NEVER
) -> Iterator[tuple[Passage, list[str]]]:
    """The paragraphs that hold any of the folded words, each word from its given place on, and which they hold."""
    for chapter, scene in reading.scenes() if wanted else ():
        if (chapter.number, scene.number) > until[:2]:
            return
        due = [word for word, since in wanted.items() if since[:2] <= (chapter.number, scene.number)]
        whole = _folded(scene.text) if due else ""
        present = [word for word in due if word in whole]
        for number, text in enumerate(map(_folded, scene.paragraphs), 1) if present else ():
            place = Location(chapter.number, scene.number, number)
            if found := [word for word in present if word in text and wanted[word] <= place <= until]:
                yield Passage(place, scene), found


def watch(words: Mapping[Entity, set[str]], since: Mapping[Entity, Location]) -> dict[str, Location]:
    """The earliest place from which each word matters."""
    latest_first = sorted(since, key=since.__getitem__, reverse=True)
    return {word: since[entity] for entity in latest_first for word in words[entity]}


def namings(passage: Passage, names: Names, words: Iterable[str]) -> Iterator[Naming]:
    """Every name in those sentences that hold one of the words, under its canonical entity."""
    for start, end in passage.spans:
        sentence = passage.text[start:end]
        folded = _folded(sentence)
        if not any(word in folded for word in words):
            continue
        narrated = passage.narrated[start:end]
        mentions = [Mention(each.start, each.end, names.canonical(each.value)) for each in names.mentions(sentence)]
        for index, mention in enumerate(mentions):
            if any(word in _folded(sentence[mention.start : mention.end]) for word in words):
                spoken = narrated[mention.start] == " "
                source, near = sentence if spoken else narrated, mentions[max(0, index - _NEAR) : index + _NEAR]
                lead = _masked(source, max(0, mention.start - _REACH), mention.start, near, mention.value)
                tail = _masked(source, mention.end, mention.end + _REACH, near, mention.value)
                yield Naming(passage, mention.value, start + mention.start, sentence, spoken, lead, tail)


def _masked(source: str, start: int, end: int, mentions: list[Mention[Entity]], subject: Entity) -> str:
    parts = []
    for mention in mentions:
        marked = mention.value == subject or mention.value.type == "Character"
        if marked and start <= mention.start and mention.end <= end and source[mention.start] != " ":
            parts += [plain(source[start : mention.start]), SUBJECT if mention.value == subject else OTHER]
            start = mention.end
    return _BLANKED_SPEECH.sub('""', "".join([*parts, plain(source[start:end])]))


def _folded(text: str) -> str:
    """Normalising a whole scene is slow, and only accents that were typed apart need it."""
    return fold(text) if any(mark in text for mark in "\u0301\u0308ß") else text.lower()
