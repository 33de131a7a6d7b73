"""Whether Ⓢ is the subject of a predicate, which may come several verbs later: "Ⓢ took a chill and died"."""

import re

from core.knowledge.beings import mentions_a_being
from core.knowledge.phrasings.language import compiled
from core.knowledge.tenses import is_participle, is_past, is_present

_HELPS = (
    "had|has|have|was|is|am|were|are|been|not|never|then|now|soon|also|too|already|just|long|since|later|both|quite|"
    "indeed|only|thus|afterwards|at last|at length|at once|by then|in fact|himself|herself|[a-z]{3,12}ly"
)
HELPERS = f"(?: (?:{_HELPS}))*"
PREDICATE = (
    r"Ⓢ(?!'s)(?P<aside>, (?:[^;Ⓢ\"]|Ⓢ's){1,80}?,| ?—[^—]{1,80}—| \([^)]{1,60}\))?(?P<gap>(?:[^Ⓢ\"]|Ⓢ's){0,160}?)"
    rf"(?P<helpers>{HELPERS})(?: |(?<=—))<W>"
)
"""A frame for wordings. The tests below say if what it spans keeps to one subject."""

_PREPOSITIONS = (
    "of|for|to|with|without|beside|behind|near|by|in|on|at|from|about|over|under|upon|like|unlike|than|against|towards?"
    "|into|among|round|around|except|save|within|during|inside"
)
_TAKES_THE_NAME = (
    rf"(?:\b(?:{_PREPOSITIONS})(?<![,;] for)(?<!^for)|[a-z]ing(?<!morning)(?<!evening)(?<!spring)"
    r"|\b(?:of|between) Ⓧ and|\b(?:all|every\w+|none|nobody|no one) but) $"
)
_OPENS_WITH_A_CLAUSE = r"(?:^|[,;] |\band )(?:when|as|before|after|by the time|until|once) [a-z'Ⓧ ]{1,40} $"
_THINKS = r"\b(?:knew|learned|reali[sz]ed|said|heard|thought|believed|wished|hoped|feared|dreamed) $"
_RELATIVE = r"\b(?:who|whom|which|that)\b"
_COMPANION = r" and (?:Ⓧ|(?:Ⓢ's|his|her|the|two|three|several) [a-z]+(?: [a-z]+s)?)"
_WHEN = (
    rf"(?:{_PREPOSITIONS}|before|after|that|next|the(?= next| same| following)|shortly|early|late|\w+(?= \w+ later))"
    r"(?: [a-z\d'-]+){0,6}"
)
_LAST_JOINT = rf"(?:[,;—]? ?\b(?:and|but|then|yet)\b(?: then| so| there)?)(?:,? {_WHEN},?|, [^,]{{1,50}},)?$"
_SOMEONE = (
    r"(?:Ⓧ|\b(?:s?he|it|they|we|i|there|who|which|that|some\w+)|(?:\b(?:the|an?|his|her|their)|[ⓈⓍ]'s)"
    r"(?: [a-z-]+(?<!ly)){1,2}?) (?=(?:[a-z]+ly )?([a-z]+)\b)"
)
_ENCLOSED = r", (?:which|who|whom|where|when|while|as|though|although)\b[^,]*(?=,|$)"
_AUXILIARIES = frozenset(["was", "is", "were", "are", "had", "has", "did", "could", "would", "never"])
_BE = r"\b(?:was|is|am|were|are|been)\b"
_PASSIVE = r"(?:,.*,)? (?:was|is|had been|were)(?: [a-z]+ly)? ([a-z]+)"
_LOOK_BACK = 200
_AN_OBJECT = r" (?:the|an?|his|her|their|them|him|it|one|two|three|some|time|[ⓈⓍⓄ]|[a-z]+s\b(?<!\bas))"


def is_done_by_subject(match: re.Match[str]) -> bool:
    """For an active verb."""
    lead, between = (
        match.string[max(0, match.start() - _LOOK_BACK) : match.start()],
        (match["aside"] or "") + match["gap"],
    )
    if between.startswith(", who") and not between.endswith(",") and not _is_someones(lead):
        return _keeps_the_subject(between.removeprefix(", who"))
    if between == " who" or between == " that":
        return lead.endswith("it was ")
    return _can_be_a_subject(lead) and _keeps_the_subject(match["gap"])


def is_said_of_subject(match: re.Match[str]) -> bool:
    """For what follows "was", which it may share with an earlier passive: "Ⓢ was run over and killed"."""
    earlier = compiled(_PASSIVE).match(match.string, match.start() + 1)
    shared = earlier and is_participle(earlier[1]) and match["gap"].endswith(" and")
    passive = compiled(_BE).search(match["helpers"]) or (
        shared and not compiled(_AN_OBJECT).match(match.string, match.end())
    )
    return bool(passive) and is_done_by_subject(match)


def _is_someones(lead: str) -> bool:
    """In "the son of Ⓢ, who died", it may be the son who did."""
    return lead.endswith(" of ") and mentions_a_being(" ".join(lead.split()[-3:]))


def _can_be_a_subject(lead: str) -> bool:
    """Not in "the dog belonging to Ⓢ died", nor in "the man who raised Ⓢ died"."""
    *_, before, last = ["", "", *lead.split()]
    if compiled(_TAKES_THE_NAME).search(lead) and not (before == "the" and last.endswith("ing")):
        return False
    if not is_past(last) or before == "the" or compiled(_THINKS).search(lead):
        return True
    clause = compiled(_OPENS_WITH_A_CLAUSE).search(lead)
    return bool(clause and not compiled(_RELATIVE).search(clause[0]))


def _keeps_the_subject(gap: str) -> bool:
    if gap in ("", ",") or compiled(_COMPANION).fullmatch(gap):
        return True
    if gap.endswith(",") and not re.search(r"\b(?:and|but) [^,]*\b(?:the|Ⓧ)\b[^,]*,.*,$|;", gap):
        # The rest of a long aside, or a list of verbs.
        return not _has_a_subject(compiled(_ENCLOSED).sub("", gap)) and not re.search(r"\b(?:an?|the) [a-z ]+,$", gap)
    joint = compiled(_LAST_JOINT).search(gap)
    first = next((word for word in gap.replace(",", " ").split() if not word.endswith("ly")), "")
    if not joint or not (_is_finite(first) or is_present(first) or first in ("then", "soon", "now")):
        return False
    earlier = gap[: joint.start()]
    return not _has_a_subject(compiled(_ENCLOSED).sub("", earlier) if joint[0].startswith((",", ";")) else earlier)


def _has_a_subject(text: str) -> bool:
    return any(_is_finite(found[1]) for found in compiled(_SOMEONE).finditer(text))


def _is_finite(word: str) -> bool:
    return word in _AUXILIARIES or is_past(word)
