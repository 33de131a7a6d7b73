"""Count how pairs of names are used together, as evidence that they are one person's or two people's."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, product

from core.extraction.cast.flat_text import FlatText
from core.extraction.cast.records import NameUse
from core.knowledge.name_forms import parse_name
from core.languages.en import cast_words

_BREAK = re.compile(r"""[.!?;:"“”]""")
_NAMING = re.compile(r"\b(?:name[ds]?|call(?:ed|s)?|known|alias|or|was|is|as|née|formerly|now)\b|^\W*(?:the )?$")
_JOINED = re.compile(r",? (?:and|nor) (?:the )?")
_RELATIVE = re.compile(rf"(?:\b(?:[Hh]is|[Hh]er)|['’]s) (?:[a-z]+ )?(?:{cast_words.RELATIVES}),? $")
_NEAR = 120
_PAGE = 1_200
_SAMPLE = 100


class Cooccurrence:
    """Where each name is used, and how often each pair meets or answers to each other.

    Each count is weak alone, so the methods sum them over all the names of a person.
    """

    def __init__(self, book: FlatText, uses: Sequence[NameUse]) -> None:
        self.book = book
        self._apart: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._offsets: dict[str, list[int]] = defaultdict(list)
        self.scenes: dict[str, Counter[str]] = defaultdict(Counter)
        self.first: dict[str, int] = {}
        self.answers: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        """For a name that is called out, who speaks next, and where."""
        called: set[str] = set()
        last_speaker, last_index = "", -2
        for index, group in groupby(uses, key=lambda use: use.paragraph):
            here, scene = list(group), book.paragraphs[index].scene.id
            for use in here:
                self.scenes[use.name][scene] += 1
                self.first.setdefault(use.name, use.start)
                self._offsets[use.name].append(use.start)
            self._note_neighbours(book, here)
            speaker = next((use for use in here if use.speaks), None)
            calls = {use.name for use in here if use.addressed}
            if speaker:
                for name in calls:
                    self._part(speaker, name)
                if index == last_index + 1:
                    if not _one_mans_tags(speaker.name, last_speaker):
                        self._part(speaker, last_speaker)
                    for name in called:
                        self.answers[name][speaker.name].append(speaker.start)
            called, last_speaker, last_index = calls, speaker.name if speaker else "", index

    def apart(self, these: Iterable[str], those: Iterable[str]) -> int:
        """Count the signs that these are two people: they are listed together, share a clause, or converse."""
        return sum(len(self._apart.get(pair, ())) for pair in product(these, those))

    def offsets(self, names: Iterable[str]) -> list[int]:
        """Return where any of these names is used, in order."""
        return sorted(at for name in names for at in self._offsets[name])

    def meetings(self, these: Iterable[str], those: Iterable[str], before: int) -> list[int]:
        """Return where the two are set side by side, up to an offset."""
        return [at for pair in product(these, those) for at in self._apart.get(pair, ()) if at < before]

    def share_after(self, names: Sequence[str], offset: int) -> float:
        """Return the share of these names' uses that come after an offset."""
        total = sum(len(self._offsets[name]) for name in names)
        return (total - sum(bisect_left(self._offsets[name], offset) for name in names)) / max(total, 1)

    def scenes_of(self, names: Iterable[str]) -> Counter[str]:
        """Count the uses of these names by scene id."""
        return sum((self.scenes[name] for name in names), Counter())

    def answered(self, these: Iterable[str], those: Iterable[str]) -> int:
        """Count how often one is called and the other answers."""
        pairs = [pair for a, b in product(these, those) for pair in ((a, b), (b, a))]
        return sum(len(self.answers[called].get(speaker, ())) for called, speaker in pairs if called in self.answers)

    def overlap(self, these: Iterable[str], those: Sequence[str]) -> float:
        """Measure how much the second is in the scenes that use the first: 0 if never, 1 if always and often."""
        weighed = total = 0.0
        for name in these:
            for scene, count in self.scenes[name].items():
                others = sum(self.scenes[other].get(scene, 0) for other in those)
                weighed += count * others / (others + 1)
                total += count
        return weighed / total if total else 0.0

    def nearness(self, these: Iterable[str], those: Iterable[str]) -> float:
        """Return the share of the first's uses that have the second within a page or so."""
        others = self.offsets(those)
        ours = [at for name in these for at in self._offsets[name]]
        sample = ours[:: len(ours) // _SAMPLE + 1]
        return sum(bisect_left(others, at - _PAGE) != bisect_left(others, at + _PAGE) for at in sample) / len(sample)

    def _note_neighbours(self, book: FlatText, here: Sequence[NameUse]) -> None:
        for place, use in enumerate(here):
            for other in here[place + 1 : place + 3]:
                if other.name != use.name and other.start - use.end < _NEAR and other.spoken == use.spoken:
                    between = book.text[use.end : other.start]
                    if _JOINED.fullmatch(between) or (_of_a_family(use.name, other.name) and _RELATIVE.search(between)):
                        self._part(use, other.name, weight=2)
                    elif not _BREAK.search(between) and not _NAMING.search(between):
                        self._part(use, other.name)

    def _part(self, use: NameUse, other: str, weight: int = 1) -> None:
        self._apart[use.name, other] += [use.start] * weight
        self._apart[other, use.name] += [use.start] * weight


def _of_a_family(one: str, other: str) -> bool:
    """Whether two names have the same surname, and different words before it."""
    ours, theirs = one.split(), other.split()
    return ours[-1] == theirs[-1] and not (set(ours) <= set(theirs) or set(theirs) <= set(ours))


def _one_mans_tags(one: str, other: str) -> bool:
    """Whether two speech tags name one man.

    A narrator does not tell two speakers apart as "Dr. Pike" and plain "Pike", though "Mrs. Pike" may be a wife.
    """
    short, long = sorted((one, other), key=len)
    return long.endswith(f" {short}") and parse_name(long).gender != "female"
