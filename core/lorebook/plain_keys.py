"""Find the lore keys that are not regular expressions, as each script sets its words apart."""

import re
from collections.abc import Collection

from core.languages.en.plurals import other_number
from core.languages.korean_particles import PARTICLES
from core.text.lazy_pattern import LazyPattern
from core.text.mentions import Matcher
from core.text.words import WORD, any_of, fold

_THAI_AND_KIN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
"""Thai, Lao, Burmese and Khmer, which put no space between words."""
_HANGUL = "\uac00-\ud7a3"
_RUN = LazyPattern(f"[{_THAI_AND_KIN}{_HANGUL}]+")
_SYLLABLE = LazyPattern(f"[{_HANGUL}]")
_AFTER_ONE_SYLLABLE = rf"(?={any_of(PARTICLES)}{{0,3}}(?![{_HANGUL}]))"


class PlainKeys:
    """Finds keys in a text, ignoring case and English number. `names` are found only as they are spelt."""

    def __init__(self, keys: Collection[str], names: Collection[str]) -> None:
        self._symbols = [key for key in keys if not WORD.search(key)]
        self._joined = {key: fold(key) for key in keys if not key.isascii() and _RUN.search(fold(key))}
        """The keys that a text runs together with what follows them."""
        spaced = [key for key in keys if key not in self._joined]
        inflected = ((form, key) for key in spaced if key not in names for form in other_number(key))
        self._matcher = Matcher([*((key, key) for key in spaced), *inflected])

    def find(self, text: str) -> set[str]:
        """Return the keys that are in the text."""
        apart = text if text.isascii() else _RUN.sub(r" \g<0> ", text)
        found = {mention.value for mention in self._matcher.find_all(apart)}
        found.update(symbol for symbol in self._symbols if symbol in text)
        if self._joined:
            folded = fold(text)
            found.update(key for key, wanted in self._joined.items() if wanted in folded and _is_in(wanted, folded))
        return found


def _is_in(key: str, text: str) -> bool:
    """A Korean key starts a word. One syllable starts too many, so only particles may follow it."""
    before = f"(?<![{_HANGUL}])" if _SYLLABLE.match(key) else ""
    after = _AFTER_ONE_SYLLABLE if _SYLLABLE.fullmatch(key) else ""
    return re.search(before + re.escape(key) + after, text) is not None
