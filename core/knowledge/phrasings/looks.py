"""How English prose states the colour of someone's eyes and hair.

There are two questions. The patterns here pair a colour with a feature, and `owners` says whose the feature is.
"""

import re
from collections.abc import Iterator

from core.knowledge.owners import MODIFIER, is_described, is_owned
from core.knowledge.phrasings.language import Phrasing, any_of, claimed, cued, stated

_EYES = r"eyes|irises|orbs|(?<!black )(?<!dark )(?:eye|gaze|stare|glance)"
_HAIR = (
    "hairs?|curls?|braids?|plaits?|locks?|tresses|ponytail|mane|mop|thatch|ringlets|fringe|bun|bob|head|forelock"
    "|pigtails?|quiff|topknot|chignon"
)

_SHOWS = any_of(
    """were, was, are, is, been, shone, gleamed, glittered, glinted, sparkled, twinkled, flashed, blazed, burned, hung,
    fell, lay, remained, glowed, glistened, proved, were seen to be, were no less, was no less, were found to be,
    stayed, showed, had turned, had gone"""
)
_FALLS_IN = "(?:waves?|ropes?|curls|coils?|ringlets|strands|plaits?|braids?|tangles?|wisps|tufts|spikes|mass|cloud)"
_LOOKS_AT = r"\b(?:on|at|to|upon|over|followed|watched|swept|scanned|sought) (?:the|an?) "
_ADVERBS = r"(?:(?:had|always|still|both|[a-z]+ly) ){0,2}"
_SHADE = (
    r"(?:(?:an?|as|of an?|of the|of that|of|so|that|the|(?<=were )round,|(?<=eyes )round and) )?"
    rf"(?:{MODIFIER},? (?:and |but )?){{0,3}}?"
    r"(?:(?:shade|tint|hue|sort|kind) of (?:[a-z]+ )?|(?P<likened>colou?r of )(?:an? )?(?:[a-z]+ )?)?(?:as )?<colour>"
    r"(?: (?:colou?r|tint|hue|shade))?"
    r"(?(likened)|(?= ?[,.;:!?—)\"]|$| (?:and|as|but|like|that|which|enough|in|under|beneath|behind|against|above|now"
    r"|still|too|than|when|of|to|since|from (?:birth|the cradle|a child)|flecked|[a-z]+ly|this|for)\b|, ))"
    r"(?! in the \w*(?:light|sun|dark|gloom|glow|dusk))"
)
"""What may follow a link: "a clear, cold grey", "the colour of slate". Not "the grey door", nor "grey with dust"."""
_PLACED = (
    r"(?: of [ⓈⓍ](?:'s)?| (?:that|which|Ⓢ) [^,;]{1,40}?| (?:in|behind|under|beneath|above) [^,;]{1,24}?)?"
    r"(?P<aside>, [^,;]{1,50},| ?—[^—]{1,50}—)?"
)
_NOT_A_VERB = r"(?![a-z]{2,}ed\b|look|seem|appear|turn|go|grow|grew|went|saw|met|took|caught|swept|found|sought)"


def _pairings(nouns: str, adjectives: str) -> tuple[list[str], list[str]]:
    """The patterns that take a feature's colour for granted, and those that assert it. Each captures the `noun`."""
    noun = rf"(?P<noun>{nouns})\b(?![-'])"
    granted = [
        rf"(?<![a-z])<colour>(?:-?ish)?(?:(?:,| and|) (?!<colours>){MODIFIER}(?:, (?!<colours>){MODIFIER}(?= ))?)?"
        rf"(?:[ -]|(?<![a-z]s), )(?P<noun>{nouns}|(?<=-)(?:{adjectives}))\b(?![-'])",
        rf"\b{noun}(?: of Ⓢ)?(?:(?:,| ?—|:| \() ?(?:(?:which|and they|they|and it) {_ADVERBS}{_SHOWS} )?| {_NOT_A_VERB}"
        rf"|,? (?:that|which) {_ADVERBS}{_SHOWS} |(?:(?!{_LOOKS_AT})[^.ⓍⓄ]){{0,60}}(?:(?:[;:,]| that| and) (?:all of )?"
        rf"(?:they were|they are|it was|it is)| (?:them|it|proved|proving|out) to be|:| ?—) ?){_SHADE}",
        r"\b(?:the <words>|how (?:very )?|they were <words>|it was <words>|^)<colour>(?: of| were| was|,"
        rf"| as [^,]{{1,30}},)? (?:(?:Ⓢ's|the) (?:[a-z]+ )?){noun}",
    ]
    asserted = [
        rf"\b{noun}{_PLACED} {_ADVERBS}{_SHOWS} {_SHADE}",
        rf"(?<![a-z])<colour> of {noun}",
        rf"\b{noun}(?: were| was)? like (?:two |a pair of )?(?:{MODIFIER} )?<colour> [a-z]+",
        rf"\b{noun} [^,;ⓍⓄ]{{1,40}} in (?:an? )?(?:{MODIFIER},? ){{0,2}}<colour> {_FALLS_IN}\b",
        rf"\b{noun}[^.;ⓍⓄ]{{0,40}} how (?:very )?<colour> (?:they were|it was)",
    ]
    return granted, asserted


_FEATURES = {"eye_colour": _pairings(_EYES, "eyed"), "hair_colour": _pairings(_HAIR, "haired|headed|curled")}


def colours_of(relation: str, text: str) -> Iterator[re.Match[str]]:
    """Where a text in lower case gives eyes or hair a colour, captured as `value`, whoever they belong to."""
    for sources in _FEATURES[relation]:
        for source in sources:
            yield from Phrasing(source).find(text)


def _follows_whose(match: re.Match[str]) -> bool:
    return "whose" in match.string[: match.start()].split()[-3:]


def _phrasings(relation: str) -> list[Phrasing]:
    granted, asserted = _FEATURES[relation]
    return [
        *(Phrasing(source, given=True, holds=is_owned) for source in granted),
        *(Phrasing(source, holds=is_described) for source in granted),
        *(Phrasing(source, holds=lambda match: is_owned(match) or is_described(match)) for source in asserted),
        *cued(
            "whose", [Phrasing(asserted[0], given=True, holds=lambda match: is_owned(match) and _follows_whose(match))]
        ),
        *claimed(r"Ⓢ, with <a><colour>"),
    ]


LOOKS: dict[str, list[Phrasing]] = {
    "eye_colour": _phrasings("eye_colour"),
    "hair_colour": [
        *_phrasings("hair_colour"),
        *cued("blond|brunette", stated(r"<S>(?:<is>|, )(?:an? )?<words>(?P<value>blonde?|brunette)<end>")),
        *cued("redhead", stated(r"<S>(?:<is>|, )an? <words>redhead", value="red")),
    ],
}
