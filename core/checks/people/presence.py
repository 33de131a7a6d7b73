"""The ways in which English shows someone alive and present without making them the subject before a verb."""

from core.checks.patterns import Pattern
from core.checks.people.verbs import inflected, is_past, is_present
from core.knowledge.phrasings.language import any_of

_TAKE_NO_OBJECT = inflected(
    """come go stand sit walk stride step rush run speak say cry burst ride march bustle hurry trudge limp stumble
    stroll amble saunter hobble shuffle creep trot appear emerge arrive kneel lean lounge perch wait toil labour climb
    jump leap spring stagger stamp stump stalk plod pop dash dart tramp waddle lumber stomp scramble crouch squat"""
)
_OVER_IN_A_MOMENT = inflected(
    """open shut close answer greet join interrupt meet welcome accost hail serve pour let stop receive admit carry
    bring
    lead follow hand fetch rouse awaken light push pull row steer propose second put ask call help escort usher seize
    catch read unlock announce challenge"""
) | {"driven", "shown", "broken", "overtaken", "thrown", "rung", "ridden", "woken"}
"""Not "built" or "given", since what was done by the dead may well outlast them."""

_TAG = Pattern(r"\",? ?(?P<verb>[a-z]+)(?: in| out| back| on| up)? $")
_INVERTED = Pattern(r"(?<!they )(?<!he )(?<!we )(?<!Ⓧ )(?<!to )\b(?P<verb>[a-z]+)(?<!ing)(?: in| out| up| forward)? $")
_FRONTED_PLACE = Pattern(
    r"(?:out of|in|into|through|from|down|up|round|across|along|over) the (?:[a-z-]+ ){1,2}[a-z]+ "
)
_SPEECH_FROM = Pattern(
    r'(?:^this from|" (?:this|that|it)(?: was| came)? from|" came from|" was all(?: that)?'
    r"|\b(?:came|rang|rose) the (?:\w+ )?voice of) $"
)
_VOICE_OF = Pattern(r"(?:\"|\bthere|\bthen|^from [^,]+) (?:came|said|called) $")
_DID = Pattern(
    r"(?:^|[,;] )(?:not (?:until|till)|only|no sooner|twice|thus|so \w+)\b[^,;]{0,50} (?:did|had(?<=sooner had)) $"
)

_SOMEWHERE = r",? (?:in|at|on|by|behind|outside|under|up|down|among|beside) (?:the|an?|his|her) (?:[a-z-]+ )?[a-z-]+"
_NO_TASK = any_of(
    r"""being, sleeping, resting, lying, dying, floating, hanging, swinging, during, missing, wanting,
    morning, evening, \w+thing"""
)
_IS_BUSY = Pattern(rf"(?:{_SOMEWHERE})?,? (?:busily |still |already )?(?!{_NO_TASK}\b)[a-z]{{2,}}ing\b")
_DOES = Pattern(
    r" (?:come|go|walk|run|open|enter|cross|climb|pour|laugh|say|call|shout|sing|take|pick|step|leave|light|whistle|"
    r"speak|ride|lift|close|eat|drink|put|turn|cut|carry|drive|unlock|swear|hurry|pull|throw|hard at work|at work)\b"
)
_WATCHED = Pattern(
    r"\b(?:watche[ds]|saw|sees|heard|hears|found|finds|noticed|observed|spotted|met|passed|caught|left|discovered|"
    r"surprised|caught sight of|came (?:up)?on|could (?:see|hear)|(?:there|here|it) (?:was|is)|, with|^with) $"
)
_TAKES_TWO = any_of(
    r"""dined, danced, argued, quarrell?ed, chatted, breakfasted, lunched, supped, haggled, bargained, gossiped, talked,
    shook hands, played \w+, exchanged [\w ]+"""
)
_COMES_UPON = any_of("met, overtook, encountered, ran into, bumped into")
_SIGN_OF_LIFE = any_of("shout, cry, call, laugh, nod, wink, oath, scream, whistle, snort, cough")
_MEETS = Pattern(
    rf"(?:\b{_TAKES_TWO} with|(?<!had )(?<!first )(?<!never )\b{_COMES_UPON}|\ban? {_SIGN_OF_LIFE} from"
    r"|\b(?:first|next|last)(?: person| one)? to (?!die|go|fall|be)[a-z]+(?: in| up| out)? was"
    r"|^who should [\w ]+ but) $"
)
_AT_ANY_TIME = Pattern(r"\b(?:before|after|since|until|when|where|that|how|who(?! should)) (?:\S+ ){1,3}$")
_AN_EFFORT = Pattern(r" (?:[a-z]+ ){1,4}to (?!die)")
_PASSIVE = Pattern(
    r"\b(?:was|were|is|are) (?P<ongoing>being )?(?:\w+ly |soon |then )?(?P<verb>[a-z]+)"
    r"(?: in| up| out| down| round| off| open)?(?: \w+ (?:the \w+|them|him|her))? by $"
)
_ONLY_THOUGHT_OF = Pattern(
    r"\b(?:of|for|about|like|than|from|without|over|after|since|except|but) $"
    r"|\b(?:mourn|miss|bur[iy]|griev|lament|lov|prais|toast|forg[aeo]|blam|curs|resembl|lost|surviv|succeed|replac|"
    r"tablet|monument|stone|belong|inherit|owe|kill|murder|grave|memor|wept|nam)"
)


def is_credited_with_speech(lead: str, tail: str) -> bool:
    if tail.startswith("'"):
        return bool(_VOICE_OF.search(lead[-60:]) and "voice" in tail[:20])
    return (not lead and tail.startswith(': "')) or bool(_SPEECH_FROM.search(lead[-40:]))


def verb_before(lead: str, tail: str) -> str | None:
    """The verb of "“No,” snapped Tom" and of "Down the lane trudged Tom"."""
    if (tag := _TAG.search(lead[-30:])) and (is_past(tag["verb"]) or is_present(tag["verb"])):
        return tag["verb"]
    inverted = _INVERTED.search(lead, max(0, len(lead) - 24))
    verb = inverted["verb"] if inverted else ""
    if is_past(verb) and _FRONTED_PLACE.fullmatch(lead) and _IS_BUSY.match(tail):
        return "came"
    return verb if verb in _TAKE_NO_OBJECT and (is_past(verb) or is_present(verb)) and lead != f"{verb} " else None


def is_shown_active(lead: str, tail: str) -> bool:
    """Whether they are met, seen at some task, or the agent of a passive."""
    near = lead[-70:]
    if passive := _PASSIVE.search(near):
        return bool(passive["ongoing"]) or passive["verb"] in _OVER_IN_A_MOMENT
    if _WATCHED.search(near) and " had " not in near[-20:] and (_IS_BUSY.match(tail) or _DOES.match(tail)):
        return True
    if near.endswith("it took ") and _AN_EFFORT.match(tail):
        return True
    return bool((_MEETS.search(near) and not _AT_ANY_TIME.search(near)) or _DID.search(near))


def is_on_stage(lead: str, tail: str) -> bool:
    """Whether what follows "who" is told as it happens: "She turned to Tom, who shrugged"."""
    if lead.endswith(("it was ", "it is ")):
        return True
    return tail.startswith(",") and bool(lead) and not _ONLY_THOUGHT_OF.search(lead[-60:])
