"""A scene's sentences, each with the people and things that its names and pronouns point to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.knowledge.names import Names
from core.knowledge.naming import TITLES
from core.knowledge.phrasings.language import OTHER, SUBJECT, TARGET, without_idioms
from core.knowledge.pronouns import Reference, Tracker
from core.knowledge.topics import topics
from core.story.chapter import Scene
from core.story.facts import Entity
from core.text.layout import sentence_spans
from core.text.speech import narration
from core.text.words import unspaced_count

_TITLE = "|".join(title.title() for title in TITLES)
_ORNAMENTS = re.compile(rf"(?<![\w-])(?:[Tt]he )?(?:(?:{_TITLE}|[Pp]oor|old|young|little)\.? ){{0,3}}$")
_ORNAMENT_REACH = 40
_QUOTED_NAME = re.compile(r"""(?<=\w )["“‘'][A-Z][\w ]{1,24}["”’'](?=\W|$)""")
_MARKUP = re.compile(r"[*_]|[\"“‘']([ⓈⓄⓍ])[\"”']")
_EMPHASIS = re.compile(r"([*_])[^*_]{0,300}?(?:\s[^*_\s]{1,30}){2}\1")
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me)\b|我(?!们)")
_THOUGHT = re.compile(r"\b(?!I\b)\w+ (?:thought|wondered|told (?:him|her)self)\b|心想|暗想|想道")
_DREAMING = re.compile(
    r"\b(?:dream(?:ed|t|s|ing)\b(?! of)|(?:a|the|his|her|my) (?:dream|nightmare|vision|daydream)\b|imagined?\b|"
    r"pictured|"
    r"the (?:story|rumou?r|legend|letter|note|telegram) (?:went|ran|said|read))|梦[见里中到]|做了?一?个.?梦|想象",
    re.IGNORECASE,
)
_WAKING = re.compile(r"\b(?:woke|awoke|wakes|awakened)\b|醒")
_RETRACTION = re.compile(
    r"(?:Or so\b|(?:That|So),? (?:at least|was what|was the story|ran the|they said)|At least,? (?:that|so)\b|"
    r"(?:But )?(?:It|That|This) (?:was|had been) (?:only |all |just )?(?:a (?:lie|dream|nightmare|rumou?r)|not true|"
    r"untrue)|(?:But )?(?:The|This|That) (?:report|news|story|rumou?r|notice) (?:was|proved|turned out)"
    r"(?: \w+){0,3} (?:false|untrue|wrong|mistake|premature|exaggerated)|"
    r"Then \w+ (?:woke|awoke)\b|原来是.{0,4}梦|那只?是.{0,3}(?:梦|谣言))"
)


@dataclass(frozen=True)
class Sentence:
    """`narrated` is the text with its speech blanked. It is `framed` if its neighbours make it a dream or a lie.

    `around` is its narration together with that of the sentences on each side, within the paragraph.
    """

    paragraph: int
    text: str
    narrated: str
    references: tuple[Reference, ...]
    framed: bool = False
    around: str = ""

    @cached_property
    def topics(self) -> frozenset[str]:
        return topics(" ".join([self.text, *(found.feature for found in self.references)]))

    @cached_property
    def unspaced(self) -> bool:
        return 3 * unspaced_count(self.text) > len(self.text)

    def masked(
        self, names: Names, subject: Entity, target: Entity | None, *, speech: bool, guess: bool, anyone: bool = False
    ) -> str:
        """The form that phrasings match.

        `speech` keeps what is spoken. `guess` follows an unsure pronoun to its likeliest meaning, and `anyone` to the
        subject or target if it could mean them at all.
        """
        source = self.text if speech else self.narrated
        parts, done = [], 0
        for reference in self.references:
            if source[reference.start].isspace():
                continue
            meant = [reference.entity] if reference.sure or (guess and reference.likely) or anyone else []
            meant += reference.others if anyone else ()
            marks = [_mark(names, entity, subject, target) for entity in meant]
            preferred = (TARGET, SUBJECT) if SUBJECT in parts and not reference.owning else (SUBJECT, TARGET)
            before = source[done : reference.start]
            ornament = None if reference.pronoun else _ORNAMENTS.search(before, max(0, len(before) - _ORNAMENT_REACH))
            parts.append(before[: ornament.start() if ornament else None].lower())
            parts += [next((mark for mark in preferred if mark in marks), OTHER), "'s" * reference.owning]
            parts.append(f" {reference.feature}" if reference.feature else "")
            done = reference.end
        text = "".join([*parts, source[done:].lower()]).replace("’", "'").replace("--", "—")
        return without_idioms(" ".join(_MARKUP.sub(r"\1", text).split()))


def _mark(names: Names, entity: Entity, subject: Entity, target: Entity | None) -> str:
    if entity in (subject, target):
        return SUBJECT if entity == subject else TARGET
    if names.canonical(entity) == names.canonical(subject):
        return SUBJECT
    return TARGET if target and names.canonical(entity) == names.canonical(target) else OTHER


def scene_sentences(scene: Scene) -> list[str]:
    return [paragraph[start:end] for paragraph in scene.paragraphs for start, end in sentence_spans(paragraph)]


def read_scene(scene: Scene, names: Names) -> list[Sentence]:
    pieces = list(_pieces(scene))
    tracker = Tracker(names, _narrator(scene, names, [narrated for _, _, narrated, _ in pieces]))
    sentences = []
    for index, (paragraph, text, narrated, framed) in enumerate(pieces):
        retracted = index + 1 < len(pieces) and bool(_RETRACTION.match(pieces[index + 1][2]))
        around = " ".join(piece[2] for piece in pieces[max(0, index - 1) : index + 2] if piece[0] == paragraph)
        references = tracker.follow(text, narrated, paragraph)
        sentences.append(Sentence(paragraph, text, narrated, references, framed or retracted, around.lower()))
    return sentences


def _pieces(scene: Scene) -> Iterator[tuple[int, str, str, bool]]:
    """Each sentence's paragraph, text and narration, and whether it is in italics or in a dream."""
    for number, paragraph in enumerate(scene.paragraphs, 1):
        narrated, dreaming = narration(paragraph), False
        for name in _QUOTED_NAME.finditer(paragraph):
            narrated = narrated[: name.start()] + name[0] + narrated[name.end() :]
        italics = [found.span() for found in _EMPHASIS.finditer(narrated)]
        for start, end in sentence_spans(paragraph):
            told = narrated[start:end]
            dreaming = dreaming and not _WAKING.search(told)
            thought = any(2 * (min(end, last) - max(start, first)) > end - start for first, last in italics)
            yield number, paragraph[start:end], told, dreaming or thought
            dreaming = dreaming or bool(_DREAMING.search(told) and not _WAKING.search(told))


def _narrator(scene: Scene, names: Names, narrated: Sequence[str]) -> Entity | None:
    """The viewpoint, if the scene says "I" more often than it names them. In the third person, "I" is a thought."""
    viewpoint = names.resolve(scene.card.viewpoint) if scene.card else None
    told = [text for text in narrated if _FIRST_PERSON.search(_EMPHASIS.sub("", text)) and not _THOUGHT.search(text)]
    if not viewpoint or not told:
        return None
    named = (found for text in narrated if text not in told for found in names.mentions(text))
    return (
        viewpoint
        if len(told) > 2 * sum(names.canonical(f.value) == names.canonical(viewpoint) for f in named)
        else None
    )
