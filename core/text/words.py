"""Count words, and split text into words for comparing. Each Chinese or Japanese character counts as a word."""

import re
import unicodedata

from core.text.lazy_pattern import LazyPattern

TOKENS_A_WORD = 1.6
"""A cautious figure for text that is not written yet."""

UNSPACED = "\u3005\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
"""The Han and kana ranges, for use inside a regex character class."""

# Python's \w leaves out combining marks, which would split decomposed accents and Indic words.
LETTER = rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])"
# The Han ranges are slow to compile, and Western text has no need of them.
_UNSPACED_CHARACTER = LazyPattern(f"[{UNSPACED}]")
_COUNTED = LazyPattern(rf"[{UNSPACED}]|{LETTER}+(?:['’\-.,]{LETTER}+)*")

_KINDS = "".join(
    "a" if character.isalnum() else "-" if character in "'’-.," else " "
    for character in bytes(range(256)).decode("cp1252", "replace")
).encode()
"""Each Western character as a letter, a mark that can join two letters into one word, or a gap."""

WORD = LazyPattern(rf"[{UNSPACED}]|{LETTER}+")
"""The unit of matching. It stops at an apostrophe, so that "Ann" is found in "Ann's"."""

_PLAIN_WORD = re.compile("[a-zA-Z0-9]+")
_FOLDED = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256)).lower()
_NOT_PLAIN = re.compile("[^\x00-\x7f\u00a0\u2010-\u2027]")


def length(text: str) -> int:
    """Count words as a word processor does, and characters for Chinese and Japanese."""
    if (western := _western(text)) is None:
        return len(_COUNTED.findall(text))
    kinds = b" " + western.translate(_KINDS)  # Counts the same as the pattern, ten times as fast.
    return kinds.count(b" a") + kinds.count(b" -a") + kinds.count(b"--a")


def _western(text: str) -> bytes | None:
    try:
        return text.encode("ascii" if text.isascii() else "cp1252")
    except UnicodeEncodeError:
        return None


def unspaced_count(text: str) -> int:
    """Count the Han and kana characters in a text."""
    return len(_UNSPACED_CHARACTER.findall(text)) if _western(text) is None else 0


def fold(word: str) -> str:
    """Normalise a word for comparing, so that case, width and the way its accents were typed do not matter."""
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).casefold()


def folded_words(text: str) -> list[str]:
    """Split a text into words, and `fold` each."""
    if _is_plain(text):
        return text.encode("ascii", "replace").translate(_FOLDED).decode().split()
    return [fold(word) for word in WORD.findall(text)]


def word_spans(text: str) -> list[tuple[int, int]]:
    """Return the offsets of each of the text's `folded_words`."""
    return list(map(re.Match.span, (_PLAIN_WORD if _is_plain(text) else WORD).finditer(text)))


def _is_plain(text: str) -> bool:
    """Whether all its letters are ASCII, which is many times as fast to split."""
    return text.isascii() or not _NOT_PLAIN.search(text)


def any_of(listing: str) -> str:
    """Build a pattern that matches any item of a space-separated list. Within an item, `_` stands for a space."""
    return f"(?:{'|'.join(listing.split()).replace('_', ' ')})"


def word_set(words: str) -> frozenset[str]:
    """Make a set of the words in a spaced list."""
    return frozenset(words.split())
