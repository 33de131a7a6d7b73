"""The names gathered so far for each person, and what forbids two such groups to be one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from core.extraction.cast.forms import Form
from core.extraction.cast.given_names import is_given_name
from core.extraction.cast.records import Link
from core.extraction.cast.ties import Ties
from core.knowledge.confidence import Verdict
from core.knowledge.name_forms import Gender

_CHANCE = 0.015
"""The share of a name's uses in which it may seem to stand beside another name of the same person."""


@dataclass(eq=False)
class Group:
    """`joins` records each merge: a name from either side, and the link that says why.

    A `dropped` group is no member of the cast. If it has others `among`, it stands for whichever of them is about.
    """

    forms: list[Form]
    joins: list[tuple[str, Link]] = field(default_factory=list)
    maybe: list[Link] = field(default_factory=list)
    among: list["Group"] = field(default_factory=list)
    dropped: bool = False

    @property
    def texts(self) -> list[str]:
        return [form.text for form in self.forms]

    @property
    def uses(self) -> int:
        return sum(form.tally.uses for form in self.forms)

    @property
    def speaks(self) -> int:
        return sum(form.tally.speaks for form in self.forms)

    @property
    def spoken(self) -> int:
        return sum(form.tally.spoken for form in self.forms)

    @property
    def seen(self) -> bool:
        """Whether the narration shows them in person."""
        return any(form.tally.speaks or form.tally.acts for form in self.forms)

    @property
    def nameless(self) -> bool:
        return all(form.role for form in self.forms)

    @property
    def described(self) -> bool:
        return all(form.described for form in self.forms)

    @property
    def words(self) -> set[str]:
        return {word for form in self.forms for word in form.words}

    @property
    def given_names(self) -> set[str]:
        bare = (form for form in self.forms if not form.titles and is_given_name(form.words[0]))
        return {form.words[0] for form in (*self.full_names, *bare)}

    @property
    def surnames(self) -> set[str]:
        return {form.words[-1] for form in self.forms if form.titles or form in self.full_names} - self.given_names

    @property
    def standings(self) -> set[str]:
        """A title that someone is given once in a hundred times may be a jest."""
        least = min(3, self.uses / 100)
        return {form.standing for form in self.forms if form.standing and form.tally.uses >= least}

    @property
    def full_names(self) -> list[Form]:
        return [form for form in self.forms if len(form.words) > 1 and not form.role]

    @property
    def gender(self) -> Gender | None:
        votes: Counter[Gender] = Counter()
        for form in self.forms:
            if gender := form.gender:
                votes[gender] += form.tally.uses
        return max(votes, key=votes.__getitem__, default=None)


class Groups:
    """Every form starts in a group of its own."""

    def __init__(self, forms: Sequence[Form], ties: Ties) -> None:
        self.forms = forms
        self.ties = ties
        self.speeches = sum(form.tally.speaks for form in forms)
        self._of = {form.text: Group([form]) for form in forms}

    def __iter__(self) -> Iterator[Group]:
        return iter(dict.fromkeys(self._of.values()))

    def of(self, text: str) -> Group:
        return self._of[text]

    def holding(self, forms: Iterable[Form]) -> list[Group]:
        return list(dict.fromkeys(self._of[form.text] for form in forms))

    def join(self, group: Group, other: Group, verdict: Verdict, since: int = 0) -> None:
        if group is not other:
            group.joins += [*other.joins, (group.forms[0].text, Link(other.forms[0].text, verdict, since))]
            group.forms += other.forms
            group.maybe += other.maybe
            group.among, group.dropped = [], False
            self._of.update(dict.fromkeys(other.texts, group))

    def suggest(self, group: Group, other: Group, verdict: Verdict, since: int = 0) -> None:
        group.maybe.append(Link(other.forms[0].text, verdict, since))

    def leads(self, group: Group) -> bool:
        """Whether they have a large part, which even "the man" can be a name for."""
        return group.speaks >= max(6, 0.06 * self.speeches)

    def friction(self, group: Group, other: Group) -> float:
        """The signs that these are two people. From 1 up, they are more than chance would give."""
        apart = self.ties.apart(group.texts, other.texts) - self.ties.answered(group.texts, other.texts) / 2
        return max(apart, 0) / (1.5 + _CHANCE * min(group.uses, other.uses))

    def strangers(self, group: Group, other: Group) -> bool:
        """Whether nothing at all sets them side by side."""
        return group is not other and not self.ties.apart(group.texts, other.texts)

    def compatible(self, group: Group, other: Group) -> bool:
        return group is not other and same_gender(group, other) and self.friction(group, other) < 1


def same_gender(group: Group, other: Group) -> bool:
    """True unless both are known and they differ."""
    return len({group.gender, other.gender} - {None}) < 2


def same_standing(group: Group, other: Group) -> bool:
    ours, theirs = group.standings, other.standings
    return not ours or not theirs or bool(ours & theirs)
