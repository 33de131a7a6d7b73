"""Whether a sentence has a person, Ⓢ, learn of a thing, Ⓞ, or show that they know of it."""

from core.checks.patterns import Pattern
from core.checks.people.clauses import opens_clause, without_ornaments
from core.checks.people.deeds import SPEAKING, find_deed
from core.checks.people.passages import sides
from core.checks.people.verbs import inflected, words

_ONLY_NOW = r"first|only (?:now|then|when|after|on|that)|until|till|not before|never (?:before|heard|known)|hitherto"
_DAWNS = (
    r"learn(?:ed|t|s|ing)?|f(?:ound|inds?|inding) out|news to|reveal\w+|revelation|confess\w+|confided|disclos\w+|"
    r"let (?:\S+ ){0,3}(?:in on|into)|(?:bec[ao]me|made) (?:aware|acquainted)|(?:came|got) to (?:know|hear)|got wind|"
    r"stumbled (?:up)?on|dawn(?:ed|s)|enlighten\w+|put (?:\S+ ){1,2}(?:wise|in the picture)|apprised|now (?:\w+ ){0,3}"
    r"(?:knew|understood)|knew (?:\w+ ){0,4}now|"
    r"(?:knew|understood) at last|at last (?:\w+ ){0,3}(?:knew|understood)|eyes (?:were )?opened|opened \S+ "
    r"(?:\S+ )?eyes"
)
_NEWS = Pattern(rf"\b(?:{_ONLY_NOW}|{_DAWNS})\b|得知|才知道|第一次|获悉|方知")
_TOLD = Pattern(
    r"\b(?:told|tells|heard|hears|hearing|overhear\w+|listen\w+|read|reading|discover\w+|informed|explained"
    r"|reali[sz]ed|"
    r"uncover\w+|unearth\w+|unfold\w+|divulg\w+|impart\w+|acquainted|pieced|gathered|guessed|grasped|understood|"
    r"from the|saw|believe|news|word|truth|tidings|reached|broke|broken|let slip|blurted|came (?:out|upon|across"
    r"|to light)|laid (?:\S+ ){0,4}"
    r"(?:bare|before)|ears|knowledge|made known|at last|finally|astonish\w+|thunderstruck|shock\w*|surprise\w*)\b"
    r"|告诉|发现|听说"
)
_OLD_NEWS = Pattern(
    r"\b(?:already|again|ago|long (?:since|known)|(?:learn\w+|heard|out|told \w+) (?:\w+ )?more"
    r"|had (?!never|not)(?:\w+ )?(?:learn|found|heard|been told|told))|早就|早已"
)
_STILL_NEW = Pattern(r"\b(?:first time|the first|only (?:now|then)|until (?:then|now|that|this))\b")

_IGNORANT = Pattern(
    r"\b(?:nothing|never|not|nor|no (?:\w+ (?:of|about)|idea|notion|inkling|knowledge|word|suspicion|thought|more)"
    r"|unaware|ignoran\w+|"
    r"oblivious|dozed|slept|asleep|innocent\w*|unwitting\w*|little|unknow\w+|unsuspect\w+|unconscious|without|would"
    r"(?! (?:say|tell|do) )"
    r"|was to|yet to|if"
    r"|whether|in the dark|"
    r"nobody|no one|(?:but|except|save|from|before) Ⓢ(?! [a-z]+ed\b)|Ⓢ's (?:back|hearing)|asked what|wondered what)\b"
    r"|(?:but|except|save|from|before) Ⓢ(?! [a-z]+ed\b)|n't|^had Ⓢ|不知|没听|从未|一无所知|毫不"
)
_UNAWARES = Pattern(r", (?:(?:suspect|know|guess)ing nothing|unaware|all unknowing|none the wiser)\b")
_AFFIRMS = Pattern(
    r"(?:could|did|would|had|was)(?: not|n't) (?:stop|help|forget|forgotten|resist|hesitate|scruple|fail|surprised|"
    r"get(?= (?:the )?Ⓞ))|never (?:tired|ceased|stopped|forgot)|nothing (?:but|else)|a little|not "
    r"(?:only|for the first)|"
    r"(?<=careful )not|(?<=care )not|little else|no secret(?: of)?|without (?:\w+ing|hesitation|a \w+)(?=,)"
)
_MENTAL_VERBS = inflected(
    """talk think write describe reveal discuss report betray remember recall know exploit brood ponder worry boast
    remind question inform confront accuse hint joke muse reflect complain gossip fret threaten blackmail taunt allude
    refer expose denounce recount relate confide disclose divulge blurt broach cite dwell consider contemplate meditate
    puzzle lecture tease twit reproach charge tax record note summarise outline conceal hide understand forget use fear
    dread rehearse plan wonder guess suspect speculate"""
)
_MENTAL_STATES = words(
    """known aware mindful conscious knowledge familiar acquainted versed privy informed mind thoughts conscience detail
    full sure certain angry bitter uneasy anxious indignant theory opinion views determined resolved careful subject
    story account details particulars facts straight directly quiet"""
)
_OF_THE_MIND = SPEAKING | _MENTAL_VERBS | _MENTAL_STATES
_ANOTHER_CLAUSE = Pattern(
    r"Ⓧ (?:[a-z]+ed|was|had|spoke|told|began|thought|knew|wrote|went)\b|[;\"]|\b(?:while|whilst|when|as|where|until"
    r"|before|after|"
    r"though|and|but|meanwhile),? (?:Ⓧ|they|others|(?:any|some)(?:one|body)|the (?:[a-z]+ ){1,2}(?:[a-z]+ed|was|were"
    r"|spoke)\b|Ⓞ [a-z]+)"
)
_OF_SOMEONE_ELSE = Pattern(r"\b(?:the|an?) (?:\w+ ){1,3}who ")
_BEFALLS = Pattern(
    r"\b(?:in|into|through|during|by|after|before|since|near|past|from|towards?|(?:scene|site|time|victim|day|result"
    r"|midst) of) (?:the )?$|\b(?:that|which|who)\b"
)
_WEIGHS_ON = Pattern(
    r"\b(?:trouble|worrie|haunte|preoccupie|obsesse|tormente|amuse|angere|frightene|vexe|disguste|intereste)d Ⓢ"
    r"|\b(?:thought|memory|knowledge|recollection) of (?:the )?Ⓞ \w+ Ⓢ|\bkept Ⓢ awake|Ⓞ in mind, Ⓢ|Ⓞ over in \S+ mind"
    r"|Ⓞ,? (?:of |about )?which (?:s?he|Ⓢ) (?:knew|understood|had "
    r"(?:known|discovered))"
    r"|\b(?:weighed|preyed|gnawed) (?:\w+ )?(?:on|upon|at) Ⓢ|(?:known|familiar|no secret|no mystery|no news) to Ⓢ"
    r"|Ⓢ's (?:\w+ )?(?:mind|thoughts|conscience|knowledge|head|lips|talk|account|remarks?|topic|theme|subject"
    r"|(?:letter|report|note) (?:about|on|\w+ (?:out )?(?=the Ⓞ)))\b"
)
_CHINESE_USE = Pattern(r"Ⓢ[^，。]{0,8}(?:[说提谈讲想]起|[提谈说想]到)了?[^，。]{0,4}Ⓞ|Ⓢ[把将]Ⓞ[^，。]{0,4}告诉")
_KNOWING = Pattern(r"\b(?:knowing|remembering|aware|mindful|conscious|thinking)\b")
_WORD = Pattern("[a-z]+")


def is_news(quote: str) -> bool:
    return bool(_NEWS.search(quote))


def is_told(quote: str) -> bool:
    """Which is news only to someone who has shown no knowledge of the thing."""
    return bool(_TOLD.search(quote))


def is_old_news(quote: str) -> bool:
    return bool(_OLD_NEWS.search(quote)) and not _STILL_NEW.search(quote)


def shows_knowledge(told: str, *, abstract: bool) -> bool:
    """An `abstract` thing, such as a plot, is known to whoever does anything with it. A town is not."""
    told = _AFFIRMS.sub("knew", told)
    thing = told.index("Ⓞ")
    has_subject = "Ⓢ" in told[:thing] or _KNOWING.search(told, 0, thing)
    last = thing if has_subject else len(told)
    if "Ⓢ" not in told or _IGNORANT.search(told, 0, last) or _UNAWARES.search(told):
        return False
    if _CHINESE_USE.search(told) or (_WEIGHS_ON.search(told) and "Ⓧ" not in told and not _IGNORANT.search(told)):
        return True
    return any(
        _goes_on_to(lead, tail, abstract) if "Ⓞ" in tail else _comes_back_to(lead, tail)
        for lead, tail in sides(told)
        if not tail.startswith("'")
        and (
            opens_clause(without_ornaments(lead), tail)
            or lead.endswith(("which ", "that ", "what "))
            or find_deed(lead, tail)
        )
    )


def _goes_on_to(lead: str, tail: str, abstract: bool) -> bool:
    """As in "Ⓢ lay awake, brooding over Ⓞ"."""
    way = tail[: tail.index("Ⓞ")]
    other = _ANOTHER_CLAUSE.search(tail)
    if other and other.start() < len(way):
        return False
    if _OF_SOMEONE_ELSE.search(way) and not _is_mental(way.partition(" who ")[0]):
        return False
    return (
        _is_mental(way)
        or tail[len(way) :].startswith(("Ⓞ in mind", "Ⓞ by heart", "Ⓞ on Ⓢ's"))
        or bool(abstract and find_deed(lead, tail) and not _BEFALLS.search(way))
    )


def _comes_back_to(lead: str, tail: str) -> bool:
    """As in "Remembering Ⓞ, Ⓢ turned back" and "Ⓞ, as Ⓢ knew, was the cause"."""
    if "Ⓞ" not in lead or "Ⓧ" in lead:
        return False
    before, _, between = lead.partition("Ⓞ")
    fronted = not _ANOTHER_CLAUSE.search(f"{before}Ⓞ{between}") and between.endswith(", ") and _is_mental(before)
    joined = not between.rstrip().endswith((" and", " but", " while", ";"))
    return fronted or (joined and _is_mental(" ".join(tail.split()[:4])))


def _is_mental(text: str) -> bool:
    return not _OF_THE_MIND.isdisjoint(_WORD.findall(text))
