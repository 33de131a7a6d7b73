"""People whom the text itself shows to be people: they have a title, or do what only people do."""

import re

from core.knowledge.naming import TITLES

_VERBS = (
    "said|says|asked|asks|replied|answered|whispered|muttered|murmured|shouted|cried|called|added|exclaimed|"
    "smiled|laughed|nodded|shrugged|sighed|frowned|grinned|wept|knelt|walked|sat|thought|died|dies"
)
_NOT_NAMES = frozenset(
    "a after again all an and another anyone as at before both but each everybody everyone everything finally for from "  # noqa: SIM905
    "god he her here his how however i if in it its just later many meanwhile men my neither never no nobody none "
    "nothing now oh on once one others our people perhaps she so some somebody someone something soon still suddenly "
    "that the their then there these they this those to today tomorrow tonight two we well what when where which while "
    "who why with women yes yesterday yet you your hope silence light night time love".split()
)
_WORD = r"[A-ZÀ-Þ][a-zß-ÿ]+(?:[A-Z][a-z]+|-[A-Za-z][a-z]+)?|[OD]['’][A-Z][a-z]+"
_TITLE = "|".join(title.title() for title in TITLES if title not in ("old", "young", "little"))
_NAME = rf"(?:(?:Mr|Mrs|Ms|Dr|Mme|Prof|Capt|Rev)\. )?(?:{_WORD})(?: (?:{_WORD})){{0,3}}"
_PERSON = re.compile(
    rf"\b(?:(?=(?:{_TITLE})\.? [A-Z])({_NAME})|({_NAME})(?= (?:had |has )?(?:{_VERBS}|was dead|was killed)\b)"
    rf"|(?:said|asked|replied|answered|whispered|cried) ({_NAME}))"
)
_PROPER = re.compile(rf"\b{_NAME}")


def find_people(text: str) -> list[str]:
    names = (_trimmed(match[1] or match[2] or match[3]) for match in _PERSON.finditer(text))
    return [name for name in dict.fromkeys(names) if _is_proper(name, text)]


def find_proper_names(text: str) -> list[str]:
    """Runs of capitalised words, of any type of entity, that do not owe their capital to a full stop."""
    names = (_trimmed(match[0]) for match in _PROPER.finditer(text))
    inner = (name for name in dict.fromkeys(names) if re.search(rf"[a-z,] {re.escape(name)}\b", text))
    return [name for name in inner if _is_proper(name, text)]


def _trimmed(name: str) -> str:
    words = name.split()
    while words and words[0].lower() in _NOT_NAMES:
        words.pop(0)
    return " ".join(words)


def _is_proper(name: str, text: str) -> bool:
    """A single word that the text also uses in lower case is a common word, as is an adverb."""
    if " " in name:
        return True
    common = re.search(rf"\b{re.escape(name.lower())}\b", text) or re.search(r"(?:ing|ful|ent|ous|ive|et|ow)ly$", name)
    return bool(name) and name.lower() not in TITLES and not common
