"""English weekdays and months, and the ways that a date is written with its weekday."""

import re

from core.text.lazy_pattern import LazyPattern

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
DAYS = {word: day for day, word in enumerate(_ORDINALS.split(), 1)}
DAYS |= {f"twenty-{word}": 20 + day for word, day in DAYS.items() if day < 10} | {"thirtieth": 30, "thirty-first": 31}
_WEEKDAY = rf"(?P<weekday>{'|'.join(WEEKDAYS)})"
_MONTH = rf"(?P<month>{'|'.join(MONTHS)}|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.?)"
_DAY = rf"(?:the )?(?P<day>[0-9]{{1,2}}|{'|'.join(DAYS)})(?:st|nd|rd|th)?"
# What follows may make the figures a time of day, or a year of another era: "1420 S.R.", "1901 of the Empire".
_YEAR = (
    r"(?P<year>[0-9]{4})(?![\w:]|,? (?:hours|hrs)\b| (?:of|in) the (?:\w+ )?(?:age|era|reckoning|calendar)\b"
    r"|(?-i:,? \(?(?!A\.?D\b|C\.?E\b)[A-Z]\.?[A-Z]\b| (?:of|by) (?:the )?[A-Z]| (?!I\b)[A-Z][a-z]+ [A-Z]))"
)
_DATES = (
    rf"{_DAY} (?:day )?(?:of )?{_MONTH},? (?:in (?:the year )?)?{_YEAR}",
    rf"{_MONTH} {_DAY},? {_YEAR}",
    rf"(?=[0-9]{{4}}-){_YEAR}-(?P<month>[0-9]{{2}})-(?P<day>[0-9]{{2}})",
)
_TIME = r"(?: (?:morning|afternoon|evening|night))?"
ENGLISH_DATES = [
    LazyPattern(form, re.IGNORECASE)
    for given in _DATES
    for form in (
        rf"\b{_WEEKDAY}{_TIME}(?:,? | ?[—–] ?){given}",
        rf"\b{given}(?:,? (?:which )?(?:was|is|fell on|falls on) an? (?:[a-z]+ )?|(?:, | ?[—–] ?)an? (?:[a-z]+ )?"
        rf"|(?:, | ?[—–] ?| \()(?=\w+[*_]*(?:[.)]|$))){_WEEKDAY}\b(?!['’-])",
    )
]
RELATIVE = LazyPattern(r"(?i)\b(?:after|before|from|since|following|until|till|of|than|not) (?:the )?$")
"""Before a date, as in "the day after 3 May 1851 was a Sunday", these give the weekday to another day."""
