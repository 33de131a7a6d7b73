"""What the text shows of two names: that they are one person's, or that they are two people's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, product

from core.knowledge.cast.pages import Pages
from core.knowledge.cast.records import Use

_BREAK = re.compile(r"""[.!?;:"“”]""")
_NAMING = re.compile(r"\b(?:name[ds]?|call(?:ed|s)?|known|alias|or|was|is|as|née|formerly|now)\b|^\W*(?:the )?$")
_JOINED = re.compile(r",? (?:and|nor) (?:the )?")
_NEAR = 120


class Ties:
    """Counts for pairs of names. Each is weak alone, so they are summed over all the names of a person."""

    def __init__(self, pages: Pages, uses: Sequence[Use]) -> None:
        self._apart: Counter[tuple[str, str]] = Counter()
        self.scenes: dict[str, Counter[str]] = defaultdict(Counter)
        self.first: dict[str, int] = {}
        self.answers: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        """For a name that is called out, who speaks next, and where."""
        called: set[str] = set()
        last_speaker, last_index = "", -2
        for index, group in groupby(uses, key=lambda use: use.paragraph):
            here, scene = list(group), pages.paragraphs[index].scene.id
            for use in here:
                self.scenes[use.name][scene] += 1
                self.first.setdefault(use.name, use.start)
            self._note_neighbours(pages, here)
            speaker = next((use for use in here if use.speaks), None)
            calls = {use.name for use in here if use.addressed}
            if speaker:
                for name in calls:
                    self._part(speaker.name, name, 1)
                if index == last_index + 1:
                    self._part(speaker.name, last_speaker, 1)
                    for name in called:
                        self.answers[name][speaker.name].append(speaker.start)
            called, last_speaker, last_index = calls, speaker.name if speaker else "", index

    def apart(self, these: Iterable[str], those: Iterable[str]) -> int:
        """How often they are listed together, share a clause, or talk to each other."""
        return sum(self._apart.get(pair, 0) for pair in product(these, those))

    def answered(self, these: Iterable[str], those: Iterable[str]) -> int:
        """How often one is called and the other answers."""
        pairs = [pair for a, b in product(these, those) for pair in ((a, b), (b, a))]
        return sum(len(self.answers[called].get(speaker, ())) for called, speaker in pairs if called in self.answers)

    def overlap(self, these: Iterable[str], those: Sequence[str]) -> float:
        """How much the second is about, in the scenes that use the first: 0 if never, 1 if always and often."""
        weighed = total = 0.0
        for name in these:
            for scene, count in self.scenes[name].items():
                others = sum(self.scenes[other].get(scene, 0) for other in those)
                weighed += count * others / (others + 1)
                total += count
        return weighed / total if total else 0.0

    def _note_neighbours(self, pages: Pages, here: Sequence[Use]) -> None:
        for place, use in enumerate(here):
            for other in here[place + 1 : place + 3]:
                if other.name != use.name and other.start - use.end < _NEAR and other.spoken == use.spoken:
                    between = pages.text[use.end : other.start]
                    if _JOINED.fullmatch(between):
                        self._part(use.name, other.name, 2)
                    elif not _BREAK.search(between) and not _NAMING.search(between):
                        self._part(use.name, other.name, 1)

    def _part(self, one: str, other: str, weight: int) -> None:
        self._apart[one, other] += weight
        self._apart[other, one] += weight
