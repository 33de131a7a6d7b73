"""Join the parts of one date that a sentence gives apart: "It was the 3rd of May, 1851, and a Saturday"."""

from collections.abc import Iterable

from core.checks.patterns import Pattern
from core.checks.time.dates import Date

Found = tuple[int, int, Date]
"""Where a date starts and ends."""

_PART = r"(?:morning|afternoon|evening|night|noon)"
_PAUSE = r"(?: ?(?:[,:(—–]|--?) ?| )"
_QUALITIES = r"(?:(?!(?:the|of|on|to|for|week|certain|later|earlier|different)\b)[a-z-]+,? ){0,4}"
_ASIDE = r"(?:, [^,;]{1,60},| ?—[^—]{1,60}— ?| \([^)]{1,60}\))"
_IS = (
    r"(?:(?:also|[a-z]+ly|that year|this year|in that year) )?"
    r"(?:was|is|being|(?:fell|falls|falling|came|comes|landed) (?:\w+ year |in |round )?(?:up)?on|"
    r"(?:happen|chanc|prov|turn)\w+ (?:out )?to (?:be|fall on)|dawned(?: on)?)"
    r"(?: also| [a-z]+ly| of course|, [^,;]{1,24},)?"
)
_IT = r"(?:it|that|this|which|today|th(?:e|at) (?:day|date)(?: of the (?:week|month))?)"
_DATE_THEN_WEEKDAY = Pattern(
    rf"(?:,? (?:came|arrived|dawned[a-z ]{{0,24}})(?=,))?{_ASIDE}?{_PAUSE}?(?:and |as |for (?=it))?"
    rf"(?:{_IT} )?(?:{_IS} )?(?:an?|that) {_QUALITIES}"
    rf"|{_ASIDE}?{_PAUSE}?(?:{_IT} )?{_IS} |{_PAUSE}|, on an? {_QUALITIES}"
    rf"|[^;]{{0,60}}[;,:—] ?(?:and |for )?(?:{_IT} {_IS} an? {_QUALITIES}|the day(?: of the week)? (?:was )?)"
)
_WEEKDAY_THEN_DATE = Pattern(
    rf"(?: {_PART})?(?: (?:came|dawned|arrived|it was|in question|once more)|, then)?"
    r"(?:,? (?:at|in|about|towards?) [^,;]{1,24},)?"
    rf"{_PAUSE}(?:(?:{_IT} )?(?:was|is|being) |on |namely,? |that is,? )?(?:the {_PART} of )?"
    r"|[^;]{0,60}[;,:— ](?:and |for )?(?:(?:it|that|today) (?:was|is|being)|the date(?: was| being|,)?) "
)
_YEAR_AND_DAY = Pattern(
    rf"[,;:—]? ?(?:and )?(?:{_IT} (?:was )?)?(?:(?:up)?on |in )?(?:the {_PART} of |an? {_QUALITIES})?(?:that year,? )?"
)
_STILL_THAT_DAY = Pattern(r"^ (?:again|last|next)(?=, $)")
_ANOTHER_DAY = Pattern(
    r"\b(?:before|after|since|until|till|next|following|previous|last|every|each|between|from|or|not|never|like|again|"
    r"later|earlier|ago|would|if)\b"
)
_LEADS_ELSEWHERE = Pattern(
    r"(?i)\b(?:every|each|after|before|between|from|since|until|next|following|previous|either|not) (?:the )?$"
)
_WEEKDAY_ENDS = Pattern(
    rf"(?: {_PART})?(?:\W*$| ?[,.;:)—]| (?:and|but|that|when|as|so|with|of|in|at|like|too|to be|which|if)\b)"
)
_HAS_ITS_OWN_VERB = Pattern(r",? (?:was|is|had|would|lay|seemed)\b")


def joined(found: Iterable[Found], sentence: str) -> list[Found]:
    """In order. Neighbours become one date if each has what the other lacks, and the words between equate them."""
    dates: list[Found] = []
    for start, end, date in found:
        while dates and _are_one(dates[-1], (start, end, date), sentence):
            start, _, first = dates.pop()
            date = first._replace(**{part: value for part, value in date._asdict().items() if value not in (None, "")})
        dates.append((start, end, date))
    return dates


def _are_one(one: Found, other: Found, sentence: str) -> bool:
    (start, end, first), (next_start, next_end, second) = one, other
    between, after = sentence[end:next_start].lower(), sentence[next_end:]
    between = _STILL_THAT_DAY.sub("", between)
    overlap = any(ours is not None and theirs is not None for ours, theirs in zip(first[:4], second[:4], strict=True))
    if overlap or _ANOTHER_DAY.search(between) or _LEADS_ELSEWHERE.search(sentence, max(0, start - 20), start):
        return False
    if first.day and not second.month and second.weekday is not None:
        return bool(_DATE_THEN_WEEKDAY.fullmatch(between) and _WEEKDAY_ENDS.match(after))
    if second.day and not first.month and first.weekday is not None:
        own_clause = between.startswith(";") and _HAS_ITS_OWN_VERB.match(after)
        return bool(_WEEKDAY_THEN_DATE.fullmatch(between)) and not own_clause
    return bool((first.year or second.year) and (first.day or second.day) and _YEAR_AND_DAY.fullmatch(between))
