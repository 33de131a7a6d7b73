"""Whether a sentence shows a named person doing or saying something, and does not merely mention them."""

import re
from typing import NamedTuple

from core.checks.people import deeds_chinese
from core.checks.people.verbs import inflected, is_past, is_present, words
from core.knowledge.naming import TITLES
from core.text.words import unspaced_count

SPEAKING = inflected(
    """say ask reply answer whisper mutter murmur shout cry call add snap exclaim remark observe continue demand explain
    insist declare growl rejoin return inquire enquire repeat interrupt protest agree admit tell speak mention warn"""
)
_NO_DEED = inflected(
    """die perish expire succumb drown cease live love like hate adore use own want believe deserve seem remain belong
    haunt lack need hope matter exist mean owe prefer resemble weigh bequeath found predecease survive lie rest float
    rot decay bleed sprawl drift teach know become prove represent dwell linger loom figure possess do"""
) - {"found", "lied"}
_NO_DEED_PHRASE = re.compile(
    r"""passed\ (?:away|on\b(?!\ the)|into|from|out\ of\ (?:this|life))|breathed\ \w+\ last|(?:fell|dropped)\ dead
      | (?:drew|took)\ \w+\ (?:last|final)\ breath|(?:gave|lost|laid\ down|took|ended)\ \w+\ (?:own\ )?life
      | gave\ up\ the\ ghost|met\ \w+\ (?:death|end|fate|maker)|went\ (?:to\ \w+\ (?:grave|death|rest)|down\ with)
      | (?:went|goes)\ (?:un\w+ed|missing)|(?:grew|went|turned)\ (?:cold|stiff|still|limp|up\ dead)|grew\ up
      | look(?:ed|s)\ (?:so\ |almost\ |very\ |\w+ly\ )?(?:peaceful|asleep|as\b|like|young|small|calm|serene|at\ peace)
      | (?:left|leaves)\ (?:behind|no\b|nothing|(?:\w+\ ){0,3}(?:will|widow|debts?|fortune|estate|money|legacy|children
            |sons?|daughters?|wife|pounds|everything|hole|gap|void)\b|(?:her|him|them|me|us|Ⓧ)\ (?:the|an?|his|her|all)\b)
      | (?:built|planted|raised|painted|designed|carved|made|named)\ (?:this|that|these|those|it\b)
      | (?:came|comes|returned|went)\ (?:back\ )?(?:in)?to\ (?:\S+\ )?(?:mind|thoughts|head|memory)|came\ (?:of|from\ an?)\b
      | (?:filled|occupied|entered|crossed|troubled|visited)\ \S+\ (?:mind|thoughts|dreams|sleep)
      | (?:slept|sleeps)\ (?:in\ peace|for\ ?ever|with\ \w+\ fathers|beneath|under\ the)
      | (?:kept|said|made|gave|felt|saw|heard|spoke|told|answered|moved)\ (?:no|nothing)\b|stayed\ dead
      | (?:killed|murdered|buried|drowned|shot|hanged|stabbed|poisoned|wrapped|laid|mourned|avenged)
            (?:\ (?:by|in|at|on|out|himself|herself|and)\b|[,.;!?]|$)
      | \w+ed\ by\b(?!\ the\ (?:door|window|fire|gate))""",
    re.VERBOSE,
)
_POSTURE = inflected(
    """sit stand go come roll slide swing fall drop look stare gaze smile grin wear hold hang sink slump sleep lean
    arrive travel return ride leave wait face clutch slip topple crumple collapse tumble pitch land hit join appear"""
)
_INERT = inflected("hang sink slump sleep fall topple crumple collapse")
_CORPSE = re.compile(
    r"\b(?:coffin|casket|bier|shroud|hearse|corpse|lifeless|sightless|unseeing|gibbet|gallows|slab|morgue|sailcloth|"
    r"stretcher|pyre|in death|in state|in(?:to)? (?:the|his|her) (?:ground|earth|grave|tomb)|(?:stone|quite|,) dead|"
    r"(?:stiff|cold) and (?:cold|stiff|still)|dead eyes|glassy|glazed)"
)

_ADVERBS = (
    r"(?: (?:then|now|only|just|merely|soon|again|also|too|himself|herself|alone|at (?:once|last|length)|first|next|"
    r"once (?:more|again)|still|even|thereupon|meanwhile|however|therefore|half|all but|[a-z]{3,}ly))*"
)
_PREPOSITION = (
    "of|for|to|with|without|beside|behind|near|by|in|on|at|from|about|over|under|upon|like|than|against|toward|"
    "towards|into|between|among|around|round|past|after|before|since|beneath|above|below|across|through|inside|outside"
)
_ROLE = "|".join([*TITLES, "poor|dear|good|big|son|daughter|wife|husband|cousin|friend|nephew|niece|neighbou?r"])
_ORNAMENTS = re.compile(rf"(?:\b(?:the|his|her|my|our|their) |Ⓧ's )?(?:\b(?:{_ROLE})\.? )*$")
_COMPANIONS = re.compile(r"(?:, Ⓧ)*,? and (?:(?:the|his|her|mrs?\.|miss) )?(?:Ⓧ|[a-z]+)(?: both| together)?")
_ASIDE = r"(?:, [^;\"]{1,120}?,| ?— ?[^—]{1,120}— ?| \([^)]{1,80}\))??"
_PREDICATE = re.compile(rf"{_ASIDE}{_ADVERBS} ?\b(?P<verb>[a-z]+)\b(?!['-])")
_NEW_SUBJECT = words("i he she it we they you there")
_AND_THEN = re.compile(rf"(?:,| and| but)+{_ADVERBS} (?P<verb>[a-z]+)\b")
_BUSY = re.compile(
    rf"(?:was|is|were|are){_ADVERBS}(?: already| there| busy)?,? "
    r"(?:(?!being|lying|dying|missing|nothing|something|everything)(?P<verb>[a-z]{2,}ing)\b(?![.,]| and)"
    r"|the (?:first|last|next) to (?!die|fall|go|be)|at (?:the (?:door|gate|wheel|helm|table|window)|breakfast)\b)"
    r"|had (?:breakfast|lunch|supper|dinner|tea)\b"
)
_CLAUSE_START = re.compile(
    r"(?:^|[,;:—\"(]|\b(?:and|but|then|as|when|while|whilst|until|till|so|yet|whereupon|before|after|because)\b) ?"
)
_OPENING_PHRASE = re.compile(
    rf"(?:(?:{_PREPOSITION}|during|within|halfway|half|all|early|late|every|[a-z]+ing)\b(?: [\w'ⓍⓈ-]+){{1,7}}"
    r"|(?:[\w'-]+ ){0,4}(?:later|afterwards?|morning|afternoon|evening|night|day|moment|instant|time|week|[a-z]+ly)"
    r"|now|soon|here|there|next|again|still|thus|even|only|just|meanwhile|once more|once again|outside|inside|upstairs"
    r"|downstairs|today|tonight|together|nevertheless|however|thereupon|out|up|down) $"
)
_TAKES_THE_NAME = re.compile(
    rf"\b(?:{_PREPOSITION}|that|which|whom?|what|where|how|why|if|unless|whether|the|an?|late|dead|no|[a-z]+ing) $"
    r"|\b(?:that|which|whom?|what|where|how|why|if|was|were|had)\b(?! (?:very |same )?(?:morning|afternoon|evening|"
    r"night|day|moment|instant|point)| $)|\bthe (?:last |first |same )?(?:day|night|morning|evening|time|way) $"
)
_TIME_PHRASE = re.compile(r"\b(?:morning|evening|building|landing|meeting|clearing|warning|after (?:this|that)) $")
_OBJECT_OF = re.compile(r"\b(?:of|between|for|buried|mourned|both of) (?:[a-z]+\.? )?Ⓧ,? and $|\bof [^,;]{1,30}, $")
_APPOSED = re.compile(r"(?:.*[,;] )?(?:the|his|her|my|their|Ⓧ's) (?:[\w'-]+ ){0,2}[\w-]+, ")
_MAIN_CLAUSE_FOLLOWS = re.compile(r"[^,;\"]*, (?:s?he|they|i|we|Ⓧ) ")
_INVERTED = re.compile(
    r"(?:\",? ?|^|\b(?:in|out|up|down|then|next|along|there|here|so|thus) |^(?:in|into|at|on|behind|beside|through) "
    r"[^,;]{1,40} (?=came|stood|sat|walked|strode|stepped))(?P<verb>[a-z]+)(?: in| out| back| on| up)? $"
)
_TAG = re.compile(r"\",? ?(?P<verb>[a-z]+)(?: in| out| back| on| up)? $")
_WATCHED = re.compile(r"\b(?:watche[ds]|saw|sees|heard|hears|found|finds|noticed|spotted|caught sight of) $")
_SEEN_TO = re.compile(
    r" (?:(?!being|lying|dying|floating|hanging|swinging|during)[a-z]{2,}ing|come|go|walk|run|open|enter|cross|climb|"
    r"pour|laugh|say|call|shout|sing|take|pick|step|leave|light|whistle|speak|ride|lift|close|eat|drink)\b"
)
_MEETS = re.compile(
    r"\b(?:(?:dined|danced|argued|quarrell?ed|chatted|breakfasted|lunched|shook hands|played \w+) with|(?:was|were) "
    r"(?:\w+ly )?(?:greeted|joined|interrupted|met|answered|opened|welcomed|accosted|hailed|let in)(?: at the \w+)? by) $"
)
_VOICE = re.compile(
    rf"'s (?:\w+ )?(?:voice|laugh|footsteps|hand|fist|fingers){_ADVERBS} (?:came|rang|cut|called|boomed|broke|rose|"
    r"said|answered|sounded|closed|tightened|shot|gripped|slammed|drummed|reached|seized|crunched)\b"
)
_CITED = re.compile(
    r"(?:said|says|put it|puts it|called|calls|told \w+|predicted|foretold|promised|warned)\b ?(?:[,.]|it|$)"
)


class Deed(NamedTuple):
    """`rest` is the sentence from the verb on."""

    verb: str
    rest: str


def find_deed(lead: str, tail: str) -> Deed | None:
    """What the person named between `lead` and `tail` does, whether in the story's present or not."""
    if unspaced_count(lead[-20:] + tail[:20]):
        return Deed("", tail) if deeds_chinese.acts(lead, tail) else None
    ornaments = _ORNAMENTS.search(lead, max(0, len(lead) - 50))
    lead, corpse = lead[: ornaments.start() if ornaments else None], bool(_CORPSE.search(lead + tail))
    if tail.startswith("'"):
        speaks = lead.endswith('" came ') and tail.startswith("'s voice")
        return Deed("said", tail) if speaks or (_VOICE.match(tail) and _opens_clause(lead, tail)) else None
    if (inverted := _INVERTED.search(lead[-80:].rjust(min(len(lead), 81), "#"))) and _is_inverted(inverted, lead):
        return _deed(inverted["verb"], inverted["verb"] + tail, corpse)
    if _WATCHED.search(lead[-20:]) and _SEEN_TO.match(tail) and not corpse:
        return Deed("", tail)
    if _MEETS.search(lead[-50:]):
        return Deed("", tail)
    if tail.startswith((" who ", ", who ")) and (lead.endswith("it was ") or _is_addressed(lead)):
        return _predicate(tail.partition("who")[2], corpse)
    if not _opens_clause(lead, tail):
        return None
    if lead.endswith(", ") and tail.startswith((", and ", ", but ")):
        return None
    deed = _predicate(tail.removeprefix(",") if _APPOSED.fullmatch(lead) else tail, corpse) or _predicate(tail, corpse)
    if not deed and (joint := _COMPANIONS.match(tail)):
        deed = _predicate(tail[joint.end() :], corpse)
    return None if deed and re.search(r"\bas $", lead[-4:]) and _CITED.match(deed.rest) else deed


def _is_inverted(found: re.Match[str], lead: str) -> bool:
    """In `“Go,” said Tom` and "In came Tom" the verb is his. In "and then buried Tom" it is not."""
    verb = found["verb"]
    if _TAG.search(lead[-30:]):
        return is_past(verb) or is_present(verb)
    return verb in words("said says cried came comes stood stands sat walked strode stepped rushed ran spoke burst")


def _is_addressed(lead: str) -> bool:
    return bool(re.search(r"\b(?:turned to|looked at|handed \w+(?: \w+)? to|met|greeted|came|nodded to|asked) $", lead))


def _opens_clause(lead: str, tail: str) -> bool:
    """Whether the name can be a clause's subject, and is no object, nor inside a relative or reported clause."""
    start = [*_CLAUSE_START.finditer(lead)][-1]
    opening = lead[start.end() :]
    if not opening:
        looks_back = start[0].strip() in ("before", "after", "because", "until", "till") and _looks_back(lead, tail)
        return not looks_back and not _OBJECT_OF.search(lead[-50:])
    if start[0].strip() in ("before", "after"):
        opening = lead[start.start() :]
    if not _OPENING_PHRASE.match(opening) or (_TAKES_THE_NAME.search(opening) and not _TIME_PHRASE.search(opening)):
        return False
    has_verb = any(is_past(word) and before not in ("the", "a") for before, word in _pairs(opening))
    return not has_verb and not _MAIN_CLAUSE_FOLLOWS.match(tail)


def _looks_back(lead: str, tail: str) -> bool:
    """A clause like "before Tom came" may be of any time at all, but "they waited until Tom came" is now."""
    return not lead.endswith(("until ", "till ")) or tail.startswith((" left", " went", " fell"))


def _pairs(text: str) -> list[tuple[str, str]]:
    found = text.split()
    return list(zip(["", *found], found, strict=False))


def _predicate(tail: str, corpse: bool) -> Deed | None:
    found = _PREDICATE.match(tail)
    # An aside may hold commas of its own, so the verb is sought after each of them.
    while found and tail.startswith(",") and not _is_finite(found["verb"]) and found["verb"] not in _NEW_SUBJECT:
        tail = tail[tail.rindex(",", 0, found.start("verb")) :]
        found = _PREDICATE.match(tail)
    if not found:
        return None
    rest = tail[found.start("verb") :]
    if busy := _BUSY.match(rest):
        return _deed(busy["verb"], rest, corpse) if busy["verb"] else Deed(found["verb"], rest)
    verb = found["verb"]
    return _deed(verb, rest, corpse) if is_past(verb) or is_present(verb) else None


def _is_finite(word: str) -> bool:
    return is_past(word) or is_present(word) or word in words("was is were are had has would could might should will")


def _deed(verb: str, rest: str, corpse: bool) -> Deed | None:
    if verb in _NO_DEED or _NO_DEED_PHRASE.match(rest):
        return None
    if verb in _POSTURE and corpse:
        return None
    if verb in _INERT and not re.match(
        r"\w+ (?:up|into step|(?:his|her|the|a) |into (?:a|the|his|her) \w*chair)", rest
    ):
        following = (found["verb"] for found in _AND_THEN.finditer(rest))
        lively = (each for each in following if is_past(each) and each not in _NO_DEED | _POSTURE)
        return next((Deed(each, rest) for each in lively), None)
    return Deed(verb, rest)
