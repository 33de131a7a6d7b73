"""Decide which of the candidate names are people's, and take each apart."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from core.extraction.cast.given_names import GENDERS, is_given_name
from core.extraction.cast.records import NARRATOR
from core.extraction.cast.scanning import Tally
from core.knowledge.name_forms import Gender
from core.languages.en import cast_words as lexicon

_NAME_WORD = re.compile(rf"(?:(?:{lexicon.PARTICLE}) )?[^ .]+")
_LONGEST = 4
_ALSO_SURNAMES = ("king", "bishop", "prince", "duke", "earl")
_SPEECHES_OF_A_ROLE = 2


@dataclass(frozen=True, eq=False)
class Form:
    """One way of writing someone's name. `words` are in lower case, without the titles.

    A `role` is a description that serves as a name: "the Hatter", "the old gentleman".
    """

    text: str
    titles: tuple[str, ...]
    words: tuple[str, ...]
    tally: Tally
    role: bool

    @property
    def name(self) -> str:
        return f"the {self.text}" if self.role and not self.described else self.text

    @property
    def described(self) -> bool:
        return self.text.startswith("the ")

    @cached_property
    def number(self) -> tuple[str, ...]:
        """The words that number it, as in "Deck Seven". Alone, "Delta" may be anyone's name."""
        numbers = tuple(word for word in self.words if word.partition("-")[0] in lexicon.NUMBERS)
        if len(self.words) == 2 and self.words[0] in lexicon.ORDINALS:
            numbers = self.words[:1]
        return () if self.described or self.words in (("delta",), ("bravo",)) else numbers

    @cached_property
    def standing(self) -> str | None:
        return next((lexicon.STANDINGS[title] for title in self.titles if title in lexicon.STANDINGS), None)

    @property
    def wifely(self) -> bool:
        """As "Mrs. John Pike" is: she bears her husband's given name, and does not answer to it."""
        return self.titled_gender == "female" and GENDERS.get(self.words[0]) == "male"

    @property
    def titled_gender(self) -> Gender | None:
        return next(filter(None, map(lexicon.TITLES.get, self.titles)), None)

    @cached_property
    def gender(self) -> Gender | None:
        if gender := self.titled_gender or (self.role and lexicon.TITLES.get(self.words[-1])):
            return gender
        if self.role and self.words[-1] in lexicon.NOUN_GENDERS:
            return lexicon.NOUN_GENDERS[self.words[-1]]
        if self.words[0] in GENDERS and (not self.titles or len(self.words) > 1):
            return GENDERS[self.words[0]]
        he, she = self.tally.he, self.tally.she
        return "male" if he >= 2 * she + 2 else "female" if she >= 2 * he + 2 else None


def personal_forms(tallies: Mapping[str, Tally]) -> list[Form]:
    """Those that the text shows to be people's, and those that are made of the same words. Most used first."""
    titles = lexicon.TITLES.keys() - _titles_used_as_names(tallies)
    forms = [form for text, tally in tallies.items() if _could_be_personal(form := _parse(text, tally, titles), titles)]
    forms = [form for form in forms if not _is_family(form, tallies)]
    shown = {form for form in forms if _shown_personal(form)}
    for _ in range(2):
        named = (form for form in shown if not form.role and not form.number)
        known = {word for form in named for word in (form.words[0], form.words[-1])}
        shown.update(form for form in forms if _shares_a_name(form, known))
    heads = {form.words[-1] for form in shown if form.role and not form.described}
    shown.update(
        form for form in forms if form.role and not (form.described or form.number) and form.words[-1] in heads
    )
    return sorted(shown, key=lambda form: (-form.tally.uses, form.text))


def _titles_used_as_names(tallies: Mapping[str, Tally]) -> set[str]:
    """A narrator writes "said the Earl" of a nobleman, and "said Earl" of Earl Maddox."""
    found = set()
    for word in lexicon.ALSO_GIVEN:
        alone = tallies.get(word.title())
        if alone and alone.speaks + alone.acts and alone.determined * 2 < alone.uses - alone.spoken:
            found.add(word)
    # "Said King" may as well be Tom King, in a book that has King George too.
    fuller = (text.lower().split() for text in tallies if " " in text)
    return found - {words[-1] for words in fuller if is_given_name(words[0]) or words[0] in ("mr.", "mrs.", "miss")}


def _parse(text: str, tally: Tally, titles: Collection[str]) -> Form:
    words = _NAME_WORD.findall(text.lower().replace("-the-", " "))
    if text.startswith("the "):
        return Form(text, (), tuple(words[1:]), tally, role=True)
    count = 0
    while count < len(words) - 1 and words[count] in titles:
        count += 1
    role = tally.determined * 2 > tally.uses and not count
    return Form(text, tuple(words[:count]), tuple(words[count:]), tally, role)


def _could_be_personal(form: Form, titles: Collection[str]) -> bool:
    tally, last = form.tally, form.words[-1]
    if len(form.words) > _LONGEST:
        return False
    if tally.speaks > 1:
        return form.described or not last.endswith(("dyship", "jesty", "ighness"))
    if len(form.words) > 1 and form.words[0] in lexicon.PLACE_PREFIXES and not form.titles:
        return bool(tally.speaks or tally.gestures)
    if last in lexicon.SELDOM_NAMES:
        return bool(form.standing)
    if last in lexicon.NOT_ALONE or (last in titles and not (form.standing and last in _ALSO_SURNAMES)):
        return False
    if last not in lexicon.THING_NOUNS or tally.speaks or (form.titles and len(form.words) == 1):
        return True
    return is_given_name(form.words[0]) and not tally.placed and not tally.determined


def _is_family(form: Form, tallies: Mapping[str, Tally]) -> bool:
    """As in "the Miss Pikes"."""
    if not form.text.endswith("s") or form.tally.speaks:
        return False
    singulars = (tallies.get(form.text.removesuffix(ending)) for ending in ("s", "es") if form.text.endswith(ending))
    return form.tally.determined * 2 > form.tally.uses or any(one and one.uses > form.tally.uses for one in singulars)


def _shown_personal(form: Form) -> bool:
    tally = form.tally
    if form.described:
        vague = form.words[-1] in lexicon.NOBODY or form.words[0] in ("same", "other", "person")
        return form.text == NARRATOR or (tally.speaks >= _SPEECHES_OF_A_ROLE and not vague)
    if form.number and not form.standing:
        return bool(tally.speaks or tally.gestures or (form.titles and tally.human))
    if form.titles:
        # "The Admiral Pike" is an inn or a ship, unless it does what people do.
        return bool(tally.human or tally.speaks) or (tally.determined + tally.placed) * 2 <= tally.uses
    if tally.common and not tally.inner:
        return tally.speaks > 1
    if form.role:
        return tally.speaks > 0 or (tally.human >= 3 and tally.he + tally.she >= 2 and not form.text.endswith("s"))
    signs = 3 * tally.speaks + tally.human + (min(tally.addressed, tally.inner) + 1) // 2
    if not tally.placed:
        signs += min(tally.acts, tally.he + tally.she)
    if is_given_name(form.words[0]) and not tally.common:
        signs += 2
    elif not tally.speaks and not tally.human and not tally.he + tally.she:
        return tally.addressed >= 2 and tally.inner * 2 >= tally.uses and not tally.placed and not tally.common
    needed = 1 if tally.uses <= 3 and not tally.common and not tally.spoken else 2
    return signs >= needed and signs > tally.placed and signs * 15 >= tally.uses


def _shares_a_name(form: Form, known: set[str]) -> bool:
    tally = form.tally
    if form.role or form.number or (tally.placed + tally.determined) * 3 > tally.uses:
        return False
    if tally.common and not (tally.inner and tally.human + tally.acts + tally.addressed):
        return False
    return form.words[0] in known or form.words[-1] in known
