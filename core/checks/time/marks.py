"""The dates that narration gives, and which of them it gives as the present."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from core.checks.patterns import Pattern
from core.checks.time.dates import MONTHS, Date, dates_in
from core.checks.time.lines import Line, Lines

Standing = Literal["stated", "implied", "heading", "mentioned"]
"""Stated: "It was May." Implied: "They left in May", which may be backstory. Mentioned: any date that is not now."""

_CUES = [
    *map(re.compile, MONTHS),
    re.compile(r"day(?<=[nsiru]day)"),
    *(re.compile(rf"{digit}\d\d\d") for digit in "12"),
    *map(re.compile, ("年", "月", "星期", "礼拜", "周[一二三四五六日]")),
]
_PART = r"(?:morning|afternoon|evening|night|day|dawn|dusk|noon|midnight|sunrise|sunset|daybreak)"
_WITHIN = (
    rf"(?:(?:now|already|still|then|only|nearly|almost|early|late|well|mid|in|on|at|into|the|an?|one|that|this|of|"
    rf"beginning|middle|end|close|start|first|second|third|last(?= (?:days?|week))|week|days|month|year|{_PART}|"
    rf"[a-z]+ o'clock|[a-z]+(?:,? (?:and )?[a-z]+)?(?= {_PART} (?:in|of|early|late)\b))[ ,-]+)*"
)
_WEATHER = r"(?:(?:an?|one|that) (?:[a-z-]+,? ){1,3})?"
_STEP = (
    r"(?:(?:the |on the )?(?:very )?(?:next|following) \w+|[\w-]+ (?:days?|weeks?|months?|years?) (?:later|after\w*))"
)
_OPENS = (
    r"(?:^\W*|[;:—] ?|, (?:and|for|but) )(?:(?:and|but|so|then|now|thus|at last|by then|by now|so it was that),? )*"
)
_IT_WAS = Pattern(
    rf"(?:{_OPENS}|, )(?:(?:it|today|this|that day|the (?:date|day|year|month)|{_STEP})(?: now)?(?: was|"
    rf" is|'s| being)|"
    rf"the calendar[\w ]{{0,24}} (?:said|read|showed|says|reads|shows)|{_STEP},?(?: which was| being)?) "
    rf"{_WITHIN}{_WEATHER}$"
)
_ON = Pattern(
    rf"{_OPENS}(?:{_STEP},? )?(?=on|in|by|at|one|early|late|that|this|toward)(?:by |towards? )?{_WITHIN}{_WEATHER}$"
)
_SUBJECT = Pattern(rf"{_OPENS}(?:when )?{_WITHIN}$")
_ARRIVES = Pattern(
    rf"(?: {_PART})?,? (?:dawn(?:ed|s)|came|comes|broke|began|opened|arrived|found|brought|passed|wore|drew|ended|"
    r"had (?:come|arrived|begun)|was|is)\b"
)
_THAT_DAY = Pattern(rf"\b(?:on|in|that|this) {_WITHIN}$")
_NOT_NOW = Pattern(
    r"\b(?:had(?! (?:to|an?|no|the|some|little|breakfast|dinner|supper)\b)|would|will|shall|should|might|if|born|"
    r"(?:was|were|is|are) (?:to|due|going to|set|fixed|planned|expected|built|founded|written|made)|usually|"
    r"every (?:\w*day|year|week|month)|always|often|until|since|promis\w+|plan(?:ned|s)|meant|intend\w+|expect\w+|"
    r"hop(?:ed|es)|agreed|arranged|anniversary|birthday|"
    r"(?:said|told \w+|thought|believed|learned|heard|knew|wrote) that)\b|\w['’]d\b"
)
_LONG_AGO = Pattern(r"\b(?:died|married|founded|built|first|once|then|(?:grand)?(?:father|mother))\b")
_RELATIVE = re.compile(r"[,;] (?:and|but|who|which|though|although|for|as)\b|[;:—]| (?:who|which|where|whom) ")
_HAN_OPENS = Pattern(
    r"(?:^|[，：；])\W*(?:时|至|到了?|却说|此时|这天|这一天|今天|那天|转眼|已经?|正?是|[第次][二]?[天日]，?)*$"
)
_HAN_NOT_NOW = Pattern("出生|生于|将|定于|打算|每|始于|去世")


class Mark(NamedTuple):
    line: Line
    date: Date
    wording: str
    standing: Standing


def marks(lines: Lines) -> Iterator[Mark]:
    for line in lines.having(_CUES):
        for start, end, date in dates_in(line.narrated):
            standing = _standing(line.narrated[:start].lower(), line.narrated[end:], date)
            if standing != "mentioned" and lines.is_recalled(line):
                standing = "mentioned"
            yield Mark(line, date, line.text[start:end], standing)


def is_not_now(text: str, about: str = "") -> bool:
    """Whether a clause is in the past perfect, or tells what is planned, supposed or habitual.

    It is the first clause that has part of the name `about`, or else the first of all.
    """
    clauses, words = _RELATIVE.split(text.lower()), [word for word in about.lower().split() if word != "the"]
    clause = next((clause for clause in clauses if any(word in clause for word in words)), clauses[0])
    return bool(_NOT_NOW.search(clause) or _HAN_NOT_NOW.search(clause[:20]))


def _standing(before: str, after: str, date: Date) -> Standing:
    before = before[-120:].replace("’", "'")
    if not re.search(r"\w", before + after):
        return "heading"
    if not (before + after).replace("’", "").replace("—", "").isascii() and re.search("[，。]", before + after):
        return "stated" if _HAN_OPENS.search(before) and not is_not_now(after) else "mentioned"
    if date.month and not (date.day or date.year) and not before.strip() and date.month in (4, 5, 6, 8):
        return "mentioned"  # April, May, June and August may be people.
    if _IT_WAS.search(before):
        cleft = re.match(r",? (?:when|that)\b(.*)", after)
        if _NOT_NOW.search(_RELATIVE.split(before)[-1]) or (cleft and is_not_now(cleft[1])):
            return "mentioned"
        return "stated"
    if _ON.search(before):
        if is_not_now(after.lstrip(", ")) and not (re.search(r"\bby\b", before) and " had " in after):
            return "mentioned"
        return "stated" if (date.day or date.weekday is not None) and not _LONG_AGO.search(after) else "implied"
    if _SUBJECT.search(before) and _ARRIVES.match(after):
        return (
            "mentioned" if is_not_now(after.replace(" had ", " ", 1) if after[:5] == " had " else after) else "stated"
        )
    if _THAT_DAY.search(before) and (date.day or date.weekday is not None):
        plain = not (_NOT_NOW.search(before) or is_not_now(after) or _LONG_AGO.search(before))
        return "implied" if plain else "mentioned"
    return "mentioned"
