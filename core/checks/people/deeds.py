"""Whether a sentence shows a named person doing or saying something, and does not merely mention them."""

import re
from typing import NamedTuple

from core.checks.patterns import Pattern
from core.checks.people import deeds_chinese, presence
from core.checks.people.clauses import is_apposed, opens_clause, without_ornaments
from core.checks.people.verbs import inflected, words
from core.knowledge.tenses import is_past, is_present
from core.text.words import unspaced_count

SPEAKING = inflected(
    """say ask reply answer whisper mutter murmur shout cry call add snap exclaim remark observe continue demand explain
    insist declare growl rejoin return inquire enquire repeat interrupt protest agree admit tell speak mention warn"""
)
_NO_DEED = inflected(
    """die perish expire succumb drown cease live love like hate adore use own want believe deserve seem remain belong
    haunt lack need hope matter exist mean owe prefer resemble weigh bequeath found predecease survive lie rest float
    rot decay bleed sprawl drift teach know become prove represent dwell repose slumber linger loom figure possess do"""
) - {"found", "lied"}
_OF_ANY_TIME = inflected("teach want need use do hope prefer linger weigh")
"""These tell of a deed only when they are tied to one occasion."""
_NO_DEED_PHRASE = Pattern(
    r"""passed\ (?:away|on\b(?!\ the)|into|from|out\ of\ (?:this|life))|breathed\ \w+\ last|(?:fell|dropped)\ dead
      | (?:drew|took)\ \w+\ (?:last|final)\ breath|(?:gave|lost|laid\ down|took|ended)\ \w+\ (?:own\ )?life
      | gave\ up\ the\ ghost|met\ \w+\ (?:death|end|fate|maker)|went\ (?:to\ \w+\ (?:grave|death|rest)|down\ with)
      | (?:went|goes)\ (?:un\w+ed|missing)|(?:grew|went|turned)\ (?:cold|stiff|still|limp|up\ dead)|grew\ up
      | look(?:ed|s)\ (?:so\ |almost\ |very\ |\w+ly\ )?(?:peaceful|asleep|as\b|like|young|small|calm|serene|at\ peace)
      | (?:left|leaves)\ (?:behind|no\b|nothing|(?:\w+\ ){0,3}(?:will|widow|debts?|fortune|estate|money|legacy|children
            |sons?|daughters?|wife|pounds|everything|hole|gap|void)\b
            |(?:her|him|them|me|us|Ⓧ)\ (?:the|an?|his|her|all)\b
            |(?:the|his|her|all)\ (?:\w+\ ){1,2}to\ (?:Ⓧ|an?|his|her|the)\b)
      | (?:built|planted|raised|painted|designed|carved|made|named)\ (?:this|that|these|those|it\b)
      | (?:built|planted|founded|designed|composed|invented)\ the\ (?!fire)|\w+\ (?:\w+\ )?no\ more\b(?!\ than|,)
      | came\ back\ to\ (?:Ⓧ|him|her|me)\ (?:in|at\ (?:odd|night)|whenever)\b
      | left\ (?:\w+\ )?(?:the\ world|us|a\ \w+\ behind)
      | (?:came|comes|returned|went)\ (?:back\ )?(?:in)?to\ (?:\S+\ )?(?:mind|thoughts|head|memory)
      | came\ (?:of|from\ an?)\b
      | (?:filled|occupied|entered|crossed|troubled|visited)\ \S+\ (?:mind|thoughts|dreams|sleep)
      | (?:slept|sleeps)\ (?:in\ peace|for\ ?ever|with\ \w+\ fathers|beneath|under\ the)
      | (?:kept|said|made|gave|felt|saw|heard|spoke|told|answered|moved)\ (?:no|nothing)\b|stayed\ dead
      | (?:killed|murdered|buried|drowned|shot|hanged|stabbed|poisoned|wrapped|laid|mourned|avenged)
            (?:\ (?:by|in|at|on|(?<=laid\ )out|himself|herself|and)\b|[,.;!?]|$)
      | \w+\ (?:\S+\ ){0,3}(?:funeral|burial|headstone|epitaph|obituary)\b(?<!the\ funeral)(?<!the\ burial)
      | lost\ at\ sea|\w+\ (?:\w+\ )?in\ a\ box|(?:followed|follows)\ \w+\ everywhere
      | \w+ed\ by\b(?!\ the\ (?:door|window|fire|gate))""",
    re.VERBOSE,
)
_POSTURE = inflected(
    """sit stand go come roll slide swing fall drop look stare gaze smile grin wear hold hang sink slump sleep lean
    arrive travel return ride leave wait face clutch slip topple crumple collapse tumble pitch land hit join appear"""
)
_INERT = inflected("hang sink slump sleep fall topple crumple collapse")
_CORPSE = Pattern(
    r"\b(?:coffin|casket|bier|shroud|hearse|corpse|lifeless|sightless|unseeing|gibbet|gallows|slab|morgue|sailcloth|"
    r", cold\b|(?:wife|husband|parents) in the churchyard|from (?:his|her|the) frame|"
    r"stretcher|pyre|(?:the|his|her) body\b|in death|in state"
    r"|in(?:to)? (?:the|his|her) (?:\w+ )?(?:ground|earth|grave|tomb|vault)|(?:stone|quite|,) dead|"
    r"(?:stiff|cold) and (?:cold|stiff|still)|dead eyes|glassy|glazed)"
)

_ADVERBS = (
    r"(?: (?:then|now|only|just|merely|soon|again|also|too|himself|herself|alone|at (?:once|last|length)|first|next|"
    r"once (?:more|again)|still|even|thereupon|meanwhile|however|therefore|half|all but|[a-z]{2,}ly))*"
)
_WHERE = r" (?:at|in|on|by|behind|outside|under|among|beside|near|up|down) (?:the|his|her|an?) (?:[a-z-]+ )?[a-z-]+"
_COMPANIONS = Pattern(
    r"(?:, Ⓧ)*,? and (?:(?:the|his|her|mrs?\.|miss) )?(?:Ⓧ|[a-z]+(?: [a-z]+(?= [a-z]+ed ))?)(?: both| together)?"
)
_ASIDE = r"(?:, [^;\"]{1,120}?,| ?— ?[^—]{1,120}— ?| \([^)]{1,80}\))??"
_PREDICATE = Pattern(rf"{_ASIDE}{_ADVERBS} ?\b(?P<verb>[a-z]+(?:n't)?)\b(?!['-])")
_ENDS_ASIDE = words("was is were are had has would could might should will i he she it we they you there")
_BUSY = Pattern(
    rf"(?:was|is|were|are){_ADVERBS}(?: already| busy| out| up)?(?: there| here| back| early)?(?:{_WHERE})?,? "
    r"(?!being|during|morning|evening|lying|dying|missing|(?:no|some|every|any)thing|\w*(?:charm|lov|car|dar|will)ing)"
    r"(?P<verb>[a-z]{2,}ing)\b(?! and)"
)
_FOR_A_WHILE = (
    "(?:late|early|hungry|thirsty|tipsy|drunk|out of breath|breathless|in (?:an? \\w+|high|excellent|good|no|low) "
    "(?:mood|temper|humou?r|spirits|hurry)|in a (?:hurry|rage|temper)|back(?= ?[,.]| with| from| again)|on (?:his|her) "
    "(?:knees|way))"
)
_ALIVE_TO_IT = Pattern(
    rf"(?:was|is|seemed|looked){_ADVERBS}(?: (?:not|so|very|quite|much|too|most|rather|already|a little))* "
    r"(?:(?:surpris|delight|puzzl|astonish|amaz|startl|annoy|amus|alarm|disappoint|embarrass|vex|shock)ed\b|glad|"
    r"sorry|furious|awake|(?:about|obliged|forced) to (?!be\b|die)|hard at work"
    r"|the (?:first|next) to (?!die|fall|go|be)|"
    r"at (?:the (?:door|gate|wheel|helm|table|window)|breakfast)\b|(?:up|back) (?:early|by|before|at)\b|on \w+ feet)"
    r"|was (?:seen|heard|observed) to (?!be\b|have|die|fall)|(?:weighed|rested|floated) (?:the |an? |his |her |Ⓞ|Ⓢ's )"
    r"(?!whole)"
    r"|was (?:the only one|one of those) (?:who|to) (?!die|per|was|be)|did not (?:raise|lift|take) (?:his|her) \w+ from"
    r"|had just (?!been|died)|(?:was|is) (?:now |already )?(?:busy|in the act of)\b|lay (?:on|in) [^;]*, "
    r"(?:read|smok|listen)ing"
    r"|(?:was|is) half[ -]?way (?:up|down|across|through|to)\b|had (?:him|her|Ⓧ) by the|had (?:breakfast|lunch|supper"
    r"|dinner|tea)\b|had (?:no sooner|hardly|scarcely|barely) \w+ [^;]*\b(?:than|when)\b"
    r"|could (?:not (?:help|but|resist|forbear|refrain|keep|think|get|find|make out|sleep)|(?:hardly |scarcely |just )?"
    r"(?:speak|answer|reply|hear|see|smell|feel))\b|want(?:ed|s) to know"
    r"|(?:lay|lies) (?:down|back|awake|in wait|in hiding)|did (?:the|his|her|as|so)\b|(?:remained|lingered)[^;]*?,? "
    r"(?!l?ying)[a-z]{2,}ing (?:the|an?|his|her|at|to|for)\b|remained \w+ing"
    r"|(?:(?:could|can) be|was|is) (?:heard|seen|found|discovered)(?: [a-z ]{3,30}?,?)? (?!lying|morning|evening"
    r"|floating|hanging|during)\w+ing\b"
    r"|(?:was|is)(?: still| already| now| there)? (?:in|at|on|by|behind|outside|inside|up|down|out in) (?:the|his|her) "
    rf"(?:[a-z-]+ )?{presence.HAUNTS}\b|(?:was|is) (?:still |already |very |rather |so |too )?{_FOR_A_WHILE}\b"
    r"(?! of| to the)|(?:was|is) (?:the|among the) (?:first|last|next) to (?!die|fall|go\b|be\b|perish|succumb)"
    r"|ha[ds] (?:the|his|her) \w+ (?:on|out|ready|open|off|in (?:his|her) hands?)\b"
    r"|had (?:(?:now|meanwhile|by (?:now|then|this time)) (?!been|become|died)|come (?:in|up)\b|been listening)"
    r"|(?:did not|didn't|does not|doesn't) (?:even )?(?:look up|turn round|trouble|bother|hesitate|wait|argue|blink"
    r"|flinch)|(?:would not|wouldn't) (?:hear of|listen|budge|be (?:hurried|persuaded|put off|drawn))|lived up to"
    r"|made no (?:reply|answer|remark)|use[ds] (?:an?|the|his|her) [\w -]{1,24} to\b|rest(?:ed|s) (?:his|her|an?) "
)
_LEADS_ON = Pattern(
    r"(?:did|does|would|could)(?: not|n't)|(?:made|said|gave|had) no|(?:said|heard|saw|felt) nothing|never [^;]*, but"
    r"|(?:wanted|needed|seemed|knew|remained|"
    r"lingered|looked (?:like|as)|liked|hated|meant|preferred|hoped|believed|lived up|did)\b"
    r"|(?:was|is) (?:(?:very|so|rather|still) )?(?:too|not|tired|late|early|hungry|thirsty|cross|angry|wet|"
    r"drunk|silent|ready|there|out|up|in (?:an?|no|high|good|low)|at)\b|had [^;]* and (?:now|was \w+ing)\b"
)
_ONE_OCCASION = Pattern(
    r"\b(?:(?:that|this|next) (?:day|morning|afternoon|evening|night)|now|presently|at once|is \w+ing)\b"
)
_DYING = Pattern(r"\b(?:die|dead|death|buri|kill|ill\b|laid|carried|been\b)")
_AND_THEN = Pattern(rf"(?:,| and| but|; s?he)+{_ADVERBS} (?:(?:was|is)(?: now)? (?=\w+ing))?(?P<verb>[a-z]+)\b")
_RISES_OR_TAKES = Pattern(
    r"\w+ (?:up|in\b(?! the)|into step|asleep|(?:his|her|the|a|Ⓢ's) |Ⓞ|into (?:\w+ ){1,2}\w*chair)"
)
_BODY_PART = Pattern(
    r"'s (?:[a-z]+ )?(?:(?P<sound>voice|laugh|laughter|footsteps|steps?|tread|shout|whistle|cough|knock|head)|hands?|"
    r"pen|needles?|fists?|fingers?|thumb|arms?|elbow|foot|feet|eyes|eyebrows?|brows?|lips?|mouth|jaw|face|cheeks"
    r"|shoulders|boots(?= (?:crunch|clatter|r[ai]ng|thud|creak|scrap|sound)))\b"
)
_LINGERS = inflected("echo fade swim follow stay return show keep take hang fall loll")
_RESPONDS = Pattern(
    r"'s (?:only |sole )?(?:reply|answer|response|retort|next (?:move|words|question|remark)|arrival|entrance) "
    r"(?:was|came|[a-z]+ed)\b"
)
_IN_AN_INSTANT = Pattern(
    r"(?:^before [^,]*\bcould [^,]*|\b(?:an?|another|next) (?:moment|instant|second|flash|trice)|^by (?:noon|now|then"
    r"|evening|nightfall|dusk|this time)),? $"
)
_CITED = Pattern(r"(?:said|says|puts? it|called|calls|told \w+|predicted|foretold|promised|warned)\b ?(?:[,.]|it|$)")
_WRITTEN = Pattern(r"(?:wrote|writes)(?:[,.:]| \"| that| in\b|$)")


class Deed(NamedTuple):
    """`rest` is the sentence from the verb on."""

    verb: str
    rest: str


def find_deed(lead: str, tail: str) -> Deed | None:
    """What the person named between `lead` and `tail` does, whether in the story's present or not."""
    near = lead[-20:] + tail[:20]
    if not near.isascii() and unspaced_count(near):
        return Deed("", tail) if deeds_chinese.acts(lead, tail) else None
    lead, corpse = without_ornaments(lead), bool(_CORPSE.search(lead + tail))
    if presence.is_credited_with_speech(lead, tail):
        return Deed("said", tail)
    if tail.startswith("'"):
        return _of_the_body(lead, tail, corpse)
    if verb := presence.verb_before(lead, tail):
        return _deed(verb, verb + tail, corpse)
    if not corpse and presence.is_shown_active(lead, tail):
        return Deed("", tail)
    deed = _as_subject(lead, tail, corpse) if opens_clause(lead, tail) else None
    return deed or _taken_up(lead, tail, corpse)


def _taken_up(lead: str, tail: str, corpse: bool) -> Deed | None:
    """A deed told of "who", "that", "he" or "she", where that can only be the person named."""
    if tail.startswith(" it was who ") or (tail.startswith(" that ") and lead.endswith("it was ")):
        return _predicate(tail.removeprefix(" that").removeprefix(" it was who"), corpse)
    if tail.startswith((" who ", ", who ")) and presence.is_on_stage(lead, tail):
        return _predicate(tail.partition("who")[2], corpse)
    pronoun = presence.pronoun_for(lead, tail)
    return None if pronoun is None or corpse else _predicate(tail[pronoun:], corpse)


def _of_the_body(lead: str, tail: str, corpse: bool) -> Deed | None:
    """ "Tom's hand shot out" is a deed of Tom's. "Tom's hand fell" could be a corpse's."""
    if _RESPONDS.match(tail):
        return Deed("answered", tail)
    part = _BODY_PART.match(tail)
    if corpse or not part or not opens_clause(lead, tail):
        return None
    deed = _predicate(tail[part.end() :], corpse=not part["sound"])
    remembered = deed and (deed.verb in _LINGERS or deed.rest.startswith(("rose before", "rose up before")))
    return None if remembered else deed


def _as_subject(lead: str, tail: str, corpse: bool) -> Deed | None:
    if _IN_AN_INSTANT.search(lead) and tail.startswith(" had "):
        return _predicate(tail.removeprefix(" had"), corpse)
    deed = _predicate(tail[1:], corpse) if tail.startswith(",") and is_apposed(lead) else None
    deed = deed or _predicate(tail, corpse)
    if not deed and (joint := _COMPANIONS.match(tail)):
        deed = _predicate(tail[joint.end() :], corpse)
    compared = deed and f" {lead}".endswith(" as ") and (_CITED.match(deed.rest) or f" {deed.verb} " in lead)
    return None if compared else deed


def _predicate(tail: str, corpse: bool) -> Deed | None:
    found = _PREDICATE.match(tail)
    # An aside may hold commas of its own, so the verb is sought after each of them.
    while found and tail.startswith(",") and not (_is_finite(found["verb"]) or found["verb"] in _ENDS_ASIDE):
        tail = tail[tail.rindex(",", 0, found.start("verb")) :]
        found = _PREDICATE.match(tail)
    if not found:
        return None
    verb, rest = found["verb"], tail[found.start("verb") :]
    if _ALIVE_TO_IT.match(rest) and not corpse:
        return Deed(verb, rest)
    if busy := _BUSY.match(rest):
        return _deed(busy["verb"], rest, corpse)
    occasion = _ONE_OCCASION.search(rest) and not _DYING.search(rest)
    if occasion and verb in _OF_ANY_TIME:
        return Deed(verb, rest)
    if _LEADS_ON.match(rest) or (occasion and verb in ("was", "had", "has")):
        return _next_deed(rest, corpse)
    return _deed(verb, rest, corpse) if _is_finite(verb) else None


def _is_finite(word: str) -> bool:
    return is_past(word) or is_present(word)


def _deed(verb: str, rest: str, corpse: bool) -> Deed | None:
    if verb in _NO_DEED or _NO_DEED_PHRASE.match(rest) or _WRITTEN.match(rest) or (corpse and verb in _POSTURE):
        return None
    return _next_deed(rest, corpse=True) if verb in _INERT and not _RISES_OR_TAKES.match(rest) else Deed(verb, rest)


def _next_deed(rest: str, corpse: bool) -> Deed | None:
    """For a first verb that a corpse could do too: "Tom did not wait, but ran"."""
    for found in _AND_THEN.finditer(re.split("; (?!s?he )", rest)[0]):
        verb, further = found["verb"], rest[found.start("verb") :]
        acts = is_past(verb) or (verb.endswith("ing") and found[0].endswith(f"s {verb}"))
        if acts and verb not in _NO_DEED | (_POSTURE if corpse else _INERT) and not _NO_DEED_PHRASE.match(further):
            return Deed(verb, rest)
    return None
