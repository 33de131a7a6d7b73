"""Speakers whom no tag names: the narrator, people who have only a description, and those shown by a gesture."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from core.extraction.cast.pages import Pages
from core.extraction.cast.records import NARRATOR, Use
from core.languages.en import cast_words as lexicon

_SAID = "|".join(sorted(lexicon.SPEECH_VERBS))
_ROLE = r"[a-z-]+(?: [a-z-]+){0,2}?"
_ROLE_END = r"(?=[,.;:!—]| (?:to|in|with|at|as|and|who|from|after|when|\w+ly|\w+ing)\b)"
_TAG = re.compile(rf'" (?:(?:{_SAID}) (?:(I)\b|(the {_ROLE}){_ROLE_END})|(?:(I)|([Tt]he {_ROLE})) (?:{_SAID})\b)')
_I_DID = re.compile(r"I(?<!\w.) ([a-z]+)")
_WORD = re.compile("[a-z]+")
_LONGEST_GESTURE = 40


def nameless_speakers(pages: Pages) -> Iterator[Use]:
    for tag in _TAG.finditer(pages.narrated):
        group = tag.lastindex or 0
        name = NARRATOR if tag[group] == "I" else tag[group].lower()
        yield Use(name, *tag.span(group), pages.index(tag.start(group)), speaks=True)


def narrator_on_stage(pages: Pages) -> Iterator[Use]:
    """The first thing that "I" did in each scene."""
    scene = None
    for deed in _I_DID.finditer(pages.narrated):
        if (here := pages.scene_at(deed.start())) is not scene and lexicon.is_deed(deed[1]):
            scene = here
            yield Use(NARRATOR, deed.start(), deed.start() + 1, pages.index(deed.start()), acts=True)


def credit_gestures(pages: Pages, uses: Sequence[Use]) -> None:
    """A speech with no tag belongs to the one person who acts in its short paragraph."""
    for index, here in groupby(uses, key=lambda use: use.paragraph):
        actors = [use for use in here if use.acts or use.speaks]
        if len(actors) == 1 and not actors[0].speaks and pages.has_speech(index):
            paragraph = pages.paragraphs[index]
            told = _WORD.findall(pages.narrated, paragraph.start, paragraph.start + len(paragraph.text))
            actors[0].speaks = len(told) <= _LONGEST_GESTURE and lexicon.SPEECH_VERBS.isdisjoint(told)
