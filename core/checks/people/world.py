"""The narration keeps to the bible's world rules."""

import re
from collections.abc import Iterator

from core.checks.patterns import Pattern
from core.checks.people.deeds import find_deed
from core.checks.people.frames import paragraph_is_framed, sentence_is_framed
from core.checks.people.passages import Passage, passages, plain, sides
from core.checks.people.verbs import words
from core.checks.people.world_rules import Ban, bans
from core.checks.reading import Reading
from core.knowledge.tenses import is_past, is_present
from core.story.findings import Finding
from core.story.position import START, Location

_DEPICTED = (
    r"legends?|myths?|fables?|tales?|stor(?:y|ies)|books?|songs?|bestiary|carv\w+|paint(?:ed|ing)s?|embroider\w+|"
    r"statues?|drawings?|sketch\w*|pictures?|woodcuts?|engrav\w+|tapestry|shape[ds]?|toys?|sign|crest|coin|stamped"
    r"|maps?|museum|fossil\w*"
)
_NOT_THERE = Pattern(
    rf"\b(?:{_DEPICTED}|word|(?:was|is) said|rumou?r\w*|believ\w+|(?:heard|spoke|talked|read|told \w+|asked) "
    r"(?:of|about)|long\w* for)\b[^;]*$"
    r"|\b(?:like|than|as|resembl\w+|call(?:ed|ing) (?:\w+ )?\w+|(?:had|has|with) (?:all )?the \w+ of|played(?: at)?"
    r"(?: being)?|(?:last|bones?|skull|skeleton|model|figure"
    r"|image|name|idea|work|want|lack|absence|instead|place)"
    r" of)(?: (?:\w+ as|that of))? (?:(?:an?|the|some|any) )?(?:\w+ )?$|\b(?:wooden|stone|paper|china|clay|tin|brass"
    r"|stuffed) $"
    r"|[没不无像似如][^，。]*$|传说|故事|[画雕绣]"
)
_DENIED = Pattern(
    r"(?:\b(?:no|not|never|nor|neither|none|nobody|nothing|without|would|could(?! (?:hear|see|smell))|might|what"
    r"|any)\b|n't)"
    r"(?:(?!, (?:and|but|when|for) | (?:but|when|until) )[^;])*$"
)
_DEFINITE = Pattern(r"(?:\b(?:the|his|her|their|my|our)|'s) (?:[a-z]+ )?$")
_NO_MORE = Pattern(
    r"\b(?:exist\w*|extinct|myths?|legends?|died out|hearsay|invented|had once|(?:was|were) (?:long )?gone|carved"
    r"|painted"
    r"|embroidered)\b"
    rf"|^ (?:belong\w+ (?:only )?)?(?:in|on|of|from|to) (?:(?:the|an?|his|her) )?(?:[\w']+ )?(?:{_DEPICTED}|slate)\b"
    r"|^ (?:would|might)\b|不存在|传说"
)
_FOLLOWS_A_NOUN = words(
    """and or but that which who whose with in on at to from of into onto over under by for through across against
    behind
    up down out off away was were is are had has he she they i it as when while again aside back high twice once all a
    an
    the some his her its their along past round around home near beside between outside towards before after until so
    could did laden half no"""
)
_FIGURATIVE = Pattern(
    r"(?:flew|flies|flying) (?:into an? |at |to |open"
    r"|(?:up|down) ?(?:the )?(?:stairs|steps|hall|corridor|street|road|path)|"
    r"from the room|out of the (?:room|house)|(?:the|an?|his|her) (?:kite|flag|plane|hawk|falcon))"
    r"|(?:lay|lies|lying) |lied (?:down|awake)"
)
_REGIONS = words("island islands isles valley province county shire region district colony")
_REACH = 300
_PRONOUN = Pattern(r"\b(?:s?he|they|i|we|the (?:\w+ )?(?:man|woman|boy|girl|child|stranger))\b")


def broken_rules(reading: Reading) -> Iterator[Finding]:
    banned = [ban for rule in reading.bible.world_rules for ban in bans(rule)]
    for passage, found in passages(reading, {word: Location(*START, 0) for ban in banned for word in ban.words}):
        for ban in banned:
            if (seen := ban.words.intersection(found)) and (quote := _breach(passage, ban, seen, reading)):
                message = f"This goes against a rule of the world: {ban.rule}"
                yield reading.finding("setting", "warning", passage.place, message, quote, ban.rule)


def _breach(passage: Passage, ban: Ban, seen: frozenset[str], reading: Reading) -> str | None:
    """The first sentence that breaks the ban. People may say what they like, so only the narration counts."""
    pattern = re.compile(rf"(?<![a-z-])(?:{'|'.join(map(re.escape, sorted(seen)))})(?![a-z-])")
    if not pattern.search(passage.text.lower()) or not _applies(passage, ban, reading):
        return None
    for start, end in passage.spans:
        narrated = passage.narrated[start:end]
        for found in pattern.finditer(narrated.lower()):
            lead, tail = narrated[: found.start()][-_REACH:], plain(narrated[found.end() :][:_REACH])
            is_name = narrated[found.start()].isupper() and lead.strip(' "')
            if is_name or _is_absent(plain(lead), tail):
                continue
            shown = _is_done(lead, found[0] + tail, ban, reading) if ban.is_deed else _is_there(tail)
            framed = sentence_is_framed(plain(lead), tail, tail) or paragraph_is_framed(passage, start, ())
            if shown and not framed:
                return passage.text[start:end]
    return None


def _applies(passage: Passage, ban: Ban, reading: Reading) -> bool:
    """A rule for one place holds in the scenes that are set there, or everywhere if the premise sets the book there.

    A scene with no stated place is taken to be on "the island" or in "the valley" that a rule speaks of.
    """
    card = passage.scene.card
    setting = f"{card.location}" if card and card.location else f"{reading.bible.premise} {passage.nearby(3, 0)}"
    return ban.where in setting.lower() or (ban.where in _REGIONS and not (card and card.location))


def _is_absent(lead: str, tail: str) -> bool:
    """Whether it is a likeness, a simile or denied. "Nobody fed the mule" denies only the feeding."""
    return bool(
        _NOT_THERE.search(lead) or _NO_MORE.search(tail) or (_DENIED.search(lead) and not _DEFINITE.search(lead))
    )


def _is_there(tail: str) -> bool:
    """Not if the word only describes another, as in "horse chestnut"."""
    following = re.match(r" ([a-z]+)", tail)
    word = following[1] if following else "and"
    return word in _FOLLOWS_A_NOUN or is_past(word) or is_present(word) or word.endswith(("ing", "ly"))


def _is_done(lead: str, rest: str, ban: Ban, reading: Reading) -> bool:
    """Whether it is a person who does it: birds and hours may fly."""
    people = [found for found in reading.names.mentions(lead) if found.value.type == "Character"]
    before = f"{plain(lead[: people[-1].start])}Ⓢ{plain(lead[people[-1].end :])}" if people else plain(lead)
    if not rest[0].isascii():
        return bool(re.search("[Ⓢ他她我][^，。的]{0,8}$", before))
    if _FIGURATIVE.match(rest) or ban.target not in " ".join(rest.split()[:6]):
        return False
    for first, between in sides(_PRONOUN.sub("Ⓢ", before)):
        own = re.fullmatch(r" (?:(?:was|were|is|then|\w+ly) )*|[^;]*(?:,| and| then) (?:\w+ly )?", between)
        if own and not between.startswith("'") and (find_deed(first, between + rest) or between == " "):
            return True
    return False
