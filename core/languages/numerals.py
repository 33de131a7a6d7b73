"""Read whole numbers as prose writes them: 21, XXI, twenty-one, 二十一."""

import re

from core.languages.en.numerals import TEENS, TENS, UNITS
from core.languages.zh.numerals import DIGITS, POWERS

_WORDS = {word: n for n, word in enumerate(UNITS + TEENS, 1)} | {word: 10 * n for n, word in enumerate(TENS, 2)}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1_000}

_UNIT, _TEN = "|".join(UNITS), "|".join(TENS)
_SPELLED = rf"(?:(?:{_UNIT})[- ]and[- ])?(?:{_TEN})(?:[- ](?:{_UNIT}))?|{'|'.join(TEENS)}|{_UNIT}"

NUMBER = rf"(?:\d{{1,5}}|(?:{_SPELLED})\b|[{''.join(DIGITS | POWERS)}]{{1,8}})"
"""A pattern, for lower-case text."""

NUMERAL = rf"(?:{NUMBER}|[ivxlcdm]{{1,9}}\b)"
"""Roman numerals too."""


def read_numeral(text: str) -> int:
    """Return the value of a text that matches NUMERAL."""
    text = text.lower()
    if text.isdecimal():
        return int(text)
    if set(text) <= set(_ROMAN):
        values = [_ROMAN[letter] for letter in text]
        return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
    if text.isascii():
        return sum(_WORDS.get(word, 0) for word in re.split("[- ]", text))
    total = digits = 0
    for character in text:
        if character in POWERS:
            total, digits = total + (digits or 1) * POWERS[character], 0
        else:
            digits = digits * 10 + DIGITS[character]
    return total + digits
