"""Whether what surrounds the words for a death bears them out. Each test takes a match, or the narration around it."""

import re
from functools import partial

from core.knowledge.beings import ATTENDANTS, mentions_a_being
from core.knowledge.phrasings.death_words import A_DEATH_OF_SOMEONE, ACCIDENTS, LAST_RITES
from core.knowledge.phrasings.language import MODAL, SUPPOSING, UNREAL, Phrasing, any_of, compiled
from core.knowledge.tenses import is_past
from core.knowledge.topics import DEATHBED, HARMS

SICKROOM = DEATHBED | ACCIDENTS | {"pillows", "ill", "worse", "sank", "injuries", "skull"}
_HARMS = HARMS | ACCIDENTS
_MISHAPS = frozenset(["fell", "fallen", "ill", "blood", "shot", "struck", "kicked", "swept", "worse", "sank", "blow"])
"""Too slight to make the next funeral theirs."""
_SUFFERS = any_of(
    """fell, sank, lay, grew, lingered, sickened, collapsed, crumpled, dropped, slipped, stumbled, toppled, pitched,
    bled, choked, gasped, coughed, groaned, shuddered, weakened, failed, suffered, went, caught, lost, passed, drifted,
    faded, stopped, ceased, breathed, fought, struggled, sighed, slept, did,
    took(?= (?:a|poison|to Ⓢ's bed|ill|sick)\\b)"""
)
_THEIR_VERB = rf"Ⓢ (?:[a-z]+ly )?(?!{_SUFFERS}\b)([a-z]+)\b(?! (?:dead|lifeless))"
_OPENS_A_CLAUSE = r"(?:^|[,;:] |\b(?:and|but|when|as|then|night|morning|day) )$"
_LEANS = "knelt, kneels, bent, bends, stooped, crouched, leaned, sat up, watched, worked"
_HANDLES = """examined, nursed, tended, stabbed, shot, poisoned, wounded, felled, smothered, throttled, trampled,
    beat, ran, lifted, carried, cradled, shook, (?:wake|rouse|revive)d?"""
_PARTS = """wrist, pulse, throat, chest, breathing, breath, skull, temple, wounds?, bedside, bed, hand, heart,
    side, neck, lungs?, ribs, illness, fever, injuries, condition, strength"""
TENDS = rf"\b(?:{any_of(_LEANS)} (?:down )?(?:beside|over|by|with|on)|{any_of(_HANDLES)}) "
"""What is done to the hurt and the dying, up to their name."""
THEIR_BODY = rf"['’]s (?:[a-z]+ )?{any_of(_PARTS)}\b"
_IN_PERSON = rf"Ⓢ(?!'s)|Ⓢ{THEIR_BODY}"
_IS_TENDED = any_of(
    r"""(?:over|through|into) Ⓢ's (?:chest|skull|throat|body|heart|side), cut Ⓢ down, turned Ⓢ over,
        (?:pulled|dragged|fished|dug|hauled|got) Ⓢ (?:out|from), found Ⓢ (?:lying|face|at the (?:foot|bottom)),
        (?:knelt|bent|stooped) (?:beside|over) Ⓢ, Ⓢ lay (?:quite |very )?still, Ⓢ went under, Ⓢ did not wake,
        Ⓢ was taken in the night"""
)
_AUTHORITY = rf"\b(?:{'|'.join(sorted(ATTENDANTS))}|paramedic|hospital|coroner|undertaker)s?\b"
_PRONOUNCED = (
    r"Ⓢ(?:'?s| is| has) (?:quite |already )?(?:dead|gone(?=[,.])|died|passed away)\b(?! [a-z]+ [a-z]+ if)"
    rf"|{_AUTHORITY}[^.;Ⓧ]*\b(?:said|say|declared|announced|confirmed|told [a-z]+)(?: that)? "
    r"Ⓢ (?:was (?:quite |already )?dead|had (?:died|been dead))(?=[,.;]| for| some)"
)
_BEARS_IT_OUT = rf"{_AUTHORITY}|\b(?:it was (?:true|so|too true)|s?he was right)\b"
_CLAUSE_END = r"[.;,]| and "
_WORD = "[a-z]+"
_LOOKS_AHEAD = any_of(
    r"""plot, ordered, demand, foresaw, foreseen, foret[eo]l, predict, prophes, await, expect, sought, seek, avert,
    prevent, swor, vow, decre, sentenc, desir, long(?:ed|ing) for, contempl, event of, arrang, prepar, fixed for,
    set for, bought, ready, postpon, stay of, signed, depend, until, till\b, before (?:the \w+ of )?Ⓢ, attempt,
    to be\b"""
)
"""The beginnings of words."""
_DOUBTS = any_of("fak, feign, sham\\b, stag(?:ed|ing), rumou?r, report, no one, nobody (?:believed|wanted), thought")
_FORESEEN = rf"{MODAL}|{SUPPOSING}|\b(?:{_LOOKS_AHEAD}|{_DOUBTS})"
_ALIVE_TO_SEE_IT = r"(?:^|[,;] |\b(?:and|but|when) )Ⓢ (?!was\b|lay\b|had been\b)[a-z]+ [^;]*$"
_REVIVES = any_of(
    r"""revived, (?<!never )(?<!not )recovered(?! (?:from the|the body|next)), rallied, pulled through, came round,
    came to(?= ?[.;]|\,| again), (?:and|but|yet)(?:\, \w+\,)? (?:lived|survived), (?:sat|got|jumped|stood) up(?! with),
    alive, (?:brought|bring) Ⓢ round, (?<!never )breathed? again, raced, (?:began|started) (?:again|to breathe|to beat),
    had (?:\w+ and )?(?:walked|gone|run) home, mistaken?, false, untrue, premature, exaggerated, discharged, in error,
    by (?:an?|some) (?:\w+ )?error, another (?:man|woman), of the same name"""
)
_IN_PLAY = any_of(
    """(?:first|second|third|last) act, take a bow, every night, nightly, the (?:play|charade|game), on the stage,
    for (?:a|an|one) (?:\\w+ )?(?:moment|instant|second)(?=\\,? Ⓢ| ?[.;])"""
)
_UNDONE = rf"\b(?:{_REVIVES}|{_IN_PLAY})\b"
_LIVES_ON = (
    r"(?:;|, and|, but) Ⓢ (?!was|is|had (?!to|taken|packed)|lay|lies|die|never|left|did not|would|fell|sank|expired"
    r"|perished|passed)|\bkept Ⓢ in bed"
)
_DISPROVED = r"\b(?:wrong\w*|lie[ds]?|lying|wink\w*|but|not|never|opened|groan\w*|stirred|sneezed|drunk)\b"
_ACTED = rf"\b{_IN_PLAY}\b"


def stands(match: re.Match[str]) -> bool:
    """Not if the sentence goes on to undo it or to show them living, or sets it on a stage."""
    told, end = match.string, match.end()
    return not (
        compiled(_UNDONE).search(told, end) or compiled(_LIVES_ON).search(told, end) or compiled(_ACTED).search(told)
    )


def has_happened(match: re.Match[str]) -> bool:
    """To speak of someone's death or coffin takes it for granted, unless it is foreseen or they are there to see it."""
    lead, own = match.string[: match.start()], re.split(";|, and ", match.string[match.start() :])[0]
    return stands(match) and not compiled(_FORESEEN).search(lead + own) and not compiled(_ALIVE_TO_SEE_IT).search(lead)


def is_alone(match: re.Match[str]) -> bool:
    return stands(match) and not mentions_a_being(match[0])


def is_helpless(match: re.Match[str]) -> bool:
    """Whether the sentence has Ⓢ do nothing but suffer. One who examines a wound or sits by a bed is not dying."""
    told = match.string
    deeds = (
        found
        for found in compiled(_THEIR_VERB).finditer(told)
        if compiled(_OPENS_A_CLAUSE).search(told, 0, found.start())
    )
    return not any(is_past(found[1]) for found in deeds)


def _comes_to(harms: frozenset[str], match: re.Match[str]) -> bool:
    """Whether the sentence tells of an illness or an injury, and has nobody else in it to suffer that."""
    told = match.string
    harmed = compiled(_IS_TENDED).search(told) or not harms.isdisjoint(compiled(_WORD).findall(told))
    alone = "Ⓧ" not in told and not mentions_a_being(told, attendants=False)
    return bool(harmed and alone and compiled(_IN_PERSON).search(told)) and is_helpless(match)


def at_a_deathbed(around: str) -> bool:
    return not SICKROOM.isdisjoint(compiled(_WORD).findall(around)) and not compiled(_UNDONE).search(around)


def is_pronounced(spoken: str, around: str) -> bool:
    """Whether someone tells of a death with a doctor's authority, or the narration says that it is true."""
    said = compiled(_PRONOUNCED).search(spoken)
    if not said or "?" in spoken or UNREAL.search(spoken, 0, said.start()):
        return False
    return (
        bool(compiled(_BEARS_IT_OUT).search(around))
        and not compiled(_UNDONE).search(around)
        and not compiled(_DISPROVED).search(around)
    )


def _ends_in(ending: Phrasing, around: str) -> bool:
    outcome = next(ending.find(around), None)
    return bool(
        outcome
        and not UNREAL.search(compiled(_CLAUSE_END).split(around[: outcome.start()])[-1])
        and not compiled(_UNDONE).search(around)
    )


is_hurt = partial(_comes_to, _HARMS)
is_gravely_hurt = partial(_comes_to, _HARMS - _MISHAPS)
tells_of_a_death = partial(_ends_in, Phrasing(wordings=A_DEATH_OF_SOMEONE))
tells_of_last_rites = partial(_ends_in, Phrasing(wordings=LAST_RITES))
