"""Find many phrases in one pass: by whole words in spaced scripts, by substring in Chinese and Japanese."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, count
from typing import Generic, NamedTuple, TypeVar

from core.text.words import folded_words, word_spans

T = TypeVar("T")

_BREAK = re.compile(r"[,;:!?，。；：！？、“”\"]|\n\s*\n")


class Mention(NamedTuple, Generic[T]):
    """The offsets at which a phrase was found, and the value given for that phrase."""

    start: int
    end: int
    value: T


class Matcher(Generic[T]):
    """Finds any of a set of phrases in a text, ignoring case.

    Each phrase has a value, which its mentions carry. A search costs the same however many phrases there are.
    """

    def __init__(self, phrases: Iterable[tuple[str, T]]) -> None:
        self._values: dict[tuple[str, ...], list[tuple[T, bool]]] = {}
        self._prefixes: set[tuple[str, ...]] = set()
        for phrase, value in phrases:
            prefixes, punctuated = _taken_apart(phrase)
            if prefixes:
                self._values.setdefault(prefixes[-1], []).append((value, punctuated))
                self._prefixes.update(prefixes)
        self._firsts = {words[0] for words in self._values}

    def find_all(self, text: str) -> Iterator[Mention[T]]:
        """Yield every mention in order of its start, overlapping ones included."""
        words = _words(text) if self._firsts else ()
        if self._firsts.isdisjoint(words):
            return
        spans = _spans(text)
        for first in compress(count(), map(self._firsts.__contains__, words)):
            for last in range(first, len(words)):
                if (phrase := words[first : last + 1]) not in self._prefixes:
                    break
                start, end = spans[first][0], spans[last][1]
                for value, punctuated in self._values.get(phrase, ()):
                    if punctuated or first == last or not _BREAK.search(text, start, end):
                        yield Mention(start, end, value)


@lru_cache(maxsize=2_048)
def _taken_apart(phrase: str) -> tuple[list[tuple[str, ...]], bool]:
    """Give a phrase's first word, its first two and so on, and whether it has a break in it."""
    words = tuple(folded_words(phrase))
    return [words[:size] for size in range(1, len(words) + 1)], bool(_BREAK.search(phrase))


# One scene is searched many times over, by one matcher after another.
@lru_cache(maxsize=4)
def _words(text: str) -> tuple[str, ...]:
    return tuple(folded_words(text))


_spans = lru_cache(maxsize=4)(word_spans)


def longest(mentions: Iterable[Mention[T]]) -> list[Mention[T]]:
    """Drop the mentions that overlap an earlier or longer one: keep "Mara Voss", and not "Mara" too."""
    kept: list[Mention[T]] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
    return kept
