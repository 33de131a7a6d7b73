"""Dates as English and Chinese prose write them."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from core.text.numerals import NUMBER, read_numeral

_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_WEEKDAY = "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday"
_FIRST_TWENTY = (
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|thirteenth|fourteenth|"
    "fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth"
)
_TENS = "thirtieth|fortieth|fiftieth|sixtieth|seventieth|eightieth|ninetieth"

MONTHS = _MONTH.split("|")
WEEKDAYS = _WEEKDAY.split("|")

_ORDINALS: dict[str, int] = dict(
    zip(f"{_FIRST_TWENTY}|{_TENS}".split("|"), (*range(1, 21), *range(30, 100, 10)), strict=True)
)
_SEASONS = {
    "spring": (3, 5),
    "summer": (6, 8),
    "autumn": (9, 11),
    "fall": (9, 11),
    "春": (1, 5),
    "夏": (4, 8),
    "秋": (7, 11),
}
"""The first and last month of each, by either calendar in Chinese. Winter may be at either end of its year."""

ORDINAL = rf"(?:\d{{1,3}}(?:st|nd|rd|th)|(?i:(?:[a-z]{{3,5}}ty[- ])?(?:{'|'.join(_ORDINALS)})))\b"
_DAY = rf"(?:{ORDINAL}|\d\d?\b(?![:,.]\d\d\b))"
_SPELLED_YEAR = (
    rf"(?:(?i:(?:six|seven|eigh|nine)teen|twenty)[- ](?:hundred(?: and)? |oh[- ]|(?=\w+(?:ty|teen)\b))|"
    rf"(?:one|two) thousand,? (?:\w+ hundred )?(?:and )?){NUMBER}"
    r"(?= ?[,.;:—)]|$| (?:was|is|the|an?|s?he|they|we|I|it|when|and|that|which)\b)"
)
_YEAR = r"(?:1\d|2\d)\d\d\b(?![-,]?\d|'?s\b| (?:hours|feet|miles|men|pounds|dollars|[A-Z]))"
_PART = r"(?: (?:morning|afternoon|evening|night))?"
_THE_YEAR = r"(?:(?:the|that) year,? (?:of (?:our Lord |grace )?)?|A\.D\. )?"
_OPENING = rf"(?:(?P<weekday>{_WEEKDAY}|Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun){_PART},? )?"
_ANY_MONTH = rf"(?P<month>{_MONTH}|Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec)\b"
_DAY_ALONE = (
    rf"(?P<day>{ORDINAL})"
    r"(?=[,.;:—]|(?<!first)(?<!second)(?<!third) (?:was|came|brought|found|the|an?|s?he|they|we|I)\b)"
)
"""As in "Friday the 9th", and not in "on Friday the first guests"."""
_HAN = r"[\d〇零一二三四五六七八九十]"
_HAN_DAY = (
    rf"(?P<month>{_HAN}{{1,2}}|正|腊)月(?:初?(?P<day>{_HAN}{{1,3}})[日号])?"
    r"(?:[，,（]?(?:是个?)?(?:星期|礼拜|周)(?P<weekday>[一二三四五六日天]))?"
)
_HAN_FORMS = (
    rf"(?P<year>{_HAN}{{4}})年的?(?P<season>[春夏秋冬])?(?:{_HAN_DAY})?",
    rf"(?P<era>(?:(?!{_HAN}|[了过去经后前这那第是在于到])\w){{2}})(?P<year>{_HAN}{{1,3}}|元)年，?"
    rf"(?=[春夏秋冬正]|{_HAN}+月)"
    rf"(?P<season>[春夏秋冬])?(?:{_HAN_DAY})?",
    rf"(?={_HAN}+月{_HAN}+[日号]){_HAN_DAY}",
    r"(?:星期|礼拜|周)(?P<weekday>[一二三四五六日天])(?!个)",
)
_NAMED_NUMBERS = {"正": 1, "腊": 12, "元": 1} | {name[:3]: number for number, name in enumerate(MONTHS, 1)}
_WEEKDAY_NUMBERS = {name[:3]: n for names in (WEEKDAYS, "一二三四五六日") for n, name in enumerate(names)} | {"天": 6}
_LAST_JULIAN_YEAR = 1752


class Date(NamedTuple):
    """Any part may be unknown. Monday is weekday 0. `era` names a reign or a count that the year belongs to."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    season: tuple[int, int] | None = None
    era: str = ""

    @property
    def days(self) -> tuple[int, int]:
        """The first and the last day that it may mean. Without a year, they count within a leap year."""
        year = self.year or 4
        if self.month:
            first = date(year, self.month, 1).toordinal()
            return (first + self.day - 1,) * 2 if self.day else (first, first + 27)
        if self.season:
            return date(year, self.season[0], 1).toordinal(), date(year, self.season[1], 30).toordinal()
        return date(year, 1, 1).toordinal(), date(year, 12, 31).toordinal()

    @property
    def exists(self) -> bool:
        if not self.day or not self.month or self.era:
            return True
        following = date(self.year or 4, self.month, 28).toordinal() + 4
        return self.day <= date.fromordinal(following - date.fromordinal(following).day).day + self._leap_in_julian

    @property
    def true_weekdays(self) -> list[int]:
        """By our calendar, and by the old one too while English dates kept to it. None without a full date."""
        if not (self.year and self.month and self.day) or self.era:
            return []
        century = (self.year - (self.month < 3)) // 100
        lags = (0, century - century // 4 - 2) if self.year <= _LAST_JULIAN_YEAR else (0,)
        return [(self.days[0] + lag - 1) % 7 for lag in lags]

    @property
    def _leap_in_julian(self) -> bool:
        return self.month == 2 and self.year in (1100, 1300, 1400, 1500, 1700)


def dates_in(sentence: str) -> Iterator[tuple[int, int, Date]]:
    """Where each date starts and ends, in order."""
    spelled = bool(re.search(r"(?:teen|twenty)[- ](?:hundred|oh|\w+(?:ty|teen)\b)|thousand", sentence))
    forms = map(re.compile, _HAN_FORMS if any(unit in sentence for unit in "年月期拜周") else _forms(spelled=spelled))
    done = 0
    for found in sorted((m for form in forms for m in form.finditer(sentence)), key=lambda m: (m.start(), -m.end())):
        if found.start() >= done:
            done = found.end()
            if read := _read(found.groupdict()):
                yield found.start(), done, read


def read_count(text: str) -> int:
    """The value of a match for NUMBER or ORDINAL."""
    if digits := re.match(r"\d+", text):
        return int(digits[0])
    *tens, last = re.split("[- ]", text.lower())
    if last in _ORDINALS:
        return _ORDINALS[last] + sum(read_numeral(word) for word in tens if re.fullmatch(NUMBER, word))
    return read_numeral(text)


@cache
def _forms(*, spelled: bool) -> tuple[str, ...]:
    """Years in words are slow to compile, and few books have them."""
    year = f"{_YEAR}|{_SPELLED_YEAR}" if spelled else _YEAR
    and_year = rf"(?:,? (?:of |in )?{_THE_YEAR}(?P<year>{year}))?"
    return (
        rf"\b{_OPENING}(?:[Tt]he )?(?P<day>{_DAY}) (?:day )?(?:of )?(?:the month of )?{_ANY_MONTH}{and_year}",
        rf"\b{_OPENING}(?P<year>[12]\d\d\d)-(?P<month>\d\d)-(?P<day>\d\d)\b",
        rf"\b{_OPENING}{_ANY_MONTH} (?:the )?(?P<day>{_DAY})(?! (?:years|days|miles)){and_year}",
        rf"\b(?P<month>{_MONTH})\b(?! [A-Z]|['’]s){and_year}",
        rf"\b(?:(?P<season>spring|summer|autumn|fall|winter),? (?:of )?)?{_THE_YEAR}(?P<year>{_YEAR})",
        rf"\b(?P<weekday>{_WEEKDAY})\b(?!['’]s| [A-Z])(?:,? the {_DAY_ALONE})?",
    )


def _number(part: str) -> int:
    """A year may be spelled out: "eighteen fifty-one", "one thousand eight hundred and fifty-one"."""
    if not part.isascii() or not re.search("[- ]", part) or re.fullmatch(ORDINAL, part):
        return _NAMED_NUMBERS.get(part[:3]) or read_count(part)
    first, rest = re.split("[- ]", part.lower(), maxsplit=1)
    if not rest.startswith("thousand"):
        return 100 * read_numeral(first) + read_numeral(rest)
    hundreds, _, last = rest.rpartition(" hundred")
    return 1_000 * read_numeral(first) + 100 * read_numeral(hundreds or "0") + read_numeral(last)


def _read(parts: dict[str, str | None]) -> Date | None:
    year, month, day = parts.get("year"), parts.get("month"), parts.get("day")
    weekday = parts.get("weekday") or ""
    numbers = [_number(part) if part else None for part in (year, month, day)]
    if any(
        number is not None and not 0 < number <= most for number, most in zip(numbers, (9_998, 12, 31), strict=True)
    ):
        return None
    season, era = _SEASONS.get(parts.get("season") or ""), parts.get("era") or ""
    return Date(
        numbers[0], numbers[1], numbers[2], _WEEKDAY_NUMBERS.get(weekday[:3]), season, "" if era == "公元" else era
    )
