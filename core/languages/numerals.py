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


def roman_numeral(number: int) -> str:
    """Write a number as in "xxi"."""
    text = "m" * (number // 1_000)
    for power, (one, five, ten) in ((100, "cdm"), (10, "xlc"), (1, "ivx")):
        digit = number // power % 10
        text += one + ten if digit == 9 else one + five if digit == 4 else five * (digit // 5) + one * (digit % 5)
    return text


def english_numeral(number: int) -> str:
    """Write a number as in "twenty-one", or in digits if it is not from 1 to 999."""
    if not 0 < number < 1_000:
        return str(number)
    if number >= 100:
        return f"{UNITS[number // 100 - 1]} hundred" + (f" and {english_numeral(number % 100)}" if number % 100 else "")
    if number < 20:
        return (UNITS + TEENS)[number - 1]
    return TENS[number // 10 - 2] + (f"-{UNITS[number % 10 - 1]}" if number % 10 else "")


def chinese_numeral(number: int) -> str:
    """Write a number under 10,000 as in "二十一"."""
    digits, places = list(DIGITS), zip(f"{number:04}", (*reversed(POWERS), ""), strict=False)
    text = "".join(digits[int(digit)] + power * (digit != "0") for digit, power in places)
    text = re.sub(f"{digits[0]}+", digits[0], text).strip(digits[0]) or digits[0]
    return text[1:] if 10 <= number < 20 else text
