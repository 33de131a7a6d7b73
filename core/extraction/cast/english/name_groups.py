"""Keep the names gathered so far for each person, and test whether two such groups can be joined."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from core.extraction.cast.english.cooccurrence import Cooccurrence
from core.extraction.cast.english.name_variants import NameVariant
from core.extraction.cast.records import NameLink
from core.knowledge.confidence import Rating
from core.languages.en.given_names import is_given_name
from core.languages.gender import Gender

_CHANCE = 0.015
"""The share of a name's uses in which it may seem to stand beside another name of the same person."""


@dataclass(eq=False)
class NameGroup:
    """The name variants that are taken for one person's.

    `joins` records each merge: a name from either side, and the link that says why.

    A `dropped` group is no member of the cast. If it has others `among`, it stands for whichever of them is about.
    """

    variants: list[NameVariant]
    joins: list[tuple[str, NameLink]] = field(default_factory=list)
    maybe: list[NameLink] = field(default_factory=list)
    among: list["NameGroup"] = field(default_factory=list)
    dropped: bool = False

    @property
    def texts(self) -> list[str]:
        return [variant.text for variant in self.variants]

    @property
    def uses(self) -> int:
        return sum(variant.counts.uses for variant in self.variants)

    @property
    def speaks(self) -> int:
        return sum(variant.counts.speaks for variant in self.variants)

    @property
    def spoken(self) -> int:
        return sum(variant.counts.spoken for variant in self.variants)

    @property
    def seen(self) -> bool:
        """Whether the narration shows them in person."""
        return any(variant.counts.speaks or variant.counts.acts for variant in self.variants)

    @property
    def nameless(self) -> bool:
        return all(variant.role for variant in self.variants)

    @property
    def described(self) -> bool:
        return all(variant.described for variant in self.variants)

    @property
    def words(self) -> set[str]:
        return {word for variant in self.variants for word in variant.words}

    @property
    def given_names(self) -> set[str]:
        bare = (variant for variant in self.variants if not variant.titles and is_given_name(variant.words[0]))
        return {variant.words[0] for variant in (*self.full_names, *bare)}

    @property
    def surnames(self) -> set[str]:
        return {
            variant.words[-1] for variant in self.variants if variant.titles or variant in self.full_names
        } - self.given_names

    @property
    def standings(self) -> set[str]:
        """The standings of its titles. One that someone is given once in a hundred times may be a jest."""
        least = min(3, self.uses / 100)
        return {variant.standing for variant in self.variants if variant.standing and variant.counts.uses >= least}

    @property
    def full_names(self) -> list[NameVariant]:
        return [variant for variant in self.variants if len(variant.words) > 1 and not variant.role]

    @property
    def gender(self) -> Gender | None:
        votes: Counter[Gender] = Counter()
        for variant in self.variants:
            if gender := variant.gender:
                votes[gender] += variant.counts.uses
        return max(votes, key=votes.__getitem__, default=None)


class NameGroups:
    """All the groups of a book, which the matching steps join. Every variant starts in a group of its own."""

    def __init__(self, variants: Sequence[NameVariant], cooccurrence: Cooccurrence) -> None:
        self.variants = variants
        self.cooccurrence = cooccurrence
        self.speeches = sum(variant.counts.speaks for variant in variants)
        self._of = {variant.text: NameGroup([variant]) for variant in variants}

    def __iter__(self) -> Iterator[NameGroup]:
        return iter(dict.fromkeys(self._of.values()))

    def of(self, text: str) -> NameGroup:
        """Return the group that has the variant with this text."""
        return self._of[text]

    def holding(self, variants: Iterable[NameVariant]) -> list[NameGroup]:
        """Return the groups that have these variants, each once."""
        return list(dict.fromkeys(self._of[variant.text] for variant in variants))

    def join(self, group: NameGroup, other: NameGroup, rating: Rating, since: int = 0) -> None:
        """Merge `other` into `group`. `since` is the offset at which the text lets a reader know."""
        if group is not other:
            group.joins += [*other.joins, (group.variants[0].text, NameLink(other.variants[0].text, rating, since))]
            group.variants += other.variants
            group.maybe += other.maybe
            group.among, group.dropped = [], False
            self._of.update(dict.fromkeys(other.texts, group))

    def suggest(self, group: NameGroup, other: NameGroup, rating: Rating, since: int = 0) -> None:
        """Note that two groups may be one person, for the author to review."""
        group.maybe.append(NameLink(other.variants[0].text, rating, since))

    def leads(self, group: NameGroup) -> bool:
        """Whether they have a large part, which even "the man" can be a name for."""
        return group.speaks >= max(6, 0.06 * self.speeches)

    def friction(self, group: NameGroup, other: NameGroup) -> float:
        """Weigh the signs that these are two people. From 1 up, they are more than chance would give."""
        apart = (
            self.cooccurrence.apart(group.texts, other.texts) - self.cooccurrence.answered(group.texts, other.texts) / 2
        )
        return max(apart, 0) / (1.5 + _CHANCE * min(group.uses, other.uses))

    def strangers(self, group: NameGroup, other: NameGroup) -> bool:
        """Whether nothing at all sets them side by side."""
        return group is not other and not self.cooccurrence.apart(group.texts, other.texts)

    def compatible(self, group: NameGroup, other: NameGroup) -> bool:
        """Whether two groups could be one person, by gender and by how they are used together."""
        return group is not other and same_gender(group, other) and self.friction(group, other) < 1


def same_gender(group: NameGroup, other: NameGroup) -> bool:
    """Whether the genders agree, or either is unknown."""
    return len({group.gender, other.gender} - {None}) < 2


def same_standing(group: NameGroup, other: NameGroup) -> bool:
    """Whether the titles agree, or either has none that tells relatives apart."""
    ours, theirs = group.standings, other.standings
    return not ours or not theirs or bool(ours & theirs)
