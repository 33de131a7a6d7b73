"""Whether a number in a sentence is someone's age, and their age now.

The sentence is in lower case, with Ⓢ for the person and Ⓧ for anyone else. It is read leftwards from the number: past
any noun that carries the age ("a stout man of"), to the word that links it, and from there to whom it describes.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.checks.patterns import Pattern
from core.checks.time import age_words as w
from core.checks.time.age_owners import HELD_TO_BE, Standing, is_about, is_subject, standing
from core.checks.time.dates import ORDINAL, read_count
from core.text.numerals import NUMBER

_YEARS = "(?:years|summers|winters)"
_MEASURES = (
    rf"(?P<old> {_YEARS}(?:(?: and [\w-]+ \w+)? old\b| young\b| of age\b|(?= Ⓢ(?!'))))",
    r"(?P<attribute>-years?-old)",
    rf"(?P<span>(?: long| odd)? {_YEARS}\b)",
    rf"(?P<bare>)(?= ?[,.;:!—)\"”’](?!\d)|$| [Ⓢ(]| {w.FOLLOWS_AN_AGE}(?! an? (?:half|quarter)))",
)
AMOUNT = Pattern(
    rf"(?=[\dotfsen])(?<![\w$£-])(?<!\d[.,:])(?:(?P<nth>{ORDINAL}|{NUMBER}(?= birthday)) (?P<of>birthday|year)\b"
    rf"|(?P<count>{NUMBER})(?:{'|'.join(_MEASURES)}))"
)
"""A number with a measure of age, or with no noun of its own.

Masking takes the "old" from "years old Ⓢ", and makes "fortieth birthday" "forty birthday".
"""

_MODIFIERS = Pattern(rf"(?:(?:{w.ADVERB}|{w.ROUGHLY}),? )*$")
_IS_ROUGH = Pattern(rf"(?<!a day ){w.ROUGHLY}")
# "the ripe age of", "aged", "a stout man of", "a brisk"
_CARRIER = Pattern(
    rf"(?:(?P<age>\b(?:the|an) {w.ADJECTIVES}age of |\baged? )"
    rf"|\b(?:an?|this) {w.ADJECTIVES}?(?P<noun>[a-z-]+) (?:of|aged) "
    rf"|\b(?:someone|somebody|anyone) (?:of|aged) |\ban? {w.ADJECTIVES})$"
)
_COUNTS_OTHERS = Pattern(w.COUNTS_OTHERS)
# "the forty-year-old farmer, Ⓢ"; and "a forty-year-old farmer", but not "a forty-year-old brandy"
_NAMED_NEXT = Pattern(r"(?:,? (?!(?:son|daughter|of|and|with|to|for)\b)[a-z-]+){0,2},? Ⓢ(?!'s)")
_IS_A_PERSON = Pattern(rf"(?: (?:\w*man|boy|girl|widow\w*|[a-z]+(?:er|or|ist|ian)))?(?:[,.;—]| {w.FOLLOWS_AN_AGE})")
_KEEPS_A_BIRTHDAY = Pattern(
    r"\b(?:was|is|in|had|has|(?<!had )(?:celebrat|keep|kept|mark)\w*"
    r"|(?:pass|reach|enter|complet|attain)\w*(?: (?:up)?on)?) Ⓢ's $"
)

_LIVED = w.words(
    """lived seen known completed finished passed weathered been_alive
    (?:been|spent)_(?:on|in)_(?:this_|the_)?(?:earth|world|planet)"""
)
_HAS_LIVED = Pattern(rf"\bha[sd] {w.ADVERBS}{_LIVED}(?: for| through)? $")
_PLACING = w.words("of in at as with on among under there here abroad away together alone ago before earlier later")
_OF_SOMETHING_ELSE = Pattern(rf"'|,? (?!of (?:life|living)|on (?:this |the )?earth|in (?:the|this) world){_PLACING}")
_OF_A_WHOLE_LIFE = Pattern(
    r" (?:had (?:passed|gone by) )?since (?:Ⓢ's birth|Ⓢ (?:was |had been )born|Ⓢ (?:had )?c[ao]me into the world)"
    r"| had (?:passed|gone|rolled) over Ⓢ"
)
_BORN = Pattern(r"(?:^|Ⓢ,? (?:was |had been )?)born (?:[^,;Ⓧ]{1,30} )?$")
_AGO = Pattern(r" (?:ago|earlier|before)(?:[,.]| in | at )")

_UNREAL, _UNTRUE = Pattern(w.UNREAL), Pattern(w.UNTRUE)
_THAT_TIME = r"the (?:year|day|summer|winter|spring|autumn|night)"
_DATED_BEFORE = Pattern(
    rf"\b(?:when|whenever|since|before|after|once|{_THAT_TIME}) (?:that )?Ⓢ \w+ {w.ADVERBS}$"
    r"|(?:\b(?:was|back|only|just)|,) then\b|\b(?:in 1\d\d\d|at the time)\b"
)
_DATED_AFTER = Pattern(
    rf"(?: or so| or thereabouts)?,? "
    rf"(?!(?:\w+ ){{1,4}}(?:these events|(?:our|this) (?:story|tale|history)|which (?:we|i) (?:write|speak)))"
    rf"(?:when|then|at the time|before|back|in \d{{4}}|{_THAT_TIME}|(?:on|at) the (?:day|night|death))\b"
    r"|[^,;]*\bago\b"
)

_LEAST_BARE_AGE = 13
"""Without "years", a smaller number is more often an hour or a count."""
_OLDEST = 120
_ROUGH = 5
_REACH = 200


class Told(NamedTuple):
    """An age is a `floor` if it may belong to the person's past: they are then at least that old.

    It may be out by `leeway` years. `lead` is the sentence up to it.
    """

    years: int
    lead: str
    floor: bool = False
    leeway: int = 0


def ages_told(masked: str) -> Iterator[Told]:
    for amount in AMOUNT.finditer(masked):
        years = read_count(amount["nth"] or amount["count"])
        before = masked[max(0, amount.start() - _REACH) : amount.start()]
        after = masked[amount.end() : amount.end() + _REACH] or "."
        clause = before.rpartition(";")[2]
        if years > _OLDEST or _UNREAL.search(clause) or _UNTRUE.search(after):
            continue
        modifiers = _MODIFIERS.search(before, max(0, len(before) - 40))
        lead = before[: modifiers.start()] if modifiers else before
        if found := _standing(amount, years, lead, after):
            floor = found == "once" or bool(_DATED_BEFORE.search(clause) or _DATED_AFTER.match(after))
            rough = _IS_ROUGH.search(before, len(lead)) or after.startswith((" or so", " or thereabouts"))
            leeway = _ROUGH if rough else int(amount["of"] == "year")
            if not (floor and re.search(r"\b(?:would|will)\b", clause + after)):
                yield Told(years, before.replace("according to", ""), floor, leeway)


def _standing(amount: re.Match[str], years: int, lead: str, after: str) -> Standing:
    if amount["nth"]:
        if not lead.endswith("Ⓢ's ") or (amount["of"] == "year" and _OF_SOMETHING_ELSE.match(after)):
            return None
        return "now" if _KEEPS_A_BIRTHDAY.search(lead) else "once"
    if amount["attribute"] and _NAMED_NEXT.match(after):
        return None if lead.endswith("Ⓢ's ") else "now"
    if amount["attribute"] and not _IS_A_PERSON.match(after):
        return None
    carrier = _CARRIER.search(lead, max(0, len(lead) - 80))
    noun, aged = (carrier["noun"], carrier["age"] or lead.endswith("aged ")) if carrier else (None, None)
    if amount["span"] and not (noun or aged):
        return _lived(lead, after)
    if amount["bare"] is not None and years < _LEAST_BARE_AGE and not (aged or noun in w.CHILDREN):
        return None
    if noun and not (aged or amount["old"]) and (_COUNTS_OTHERS.fullmatch(noun) or after.startswith("'")):
        return None
    head = lead[: carrier.start()] if carrier else lead
    found = standing(f"{head[:-1]}, " if aged and head.endswith("Ⓢ ") else head, after)
    # Whatever Ⓢ did "at the age of forty", they have been forty.
    return found or ("once" if (aged or amount["old"]) and head.endswith(" at ") and is_about(head) else None)


def _lived(lead: str, after: str) -> Standing:
    """A stretch of someone's years is their age, unless it is the years of something: of service, or in India."""
    if _OF_A_WHOLE_LIFE.match(after) or (HELD_TO_BE.search(lead) and after[0] in ".,"):
        return "now"
    if _BORN.search(lead):
        return "now" if _AGO.match(after) and "Ⓢ" in lead + after and "Ⓧ" not in lead + after else None
    lived = _HAS_LIVED.search(lead)
    if lead.endswith("Ⓢ's ") or (lived and is_subject(lead[: lived.start()])):
        return "once" if _OF_SOMETHING_ELSE.match(after) else "now"
    return None
