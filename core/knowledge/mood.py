"""Whether the narrator stands behind a phrase, or only denies it, supposes it or passes it on."""

import re
from typing import Literal

from core.knowledge.phrasings.language import DENYING, MODAL, SUPPOSING, UNREAL

Mood = Literal["plain", "hedged", "reported", "unreal"]

_REPORTING = (
    r"\b(?:said|says?|saying|told|tells?|claim\w*|rumou?r\w*|report\w*|heard|believ\w+|thought|thinks?|thinking|"
    r"assum\w+|swore|insist\w+|suspect\w*|guess\w*|suppos\w+|presum\w+|fanc(?:y|ied)|declar\w+|assur\w+|whisper\w*|"
    r"according|wrote|announc\w+|inform\w+|convinced|sure|certain|perhaps|maybe|probably|possibly|apparently|"
    r"alleg\w+|seem\w*|word (?:came|was|had|spread)|news|gossip\w*|story|tale|legend|idea|notion|belief)\b"
    r"|(?:说|闻|(?<![闻其])言|(?<!闻)报)(?![之言罢完讫毕着仇未]|[报知]，)|传(?![令来])|据[说传]|称|认为|觉得|相信|怀疑"
    r"|猜|也许|或许|可能|大概|似乎|曰"
)
_REPORTED = re.compile(_REPORTING)
_SUPPOSED = re.compile(SUPPOSING)
_DENIED = re.compile(f"{DENYING}|{MODAL}")
_MODAL = re.compile(MODAL)
_BREAK = re.compile(
    r"[;；]|\b(?<!all )(?:but|yet)\b|, and (?!that [ⓈⓄⓍ])|^(?:just )?as \S+ had \w+, |但是?|可是|然而"
    r"|，(?=遂|乃|于是|竟)"
)
_CONDITION = re.compile(r"\b(?:if|unless|suppose|dream\w*|imagin\w+)\b|如果|假如|梦")
_ON_PAPER = re.compile(r"\b(?:officially|legally|to the world|on paper|in the (?:play|story|film|book|song|game)),? $")
_CLAUSE = re.compile(r"[,:—，：]|\b(?:and|as(?! if| though)|when|while|because|until|before|after|since|where)\b")
_SPEECH_TAG = re.compile(r'"[^",;]{0,30}?\b(?:said|says|whispered|told|thought|declared|announced|insisted)\b')
_ASIDE = re.compile(r", (?:who|whom|whose|which)\b[^,]{1,80},|\([^)]{1,80}\)")
_FACTIVE = re.compile(
    r"(?:not|n't|never|nobody|no one)(?: yet)? (?:know|knew|known|reali[sz]ed?|noticed?)(?: yet)?(?: that)? $"
)
_KNOWN = re.compile(
    r"\b(?:kn[eo]w\w*|learn\w*|s(?:aw|ee|een)|reali[sz]\w+|found(?: out)?|discover\w*|remember\w*|forg[eo]t\w*|"
    r"noticed?|"
    r"understood|fact|truth was|so|now|it was (?:not until|only|then|there|here|in|on|at|from)\b[^;]{0,50}) that $"
)
_SUBORDINATE = re.compile(
    r"\b(?:when|whenever|after|once|until|till|before|as soon as|the day|the moment) (?:\S+ )?$|等"
)
_AWAITED = re.compile(r"\b(?:whenever|as soon as|by the time|(?:wait|stay|rest)\w* (?:until|till)) $")
_INVERTED = re.compile(r"(?:^|, )(?:had|were|should) [ⓈⓄⓍ]|\b(?:if|though|wish\w*|suppos\w+|that) Ⓢ were\b")
_TAKEN_BACK = re.compile(
    r"\bor so\b|\bin (?:\S+ ){1,2}(?:dreams?|nightmares?|imagination|fantas\w+|mind|play|story|game|novel)\b|"
    r"^\W*(?:only )?(?:if|unless)\b|\bin all but\b|\bin name only\b|[?？]|吗|的话|是假|谣言"
)
_ATTRIBUTED = re.compile(
    rf"[,—](?! and ) ?(?:\S+ ){{0,3}}(?:{_REPORTING})(?: \S+){{0,2}}?(?:[,.]|$)|\baccording to\b|\bfor all \S+ knew|的"
    r"(?:消息|传言)"
)
_PAST = re.compile(
    r"\b(?:formerly|previously|originally|once|ago|when \S+ first|as a (?:child|boy|girl)|in \S+ youth)\b"
    r"(?! more| again)|曾|从前"
)
_VERB_FIRST = re.compile(r"[a-z]+ed Ⓢ")
_REACH = 400


def mood(masked: str, match: re.Match[str], *, given: bool, lasting: bool) -> Mood:
    """`given` as in `Phrasing`. A fact is `lasting` if having once been true keeps it true."""
    before = _SPEECH_TAG.sub('"', masked[max(0, match.start() - _REACH) : match.start()])
    if match[0].startswith("Ⓢ, who"):
        before = _DENIED.sub("", before)
    clause = before if _CONDITION.search(before) and ";" not in before else _BREAK.split(before)[-1]
    lead, tail = _ASIDE.sub("", clause), masked[match.end() : match.end() + _REACH]
    if given:
        return "hedged" if re.search(r"\b(?:dream|imagin|pretend|pos(?:ed|ing) as)|梦|假", lead) else "plain"
    aside, gap = (match.groupdict().get(part) or "" for part in ("aside", "gap"))
    denial = match.groupdict().get("denial") or "no longer"
    phrase = match[0].replace(aside, "").replace(gap, "").replace(denial, "")
    if _BREAK.search(gap) and not _SUPPOSED.search(gap):
        # In "Tom never spoke again, and died", the denial ends with the first verb.
        phrase, gap = match[0].partition(gap)[2].replace(denial, ""), _BREAK.split(gap)[-1]
    *earlier, near = _CLAUSE.split(_FACTIVE.sub("", lead))
    if UNREAL.search(near + phrase) or _TAKEN_BACK.search(tail) or _INVERTED.search(lead + match[0]):
        return "unreal"
    if _SUPPOSED.search(lead):
        return "unreal" if re.search(r"\b(?:if|unless|that|dream\w*)\b|[^\x00-\u2fff]", lead) else "hedged"
    if (
        _REPORTED.search(lead)
        or _is_opinion(lead, phrase)
        or _ON_PAPER.search(lead)
        or _ATTRIBUTED.search(aside)
        or _ATTRIBUTED.search(tail)
        or _has_hedge(phrase, gap)
    ):
        return "reported"
    dependent = _SUBORDINATE.search(lead) or match[0].startswith("after ")
    foreseen = dependent and (_MODAL.search(lead + tail) or re.search(r"\b(?:meant|wanted|hoped|planned) to\b", tail))
    foreseen = foreseen or _AWAITED.search(lead)
    governed = any(_DENIED.search(clause) and re.search(r"\bthat\b", clause) for clause in earlier)
    over = not lasting and (_PAST.search(lead + match[0] + _CLAUSE.split(tail)[0]))
    return "hedged" if foreseen or governed or over or UNREAL.search(gap) else "plain"


def _is_opinion(lead: str, phrase: str) -> bool:
    """A clause after "that" is the narrator's own only after a word of knowing, or in "it was then that"."""
    return lead.endswith(" that ") and not _KNOWN.search(lead) and not _VERB_FIRST.match(phrase)


def _has_hedge(phrase: str, gap: str) -> bool:
    hedge = re.search(
        r"\b(?:supposed|reported|alleged|apparent|presumab|probab|possib|seeming|practical|virtual)ly\b", phrase
    )
    return bool(hedge or _REPORTED.search(gap) or re.search("据说|也许|或许|大概|似乎|可能", phrase))
