"""Words and length. Each Chinese or Japanese character counts as a word."""

import re
import unicodedata
from functools import cache

TOKENS_A_WORD = 1.6
"""A cautious figure for text that is not written yet."""

UNSPACED = "\u3005\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
"""The Han and kana ranges, for use inside a regex character class."""

# Python's \w leaves out combining marks, which would split decomposed accents and Indic words.
_LETTER = rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])"
_UNSPACED_CHARACTER = f"[{UNSPACED}]"
_COUNTED = rf"[{UNSPACED}]|{_LETTER}+(?:['’\-.,]{_LETTER}+)*"
_compiled = cache(re.compile)
"""The Han ranges are slow to compile, and Western text has no need of them."""

_COUNTED_LATIN = re.compile(r"[^\W_]+(?:['’\-.,][^\W_]+)*")
"""Counts the same where it applies, three times as fast."""

WORD = re.compile(rf"[{UNSPACED}]|{_LETTER}+")
"""The unit of matching. It stops at an apostrophe, so that "Ann" is found in "Ann's"."""

_PLAIN_WORD = re.compile("[a-zA-Z0-9]+")
_NOT_PLAIN = re.compile("[^\x00-\x7f\u00a0\u2010-\u2027]")


def length(text: str) -> int:
    """Words, as a word processor counts them; characters for Chinese and Japanese."""
    return len((_COUNTED_LATIN if _is_latin(text) else _compiled(_COUNTED)).findall(text))


def _is_latin(text: str) -> bool:
    try:
        text.encode("cp1252")
    except UnicodeEncodeError:
        return False
    return True


def unspaced_count(text: str) -> int:
    return 0 if _is_latin(text) else len(_compiled(_UNSPACED_CHARACTER).findall(text))


def fold(word: str) -> str:
    """A word as it is compared: without case, width or the way its accents were typed."""
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).casefold()


def folded_words(text: str) -> list[str]:
    if _is_plain(text):
        return _PLAIN_WORD.findall(text.lower())
    return [fold(word) for word in WORD.findall(text)]


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each of its `folded_words` is."""
    return [word.span() for word in (_PLAIN_WORD if _is_plain(text) else WORD).finditer(text)]


def _is_plain(text: str) -> bool:
    """Whether all its letters are ASCII, which is four times as fast to split."""
    return text.isascii() or not _NOT_PLAIN.search(text)


def any_of(listing: str) -> str:
    """A pattern for any one of a list of words or patterns. A space within one of them is written as an underscore."""
    return f"(?:{'|'.join(listing.split()).replace('_', ' ')})"
