"""The language that phrasings are written in.

A phrasing is a pattern for a sentence in lower case, in which the subject's name or pronoun is replaced by Ⓢ, the
target's by Ⓞ, and any other known name by Ⓧ. One for a value captures it as `value`. Every repeat that can span
words is bounded, so that a long sentence stays cheap.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from core.knowledge.phrasings.wordings import Wordings
from core.knowledge.values import CHINESE_TRADES, COLOUR
from core.text.numerals import NUMBER

SUBJECT, TARGET, OTHER = "Ⓢ", "Ⓞ", "Ⓧ"

DENYING = (
    r"\b(?:not|never|no(?! doubt| more\b)|nor|neither|nobody|none(?! other)|cannot|almost|nearly|hardly|scarcely|"
    r"all but)\b|n't|没|不(?![久幸料想禁觉过慎治得止及支愈]|小心)|未|并非|差点|险些|几乎"
)
MODAL = (
    r"\b(?:would|could|might|(?<!of )(?<!in )may|should|must|shall|ought|(?<!'s )(?<!the )will)\b|'d\b"
    r"(?! been| \w+ed\b)|'ll\b|想(?![起到])|(?<![主重只])要|(?<![一机社悼])会|快|欲|愿|必|可(?![是怜惜])"
)
SUPPOSING = (
    r"\b(?:if|unless|whether|lest|as though|in case|provided|suppos(?:e|ing)|wish(?:ed|es|ing)?|hop(?:e|ed|es|ing)|"
    r"pray(?:ed|s|ing)|want(?:ed|s|ing)|fear(?:ed|s|ing)|afraid|dread(?:ed|s|ing)|dream\w*|nightmares?|imagin\w+|"
    r"pictur(?:ed|ing)|fantas\w+|pretend\w*|plann\w+|plott\w+|intend\w*|threaten\w*|promis\w+|den(?:y|ied|ies)|"
    r"doubted|lied|a lie|untrue|false\w*|mistaken\w*|wrongly|wonder(?:ed|s|ing))\b"
    r"|如果|假如|要是|倘|若|万一|只要|除非|即使|就算|希望|但愿|恨不得|巴不得|梦|以为|怕|担心|恐|假装|诈|仿佛|好像|打算|"
    r"想象|是否"
)
UNREAL = re.compile(f"{DENYING}|{MODAL}|{SUPPOSING}")
"""Before a statement, these can make it a denial, a wish or a supposition."""

_ADVERB = (
    r"(?:had|has|have|was(?= \w+ing)|then|now|still|soon|also|too|already|always|just|never|not|long|since|later|both|"
    r"first|once more|at last|at once|herself|himself|myself|[a-z]{3,12}ly)"
)
_FUNCTION_WORD = r"(?:and|or|but|of|to|for|with|from|at|in|into|on|by|as|that|about|like|than|was|were|the|an?|no)\b"
_TIMES = (
    "later|ago|afterwards?|last|meanwhile|today|tonight|yesterday|tomorrow|night|morning|evening|afternoon|dawn|dusk|"
    "noon|midnight|[a-z]*day|week|fortnight|month|year|hour|moment|time|spring|summer|autumn|winter|sunrise|sunset|"
    "daybreak|nightfall|minutes|hours|days|weeks|christmas|easter|midsummer|michaelmas|harvest|"
    "january|february|march|april|may|june|july|august|september|october|november|december|o'clock|end"
)
_BASIC_COLOUR = "(?:gr[ae]y|blue|green|brown|black|blonde?|gold(?:en)?|red|white|silver|hazel|amber|violet|dark)"
_END = r" ?[,.;:!—)\"]|$| (?:and|but|when|that|now|then|at|in|on|by|before|after|within|as|with|who)\b"
_BLOT = "░"
_PARTS = {
    # The subject of a clause, with any aside and adverbs. `Phrasing.find` checks what comes before it.
    "<S>": (
        r"(?P<subject>Ⓢ)(?: and (?:Ⓧ|Ⓢ's [a-z]+)|(?P<relative>, who))??"
        rf"(?P<aside>, [^;Ⓞ\"]{{1,80}}?,| ?—[^—Ⓞ]{{1,80}}— ?| \([^)]{{1,60}}\)|(?<=, Ⓢ),)??(?: ?{_ADVERB}){{0,3}} ?"
    ),
    # An earlier verb of the same subject: "Ⓢ stumbled on the stair and".
    "<and>": (
        r"(?P<gap>(?<= )(?:(?!\b(?:and|as|that|while|when|which|who|until|how|where|saw|watched|heard|felt)\b)"
        rf"[^,;:.\"—]){{2,70}}?(?:, [a-z]+ed\b[^,;.\"]{{0,30}}?)?,? (?:and|but|then)(?: {_ADVERB}){{0,2}} )??"
    ),
    "<is>": rf"(?:was|is|am|were|are|been|'s been)(?: (?:{_ADVERB}|only|quite|indeed|by then|in fact)){{0,2}} ",
    # Not in the pluperfect: where someone had lived is not where they are.
    "<now>": r"(?<!had )",
    "<a>": rf"(?:(?:the|an?|his|her|my|their|that|this|[ⓈⓍ]'s) (?:(?!{_FUNCTION_WORD})[a-z'-]+ ){{0,3}}?)?",
    "<words>": rf"(?:(?!{_FUNCTION_WORD})[a-z-]+,? (?:and )?){{0,3}}?",
    "<W>": f"{_BLOT}+",
    "<O>": r"Ⓞ(?!'s|的)",
    "<own>": r"(?:(?:own|eld\w+|old\w*|young\w*|little|twin|only|new|late|dead|big|baby|kid|dear|beloved|widowed|"
    r"elderly|infant|first|second|third|estranged|favou?rite|[a-z-]+-year-old) ){0,3}",
    "<colour>": rf"(?:[a-z]{{3,10}}-|(?:pale|light|dark|deep|bright) )?(?P<value>{COLOUR}(?:-{_BASIC_COLOUR})?)"
    "(?![a-z])",
    "<colours>": rf"{_BASIC_COLOUR}\b",
    "<number>": rf"(?P<value>{NUMBER})",
    "<end>": f"(?={_END})",
    "<pause>": r"(?= ?[,.;:!—)]|$)",
    # What follows "dead" and "buried" when they are meant literally, and a noun when no other noun does.
    "<dead>": (
        r"(?<!for dead)(?<! as dead)(?! (?:on|in|to|against|upon) (?:Ⓢ's (?:feet|tracks)|the (?:water|eyes|world|idea"
        r"|plan)|earnest|time|target"
        r"|Ⓧ|them)| with (?:fatigue|cold|sleep|fright|weariness|hunger|tiredness)| and (?:dull|gr[ae]y|listless))"
        rf"(?={_END}| (?:for|of|from|upon|across|beside|among|under|where|outside|inside|beneath|behind|ere|without"
        r"|near|while|long|too|until|till|already|these|since|(?:an?|[a-z]+) (?:year|month|week|day|hour|minute)s?"
        r"|(?:the )?next)\b)"
    ),
    "<buried>": (
        rf"(?= ?[,.;:!—)]|$| (?:(?!until |till |for |all )[a-z]+ ){{0,4}}(?:{_TIMES})\b(?<!years)| (?:beside|next to"
        r"|alongside|where|without|before|on|at (?!the bottom)|two|three|there|with (?:Ⓢ's|full|all|military)"
        r"|at (?:sea|the (?:\w+ )?(?:expense|cost)))\b"
        r"| (?:in|at|behind|on|under|beneath|by|among|near) (?:[a-zⓈⓍ'.-]+ ){0,4}(?:[a-z]*yard|cemetery|vault|crypt"
        r"|grave"
        r"|tomb|chapel|church|ground|earth|clay|plot|hill|hillside|yew|oak|elm|willow|tree|cairn|stone|wall|orchard"
        r"|rain|shore|island|ridge|field|people|corner)s?\b)"
    ),
    "<noun>": (
        rf"(?={_END}| [ⓈⓍ]| (?:the|an?|all|there|it|[a-z]+ed|was|were|had|is|came|took|left|lay|stood|fell|shook"
        r"|brought|made|put|drew|threw|cast|went|into|to|from|out|down|up|under|for|hit|set|[a-z]+ly)\b)"
        r"(?!(?<=grave)(?:,| and)? (?!and|but|was|which|where)[a-z]+ (?:face|eyes?|voice|manner|look|smile|way|tone))"
    ),
    "<place>": rf"(?={_END}| (?:above|behind|beside|beyond|under|near|outside|where|among|next|the|two|three)\b)",
    "<which>": r"(?:[^;ⓈⓍ]{0,50} it|, [^,]{1,50},)?(?:,? (?:had|that|which|at last|soon|[a-z]+ly)){0,2}",
    "<faltered>": r"(?:(?: [a-z]+(?:ed|ght),?){1,3} and(?: then)?)?",
    "<others>": r"(?: (?:Ⓧ|the [a-z]+) and)?",
    "<anything>": r"[^.ⓍⓄ]{0,80}?",
    "<passive>": r" (?:was|were|is|had been)(?: [a-z]+ly| later| then| at last)?",
    # Chinese: the rest of a clause, a few characters of it, and a subject with any earlier clause of its own.
    "<句>": r"[^，。；：！？Ⓧ\"]{0,12}?",
    "<字>": r"[^，。；：！？、ⓈⓄⓍ\"]{0,6}?",
    "<主>": (
        r"(?<![^，。；：！\"时后天年夜晚日早久午晨是但而来见和与说果若道到为弟哥姐妹子儿亲])Ⓢ(?![的之])"
        r"(?P<gap>(?:(?!一[匹只条个头位名群])[^，。；：！？ⓍⓄ\"见看听闻知]){0,14}，)??"
    ),
    "<色>": rf"(?P<value>{COLOUR})",
    "<业>": rf"(?P<value>{CHINESE_TRADES})",
}
_LINKS = (
    "and|but|or|so|yet|that|when|whenever|while|after|before|since|until|till|because|as|if|unless|whether|though|"
    "although|where|how|why|then|now|once|thus|soon|still|even|only|here|there|perhaps|maybe|[a-z]{3,}ly"
)
_THINKS = "knew|learned|reali[sz]ed|said|heard|thought|believed|wished|hoped|feared|dreamed"
_ROLES = "mother|father|brother|sister|son|daughter|wife|husband|uncle|aunt|cousin|friend"
_CLAUSE_START = re.compile(
    r"(?:^|[,;:—(\"] ?|, for |\bthis one "
    r"|^(?:when|as|before|after|by the time) [a-z' ]{1,30} (?:came|broke|fell|rose|arrived|struck|ended|out|over|done) "
    rf"|(?<!of Ⓧ )(?<!one )(?<!body )(?<!all )\b(?:{_LINKS})\b |\b(?:{_TIMES}|{_THINKS}|{_ROLES}) "
    r"|(?:^|\band |\bbut |; )(?:in|on|at|by|with|behind|under|without|after|before|during|within|towards?|about"
    r"|somewhere|shortly|just) (?:[a-z\d'Ⓧ-]+ ){0,7}"
    rf"(?!{_FUNCTION_WORD}|(?:near|beside|behind|[a-z]+(?:ing|ed)) )[a-z\dⓍ-]+ )$"
)
_IDIOMS = {
    r"(?:did not|didn't) survive": "died",
    r"(?:never|not) stopped (?:lov|ador)ing": "loved",
    r"not (?:found|discovered) (?:un)?till?": "found at",
    r"greenest": "most green",
    r"bluest": "most blue",
    r"brownest": "most brown",
    r"blackest": "most black",
    r"reddest": "most red",
    r"gr[ae]yest": "most grey",
    r"(?:never|not) stopped hating": "hated",
    r"had never (?:been|looked|seemed) (?:so|more)": "was",
    r"(?:could not|couldn't) (?:stand|abide)": "disliked",
}
_ORDINALS = {"first": "one", "second": "two", "third": "three", "fifth": "five", "eighth": "eight", "ninth": "nine"}
_ORDINALS |= {"twelfth": "twelve", "ieth": "y"}
_BIRTHDAY = re.compile(rf"(?:{'|'.join(_ORDINALS)}|th)(?= birthday)")
_IDIOM = re.compile("|".join(f"({idiom})" for idiom in _IDIOMS))
_LOOK_BACK = 80


@dataclass(frozen=True)
class Phrasing:
    """One way to state a relation.

    One that is `given` takes the fact for granted, so that it holds under a denial or a wish: "she never met his
    brother Tom". One that is `claimed` is too loose for rules alone, and only bears out a model's claim. `value` is the
    value that it states, if it captures none. One with `cues` is compiled and tried only for a sentence that has one.
    One with `wordings` finds any of those; if it has a `source` too, that is their frame, and `<W>` their place.
    `holds` is a further test of a match. One such as "she was gone" says too little alone, and needs what `beside`
    looks for in the sentences around it. A denial that is part of the wording, as in "never woke", is captured as
    `denial`.
    """

    source: str = ""
    given: bool = False
    claimed: bool = False
    value: str | None = None
    cues: tuple[str, ...] = ()
    wordings: Wordings | None = None
    holds: Callable[[re.Match[str]], bool] | None = None
    beside: Callable[[str], bool] | None = None

    def find(self, masked: str) -> Iterator[re.Match[str]]:
        """In "the man who raised Ⓢ died", Ⓢ is not the one who does."""
        if self.cues and not any(cue in masked for cue in self.cues):
            return
        for match in self._matches(masked):
            if _has_its_subject(match) and (self.holds is None or self.holds(match)):
                yield match

    def _matches(self, masked: str) -> Iterator[re.Match[str]]:
        if not self.wordings:
            yield from compiled(self.source).finditer(masked)
            return
        for source in self.wordings.sources(masked):
            for found in compiled(source).finditer(masked):
                if not self.source:
                    yield found
                else:
                    blotted = masked[: found.start()] + _BLOT * len(found[0]) + masked[found.end() :]
                    yield from compiled(self.source).finditer(blotted)


@cache
def compiled(source: str) -> re.Pattern[str]:
    """On first use, since a book needs few of the patterns and they are slow to compile."""
    return re.compile(re.sub(r"(?<!P)<\w+>", lambda part: _PARTS[part[0]], source))


def _has_its_subject(match: re.Match[str]) -> bool:
    start, parts = match.start(), match.groupdict()
    if parts.get("subject") is None or parts["relative"]:
        return True
    return bool(_CLAUSE_START.search(match.string, max(0, start - _LOOK_BACK), start))


def any_of(listing: str) -> str:
    """A pattern for any of a list of wordings, which are parted by a comma and a space. Write "\\," for a comma in one.

    A line break within a wording is ignored, with the space around it.
    """
    wordings = re.split(r"(?<!\\),\s+", listing.strip())
    return "(?:" + "|".join(re.sub(r"\s*\n\s*", "", wording) for wording in wordings) + ")"


def stated(*sources: str, value: str | None = None) -> list[Phrasing]:
    return [Phrasing(source, value=value) for source in sources]


def given(*sources: str, value: str | None = None) -> list[Phrasing]:
    return [Phrasing(source, given=True, value=value) for source in sources]


def claimed(*sources: str, value: str | None = None) -> list[Phrasing]:
    return [Phrasing(source, claimed=True, value=value) for source in sources]


def cued(cues: str, phrasings: list[Phrasing]) -> list[Phrasing]:
    """`cues` are separated by "|". To compile a phrasing costs far more than to look for them."""
    return [replace(phrasing, cues=tuple(cues.split("|"))) for phrasing in phrasings]


def without_idioms(masked: str) -> str:
    """With plain words for the negatives that affirm, as "did not survive" does, for "bluest" and for ordinals."""
    plain = list(_IDIOMS.values())
    masked = _BIRTHDAY.sub(lambda ordinal: _ORDINALS.get(ordinal[0], ""), masked) if "birthday" in masked else masked
    return _IDIOM.sub(lambda idiom: plain[(idiom.lastindex or 1) - 1], masked)
