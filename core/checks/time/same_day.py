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
    r"(?:happen|chanc|prov|turn)\w+ (?:out |th\w+ year )?to (?:be|fall on)|dawned(?: on)?)"
    r"(?: also| [a-z]+ly| of course| that of|, [^,;]{1,24},)?"
)
_IT = r"(?:it|that|this|which|today|th(?:e|at) (?:day|date)(?: of the (?:week|month))?)"
_DATE_THEN_WEEKDAY = Pattern(
    rf"(?:,? (?:came|arrived|dawned[a-z ]{{0,24}})(?=,))?{_ASIDE}?{_PAUSE}?(?:and |as |for (?=it))?"
    rf"(?:{_IT} )?(?:{_IS} )?(?:an?|that) {_QUALITIES}"
    rf"|{_ASIDE}?{_PAUSE}?(?:{_IT} )?{_IS} |{_PAUSE}|, (?:early |late |at [\w' ]{{1,20}} )?on an? {_QUALITIES}"
    rf"|[^;]{{0,60}}[;,:— ] ?(?:and |for )?(?:(?:{_IT} {_IS}|being) an? {_QUALITIES}|the (?:week)?day"
    r"(?: of the week)?,? (?:was )?(?:an? )?)"
    rf"|{_PAUSE}{_IS} [\w' -]{{1,30}}(?:,|,? and) an? {_QUALITIES}"
)
_WEEKDAY_THEN_DATE = Pattern(
    rf"(?: {_PART})?(?: (?:came|dawned|broke|arrived|it was|in question|once more)|, then)?"
    r"(?:,? (?:at|in|about|towards?) [^,;]{1,24},)?"
    rf"{_PAUSE}(?:(?:{_IT} )?{_IS} |on |that |namely,? |that is,? )?(?:the {_PART} of )?"
    r"|[^;]{0,60}[;,:— ] ?(?:and |for )?(?:(?:it|that|today) (?:was|is|being)|the (?:date|day of the month)"
    r"(?: was| being|,)?) |(?: (?:for|of) \w+| at last| then)?: "
)
_POINTS_BACK = Pattern(rf"(?:[,;]|\b(?:and|but|on|all|by|of)) that (?:same |very )?{_QUALITIES}$")
_NAMES_THE_DAY = Pattern(r"(?i)\b(?:was|is|being) (?:an? )?(?:[a-z]+ )?$")
_YEAR_AND_DAY = Pattern(
    rf"[,;:—]? ?(?:and )?(?:{_IT} (?:was )?)?(?:(?:up)?on |in )?(?:the {_PART} of |an? {_QUALITIES})?(?:that year,? )?"
)
_STILL_THAT_DAY = Pattern(r"^ (?:again|last|next)(?=, $)")
_ANOTHER_DAY = Pattern(
    r"\b(?:before|after|since|until|till|next|following|previous|last|every|each|between|from|or|not|never|like|again|"
    r"later|earlier|ago|would|if)\b"
)
_LEADS_ELSEWHERE = Pattern(
    r"(?i)\b(?:every|each|after|before|between|from|since|until|next|following|previous|either|not|thought|believed|"
    r"supposed|swore) (?:that )?(?:the )?$"
)
_WEEKDAY_ENDS = Pattern(
    rf"(?: {_PART})?(?:\W*$| ?[,.;:)—]| (?:and|but|that|when|as|so|with|of|in|at|by|like|too|to be|which|if)\b)"
)
_CLAUSE_FOLLOWS = Pattern(rf"(?: {_PART})? (?:the|an?|s?he|they|we|it|was|nobody|every\w*|[A-Z]\w*)\b")
_HAS_ITS_OWN_VERB = Pattern(r",? (?:was|is|had|would|lay|seemed)\b")
_DATE_ENDS = Pattern(r"\W*$|[;:—]|, (?:and|but|so|when|the|an?|s?he|they|we|[A-Z]\w*)\b")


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
        if _POINTS_BACK.search(between):
            return bool(_WEEKDAY_ENDS.match(after) or _CLAUSE_FOLLOWS.match(after))
        return bool(_DATE_THEN_WEEKDAY.fullmatch(between) and _WEEKDAY_ENDS.match(after))
    if second.day and not first.month and first.weekday is not None:
        own_clause = between.startswith(";") and _HAS_ITS_OWN_VERB.match(after)
        if between in (" and ", ", and ") and _NAMES_THE_DAY.search(sentence[:start]):
            return bool(_DATE_ENDS.match(after))
        return bool(_WEEKDAY_THEN_DATE.fullmatch(between)) and not own_clause and " but " not in between
    return bool((first.year or second.year) and (first.day or second.day) and _YEAR_AND_DAY.fullmatch(between))
