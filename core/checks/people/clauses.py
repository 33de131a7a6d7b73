"""Where a name stands in an English sentence. `lead` is the text before it, and `tail` the text after."""

from itertools import pairwise

from core.checks.patterns import Pattern
from core.knowledge.naming import TITLES
from core.knowledge.tenses import is_past

_PREPOSITION = (
    "of|for|to|with|without|beside|behind|near|by|in|on|at|from|about|over|under|upon|like|than|against|toward|"
    "towards|into|between|among|around|round|past|after|before|since|beneath|above|below|across|through|inside|outside"
)
_ROLE = "|".join([*TITLES, "poor|dear|good|big|son|daughter|wife|husband|cousin|friend|nephew|niece|neighbou?r"])
_ORNAMENTS = Pattern(rf"(?:\b(?:the|his|her|my|our|their) |Ⓧ's )?(?:\b(?:{_ROLE})\.? )*$")
_CLAUSE_START = Pattern(
    r"(?:^|[,;:—\"(]|\b(?:and|but|then|as|when|while|whilst|until|till|so|yet|whereupon|nor|though|although|whereas"
    r"|before|after|because)\b) ?"
)
_IN_THE_SAME_MOMENT = Pattern(
    r"(?:\b(?:so|such) (?:[\w-]+ ){0,3}[\w-]+,? that|\b(?:then|now|moment|time|here|there) that|\bwith which|"
    r"\b(?:noticed|observed|saw) that|(?:^|[;,] )for|no sooner [^;]+ than|\b(?:moment|minutes?|seconds?|twice|silence"
    r"|pause)(?: \w+){0,2} before|\bit was (?:[\w-]+ ){1,4}before"
    r"|\b(?:had not|hadn't|had hardly|had scarcely|had barely|could) [^,;]{1,50} before) $"
)
_OPENING_PHRASE = Pattern(
    r"(?:(?:here|there|now|soon|just|only|even|far|high|right|somewhere) )?"
    rf"(?:(?:{_PREPOSITION}|during|within|halfway|half|all|early|late|along|down|up|out|despite|[a-z]+ing)\b"
    r"(?: [\w'ⓍⓈ-]+){1,9}"
    r"|(?:[\w'-]+ ){0,4}(?:later|afterwards?|morning|afternoon|evening|night|day|moment|instant|time|week|[a-z]+ly)"
    r"|now|soon|here|there|next|again|still|thus|even|only|just|meanwhile|once more|once again|outside|inside|upstairs"
    r"|downstairs|today|tonight|together|nevertheless|however|thereupon|out|up|down|twice|first|instead|both"
    r"|(?:at|for) (?:last|length|once|first)|somehow|perhaps|of course|in fact|sure enough|all the same|later on"
    r"|neither) $"
)
_WHEREABOUTS = Pattern(
    r"\b(?:overhead|indoors|outdoors|nearby|away|off|ahead|next door|done|aside|enough|thereafter) $"
)
_TAKES_THE_NAME = Pattern(
    rf"\b(?:{_PREPOSITION}|that|which|whom?|what|where|how|why|if|unless|whether|the|an?|late|dead|no|[a-z]+ing) $"
    r"|\b(?:which|whom?|what|where|how|why|if|was|were|had)\b"
    r"|^the (?:last |first |same )?(?:day|night|morning|evening|time) $|\bthe (?:way|day|night|last time) $"
)
_IS_A_NOUN = Pattern(r"(?:\b(?:morning|evening)|\bthe [a-z]+ing|^(?:after|at|with|upon) (?:this|that)) $")
_WHOLE_CLAUSE = Pattern(
    r"(?:[a-z]+ |.*[,;] |.* and )?(?:as soon as|as|when|while|by the time(?: that)?) (?:they|we|s?he|i|it|Ⓧ"
    r"|the [a-z]+) (?:(?!(?:that|which|whom?|what|how|where|said|thought|knew|heard|and|but)\b)[\w'-]+ ){1,7}"
    r"(?<!day )(?<!way )"
)
_ENDS_IN_A_PREPOSITION = Pattern(rf"\b(?:{_PREPOSITION}) $")
_DETERMINERS = ("the", "a", "some", "much", "little", "his", "her")
_LISTED = Pattern(r"\b(?:of|between|for|buried|mourned) (?:[a-z]+\.? )?Ⓧ,? and $")
_OF_SOMEONE = Pattern(r"\bof [^,;]{1,30}, $")
_APPOSED = Pattern(r"(?:.*[,;] )?(?:the|his|her|my|their|Ⓧ's) (?:[\w'-]+ ){0,2}[\w-]+, ")
_MAIN_CLAUSE_FOLLOWS = Pattern(r" \w+(?: (?!and\b|but\b|as\b|when\b)[\wⓍ']+){0,3}, (?:s?he|they|i|we|Ⓧ) ")


def without_ornaments(lead: str) -> str:
    """Without the words that belong to the name, as in "her brother Tom" and "poor old Tom"."""
    ornaments = _ORNAMENTS.search(lead, max(0, len(lead) - 50))
    return lead[: ornaments.start()] if ornaments else lead


def is_apposed(lead: str) -> bool:
    """As in "The pilot, Tom, came in"."""
    return bool(_APPOSED.fullmatch(lead))


def opens_clause(lead: str, tail: str) -> bool:
    """Whether the name can be a clause's subject, and is no object, nor inside a relative or reported clause."""
    if _IN_THE_SAME_MOMENT.search(lead):
        return not lead.endswith("for ") or not tail.startswith(",")
    start = [*_CLAUSE_START.finditer(lead)][-1]
    joint, opening = start[0].strip(), lead[start.end() :]
    if not opening:
        if tail.startswith(",") and joint == ",":
            return not tail.startswith((", and ", ", but ")) and not _OF_SOMEONE.search(lead)
        # "Before Tom came" may be of any time at all.
        return joint not in ("before", "after") and not _LISTED.search(lead[-50:])
    if _WHOLE_CLAUSE.fullmatch(lead) and not _ENDS_IN_A_PREPOSITION.search(lead):
        return not _MAIN_CLAUSE_FOLLOWS.match(tail)
    if joint in ("before", "after"):
        opening = lead[start.start() :]
    fronted = _OPENING_PHRASE.match(opening) or _WHEREABOUTS.search(opening)
    if not fronted or (_TAKES_THE_NAME.search(opening) and not _IS_A_NOUN.search(opening)):
        return False
    has_verb = any(is_past(word) and before not in _DETERMINERS for before, word in pairwise(["", *opening.split()]))
    return not has_verb and not _MAIN_CLAUSE_FOLLOWS.match(tail)
