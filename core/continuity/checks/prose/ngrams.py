"""A chapter as the sequence of its shortest phrases, which every search for repetition shares."""

import re
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from core.story.chapter import Chapter
from core.story.position import Location
from core.text.lazy_pattern import LazyPattern
from core.text.words import WORD, fold, length, unspaced_count

_WORDS = 5
_CHARACTERS = 7
_SAMPLE = 300
_ANY_WORD = LazyPattern(rf"(?:{WORD.pattern})(?:'[a-zA-Z]+)?")
_ASCII_WORD = re.compile(r"[a-zA-Z0-9]+(?:'[a-zA-Z]+)?")
_WORD_CHARACTERS = bytes(code if chr(code).isalnum() or chr(code) == "'" else ord(" ") for code in range(256)).lower()
_ODD_APOSTROPHE = re.compile(r"'(?:(?<![a-z0-9]')|(?![a-z]+(?: |$)))")
"""Without one of these, splitting at spaces gives the same words as the pattern, in half the time."""


def phrase_size(chapters: Sequence[Chapter]) -> int:
    """Choose the n-gram size: five words, or the characters that say about as much in Chinese and Japanese."""
    sample = " ".join(scene.text[:_SAMPLE] for chapter in chapters[:10] for scene in chapter.scenes[:2])
    return _CHARACTERS if unspaced_count(sample) * 2 > length(sample) else _WORDS


class ChapterNgrams:
    """A chapter's n-grams.

    `hashes[n]` stands for the `size` words from word n on. No word is kept, so a long book stays small.
    """

    def __init__(self, chapter: Chapter, size: int) -> None:
        self.size = size
        self._paragraphs = list(chapter.paragraphs())
        self._starts: list[int] = []
        words: list[str] = []
        for _, text in self._paragraphs:
            self._starts.append(len(words))
            words += _words(_plain(text))
        self._starts.append(len(words))
        self.hashes = array("q", map(hash, zip(*(words[offset:] for offset in range(size)), strict=False)))

    @cached_property
    def recurring(self) -> dict[int, int]:
        """How often it has each n-gram that it has more than once."""
        return {gram: times for gram, times in Counter(self.hashes).items() if times > 1}

    def room(self, word: int) -> int:
        """How many words its paragraph has from this one on."""
        return self._starts[bisect_right(self._starts, word)] - word

    def place(self, word: int) -> Location:
        return self._paragraphs[self._index(word)][0]

    def paragraph(self, word: int) -> str:
        return self._paragraphs[self._index(word)][1]

    def quote(self, word: int, count: int) -> str:
        """So many words as they are written, or as many as the paragraph has left."""
        index = self._index(word)
        text, first = self._paragraphs[index][1], word - self._starts[index]
        plain = _plain(text)
        found = list(islice((_ASCII_WORD if plain.isascii() else _ANY_WORD).finditer(plain), first, first + count))
        return text[found[0].start() : found[-1].end()]

    def _index(self, word: int) -> int:
        return bisect_right(self._starts, word) - 1


def _plain(text: str) -> str:
    """Take out typographic marks, so that most English takes the fast path. Every offset stays as it was."""
    return text.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"').replace("—", "-")


def _words(text: str) -> list[str]:
    if not text.isascii():
        return list(map(fold, _ANY_WORD.findall(text)))
    spaced = text.encode().translate(_WORD_CHARACTERS).decode()
    return _ASCII_WORD.findall(spaced) if _ODD_APOSTROPHE.search(spaced) else spaced.split()
