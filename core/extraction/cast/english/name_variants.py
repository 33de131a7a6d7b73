"""Decide which of the candidate names are people's, and take each apart."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from core.extraction.cast.english.name_scan import NameCounts
from core.extraction.cast.records import NARRATOR
from core.languages.en import cast_words
from core.languages.en.given_names import GENDERS, is_given_name
from core.languages.gender import Gender

_NAME_WORD = re.compile(rf"(?:(?:{cast_words.PARTICLE}) )?[^ .]+")
_LONGEST = 4
_SPEECHES_OF_A_ROLE = 2


@dataclass(frozen=True, eq=False)
class NameVariant:
    """One way of writing someone's name. `words` are in lower case, without the titles.

    A `role` is a description that serves as a name: "the Hatter", "the old gentleman".
    """

    text: str
    titles: tuple[str, ...]
    words: tuple[str, ...]
    counts: NameCounts
    role: bool

    @property
    def name(self) -> str:
        """The variant as the cast lists it: "the Hatter" for "Hatter"."""
        return f"the {self.text}" if self.role and not self.described else self.text

    @property
    def described(self) -> bool:
        """Whether it is a description in lower case, such as "the old gentleman"."""
        return self.text.startswith("the ")

    @cached_property
    def number(self) -> tuple[str, ...]:
        """The words that number it, as in "Deck Seven". Alone, "Delta" may be anyone's name."""
        numbers = tuple(word for word in self.words if word.partition("-")[0] in cast_words.NUMBERS)
        if len(self.words) == 2 and self.words[0] in cast_words.ORDINALS:
            numbers = self.words[:1]
        return () if self.described or self.words in (("delta",), ("bravo",)) else numbers

    @cached_property
    def standing(self) -> str | None:
        """The kind of its title, such as "married", which tells the members of a family apart."""
        return next((cast_words.STANDINGS[title] for title in self.titles if title in cast_words.STANDINGS), None)

    @property
    def wifely(self) -> bool:
        """Whether it is a wife's name like "Mrs. John Pike", whose given name she does not answer to."""
        return self.titled_gender == "female" and GENDERS.get(self.words[0]) == "male"

    @property
    def titled_gender(self) -> Gender | None:
        return next(filter(None, map(cast_words.TITLES.get, self.titles)), None)

    @cached_property
    def gender(self) -> Gender | None:
        """The gender that its title, its noun, its given name or else the pronouns after it imply."""
        if gender := self.titled_gender or (self.role and cast_words.TITLES.get(self.words[-1])):
            return gender
        if self.role and self.words[-1] in cast_words.NOUN_GENDERS:
            return cast_words.NOUN_GENDERS[self.words[-1]]
        if self.words[0] in GENDERS and (not self.titles or len(self.words) > 1):
            return GENDERS[self.words[0]]
        he, she = self.counts.he, self.counts.she
        return "male" if he >= 2 * she + 2 else "female" if she >= 2 * he + 2 else None


def person_variants(name_counts: Mapping[str, NameCounts]) -> list[NameVariant]:
    """Keep the names that the text shows to be people's, and those made of the same words. Most used first."""
    titles = cast_words.TITLES.keys() - _titles_used_as_names(name_counts)
    variants = [
        variant
        for text, counts in name_counts.items()
        if _could_be_personal(variant := _parse(text, counts, titles), titles)
    ]
    variants = [variant for variant in variants if not _is_family(variant, name_counts)]
    shown = {variant for variant in variants if _shown_personal(variant)}
    for _ in range(2):
        named = (variant for variant in shown if not variant.role and not variant.number)
        known = {word for variant in named for word in (variant.words[0], variant.words[-1])}
        shown.update(variant for variant in variants if _shares_a_name(variant, known))
    heads = {variant.words[-1] for variant in shown if variant.role and not variant.described}
    shown.update(
        variant
        for variant in variants
        if variant.role and not (variant.described or variant.number) and variant.words[-1] in heads
    )
    return sorted(shown, key=lambda variant: (-variant.counts.uses, variant.text))


def _titles_used_as_names(name_counts: Mapping[str, NameCounts]) -> set[str]:
    """Find the titles that this book uses as given names.

    A narrator writes "said the Earl" of a nobleman, and "said Earl" of Earl Maddox.
    """
    found = set()
    for word in cast_words.ALSO_GIVEN:
        alone = name_counts.get(word.title())
        if alone and alone.speaks + alone.acts and alone.determined * 2 < alone.uses - alone.spoken:
            found.add(word)
    # "Said King" may as well be Tom King, in a book that has King George too.
    fuller = (text.lower().split() for text in name_counts if " " in text)
    return found - {words[-1] for words in fuller if is_given_name(words[0]) or words[0] in ("mr.", "mrs.", "miss")}


def _parse(text: str, counts: NameCounts, titles: Collection[str]) -> NameVariant:
    words = _NAME_WORD.findall(text.lower().replace("-the-", " "))
    if text.startswith("the "):
        return NameVariant(text, (), tuple(words[1:]), counts, role=True)
    count = 0
    while count < len(words) - 1 and words[count] in titles:
        count += 1
    role = counts.determined * 2 > counts.uses and not count
    return NameVariant(text, tuple(words[:count]), tuple(words[count:]), counts, role)


def _could_be_personal(variant: NameVariant, titles: Collection[str]) -> bool:
    counts, last = variant.counts, variant.words[-1]
    if len(variant.words) > _LONGEST:
        return False
    if counts.speaks > 1:
        return variant.described or not last.endswith(("dyship", "jesty", "ighness"))
    if len(variant.words) > 1 and variant.words[0] in cast_words.PLACE_PREFIXES and not variant.titles:
        return bool(counts.speaks or counts.gestures)
    if last in cast_words.SELDOM_NAMES:
        return bool(variant.standing)
    if last in cast_words.NOT_ALONE or (last in titles and not (variant.standing and last in cast_words.ALSO_SURNAMES)):
        return False
    if last not in cast_words.THING_NOUNS or counts.speaks or (variant.titles and len(variant.words) == 1):
        return True
    return is_given_name(variant.words[0]) and not counts.placed and not counts.determined


def _is_family(variant: NameVariant, name_counts: Mapping[str, NameCounts]) -> bool:
    """Whether it names a whole family, as in "the Miss Pikes"."""
    if not variant.text.endswith("s") or variant.counts.speaks:
        return False
    singulars = (
        name_counts.get(variant.text.removesuffix(ending)) for ending in ("s", "es") if variant.text.endswith(ending)
    )
    return variant.counts.determined * 2 > variant.counts.uses or any(
        one and one.uses > variant.counts.uses for one in singulars
    )


def _shown_personal(variant: NameVariant) -> bool:
    counts = variant.counts
    if variant.described:
        vague = variant.words[-1] in cast_words.NOBODY or variant.words[0] in ("same", "other", "person")
        return variant.text == NARRATOR or (counts.speaks >= _SPEECHES_OF_A_ROLE and not vague)
    if variant.number and not variant.standing:
        return bool(counts.speaks or counts.gestures or (variant.titles and counts.human))
    if variant.titles:
        # "The Admiral Pike" is an inn or a ship, unless it does what people do.
        return bool(counts.human or counts.speaks) or (counts.determined + counts.placed) * 2 <= counts.uses
    if counts.common and not counts.inner:
        return counts.speaks > 1
    if variant.role:
        return counts.speaks > 0 or (
            counts.human >= 3 and counts.he + counts.she >= 2 and not variant.text.endswith("s")
        )
    signs = 3 * counts.speaks + counts.human + (min(counts.addressed, counts.inner) + 1) // 2
    if not counts.placed:
        signs += min(counts.acts, counts.he + counts.she)
    if is_given_name(variant.words[0]) and not counts.common:
        signs += 2
    elif not counts.speaks and not counts.human and not counts.he + counts.she:
        return counts.addressed >= 2 and counts.inner * 2 >= counts.uses and not counts.placed and not counts.common
    needed = 1 if counts.uses <= 3 and not counts.common and not counts.spoken else 2
    return signs >= needed and signs > counts.placed and signs * 15 >= counts.uses


def _shares_a_name(variant: NameVariant, known: set[str]) -> bool:
    counts = variant.counts
    if variant.role or variant.number or (counts.placed + counts.determined) * 3 > counts.uses:
        return False
    if counts.common and not (counts.inner and counts.human + counts.acts + counts.addressed):
        return False
    return variant.words[0] in known or variant.words[-1] in known
