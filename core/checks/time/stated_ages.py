"""Ages that a sentence gives beside a name. They add to the canon's, which has only those that it is surest of."""

import re
from collections.abc import Iterator

from core.checks.patterns import Pattern
from core.checks.time.lines import Line, Lines
from core.knowledge.names import Names
from core.story.facts import Entity
from core.text.numerals import NUMBER, read_numeral

_CUES = [
    re.compile(r"year(?:s old|s of age|-old)"),
    re.compile(r" aged "),
    re.compile(r"ty(?<=[nrfxh]ty)(?:-[a-z]+)?(?:[,.;!]| and| now| th| last| to)"),
    re.compile(r"teen(?:[,.;!]| and| now| th| last| to)"),
    re.compile(r" \d\d(?:[,.;!](?!\d)| and| now| th| last| to)"),
]
_ADVERBS = r"(?:(?:now|only|just|barely|already|still|but|all of|not yet|by now|fully) )*"
_ENDS = r"(?=[,.;!—](?!\d)| (?:and (?!an? )|now|that (?:day|year|spring|summer|autumn|winter)|this|last|today))"
# Without "years", a small number is more often an hour or a count.
_AGE = rf"(?=\d\d|[a-z]+(?:teen|ty)|\w+ years)(?P<age>{NUMBER})(?: years (?:old|of age)\b|{_ENDS})"
_SOMEONE = r"an? (?:[a-z-]+,? ){0,3}(?:man|woman|boy|girl|child|lad|youth|lady|gentleman|fellow|widow|bachelor)"
_AFTER_NAME = Pattern(
    rf"(?:,? (?:who )?(?:was|is|being|(?:had |has )?{_ADVERBS}(?:turned|reached the age of)) |, (?:aged? |"
    rf"at )?| aged )"
    rf"{_ADVERBS}(?:{_SOMEONE} (?:of|aged) )?{_AGE}"
)
_BEFORE_NAME = Pattern(
    rf"(?:^\W*(?:at|being|aged|now|though|although)? ?{_ADVERBS}(?:{_SOMEONE} of )?{_AGE}(?: and [a-z ]{{1,24}})?,|"
    rf"(?<![a-z-])(?P<old>{NUMBER})-year-old(?: [a-z]+)?) (?:(?:mrs?|ms|dr|miss)\.? )?$"
)
_I_AM = Pattern(
    rf"(?:^|[\"“‘'.,!?] ?|\b(?:and|but) )i(?: am|['’]m|(?: have|['’]ve)? (?:just )?turned) {_ADVERBS}{_AGE}"
)
_SAYS = r"said|says|answered|replied|declared|cried|added|admitted|confessed|protested|told|snapped|announced|sighed"
_UNTRUE = re.compile(r"\b(?:l(?:ied?|ying)|pretend\w*|claim\w*|false\w*|untru\w+|years|age|really|in fact|not)\b")
_NOT_SUBJECT = re.compile(r"\b(?:of|to|for|with|than|and|beside|behind|like|from) (?:\w+\.? )?$")
_HEARSAY = re.compile(r"\b(?:if|said|says|thought|guess\w*|suppos\w+|believ\w+|claim\w*|swore|pretend\w*|wish\w*)\b")
_AS_THINGS_STAND = re.compile(
    r",? (?:was|is|has|still|could|knew|looked|felt|seemed|thought|had (?:given up|never|no|an?|the|long|already|still|"
    r"not|yet|little|seen|begun|learn\w+))\b"
)


def stated_ages(lines: Lines, names: Names) -> Iterator[tuple[Entity, int, Line]]:
    for line in lines.having(_CUES, spoken=True):
        people = [mention for mention in names.mentions(line.narrated) if mention.value.type == "Character"]
        for mention in people:
            before, after = line.narrated[: mention.start].lower(), line.narrated[mention.end :].lower()
            found = _narrated(before, after) or (len(people) == 1 and _spoken(line, before, after))
            if found:
                yield names.canonical(mention.value), read_numeral(found["age"] or found["old"]), line


def _narrated(before: str, after: str) -> re.Match[str] | None:
    if _HEARSAY.search(before) or after[:2] in ("'s", "’s"):
        return None
    if found := _AFTER_NAME.match(after):
        return None if after[0] == " " and _NOT_SUBJECT.search(before) else found
    # "At sixteen, Tom joined the navy" is a life story.
    if before.lstrip('" ').startswith(("at ", "aged ")) and not _AS_THINGS_STAND.match(after):
        return None
    return _BEFORE_NAME.search(before)


def _spoken(line: Line, before: str, after: str) -> re.Match[str] | None:
    speaks = re.search(rf"\b(?:{_SAYS}) (?:\w+\.? )?$", before) or re.match(rf" (?:{_SAYS})\b", after)
    return _I_AM.search(line.text.lower()) if speaks and not _UNTRUE.search(before + after) else None
