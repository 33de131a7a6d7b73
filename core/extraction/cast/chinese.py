"""Find the cast of a book in Chinese, where no capital or space marks a name."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby

from core.extraction.cast.flat_text import FlatText
from core.extraction.cast.records import Cast, CastMember, NameLink, NameUse
from core.knowledge.confidence import Rating
from core.knowledge.name_forms import parse_name
from core.languages.zh.cast_words import (
    ADDRESSING,
    ADVERBS,
    DOES,
    DOUBLE_SURNAMES,
    LEADS,
    MANNER,
    NOT_IN_NAMES,
    NOT_NAMES,
    NOT_WITHOUT_SURNAME,
    PREPOSITION_SURNAMES,
    PRESENTS,
    SAYS,
    SELDOM_IN_NAMES,
    SURNAMES,
)
from core.languages.zh.titles import WIFE_TITLES

_HAN = "[\u4e00-\u9fff]"
_SPEAKS = rf"(?:[{ADDRESSING}]{_HAN}{{1,5}}?)?(?:{MANNER}){{0,3}}(?:{SAYS})(?=[：:，,。]|[“「\"])"
_SUBJECT = re.compile(rf"(?<!{_HAN})(?:{LEADS})?({_HAN}{{2,4}}?)(?:({_SPEAKS})|(?:{MANNER})?(?:{DOES}))")
_SPEECH = re.compile(_SPEAKS)
_DEED = re.compile(rf"(?:{MANNER})?(?!的|死|今年)(?:{DOES})")
_ABRIDGED = re.compile(rf"(?<!{_HAN})({_HAN})(?:(?:{MANNER}){{0,2}}(曰)|大[怒喜惊]|从之)")
_COURTESY = rf"[，,]?表?字({_HAN}{{2}})(?:者|也|是也)*(?!{_HAN})(?:[，,]后改字?({_HAN}{{2}})(?!{_HAN}))?"
_INTRODUCED = re.compile(rf"姓({_HAN}{{1,2}})[，,]?名({_HAN}{{1,2}}?)(?:{_COURTESY}|(?!{_HAN}))")
_PRESENTED = re.compile(rf"(?:{PRESENTS})({_HAN}{{2,3}}?)(?:[，。；、]|于马下|{SAYS}|{DOES})")
_SENTENCE_SO_FAR = re.compile(r'[^\n。！？…" ]*\Z')
_SOMEONE = re.compile(rf"[他她我]|[老女男那此]人|^[{''.join(sorted(SURNAMES))}老小阿那]{_HAN}{{3}}")
_STYLED = re.compile(_COURTESY)
_STYLE = Rating(0.95, "the text gives it as the courtesy name")
_GIVEN = Rating(0.92, "it is the given name, and nobody else has it")
_TITLED = Rating(0.65, "the surname is the same, but it could be a relative's")
_AS_AN_ADVERB = re.compile(rf"\0地[说說道问問答]|[，。”][他她]\0(?:{SAYS})")
_AS_A_PERSON = re.compile(r"(?:[对對向跟和与朝替给給叫问、]|看[着见到了]了?|望着|[见遇找]到了?)\0|[“「]\0[，！]")
"""In these, \\0 stands for the word in question."""
_REACH = 300
_LONGEST_LEAD = 40
_LONG_BOOK = 20_000
"""In more characters than this, chance alone puts a few words before a verb."""


def find_chinese_cast(book: FlatText) -> Cast:
    """Find the names that speak, act or are introduced, and join each person's given and courtesy names."""
    introduced = {found[1] + found[2] for found in _INTRODUCED.finditer(book.text) if _surname(found[1] + found[2])}
    presented = (found[1] for found in _PRESENTED.finditer(book.narrated))
    names = (
        _subjects(book)
        | introduced
        | {
            name
            for name in presented
            if _surname(name) and _is_shaped_as_a_name(name) and name[0] not in PREPOSITION_SURNAMES
        }
    )
    styles = list(_courtesy_names(book.text, names))
    names |= {name for name, _, _ in styles}
    claims: dict[str, dict[str, NameLink]] = defaultdict(dict)
    for name, style, at in styles:
        for alias in (style, _surname(name) + style):
            claims[alias].setdefault(name, NameLink(alias, _STYLE, at))
    for name in sorted(names - claims.keys()):
        if len(given := name.removeprefix(_surname(name))) == 2 and given != name and not _is_titled(name):
            claims[given].setdefault(name, NameLink(given, _GIVEN))
    links = {alias: owners.popitem() for alias, owners in claims.items() if len(owners) == 1 and alias not in NOT_NAMES}
    links = {alias: (owner, link) for alias, (owner, link) in links.items() if owner not in links}
    # A courtesy name that two men bear is neither's alone, and is no third man.
    uses = list(_uses(book, (names - claims.keys()) | links.keys() | {owner for owner, _ in links.values()}))
    counts = Counter(use.name for use in uses)
    # "姓刘，名备" introduces a name that the text has yet to spell whole.
    people = {name: CastMember(name) for name in counts if name not in links or links[name][0] not in counts}
    for alias, (owner, link) in links.items():
        if alias in counts and owner in people:
            people[owner].aliases.append(link)
    _suggest_titled(people, counts)
    uses = sorted([*uses, *_abridged_speakers(book, uses, people)], key=lambda use: use.start)
    return Cast(list(people.values()), uses)


def _surname(name: str) -> str:
    return name[:2] if name.startswith(DOUBLE_SURNAMES) and len(name) > 2 else name[0] if name[0] in SURNAMES else ""


def _is_titled(name: str) -> bool:
    return bool(parse_name(name).title) or (len(name) == 2 and name[1] == "公")


def _is_shaped_as_a_name(name: str) -> bool:
    surname = _surname(name)
    given = name.removeprefix(surname)
    if name in NOT_NAMES or name in DOUBLE_SURNAMES or name.endswith("地"):
        return False
    if not surname and not NOT_WITHOUT_SURNAME.isdisjoint(name):
        return False
    if parse_name(name).title:
        return NOT_IN_NAMES.isdisjoint(set(parse_name(name).words) - SURNAMES)
    return len(given) <= (2 if surname else 3) and NOT_IN_NAMES.isdisjoint(given)


def _is_plain_name(name: str) -> bool:
    """Whether it is a surname and a given name, with no rank before it or common word in it."""
    worded = name[:2] in NOT_NAMES or name[1:] in NOT_NAMES or not SELDOM_IN_NAMES.isdisjoint(name)
    return (
        bool(_surname(name)) and not worded and not (len(name) == 4 and name[2] in SURNAMES and name.startswith("司"))
    )


def _subjects(book: FlatText) -> set[str]:
    """Find the names that open a clause, and then speak or act. Without a surname it takes more to convince."""
    speeches: Counter[str] = Counter()
    signs: Counter[str] = Counter()
    openers, actors = set(), set()
    for found in _SUBJECT.finditer(book.narrated):
        speeches[found[1]] += bool(found[2])
        signs[found[1]] += 1
        if _is_first_named(book.narrated, found.start(1)):
            openers.add(found[1])
        if not found[2]:
            actors.add(found[1])
    for found in _ABRIDGED.finditer(book.narrated):
        if name := _spelled_out(book.text, found[1], found.start()):
            signs[name] += 1
            openers.add(name)
    least = 2 if len(book.text) > _LONG_BOOK else 1
    names = set()
    for name in filter(_is_shaped_as_a_name, signs):
        familiar = _surname(name) or parse_name(name).title or name[0] == "阿"
        # One speech is enough for a name that has a surname and comes again.
        recurs = speeches[name] and _is_plain_name(name) and book.text.count(name) > 1
        if recurs or (signs[name] >= least if familiar else speeches[name] > least):
            names.add(name)
    names = {name for name in names if not _is_manner(name, book.text, name in openers, name in actors)}
    # A name with an adverb stuck to it is rarer than the name.
    return {name for name in names if not (name[:-1] in names and signs[name[:-1]] > signs[name])}


def _is_first_named(narrated: str, at: int) -> bool:
    """Whether its sentence has nobody before this place, who could be the subject of the clause here too."""
    so_far = _SENTENCE_SO_FAR.search(narrated[max(0, at - _LONGEST_LEAD) : at])
    return not (so_far and _SOMEONE.search(so_far[0]))


def _is_manner(word: str, text: str, opens: bool, acts: bool) -> bool:
    """Whether what stands before a verb says how it is done, as in 她转过身，冷然道, and not who does it.

    A name also `opens` a sentence as its first person, `acts` other than by speaking, or is the object of a verb.
    """
    doubled = word[-1] == word[-2] and (len(word) == 3 or not _surname(word))
    if _is_titled(word) or word[0] == "阿" or (len(word) > 2 and _surname(word) and not doubled):
        return False
    around = "\n".join(
        f"{text[max(0, at.start() - 3) : at.start()]}\0{text[at.end() : at.end() + 3]}"
        for at in re.finditer(word, text)
    )
    suspect = doubled or word in ADVERBS or word.endswith("然") or _AS_AN_ADVERB.search(around)
    return not (((opens and acts) if suspect else (opens or acts)) or _AS_A_PERSON.search(around))


def _spelled_out(text: str, given: str, before: int) -> str | None:
    """The commonest way in which a given name of one character has lately followed a surname."""
    at, found = before, []
    while (at := text.rfind(given, max(2, before - _REACH), at)) > 0:
        if text[at - 2 : at] in DOUBLE_SURNAMES:
            found.append(text[at - 2 : at + 1])
        elif text[at - 1] in SURNAMES and text[at - 1] not in PREPOSITION_SURNAMES:
            found.append(text[at - 1 : at + 1])
    return max(found, key=found.count, default=None)


def _courtesy_names(text: str, names: Collection[str]) -> Iterator[tuple[str, str, int]]:
    """Each name, its courtesy name, and where the text gives it."""
    for found in _INTRODUCED.finditer(text):
        yield from ((found[1] + found[2], found[group], found.start(group)) for group in (3, 4) if found[group])
    for found in _STYLED.finditer(text):
        before = (text[max(0, found.start() - size) : found.start()] for size in (4, 3, 2))
        name = next((name for name in before if name in names and _surname(name)), None)
        if name is None and text[found.start() - 2] == "名":
            # "名绍，字本初" leaves the surname to the family that the sentence is about.
            lead, given = text[max(0, found.start() - 20) : found.start() - 2], text[found.start() - 1]
            name = next((family + given for family in reversed(lead) if family + given in names), None)
        if name:
            yield from ((name, found[group], found.start(group)) for group in (1, 2) if found[group])


def _uses(book: FlatText, names: Collection[str]) -> Iterator[NameUse]:
    if not names:
        return
    # Grouped by first character, the pattern tries only a few names at each place.
    ordered = sorted(names, key=lambda name: (name[0], -len(name), name))
    branches = (f"{first}(?:{'|'.join(name[1:] for name in same)})" for first, same in groupby(ordered, lambda n: n[0]))
    for found in re.finditer("|".join(branches), book.text):
        start, end = found.span()
        use = NameUse(found[0], start, end, book.index(start), spoken=book.is_spoken(start))
        if not use.spoken and book.text[start - 1] not in ADDRESSING:
            use.speaks = bool(_SPEECH.match(book.text, end))
            use.acts = not use.speaks and bool(_DEED.match(book.text, end))
        yield use


def _suggest_titled(people: dict[str, CastMember], counts: Counter[str]) -> None:
    """Suggest an owner for each titled surname: 王先生 may be the best known of the Wangs."""
    bearers: dict[str, str] = {}
    for name in sorted(people, key=lambda name: -sum(counts[variant] for variant in people[name].names)):
        if not _is_titled(name):
            bearers.setdefault(_surname(name), name)
    # 王太太 is married to him.
    for name in (name for name in people if _is_titled(name) and not name.endswith(WIFE_TITLES)):
        parts = parse_name(name)
        core = "".join(parts.words) if parts.title else name[0]
        if bearer := core if core in people else bearers.get(core):
            people[bearer].maybe.append(NameLink(name, _TITLED))


def _abridged_speakers(book: FlatText, uses: list[NameUse], people: dict[str, CastMember]) -> Iterator[NameUse]:
    """Find the names that classical prose cuts to their last character, once the scene has given them whole."""
    heads = {name: person.name for person in people.values() for name in person.names}
    latest: dict[str, NameUse] = {}
    waiting = uses[::-1]
    for found in _ABRIDGED.finditer(book.narrated):
        while waiting and waiting[-1].start < found.start():
            use = waiting.pop()
            latest[heads[use.name][-1]] = use
        named = latest.get(found[1])
        if named and book.scene_at(named.start) is book.scene_at(found.start()):
            yield NameUse(
                named.name, *found.span(1), book.index(found.start()), speaks=bool(found[2]), acts=True, implied=True
            )
