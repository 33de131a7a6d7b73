"""How English prose states the colour of someone's eyes and hair."""

from core.knowledge.phrasings import Phrasing, claimed, cued, given, stated

_LOOKS = "looked|stared|gazed|glared|peered|watched|regarded|studied|fixed"
_ABOUT_SELF = r"(?:(?:(?!\b(?:with|who|whose|that|of the)\b|'s)[^.;ⓍⓄ]){0,50}? )?"
_SHOWS = "were|was|are|is|shone|gleamed|glittered|glinted|sparkled|twinkled|hung|fell|lay|remained|stayed"
_HANDLES = (
    "turned|raised|lifted|fixed|narrowed|opened|closed|rolled|blinked|lowered|"
    "tossed|shook|pushed|screwed|shaded|swept|tucked|wore|sported|"
    "possessed|inherited|ran (?:a hand|a comb|Ⓢ's (?:hand|fingers)) through"
)
_HANDLING = "turning|raising|lifting|narrowing|screwing|rolling|blinking|tossing|shaking|pushing|tucking|shading"
_PIECE = r"(?:(?:an?|the) (?:[a-z]+ )?(?:pair|lock|strand|wisp|mop|shock|mass|mane|head|tangle|cloud) of |two |the )?"
_WEARS = "(?:face|shoulders?|back|brows?|forehead|cap|hat|bonnet|hood|waist|ears|temples|spectacles|lashes)"
_ALONE = (
    r"[a-z]+(?: (?:in|up|down|out|back|there|alone|still))?"
    r"(?: (?:in|at|by|on|into|across|through) the "
    r"(?:door|doorway|window|room|hall|yard|gate|fire|stairs|table|garden|rail|bar|desk))?"
)
"""A verb that brings in nobody else, so that what follows describes its subject."""


def _feature(noun: str, adjective: str) -> list[Phrasing]:
    coloured = rf"<colour>,? (?:[a-z-]+,? )?(?:{noun})\b"
    passing = r"(?! (?:with|from|around|at the|in the)\b|-)"
    shade = r"(?:an? |as |the colou?r of )?<words>(?:shade of )?<colour>"
    return [
        *given(
            rf"Ⓢ's <words>(?:(?:mop|shock|mass|mane|head|tangle) of <words>)?{coloured}",
            rf"\b{coloured} of Ⓢ(?!'s)",
            rf"<colour>-{adjective},? (?:[a-z]+ )?Ⓢ(?!'s)",
            rf"Ⓢ's (?:{noun}), (?:as |an? )?<words><colour>(?= as|,| and)",
        ),
        *stated(
            rf"Ⓢ's <words>(?:{noun})(?P<aside>, [^,;]{{1,50}},)? (?:were|was|are|is|had (?:turned|gone|always been)) "
            rf"(?:an? |as |the (?:colou?r of )?)?<words>(?:shade of )?<colour>{passing}",
            rf"<S><and>(?:had|has|have) (?!(?:[a-z]{{2,}}ed|seen|taken|given|caught|found|met|always|"
            rf"never)\b){_ABOUT_SELF}{coloured}",
            r"<S>(?:<is>|, )(?:an? |tall|short|small|thin|slim|young|old)[^.;ⓍⓄ]{0,60}?with "
            rf"(?:[^.;ⓍⓄ]{{0,40}}? )?{coloured}",
            rf"<S>(?:<is>|, )(?:an? )?<words><colour>-{adjective}",
            rf"^<words><colour>-{adjective}(?:,? (?:and )?[a-z-]+){{0,3}}, Ⓢ(?!'s)",
        ),
        *cued("of Ⓢ's", given(rf"\bthe <words><colour> of Ⓢ's (?:{noun})\b")),
        *cued("whose", given(rf"Ⓢ(?:, [^,ⓍⓄ]{{1,30}})?, whose <words>{coloured}")),
        *cued("whose", given(rf"Ⓢ(?:, [^,ⓍⓄ]{{1,30}})?, whose <words>(?:{noun}) (?:were|was) {shade}")),
        *given(rf"Ⓢ's <words>(?:{noun})(?:, | ?— ?)(?:which (?:were|was) )?{shade}(?= as|,| and| ?—| like|\.)"),
        *stated(rf"(?:Ⓢ's <words>(?:{noun})|\b(?:{noun}) of Ⓢ) (?:{_SHOWS}) {shade}{passing}"),
        *cued(
            "Ⓢ ha",
            stated(rf"Ⓢ (?:had|has) (?:[^.;ⓍⓄ]{{0,30}}? and )?<words>(?:{noun}) (?:of|the colou?r of|as) {shade}"),
        ),
        *cued(
            "with|through|out of",
            stated(
                rf"<S>(?:{_LOOKS})(?: up| back| down)?(?: at)? (?:Ⓧ |him |her |me |them |us )?(?:[a-z]+ly )?"
                rf"(?:with|through|out of) (?:a pair of )?<words>{coloured}"
            ),
        ),
        *stated(rf"<S><and>(?:{_HANDLES})(?: back| out| up)? {_PIECE}<words>{coloured}"),
        *cued(
            ",",
            stated(
                rf"<S>{_ALONE}, (?:all |with )?{_PIECE}<words>{coloured} "
                r"(?:[a-z]+ing|loose|wet|bright|wide|[a-z]+ed)\b"
            ),
        ),
        *cued("ing ", stated(rf"<S>{_ALONE}, (?:{_HANDLING})(?: back| out| up)? {_PIECE}<words>{coloured}")),
        *cued("Ⓢ, with", stated(rf"Ⓢ, with {_PIECE}<words>{coloured}")),
        *cued("Ⓢ's", stated(rf"^{_PIECE}<words>{coloured} [^.;,ⓈⓍⓄ]{{1,30}} Ⓢ's (?:[a-z]+ )?{_WEARS}\b")),
        *cued(
            "face was|head was",
            stated(rf"Ⓢ's (?:[a-z]+ )?(?:face|head) was [a-z]+ (?:by|with|in) {_PIECE}<words>{coloured}"),
        ),
        *cued(
            "-eyed|-haired|-headed",
            [
                *given(rf"<colour>-(?:{adjective}),? (?:[a-z-]+,? ){{1,3}}(?:named|called) Ⓢ(?!'s)"),
                *stated(rf"<S>{_ALONE}, (?:[a-z-]+(?:,| and) ){{0,2}}<colour>-{adjective}(?=[,.;]| and [a-z-]+[,.;])"),
            ],
        ),
        *claimed(r"Ⓢ, with <a><colour>"),
    ]


LOOKS: dict[str, list[Phrasing]] = {
    "eye_colour": _feature("eyes|irises|gaze", "eyed"),
    "hair_colour": [
        *_feature("hair|curls|braids?|plaits?|locks|tresses|ponytail", "(?:haired|headed)"),
        *stated(r"<S><is>(?:an? )?<words>(?P<value>blonde?|brunette)<end>"),
        *stated(r"<S><is>an? <words>redhead", value="red"),
    ],
}
