"""Whether a sentence has a person, Ⓢ, use a thing, Ⓞ, or come by it."""

import re

from core.checks.patterns import Pattern
from core.checks.people.deeds import SPEAKING, find_deed
from core.checks.people.frames import sentence_is_framed
from core.checks.people.passages import sides
from core.checks.people.verbs import inflected, is_past, is_present
from core.knowledge.phrasings.language import any_of

_HANDS_OFF = SPEAKING | inflected(
    """remember recall miss mourn regret want need wish think dream imagine picture forget see watch eye notice spot
    recognise recognize glimpse admire envy covet describe discuss seek search hunt look stare glance hear lose leave
    give sell curse request beg claim report praise refuse offer promise replace consider know sketch buy part do
    grieve point sigh advertise manage surrender abandon pawn lend reach grope feel love hate like prize treasure
    value owe"""
)
_CARRIED = any_of(
    """hands?, fists?, fingers?, thumb, grip, grasp, palm, pockets?, belt, hip, side, neck, throat, wrist, arm, elbow,
    shoulder, lap, knees?, breast, chest, lips, teeth, eye, waistcoat, coat, apron, sleeve, chain, watch-chain, bag,
    basket, satchel, pack"""
)
_THE_THING = r"(?:(?:the|Ⓢ's|his|her|my|that) )?(?:(?!new|other|second|same)[a-z]+ )??Ⓞ"
_PARTICLE = any_of("out, up, down, on, off, open, forth, over, at, through, into, from, away, round, in")
_PART_OF = r"(?:the|an?) (?!picture|drawing|sketch|copy|description|loss|price|story)[a-z]+ (?:of|from|in|into|on)"
_LISTED_WITH = r"(?:an?|the|Ⓢ's) [a-z ,]{1,30} and"
_OBJECT = Pattern(
    rf"(?P<way>[^;]*?)(?P<verb>[a-z]+) (?:(?:{_PARTICLE}|{_PART_OF}|{_LISTED_WITH}|hold of|(?:[a-z]+ )?use of) )?"
    rf"(?=the |Ⓢ's |his |her |my |that |Ⓞ){_THE_THING}"
)
_KEPT_APART = Pattern(
    r"\b(?:not|never|no|without|had|would|could|might|if|that|which|how|where|whether|who|wish\w*|while|as|"
    r"th(?:ought|inking)|remember\w*|recall\w*|imagin\w+|miss\w+|(?:want|long|hop|tri|mean|us)\w* to)\b|n't|Ⓧ(?!'s)"
    r" (?!and\b|with\b|$)"
)
_GIVES_IT_A = Pattern(r" an? (?:[a-z]+ )?(?:shake|rub|polish|twist|turn|tap|wipe|flick|spin|squeeze)\b")
_GONE = Pattern(r"\b(?:gone|missing|empty|no longer|not there|nothing|in vain|had (?:lost|given|sold))\b|wasn't there")
_AT = r"(?:in|at|on|around|round|under|against|between|(?<=ngled |swung |.hung |eeped |ulged )from)"
_WITHOUT_TOUCHING = any_of(
    "miss, lack, remember, recall, regrett, want, need, los, giv, sell, see, forgett, describ, hav, be"
)
_WAYS_TO_HAVE_IT = (
    # The key was cold in Ⓢ's hand.
    rf"(?:^|[,;] |\b(?:with|and) ){_THE_THING} (?!had\b|would\b)(?:(?!(?:not|no|never|once|from)\b)[a-z]+ ){{0,3}}"
    rf"{_AT} Ⓢ's (?:[a-z]+ )?{_CARRIED}\b",
    # From Ⓢ's belt hung the key.
    rf"^(?:in|from|on|at|under|round) Ⓢ's {_CARRIED} (?:was|lay|hung|[a-z]+ed) {_THE_THING}",
    # Ⓢ's fingers closed round the key.
    r"Ⓢ's (?:hands?|fingers|thumb) (?!had|would|itched|missed|felt for|went)[a-z]+ "
    rf"(?:(?:on|round|around|over|upon|with) )?{_THE_THING}",
    # Ⓢ had the key ready; Ⓢ rummaged, and out came the key; Ⓢ came down, the key in hand.
    rf"Ⓢ (?:still )?ha[ds] {_THE_THING} (?:with|in|on|under|about|out|open|ready)\b",
    rf"\bout came {_THE_THING}(?!.*Ⓧ)",
    rf"Ⓢ(?!'s)[^;Ⓧ]{{0,60}}, {_THE_THING} (?:[a-z]+ )?in hand\b",
    # Clutching the key, Ⓢ ran.
    rf"^(?:(?!{_WITHOUT_TOUCHING})[a-z]+ing(?: out| up)?|armed with|with(?: the (?:aid|help) of)?|by means of) "
    rf"{_THE_THING}(?! gone| lost| sold)[^,]*, Ⓢ ",
    r"Ⓢ(?:(?![没不想记忆梦曾Ⓧ])[^。；]){0,14}?"
    r"(?:(?:用|[拿掏取抽拔摸]出|[举端]起|[握拿戴提挥带佩]着|戴上|握紧|挥动|挥舞)了?"
    r"[^，。Ⓧ另新]{0,4}Ⓞ|[把将][^，。Ⓧ]{0,3}Ⓞ[^，。]{0,3}[插举握放戴])",
)
_ON_THEM = Pattern("|".join(_WAYS_TO_HAVE_IT))
_COMES_BY = Pattern(
    r"\b(?:g[aio]ve|gives|given|hand\w+|brought|got|gets|took|takes|won|bought|stole|snatched|passed|sent|had"
    r"|tossed|pressed)"
    r" (?:\S+ ){0,4}back\b(?! (?:in|into|on|out)\b)"
    r"|\b(?:return|recover|retriev|reclaim|regain|redeem|borrow|restor)\w* (?:\S+ ){0,3}(?:Ⓞ|it\b)"
    r"|\b(?:found|finds|dug up|bought|stole|won|received|accepted) (?:\S+ ){0,2}(?:Ⓞ|it\b)"
    r"|\bfished (?:\S+ ){1,2}(?:out of|from) the|\blen[td]s? (?:Ⓢ|(?:\S+ ){1,2}to Ⓢ)"
    r"|\b(?:g[ai]ve|gives|handed|hands|passed|tossed|offered) (?:Ⓢ(?!'s)|(?:\S+ ){1,3}to Ⓢ)|Ⓞ (?:\S+ ){0,3}from Ⓧ"
    r"|Ⓞ (?:\S+ ){0,3}(?:returned|restored|recovered|found|turned up|back in Ⓢ's)|Ⓞ (?:\S+ ){0,2}into Ⓢ's hand"
    r"|还给|归还|[找拿夺取要赎捡买偷]回|找到|借|接过|[交递]给了?Ⓢ"
)
_PUTS_AWAY = Pattern(rf"(?:return|restor)\w* {_THE_THING} to (?:\S+'s|his|her|its) (?:{_CARRIED}|case|box|place)")
_AT_ONCE = Pattern(
    r"(?<=Ⓢ) (?:did not|didn't|would not) [a-z ]{1,24}, but|\b(?:without (?:an? )?\w+|as (?:usual|always|ever)),? "
)
"""Words that look like a denial or a habit, and only say how a thing was done."""
_DENIED = Pattern(
    r"\b(?:not|never|if|wish\w*|hop\w+|would|could|might|refused|to)\b(?: \S+){0,3} $|n't (?:\S+ )?$|[没不想要]\w{0,3}$"
)


def uses(masked: str) -> bool:
    if "Ⓢ" not in masked or _GONE.search(masked):
        return False
    masked = _AT_ONCE.sub("", masked)
    if found := _ON_THEM.search(masked):
        return not sentence_is_framed(masked[: found.end()], masked[found.end() :], "")
    return any(_handles(lead, tail) for lead, tail in sides(masked) if "Ⓞ" in tail)


def comes_by(masked: str) -> bool:
    """Whether the thing is found, lent or given back."""
    masked = _PUTS_AWAY.sub("", masked)
    return any(not _DENIED.search(masked[: found.start()]) for found in _COMES_BY.finditer(masked))


def _handles(lead: str, tail: str) -> bool:
    # "Used" is no deed in "used to", but it is one here.
    deed = find_deed(lead, re.sub(r"^ use[ds] (?!to\b)", " handled ", tail))
    if not deed or sentence_is_framed(lead, deed.rest, tail):
        return False
    found = _OBJECT.match(deed.rest if "Ⓞ" in deed.rest else tail)
    if not found or _KEPT_APART.search(found["way"]):
        return False
    verb = found["verb"]
    if verb in ("gave", "gives"):
        return bool(_GIVES_IT_A.match(found.string, found.end()))
    if verb == "with" and "point" in found["way"]:
        return True
    if verb in ("with", "to"):
        verb = next((word for word in found["way"].split()[::-1] if is_past(word)), deed.verb)
    sets_about = found["way"].endswith(("began to ", "proceeded to ", "stopped to ", "paused to "))
    return (is_past(verb) or is_present(verb) or verb.endswith("ing") or sets_about) and verb not in _HANDS_OFF
