"""Make up a manuscript that gives import and check as much to do as a real novel does.

It means nothing, but has a real one's make-up: a long tail of rare words among the common ones, a cast who go by
several names, dialogue in typographic quotes, and lines that are wrapped by hand.
"""

import random
import textwrap
from collections.abc import Iterable, Iterator
from itertools import accumulate, product

from core.languages.en.cast_words import SPEECH_VERBS
from core.languages.en.common_verbs import DEEDS, PAST, PLAINLY_PAST
from core.languages.en.given_names import FEMALE_NAMES, MALE_NAMES

_CHAPTERS, _PEOPLE, _ON_STAGE = 53, 60, 6
_VOCABULARY = 40_000
_SYLLABLES = ["".join(parts) for parts in product("bcdfghlmnprstvw", "aeiou", ("", "n", "r", "l"))]
_LINKS = "of to in with at for on by from into upon and but as that when which".split()  # noqa: SIM905
_DETERMINERS = "the a his her that this no an their some every".split()  # noqa: SIM905


class _Words:
    """Draws words by Zipf's law: the first is twice as common as the second."""

    def __init__(self, dice: random.Random, words: Iterable[str]) -> None:
        self._dice, self._words = dice, list(words)
        self._weights = list(accumulate(1 / rank for rank in range(1, len(self._words) + 1)))

    def __call__(self) -> str:
        return self._dice.choices(self._words, cum_weights=self._weights)[0]


class _Novelist:
    def __init__(self) -> None:
        self._dice = dice = random.Random(1)
        coined = sorted((self._coined() for _ in range(_VOCABULARY)), key=lambda word: len(word) + dice.random() * 6)
        self._word, self._link, self._determiner = (_Words(dice, each) for each in (coined, _LINKS, _DETERMINERS))
        self._past = _Words(
            dice, ["was", "had", *sorted(PAST - PLAINLY_PAST - {"couldn"}), *(f"{word}ed" for word in coined[::20])]
        )
        self._present = _Words(dice, ["know", "don’t", "have", "can’t", *sorted(DEEDS)])
        self._said = _Words(dice, ["said", *sorted(verb for verb in SPEECH_VERBS if verb.endswith("ed"))])
        self._place = _Words(dice, (self._coined().title() + "ton" for _ in range(40)))
        self._people: dict[str, tuple[str, ...]] = {}
        for title, given in [("Mr.", MALE_NAMES), ("Mrs.", FEMALE_NAMES)] * (_PEOPLE // 2):
            first, last = dice.choice(sorted(given)).title(), self._coined().title() + "by"
            self._people[f"{first} {last}"] = (first, first, f"{title} {last}", f"{title} {last}", f"{first} {last}")
        self._person = _Words(dice, self._people)
        self._on_stage: list[str] = []

    def chapter(self, words: int) -> Iterator[str]:
        self._on_stage = [self._person() for _ in range(_ON_STAGE)]
        while words > 0:
            yield (paragraph := self._speech() if self._dice.random() < 0.65 else self._narration())
            words -= len(paragraph.split())

    def _coined(self) -> str:
        return "".join(self._dice.choices(_SYLLABLES, k=self._dice.randint(2, 3)))

    def _name(self) -> str:
        return self._dice.choice(self._people[self._dice.choice(self._on_stage)])

    def _clause(self, subject: str, verb: str) -> str:
        words = [subject, verb, self._determiner(), self._word()]
        while (chance := self._dice.random()) < 0.5:
            thing = [self._determiner(), *(self._word() for _ in range(self._dice.randint(1, 2)))]
            words += ["in", self._place()] if chance < 0.02 else [self._link(), *thing]
        return " ".join(words)

    def _sentence(self) -> str:
        subjects = (self._name(), "he", "she", "it", f"the {self._word()}")
        clauses = [self._clause(each, self._past()) for each in self._dice.sample(subjects, self._dice.randint(1, 3))]
        text = self._dice.choice((", and ", "; ", ", but ", "—")).join(clauses)
        return f"{text[0].upper()}{text[1:]}."

    def _narration(self) -> str:
        return " ".join(self._sentence() for _ in range(self._dice.randint(1, 6)))

    def _speech(self) -> str:
        dice = self._dice
        first, second = (self._clause(dice.choice(("I", "You", "We")), self._present()) for _ in range(2))
        called = f", {self._name()}" * (dice.random() < 0.2)
        tag = dice.choice((f"{self._said()} {self._name()}", f"{self._name()} {self._said()}", "he said"))
        return dice.choice(
            (f"“{first}{called}?”", f"“{first}{called},” {tag}.", f"“{first},” {tag}. “{second}{called}!”")
        )


def made_up_novel(words: int) -> str:
    """Make a novel of about so many words as plain text, the same each time."""
    novelist, blocks = _Novelist(), []
    for number in range(1, _CHAPTERS + 1):
        blocks += [f"CHAPTER {number}", *map(textwrap.fill, novelist.chapter(words // _CHAPTERS))]
    return "\n\n".join(blocks) + "\n"
