"""How English prose states that someone has died, or lives.

The words are grouped by the place that the person has in the clause: its subject, its object, or the owner of a death
or a corpse. Each group is tried in every frame that its grammar allows.
"""

from core.knowledge.mortality import (
    at_a_deathbed,
    has_happened,
    is_alone,
    is_gravely_hurt,
    is_hurt,
    stands,
    tells_of_a_death,
    tells_of_last_rites,
)
from core.knowledge.phrasings.language import Phrasing, any_of, claimed, cued, stated
from core.knowledge.topics import ILLNESSES

_ILLNESS = any_of(
    f"{', '.join(sorted(ILLNESSES))}, chill, heart attack, poison, wounds?, injuries, burns, old age, death"
)
_ELEMENT = "(?:sea|river|flood|war|winter|cold|fire|mine|mountain|marsh)"
_VITALS = "(?:through|to) (?:the|Ⓢ's) (?:heart|head|brain)"
_GROUND = r"(?:[a-z]*yard|cemetery|vault|crypt|grave|tomb|chapel|church|ground|earth|clay|plot)\b"
_DAY = r"(?:[a-z]+ ){0,4}(?:[a-z]*day|morning|afternoon|evening|noon|dawn|dusk|week|later|after(?:wards)?)\b"
_BURIED = any_of(
    rf"""<pause>, \ {_DAY}, \ (?:in|at|behind|on) (?:[a-zⓈⓍ'.-]+ ){{0,4}}{_GROUND}, \ at sea,
    \ (?:beside|next to|where|with (?:Ⓢ's|full|all)|without|before|at the (?:\w+ )?(?:expense|cost))\b,
    \ (?:under|beneath|by) (?:the|an?) (?:[a-z]+ )?(?:yew|oak|elm|willow|tree|cairn|stone|wall)s?\b"""
)
_LITERALLY = (
    r"\b(?! (?:laughing|inside|a little|a bit|a thousand|a hundred|many|every|each|out\b(?! (?:in|on|at|there))|down|"
    r"away|back|(?:on|upon) (?:the )?stage|to\b(?! the last)|"
    r"(?:of|with|from) (?:shame|embarrassment|boredom|laughter|curiosity|envy|mortification)|with (?:the )?"
    r"(?:cold|thirst|hunger))\b)"
)
_DEAD = (
    r"(?:stone[- ]|quite |already |cold and |stiff and )?(?:dead|lifeless)(?! (?:on|in|to|against|upon) "
    r"(?:Ⓢ's (?:feet|tracks)|the (?:water|eyes|world|idea|plan)|earnest|time|target))"
    r"(?! with (?:fatigue|cold|sleep|fright|weariness|hunger|tiredness)| and (?:dull|gr[ae]y|listless))"
    r"(?:<end>| (?:for|of|from|upon|across|beside|among|under|where|outside|inside|beneath|behind|ere|without|near"
    r"|while|long|too|until"
    r"|till)\b"
    r"| [a-z]+ (?:years|months|weeks|days|hours|minutes)\b| (?:the )?next\b)"
)
_TO_DEATH = (
    "(?!bored|scared|frighten|worried|tired|sick|sentenc|condemn|doomed|close|near|tickled|tease|talked|plagued|next)"
    r"(?:[a-z]+) to (?:Ⓢ's )?death\b(?!')"
)
_KILLED = any_of(
    """killed, murdered, slain, slew, lynched, garrott?ed, executed, hanged, beheaded, assassinated, guillotined,
    slaughtered, butchered, massacred, strangled, electrocuted, martyred, cremated, interred, entombed"""
)
_FALLS = any_of(
    "fell, fallen, dropped, sank, slumped, toppled, collapsed, pitched, rolled, tumbled, lay, lies, lain, hung"
)
_FIRST_SUFFERED = r"(?![a-z]+ing\b)[a-z]+(?: (?!and |who |which |that )[a-zⓈⓍ'-]+){0,9},? and "
"""An earlier passive that shares its "was": "Ⓢ was run over by a dray and"."""
_RITES = (
    r"(?:the wake|(?:a|the) (?:grave|coffin)|(?:passing bell|knell|(?:burial|funeral|memorial) service)(?: \w+){0,2})"
)
_NO_KILLER = r"(?:the |an? )?(?:kindness|suspense|critics|sobs?|noise|band|din|laughter|applause|tears|emotion)\b"
_GENTLY = r"(?: (?:quietly|peacefully|gently|softly))?"

_WHAT_THE_DYING_DO = any_of(
    rf"""(?:died|dies|perished|perishes|expired|pass(?:ed|es){_GENTLY} away(?! (?:the|an?) (?:time|hour))){_LITERALLY},
    committed suicide, ended Ⓢ's days, (?:passed|sank|slipped|drifted) (?:from [a-z]+ )?into death,
    bled out<end>, (?:killed|hanged|drowned|poisoned|destroyed|made away with|did away with) (?:him|her)self<end>,
    (?:bled|froze|starved|burned|burnt|choked|fell|fallen|plunged|leapt|jumped|went|drank \w+) to death\b,
    [a-z]+ (?:[a-z]+ ){{0,5}}to Ⓢ's death\b,
    (?:suffered|had|took|received|met with) an? (?:fatal|mortal) (?:{_ILLNESS}|fit|fall|attack|accident|blow|injury|
        dose),
    {_FALLS}(?: (?!like|as\b|for\b|half|almost|nearly|seem)[a-zⓈ']+){{0,5}}?\,? {_DEAD},
    drown(?:ed|s)(?! (?:Ⓢ's|the|an?|it|them|out|Ⓧ|in (?:Ⓢ's|work|debt|tears|paper|sleep|thought))\b)(?! [a-z]+s\b),
    succumbed(?:<end>| to (?:an? |the |Ⓢ's )?(?:[a-z]+ ){{0,2}}{_ILLNESS}\b),
    breathed Ⓢ's last, (?:drew|drawn|took|breathed|gave) Ⓢ's (?:last|final) breath(?! of),
    (?:lost|laid down|forfeited|gave|paid (?:for [a-z' ]{{1,30}} )?with) Ⓢ's life\b(?!'s| sav| to\b),
    (?:took|taken|ended) Ⓢ's own life, (?:met|found|came (?:to|by)) Ⓢ's (?:death|end|maker)\b(?! of the),
    (?:gave|given|yielded) up (?:the|Ⓢ's) (?:ghost|soul|spirit|life),
    (?:departed|quitted|left) this (?:life|world)(?! behind),
    (?:passed|slipped|went) (?:out of|from) (?:this )?(?:life|world), (?:went|gone) to Ⓢ's (?:grave|reward|long home),
    (?:passed|slipped){_GENTLY}(?: away| on)?{_GENTLY} in Ⓢ's sleep, passed peacefully,
    closed Ⓢ's eyes (?:for ?ever|for the last time|on this world), ceased to (?:breathe|live)\b,
    (?:went|gone) down with (?:the|Ⓢ's) (?:ship|boat|vessel|wreck), fell (?:in battle|in action),
    (?P<denial>(?:did not|didn't|never) (?:lived? (?:to see|through|out|till|until|the)|(?:out)?last(?:ed)? (?:out )?the
        \ (?:night|week|winter|year)(?! at| in)|see (?:another|the) (?:dawn|morning|spring|sunrise)|(?:drew|
        draw) another breath)
        |never (?:a?woke(?:ned)?|waked)(?: up)?(?: again| more)?<pause>|never (?:breathed again|regained consciousness)
        |(?:was|breathed) no more(?!\, and no)<pause>)"""
)
_WHAT_THE_DEAD_ARE = any_of(
    rf"""(?:(?:found|discovered|pronounced|declared|picked up|taken up|brought \w+|carried \w+|pulled out|shot|struck|
        left|lying) (?:lying |to be )?)?{_DEAD},
    {_FIRST_SUFFERED}(?:{_KILLED}|buried(?= (?:in|at|on|that|next|there)\b(?! (?:Ⓢ's|a book|thought)))|drowned)
        (?:<end>| outright| instantly| there),
    (?:found )?(?:{_KILLED}|drowned(?! (?:out|in (?:tears|work|debt|sleep|thought))))\b
        (?! in effigy| by {_NO_KILLER}| with (?:kindness|laughter)),
    (?:found )?{_TO_DEATH}, (?:shot|stabbed|run) {_VITALS}(?! by (?:the|this|these|[ⓈⓍ]'s)), gunned down,
    burn(?:ed|t) (?:alive|at the stake),
    (?:blown|torn|hacked|dashed) to (?:pieces|bits|atoms)(?! by (?:the )?(?:critics|press|grief)),
    lost (?:at sea|with all hands), (?:carried off|taken|claimed) by (?:an? |the )?
        (?:[a-z]+ )?{_ILLNESS}\b,
    buried{_BURIED}, laid (?:to rest|in (?:the|Ⓢ's) (?:[a-z]+ )?(?:{_GROUND}|coffin)|out (?:for burial|
        in the parlou?r)),
    (?:lowered|put|carried|borne|committed) (?:in)?to (?:the|Ⓢ's) (?:grave|earth|deep|tomb|churchyard|cemetery)<end>,
    in Ⓢ's (?:grave|coffin)\b, under the sod, a corpse<end>, no longer (?:breathing|living|alive)<end>,
    (?:among|one of) the (?:dead|slain|killed|drowned|fallen)<end>,
    released by death, gathered to Ⓢ's fathers,
    (?:past|beyond) (?:all )?(?:human|earthly|mortal) (?:help|aid)"""
)
_DONE_TO_THEM = any_of(
    rf"""(?<!\bit )(?<!\bbe )(?<!suspense )(?<!joke )(?<!waiting )(?<!stairs )(?<!sobs )(?<!sob )
        (?:{_KILLED}|kills|gunned down) Ⓢ
        (?!'s| to\b| (?:with|at|in) (?:a look|kindness|chess|cards|effigy)),
    (?<=\, )killing Ⓢ(?!'s), (?:shot|struck|stabbed|found|pronounced|discovered|laid|stretched) Ⓢ (?:lying )?{_DEAD},
    (?:shot|stabbed|ran) Ⓢ {_VITALS},
    (?:put|did|beat|beaten|[a-z]+ed)(?<!bored)(?<!scared)(?<!frightened)(?<!worried)(?<!sentenced)(?<!condemned)
        (?<!teased)(?<!tickled) Ⓢ to death, drowned Ⓢ (?:in|at) the\b,
    bur(?:ied|ying) Ⓢ{_BURIED}, (?:they|women|neighbou?rs) laid Ⓢ out<end>,
    (?:laid|lowered|put|carried|bore|followed|committed) Ⓢ (?:in|to|into|under) (?:rest\b|
        (?:the|Ⓢ's) (?:[a-z]+ )?(?:grave|tomb|vault|coffin|earth|sod|deep|churchyard|cemetery|resting[ -]place)<end>),
    (?:{_ILLNESS}|{_ELEMENT})(?:[^;ⓈⓍ]{{0,50}} it)?(?: (?:had|that|which|finally|at last|soon|[a-z]+ly)){{0,2}}
        \ (?:(?:carried|took|finished) Ⓢ off(?! to| guard| Ⓢ)|
        (?:carried off|claimed|finished|made an end of|did for) Ⓢ(?!'s)),
    {_ILLNESS}(?: had| finally| at last){{0,2}} took Ⓢ(?:<end>(?! by)| (?:during|inside|[a-z]+ly)\b),
    death (?:[a-z]+ly )?(?:came (?:[a-z]+ly )?(?:for|to|upon)|found|overtook|released|took) Ⓢ(?!'s),
    (?:claimed|ended|took|cut short|put an end to) Ⓢ's life<end>, cost Ⓢ Ⓢ's life, (?:claimed|ended) the life of Ⓢ,
    (?:proved|was) fatal to Ⓢ(?!'s), (?:watched|saw) Ⓢ (?:die|breathe Ⓢ's last)<end>,
    among the (?:dead|slain|killed|drowned|fallen) (?:was|were|lay) Ⓢ(?!'s),
    (?:earth|grave|waters?) (?:[a-z]+ ){{0,2}}(?:shovell?ed|heaped|filled in) (?:over|upon) Ⓢ(?!'s),
    (?:slit|cut) Ⓢ's throat<end>, (?:burned|burnt|laid) Ⓢ (?:up)?on (?:a|the) (?:funeral )?pyre,
    (?:so|thus|there|here) (?:died|perished) Ⓢ(?!'s), Ⓢ\, (?:now |long |already )?dead(?:<end>| (?:of|these|since)\b),
    (?:{_KILLED}|died|perished|drowned)\b[^.ⓍⓄ]{{0,60}}(?:Ⓢ (?:was )?(?:among|one of) (?:them|the number)|
        (?:among them|including) (?:was )?Ⓢ(?!'s)),
    Ⓢ was (?:among|one of) those (?:it|that|who|whom) (?:were |was )?(?:killed|died|perished|drowned),
    life (?:had )?(?:left|(?:went|gone|ebbed|drained) (?:out of|from)) Ⓢ(?!'s (?!body)),
    Ⓢ's life (?:ended|came to an end|ebbed away)\b, (?:inquest|post-mortem|autopsy) (?:\w+ ){{0,2}}(?:up)?on Ⓢ(?!'s),
    {_RITES} (?:for|over) Ⓢ(?!'s| to\b)"""
)
_WHAT_THE_DEAD_HAVE = any_of(
    r"""death, decease, demise, murder, (?<!'s )killing,
    suicide, (?<!'s )execution, assassination, drowning, funeral, burial, interment,
    obsequies, obituary, corpse, (?:dead|lifeless|drowned) body, (?<=on the )body(?= of), (?<=over the )body(?= of),
    (?:mortal|earthly) remains,
    coffin,
    grave(?!(?:\,| and)? (?!and|but|was|which|where)[a-z]+ (?:face|eyes?|voice|manner|look|smile|way|tone)), headstone,
    gravestone, tombstone, widow, widower"""
)
_BODY = r"(?:Ⓢ's (?:[a-z]+ )?(?:body|remains|ashes)|the (?:[a-z]+ )?(?:body|remains|ashes) of Ⓢ(?!'s))"
_DONE_TO_A_BODY = any_of(
    """found, discovered, recovered, buried, cremated, identified, embalmed, scattered, la(?:id|y) out, washed up,
    (?:washed|came|drifted) ashore, cut down, (?:dragged|pulled|taken|took|fished|drawn|dug) (?:out|from),
    (?:dug|fished|cast|thrown) (?:up|ashore),
    brought (?:home|in|up|ashore|back|out),
    (?:carried|borne|bore) (?:home|in|out|away|to)"""
)
_FAILS_TO = "(?:mov|stir+|r[io]s|g[eo]t up|wak|woke|sp[eo]a?k|c[ao]me up)[a-z]* again|recover(?:ed)?<pause>"
_COLD = "(?:cold and stiff|stiff and cold|quite cold)"
_FADES = any_of(
    rf"""(?:was|had) gone<end>, (?:slipped|drifted|faded){_GENTLY} away, passed(?: on)?<pause>,
    passed (?:at|in|during|that|before) (?:the )?(?:dawn|night|midnight|small), (?:stopped|ceased) breathing,
    (?:broke|broken) Ⓢ's neck, <is>{_COLD}, <is>(?:past|beyond) (?:all )?(?:help|saving),
    <is>(?:at peace|at rest|lost)<end>, (?P<denial>(?:never|did not) (?:{_FAILS_TO}))"""
)
_SIGNS = any_of(
    rf"""<S><then>{_FADES},
    Ⓢ's (?:heart|breath|breathing|pulse) (?:had |[a-z]+ly )?(?:stopped|ceased|gave out|failed)(?: beating| to beat)?
        (?! at the (?:sight|sound|thought))(?:<end>| for (?:good|ever)),
    Ⓢ's neck (?:was )?broken, Ⓢ's (?:pulse|heart|wrist)[^.]{{0,30}}(?P<absent>\b(?:no pulse|found none|was none)),
    (?:drew|pulled|laid) (?:up )?(?:the|a) \w+ (?:up )?over Ⓢ's face,
    (?<!Ⓢ )(?<!and )(?:closed Ⓢ's eyes|covered Ⓢ's face)<end>,
    Ⓢ(?!'s)[^ⓍⓄ]{{0,80}}\b(?:life was extinct|it was (?:all )?over<end>|the end came),
    the end came [^ⓍⓄ]{{0,20}}Ⓢ(?!'s), found Ⓢ(?!'s)[^ⓍⓄ]{{0,50}}\b{_COLD}"""
)
"""These tell of a death only at a deathbed."""

_IS_MOVED = r"(?<=[a-z]{3} )Ⓢ(?!'s)(?= (?:out|up|down|in|on|at|from|home|[a-z]+ing)\b)"
_COMES_TO_REST = (
    r"<S>(?:was )?(?!look|star|gaz|point|glanc)[a-z]+"
    r"(?= (?:to|in|into|on|over|across|against|at|back|down|forward|from|where|there|lifeless)\b)"
)
_LEFT_DEAD = (
    rf"(?:{_IS_MOVED}|{_COMES_TO_REST})(?:(?! (?:and|but|who|which|that|as)\b)[^;,ⓍⓄ]){{0,80}}?"
    rf"(?:,(?:(?: [a-z]+){{1,2}} and)?(?: long| quite| already)? (?:{_DEAD}|drowned<end>)"
    r"| (?:lifeless|(?:quite|stone) dead)<end>)"
)
"""As in "They took Ⓢ from the weir, drowned" and "Ⓢ crumpled to the floor, dead"."""

_DEATHS = [
    Phrasing(
        rf"<S><then>(?:{_WHAT_THE_DYING_DO}|<is>{_WHAT_THE_DEAD_ARE}|(?<=, )(?:dying (?:where|instantly|at once|within"
        r"|of Ⓢ's|on the spot|[a-z]+ [a-z]+ later)))",
        value="dead",
        holds=stands,
    ),
    Phrasing(rf"(?<![a-z]){_DONE_TO_THEM}", value="dead", holds=stands),
    Phrasing(
        rf"Ⓢ's (?:(?:sudden|untimely|early|violent|tragic|poor|new|fresh|open) )?{_WHAT_THE_DEAD_HAVE}"
        r"(?:<end>| [ⓈⓍ]| (?:the|an?|all|there|it|[a-z]+ed|was|were|had|is|came|took|left|lay|stood|fell|shook"
        r"|brought|made|put|"
        rf"drew|threw|cast|went|into|to|from|out|down|up|under|for|[a-z]+ly)\b)|\bthe (?:[a-z]+ )?{_WHAT_THE_DEAD_HAVE}"
        r" of Ⓢ(?!'s)",
        value="dead",
        given=True,
        holds=has_happened,
    ),
    *cued(
        "body|remains|ashes",
        [
            Phrasing(
                rf"{_BODY} (?:was |were |had been |[a-z]+ly )*(?:{_DONE_TO_A_BODY}|lay (?:in state|cold|lifeless)"
                r"|lowered|laid)\b"
                rf"|\b(?:{_DONE_TO_A_BODY}|dragged|fished|carried|bore|brought|gave up) {_BODY}",
                value="dead",
                holds=has_happened,
            )
        ],
    ),
    *cued("dead|drowned|lifeless", [Phrasing(_LEFT_DEAD, value="dead", holds=is_alone)]),
    Phrasing(_SIGNS, value="dead", beside=at_a_deathbed),
    Phrasing("Ⓢ", value="dead", beside=tells_of_a_death, holds=is_hurt),
    Phrasing("Ⓢ", value="dead", beside=tells_of_last_rites, holds=is_gravely_hurt),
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
