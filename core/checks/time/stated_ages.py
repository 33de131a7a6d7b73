"""Ages that the text gives for a named person. They add to the canon's, which has only those that it is surest of."""

import re
from collections.abc import Iterator
from itertools import groupby

from core.checks.patterns import Pattern
from core.checks.time.age_grammar import AMOUNT, Told, ages_told
from core.checks.time.lines import Line, Lines
from core.knowledge.names import Names
from core.knowledge.reading import Sentence, read_scene
from core.knowledge.tenses import is_past
from core.story.chapter import Scene
from core.story.facts import Entity

_CUES = [
    *map(
        re.compile,
        ("year(?:s old|s of age|-old)", " age[d :]", "birthday", " of (?:six|seven|eight|nine|ten|eleven|twelve)"),
    ),
    re.compile(r"ty(?<=[nrfxh]ty)\b"),
    re.compile(r"t(?:een|ieth)"),
    re.compile(r"\d\d"),
]
_I = (
    (Pattern(r"\bi(?: am|'m|(?: have|'ve) been|(?: shall| will|'ll) be(?= \S+ (?:next|come|tomorrow)))"), "Ⓢ is"),
    (Pattern(r"\bi was(?= \S+ (?:years old )?(?:last|yesterday|on|this|in [a-z]+\b(?<!the)))"), "Ⓢ is"),
    (Pattern(r"\bi was\b"), "Ⓢ had been"),
    (Pattern(r"\bi(?: have|'ve)\b"), "Ⓢ has"),
    (Pattern(r"\bmy\b"), "Ⓢ's"),
    (Pattern(r"\b(?:i|me)\b"), "Ⓢ"),
    (Pattern(r"(?<=[“‘\"])(?=\S+ (?:years old )?(?:today|last birthday)\b)"), "Ⓢ is "),
    (Pattern(r"[“”‘\"]|[.!?]\s"), "; "),
)
"""Turns a speech into narration about its speaker."""
_CAPITALISED = Pattern(r"\b[A-Z]\w*")
_A_NOUN = Pattern(r"(?i)\b(?:the|an?|his|her|some\w+)\b|['’]s (?!birthday|age)")
# In "For all his forty years, Tom" and "Although he was forty, Tom", the pronoun comes before the name.
_OWNS_BEFORE_THE_NAME = Pattern(r"^([^ⓈⓍ,]{0,40})(?:\b(?:his|her)|Ⓧ's)(?= [^,]{1,40}, Ⓢ(?!'s))")
_BEFORE_THE_NAME = Pattern(
    r"^((?:even )?(?:although|though|as|since|because|now that) )(?:s?he|Ⓧ)(?= [^,]{1,60}, Ⓢ(?!'s))"
)
_SPEAKER = Pattern(r"(?:^|[\",.] ?|\b(?:and|but|then) |\" ?[a-z]+ )Ⓢ(?!'s)")
_UNTRUE = Pattern(
    r"\b(?:l(?:ied?|ying)|pretend\w*|claim\w*|false\w*|untru\w+|years|really|in fact|was not|fib\w*|jok\w+)\b"
)
_ASKS_AGE = Pattern(
    r"(?i)\b(?:how old (?:are you|(?:s?he|\w+ \w+) was)|(?:your|his|her) age\b|what age are you)|\bage\?"
)
_ANSWER = Pattern(r"(?:^\W*|\b(?:said|answered|replied|told them),? (?:\w+ly,? )?)$")
_QUESTION = 120
"""How far back, in characters, a question may stand from its answer."""


def stated_ages(lines: Lines, names: Names) -> Iterator[tuple[Entity, Told, Line]]:
    candidates = (line for line in lines.having(_CUES, spoken=True) if _has_amount(line.text))
    for block, own in groupby(candidates, key=lambda line: line.block):
        if names.mentions(lines.narration(block)):
            sentences = read_scene(Scene("", 1, lines.text(block)), names)
            people = _people(sentences, names)
            for line in own:
                yield from ((person, told, line) for person, told in _in_line(line, lines, names, sentences, people))


def _has_amount(text: str) -> bool:
    """Any capitalised word may turn out to be the person."""
    return bool(AMOUNT.search(text.lower()) or AMOUNT.search(_CAPITALISED.sub("Ⓢ", text)))


def _in_line(
    line: Line, lines: Lines, names: Names, sentences: list[Sentence], people: list[Entity]
) -> Iterator[tuple[Entity, Told]]:
    sentence = next((each for each in sentences if each.text == line.text), None)
    if sentence is None or sentence.framed:
        return
    so_far = lines.text(line.block - 1)[-_QUESTION:] + lines.text(line.block)[: line.start]
    asked = bool(_ASKS_AGE.search(so_far[-_QUESTION:] + line.text))
    amount = AMOUNT.search(line.narrated.lower())
    unrivalled = not _A_NOUN.search(lines.narration(line.block), 0, line.start + (amount.start() if amount else 0))
    for person in people:
        if _has_amount(line.narrated):
            masked = _masked(sentence, names, person, alone=len(people) == 1, unrivalled=unrivalled)
            yield from ((person, told) for told in _told(masked, asked=asked))
        elif len(people) == 1 and _speaks_truly(sentences, names, person):
            spoken = _told(_as_narration(line), asked=asked)
            yield from ((person, told._replace(lead="")) for told in spoken if not told.floor)


def _people(sentences: list[Sentence], names: Names) -> list[Entity]:
    named = (
        found.entity
        for sentence in sentences
        for found in sentence.references
        if not found.pronoun and found.entity.type == "Character" and sentence.narrated[found.start] != " "
    )
    return list(dict.fromkeys(map(names.canonical, named)))


def _masked(sentence: Sentence, names: Names, person: Entity, *, alone: bool, unrivalled: bool) -> str:
    """`alone` if the paragraph names nobody else, and `unrivalled` if it has had no noun that could be anyone else."""
    masked = sentence.masked(names, person, None, speech=False, guess=alone, anyone=alone and unrivalled)
    return _BEFORE_THE_NAME.sub(r"\1Ⓢ", _OWNS_BEFORE_THE_NAME.sub(r"\1Ⓢ's", masked))


def _as_narration(line: Line) -> str:
    """What is spoken in the sentence, as if it were told of its speaker."""
    kept = zip(line.text, line.narrated, strict=True)
    speech = "".join(" " if narrated.strip('" ') else said for said, narrated in kept).lower().replace("’", "'")
    # What "I" did at some age is past, whatever the verb.
    speech = re.sub(
        r"\bi (?!turned)(\w+)",
        lambda did: "Ⓢ went" if is_past(did[1]) or did[1] in ("had", "could") else did[0],
        speech,
    )
    for pattern, words in _I:
        speech = pattern.sub(words, speech)
    return speech


def _speaks_truly(sentences: list[Sentence], names: Names, person: Entity) -> bool:
    narrated = " ".join(sentence.masked(names, person, None, speech=False, guess=False) for sentence in sentences)
    others = re.search(r"\" ?(?:Ⓧ|s?he|i|(?:said|cried) (?:the|an?|Ⓧ|s?he|i)|the \w+ (?:said|cried))\b", narrated)
    return bool(_SPEAKER.search(narrated)) and not others and not _UNTRUE.search(narrated)


def _told(masked: str, *, asked: bool) -> Iterator[Told]:
    """A number alone is an age if it answers a question about one."""
    amount = AMOUNT.search(masked) if asked else None
    if amount and _ANSWER.search(masked[: amount.start()]):
        return ages_told(f"Ⓢ is {masked[amount.start() :]}")
    return ages_told(masked)
