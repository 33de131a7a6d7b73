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
_NOUN = (
    r"(?!(?:in|on|at|to|of|for|since|here|there|left|any\w*|ever|never|has|have|had|is|are|was|were|can|cannot|do|does|"
    r"exists?|lives?|remains?|survives?|roams?|walks?|now|yet|still|whatsoever|died|the|an?|all|and|or|nor"
    r"|no)\b)[a-z-]+"
)
_THING = rf"{_NOUN}(?: {_NOUN})?"
_THINGS = rf"(?P<things>{_THING}(?:(?:,|,? (?:or|and|nor)) (?:no |an? )?{_THING}){{0,4}})"
_ADVERBIALS = (
    r"(?:,? (?:left|at all|here|hereabouts|anywhere|any ?more|now|yet|today|of any \w+|whatsoever|altogether|entirely|"
    r"alive|(?:[\w-]+ ){1,4}ago|(?:since|for|before) [\w' -]+?|(?:in|during|by) the (?:\w+ )?"
    r"(?:wars?|plague|flood|murrain|famine|frost|drought|winter|fire|collapse)|to be (?:found|had|seen)"
    r"|(?:living|dead|wild|tame) or \w+))*"
)
_WHERE = rf"{_ADVERBIALS}(?: (?:in|on|aboard|within|to|from|throughout) (?P<where>[\w' -]+?))?{_ADVERBIALS}"
_NOBODY = r"(?:nobody|no[ -]one|no (?:living )?(?:human|person|man|mortal|soul)(?: being)?)(?: alive| living| here)?"
_HERE = r"(?: in (?:this|the|these) \w+)?"
_NO_LONGER_ARE = (
    r"(?:long |now |all |quite |[a-z]+ly )*(?:extinct|unknown|unheard[ -]of|not real|non-?existent|mythical|imaginary|"
    r"legendary|absent|gone|(?:an? )?(?:mere )?(?:myths?|legends?|fables?)|(?:creatures?|things?) of (?:myth|legend"
    r"|fable|"
    r"the past)|wiped out|exterminated|hunted to extinction|(?:not|never|nowhere) (?:to be )?(?:found|seen|known"
    r"|invented|introduced|brought|bred))"
)
_ARE_NOT = (
    r"(?:(?:do|does|did|can)(?: ?not|n't)|no longer|(?:have |has |had )?never) (?:exist|live|survive|(?:walk|roam)"
    r"(?:s|ed)? (?:the|this) \w+)[sd]?(?:ed)?"
    rf"|(?:are|is|were|was|have been|has been|became|went) {_NO_LONGER_ARE}"
    r"|(?:has|have|had)(?: not| never|n't) (?:yet )?(?:been (?:invented|discovered|seen|known|introduced)|existed"
    r"|reached)"
    r"|(?:have |has )?(?:all |long since )?(?:died out|vanished|disappeared|ceased to exist)"
)
_ARE = (
    r"(?:(?:has|have) (?:ever )?|ever |now |still )?(?:exists?|existed|lives?|lived|remains?|survives?|survived"
    r"|set foot|"
    r"(?:roams?|walks?|walked|trod|trodden)(?: (?:the|this) (?:earth|land|world))?)"
    r"|(?:are|is|(?:has|have)(?: ever)? been|was ever|can be)(?: (?:invented|seen|found|known|born|bred|kept))?"
)
_NONE = (
    r"(?:no (?:such (?:things?|animals?|creatures?|beasts?) as (?:an? )?|living |more )?|(?:not|never) "
    r"(?:an?|one|any) (?:single )?)"
)
_ABSENT = tuple(
    Pattern(rf"(?:(?:in|on) [\w' -]+?,? |here,? )?(?:{pattern}){_WHERE}")
    for pattern in (
        r"(?:there (?:are|is|were|was|exists?|ha(?:ve|s) been)|(?:this|the|our) (?:\w+ ){1,4}(?:has|knows|contains"
        r"|holds)"
        rf"|you will find) {_NONE}{_THINGS}",
        r"(?:there (?:ha(?:ve|s) never been|never (?:was|were)|aren't)|(?:this|the|our|it)(?: \w+)? "
        r"(?:has never (?:seen|known|"
        rf"had)|lacks|is (?:an? \w+ |[a-z]+ly )?(?:free|devoid|empty) of)) (?:an? |any )?{_THINGS}",
        rf"{_NONE}{_THINGS}(?: (?:{_ARE}))?",
        rf"(?:(?:all )?the |all |every )?(?!last){_THINGS} (?:{_ARE_NOT})",
        rf"(?:the last (?:of the )?|all (?:the )?|every ){_THINGS}{_HERE} "
        r"(?:died|perished|w(?:as|ere) (?:killed|shot|slain))",
        rf"(?:(?:this|it) is )?an? (?:world|land|country) free of {_THINGS}",
        rf"{_NOBODY}{_HERE} (?:has (?:ever )?(?:\w+ or )?(?:seen|owned|bred|ridden|met|found|heard of)(?: or \w+)?|has"
        r"|owns|carries|keeps) "
        rf"(?:an? |any )?(?:living |live )?{_THINGS}",
    )
)
_PARAPHRASES = {
    r" (?:simply|just|really|actually|absolutely|currently)\b": "",
    r"no longer any\b|\bneither\b": "no",
    r"\b(is|are)n't (?=an? |any |one )": r"\1 not ",
    r"^nowhere (?:in [\w ]+ )?(?:is|are) there (?:an?|any)\b": "there is no",
    r"\b(?:exists?|lives?|survives?|(?:are|is) found) only in (?:\w+ )?(?:fables?|myths?|legends?|stories|tales|books"
    r"|songs)"
    r"|(?:are|is) \w+ of (?:myth|legend|fable) only|(?:are|is) (?:only|nothing but|but) (?:an? )?(?:myths?|legends?"
    r"|fables?|stor(?:y|ies))": "do not exist",
    r"(?<=world )without|(?<=land )without|(?<=country )without|(?<=is )without|(?<=ly )without": "free of",
}
"""Plainer words for the same rule. Some of these only look like exceptions."""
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
    r"(?:all )?(?:this|the|our|these) (?:whole |entire |known )?(?:world|land|country|realm|kingdom|empire|nation"
    r"|continent|"
    r"planet|part|climate|story|book|novel|setting|universe|age|era|time)s?|earth|existence|living memory|"
    r"(?:this|these) \w+"
)
_CLAUSE_END = re.compile(
    r"[;:—；，]|, (?:and|for|so|nor|because) (?=there|no\b|none|never|not|they|it|the|ha|all|every)|, (?:not|or ever) "
)
_NO_THINGS = words("one body they it none other more longer way exception coincidence rule secret second")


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
    for wording, plainer in _PARAPHRASES.items():
        text = re.sub(wording, plainer, text)
    clauses = (part.strip(" .!。") for sentence in sentences(text) for part in _CLAUSE_END.split(sentence))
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
            things = re.split(r",? (?:or|and|nor) (?:no |an? )?|, (?:no |an? )?", found["things"])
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
