"""A scene's sentences, each with the people and things that its names and pronouns point to."""

import re
from dataclasses import dataclass

from core.knowledge.names import Names
from core.knowledge.naming import parse_name
from core.knowledge.phrasings import OTHER, SUBJECT, TARGET
from core.story.chapter import Scene
from core.story.facts import Entity
from core.text.layout import sentence_spans
from core.text.mentions import Mention
from core.text.speech import narration

_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]i[ms]|[Hh]er|I|[Mm][ey])\b|(?<!其)[他她我](?!们)")
_FIRST_PERSON = {"i", "me", "my", "我"}
_FEMALE = {"she", "her", "她"}
_OWNING = re.compile(r"his|my|her(?= (?!(?:the|an?|to|and|about|of|in|on|at|that|with|for|from|as)\b)\w)", re.I)
_ORNAMENT = re.compile(rf"\b(?:the|mr|mrs|miss|dr|captain|old|poor|young)\.? (?={SUBJECT})|[*_]")
_SOMEBODY = re.compile(
    r"\b(?:m[ae]n|wom[ae]n|boy|girl|child|baby|stranger|figure|friend|father|mother|brother|sister|son|daughter|wife|"
    r"husband|uncle|aunt|king|queen|lady|captain|doctor|guard|soldier|sailor|priest|servant|dog|horse|cat|"
    r"(?:the|an?|old) \w+(?:er|or|ist|man))\b|(?<=[a-z,] )[A-Z][a-z]|[人子孩亲]"
)


@dataclass(frozen=True)
class Reference:
    """A name or pronoun within a sentence. A pronoun is `sure` only if nobody else is in sight."""

    start: int
    end: int
    entity: Entity
    pronoun: bool = False
    sure: bool = True
    owning: bool = False


@dataclass(frozen=True)
class Sentence:
    paragraph: int
    text: str
    narrated: str
    references: tuple[Reference, ...]

    def masked(self, names: Names, subject: Entity, target: Entity | None, *, speech: bool, guess: bool) -> str:
        """The form that phrasings match. `speech` keeps what is spoken, and `guess` follows unsure pronouns too."""
        source = self.text if speech else self.narrated
        parts, done = [], 0
        for reference in self.references:
            if source[reference.start].isspace():
                continue
            mark = _mark(names, reference.entity, subject, target) if reference.sure or guess else OTHER
            parts += [source[done : reference.start].lower(), mark, "'s" * reference.owning]
            done = reference.end
        text = "".join([*parts, source[done:].lower()]).replace("’", "'")
        return _ORNAMENT.sub("", " ".join(text.split()))


def _mark(names: Names, entity: Entity, subject: Entity, target: Entity | None) -> str:
    if entity in (subject, target):
        return SUBJECT if entity == subject else TARGET
    if names.canonical(entity) == names.canonical(subject):
        return SUBJECT
    return TARGET if target and names.canonical(entity) == names.canonical(target) else OTHER


def scene_sentences(scene: Scene) -> list[str]:
    return [paragraph[start:end] for paragraph in scene.paragraphs for start, end in sentence_spans(paragraph)]


def read_scene(scene: Scene, names: Names) -> list[Sentence]:
    narrator = names.resolve(scene.card.viewpoint) if scene.card else None
    sentences = []
    focus = _Focus(names, narrator)
    for number, paragraph in enumerate(scene.paragraphs, 1):
        narrated = narration(paragraph)
        for start, end in sentence_spans(paragraph):
            text = paragraph[start:end]
            references = focus.follow(narrated[start:end], names.mentions(text))
            sentences.append(Sentence(number, text, narrated[start:end], references))
    return sentences


class _Focus:
    """Who the narration is about: the first person named in the latest sentence that names anyone."""

    def __init__(self, names: Names, narrator: Entity | None) -> None:
        self._names = names
        self._narrator = narrator
        self._person: Entity | None = None
        self._female: bool | None = None
        self._alone = False

    def follow(self, narrated: str, mentions: list[Mention[Entity]]) -> tuple[Reference, ...]:
        references = [Reference(found.start, found.end, found.value) for found in mentions]
        people = [found for found in mentions if found.value.type == "Character" and narrated[found.start] != " "]
        unnamed = list(narrated)
        for found in mentions:
            unnamed[found.start : found.end] = "_" * (found.end - found.start)
        rest = "".join(unnamed)
        events: list[Mention[Entity] | re.Match[str]] = [*people, *_PRONOUN.finditer(rest), *_SOMEBODY.finditer(rest)]
        for event in sorted(events, key=_start):
            if isinstance(event, Mention):
                self._meet(event.value, first=event is people[0])
            elif event.re is _SOMEBODY:
                self._alone = False
            elif reference := self._refer(event):
                references.append(reference)
        return tuple(sorted(references, key=lambda reference: reference.start))

    def _meet(self, person: Entity, first: bool) -> None:
        if first:
            gender = parse_name(person.name).gender
            known = self._female if person == self._person else None
            self._person, self._alone, self._female = person, True, gender == "female" if gender else known
        elif self._person and self._names.canonical(person) != self._names.canonical(self._person):
            self._alone = False

    def _refer(self, pronoun: re.Match[str]) -> Reference | None:
        word, owning = pronoun[0].lower(), bool(_OWNING.match(pronoun.string, pronoun.start()))
        if word in _FIRST_PERSON:
            return Reference(*pronoun.span(), self._narrator, True, True, owning) if self._narrator else None
        if self._person is None or self._female not in (None, word in _FEMALE):
            return None
        # "Tom killed him": an object pronoun is seldom the person in focus.
        sure = self._alone and (owning or word not in ("him", "her"))
        if sure:
            self._female = word in _FEMALE
        return Reference(*pronoun.span(), self._person, True, sure, owning)


def _start(event: Mention[Entity] | re.Match[str]) -> int:
    return event.start if isinstance(event, Mention) else event.start()
