"""Slips between the first and the third person."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from core.checks.patterns import Pattern
from core.checks.prose.drift import Slip, Told, is_quoted, slips, stretches
from core.checks.prose.narrator import Narrators
from core.checks.prose.passages import Passage
from core.checks.prose.verbs import DEEDS, PAST
from core.checks.prose.vocabulary import word_set
from core.knowledge.names import Names

_STATED = {"first": r"first|1st|第一", "second": r"second|2nd|第二", "third": r"third|3rd|omniscient|第三|全知"}
_I_DO = re.compile(r"\bI (?:(?:[a-z]+ly|then|now|still|just|never|only) )?([a-z]+)")
_AUTHORIAL = word_set("said told wrote mentioned described related remarked observed stated promised were")
_MY = Pattern(
    r"\b(?:[Mm]y (?!(?:\w+ )?(?:readers?|story|tale|history|narrative|pen|purpose|part|opinion|hero\w*|"
    r"dear)\b)|me\b)"
    r"|(?<![自忘])我(?![们军国等方])"
)
_THOUGHT = Pattern(
    r"[,?!] (?:(?:s?he|[A-Z]\w+) (?:thought|thinks|wondered|wonders|told h\w+self|wrote|prayed|said)|thought \w+)\b"
    r"|\b(?:thought|wondered|thinks)[,:]|\breaders?\b|[心暗]想|想道|想[：，]|心[道说]|[曰道][：:]"
)
_INNER_LIFE = Pattern(
    r"\b(?:[Hh]e|[Ss]he) (?:(?:[a-z]+ly|then|now|still) )?(?:felt|feels|wonder(?:ed|s)|thought|thinks|knew|knows|"
    r"reali[sz]e[ds]|remember(?:ed|s)|wish(?:ed|es)|hope[ds]|fear(?:ed|s)|heard|hears|saw|sees|notice[ds]|"
    r"could (?:not )?(?:hear|see|feel|smell|tell)|told h\w+self)\b"
    r"|\b(?:[Hh]is|[Hh]er) (?:heart|mind|thoughts|stomach)\b"
    r"|[他她](?:心[里中想]|觉得|感到|想起|知道|意识到)"
)
_TESTIFIES = Pattern(
    r"\bI (?:\w+ ){0,4}(?:(?:set|put|write|wrote) (?:\w+ ){0,2}down(?= (?:here|as|what|in|for|all|exactly))|"
    r"tell (?:it|you|my|this|what|the)|relate|record|testify|swear|narrate)\b|"
    r"\b[Mm]y (?:own )?(?:name is|account|story|narrative|testimony|statement|version|evidence|"
    r"(?:part|share|side) (?:in|of))|"
    r"\b[Cc]all me\b|\b(?:ask(?:ed|s)? me|I (?:am|was|have been) (?:asked|told)) (?:to (?:write|tell|set|"
    r"say)|what)|"
    r"我叫|我的名字|我来[讲说]"
)
_SIGNS = 3
_SCENE_PRONOUNS = 6
_INNER_SIGNS = 2


def person_slips(scenes: Sequence[Told], stated: str, names: Names) -> Iterator[Slip]:
    named = [person for person, pattern in _STATED.items() if re.search(pattern, stated.lower())]
    if named == ["second"]:
        return iter(())
    narrators = Narrators(scenes, names)
    persons = [_person(told) for told in scenes]
    found = slips(scenes, persons, named[0] if len(named) == 1 else None, partial(_runs, narrators))
    return (slip for slip in found if not _takes_over(slip))


def _takes_over(slip: Slip) -> bool:
    """Whether a new narrator opens the scene and says so, as nobody does who has merely slipped."""
    opening = slip.told.passages[:2]
    if slip.found != "first" or slip.passage not in opening:
        return False
    return any(_TESTIFIES.search(each.narrated) for each in opening) and _person(slip.told) == "first"


def _person(told: Told) -> str | None:
    first, third = sum(each.first for each in told.passages), sum(each.third for each in told.passages)
    speaking = [each for each in told.passages if each.first]
    if first * 6 > third and len(speaking) * 5 > len(told.passages) and sum(map(_takes_part, speaking)) >= _SIGNS:
        others = sum(bool(each.third and not each.first) for each in told.passages)
        return "first" if len(speaking) * 2 > others else None
    first += sum(each.plural for each in told.passages)
    return "third" if third >= _SCENE_PRONOUNS and first * 15 <= third else None


def _takes_part(passage: Passage) -> int:
    """How many signs there are of an "I" who is in the story, unlike an author who comments on it."""
    if not passage.first or _THOUGHT.search(passage.narrated):
        return 0
    verbs = [verb for verb in _I_DO.findall(passage.narrated) if verb not in _AUTHORIAL]
    deeds = sum(verb in PAST or verb in DEEDS or verb.endswith("ed") for verb in verbs)
    return deeds + len(_MY.findall(passage.narrated)) if deeds or "我" in passage.narrated else 0


def _runs(narrators: Narrators, told: Told, norm: str) -> Iterator[Slip]:
    if norm == "third":
        for run in stretches(told, lambda each: each.first > 0, lambda each: each.third > 1):
            signs = [each for each in run if _takes_part(each)]
            if sum(map(_takes_part, signs)) >= _SIGNS and not any(is_quoted(told, each) for each in (run[0], signs[0])):
                yield Slip(told, signs[0], "first", norm)
        return
    for run in stretches(told, lambda each: not each.first + each.plural, lambda each: True):
        if not any(each.third for each in run) or is_quoted(told, run[0]):
            continue
        inner = [each for each in run for _ in _INNER_LIFE.finditer(each.narrated)]
        if named := next((each for each in run if narrators.acts_in(each, told)), None):
            yield Slip(told, named, "third", norm)
        elif len(inner) >= _INNER_SIGNS:
            yield Slip(told, inner[0], "third", norm)
