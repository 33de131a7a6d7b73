"""Find the lore keys that are not regular expressions, as each script sets its words apart."""

import re
from collections.abc import Collection
from itertools import pairwise

from core.languages.en.plurals import other_number
from core.languages.korean_particles import PARTICLES
from core.text.lazy_pattern import LazyPattern
from core.text.mentions import Matcher
from core.text.words import WORD, any_of, fold, folded_words

_THAI_AND_KIN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
"""Thai, Lao, Burmese and Khmer, which put no space between words."""
_HANGUL = "\uac00-\ud7a3"
_RUN = LazyPattern(f"[{_THAI_AND_KIN}{_HANGUL}]+")
_SYLLABLE = LazyPattern(f"[{_HANGUL}]")
_AFTER_ONE_SYLLABLE = rf"(?={any_of(PARTICLES)}{{0,3}}(?![{_HANGUL}]))"
_CLUE = 6
"""Letters. A longer word has one clue for its singular and its plural."""


class PlainKeys:
    """Finds keys in a text, ignoring case and English number. `names` are found only as they are spelt."""

    def __init__(self, keys: Collection[str], names: Collection[str]) -> None:
        self._symbols = [key for key in keys if not WORD.search(key)]
        self._joined = {key: fold(key) for key in keys if _is_joined(key)}
        """The keys that a text runs together with what follows them."""
        spaced = [key for key in keys if key not in self._joined]
        inflected = ((form, key) for key in spaced if key not in names for form in other_number(key))
        self._matcher = Matcher([*((key, key) for key in spaced), *inflected])

    def find(self, text: str) -> set[str]:
        """Return the keys that are in the text."""
        found = {mention.value for mention in self._matcher.find_all(_set_apart(text))}
        found.update(symbol for symbol in self._symbols if symbol in text)
        if self._joined:
            folded = fold(text)
            found.update(key for key, wanted in self._joined.items() if wanted in folded and _is_in(wanted, folded))
        return found


def key_clues(key: str) -> set[str] | None:
    """Return clues of which `text_clues` has one if a text has the key. None if it is no word that stands apart."""
    if not WORD.search(key) or _is_joined(key):
        return None
    return {" ".join(word[:_CLUE] for word in folded_words(form)[-2:]) for form in (key, *other_number(key))}


def text_clues(text: str) -> set[str]:
    """Return the start of each word of a text, alone and with that of the next."""
    words = [word[:_CLUE] for word in folded_words(_set_apart(text))]
    return {*words, *map(" ".join, pairwise(words))}


def _is_joined(key: str) -> bool:
    return not key.isascii() and bool(_RUN.search(fold(key)))


def _set_apart(text: str) -> str:
    return text if text.isascii() else _RUN.sub(r" \g<0> ", text)


def _is_in(key: str, text: str) -> bool:
    """A Korean key starts a word. One syllable starts too many, so only particles may follow it."""
    before = f"(?<![{_HANGUL}])" if _SYLLABLE.match(key) else ""
    after = _AFTER_ONE_SYLLABLE if _SYLLABLE.fullmatch(key) else ""
    return re.search(before + re.escape(key) + after, text) is not None
