"""What the form of a name says: its titles, its short forms, and whether two names could be one person's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from core.languages.en.name_genders import FEMALE_NAMES, MALE_NAMES
from core.text.words import UNSPACED, fold, folded_words, unspaced_count

Gender = Literal["male", "female"]

_MALE = "mr mister sir lord master monsieur herr don king prince duke count baron father brother uncle emperor"
_FEMALE = (
    "mrs ms miss madam madame mme mademoiselle mlle frau lady dame queen princess duchess countess mother sister aunt"
)
_NEUTRAL = (
    "dr doctor professor prof captain capt colonel major general lieutenant sergeant commander admiral inspector "
    "detective constable officer agent judge reverend rev squire mayor sheriff old young little"
)
_SPELLINGS = {"mister": "mr", "doctor": "dr", "prof": "professor", "capt": "captain", "mme": "madame"}
_ARTICLES = {"the", "a", "an"}
_CHINESE = re.compile(f"[{UNSPACED}]+")
_CHINESE_MALE = "公子|先生|少爷|老爷|大哥|大叔|爷|兄|叔|伯|哥"
_CHINESE_FEMALE = "姑娘|小姐|夫人|太太|女士|大娘|阿姨|婆婆|嫂|姐"
_CHINESE_NEUTRAL = "将军|大人|老师|师傅|师父|医生|大夫|教授|队长|船长|掌柜|老板|丞相|某"
_CHINESE_TITLED = re.compile(f"([小老阿])(.)|(.+?)({_CHINESE_MALE}|{_CHINESE_FEMALE}|{_CHINESE_NEUTRAL})")
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖萧田董潘袁蔡蒋余杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范"
    "汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛段雷黎史陶贺毛郝顾龚邵钱严武戴莫孔汤柳楚慕温"
)
_NICKNAMED = re.compile(
    f"([小老阿])([{_SURNAMES}])(?![子朝国家兔菜鼠色头路桥林河块山屋房])"
    f"|([{_SURNAMES}])(?![伯叔兄])(?:{_CHINESE_MALE}|{_CHINESE_FEMALE}|{_CHINESE_NEUTRAL})"
)
_FAMILY = "姓"

TITLES: dict[str, Gender | None] = {
    **dict.fromkeys(_NEUTRAL.split()),
    **dict.fromkeys(_MALE.split(), "male"),
    **dict.fromkeys(_FEMALE.split(), "female"),
}


@dataclass(frozen=True)
class NameParts:
    """`words` are folded, and leave out the article and titles. A Chinese name's words are its characters."""

    title: str
    gender: Gender | None
    words: tuple[str, ...]
    unspaced: bool = False


@lru_cache(maxsize=4_096)
def parse_name(name: str) -> NameParts:
    if _CHINESE.fullmatch(name):
        titled = _CHINESE_TITLED.fullmatch(name)
        title, rest = (titled[1] or titled[4], titled[2] or titled[3]) if titled else ("", name)
        male, female = title in _CHINESE_MALE.split("|"), title in _CHINESE_FEMALE.split("|")
        return NameParts(title, "male" if male else "female" if female else None, tuple(rest), unspaced=True)
    words, title = folded_words(bare(name)), ""
    while len(words) > 1 and words[0] in TITLES:
        word = words.pop(0)
        title = title if TITLES.get(title) else _SPELLINGS.get(word, word)
    return NameParts(title, TITLES.get(title), tuple(words))


@lru_cache(maxsize=4_096)
def gender_of(name: str) -> Gender | None:
    """By title, or by a given name that leaves little doubt."""
    parts = parse_name(name)
    first = parts.words[0] if parts.words and not (parts.title and len(parts.words) == 1) else ""
    return parts.gender or ("male" if first in MALE_NAMES else "female" if first in FEMALE_NAMES else None)


def chinese_titled(text: str) -> dict[str, str]:
    """The names such as 小李 and 李公子 in a text, each with its surname."""
    return {match[0]: match[2] or match[3] for match in _NICKNAMED.finditer(text)} if unspaced_count(text) else {}


@lru_cache(maxsize=4_096)
def bare(name: str) -> str:
    """Without a leading article: "The Captain" is also met as "the Captain" and "Captain"."""
    first, _, rest = name.strip().partition(" ")
    return rest.strip() if rest and first.lower() in _ARTICLES else name.strip()


@lru_cache(maxsize=4_096)
def short_forms(name: str) -> Sequence[str]:
    """What a person of this name is also called, by custom. "Mrs. Bennet" is never plain "Bennet"."""
    parts = parse_name(name)
    if parts.unspaced:
        return [name[-2:]] if not parts.title and len(name) in (3, 4) else []
    words = [word for word in bare(name).split() if fold(word.rstrip(".")) not in TITLES]
    if not words or bare(name) != name.strip() or not all(word[0].isupper() for word in (words[0], words[-1])):
        return []
    if len(words) == 1:
        return words if parts.title and parts.gender != "female" else []
    forms = [" ".join(words), f"{words[0]} {words[-1]}", words[0], words[-1]]
    return [form for form in dict.fromkeys(forms) if form != name and len(form.rstrip(".")) > 1]


def compare_names(first: str, second: str) -> Literal["same", "maybe", "unrelated", "different"]:
    """Whether two people's names are one person's, by their form alone."""
    a, b = sorted((parse_name(first), parse_name(second)), key=lambda parts: len(parts.words))
    if a.gender and b.gender and (a.gender != b.gender or (a.title != b.title and not a.unspaced)):
        return "different"
    if (a.gender or b.gender) and {gender_of(first), gender_of(second)} == {"male", "female"}:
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
    if a.words == b.words and a.words[0] in MALE_NAMES | FEMALE_NAMES and not (a.title and b.title):
        return "same"
    return "maybe" if by_surname and telling and a.title != b.title else "same"


def index_keys(name: str, *, has_short_forms: bool = True) -> tuple[str, str]:
    """The head and the tail of a name, under which the graph files it. A Chinese name's head is its surname.

    A name that is only ever given whole has its head twice, or "Street" would call up every street in the book.
    """
    words = parse_name(name).words or (name,)
    if _CHINESE.match(words[0]):
        whole = "".join(folded_words(name))
        return words[0] + _FAMILY, whole[-2:]
    return words[0], words[-1 if has_short_forms else 0]


def lookup_keys(text: str) -> set[str]:
    """The keys under which any name in this text would be filed."""
    words = folded_words(text)
    if not unspaced_count(text):
        return set(words)
    families = (surname + _FAMILY for surname in chinese_titled(text).values())
    return {*words, *families, *(a + b for a, b in pairwise(words) if _CHINESE.match(a))}
