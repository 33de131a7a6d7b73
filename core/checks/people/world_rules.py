"""The world rules that can be held against prose: that a thing does not exist, and that nobody can do a thing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.checks.patterns import Pattern
from core.checks.people.passages import plain
from core.checks.people.verbs import forms, words
from core.text.layout import sentences

_KINDS = {
    "gun firearm": "gun firearm pistol revolver rifle musket shotgun handgun carbine blunderbuss gunshot",
    "gunpowder": "gunpowder pistol musket cannon rifle",
    "phone telephone": "phone telephone smartphone cellphone",
    "car automobile": "car automobile motorcar truck taxi",
    "aircraft aeroplane airplane plane": "aircraft aeroplane airplane helicopter",
    "computer": "computer laptop",
    "electricity": "electricity lightbulb television",
    "horse": "horse mare stallion pony gelding",
    "dog": "dog hound puppy terrier spaniel",
    "cat": "cat kitten",
    "magic sorcery": "magic sorcery",
}
_PLURALS = {"men": "man", "mice": "mouse", "geese": "goose", "oxen": "ox", "children": "child"}
_THINGS = r"(?P<things>[a-z-]+(?:(?:,| or| and| nor|, or|, and)? (?:no )?[a-z-]+){0,5}?)"
_WHERE = (
    r"(?: (?:left|at all|here|anywhere|any ?more|yet|of any kind|whatsoever))*"
    r"(?: (?:in|on|aboard|within) (?P<where>[\w' -]+))?"
)
_NOBODY = r"(?:nobody|no[ -]one|no (?:human|person|man|mortal)(?: being)?)"
_ABSENT = tuple(
    Pattern(rf"{pattern}{_WHERE}")
    for pattern in (
        r"(?:in [\w' -]+, )?(?:there (?:are|is|were|was)|(?:this|the) \w+ (?:has|knows)) no "
        rf"(?:such things? as (?:an? )?)?{_THINGS}",
        rf"no {_THINGS}(?: (?:exists?|lives?|remains?|survives?|(?:are|is) left|(?:has|have) been invented))?",
        rf"{_THINGS} (?:(?:do|does|did)(?: not|n't) exist|no longer exists?"
        r"|(?:are|is) (?:long )?(?:extinct|unknown|not real)"
        r"|(?:has|have|had)(?: not| never|n't) (?:yet )?(?:been (?:invented|discovered)|existed)"
        r"|(?:were|was) never invented"
        r"|(?:have |has )?died out(?: long ago)?)",
        rf"{_NOBODY} (?:has ever seen|has|owns|carries) (?:an? |any )?{_THINGS}",
    )
)
_IMPOSSIBLE = tuple(
    Pattern(rf"{pattern} (?P<verb>[a-z]+)(?: (?P<things>(?:the |an? )?[a-z]+(?: the dead)?))??{_WHERE}")
    for pattern in (
        rf"{_NOBODY}(?: here| in (?:this|the) \w+)? (?:can|could|is able to|knows how to)(?: ever)?",
        r"(?:people|humans|men|mortals) (?:cannot|can't|can not|can never|are unable to)",
        r"it is impossible to",
    )
)
_NEVER = Pattern(rf"it (?:never|does not|doesn't) (?P<verb>rain|snow)s?{_WHERE}")
_CHINESE = Pattern(
    r"(?:[^，]{0,6}(?:世界|世上|世间|这里|天下)[上里中]?)?"
    r"(?:(?:没有人|无人|没人|谁都不|谁也不)(?:能够?|会|可以)(?P<verb>\w{1,4})"
    r"|(?:没有|不存在)(?P<things>\w{1,4})|(?P<thing>\w{1,4}?)并?不存在)"
)
_EXCEPTION = Pattern(r"\b(?:except|unless|without|but|only|save|apart from|other than|until)\b|除")
_EVERYWHERE = Pattern(
    r"(?:this|the|our) (?:whole |entire )?(?:world|land|country|realm|kingdom|story|setting|universe|age|era)|earth"
)
_NO_THINGS = words("one body other more longer way exception coincidence rule secret second")


@dataclass(frozen=True)
class Ban:
    """`words` are the forms of a thing, or of a verb with its `target` if it has one. It may hold only `where`."""

    rule: str
    words: frozenset[str]
    is_deed: bool
    target: str = ""
    where: str = ""


def bans(rule: str) -> Iterator[Ban]:
    """Nothing for a rule with exceptions, since whether one applies cannot be read from a sentence."""
    text = plain(rule)
    clauses = (part.strip(" .!。") for sentence in sentences(text) for part in re.split("[;:—；，]", sentence))
    for clause in () if _EXCEPTION.search(text) else clauses:
        if found := _CHINESE.fullmatch(clause):
            named = found["verb"] or found["things"] or found["thing"]
            yield Ban(rule, frozenset(re.split("[和或]", named)), bool(found["verb"]))
        elif found := _NEVER.fullmatch(clause):
            yield Ban(rule, frozenset([found["verb"], *forms(found["verb"])]), False, where=_where(found))
        elif found := _first(_IMPOSSIBLE, clause):
            target = _singular((found["things"] or "").rpartition(" ")[2])
            if found["verb"] not in ("be", "have"):
                yield Ban(rule, frozenset(forms(found["verb"])), True, target, _where(found))
        elif found := _first(_ABSENT, clause):
            things = re.split(r",? (?:or|and|nor) (?:no )?|, (?:no )?", found["things"])
            if named := frozenset(form for thing in things for form in _spellings(thing)):
                yield Ban(rule, named, False, where=_where(found))


def _first(patterns: tuple[Pattern, ...], clause: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(clause) for pattern in patterns)), None)


def _where(found: re.Match[str]) -> str:
    where = found["where"] or ""
    return "" if _EVERYWHERE.fullmatch(where) else where.rpartition(" ")[2]


def _spellings(thing: str) -> set[str]:
    """The singular and plural of a thing, and of the things of its kind."""
    if thing.count(" ") > 1 or _singular(thing.partition(" ")[0]) in _NO_THINGS:
        return set()
    one = _singular(thing)
    kind = next((members.split() for heads, members in _KINDS.items() if one in heads.split()), [])
    return {thing, thing.removesuffix("s"), *(form for word in (one, *kind) for form in (word, _plural(word)))}


def _singular(word: str) -> str:
    for ending, replacement in (
        ("ies$", "y"),
        ("(?<=[lr])ves$", "f"),
        ("(?<=ch|sh|ss|.x)es$", ""),
        ("(?<![su])s$", ""),
    ):
        if re.search(ending, word):
            return re.sub(ending, replacement, word)
    return _PLURALS.get(word, word)


def _plural(word: str) -> str:
    return re.sub("(?<=[^aeiou])y$", "ie", re.sub("(?<=l)f$", "ve", word)) + (
        "es" if re.search("(?:ch|sh|s|x)$", word) else "s"
    )
