"""How English prose states each relation."""

from core.knowledge.phrasings import Phrasing, claimed, given, stated
from core.story.relations import ALSO_CALLED, STATUS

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


def _kin(role: str, one: str = "Ⓢ", other: str = "Ⓞ") -> list[Phrasing]:
    """`one` is `other`'s `role`."""
    whose = rf"{other}(?: and Ⓧ)?'s <own>(?:{role})"
    of = rf"(?:the |an? )?<own>(?:{role}) (?:of|to) (?:Ⓧ and )?{other}(?!'s)"
    named = rf"(?:{whose}\b(?!'s|-in| in law)|{of})"
    return [
        *stated(
            rf"(?<!\bof ){one}(?:, [^,]{{1,50}},| who|, who)? (?:had )?(?:<is>|became ){named}",
            rf"{whose}(?:'s name)? (?:was|is)(?: called| named)? {one}<end>",
            rf"(?:{one} and Ⓧ|Ⓧ and {one}) (?:were|are) {whose}(?:s|ren)\b(?!')",
            rf"{other} (?:had|has) \w+ <own>(?:{role})(?:s|ren)[,:] (?:Ⓧ,? (?:and )?){{0,4}}{one}(?!'s)",
            rf"{other} (?:had|has) (?:an?|one) <own>(?:{role})(?:,|,? named|,? called) {one}(?!'s)",
        ),
        *given(
            rf"{one}(?:, | ?— ?| \(){named}(?:<end>| of)",
            rf"{whose}(?: {one}(?!'s)|(?:, | ?— ?){one}<pause>)",
            rf"^{of}, {one}(?!'s)",
        ),
    ]


def _both(roles: str) -> str:
    return (
        rf"Ⓢ and Ⓞ(?:,| (?:had |have )?(?:<is>|became |got )) ?(?:{roles})\b(?! in (?:arms|law|spirit|all)| of | to |-)"
    )


_TO_PLACE = r"(?:the |an? )?<words><O>"
_ARRIVES = "arrived|arrives|landed|docked|settled|woke(?: up)?|awoke|stopped|found (?:him|her|my)self"
_STAYS = (
    "lived|lives|living|stood|stands|standing|sat|sits|sitting|waited|waiting|stayed|staying|remained|slept|lay|hid"
)
_MOVES = "walked|stepped|came|come|went|rode|ran|moved|climbed|slipped|strode|hurried|crept|burst|marched|drove|sailed"
_VERB = r"(?:[a-z]{2,}(?:ed|s)|spent|found|took|met|ate|drank|slept|sat|stood|knelt|fought|kept|got|made|was|were|did)"
_TAKES = (
    "picked up|picks up|pocketed|pockets|bought|buys|purchased|stole|stolen|steals|inherited|received|acquired|"
    "owned|owns|possessed|possesses|won|snatched|retrieved|recovered|accepted|kept|keeps"
)
_HOLDS = (
    "took|takes|taken|had|has|held|holds|holding|carried|carries|carrying|wore|wears|wearing|clutched|gripped|drew|"
    "grabbed|seized|found|lifted|wielded|claimed|got|pulled out|took out|took up|unsheathed|packed|hid|brought"
)
_GIVES = "gave|gives|given|handed|hands|passed|sold|lent|bequeathed|returned|entrusted|surrendered|presented"
_LEARNS = "knew|knows|known|learned|learnt|learns|found out|finds out|heard|read"
_TRADE_WORD = r"(?P<value>[a-z-]{3,})\b(?!'s)"
_TRADE = (
    r"(?!(?:good|bad|poor|terrible|born|natural|great|keen|heavy|light|quick|slow) )(?:[a-z]+'s )?"
    rf"<words>{_TRADE_WORD}(?:<end>| (?:of|for|to|from|aboard)\b)"
)

ENGLISH: dict[str, list[Phrasing]] = {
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
    "LOCATED_IN": [
        *stated(
            rf"<S><and>(?:(?:{_ARRIVES}|<now>(?:{_STAYS}))(?: [a-z]+ly| alone| back| hidden)? |<now><is>"
            r"(?:back |safe |home )?)"
            rf"(?:in|at|inside|aboard|within) {_TO_PLACE}",
            rf"<S><and>(?:reached|reaches|entered|enters|boarded|(?:{_MOVES})(?: back| [a-z]+ly)? into|"
            rf"(?:returned|came|come|moved|got|made it)(?: back| home| at last)? to) {_TO_PLACE}",
            r"^(?:back |here |once |now )?(?:in|at|inside) Ⓞ, Ⓢ (?!had\b)",
        ),
        *claimed(
            r"<S><and><now>(?!(?:had|kn[eo]w|own|remember|thought|spoke|wrote|look|star|gaz|point|glanc|believ|aim|wav|"
            r"nodd|was (?:born|interested|known))\w*)"
            rf"{_VERB} (?:(?!(?:of|about|who|that|which|from|to|had|as|when)\b)[a-z'ⓈⓍ-]+ ){{0,5}}?"
            rf"(?:in|at|inside|into|aboard) {_TO_PLACE}",
            rf"<S><and>(?:(?:{_MOVES}|travell?ed|flew|fled|made Ⓢ's way)(?: back| up| down)? (?:to|through|across)|"
            r"crossed|visited|"
            rf"(?:{_STAYS}|was) on) {_TO_PLACE}",
            r"<S>lived in <O> (?:all Ⓢ's life|since|for [a-z ]{1,20} now)",
            r"\b(?:brought|took|carried|led|set|put|left|found|locked|held|hid) Ⓢ (?:down |back |up )?"
            rf"(?:in|into|at|to) {_TO_PLACE}",
        ),
    ],
    "OWNS": [
        *stated(
            rf"<S><and>(?:{_TAKES}|<is>(?:given|handed|the owner of)) <a><O>(?! (?:to|for) Ⓧ)",
            r"<S><and>(?:took|takes|taken) <a>Ⓞ from\b",
            rf"\b(?:{_GIVES}) (?:Ⓢ (?:back )?<a><O>|<a>Ⓞ (?:over |back )?to Ⓢ(?!'s))",
            r"Ⓞ (?:now |still |had always )?(?:(?:belonged|belongs|passed|was given|was left) to Ⓢ(?!'s)|(?:was|is) "
            r"(?:now )?Ⓢ's<end>)",
            r"<S><and>(?:slipped|slid|put|tucked|dropped|stuffed|thrust|hid) <a>Ⓞ (?:back )?"
            r"(?:in|into|inside|under) Ⓢ's",
            r"\b(?:pressed|put|placed|dropped|slipped) <a>Ⓞ (?:in|into) Ⓢ's (?:hands?|palm)",
        ),
        *claimed(
            rf"<S><and>(?:{_HOLDS}) <a><O>(?! (?:back )?(?:to|for) Ⓧ)",
            r"(?<!lost )(?<!sold )(?<!gave )(?<!stole )(?<!took )Ⓢ's (?:[a-z-]+ ){0,2}<O>"
            r"(?! to Ⓧ| was (?:gone|lost|stolen|missing))",
            r"Ⓞ (?:[a-z]+ ){1,3}(?:in|at|from|on|around|round) Ⓢ's (?:pocket|hand|belt|hip|neck|finger|bag|coat|"
            r"possession)",
            r"Ⓢ, (?:the )?owner of <a>Ⓞ|\b(?:left|threw|tossed|sent|brought) Ⓢ <a><O>",
            r"<S><and>(?:picked|scooped|gathered) <a>Ⓞ up",
        ),
    ],
    "LOST": [
        *stated(
            r"<S><and>(?:lost|loses|mislaid|sold|pawned|surrendered|forfeited|(?:gave|given) (?:away|up)|threw away|"
            r"parted with|<is>robbed of) <a><O>",
            rf"<S><and>(?:{_GIVES}) (?:Ⓧ (?:back )?<a><O>|<a>Ⓞ (?:away|(?:over |back )?to (?!Ⓢ)(?:Ⓧ|the|an?)))",
            r"<S><and>(?:threw|thrown|flung|hurled|dropped|tossed|cast) <a>Ⓞ "
            r"(?:away|overboard|(?:into|down|over) the (?:[a-z]+ )?(?:sea|river|well|fire|lake|harbou?r|cliff|side))",
            r"\b(?:stole|stolen|took|taken|snatched|confiscated|bought) <a>Ⓞ from Ⓢ(?!'s)|Ⓞ (?:was|had been) "
            r"(?:stolen|taken) from Ⓢ",
            r"Ⓢ's <words>Ⓞ (?:was|had been) (?:gone|lost|stolen)|\bstole Ⓢ's <words><O>|\brobbed Ⓢ of <a>Ⓞ",
        ),
        *claimed(
            r"<S><and>(?:dropped|left|abandoned|traded|discarded|destroyed|burned|smashed|handed over) <a><O>",
            r"<S>no longer (?:had|has|owned) <a><O>|Ⓞ (?:slipped|fell) from Ⓢ's",
        ),
    ],
    "MEMBER_OF": [
        *stated(
            r"<S><and>(?:joined|joins|belonged to|belongs to|<now>serve[sd] (?:in|with)|enlisted (?:in|with)|"
            r"<is>(?:sworn|initiated|admitted|inducted|recruited|accepted) (?:in)?to) <a><O>",
            r"(?:<S>(?:<is>|became )|Ⓢ, )(?:an? |the )?(?!former|ex-)<words>"
            r"(?:member|officer|leader|head|agent|captain|"
            r"master|knight|founder|one|part) (?:of|in) <a><O>",
        ),
        *claimed(
            r"<S><and>(?:led|leads|commanded|headed|founded|served|(?:work|fought|swor|sign)\w* (?:[a-z]+ )?"
            r"(?:for|with|to)|"
            r"<is>(?:in|with)) <a><O>",
            r"(?:<S>(?:<is>|became )|Ⓢ, )(?:an?|the) (?!former|ex-|enem|foe|victim|prisoner|target|critic|friend)"
            r"<words>[a-z]+ (?:of|in|with) <a><O>|Ⓢ of <O>",
            r"Ⓢ(?:,| was| is) an? Ⓞ (?:member|officer|agent)|Ⓞ (?:admitted|accepted|recruited|initiated) Ⓢ(?!'s)",
        ),
    ],
    "PARENT_OF": [
        *_kin("mother|father|parent|mum|mom|dad"),
        *_kin("son|daughter|child|firstborn", "Ⓞ", "Ⓢ"),
        *stated(r"<S><and>(?:(?:gave|given) birth to|fathered) (?:an? [a-z ]{3,15}, )?<O>", r"Ⓞ was born to Ⓢ(?!'s)"),
    ],
    "SIBLING_OF": [
        *_kin("(?:half-)?(?:brother|sister)|twin|sibling"),
        *stated(_both("brothers|sisters|siblings|twins|brother and sister|sister and brother")),
        *given(r"\bthe (?:twins|brothers|sisters|siblings),? Ⓢ and <O>"),
    ],
    "MARRIED_TO": [
        *_kin("wife|husband|spouse|bride|widow|widower"),
        *stated(
            r"<S><and>(?:<is>(?:married|wed|wedded) to|married|marries|wed|wedded) <O>(?! off| to| and Ⓧ)",
            r"<S><and>(?:took|taken) Ⓞ (?:as|for|to) (?:Ⓢ's )?(?:wife|husband)",
            _both("married|wed|(?:husband|man) and wife"),
            r"Ⓢ and Ⓞ (?:had )?(?:married|wed)<end>",
        ),
        *claimed(r"Ⓢ's marriage to <O>"),
    ],
    "LOVES": [
        *stated(
            r"<S><and>(?:loved|loves|love|adored|adores|(?:<is>|fell |fallen |falls )"
            r"(?:head over heels |[a-z]+ly )?in love with|"
            r"(?:came|come|grew|grown) to love) <O>(?! (?:to|no)\b)"
        ),
        *stated(
            r"Ⓢ and Ⓞ (?:had )?(?:loved (?:each other|one another)|(?:were|fell|fallen) (?:[a-z]+ly )?in love(?! with))"
        ),
        *stated(
            r"Ⓞ and Ⓢ (?:had )?(?:loved (?:each other|one another)|(?:were|fell|fallen) (?:[a-z]+ly )?in love(?! with))"
        ),
        *claimed(
            r"Ⓢ's (?:love|passion|devotion) (?:for|to) <O>|Ⓢ's heart belonged to <O>|Ⓞ, whom Ⓢ (?:loved|adored)",
            r"<S><and>(?:worshipp?ed|cherished|doted on|<is>(?:devoted to|besotted with|smitten with)) <O>",
        ),
    ],
    "HATES": [
        *stated(
            r"<S><and>(?:hated|hates|hate|loathed|loathes|despised|despises|detested|detests|abhorred|"
            r"(?:came|come|grew|grown) to (?:hate|loathe|despise)) <O>(?! (?:to|no)\b| [a-z]+ing\b)",
            r"(?:Ⓢ and Ⓞ|Ⓞ and Ⓢ) (?:had )?(?:always )?(?:hated|loathed|despised|detested) (?:each other|one another)",
        ),
        *claimed(
            r"(?:Ⓢ's|Ⓢ felt(?: only| nothing but)?) <words>(?:hatred|loathing) (?:of|for|towards?) <O>",
            r"Ⓞ, whom Ⓢ (?:hated|loathed|despised|detested)|Ⓞ was (?:hated|loathed|despised) by Ⓢ(?!'s)",
        ),
    ],
    "KNOWS_ABOUT": [
        *stated(
            rf"<S><and>(?:(?:{_LEARNS}|<is>(?:told|informed|warned|aware)|became aware) "
            r"(?:all |everything |the truth )?"
            r"(?:about|of)|discovered|uncovered|witnessed|learned|learnt) <a><O>",
            r"\b(?:told|tells|informed|warned) Ⓢ (?:all |everything |the truth )?(?:about|of) <a><O>",
            r"\b(?:revealed|confessed|explained|confided|disclosed) <a>Ⓞ to Ⓢ(?!'s)",
            r"<S><and>(?:(?:told|tells|informed|warned) Ⓧ (?:all |everything )?(?:about|of)|revealed|explained|"
            r"confided) <a><O>",
        ),
        *claimed(
            rf"<S><and>(?:{_LEARNS}|understood|remembered|recogni[sz]ed|reali[sz]ed|saw|seen|studied|overheard|"
            r"discovered)"
            r" (?:(?:from Ⓧ )?(?:about|of|that|where|what|how|why) |the (?:secret|truth|story) of )?<a>Ⓞ",
            r"\b(?:showed|shown|taught|told) Ⓢ <a><O>",
        ),
    ],
    ALSO_CALLED: [
        *stated(
            r"<S>(?:<is>|, (?:who was )?)(?:also |better |otherwise )?(?:known (?:[a-z' ]{1,30} )?as|called|nicknamed|"
            r"alias) "
            r"(?:the )?Ⓞ(?:<end>| (?:to|among|for)\b)",
            r"<S>(?:<is>(?:none other than|in fact|really|in truth)|turned out to be|went by(?: the name(?: of)?)?"
            r"(?<! by)|"
            r"called (?:him|her)self) (?:the )?<O>",
            r"Ⓢ(?:'s|, whose) (?:real |true |full )name (?:was|is) <O>",
            r"\b(?:every(?:one|body)|they all|people|friends|most) (?:[a-z ]{1,25} )?(?:called|knew) Ⓢ (?:as )?"
            r"(?:the )?Ⓞ<end>",
        ),
        *claimed(
            r"<S><is>(?:the )?Ⓞ<pause>",
            r"\b(?:called|nicknamed|dubbed) Ⓢ (?:the )?Ⓞ<end>|Ⓢ went by Ⓞ<end>",
            r"Ⓢ, whom [a-z ]{1,25} called (?:the )?Ⓞ<end>",
        ),
    ],
}
