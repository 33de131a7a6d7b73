"""Take a name apart into titles and words, list its short forms, and judge whether two names are one person's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from core.languages.en.given_names import FEMALE_NAMES, MALE_NAMES
from core.languages.en.titles import ARTICLES, TITLE_SPELLINGS, TITLES
from core.languages.gender import Gender
from core.languages.zh.titles import (
    COMMON_SURNAMES,
    FEMALE_TITLES,
    MALE_TITLES,
    NEUTRAL_TITLES,
    NOT_AFTER_SURNAME,
    PREFIXES,
)
from core.text.lazy_pattern import LazyPattern
from core.text.words import UNSPACED, fold, folded_words, unspaced_count

_CHINESE = LazyPattern(f"[{UNSPACED}]+")
_CHINESE_TITLE = f"{MALE_TITLES}|{FEMALE_TITLES}|{NEUTRAL_TITLES}"
_CHINESE_TITLED = LazyPattern(f"([{PREFIXES}])(.)|(.+?)({_CHINESE_TITLE})")
_NICKNAMED = LazyPattern(
    f"([{PREFIXES}])([{COMMON_SURNAMES}])(?![{NOT_AFTER_SURNAME}])"
    f"|([{COMMON_SURNAMES}])(?![伯叔兄])(?:{_CHINESE_TITLE})"
)
_FAMILY = "姓"


@dataclass(frozen=True)
class NameParts:
    """A name's title, the gender that it implies, and its other words.

    `words` are folded, and leave out the article and titles. A Chinese name's words are its characters.
    """

    title: str
    gender: Gender | None
    words: tuple[str, ...]
    unspaced: bool = False


@lru_cache(maxsize=4_096)
def parse_name(name: str) -> NameParts:
    """Split an English or Chinese name into its title and its other words."""
    if not name.isascii() and _CHINESE.fullmatch(name):
        titled = _CHINESE_TITLED.fullmatch(name)
        title, rest = (titled[1] or titled[4], titled[2] or titled[3]) if titled else ("", name)
        male, female = title in MALE_TITLES.split("|"), title in FEMALE_TITLES.split("|")
        return NameParts(title, "male" if male else "female" if female else None, tuple(rest), unspaced=True)
    words, title = folded_words(without_article(name)), ""
    while len(words) > 1 and words[0] in TITLES:
        word = words.pop(0)
        title = title if TITLES.get(title) else TITLE_SPELLINGS.get(word, word)
    return NameParts(title, TITLES.get(title), tuple(words))


@lru_cache(maxsize=4_096)
def _gender_of(name: str) -> Gender | None:
    """Tell a name's gender by its title, or by a given name that leaves little doubt."""
    parts = parse_name(name)
    first = parts.words[0] if parts.words and not (parts.title and len(parts.words) == 1) else ""
    return parts.gender or ("male" if first in MALE_NAMES else "female" if first in FEMALE_NAMES else None)


def find_chinese_titled_names(text: str) -> dict[str, str]:
    """Find the names such as 小李 and 李公子 in a text, and map each to its surname."""
    return {match[0]: match[2] or match[3] for match in _NICKNAMED.finditer(text)} if unspaced_count(text) else {}


@lru_cache(maxsize=4_096)
def without_article(name: str) -> str:
    """Strip a leading article from a name: "The Captain" is also met as "the Captain" and "Captain"."""
    first, _, rest = name.strip().partition(" ")
    return rest.strip() if rest and first.lower() in ARTICLES else name.strip()


@lru_cache(maxsize=4_096)
def short_forms(name: str) -> Sequence[str]:
    """List what a person of this name is also called, by custom. "Mrs. Bennet" is never plain "Bennet"."""
    parts = parse_name(name)
    if parts.unspaced:
        return [name[-2:]] if not parts.title and len(name) in (3, 4) else []
    words = [word for word in without_article(name).split() if fold(word.rstrip(".")) not in TITLES]
    if (
        not words
        or without_article(name) != name.strip()
        or not all(word[0].isupper() for word in (words[0], words[-1]))
    ):
        return []
    if len(words) == 1:
        return words if parts.title and parts.gender != "female" else []
    forms = [" ".join(words), f"{words[0]} {words[-1]}", words[0], words[-1]]
    return [form for form in dict.fromkeys(forms) if form != name and len(form.rstrip(".")) > 1]


def compare_names(first: str, second: str) -> Literal["same", "maybe", "unrelated", "different"]:
    """Judge whether two names are one person's, by their form alone.

    "different" means that a title, a gender or a given name tells them apart, and "unrelated" that nothing links them.
    """
    a, b = sorted((parse_name(first), parse_name(second)), key=lambda parts: len(parts.words))
    if a.gender and b.gender and (a.gender != b.gender or (a.title != b.title and not a.unspaced)):
        return "different"
    if (a.gender or b.gender) and {_gender_of(first), _gender_of(second)} == {"male", "female"}:
        return "different"
    if a.unspaced or b.unspaced:
        if a.words == b.words and len(a.words) > 1:
            return "same"
        shares = (a.title and b.words[: len(a.words)] == a.words) or b.words[-len(a.words) :] == a.words
        return "maybe" if shares else "unrelated"
    if ("s" in a.words) != ("s" in b.words) and re.search("['’]s ", first + second):
        return "unrelated"  # Alice is not Alice's sister.
    if not a.words or not set(a.words) <= set(b.words):
        namesakes = len(a.words) > 1 and a.words[-1] == b.words[-1] and a.words[0] != b.words[0]
        return "different" if namesakes else "unrelated"
    # A surname is shared by a family, so a title that tells its members apart needs its match.
    by_surname = len(a.words) == 1 and a.words[0] == b.words[-1]
    telling = a.gender or b.gender == "female" or (a.title and b.title)
    is_given = a.words[0] in MALE_NAMES or a.words[0] in FEMALE_NAMES
    if a.words == b.words and is_given and not (a.title and b.title):
        return "same"
    return "maybe" if by_surname and telling and a.title != b.title else "same"


def index_keys(name: str, *, has_short_forms: bool = True) -> tuple[str, str]:
    """Return the head and tail of a name, under which the graph files it. A Chinese name's head is its surname.

    A name that is only ever given whole has its head twice, or "Street" would call up every street in the book.
    """
    words = parse_name(name).words or (name,)
    if _CHINESE.match(words[0]):
        whole = "".join(folded_words(name))
        return words[0] + _FAMILY, whole[-2:]
    return words[0], words[-1 if has_short_forms else 0]


def lookup_keys(text: str) -> set[str]:
    """Return the `index_keys` under which any name in this text would be filed."""
    words = folded_words(text)
    if not unspaced_count(text):
        return set(words)
    families = (surname + _FAMILY for surname in find_chinese_titled_names(text).values())
    return {*words, *families, *(a + b for a, b in pairwise(words) if _CHINESE.match(a))}
