"""A real novel, or a run of its chapters, with planted passages between its paragraphs."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from core.knowledge.cast.book import read_by_rules
from core.knowledge.naming import TITLES
from core.story.chapter import Chapter, Scene
from core.text.layout import join_paragraphs
from planting.novels import Novel, Paragraph
from planting.recipes import Kind, Layout, Step
from planting.slots import Inventory, Slots

_SCENE_BREAK = "* * *"


@dataclass(eq=False)
class Case:
    kind: Kind
    is_error: bool
    passages: list["Passage"] = field(default_factory=list)


@dataclass(eq=False)
class Passage:
    """`places` is filled in once the planted book has been read back."""

    case: Case
    step: Step
    texts: list[str]
    slots: Slots
    own_scene: bool = False
    places: list[Paragraph] = field(default_factory=list)


class Book:
    """A site is the index of the real paragraph that a planted passage follows."""

    def __init__(self, novel: Novel, real: Sequence[Paragraph], dice: random.Random) -> None:
        self.novel, self.real = novel, tuple(real)
        self.cases: list[Case] = []
        self.wordings: set[str] = set()
        text = "\n".join(paragraph.text for paragraph in real)
        self.inventory = Inventory(text, novel.voice == "chinese", dice)
        self._straight_quotes = text.count('"') > text.count("“")
        self._dice = dice
        self._planted: dict[int, list[Passage]] = defaultdict(list)
        self._free: list[int] = []
        self._scene_ends: list[int] = []
        self._claimed: set[tuple[str, int]] = set()
        for site, (this, following) in enumerate(zip(real, [*real[1:], None], strict=True)):
            if following is None or following.number == 1:
                self._scene_ends.append(site)
            elif this.chapter not in novel.retold and _can_part(this.text, following.text):
                self._free.append(site)
        self._room = len(self._free)

    @property
    def crowding(self) -> float:
        return 1 - len(self._free) / max(1, self._room)

    def sites(self, layout: Layout, count: int, claim: str = "") -> list[int] | None:
        """Sites in reading order, or None if there is no room. Cases with one `claim` never share a chapter."""
        if layout == "scenes":
            ends = [site for site in self._scene_ends if self._is_open(site, claim)]
            return sorted(self._dice.choices(ends, k=count)) if ends else None
        free = [site for site in self._free if self._is_open(site, claim)]
        width = 2 if layout == "near" else 1
        groups = [list(group) for _, group in groupby(free, lambda site: self.real[site][:width])]
        if layout == "spread":
            chosen = self._dice.sample(groups, count) if len(groups) >= count else []
            return sorted(self._dice.choice(group) for group in chosen) or None
        runs = [group[start : start + count] for group in groups for start in range(len(group) - count + 1)]
        return self._dice.choice(runs) if runs else None

    def plant(self, site: int, passage: Passage, claim: str = "") -> None:
        if self._straight_quotes:
            passage.texts = [text.replace("“", '"').replace("”", '"') for text in passage.texts]
        self._planted[site].append(passage)
        if site in self._free:
            self._free.remove(site)
        if claim:
            self._claimed.add((claim, self.real[site].chapter))

    def keep_only(self, kinds: Sequence[Kind]) -> None:
        self.cases = [case for case in self.cases if case.kind in kinds]
        for passages in self._planted.values():
            passages[:] = [passage for passage in passages if passage.case.kind in kinds]

    def is_unbroken(self, start: int, count: int) -> bool:
        """Whether these real paragraphs are of one scene, with nothing planted between them."""
        run = self.real[start : start + count]
        one_scene = len(run) == count and run[0][:2] == run[-1][:2]
        return one_scene and not any(site in self._planted for site in range(start, start + count - 1))

    def names_in(self, text: str) -> list[str]:
        return [name for name in self._names if name in text]

    def reserve(self, start: int, count: int) -> None:
        self._free = [site for site in self._free if not start <= site < start + count - 1]

    def blocks(self, planted: bool = True) -> Iterator[tuple[str, Passage | Paragraph | None]]:
        """The book as blocks of Markdown, each with where it comes from. Headings and breaks come from nowhere."""
        chapters = 0
        for site, paragraph in enumerate(self.real):
            if paragraph.number == 1 and paragraph.scene == 1:
                chapters += 1
                yield f"# Chapter {chapters}", None
            elif paragraph.number == 1:
                yield _SCENE_BREAK, None
            yield paragraph.text, paragraph
            for passage in self._planted.get(site, ()) if planted else ():
                if passage.own_scene:
                    yield _SCENE_BREAK, None
                yield from ((text, passage) for text in passage.texts)

    @cached_property
    def _names(self) -> set[str]:
        """Each word of the names that an import finds in these chapters."""
        texts = [(number, [each.text for each in own]) for number, own in groupby(self.real, lambda each: each.chapter)]
        chapters = [Chapter(n, n, (Scene(str(n), 1, join_paragraphs(own)),)) for n, own in texts]
        words = {word for name in read_by_rules(chapters).cast for word in name.split()}
        return {word for word in words if not word.islower() and word.lower().strip(".") not in TITLES}

    def _is_open(self, site: int, claim: str) -> bool:
        return (claim, self.real[site].chapter) not in self._claimed


def is_whole(text: str) -> bool:
    """Whether a paragraph closes its sentence and every quotation that it opens."""
    closed = text.count('"') % 2 == 0 and text.count("“") == text.count("”")
    return closed and text.rstrip('"”').endswith((".", "!", "?", "。", "！", "？"))


def _can_part(before: str, after: str) -> bool:
    return is_whole(before) and not after[0].islower()
