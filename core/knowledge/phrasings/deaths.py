"""How English prose states that someone has died, or lives: the frames in which `death_words` are tried."""

import re

from core.knowledge import mortality
from core.knowledge.phrasings import death_words
from core.knowledge.phrasings.language import Phrasing, claimed, cued, stated
from core.knowledge.phrasings.subjects import HELPERS, PREDICATE, is_done_by_subject, is_said_of_subject

_LEFT_DEAD = (
    r"(?:(?<=[a-z]{3} )Ⓢ(?!'s)(?= (?:out|up|down|in|on|at|from|home|[a-z]+ing)\b)"
    r"|<S>(?:was )?(?!look|star|gaz|point|glanc)[a-z]+"
    r"(?= (?:to|in|into|on|over|across|against|at|back|down|forward|from|where|there|lifeless)\b|(?<=dropped),"
    r"|(?<=fell),))"
    r"(?:(?! (?:and|but|who|which|that|as)\b)[^;,ⓍⓄ]){0,80}?(?:, (?:face|half|still|[a-z]+ed|[a-z]+ing) [a-z ]{1,30})?"
    r"(?:,(?:(?: [a-z]+){1,2} and)?(?: long| quite| already| stone)? (?:(?:dead|lifeless)<dead>"
    r"|(?:drowned|murdered|killed(?: outright| instantly)?|(?:frozen|starved|burnt|crushed|beaten"
    r"|stabbed) to death)<end>)| (?:lifeless|(?:quite|stone) dead)<end>)"
)
"""As in "They took Ⓢ from the weir, drowned" and "Ⓢ crumpled to the floor, dead"."""


def _does_it(match: re.Match[str]) -> bool:
    return is_done_by_subject(match) and mortality.stands(match)


def _is_so(match: re.Match[str]) -> bool:
    return is_said_of_subject(match) and mortality.stands(match)


_DEATHS = [
    Phrasing(PREDICATE, value="dead", wordings=death_words.WHAT_THE_DYING_DO, holds=_does_it),
    Phrasing(PREDICATE, value="dead", wordings=death_words.WHAT_THE_DEAD_ARE, holds=_is_so),
    Phrasing(value="dead", wordings=death_words.WHAT_BEFALLS_THEM, holds=mortality.stands),
    Phrasing(value="dead", wordings=death_words.WHAT_THE_DEAD_HAVE, given=True, holds=mortality.has_happened),
    Phrasing(
        _LEFT_DEAD,
        value="dead",
        cues=("dead", "drowned", "lifeless", "to death", "killed", "murdered"),
        holds=mortality.is_alone,
    ),
    Phrasing(
        r"Ⓢ (?:(?!Ⓧ)[^;])*?, dying (?:where|instantly|at once|within|of Ⓢ's|on the spot|[a-z]+ [a-z]+ later)",
        value="dead",
        cues=(", dying",),
        holds=mortality.is_alone,
    ),
    Phrasing(
        PREDICATE,
        value="dead",
        wordings=death_words.HOW_THE_SICK_GO,
        holds=lambda match: _does_it(match) and mortality.is_helpless(match),
        beside=mortality.at_a_deathbed,
    ),
    Phrasing(value="dead", wordings=death_words.SIGNS_OF_DEATH, beside=mortality.at_a_deathbed),
    Phrasing("Ⓢ", value="dead", beside=mortality.tells_of_a_death, holds=mortality.is_hurt),
    Phrasing("Ⓢ", value="dead", beside=mortality.tells_of_last_rites, holds=mortality.is_gravely_hurt),
    *claimed(
        r"\b(?:watched|saw) Ⓢ drown<end>",
        r"Ⓢ's (?:death|murder|funeral) (?:came|had|was (?:held|quick|sudden)|left|took place|shook|changed)\b",
        r"\b(?:at|attended|beside|visited|mourned|over) Ⓢ's (?:funeral|grave|coffin|tomb|death)\b(?! [a-z]+ [a-z]+ed)",
        value="dead",
    ),
]
_SURVIVALS = stated(
    r"<S><and>(?:<is>(?:(?:very much )?alive<end>(?! (?:with|to|in)\b)|resurrected|brought back to life)|"
    r"survived(?! on| by)|(?:came|come) back (?:to life|from the dead)|(?:rose|risen|returned) from the dead)",
    r"\bbrought Ⓢ back (?:to life|from the dead)",
    value="alive",
)

LIFE_AND_DEATH = [*_DEATHS, *cued("alive|survived|to life|the dead|resurrected", _SURVIVALS)]

_OF_THE_DYING = (
    *(
        Phrasing(rf"Ⓢ{HELPERS} <W>", wordings=wordings)
        for wordings in (death_words.WHAT_THE_DYING_DO, death_words.HOW_THE_SICK_GO)
    ),
    Phrasing(rf"Ⓢ{HELPERS} (?:was|is|been){HELPERS} <W>", wordings=death_words.WHAT_THE_DEAD_ARE),
    Phrasing(wordings=death_words.WHAT_BEFALLS_THEM),
)


def may_tell_of_a_death(masked: str) -> bool:
    """By its words alone, in any mood."""
    return any(any(phrasing.find(masked)) for phrasing in _OF_THE_DYING)
