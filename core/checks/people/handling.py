"""Whether a sentence has a person, Ⓢ, use a thing, Ⓞ."""

import re
from itertools import pairwise

from core.checks.patterns import Pattern
from core.checks.people.deeds import find_deed
from core.checks.people.frames import sentence_is_framed
from core.checks.people.passages import sides
from core.checks.people.verbs import inflected, words
from core.knowledge.phrasings.language import any_of
from core.knowledge.tenses import is_past, is_present

_HANDS_OFF = inflected(
    """say ask tell speak talk mention explain demand inquire enquire admit declare observe associate connect compare
    remember recall recollect miss mourn regret lament rue want need wish crave desire fancy think ponder contemplate
    dream imagine picture visualise visualize forget forgive see watch eye notice spot spy regard behold glimpse
    recognise recognize identify admire envy covet grudge begrudge resent describe discuss name seek search hunt trace
    track hear lose mislay leave give sell curse damn request beg claim report praise refuse deny promise replace
    consider know learn learned understand sketch buy part do advertise surrender abandon renounce sacrifice forfeit
    donate pawn lend love hate like prize treasure value owe cost lack spare expect bequeath blame accuse suspect ignore
    avoid list write"""
)
"""A thing may be the object of these, and far away."""
_HANDS_ON = inflected(
    """tug pull sip sniff suck swig drink pick scratch rub dab cling hang fumble work clutch grab snatch tap bend blow
    peer squint breathe wipe polish scrub hammer pry prise gnaw chew strum play write"""
)
"""After "at", "on" or "over", a thing is touched only with these."""
_NOT_WITH_IT = inflected("part dispense do go finish compare confuse credit trust charge leave")
CARRIED = any_of(
    """hands?, fists?, fingers?, thumb, grip, grasp, palm, pockets?, belt, hip, side, neck, throat, wrist, arms?, elbow,
    shoulder, lap, knees?, breast, chest, lips, mouth, teeth, eye, ear, waistcoat, coat, jacket, shirt, cloak, apron,
    sleeve, chain, watch-chain, bag, handbag, purse, basket, satchel, pack, backpack, pillow, thigh, leg, ribs, boot"""
)
THE_THING = r"(?:(?:the|Ⓢ's|his|her|my|that) )?(?:(?!the |new|other|second|same|lost|missing)[a-z]+ )??Ⓞ"
_MENTION = Pattern(rf"(?<= )(?=the |Ⓢ's |his |her |my |that (?!.*Ⓞ (?:was|is|had|would))|Ⓞ){THE_THING}")
_PART = any_of(
    """lid, cap, top, stopper, cork, side, back, face, edge, rim, end, tip, point, blade, handle, hilt, butt, neck,
    mouth, catch, clasp, case, glass, lens, dial, chain, strap, barrel, pages?, cover, contents, inside, bottom, base,
    surface, weight, hold, use, aid, help, means, possession, care"""
)
_OF_IT = Pattern(rf"(?:(?:the|an?) )?(?:[a-z]+ )??{_PART} of $")
"""To touch "the lid of" a thing is to touch it."""
_LISTED_WITH = Pattern(r"(?<= )(?:(?:an?|the|Ⓢ's) [a-z]+(?: [a-z]+)?,? )+and $")
_BEFORE_NOUNS = words("the a an his her my their Ⓢ's Ⓧ's some two three few of")
_NO_OBJECTS = words("back eye eyes gaze mind heart hopes claim interest price value money")
_SERVES = inflected("give offer")
_PARTICLES = words("out up down off open forth away round back aside shut")
_BY_MEANS_OF = words("with from into inside through")
_TOWARDS = words("at on upon over to in against under")
_ELSEWHERE = Pattern(
    r",? (?:[a-z]+ ){0,2}(?:(?:in|on|round|from) Ⓧ's |(?:that|which) Ⓧ)|'s (?:loss|fate|absence)"
    r"| (?:\w+ ){1,2}(?:Ⓢ's|his|her|my|the) (?:mind|head|thoughts|memory|heart|dreams?|eyes|gaze|list|will|inventory)\b"
    r"(?<!to Ⓢ's eyes)(?<!over Ⓢ's head)(?<!above Ⓢ's head)"
)
"""After a thing, these put it with someone else, or in the mind."""
_KEPT_APART = Pattern(
    r"\b(?:not|never|no|without|had|would|could|might|if|that|which|how|where|whether|who|why|what|wish\w*|while|as|"
    r"when|because|th(?:ought|inking)|dream\w*|remember\w*|recall\w*|imagin\w+|miss\w+"
    r"|(?:want|long|hop|tri|mean|us)\w* to|"
    r"(?:saw|watched|heard|let) \S+ \S)\b|n't|Ⓧ(?!'s) (?!and\b|with\b|an? |the |$)"
)
_SETS_ABOUT = Pattern(
    r"\b(?:began|begins|proceeded|stopped|paused|managed|contrived|started|stooped|bent|sat down) to $"
)
_THEN_HANDLES_IT = Pattern(r"[^;Ⓧ]{0,40}?(?:,| and| then) (?:[a-z]+ly )?(?P<verb>[a-z]+) (?:it\b|Ⓞ)")
_GIVES_IT_A = Pattern(r" an? (?:[a-z]+ )?(?:shake|rub|polish|twist|turn|tap|wipe|flick|spin|squeeze)\b")
_GONE = Pattern(
    r"\b(?:gone|now lost|missing|empty|no longer|not there|(?:found|met|felt|on|but) nothing|in vain|(?:was|is) "
    r"(?:hers|theirs|Ⓧ's)|had (?:lost|given|sold))\b|wasn't there"
)
_AT = r"(?:in|at|on|around|round|under|against|between|(?<=ngled |swung |.hung |eeped |ulged |nging |gling )from)"
_WITHOUT_TOUCHING = any_of(
    "miss, lack, remember, recall, regrett, want, need, los, giv, sell, see, forgett, describ, hav, be"
)
_WAYS_TO_HAVE_IT = (
    # The key was cold in Ⓢ's hand.
    rf"(?:^|[,;] |\b(?:with|and) ){THE_THING} (?!had\b|would\b)(?:(?!(?:not|no|never|once|from)\b)[a-z]+ ){{0,3}}"
    rf"{_AT} Ⓢ's (?:[a-z]+ )?{CARRIED}\b",
    r"Ⓞ (?:weighed (?:down|on)|left|filled|warmed|burned|(?:came|slid|fell|slipped|stuck|poked|peeped) "
    rf"(?:out of|from)) Ⓢ's (?:[a-z]+ )?{CARRIED}\b",
    # Ⓢ felt the key in Ⓢ's pocket; Ⓢ stood there, the key clutched to Ⓢ's chest.
    rf"Ⓢ (?:(?:felt|found|could feel) (?:the \w+ of )?|(?!had|would)[^;Ⓧ]{{1,60}}(?:,| with) ){THE_THING} "
    rf"(?:(?!not|no|never|once|gone|had)[a-z]+ ){{0,2}}(?:{_AT}|to) Ⓢ's (?:[a-z]+ )?{CARRIED}\b",
    # The key was turned by Ⓢ; it was the key that Ⓢ used.
    rf"Ⓞ (?:was|is) (?:being |[a-z]+ly )?(?!{_WITHOUT_TOUCHING}|seen|sold|lost|sought|mourn)[a-z]+ (?:[a-z]+ )?by Ⓢ"
    r"(?!'s)",
    rf"\bit was (?:with )?{THE_THING} (?:that|which) Ⓢ (?:now )?(?:used|took|drew|held|[a-z]+ed (?:the|out|up))\b",
    rf"Ⓢ (?:(?:had recourse|resorted|helped Ⓢ) to|(?:was|went) (?:never|nowhere) without) {THE_THING}",
    # From Ⓢ's belt hung the key.
    rf"^(?:in|from|on|at|under|round) Ⓢ's {CARRIED} (?:was|lay|hung|[a-z]+ed) {THE_THING}",
    # Ⓢ's fingers closed round the key.
    r"Ⓢ's (?:hands?|fingers|thumb|knuckles|grip) (?!had|would|itched|missed|felt for|went)(?:were |was )?[a-z]+ "
    rf"(?:(?:on|at|round|around|over|upon|with|along) )?(?:the {_PART} of )?{THE_THING}",
    # Ⓢ had the key ready; Ⓢ rummaged, and out came the key; Ⓢ came down, the key in hand.
    rf"Ⓢ (?:still )?ha[ds] {THE_THING} (?:with|in|on|under|about|out|open|ready)\b",
    rf"\b(?:out|up) came {THE_THING}(?!.*Ⓧ)",
    rf"Ⓢ(?!'s)[^;Ⓧ]{{0,60}}, (?:with )?{THE_THING} (?:[a-z]+ )?in (?:one |each |Ⓢ's )?hand\b",
    rf"Ⓢ (?:was|could be) (?:seen|found|heard) [^;Ⓧ]{{0,40}}(?:with|(?!{_WITHOUT_TOUCHING})[a-z]+ing) {THE_THING}",
    rf"^having (?!lost|given|sold|left|seen|missed|mislaid|pawned)[a-z]+ (?:out |up )?{THE_THING}[^,]*, Ⓢ ",
    # Clutching the key, Ⓢ ran.
    rf"^(?:(?!{_WITHOUT_TOUCHING})[a-z]+ing(?: out| up)?|armed with|with(?: the (?:aid|help) of)?|by means of) "
    rf"{THE_THING}(?! gone| lost| sold)[^,]*, Ⓢ ",
    r"Ⓢ(?:(?![没不想记忆梦曾Ⓧ])[^。；]){0,14}?"
    r"(?:(?:用|[拿掏取抽拔摸]出|[举端]起|[握拿戴提挥带佩]着|戴上|握紧|挥动|挥舞)了?"
    r"[^，。Ⓧ另新]{0,4}Ⓞ|[把将][^，。Ⓧ]{0,3}Ⓞ[^，。]{0,3}[插举握放戴])",
)
_ON_THEM = Pattern("|".join(_WAYS_TO_HAVE_IT))
_AT_ONCE = Pattern(
    r"(?<=Ⓢ) (?:did not|didn't|would not) [a-z ]{1,24}, but|\b(?:without (?:an? )?\w+|as (?:usual|always|ever)),? "
    r"|\bnever (?=left Ⓢ's)"
)
"""Words that look like a denial or a habit, and only say how a thing was done."""


def uses(masked: str) -> bool:
    if "Ⓢ" not in masked or _GONE.search(masked):
        return False
    masked = _AT_ONCE.sub("", masked)
    if found := _ON_THEM.search(masked):
        return not sentence_is_framed(masked[: found.end()], masked[found.end() :], "")
    return any(_handles(lead, tail) for lead, tail in sides(masked) if "Ⓞ" in tail)


def _handles(lead: str, tail: str) -> bool:
    # "Used" is no deed in "used to", but it is one here.
    deed = find_deed(lead, re.sub(r"^ use[ds] (?!to\b)", " handled ", tail))
    if not deed or sentence_is_framed(lead, deed.rest, tail):
        return False
    predicate = " " + (deed.rest if "Ⓞ" in deed.rest else tail).partition(";")[0].lstrip()
    thing = _MENTION.search(predicate)
    if not thing or _KEPT_APART.search(way := predicate[: thing.start()]) or _ELSEWHERE.match(predicate, thing.end()):
        return False
    again = _THEN_HANDLES_IT.match(predicate, thing.end())
    if again and is_past(again["verb"]) and again["verb"] not in _HANDS_OFF:
        return True
    return _touches(_LISTED_WITH.sub("", _OF_IT.sub("", re.sub(" out of $", " from ", way))), predicate[thing.end() :])


def _touches(way: str, after: str) -> bool:
    """`way` is the predicate up to the thing. Its last word says what part the thing has in it."""
    *earlier, last = re.findall(r"[\w'ⓈⓍ]+", way) or [""]
    verbs = [word for before, word in pairwise(["", *earlier]) if _is_verb(word) and before not in _BEFORE_NOUNS]
    verb = verbs[-1] if verbs else ""
    if last in _BY_MEANS_OF and earlier:
        parted = earlier[-1] in ("away", "back", "off") if last == "from" else earlier[-1] in _NOT_WITH_IT
        return not parted and (verb not in _HANDS_OFF or (last == "from" and verb in _SERVES))
    if last in _TOWARDS:
        # In "stood the candle on", the verb has an object of its own, which comes to rest there.
        has_object = verbs and verb not in _HANDS_OFF and earlier[-1] != verb and earlier[-1] not in _NO_OBJECTS
        return verb in _HANDS_ON or bool(has_object and last in ("in", "on", "against", "under"))
    if last in _PARTICLES and earlier:
        last = earlier.pop()
    elif last in ("Ⓧ", "her", "him", "them") and earlier:
        return earlier[-1] in ("showed", "shows", "offered", "offers", "handed", "passed")
    if last in ("gave", "gives"):
        return bool(_GIVES_IT_A.match(after))
    return (_is_verb(last) or bool(_SETS_ABOUT.search(" ".join([*earlier, ""])))) and last not in _HANDS_OFF


def _is_verb(word: str) -> bool:
    return is_past(word) or is_present(word) or word.endswith("ing")
