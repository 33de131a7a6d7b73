"""Whole numbers as prose writes them: 21, XXI, twenty-one, 二十一."""

import re

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS = {word: n for n, word in enumerate(_UNITS + _TEENS, 1)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1_000}
_DIGITS = {digit: n for n, digit in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2}
_POWERS = {"十": 10, "百": 100, "千": 1_000}

_UNIT, _TEN = "|".join(_UNITS), "|".join(_TENS)
_SPELLED = rf"(?:(?:{_UNIT})[- ]and[- ])?(?:{_TEN})(?:[- ](?:{_UNIT}))?|{'|'.join(_TEENS)}|{_UNIT}"

NUMBER = rf"(?:\d{{1,5}}|(?:{_SPELLED})\b|[{''.join(_DIGITS | _POWERS)}]{{1,8}})"
"""A pattern, for lower-case text."""

NUMERAL = rf"(?:{NUMBER}|[ivxlcdm]{{1,9}}\b)"
"""Roman numerals too."""


def read_numeral(text: str) -> int:
    """The value of a match for NUMERAL."""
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
        if character in _POWERS:
            total, digits = total + (digits or 1) * _POWERS[character], 0
        else:
            digits = digits * 10 + _DIGITS[character]
    return total + digits
