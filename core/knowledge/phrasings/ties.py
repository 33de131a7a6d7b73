"""How English prose states the relations that join two entities."""

from core.knowledge.phrasings.language import Phrasing, claimed, given, stated
from core.story.relations import ALSO_CALLED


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

TIES: dict[str, list[Phrasing]] = {
    "LOCATED_IN": [
        *stated(
            rf"<S><and>(?:(?:{_ARRIVES}|<now>(?:{_STAYS}))(?: [a-z]+ly| alone| back| hidden)? |<now><is>"
            rf"(?:back |safe |home )?)(?:in|at|inside|aboard|within) {_TO_PLACE}",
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
            rf"crossed|visited|(?:{_STAYS}|was) on) {_TO_PLACE}",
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
            r"(?:member|officer|leader|head|agent|captain|master|knight|founder|one|part) (?:of|in) <a><O>",
        ),
        *claimed(
            r"<S><and>(?:led|leads|commanded|headed|founded|served|(?:work|fought|swor|sign)\w* (?:[a-z]+ )?"
            r"(?:for|with|to)|<is>(?:in|with)) <a><O>",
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
            r"(?:head over heels |[a-z]+ly )?in love with|(?:came|come|grew|grown) to love) <O>(?! (?:to|no)\b)"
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
            r"(?:all |everything |the truth )?(?:about|of)|discovered|uncovered|witnessed|learned|learnt) <a><O>",
            r"\b(?:told|tells|informed|warned) Ⓢ (?:all |everything |the truth )?(?:about|of) <a><O>",
            r"\b(?:revealed|confessed|explained|confided|disclosed) <a>Ⓞ to Ⓢ(?!'s)",
            r"<S><and>(?:(?:told|tells|informed|warned) Ⓧ (?:all |everything )?(?:about|of)|revealed|explained|"
            r"confided) <a><O>",
        ),
        *claimed(
            rf"<S><and>(?:{_LEARNS}|understood|remembered|recogni[sz]ed|reali[sz]ed|saw|seen|studied|overheard|"
            r"discovered) (?:(?:from Ⓧ )?(?:about|of|that|where|what|how|why) |the (?:secret|truth|story) of )?<a>Ⓞ",
            r"\b(?:showed|shown|taught|told) Ⓢ <a><O>",
        ),
    ],
    "CAUSES": stated(
        r"<S>(?:caused|led to|brought about|brought on|provoked|sparked|set off|triggered|resulted in) <a><O>",
        r"Ⓞ (?:was|had been) (?:caused by|brought (?:about|on) by|sparked by|the (?:result|consequence) of) <a>Ⓢ(?!'s)",
    ),
    ALSO_CALLED: [
        *stated(
            r"<S>(?:<is>|, (?:who was )?)(?:also |better |otherwise )?(?:known (?:[a-z' ]{1,30} )?as|called|nicknamed|"
            r"alias) (?:the )?Ⓞ(?:<end>| (?:to|among|for)\b)",
            r"<S>(?:<is>(?:none other than|in fact|really|in truth)|turned out to be|went by(?: the name(?: of)?)?"
            r"(?<! by)|called (?:him|her)self) (?:the )?<O>",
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
