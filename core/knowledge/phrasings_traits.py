"""How English prose states the relations that take a value: life and death, looks, age and trade."""

from core.knowledge.phrasings import Phrasing, claimed, given, stated
from core.story.relations import STATUS

_FIGURATIVE = (
    r"(?! (?:laughing|inside|a little|a bit|a thousand|a hundred|many|every|each|out|down|away|back|on stage|to|"
    r"(?:of|with|from) (?:shame|embarrassment|boredom|laughter|curiosity|envy|mortification))\b)"
)
_SLAIN = (
    "killed|murdered|slain|executed|hanged|beheaded|assassinated|guillotined|slaughtered|cremated|laid to rest|"
    "(?:shot|stabbed|struck) and killed|(?:shot|struck|found|pronounced) dead|found (?:drowned|murdered|hanged)|"
    "[a-z]+ to death(?<!bored to death)"
    "(?<!scared to death)(?<!frightened to death)(?<!worried to death)(?<!tired to death)(?<!sick to death)"
    "(?<!sentenced to death)(?<!condemned to death)(?<!close to death)(?<!near to death)(?<!tickled to death)"
)
_BLOW = "stabbed|beat|beaten|clubbed|choked|strangled|crushed|hacked|burned|burnt|stoned|trampled|mauled|put"
_DEATHS = [
    *stated(
        rf"<S><and>(?:died|dies|perished|passed away|expired|committed suicide)\b{_FIGURATIVE}",
        r"<S><and>(?:was |were )?(?:drowned|drowns)(?:<pause>| (?:at|off|when|while|that|last|on|trying|before|during|"
        r"in (?:the|an?) (?:[a-z]+ )?(?:[a-z]*(?:river|sea|lake|pond|race|stream)|harbou?r|bay|well|flood|storm|canal|"
        r"bath))\b)",
        r"<S><and>(?:(?:bled|froze|frozen|starved|burned|choked) to death|(?:fell|fallen|plunged) to Ⓢ's death|"
        r"(?:fell|dropped|lay|lies)(?: down)? (?:dead|lifeless|slain)<end>|succumbed to (?:Ⓢ's|the) "
        r"(?:wounds?|injuries|fever|illness|plague|poison|disease))",
        r"<S><and>(?:breathed Ⓢ's last|(?:drew|drawn|took) Ⓢ's (?:last|final) breath(?! of)|lost Ⓢ's life\b(?!'s| sav)|"
        r"(?:took|taken|ended) Ⓢ's own life|met Ⓢ's (?:death|end)|(?:killed|hanged|drowned) (?:him|her)self<end>)",
        r"<S><is>(?:stone[- ])?dead(?:<end>(?! (?:on|in) (?:Ⓢ's feet|the (?:water|eyes)|earnest|time|target))| for\b|"
        r" [a-z]+ (?:years|days))",
        rf"<S><and><is>(?:{_SLAIN})\b(?! in effigy| by (?:kindness|the suspense))",
        r"<S><is>buried(?:<pause>| (?:at sea|beside|next to|on (?:a |the )?[a-z]*day|in the [a-z ]{0,12}"
        r"(?:yard|cemetery)))",
        r"(?<!\bit )(?<!\bbe )(?<!suspense )(?<!joke )(?<!waiting )\b(?:killed|kills|murdered|slew|beheaded|executed|"
        r"assassinated|hanged) "
        r"Ⓢ(?!'s| to\b| (?:with|at) (?:a look|kindness|chess|cards))",
        rf"\b(?:(?:shot|struck|found) Ⓢ dead<end>|(?:{_BLOW}) Ⓢ to death)",
        r"\b(?:they|we|Ⓧ)(?: had)? (?:buried Ⓢ(?:<pause>| (?:on|at|beside|next|that|in the)\b)|laid Ⓢ to rest)",
        r"Ⓢ's (?:corpse|(?:dead|lifeless) body|body (?:lay lifeless|was (?:buried|cremated)))\b",
        r"\b(?:(?:corpse|dead body|lifeless body) of Ⓢ(?!'s)|(?:after|since) (?:Ⓢ's (?:death|funeral|murder)\b(?!-)|"
        r"the (?:death|funeral|murder) of Ⓢ(?!'s)))",
        value="dead",
    ),
    *claimed(
        r"(?:\b(?:watched|saw) Ⓢ (?:die|drown)|Ⓢ, who (?:died|drowned))<end>",
        r"\b(?:found|recovered|buried|washed) Ⓢ's body<end>|Ⓢ's body (?:lay cold|was found|washed (?:up|ashore))",
        r"<S><and>bled out<end>",
        r"Ⓢ's (?:death|murder|funeral) (?:came|had|was (?:held|quick|sudden)|left|took place|shook|changed)\b",
        r"\b(?:at|attended|beside|visited|mourned|over) Ⓢ's (?:funeral|grave|coffin|tomb|death)\b(?! [a-z]+ [a-z]+ed)",
        r"\b(?:Ⓢ's widow(?:er)?\b|(?:claimed|took|ended) Ⓢ's life<end>)",
        r"<S><and>(?:was no more<pause>|never woke(?: up)?(?: again)?<pause>|<is>lying dead<end>)",
        r"\b(?:fever|plague|illness|stroke|disease|cancer|consumption|pneumonia|cholera) (?:had )?"
        r"(?:carried Ⓢ off|took Ⓢ<end>)",
        value="dead",
    ),
]
_SURVIVALS = stated(
    r"<S><and><is>(?:very much )?alive<end>(?! (?:with|to|in)\b)",
    r"<S><and>(?:survived(?! on| by)|(?:came|come) back (?:to life|from the dead)|"
    r"(?:rose|risen|returned) from the dead)",
    r"<S><is>(?:resurrected|brought back to life)|\bbrought Ⓢ back (?:to life|from the dead)",
    value="alive",
)


_LOOKS = "looked|stared|gazed|glared|peered|watched|regarded|studied|fixed"
_ABOUT_SELF = r"(?:(?:(?!\b(?:with|who|whose|that|of the)\b|'s)[^.;ⓍⓄ]){0,50}? )?"


def _feature(noun: str, adjective: str) -> list[Phrasing]:
    coloured = rf"<colour>,? (?:[a-z-]+,? )?(?:{noun})\b"
    passing = r"(?! (?:with|from|around|at the|in the)\b|-)"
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
            rf"<S><and>(?:had|has|have) (?!(?:[a-z]{(2,)}ed|seen|taken|given|caught|found|met|always|"
            rf"never)\b){_ABOUT_SELF}{coloured}",
            r"<S>(?:<is>|, )(?:an? |tall|short|small|thin|slim|young|old)[^.;ⓍⓄ]{0,60}?with "
            rf"(?:[^.;ⓍⓄ]{{0,40}}? )?{coloured}",
            rf"<S>(?:<is>|, )(?:an? )?<words><colour>-{adjective}",
            rf"^<words><colour>-{adjective}(?:,? (?:and )?[a-z-]+){{0,3}}, Ⓢ(?!'s)",
        ),
        *claimed(
            rf"<S><and>(?:{_LOOKS})(?: up| back)?(?: at)? (?:Ⓧ |him |her |me )?"
            rf"(?:with|through|out of) <words>{coloured}",
            rf"Ⓢ, (?:whose (?:{noun}) (?:were|was) <words>|with <a>)<colour>",
            rf"<S>(?:had|has) <words>(?:{noun}) (?:of|the colou?r of|as) (?:an? )?<words><colour>",
            rf"Ⓢ's (?:{noun}) (?:shone|gleamed|glittered|glinted) <words><colour>{passing}",
        ),
    ]


_TRADE_WORD = r"(?P<value>[a-z-]{3,})\b(?!'s)"
_TRADE = (
    r"(?!(?:good|bad|poor|terrible|born|natural|great|keen|heavy|light|quick|slow) )(?:[a-z]+'s )?"
    rf"<words>{_TRADE_WORD}(?:<end>| (?:of|for|to|from|aboard)\b)"
)

TRAITS: dict[str, list[Phrasing]] = {
    STATUS: [*_DEATHS, *_SURVIVALS],
    "eye_colour": _feature("eyes|irises|gaze", "eyed"),
    "hair_colour": [
        *_feature("hair|curls|braids?|plaits?|locks|tresses|ponytail", "(?:haired|headed)"),
        *stated(r"<S><is>(?:an? )?<words>(?P<value>blonde?|brunette)<end>"),
        *stated(r"<S><is>an? <words>redhead", value="red"),
    ],
    "age": [
        *stated(
            r"<S><and><now><is>(?:barely )?<number>(?: (?:years|winters|summers) (?:old|of age)|"
            r"(?<!\bone)(?= ?[,.;—]| (?:and|but|that|this|now|then)\b(?! an? (?:half|quarter))))",
            r"<S><and>(?:turned|turns) <number>(?:<end>| years| last| this| yesterday| today)",
            r"(?:<S><is>|Ⓢ, )an? <words>(?:man|woman|boy|girl|child|lad|youth|lady|widow) of <number>(?:<end>| years)",
            r"(?:<S><is>|Ⓢ, )an? <words><number>-year-old",
            r"^at (?=[a-z]+teen|[a-z]+ty|[2-9]\d|\w+ years)<number>(?: years (?:old|of age))?, Ⓢ "
            r"(?:was|is|had|has|still)\b",
        ),
        *given(
            r"Ⓢ, (?:aged? |now |who was )?<number>(?: years (?:old|of age)|(?<!\bone)(?=,| and ))",
            r"(?<![a-z-])<number>-year-old (?:[a-z]+,? )?Ⓢ(?!'s)",
        ),
        *claimed(r"(?:celebrated|was) Ⓢ's <number>(?:st|nd|rd|th)? birthday"),
        *claimed(r"^(?:at |now )?<number>(?: years (?:old|of age)|(?<=teen)|(?<=ty))(?: and [a-z ]{1,20})?, Ⓢ(?!'s)"),
    ],
    "occupation": [
        *stated(
            rf"<S><and>(?:<now><is>|became |becomes )(?:an?|the|[Ⓧ]'s) {_TRADE}",
            rf"<S><and>(?:work(?:ed|s|ing)|serve[sd]|<is>(?:employed|hired)|(?:earned|made|makes) (?:Ⓢ's|a) living|"
            rf"(?:took|found|got) (?:a job|work))(?: [a-z ]{{1,30}}?)? as (?:an?|the) {_TRADE}",
        ),
        *given(
            rf"(?<!Ⓧ, )Ⓢ, (?:who was )?(?:an?|the) {_TRADE}(?!,? and (?:Ⓧ|the)|, (?:Ⓧ|the [a-z]+,))",
            r"(?:^|(?<=\bthe ))(?:[a-z'-]+ )?(?P<value>[a-z-]{3,})(?: Ⓢ(?!'s)|, Ⓢ(?=,)(?!, (?:and )?(?:Ⓧ|the)|, and))",
            r"^(?:an?|as an?|as the) <words>(?P<value>[a-z-]{3,})(?: by (?:trade|profession))?, Ⓢ(?!'s)",
        ),
        *claimed(
            rf"Ⓢ the {_TRADE_WORD}",
            rf"<S><and>(?:<is>(?:(?:appointed|made|elected) (?:an? |the )?)?|(?:been|become) (?:an?|the) ){_TRADE}",
            rf"Ⓢ's (?:job|work|post|trade|years|career) as (?:an? |the )?{_TRADE}",
        ),
    ],
}
