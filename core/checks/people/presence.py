"""The ways in which English shows someone alive and present without making them the subject before a verb."""

from core.checks.patterns import Pattern
from core.checks.people.verbs import inflected, words
from core.knowledge.beings import mentions_a_being
from core.knowledge.phrasings.language import any_of
from core.knowledge.tenses import is_participle, is_past, is_present

_TAKE_NO_OBJECT = inflected(
    """come go stand sit walk stride step rush run speak say cry burst ride march bustle hurry trudge limp stumble
    stroll amble saunter hobble shuffle creep trot appear emerge arrive kneel lean lounge perch wait toil labour climb
    jump leap spring stagger stamp stump stalk plod pop dash dart tramp waddle lumber stomp scramble crouch squat"""
)
_OUTLASTS = inflected(
    """build plant make paint design carve found compose invent leave bequeath own love like hate admire teach rear
    raise name save buy collect use haunt inspire influence survive predecease precede bury lay place start establish
    keep occupy erect donate present endow knit stitch embroider dig set sign record remember"""
) | words("given written known chosen worn drawn begun sewn taken")
"""What was done by the dead in these ways is still there to be told of."""

HAUNTS = any_of(
    """kitchen, garden, orchard, yard, shop, office, stables?, barn, shed, study, library, bar, counter, desk, stove,
    sink, porch, doorway, stairs, telephone, phone, workshop, forge, dairy, scullery, cellar, garage, shower, piano,
    platform"""
)
"""Places for the living."""

_TAG = Pattern(r"\",? ?(?P<verb>[a-z]+)(?: in| out| back| on| up)? $")
_INVERTED = Pattern(r"(?<!they )(?<!he )(?<!we )(?<!Ⓧ )(?<!to )\b(?P<verb>[a-z]+)(?<!ing)(?: in| out| up| forward)? $")
_FRONTED_PLACE = Pattern(
    r"(?:out of|in|into|through|from|down|up|round|across|along|over) the (?:[a-z-]+ ){1,2}[a-z]+ "
)
_SPEECH_FROM = Pattern(
    r'(?:^this from|" (?:this|that|it)(?: was| came)? from|" came from|" was all(?: that)?'
    r'|\b(?:came|rang|rose) the (?:\w+ )?voice of|" was the (?:\w+ )?(?:reply|answer|retort|comment|verdict) of) $'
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
_IS_BUSY = Pattern(rf"(?:, too)?(?:{_SOMEWHERE})?,? (?:busily |still |already )?(?!{_NO_TASK}\b)[a-z]{{2,}}ing\b")
_NO_VERB = any_of(
    """in, on, at, by, to, of, for, from, with, as, and, or, but, near, under, over, behind, beside, among, through,
    about, was, had, is, has, all, only, last, once, again, there, here, dead, die, fall, laid, lie, cut, not, like,
    than, that, before, after, when, until, upon, within, outside, inside, beneath, against, everywhere, half, quite,
    such, face, up, down, out, far, high, deep, alone"""
)
_DOES = Pattern(
    r" (?:(?:come|go|walk|run|enter|laugh|say|call|shout|sing|leave|whistle|speak|eat|drink|swear|hard at work"
    r"|at work)\b"
    rf"|(?:open|(?!{_NO_VERB}\b)[a-z]+(?<!ed)(?<!ly)(?<!en)(?<!ing)) (?:the|an?|his|her|into|out|up|down|off|away|back"
    r"|across)\b)"
)
_WATCHED = Pattern(
    r"\b(?:watche[ds]|saw|sees|heard|hears|found|finds|noticed|observed|spotted|met|passed|caught|left|discovered|"
    r"surprised|caught sight of|came (?:up)?on|could (?:see|hear)|(?:there|here|it) (?:was|is)|, with|^with) $"
)
_TAKES_TWO = any_of(
    r"""(?:din|danc|argu|quarrell?|chatt|breakfast|lunch|supp|haggl|bargain|gossip|talk|jok|confer+|wrestl|flirt|plead
    |remonstrat|strol+|disput)(?:ed|ing), shook hands, shaking hands, play(?:ed|ing) \w+, exchang(?:ed|ing) [\w ]+,
    collided, had (?:tea|lunch|supper|dinner|breakfast|a word|a drink), in conversation"""
)
_COMES_UPON = any_of("met, (?:ran|came|rose|hurried) to (?:meet|greet), overtook, encountered, ran into, bumped into")
_NEEDS_THEM_LIVING = any_of("asked, handed, offered, passed, poured, woke, roused, invited, nudged, phoned, hired, let")
_SIGN_OF_LIFE = any_of(
    """shout, cry, call, laugh, nod, wink, oath, scream, whistle, snort, cough, grunt, signal, glance, look, gesture,
    chuckle, groan, growl, yell, roar, sneeze, kick, nudge, shove, push, exclamation, interruption, question"""
)
_MEETS = Pattern(
    rf"(?:\b{_TAKES_TWO} with|(?<!had )(?<!first )(?<!never )\b{_COMES_UPON}|\ban? (?:\w+ )?{_SIGN_OF_LIFE} from"
    r"|\bthe (?:question|answer|remark|shout) came from"
    r"|\b(?:first|next|last)(?: person| one)? to (?!die|go|fall|be)[a-z]+(?: in| up| out)? was"
    r"|^who should [\w ]+ but) $"
)
_DEALT_WITH = Pattern(
    rf"(?<!had )(?<!never )\b(?:{_NEEDS_THEM_LIVING} Ⓢ (?:an?|the|some|his|her|to|whether|if|in|up)\b"
    r"|(?:handed|passed|tossed|offered) (?:\w+ ){1,3}to Ⓢ"
    r"|(?:brought|sent|fetched) Ⓢ (?:[a-z]+ing\b|to (?:the (?:door|window|gate)|(?:his|her) feet)|(?:down|up)stairs)"
    rf"|did not (?:prevent|stop|keep) Ⓢ from|(?:announced the presence|arrival|entrance|approach) of Ⓢ(?! in|'s)"
    rf"|(?:left|fell) to Ⓢ to\b|(?:found|joined) Ⓢ (?:in|at) (?:the|his|her) {HAUNTS}\b)"
)
_PRONOUN = Pattern(
    r"(?:(?!\b(?:that|how|if|who|whom|as|had|would)\b)[^Ⓧ\"]){0,90}?"
    r"(?:[;:—] ?|, (?:and|but|so|for|though|then|when|which) | and )s?he\b"
)
_AND_NOW = Pattern(r" had [^Ⓧ;\"]{1,90}(?:;|, and|, but) now s?he\b")
_AT_ANY_TIME = Pattern(r"\b(?:before|after|since|until|when|where|that|how|who(?! should)) (?:\S+ ){1,3}$")
_AN_EFFORT = Pattern(r" (?:[a-z]+ ){1,4}to (?!die)")
_PASSIVE = Pattern(
    r"\b(?:was|were|is|are) (?P<ongoing>being )?(?:\w+ly |soon |then )?(?P<verb>[a-z]+)"
    r"(?: in| up| out| down| round| off| open| awake| home| back| aside)?(?: \w+ (?:the \w+|them|him|her)"
    r"| (?:that|this) \w+| \w+stairs)? by $"
)
_MOURNING = (
    r"\b(?:mourn|miss|bur[iy]|griev|lament|lov|prais|toast|forg[aeo]|blam|curs|resembl|lost|surviv|succeed|replac|"
    r"tablet|monument|stone|(?<!it )belong|inherit|owe|kill|murder|grave|memor|wept|nam)"
)
_ONLY_THOUGHT_OF = Pattern(rf"\b(?:of|for|about|like|than|from|without|over|after|since|except|but) $|{_MOURNING}")
_OF_THE_DEAD = Pattern(
    rf"{_MOURNING}|\b(?:die|dead|death|gone|thought|without|since|had (?:been|\w+ed)\b|was an?\b|lay\b|left\b)"
)
_SOMEONE_ELSE = Pattern(r"Ⓧ|\b(?:s?he|him|his|her)\b")
_OF_A_MOMENT = Pattern(r"'s (?:turn|face|eyes|cheeks|hands?|heart|stomach|patience|temper|curiosity|mouth|knees)\b")


def is_credited_with_speech(lead: str, tail: str) -> bool:
    if tail.startswith("'"):
        return bool((_VOICE_OF.search(lead[-60:]) and "voice" in tail[:20]) or lead.endswith(('" was ', '" came ')))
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
        return bool(passive["ongoing"]) or (is_participle(passive["verb"]) and passive["verb"] not in _OUTLASTS)
    if _WATCHED.search(near) and " had " not in near[-20:] and (_IS_BUSY.match(tail) or _DOES.match(tail)):
        return True
    if near.endswith((" was ", " is ")) and tail.startswith(",") and _IS_BUSY.match(tail):
        return True
    if (near.endswith("it took ") and _AN_EFFORT.match(tail)) or _DEALT_WITH.search(f"{near}Ⓢ{tail[:30]}"):
        return True
    return bool((_MEETS.search(near) and not _AT_ANY_TIME.search(near)) or _DID.search(near))


def pronoun_for(lead: str, tail: str) -> int | None:
    """Where in `tail` a "he" or "she" ends that has nobody else to stand for: "The noise woke Tom, and he swore"."""
    if now := _AND_NOW.match(tail):
        return now.end()
    found = _PRONOUN.match(tail)
    if not found or _SOMEONE_ELSE.search(lead) or mentions_a_being(lead + found[0]):
        return None
    owns = tail.startswith("'") and not _OF_A_MOMENT.match(tail)
    return None if owns or _OF_THE_DEAD.search(lead + found[0]) else found.end()


def is_on_stage(lead: str, tail: str) -> bool:
    """Whether what follows "who" is told as it happens: "She turned to Tom, who shrugged"."""
    if lead.endswith(("it was ", "it is ")):
        return True
    return tail.startswith(",") and bool(lead) and not _ONLY_THOUGHT_OF.search(lead[-60:])
