"""Whose eyes or hair a masked sentence speaks of. Each test takes a match that has captured the feature as `noun`."""

import re

from core.knowledge.beings import mentions_a_being
from core.knowledge.phrasings.language import UNREAL, any_of, compiled
from core.knowledge.values import COLOUR

_NO_MODIFIER = any_of(
    """an?, the, and, or, but, of, to, for, with, without, from, at, in, into, on, upon, by, as, that, which, who,
    whose, about, like, than, was, were, is, are, had, has, have, not, no, never, once, formerly, his, her, its, their,
    my, your, those, these, through, over, under, behind, towards?, across, against, round, around, if, when, while, it,
    they, them, he, she, him, almost, nearly, turned, turning, going, gone, grown, growing, dyed, stained, painted"""
)
MODIFIER = rf"(?!{_NO_MODIFIER}\b(?!-))[a-z-]+"
_MODIFIERS = rf"(?:{MODIFIER},? (?:and )?){{0,4}}"
_PIECE = r"(?!(?:picture|portrait|family|race|thought|dream|memory|sight|vision|song|owner|lover|fond|tired)s? )[a-z]+"
_PHRASE = (
    rf"(?:(?:an? |the |those |that |two |one )?{_MODIFIERS}{_PIECE} of )?(?:an? |the |those |two |one )?{_MODIFIERS}"
)
"""What a feature's own phrase may open with: "a great shock of untidy"."""
_WORN_BY = any_of(
    """face, head, shoulders?, back, brows?, forehead, cap, hat, bonnet, hood, scarf, kerchief, waist, ears?, temples?,
    spectacles, glasses, lashes, lids, collar, neck, cheeks?, eyes, skull, scalp, eyebrows, nape, crown, hips"""
)
_HAS = "(?:had|has|have|having|possessed|inherited|boasted|sported|(?:blessed|born|endowed) with)"
_MOVES = any_of(
    """turn, rais, lift, fix, narrow, open, clos, shut, roll, blink, lower, toss, shook, shak, push, screw, shad, swept,
    sweep, tuck, wore, wear, brush, comb, smooth, pinn, bent, bend, cast, dropp, wip, rubb, flick, twist, wound, cock,
    show, reveal, bar, uncover, loos, let, wink, widen, levell?"""
)
_LOOKS = any_of(
    "look, star, gaz, glar, peer, watch, regard, stud, fix, survey, ey, consider, scan, follow, measur, took"
)
_SELF = r"Ⓢ(?!'s)(?:, [^;ⓈⓍⓄ]{1,60}?,)?(?: [^;ⓈⓍⓄ]{1,60}? (?:and|but))?(?: (?:[a-z]+ly|also|still|always|had))*"
"""Ⓢ as a subject, with any aside, earlier verb and adverbs."""
_PLAIN = r"(?:(?!\b(?:who|whose|which|that|with|for|like)\b|[a-z]'s)[^;ⓍⓄ])"
"""One character of a stretch that brings in no other clause or owner."""
_LISTED = rf"(?:{_PLAIN}{{0,70}}(?:,| and) )?"
_NOT_SMITTEN = "(?<!love )(?<!taken )(?<!ated )(?<!ssed )(?<!faced )"

_POSSESSED = (
    rf"Ⓢ's (?:(?:{MODIFIER} ){{0,2}}{_PIECE} of )?{_MODIFIERS}$"
    rf"|Ⓢ(?:, [^,ⓍⓄ]{{1,30}}| (?:was|is) an? [^,ⓍⓄ]{{1,30}})?,? whose {_MODIFIERS}$"
    rf"|Ⓢ's (?:[a-z]+ )?(?:eyes|hair|face)[,—] ?(?:and )?(?:those|the|that) {_MODIFIERS}$"
)
_POSSESSOR_FOLLOWS = (
    r" of Ⓢ|,? (?:belonging|(?:which|that) belonged) to Ⓢ| (?:that |which |with which )?Ⓢ (?:turned|fixed|raised|lifted"
    r"|bent|opened|had inherited|had from|got from|was so (?:proud|vain))\b"
    rf"|(?<=eyed|ired|aded),? (?:(?![a-z]+ed Ⓢ){MODIFIER},? ){{0,3}}(?:named |called |by the name of )?Ⓢ(?!'s)"
)
_DESCRIBED = {
    # Ⓢ had a long chin and green eyes.
    _HAS: rf"{_SELF} {_HAS} (?![a-z]+ed (?:the|an?)\b|seen|taken|given|caught|found|met|always|never|once)"
    rf"{_LISTED}(?:(?:Ⓢ's|the) [a-z]+'s )?{_PHRASE}$",
    # Ⓢ was a tall man with green eyes; Ⓢ, with green eyes.
    "with ": rf"(?:{_SELF} (?:was|is)|Ⓢ,) (?![a-z]+ing\b){_PLAIN}{{0,60}}?{_NOT_SMITTEN}\bwith {_LISTED}{_PHRASE}$",
    "Ⓢ,? with ": rf"Ⓢ,? with {_LISTED}{_PHRASE}$",
    # Ⓢ lifted green eyes; Ⓢ came in, shaking back red curls.
    _MOVES: rf"Ⓢ(?!'s){_PLAIN}{{0,60}}? {_MOVES}(?:e?d|ing|es|s|n)?"
    rf"(?: back| out| up| down| \S+ \w+ through| (?:up)?on (?:them|him|her|me|us))? {_PHRASE}$",
    # Ⓢ leaned closer, green eyes glittering.
    "[,—]": rf"Ⓢ(?!'s){_PLAIN}{{0,80}}[,—] ?(?:all |with )?(?!the |an? [a-z]+ $){_PHRASE}$",
    # Ⓢ's best feature was a pair of green eyes; Ⓢ's face was framed by red curls.
    "feature|beauty|glory|vanity|face|head": rf"Ⓢ's {_MODIFIERS}(?:feature|beauty|glory|vanity|face|head)"
    rf" (?:was|were)(?: [a-z]+ed (?:by|with|in))? {_PHRASE}$",
    # Ⓢ stood blinking, a thin man with green eyes.
    ", an? .*with ": rf"Ⓢ(?!'s) (?:(?! an? | the (?!door)){_PLAIN}){{0,50}}, an? {_MODIFIERS}with {_LISTED}{_PHRASE}$",
    # "No," said Ⓢ, and the green eyes flashed.
    "(?:and|but|with) (?:the|those) ": rf"Ⓢ(?!'s){_PLAIN}{{0,60}}(?:,? and|,? but|, with) (?:the|those) {_MODIFIERS}$",
    # Ⓢ was remarkable for green eyes; Ⓢ had a thin face, lit by green eyes.
    "remarkable|known|noted|famous": rf"Ⓢ (?:was|is) (?:[a-z]+ly )?(?:remarkable|known|noted|famous) for {_PHRASE}$",
    "face": rf"Ⓢ (?:had|has) an? [a-z ,]{{1,30}}face,? (?:[a-z]+ (?:by|with)|(?:in|from|out of) which(?: [a-z]+ed"
    rf"| shone)?) {_PHRASE}$",
    # The first thing about Ⓢ was the eyes.
    "Ⓢ w.{2,3} th": rf"Ⓢ (?:was|were) (?:the|those) {_MODIFIERS}$",
    # Ⓢ's were green eyes; the best of Ⓢ's face was in the eyes.
    "Ⓢ's (?:were|was|face)": rf"Ⓢ's (?:were|was) {_PHRASE}$|Ⓢ's face{_PLAIN}{{0,30}} the {_MODIFIERS}$",
}
"""Each is filed under a quick test that it must pass first, since it is slow to compile."""
_BY_MEANS = "with|through|out of|from"
_ACTS_WITH = rf"Ⓢ(?!'s)(?:(?! an? | paint| drew| carv){_PLAIN}){{0,60}} (?:with|through|out of) {_PHRASE}$"
_BESTOWED = rf"\b(?:gave|given|endowed|blessed) Ⓢ (?:with )?{_LISTED}{_PHRASE}$"
_LOOKS_WITH = (
    rf"Ⓢ(?!'s){_PLAIN}{{0,40}}? {_LOOKS}(?:e?d|ied|ing|es|s)?(?: [a-z]+)??(?P<at> at)?"
    rf"(?: (?:(?! an? )[^;,]){{0,40}}?)?,?(?<! at) (?:with|through|out of|from) {_PHRASE}$"
)
_IS_OF_THE_SUBJECT = rf"(?:{_SELF} (?:was|is)|Ⓢ(?!'s){_PLAIN}{{0,50}},) {_LISTED}(?:an? )?{_MODIFIERS}$"
_ANCHORED = rf"(?:, [^,]{{1,30}},)?(?:(?!'s)[^;,ⓈⓍⓄ]){{0,40}} Ⓢ's (?:[a-z]+ )?{_WORN_BY}\b"
_CLOSE_BY = r" (?:in|at|under|beneath|behind|below|above) Ⓢ's"
_FRONTED = rf"(?:with |for all )?{_LISTED}(?:his |her )?{_PHRASE}"
_SUBJECT_FOLLOWS = rf"{_PLAIN}{{0,50}}, Ⓢ (?!'s)"
_SUBJECT = r"(?<!\bof )(?<!\bat )(?<!like )(?<!side )(?<!near )(?<!hind )Ⓢ"
_RESTATES = r"(?:(?:\b(?:was|is)|Ⓢ,) (?:an?|the)|, an?(?=(?: [a-z-]+,?){1,4} with )) (?:[a-z-]+,? ){0,4}|[a-z]+'s"
"""Nouns that bring in nobody new: "Ⓢ was a tall man", "her father's eyes"."""
_ANOTHERS = (
    r" of (?:Ⓧ|the (?!palest|[a-z]+est))|[^,;]{0,30}\b(?:floor|locket|envelope|soup|sleeve|coat|brooch|doll|wig"
    r"|portrait|picture|pillow)\b"
)
_NO_FEATURE = (
    rf"\b(?:an?|one) (?:{MODIFIER},? ){{1,2}}hair$|\b(?:an?|the) (?:{MODIFIER},? ){{1,2}}(?:head|bun|mop|bob|fringe"
    r"|thatch)$"
)
_HAS_AN_OWNER = rf"[ⓈⓍ]'s (?:{MODIFIER},? ){{0,3}}$"
_NOT_ALWAYS_HAIR = frozenset(["head", "mop", "mane", "lock", "braid", "bun", "bob", "fringe", "thatch"])
_TURNED_ON_THEM = r" (?:follow|watch|star|glar|fix|peer)\w* (?:(?:at|on|upon) )?(?:Ⓢ(?!'s)|him\b)| of glass"
_REACH = 160


def is_owned(match: re.Match[str]) -> bool:
    """Whether the feature is Ⓢ's in so many words: "Ⓢ's eyes", "the eyes of Ⓢ", "Ⓢ, whose eyes"."""
    lead, tail = _sides(match)
    if match["noun"].endswith("ed") and lead.rpartition("Ⓢ")[2].startswith("'s"):
        return False
    if match["noun"] == "head" and ("bald" in lead[-30:] or tail.startswith(" was")):
        return False
    if compiled(_POSSESSOR_FOLLOWS).match(match.string, match.end("noun")):
        return not tail.startswith(" of Ⓢ's") or "those " in lead[-40:] or "that " in lead[-40:]
    owned = compiled(_POSSESSED).search(lead)
    return bool(owned and ("whose" in owned[0] or not mentions_a_being(owned[0])))


def is_described(match: re.Match[str]) -> bool:
    """Whether a feature that has no owner of its own is part of a description of Ⓢ."""
    (lead, tail), noun = _sides(match), match["noun"]
    if (
        compiled(_HAS_AN_OWNER).search(lead)
        or compiled(_NO_FEATURE).search(lead + noun)
        or compiled(_ANOTHERS).match(tail)
    ):
        return False
    if _points_ahead(lead, tail) or compiled(_BESTOWED).search(lead):
        return True
    if noun in _NOT_ALWAYS_HAIR or compiled(_TURNED_ON_THEM).match(tail):
        return False
    subject = compiled(_SUBJECT).search(lead)
    return bool(subject and _describes(lead[subject.start() :], noun))


def _points_ahead(lead: str, tail: str) -> bool:
    """As in "With green eyes and a ready laugh, Ⓢ" and "Red curls framed Ⓢ's face"."""
    opens = compiled(_FRONTED).fullmatch(lead)
    link = compiled(_SUBJECT_FOLLOWS).match(tail) if opens else None
    if not link and (opens or "Ⓢ" in lead or compiled(_CLOSE_BY).match(tail)):
        link = compiled(_ANCHORED).match(tail)
    return bool(link and "Ⓧ" not in lead and not mentions_a_being(compiled(_RESTATES).sub("", lead + link[0])))


def _describes(lead: str, noun: str) -> bool:
    """`lead` runs from Ⓢ to the feature."""
    if UNREAL.search(lead.rpartition(",")[2]):
        return False
    if compiled(_BY_MEANS).search(lead) and (looks := compiled(_LOOKS_WITH).search(lead)):
        return not (looks["at"] and mentions_a_being(looks[0]))
    if mentions_a_being(compiled(_RESTATES).sub("", lead)):
        return False
    if noun.endswith("ed") or (noun in ("eye", "hair") and compiled(rf"{COLOUR} of $").search(lead)):
        return bool(compiled(_IS_OF_THE_SUBJECT).search(lead.removesuffix("of ").rstrip("- ") + " "))
    patterns = _DESCRIBED | ({_BY_MEANS: _ACTS_WITH} if noun in ("eye", "eyes", "stare", "gaze", "glance") else {})
    return any(compiled(test).search(lead) and compiled(pattern).search(lead) for test, pattern in patterns.items())


def _sides(match: re.Match[str]) -> tuple[str, str]:
    start, end = match.span("noun")
    lead = match.string[max(0, start - _REACH) : start]
    return lead.removesuffix("-") + " " * lead.endswith("-"), match.string[end : end + _REACH]
