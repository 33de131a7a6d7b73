"""Whether a sentence gives a date as the story's present, or only mentions it."""

import re
from typing import Literal

from core.checks.patterns import Pattern
from core.checks.time.dates import Date
from core.knowledge.tenses import is_past, is_present
from core.text.words import any_of

Standing = Literal["stated", "implied", "heading", "mentioned"]
"""Stated: "It was May." Implied: "They left in May", which may be backstory. Mentioned: any date that is not now."""

_PART = r"(?:morning|afternoon|evening|night|day|dawn|dusk|noon|midnight|sunrise|sunset|daybreak)"
_WITHIN = (
    rf"(?:(?:now|already|still|then|only|nearly|almost|early|late|well|mid|in|on|at|into|the|an?|one|that|this|of|"
    rf"beginning|middle|end|close|start|first|second|third|last(?= (?:days?|week))|week|days|month|year|{_PART}|"
    rf"[a-z]+ o'clock|[a-z]+(?:,? (?:and )?[a-z]+)?(?= {_PART} (?:in|of|early|late)\b))[ ,-]+)*"
)
_WEATHER = r"(?:(?:an?|one|that) (?:(?!had |was |is )[a-z-]+,? ){1,3})?"
_STEP = (
    r"(?:(?:the |on the )?(?:very )?(?:next|following) \w+|[\w-]+ (?:days?|weeks?|months?|years?) (?:later|after\w*))"
)
_OPENS = (
    r"(?:^\W*|[;:—] ?|, (?:and|for|but) )(?:(?:and|but|so|then|now|thus|at last|by then|by now|so it was that),? )*"
)
_IT_WAS = Pattern(
    rf"(?:{_OPENS}|, )(?:(?:it|today|this|that day|the (?:date|day|year|month)|{_STEP})(?: now)?(?: was|"
    rf" is|'s| being)|"
    rf"the calendar[\w ]{{0,24}} (?:said|read|showed|says|reads|shows)|{_STEP},?(?: which was| being)?) "
    rf"{_WITHIN}{_WEATHER}$"
)
_ON = Pattern(
    rf"{_OPENS}(?:{_STEP},? )?(?=on|in|by|at|one|early|late|that|this|toward)(?:by |towards? )?{_WITHIN}{_WEATHER}$"
)
_SUBJECT = Pattern(
    rf"(?:{_OPENS}(?:when )?| (?:as|when) |^th(?:e|at|is) (?:\w+ )?{_PART}(?: of [^,]{{1,30}})?, ){_WITHIN}$"
)
_ARRIVES = Pattern(
    rf"(?: {_PART})?,? (?:dawn(?:ed|s)|came|comes|broke|began|opened|arrived|found|brought|passed|wore|drew|ended|"
    r"had (?:come|arrived|begun|dawned)|was|is)\b"
)
_HAS_A_VERB = Pattern(r"(?:, [^,]{1,50})?,? (?:[a-z]+ed|saw|rose|came|went|began|broke|found|brought|was)\b")
_COMES = Pattern(
    rf"\b(?:came|dawned|arrived|brings? us to|we (?:now )?(?:come|pass) (?:now |on )?to|reached|woke to|today,|date as|"
    r"(?:calendar|clock)\b[\w ]{0,30} to) "
    rf"{_WITHIN}$"
)
_THAT_DAY = Pattern(rf"\b(?:on|upon|in|that|this|during|through|throughout|at|towards?|into|all) {_WITHIN}{_WEATHER}$")
# "Portsmouth, 3 May 1851", "3 May 1851: calm", "3 May 1851, 6:40 a.m."
_DATELINE = Pattern(r"\W*(?:(?:[A-Z][\w.'’]*,? ){0,3}[A-Z][\w.'’]*(?:,| ?[—–-]) ?)?")
_DATELINE_ENDS = Pattern(r"\W*$| ?(?:[:—–]|--? )|,? (?:\d\d?[:.]\d\d|\w+ [ap]\.m\.|(?:early )?\w+\W*$)")
_ASIDE = Pattern(r", (?:which|who|whose|where|though|after|having)\b[^,]{1,80},|\([^)]{1,80}\)")
_JUST_NOW = Pattern(r"\bhad (?:only )?(?:just|barely|hardly|scarcely|not yet|no sooner|turned|come round)\b")
_LOOKS_BACK = any_of(
    r"""(?<!came_)(?<!went_)(?<!were_)(?<!got_)back_(?:on|in|to|then) earlier previous\w* former\w* originally prior
    last_(?:seen|time) before_(?:all_|any_of_)?th(?:is|at|ese)
    (?:fortnight|month|week|year|day|time|while)s?_(?:before|since) (?:it|this)_all_(?:began|started)
    as_(?:we_have|the_reader|has_been) (?:seeds?|roots?|origins?)_of
    (?:story|trouble|affair|quarrel)_(?:really|all|properly)_beg[ai]ns? (?:his|her|their|my)_last_(?!\w+_of)
    as_it_was_on lapsed expired
    (?:album|book|log|diary|file|records?|accounts?)_(?:\w+_){0,3}(?:began|ended|stopped|broke_off|open(?:ed)?_at)
    (?:register|records?|log|minutes|chronicles?|annals|report|history)_(?:record|show|say|note|list)\w*"""
)
_BACKSTORY = Pattern(rf"\b{_LOOKS_BACK}\b")
_SEEN_FROM_NOW = Pattern(
    r"\b(?:since (?:then|when|that day|which)|ever since|as (?:\w+ ){1,3}now \w+ed)\b|[;,] (?:and |but )?"
    r"(?:by |only )?now\b"
    r"|\bas (?:has been|we have|the reader)\b|\b(?:not|none|nobody|nothing|no one)\b[^,;]{0,24} yet\b"
    r"|, (?:(?:or )?so )?(?:\w+ ){1,3}(?:said|says|swore|claimed|testified|explained)[,.]"
)
_THAT_CLAUSE = Pattern(r"\b(?P<verb>[a-z]+)(?: (?:out|him|her|them|me|us))? that,? ")
_SINCE = Pattern(r"\bha[ds] (?:still|yet|since|never)\b|\bhad \w+ [^,;]*\b(?:since|from that)\b|\bstill (?:had )?not\b")
_THAT_WAS = Pattern(r"\W*(?:(?:but |all )?that (?:was|happened) |the last (?!of|days?|week|light|hours?))")
_STEP_BACK = Pattern(r"\b(?:earlier|previously|before|back)(?: still)? ?[,—(:] ?(?:on |in )?$")
_NOT_UNTIL = Pattern(r"\b(?:not|nothing|no|nobody)\b[^,;]* (?:until|till) (?:the \w+ of )?$")
_NOT_NOW = Pattern(
    r"\b(?:had(?! (?:to|an?|no|the|some|little|breakfast|dinner|supper)\b)|would|will|shall|should|might|if|born|"
    r"(?:was|were|is|are) (?:to|due|going to|set|fixed|planned|expected|built|founded|written|made)|usually|"
    r"every (?:\w*day|year|week|month)|always|often|until|since|promis\w+|plan(?:ned|s)|meant|intend\w+|expect\w+|"
    r"hop(?:ed|es)|agreed|arranged|anniversary|birthday|"
    r"(?:said|told \w+|thought|believed|learned|heard|knew|wrote) that)\b|\w['’]d\b"
)
_LONG_AGO = Pattern(r"\b(?:died|married|founded|built|first|once|then|(?:grand)?(?:father|mother))\b")
_OF_HISTORY = Pattern(r"\b(?:died|married|founded|built|once)\b")
_SUBORDINATE = re.compile(r" (?:until|till|before|while|because|although|as if|so that|to (?:find|learn|hear|see)) ")
_RELATIVE = re.compile(r"[,;] (?:and|but|who|which|though|although|for|as)\b|[;:—]| (?:who|which|where|whom) ")
_TOLD_OF = Pattern(
    r"\b(?:what|how|why|whether|which|who|whom|where(?<!, where))\b|\b(?:the|an?) \w+ (?:that|s?he|they) \w+ on $"
)
_LAST_VERB = Pattern(r"\b(?P<word>[a-z]+) (?:(?:in|at|to|by) (?:the )?\w+ )?(?:up)?on (?:the \w+ of )?$")
_HAS_ITS_VERB = Pattern(r",? (?:[a-z]+ed (?:the|an?|no)|lay|was|were|had|stood|hung|came|ran|gave|made)\b")
_AUXILIARIES = ("was", "were", "is", "are", "been", "had", "has")
_HAN_OPENS = Pattern(
    r"(?:^|[，：；])\W*(?:时|至|到了?|却说|此时|这天|这一天|今天|那天|转眼|已经?|正?是|[第次][二]?[天日]，?)*$"
)
_HAN_NOT_NOW = Pattern("出生|生于|将|定于|打算|每|始于|去世")


def standing(before: str, after: str, date: Date) -> Standing:
    """For the date that comes between these two parts of a sentence."""
    if not re.search(r"\w", before + after) or (
        date.day and _DATELINE.fullmatch(before) and _DATELINE_ENDS.match(after)
    ):
        return "heading"
    before = before[-160:].lower().replace("’", "'")
    if not (before + after).replace("’", "").replace("—", "").isascii() and re.search("[，。]", before + after):
        return "stated" if _HAN_OPENS.search(before) and not is_not_now(after) else "mentioned"
    if date.month and not (date.day or date.year) and not before.strip() and date.month in (4, 5, 6, 8):
        return "mentioned"  # April, May, June and August may be people.
    if _IT_WAS.search(before):
        return _after_it_was(before, after)
    if _lies_behind(before, after):
        return "mentioned"
    if date.day and _NOT_UNTIL.search(before) and re.match(",? (?:when|that|did)", after):
        return "mentioned" if _NOT_NOW.search(before.replace("until", "") + after[:40]) else "implied"
    if _ON.search(before) and not re.search(r"\b(?:how|that), [^,]*$", before):
        return _opening_the_clause(before, after, date)
    if _SUBJECT.search(before) and (_ARRIVES.match(after) or (date.day and _HAS_A_VERB.match(after))):
        own = after.lstrip(",").partition(", the ")[0] if before.startswith("when ") else after
        return "mentioned" if is_not_now(re.sub("^,? had ", " ", own)) else "stated"
    if (_THAT_DAY.search(before) or _COMES.search(before)) and (date.day or date.weekday is not None):
        return _within_the_clause(before, after, date)
    return "mentioned"


def is_not_now(text: str, about: str = "") -> bool:
    """Whether a clause is in the past perfect, or tells what is planned, supposed or habitual.

    It is the first clause that has part of the name `about`, or else the first of all.
    """
    clauses, words = _RELATIVE.split(text.lower()), [word for word in about.lower().split() if word != "the"]
    clause = next((clause for clause in clauses if any(word in clause for word in words)), clauses[0])
    return bool(_NOT_NOW.search(clause) or _HAN_NOT_NOW.search(clause[:20]))


def _lies_behind(before: str, after: str) -> bool:
    """What is sworn, shown or found out has happened already, and so has what the sentence sets against now."""
    clause = _RELATIVE.split(_ASIDE.sub("", before))[-1]
    verbs = {found["verb"] for found in _THAT_CLAUSE.finditer(clause)} - {"happened", "chanced"}
    reported = any(is_past(verb) or is_present(verb) for verb in verbs)
    if reported or _THAT_WAS.match(before) or _STEP_BACK.search(before):
        return True
    return bool(_BACKSTORY.search(clause + _RELATIVE.split(after)[0]) or _SEEN_FROM_NOW.search(after))


def _after_it_was(before: str, after: str) -> Standing:
    cleft = re.match(r",? (?:when|that)\b(.*)", after)
    elsewhen = _NOT_NOW.search(_RELATIVE.split(before)[-1]) or (cleft and is_not_now(cleft[1]))
    return "mentioned" if elsewhen else "stated"


def _opening_the_clause(before: str, after: str, date: Date) -> Standing:
    main = _SUBORDINATE.split(_ASIDE.sub("", after).lstrip(", "))[0].partition(" that ")[0]
    if is_not_now(main) and not (re.search(r"\bby\b", before) and " had " in after):
        return "mentioned"
    return "stated" if (date.day or date.weekday is not None) and not _LONG_AGO.search(after) else "implied"


def _within_the_clause(before: str, after: str, date: Date) -> Standing:
    """A whole date is seldom given in passing, so only its own clause can put it in another time."""
    if _SINCE.search(after):
        return "mentioned"
    if date.year:
        before, after = re.split(r"[;:]|, (?:and|but|so) ", _ASIDE.sub("", before))[-1], _SUBORDINATE.split(after)[0]
    before = _JUST_NOW.sub("", before)
    long_ago = (_OF_HISTORY if date.year else _LONG_AGO).search(before)
    return (
        "mentioned"
        if long_ago or _NOT_NOW.search(before) or is_not_now(after) or _is_embedded(before, after)
        else "implied"
    )


def _is_embedded(lead: str, after: str) -> bool:
    """Whether a date after these words belongs to a clause within the sentence, as in "the deal struck on"."""
    if _TOLD_OF.search(lead):
        return True
    verb = _LAST_VERB.search(lead)
    if not verb or not (is_past(verb["word"]) or verb["word"].endswith(("ten", "ken", "ven", "awn", "orn"))):
        return False
    head = lead[: verb.start()]
    if head.endswith(", ") or (_HAS_ITS_VERB.match(after) and not head.endswith(("was ", "were "))):
        return True
    clause = re.split(r"\b(?:and|but|when|then|as|so)\b", head)[-1].split()
    return bool(clause) and clause[-1] not in _AUXILIARIES and any(map(_is_finite, clause[:-2]))


def _is_finite(word: str) -> bool:
    return word in _AUXILIARIES or is_past(word)
