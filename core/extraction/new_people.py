"""Find new people in an edited scene without a model. A person has a title, or does what only people do."""

import re

from core.knowledge.name_forms import TITLES

_VERBS = (
    "said|says|asked|asks|replied|answered|whispered|muttered|murmured|shouted|cried|called|added|exclaimed|"
    "smiled|laughed|nodded|shrugged|sighed|frowned|grinned|wept|knelt|walked|sat|thought|died|dies|"
    "pocketed|bought|stole|married|loved|hated|knew|glanced|stared|kissed|wondered|remembered|picked up"
)
_COMMON = """
    a above across after afterwards again against all almost already although always among an and another anybody
    anyone anything are around as at because before behind below beside between beyond both but by could dear death
    december despite did do down downstairs during each either even ever every everybody everyone everything
    everywhere fear february finally fire first for friday from god had has he her here his hope how however i if in
    inside instead into is it its january just last later laughter life light like love many maybe meanwhile men
    monday most much music my narrator neither never next night no nobody none not nothing november now nowhere
    october of off oh on once one only or others our out outside over people perhaps poor rain saturday september
    several she silence since so some somebody someone something sometimes somewhere soon still such suddenly sunday
    that the their then there therefore these they this those though three through thursday thus time to today
    together tomorrow tonight tuesday two under unknown until up upstairs was we wednesday well were what whatever
    when where which while who whoever whom whose why will wind with within without women would yes yesterday yet you
    your
"""
_NOT_NAMES = frozenset(_COMMON.split())
_WORD = r"[A-ZÀ-Þ][a-zß-ÿ]+(?:[A-Z][a-z]+|-[A-Za-z][a-z]+)?|[OD]['’][A-Z][a-z]+"
_TITLE = "|".join(title.title() for title in TITLES if title not in ("old", "young", "little"))
_NAME = rf"(?:(?:Mr|Mrs|Ms|Dr|Mme|Prof|Capt|Rev)\. )?(?:{_WORD})(?: (?:{_WORD})){{0,3}}"
_PERSON = (
    rf"\b(?:(?=(?:{_TITLE})\.? [A-Z])({_NAME})|({_NAME})(?= (?:had |has )?(?:{_VERBS}|was dead|was killed)\b)"
    rf"|(?:said|asked|replied|answered|whispered|cried) ({_NAME}))"
)
_MONTHS = ("March", "April", "May", "June", "July", "August")


def find_people(text: str) -> list[str]:
    names = (_trimmed(match[1] or match[2] or match[3]) for match in re.finditer(_PERSON, text))
    return [name for name in dict.fromkeys(names) if _is_proper(name, text)]


def _trimmed(name: str) -> str:
    words = name.split()
    if len(words) == 2 and words[0] in ("Will", "Hope"):
        return name
    while words and (words[0].lower() in _NOT_NAMES or (words[0] in _MONTHS and len(words) > 2)):
        words.pop(0)
    return " ".join(words)


def _is_proper(name: str, text: str) -> bool:
    """A word that the text uses in lower case, and capitalises only to open a sentence, is common. So is an adverb."""
    if " " in name:
        return True
    if name.lower() in _NOT_NAMES:
        return False
    lower = re.search(rf"\b{re.escape(name.lower())}\b", text) and not re.search(rf"[a-z] {re.escape(name)}\b", text)
    common = lower or re.search(r"(?:ing|ful|ent|ous|ive|et|ow|ual|ate|ed)ly$", name)
    return bool(name) and name.lower() not in TITLES and not common
