"""Each paragraph's narration, with the signs of person and tense that it holds."""

import re
from dataclasses import dataclass

from core.checks.prose.telling import own_words, shown
from core.checks.prose.vocabulary import DEEDS, PAST, PRESENT, word_set
from core.story.chapter import Chapter, Scene
from core.story.position import Location
from core.text.layout import sentence_spans

_FIRST = frozenset(("i", "me", "my", "myself"))
_PLURAL = frozenset(("we", "us", "our"))
_THIRD = frozenset(("he", "she", "him", "his", "her", "himself", "herself"))
_ASCII_PARTS = str.maketrans({chr(code): " " for code in range(128) if not chr(code).isalpha()})
_WORD = re.compile(r"[^\W\d_]+")
_CLAUSE = re.compile(
    r"\b(I|[Hh]e|[Ss]he|[Tt]hey|[Ww]e|[A-Z][a-z]+) "
    r"(?:(?:[a-z]+ly|then|now|still|just|never|only) )?([a-z]+(?:['’]t)?)\b"
)
_NOT_SUBJECTS = word_set(
    "The A An This That These Those There Here It Its His Her Their My Our Your What Which Who Such Some All No One "
    "Two Three Many Most Few Other Each Every In On At By For From With Of To And But Or As If When So Then Now "
    "Nothing Everything God Nature"
)
_NOT_VERBS = word_set("as his its this us thus perhaps always sometimes towards afterwards besides across")


@dataclass(frozen=True, slots=True)
class Passage:
    """`first`, `plural` and `third` count pronouns. `past` and `present` count what people are said to do."""

    place: Location
    text: str
    narrated: str
    words: list[str]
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


def passages(chapter: Chapter, scene: Scene) -> list[Passage]:
    """The paragraphs in which the narrator says anything."""
    found, quoted = [], shown(scene.paragraphs)
    for index, text in enumerate(scene.paragraphs):
        narrated = "" if index in quoted else own_words(text)
        if words := words_of(narrated):
            first = sum(map(_FIRST.__contains__, words)) + narrated.count("我") - narrated.count("我们")
            plural = sum(map(_PLURAL.__contains__, words)) + narrated.count("我们")
            third = sum(map(_THIRD.__contains__, words)) + narrated.count("他") + narrated.count("她")
            place = Location(chapter.number, scene.number, index + 1)
            found.append(Passage(place, text, narrated, words, first, plural, third, *_tenses(narrated, words)))
    return found


def words_of(text: str) -> list[str]:
    text = text.lower().replace("’", " ").replace("—", " ")
    return text.translate(_ASCII_PARTS).split() if text.isascii() else _WORD.findall(text)


def _tenses(narrated: str, words: list[str]) -> tuple[int, int]:
    past = present = 0
    for subject, verb in _CLAUSE.findall(narrated):
        if subject in _NOT_SUBJECTS or verb in _NOT_VERBS:
            continue
        if verb in PAST or (verb.endswith("ed") and not verb.endswith("eed")):
            past += 1
        elif subject.lower() in ("i", "we", "they"):
            present += verb in DEEDS
        elif subject.lower() in ("he", "she"):
            present += verb.endswith("s") or verb in PRESENT
        else:
            present += verb == "says" or (verb.endswith("s") and not DEEDS.isdisjoint((verb[:-1], verb[:-2])))
    return max(past, words.count("was") + words.count("were")), present + words.count("says") // 2
