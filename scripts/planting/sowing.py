"""Makes the cases of each kind, and finds each a book with room for it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path

from core.text.words import length
from planting.books import Book, Case, Passage
from planting.copies import plant_copy
from planting.kinds import KINDS
from planting.novels import NOVELS, Novel, read
from planting.recipes import Kind, Recipe, Step
from planting.slots import dated
from planting.wordings import Wordings

_LONGEST_EXCERPT = 4_000
_SPARE_CHAPTERS = 12
_MOST_CASES = 50
"""To a book. The stock of invented names sets the limit."""


class Sower:
    def __init__(self, corpus: Path, seed: int, held_out: bool) -> None:
        self._corpus, self._held_out = corpus, held_out
        self._dice = random.Random(f"{seed} {held_out}")
        self._wordings = Wordings(held_out)
        self._shared = [self._book(novel, 1, novel.planted or novel.chapters) for novel in NOVELS]
        self._single: list[Book] = []
        self._pairs = [(novel, first) for novel in NOVELS for first in self._short_pairs(novel)]

    def sow(self, kinds: Sequence[Kind]) -> list[Book]:
        """All kinds are sown and the unwanted ones taken out, so that a kind has the same cases in every run."""
        for kind in KINDS:
            # There are half as many held-out wordings.
            count = (kind.count + 1) // 2 if self._held_out else kind.count
            for error, innocent in islice(zip(cycle(kind.errors), cycle(kind.innocents)), count):
                self._place(Case(kind, is_error=True), error)
                self._place(Case(kind, is_error=False), innocent)
        books = self._shared + self._single
        for book in books:
            book.keep_only(kinds)
        return [book for book in books if book.cases]

    def _place(self, case: Case, recipe: Recipe) -> None:
        for book in islice(self._candidates(case.kind, recipe), 100):
            if plant_copy(book, case, recipe.copy, self._dice) if recipe.copy else self._plant(book, case, recipe):
                book.cases.append(case)
                return
        raise ValueError(f"No book has room for a case of {case.kind.name}.")

    def _candidates(self, kind: Kind, recipe: Recipe) -> Iterator[Book]:
        """The books that would take it with the least used wordings, and then fresh excerpts."""
        if not kind.alone:
            books = [b for b in self._shared if b.novel.voice in kind.voices and len(b.cases) < _MOST_CASES]
            yield from sorted(books, key=lambda book: (self._staleness(book, recipe), book.crowding))
        while True:
            if kind.alone:
                novel, first = self._dice.choice([pair for pair in self._pairs if pair[0].voice in kind.voices])
                self._single.append(book := self._book(novel, first, first + 1))
            else:
                novel = self._dice.choice([novel for novel in NOVELS if novel.voice in kind.voices])
                first = self._dice.randint(1, novel.chapters - _SPARE_CHAPTERS + 1)
                self._shared.append(book := self._book(novel, first, first + _SPARE_CHAPTERS - 1))
            yield book

    def _staleness(self, book: Book, recipe: Recipe) -> int:
        best = (self._wordings.least_used(step.pool, book.wordings, self._dice)[:1] for step in recipe.steps)
        return sum(self._wordings.uses(wording) for found in best for wording in found)

    def _plant(self, book: Book, case: Case, recipe: Recipe) -> bool:
        templates = self._choose(book, recipe)
        if templates is None:
            return False
        phrase = templates.pop() if recipe.phrase else ""
        steps = list(recipe.steps)
        if not any(step.target for step in steps):
            steps[-1] = replace(steps[-1], target=True)
        wanted = " ".join([*templates, *(f"{{{end}}}" for step in steps for fact in step.facts for end in fact[::2])])
        has_person = any(f"{{{slot}}}" in wanted for slot in ("name", "first", "last", "title"))
        introduce = has_person and not case.kind.alone
        claim = case.kind.check_type if case.kind.check_type in ("voice", "repetition") else ""
        sites = book.sites(recipe.layout, introduce + sum(not step.into for step in steps), claim)
        if sites is None:
            return False
        for template in filter(None, [*templates, phrase]):
            self._wordings.deal(template)
            book.wordings.add(template)
        if introduce:
            steps.insert(0, Step("introduction"))
            templates.insert(0, book.inventory.introduction())
        base = book.inventory.slots(wanted + "{name}" * has_person) | {
            "phrase": phrase,
            "narrator": book.novel.narrator,
        }
        first_day = date(self._dice.randrange(1840, 1900), self._dice.randrange(3, 11), self._dice.randrange(1, 25))
        for step, template in zip(steps, templates, strict=True):
            slots = base | dated(first_day + timedelta(step.day), step.slip)
            slots |= {slot: value.format_map(base) for slot, value in step.swap.items()}
            passage = Passage(case, step, template.format_map(slots).split(" ¶ "), slots, recipe.layout == "scenes")
            case.passages.append(passage)
            if not step.into:
                book.plant(sites.pop(0), passage, claim)
        return True

    def _choose(self, book: Book, recipe: Recipe) -> list[str] | None:
        """A wording for each step, and last the phrase. A wording used twice in a book would be a copied passage."""
        chosen: list[str] = []
        for pool in filter(None, [*(step.pool for step in recipe.steps), recipe.phrase]):
            free = self._wordings.least_used(pool, book.wordings | set(chosen), self._dice)
            if not free and chosen and self._wordings.size(pool) < sum(step.pool == pool for step in recipe.steps):
                free = chosen[:1]  # A small pool has to serve one case twice, with other dates.
            if not free:
                return None
            chosen.append(free[0])
        return chosen

    def _book(self, novel: Novel, first: int, last: int) -> Book:
        real = [paragraph for paragraph in read(novel.path(self._corpus)) if first <= paragraph.chapter <= last]
        return Book(novel, real, self._dice)

    def _short_pairs(self, novel: Novel) -> list[int]:
        """The first of each two neighbouring chapters that are short together."""
        if novel.voice == "chinese":
            return []
        sizes = [0] * (novel.chapters + 2)
        for paragraph in read(novel.path(self._corpus)):
            sizes[min(paragraph.chapter, novel.chapters + 1)] += length(paragraph.text)
        return [
            first
            for first in range(1, novel.chapters)
            if 0 < sizes[first] + sizes[first + 1] <= _LONGEST_EXCERPT and not {first, first + 1} & set(novel.retold)
        ]
