"""Find slips between the first and the third person."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from core.continuity.checks.prose.asides import is_aside, is_chinese_aside
from core.continuity.checks.prose.drift import NarratedScene, Slip, is_quoted, slips, stretches
from core.continuity.checks.prose.narration import ends_on_a_text
from core.continuity.checks.prose.narrator_names import Narrators
from core.continuity.checks.prose.paragraph_stats import ParagraphStats
from core.knowledge.name_index import NameIndex
from core.languages.en.common_verbs import DEEDS, PAST
from core.languages.en.narration import (
    ADDRESSED,
    AUTHORIAL,
    I_DO,
    NARRATOR_LOOKS_BACK,
    ONESELF,
    OPENS_IN_THE_THIRD,
    WORDS_FOLLOW,
)
from core.languages.en.tenses import is_past
from core.text.lazy_pattern import LazyPattern
from core.text.paragraphs import is_finished

_STATED = {"first": r"first|1st|第一", "second": r"second|2nd|第二", "third": r"third|3rd|omniscient|第三|全知"}
_AND_DO = re.compile(r"\bI [a-z]+[^.;!?I]* and ([a-z]+)")
_MY = LazyPattern(
    r"\b(?:[Mm]y (?!(?:\w+ )?(?:readers?|story|tale|history|narrative|pen|purpose|part|opinion|hero\w*|"
    r"dear)\b)|me\b|myself\b)"
    r"|(?<![自忘])我(?![们军国等方])"
)
_THOUGHT = LazyPattern(
    r"[,?!] (?:(?:s?he|it|[A-Z]\w+|the \w+) (?:thought|thinks|wondered|wonders|reflected|mused|muttered|whispered|"
    r"wrote|prayed|said|read|\w+ (?:inwardly|silently|(?:to )?h\w+self))|"
    r"(?:thought|mused|whispered|sang) \w+|(?:s?he|[A-Z][a-z]+) [a-z]+ed(?=[.;]))\b"
    r"|\b(?:thought|wondered|thinks|h\w+self)[,:]|\breaders?\b|[心暗]想|想道|想[：，]|心[道说]|[曰道][：:]"
)
_INNER_LIFE = LazyPattern(
    r"\b(?:[Hh]e|[Ss]he) (?:(?:[a-z]+ly|then|now|still) )?(?:felt|feels|wonder(?:ed|s)|thought|thinks|knew|knows|"
    r"reali[sz]e[ds]|remember(?:ed|s)|wish(?:ed|es)|hope[ds]|fear(?:ed|s)|heard|hears|saw|sees|notice[ds]|"
    r"could (?:not )?(?:hear|see|feel|smell|tell)|told h\w+self)\b"
    r"|\b(?:[Hh]is|[Hh]er) (?:heart|mind|thoughts|stomach)\b"
    r"|[他她](?:心[里中想]|觉得|感到|想起|知道|意识到)"
)
_WAYS_TO_TAKE_OVER = (
    r"\bI (?:\w+ ){0,4}(?:(?:set|put|writ\w+|wrote) (?:\w+ ){0,2}down(?= (?:here|as|what|in|for|all|exactly))"
    r"|tell (?:it|you|my|this|what|the)|relate|record|testify|swear|narrate|confess|declare|depose)\b",
    r"\b[Mm]y (?:own )?(?:name is|account|story|tale|narrative|testimony|statement|version|evidence|turn to|"
    r"(?:part|share|side) (?:in|of|was))",
    r"\b(?:ask(?:ed|s)? me|I (?:am|was|have been) (?:asked|told)) (?:to (?:write|tell|set|say|give)|what)",
    r"\b(?:(?:falls|left|remains) (?:to|for) me|[Ll]et me (?:tell|say|begin|explain)|[Aa]s for me|[Ff]or my part)\b",
    r"\b[Cc]all me\b|\bI, [A-Z]|\bI was born",
    "我叫|我的名字|我来[讲说]",
)
_TESTIFIES = LazyPattern("|".join(_WAYS_TO_TAKE_OVER))
_HEADING = LazyPattern(r"\W*(?:[A-Z][\w'’]*[ :]?){1,4}[*_]*")
_SIGNS = 3
_SCENE_PRONOUNS = 6
_INNER_SIGNS = 2


def person_slips(scenes: Sequence[NarratedScene], stated: str, names: NameIndex) -> Iterator[Slip]:
    """Find the scenes and paragraphs that leave the stated or usual person."""
    named = [person for person, pattern in _STATED.items() if re.search(pattern, stated.lower())]
    if named == ["second"]:
        return iter(())
    narrators = Narrators(scenes, names)
    persons = [_person(told) for told in scenes]
    found = slips(scenes, persons, named[0] if len(named) == 1 else None, partial(_runs, narrators))
    return (slip for slip in found if not _takes_over(slip, loosely=not named) and not _only_asides(slip))


def _only_asides(slip: Slip) -> bool:
    """Whether a scene that seems to be in the first person has it only in remarks and thoughts."""
    speaking = (each for each in slip.told.passages if each.first)
    return slip.found == "first" and all(_is_remark(slip.told, each) for each in speaking)


def _is_remark(told: NarratedScene, passage: ParagraphStats) -> bool:
    if "我" in passage.narrated:
        return is_chinese_aside(passage.narrated, told.before(passage))
    return is_aside(passage.narrated)


def _takes_over(slip: Slip, *, loosely: bool) -> bool:
    """Whether a new narrator heads the scene or opens it by saying so, as nobody does who has merely slipped.

    Where the author has set no point of view, it is `loosely` enough that they look back from a present of their own.
    """
    opening = slip.told.passages[:2]
    if slip.found != "first" or slip.passage not in opening:
        return False
    headed = _HEADING.fullmatch(slip.told.scene.paragraphs[0])
    says_so = any(_TESTIFIES.search(each.narrated) for each in opening)
    looks_back = loosely and any(
        each.past > each.present and NARRATOR_LOOKS_BACK.search(each.narrated) for each in opening
    )
    return bool(headed or says_so or looks_back) and _person(slip.told) == "first"


def _person(told: NarratedScene) -> str | None:
    first, third = sum(each.first for each in told.passages), sum(each.third for each in told.passages)
    speaking = [each for each in told.passages if each.first]
    if first * 6 > third and len(speaking) * 5 > len(told.passages) and sum(map(_takes_part, speaking)) >= _SIGNS:
        others = sum(bool(each.third and not each.first) for each in told.passages)
        return "first" if len(speaking) * 2 > others else None
    first += sum(each.plural for each in told.passages)
    return "third" if third >= _SCENE_PRONOUNS and first * 15 <= third else None


def _takes_part(passage: ParagraphStats) -> int:
    """How many signs there are of an "I" who is in the story, unlike an author who comments on it."""
    if not passage.first or _is_unquoted(passage.narrated):
        return 0
    verbs = [told.partition(" ")[0] for told in I_DO.findall(passage.narrated) if told not in AUTHORIAL]
    deeds = sum(map(_is_deed, verbs))
    deeds += sum(map(_is_deed, _AND_DO.findall(passage.narrated))) if deeds else 0
    mine = len(_MY.findall(passage.narrated))
    is_story = deeds or "我" in passage.narrated or (passage.past > 1 and not passage.present)
    return deeds + mine if is_story else 0


def _is_unquoted(narrated: str) -> bool:
    """Whether its "I" is a character's: thought, written or recalled without quotation marks."""
    first = ONESELF.search(narrated)
    lead = narrated[: first.start() if first else 0].rstrip()
    introduced = WORDS_FOLLOW.search(lead) or ((is_finished(lead) or lead.endswith(",")) and ends_on_a_text(lead))
    return bool(introduced or _THOUGHT.search(narrated))


def _is_deed(verb: str) -> bool:
    return verb in PAST or verb in DEEDS or is_past(verb)


def _is_an_aside(told: NarratedScene, run: Sequence[ParagraphStats]) -> bool:
    """Whether its "I" speaks to somebody, follows on from a "she", or keeps to the present in a scene of the past."""
    if ADDRESSED.search(run[0].narrated) or (len(run) == 1 and OPENS_IN_THE_THIRD.match(run[0].narrated)):
        return True
    verbs = [found.partition(" ")[0] for each in run for found in I_DO.findall(each.narrated)]
    in_the_past = sum(each.past - 2 * each.present for each in told.passages) > 0
    return in_the_past and bool(verbs) and not any(verb in PAST or is_past(verb) for verb in verbs)


def _runs(narrators: Narrators, told: NarratedScene, norm: str) -> Iterator[Slip]:
    if norm == "third":
        for run in stretches(told, lambda each: each.first > 0, lambda each: each.third > 1):
            signs = [each for each in run if _takes_part(each) and not _is_remark(told, each)]
            if sum(map(_takes_part, signs)) < _SIGNS or _is_an_aside(told, signs):
                continue
            if not any(is_quoted(told, each) for each in (run[0], signs[0])):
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
