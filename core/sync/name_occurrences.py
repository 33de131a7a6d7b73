"""Find a name that is to change, and judge whether each occurrence surely means the one who is renamed."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from core.advice import advice
from core.errors import InputError
from core.knowledge.name_forms import parse_name, short_forms, without_article
from core.knowledge.name_index import OPENS_SENTENCE, NameIndex
from core.languages.en.titles import TITLES
from core.story.facts import Entity
from core.text.mentions import Mention
from core.text.paragraphs import one_line
from core.text.words import UNSPACED, fold, unspaced_count

LETTER = rf"[^\W_{UNSPACED}]"
_AS_A_NAME = re.compile(r"['’]s\b|[,.!?]| (?:\w+ed|said|says|was|is|had|has|and|who)\b")
_OPENS_CLAUSE = re.compile(r"(?:^|\W)$")
_DOUBLE_SURNAME = re.compile(
    "诸葛|司马|司徒|欧阳|上官|夏侯|东方|公孙|慕容|皇甫|令狐|长孙|宇文|尉迟|南宫|独孤|太史|西门"
)
_OWNING = re.compile(r"['’]s |的")


class Occurrence(NamedTuple):
    """A span of text with the old name, what it would become, and whether it surely means the one renamed."""

    start: int
    end: int
    new: str
    sure: bool


class NameTakenError(InputError):
    """The `bearers` have the new name already. `forms` maps each form of the old name to what it would become."""

    def __init__(self, new: str, bearers: Collection[Entity], forms: Mapping[str, str]) -> None:
        super().__init__(
            f"The book already has another {new}. If they are one, "
            + advice("use `saga canon merge`.", "merge them under Cast & world.")
        )
        self.bearers, self.forms = bearers, forms


class NameFinder:
    """Finds and replaces one name, and each part of it that its bearer goes by.

    `names` are all that the book knows. `prose` shows whether a name, such as Will, is an ordinary word too.

    With `again`, this rename was made before, so whoever has the new name is the one that is meant. So are those in
    `begun`, who got the new name by hand.
    """

    def __init__(
        self, old: str, new: str, names: NameIndex, prose: str, *, again: bool = False, begun: Collection[Entity] = ()
    ) -> None:
        self.old, self.new = without_article(old), without_article(new)
        renamed = names.resolve(new) if again else None
        entity = names.resolve(old) or renamed or _meant(old, names)
        self._names, self.entity = names.including([entity]), names.canonical(entity)
        self._known = {each.name for each in self._names.identities}
        self._own_names = [each.name for each, root in sorted(self._names.identities.items()) if root == self.entity]
        forms = _forms(self.old, self.new, is_person=entity.type == "Character")
        same = {self.entity, *map(names.canonical, (renamed or entity, *begun))}
        others = [each for each, root in names.identities.items() if root not in same and each.type == entity.type]
        self._shared = {form for form in forms if any(_goes_by(form, other.name) for other in others)}
        self._surnames = {name.split()[-1] for name in (*self._own_names, self.old) if " " in name}
        self._ordinary = {
            form for form in forms if form.istitle() and re.search(rf"\b{re.escape(form.lower())}\b", prose)
        }
        self._spellings = _spellings(forms)
        self._pattern = _pattern(self._spellings, is_unspaced=bool(unspaced_count(self.old)))
        becoming = {fold(self.name(name)) for name in self._own_names}
        if bearers := [other for other in others if fold(other.name) in becoming]:
            raise NameTakenError(new, bearers, forms)

    def find(self, text: str) -> Iterator[Occurrence]:
        """Find the name's occurrences, leaving out what is plainly another's name, such as the Fred of Fred Jones."""
        matches = list(self._pattern.finditer(text))
        mentions = self._names.mentions(text) if matches else []
        for match in matches:
            form, new = self._spellings[one_line(match[1])]
            around = next((each for each in mentions if each.start <= match.start() and match.end(1) <= each.end), None)
            if (sure := self._is_sure(form, match, around)) is not None:
                yield Occurrence(*match.span(1), new, sure)

    def other_names(self) -> list[str]:
        """List the nicknames and the like, which neither change nor belong with the new name."""
        staying = (name for name in self._own_names if self.name(name) == name)
        return [name for name in staying if name not in self.new and self.new not in name]

    def new_entities(self) -> list[Entity]:
        """List what the bearer's names that change become."""
        return [Entity(self.entity.type, new) for name in self._own_names if (new := self.name(name)) != name]

    def name(self, name: str) -> str:
        """Change the name of an entity."""
        return (
            name.replace(self.old, self.new)
            if without_article(name) == self.old
            else replace_occurrences(name, self._sure(f"{name}."))
        )

    def text(self, text: str) -> str:
        """Change the sure occurrences in a text."""
        return self.name(text) if text in self._known else replace_occurrences(text, self._sure(text))

    def data(self, data: Any) -> Any:
        """Change the sure occurrences in every text of JSON data."""
        if isinstance(data, dict):
            return {key: self.data(value) for key, value in data.items()}
        if isinstance(data, list | tuple):
            return [self.data(item) for item in data]
        return self.text(data) if isinstance(data, str) else data

    def _sure(self, text: str) -> list[Occurrence]:
        return [found for found in self.find(text) if found.sure]

    def _is_sure(self, form: str, match: re.Match[str], around: Mention[Entity] | None) -> bool | None:
        text, (start, end) = match.string, match.span(1)
        if len(form) == 1 and form != self.old and unspaced_count(form):
            return False if not around and _OPENS_CLAUSE.search(text, max(0, start - 1), start) else None
        if around and (around.start, around.end) != (start, end):
            if self._names.canonical(around.value) == self.entity:
                return True
            if not _OWNING.match(text, end, around.end):  # The Tom of "Tom's key" is Tom all the same.
                is_full_name = around.value.type == "Character" and len(parse_name(around.value.name).words) > 1
                return None if is_full_name else False
        if form in self._shared or match[2]:
            return False
        if form in self._ordinary and OPENS_SENTENCE.search(text, max(0, start - 6), start):
            return bool(_AS_A_NAME.match(text, end))
        return bool(around) or form not in self._surnames  # An unknown "Mrs. Hale" is not Tom Hale.


def replace_occurrences(text: str, occurrences: Sequence[Occurrence], start: int = 0, end: int | None = None) -> str:
    """Return the text, or that part of it, with these occurrences changed."""
    parts, end = [], len(text) if end is None else end
    for found in occurrences:
        if start <= found.start and found.end <= end:
            parts += [text[start : found.start], found.new]
            start = found.end
    return "".join([*parts, text[start:end]])


def _meant(old: str, names: NameIndex) -> Entity:
    """Find whoever goes by a part of their name. A name that the canon lacks is changed all the same."""
    people = {
        names.canonical(each) for each in names.identities if each.type == "Character" and _goes_by(old, each.name)
    }
    if len(people) > 1:
        raise InputError(
            f"{old} could be {' or '.join(sorted(each.name for each in people)[:5])}. Give the whole name."
        )
    return next(iter(people), Entity("Concept", without_article(old)))


def _forms(old: str, new: str, *, is_person: bool) -> dict[str, str]:
    """Map the name, and each part of it that a person goes by, to what it becomes."""
    if unspaced_count(old):
        given, to = _given(old), _given(new)
        to = new if len(to) == 1 < len(given) else to  # Nobody is called by one character where two stood.
        parts = [(given, to)] if 2 <= len(old) <= 4 and not parse_name(old).title else []
    else:
        was, now = ([word for word in name.split() if fold(word.rstrip(".")) not in TITLES] for name in (old, new))
        ends = [(was[0], now[0]), (was[-1], now[-1])][len(was) == 1 :] if was and now else []
        parts = list(zip(was, now, strict=True)) if len(was) == len(now) else ends
        parts = [(part, to) for part, to in parts if part[0].isupper() and len(part.rstrip(".")) > 1]
    return {part: to for part, to in parts if is_person and part != to} | {old: new}


def _given(name: str) -> str:
    """Take the surname off a Chinese name."""
    return name[2 if len(name) > 3 or _DOUBLE_SURNAME.match(name) else 1 :] or name


def _spellings(forms: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """Map each way that a form may be written to that form and what the spelling becomes."""
    spellings = {form.upper(): (form, to.upper()) for form, to in forms.items() if len(form) > 1}
    spellings |= {_capital(form): (form, _capital(to)) for form, to in forms.items()}
    return spellings | {form: (form, to) for form, to in forms.items()}


def _pattern(spellings: Iterable[str], *, is_unspaced: bool) -> re.Pattern[str]:
    """Compile a pattern whose first group is the name, and whose second is a plural's ending."""
    longest_first = sorted(spellings, key=len, reverse=True)
    name = "|".join(r"\s+".join(map(re.escape, each.split())) for each in longest_first)
    return re.compile(f"({name})()" if is_unspaced else f"(?<!{LETTER})({name})(e?s)?(?!{LETTER})")


def _goes_by(form: str, name: str) -> bool:
    """Tell whether `form` is short for `name`.

    Fred Jones goes by Fred and by Jones. Fred's mother and Mrs. Jones do not.
    """
    return not _OWNING.search(name) and fold(form) in map(fold, (without_article(name), *short_forms(name)))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
