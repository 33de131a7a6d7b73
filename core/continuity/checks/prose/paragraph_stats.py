"""Measure each paragraph's narration for signs of person and tense."""

import re
from dataclasses import dataclass

from core.continuity.checks.prose.narration import own_words, quoted_paragraphs
from core.continuity.checks.prose.verbs import count_verbs
from core.story.chapter import Chapter, Scene
from core.story.position import Location
from core.text.dialogue import without_running_speech
from core.text.paragraphs import sentence_spans

_PERSONS = (
    dict.fromkeys(("i", "me", "my", "myself"), "first")
    | dict.fromkeys(("we", "us", "our"), "plural")
    | dict.fromkeys(("he", "she", "him", "his", "her", "himself", "herself"), "third")
)
_ASCII_LETTERS = bytes(code if chr(code).isalpha() else ord(" ") for code in range(256)).lower()
_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True, slots=True)
class ParagraphStats:
    """One paragraph's narration.

    `first`, `plural` and `third` count pronouns. `past` and `present` count what people are said to do.
    """

    place: Location
    text: str
    narrated: str
    first: int
    plural: int
    third: int
    past: int
    present: int

    def quote(self, pattern: re.Pattern[str] | None = None) -> str:
        """The first narrated sentence, or the first in which the pattern is found."""
        spans = [span for span in sentence_spans(self.text) if _WORD.search(self.narrated, *span)]
        start, end = next((span for span in spans if pattern and pattern.search(self.narrated, *span)), spans[0])
        return self.text[start:end]


def measure_paragraphs(chapter: Chapter, scene: Scene) -> list[ParagraphStats]:
    """Measure the paragraphs in which the narrator says anything."""
    found, quoted = [], quoted_paragraphs(scene.paragraphs)
    for index, (text, told) in enumerate(zip(scene.paragraphs, without_running_speech(scene.paragraphs), strict=True)):
        narrated = "" if index in quoted else own_words(told)
        if words := words_of(narrated):
            place = Location(chapter.number, scene.number, index + 1)
            found.append(ParagraphStats(place, text, narrated, *_pronouns(narrated, words), *count_verbs(words)))
    return found


def words_of(text: str) -> list[str]:
    text = text.replace("’", " ").replace("—", " ")
    return text.encode().translate(_ASCII_LETTERS).decode().split() if text.isascii() else _WORD.findall(text.lower())


def _pronouns(narrated: str, words: list[str]) -> tuple[int, int, int]:
    found, we = list(filter(None, map(_PERSONS.get, words))), narrated.count("我们")
    return (
        found.count("first") + narrated.count("我") - we,
        found.count("plural") + we,
        found.count("third") + narrated.count("他") + narrated.count("她"),
    )
