"""How English prose states that someone has died, or lives."""

from core.knowledge.phrasings import Phrasing, claimed, cued, stated

_FIGURATIVE = (
    r"(?! (?:laughing|inside|a little|a bit|a thousand|a hundred|many|every|each|out|down|away|back|on stage|to|"
    r"(?:of|with|from) (?:shame|embarrassment|boredom|laughter|curiosity|envy|mortification))\b)"
)
_SLAIN = (
    "killed|murdered|slain|lynched|garrott?ed|gunned down|burn(?:ed|t) (?:alive|at the stake)|interred|"
    "executed|hanged|beheaded|assassinated|guillotined|slaughtered|cremated|laid to rest|"
    "(?:shot|stabbed|struck) and killed|(?:shot|struck|found|pronounced) dead|found (?:drowned|murdered|hanged)|"
    "[a-z]+ to death(?<!bored to death)"
    "(?<!scared to death)(?<!frightened to death)(?<!worried to death)(?<!tired to death)(?<!sick to death)"
    "(?<!sentenced to death)(?<!condemned to death)(?<!close to death)(?<!near to death)(?<!tickled to death)"
)
_BLOW = (
    "stabbed|beat|beaten|clubbed|choked|strangled|crushed|hacked|burned|burnt|stoned|trampled|mauled|put|kicked|"
    "bludgeoned|battered|flogged|gored"
)


def _dead(cues: str, *sources: str) -> list[Phrasing]:
    return cued(cues, stated(*sources, value="dead"))


_PLAIN = [
    *_dead(
        "died|dies|perished|passed away|expired|suicide",
        rf"<S><and>(?:died|dies|perished|passed away|expired|committed suicide)\b{_FIGURATIVE}",
    ),
    *_dead(
        "drown",
        r"<S><and>(?:was |were )?(?:drowned|drowns)(?:<pause>| (?:at|off|when|while|that|last|on|trying|before|during|"
        r"in (?:the|an?) (?:[a-z]+ )?(?:[a-z]*(?:river|sea|lake|pond|race|stream)|harbou?r|bay|well|flood|storm|canal|"
        r"bath))\b)",
    ),
    *_dead(
        "death|dead|lifeless|slain|succumbed",
        r"<S><and>(?:(?:bled|froze|frozen|starved|burned|choked) to death|(?:fell|fallen|plunged) to Ⓢ's death|"
        r"(?:fell|dropped|lay|lies)(?: down)? (?:dead|lifeless|slain)<end>|succumbed to (?:Ⓢ's|the) "
        r"(?:wounds?|injuries|fever|illness|plague|poison|disease))",
    ),
    *_dead(
        "'s last|'s final|life|'s death|'s end|self",
        r"<S><and>(?:breathed Ⓢ's last|(?:drew|drawn|took) Ⓢ's (?:last|final) breath(?! of)|lost Ⓢ's life\b(?!'s| sav)|"
        r"(?:took|taken|ended) Ⓢ's own life|met Ⓢ's (?:death|end)|(?:killed|hanged|drowned) (?:him|her)self<end>)",
    ),
    *_dead(
        "dead",
        r"<S><is>(?:stone[- ])?dead(?:<end>(?! (?:on|in) (?:Ⓢ's feet|the (?:water|eyes)|earnest|time|target))| for\b|"
        r" [a-z]+ (?:years|days))",
    ),
    *stated(rf"<S><and><is>(?:{_SLAIN})\b(?! in effigy| by (?:kindness|the suspense))", value="dead"),
    *_dead(
        "buried",
        r"<S><is>buried(?:<pause>| (?:at sea|beside|next to|on (?:a |the )?[a-z]*day|in the [a-z ]{0,12}"
        r"(?:yard|cemetery)))",
    ),
    *_dead(
        "kill|murdered|slew|beheaded|executed|assassinated|hanged",
        r"(?<!\bit )(?<!\bbe )(?<!suspense )(?<!joke )(?<!waiting )\b(?:killed|kills|murdered|slew|beheaded|executed|"
        r"assassinated|hanged) "
        r"Ⓢ(?!'s| to\b| (?:with|at) (?:a look|kindness|chess|cards))",
    ),
    *_dead("dead|to death", rf"\b(?:(?:shot|struck|found) Ⓢ dead<end>|(?:{_BLOW}) Ⓢ to death)"),
    *_dead(
        "buried|to rest",
        r"\b(?:they|we|Ⓧ)(?: had)? (?:buried Ⓢ(?:<pause>| (?:on|at|beside|next|that|in the)\b)|laid Ⓢ to rest)",
    ),
    *_dead("corpse|body", r"Ⓢ's (?:corpse|(?:dead|lifeless) body|body (?:lay lifeless|was (?:buried|cremated)))\b"),
    *_dead(
        "corpse|body of|death|funeral|murder",
        r"\b(?:(?:corpse|dead body|lifeless body) of Ⓢ(?!'s)|(?:after|since) (?:Ⓢ's (?:death|funeral|murder)\b(?!-)|"
        r"the (?:death|funeral|murder) of Ⓢ(?!'s)))",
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
_ILLNESS = (
    "fever|plague|illness|sickness|stroke|disease|cancer|consumption|pneumonia|cholera|typhus|typhoid|"
    "smallpox|influenza"
)
_GROUND = r"(?:[a-z]*yard|cemetery|vault|crypt|grave|tomb|chapel|church)\b"
_DAY = (
    r"(?:(?:on |the |that |a |next |following ){1,3}[a-z]*(?:day|morning|afternoon|evening)|"
    r"[a-z]+ days? (?:later|after))"
)
_BURIED = (
    rf"(?:(?:[a-z]+ly )?{_DAY}|(?:in|at|behind) (?:[a-zⓈⓍ'.]+ ){{0,4}}{_GROUND}|"
    r"(?:under|beneath|beside) (?:the|an?) (?:[a-z]+ )?(?:yew|oak|elm|willow|tree|cairn)s?\b)"
)
_ENDING = r"(?:death|murder|funeral|burial|execution)"
_HAPPENED = (
    r"(?:came|occurred|took place|happened|left|shook|shocked|changed|cast|fell|threw|brought|stunned|grieved|followed|"
    r"drew|was (?:held|quick|sudden|instant\w*|peaceful|a (?:[a-z]+ )?(?:blow|shock|affair)))\b"
)
_THEIRS = rf"(?:Ⓢ's (?:sudden |untimely )?{_ENDING}|the (?:sudden |untimely )?{_ENDING} of Ⓢ)"


_INDIRECT = [
    *_dead(
        "death|murder|funeral|burial|execution",
        rf"(?:^|(?<=, )){_THEIRS}(?:, [^,]{{1,50}},| (?:in|at|on|from|by|that|last) [a-zⓍ ]{{1,30}}?)? "
        rf"(?:had )?{_HAPPENED}",
        r"\b(?:attended|came to|went to|returned from) (?:Ⓢ's (?:funeral|burial)|the (?:funeral|burial) of Ⓢ)(?![-'])",
    ),
    *_dead("buried", rf"<S><and><is>buried {_BURIED}", rf"\bburied Ⓢ {_BURIED}"),
    *_dead(
        "body|coffin|remains|ashes",
        r"Ⓢ's (?:coffin|ashes|remains) (?:was|were|had been) (?:lowered|carried|borne|laid|buried|scattered)\b",
        r"\b(?:lowered|carried|bore|buried|scattered) Ⓢ's (?:coffin|ashes|remains)\b",
        r"(?:Ⓢ's body|\bthe body of Ⓢ) (?:was |had been )?(?:washed (?:up|ashore)|recovered|laid out|found|"
        r"(?:pulled|taken|dragged) (?:from|out of) the (?:river|sea|water|lake|canal|wreck)\w*)\b",
        r"\b(?:found|recovered|buried) (?:Ⓢ's body|the body of Ⓢ)<end>",
    ),
    *_dead(
        _ILLNESS,
        rf"\b(?:{_ILLNESS})(?: had| finally| at last){{0,2}} (?:carried Ⓢ off|(?:carried off|claimed) Ⓢ(?!'s))",
    ),
    *_dead("succumbed", rf"<S><and>succumbed to (?:an? |the |Ⓢ's )?(?:[a-z]+ )?(?:{_ILLNESS}|wounds?|injuries)\b"),
    *_dead("'s life", r"\b(?:claimed|ended) Ⓢ's life<end>", r"\bcost Ⓢ Ⓢ's life<end>"),
    *_dead(
        "ghost|departed this|passed|slipped away",
        r"<S><and>(?:gave up the ghost|departed this (?:life|world)|passed (?:quietly|peacefully) away|"
        r"(?:passed|slipped away)(?: quietly| peacefully)? in Ⓢ's sleep)",
    ),
    *_dead(
        "drowned",
        r"<S><and>(?:was |were )?drowned (?:in (?:crossing|attempting|trying)|crossing|near|within|there|below|"
        r"with all|[a-z]+ (?:days|weeks))\b",
    ),
    *_dead(
        " dead",
        r"<S><and>(?:fell|dropped|sank|slumped|toppled|collapsed)(?: back| forward| over| down|"
        r" (?:to|on|upon|from) (?:the|Ⓢ's) [a-z]+)?,? (?:stone[- ])?dead(?:<end>| (?:upon|from|beside|where)\b)",
        r"\b(?:shot|struck|found) Ⓢ (?:lying )?dead (?:upon|outside|beside|where|under|from)\b",
        r"\bfound Ⓢ lying dead\b",
    ),
    *_dead(", who ", rf"Ⓢ, who (?:had )?(?:died|perished|(?:was|been) (?:killed|murdered|slain))\b{_FIGURATIVE}"),
    *_dead(" die", r"\b(?:watched|saw) Ⓢ die(?:<pause>| (?:in|at|on|that|before)\b)"),
]

LIFE_AND_DEATH = [*_PLAIN, *_INDIRECT, *cued("alive|survived|to life|the dead|resurrected", _SURVIVALS)]
