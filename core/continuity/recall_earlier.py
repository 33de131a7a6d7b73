"""Choose what a reading sees of the earlier book, when that is too long to be shown whole."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from typing import Protocol

import numpy as np

from core.book.search_chunks import SearchChunk
from core.continuity.book_text import BookText
from core.continuity.paragraphs import Excerpt, Paragraph, first_occurrence
from core.continuity.reading_request import Recalled
from core.continuity.rolling_cache import RollingCache
from core.continuity.similarity import listed_terms, rank_by_similarity, similarity_order, terms
from core.continuity.token_packing import Count, CountedProse
from core.knowledge.canon import Canon
from core.knowledge.fact_store import BEFORE_THE_STORY
from core.llm.embeddings import Embedder, Vectors
from core.story.facts import Fact
from core.story.position import START, Location, Position
from core.story.relations import NAMING
from core.text.paragraphs import paragraphs, sentence_spans, sentences

_HITS_A_SENTENCE = 4
_NEAR_CHAPTERS = 30
"""All facts of so many chapters are candidates. From before them, only those about what the text names."""
_FACTS_TO_A_SENTENCE = 3
_FUSION = 20
_MOST_EARLIER = 400
_SPARE_VECTORS = 1_500
"""So many vectors that a reading does not need are kept for later ones, the most recently used first."""

_sentence_spans = lru_cache(2_048)(sentence_spans)


class KeywordSearch(Protocol):
    """The book's search index, which `context` owns."""

    def find_each(self, queries: Sequence[str], before: int, limit: int) -> list[list[SearchChunk]]: ...


class _Candidate:
    """A fact that may be recalled, with what is worked out for it once. Its key is it and its chapter's edition."""

    def __init__(self, key: tuple[Fact, object]) -> None:
        self.fact = key[0]
        self.sentence = self.fact.sentence
        self.terms = listed_terms(f"{self.sentence} {self.fact.quote}")
        self._quoted: tuple[Recalled | None] | None = None

    def quoted(self, book: BookText, earlier: Sequence[Paragraph]) -> Recalled | None:
        """Locate its quote in its chapter or, if it has none, in the `earlier` books."""
        if self._quoted is None:
            own = book.numbered(self.fact.position.chapter)
            if not own:
                return _quoted(self.fact, earlier)
            self._quoted = (_quoted(self.fact, own),)
        return self._quoted[0]


@dataclass(frozen=True)
class ReadingCache:
    """What the readings of one run share, since each has most of the last one's chapters and facts."""

    chapters: RollingCache[tuple[tuple[Paragraph, ...], Count], CountedProse] = field(default_factory=RollingCache)
    facts: RollingCache[tuple[int, object], list[Fact]] = field(default_factory=RollingCache)
    candidates: RollingCache[tuple[Fact, object], _Candidate] = field(default_factory=RollingCache)
    vectors: dict[str, Vectors] = field(default_factory=dict)
    """Of the statements that were embedded."""


@dataclass(frozen=True)
class EarlierRecall:
    """Ranks earlier facts and sentences by how much they bear on a text.

    A slip seldom repeats the words of what it contradicts, so facts are also sought by meaning.
    """

    canon: Canon
    recall: KeywordSearch
    embedder: Callable[[], Embedder | None]
    cache: ReadingCache = field(default_factory=ReadingCache)

    def ranked(self, book: BookText, text: Sequence[Excerpt], start: Paragraph) -> Iterator[Recalled]:
        """Yield what precedes `start`, best first: quotes of facts, and sentences with the text's words."""
        asked = [sentence for each in text for sentence in sentences(each.text)]
        facts = self._ranked_facts(self._candidates(book, "\n\n".join(asked), start), asked)
        earlier = [each for each in book.earlier_books() if each.location < start.location]
        quoted = filter(None, (each.quoted(book, earlier) for each in facts))
        found = iter(
            rank_by_similarity(
                [*self._sentences(book, asked, start), *_like(earlier, asked)], asked, lambda each: each.text
            )
        )
        given: dict[Location, list[Excerpt]] = defaultdict(list)
        while some := [*islice(quoted, _FACTS_TO_A_SENTENCE), *map(Recalled, islice(found, 1))]:
            for each in some:
                beside = given[each.excerpt.paragraph.location]
                if not any(map(each.excerpt.overlaps, beside)):
                    beside.append(each.excerpt)
                    yield each

    def _candidates(self, book: BookText, text: str, start: Paragraph) -> list[_Candidate]:
        graph, at = self.canon.graph(), START if start.is_of_earlier_book else Position(*start.location[:2])
        names = graph.get_names(text, at)
        named = {names.canonical(found.value) for found in names.mentions(text)}
        facts = {fact.id: fact for fact in (*self._near_facts(book, at), *graph.get_relevant_facts(named, at))}
        candidate = self.cache.candidates.next_round(_Candidate)
        return [
            candidate((fact, book.edition(fact.position.chapter)))
            for fact in facts.values()
            if _is_quotable(fact) and (fact.position == START or (*fact.position, fact.paragraph) < start.location)
        ]

    def _near_facts(self, book: BookText, at: Position) -> Iterator[Fact]:
        near = [slot.id for slot in book.slots.values() if 0 <= at.chapter - slot.number <= _NEAR_CHAPTERS]
        near += [BEFORE_THE_STORY] * (at.chapter <= _NEAR_CHAPTERS)
        facts = self.cache.facts.next_round(lambda key: list(filter(_is_quotable, self.canon.facts_of([key[0]]))))
        return chain.from_iterable(map(facts, self.canon.chapter_revisions(near).items()))

    def _ranked_facts(self, facts: Sequence[_Candidate], asked: Sequence[str]) -> list[_Candidate]:
        scores = np.zeros(len(facts))
        scores[similarity_order([each.terms for each in facts], asked)] = 1 / (_FUSION + np.arange(len(facts)))
        if facts and (embedder := self.embedder()):
            nearness = (self._embedded([each.sentence for each in facts], embedder) @ embedder.embed(asked).T).max(1)
            scores[np.argsort(-nearness.round(3), kind="stable")] += 2 / (_FUSION + np.arange(len(facts)))
        return [facts[index] for index in np.argsort(-scores, kind="stable").tolist()]

    def _embedded(self, texts: Sequence[str], embedder: Embedder) -> Vectors:
        vectors = self.cache.vectors
        known = {text: vector for text in texts if (vector := vectors.get(text)) is not None}
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            known |= {text: vector.copy() for text, vector in zip(new, embedder.embed(new), strict=True)}
        for text in [text for text in list(vectors) if text not in known][:-_SPARE_VECTORS]:
            vectors.pop(text, None)
        for text, vector in known.items():  # Moved to the end one by one, since readings in other threads need them.
            vectors[text] = vectors.pop(text, vector)
        return np.array([known[text] for text in texts])

    def _sentences(self, book: BookText, asked: Sequence[str], start: Paragraph) -> Iterator[Excerpt]:
        """Yield the sentences that search finds, and those of `start`'s own chapter, which may not be indexed."""
        near = dict.fromkeys(each for each in book.chapter(start.chapter_id) if each.location < start.location)
        hits = self.recall.find_each(asked, max(1, start.location.chapter), _HITS_A_SENTENCE)
        for passage in dict.fromkeys(passage for found in hits for passage in found):
            chapter, scene, first = passage.location
            places = {(chapter, scene, first + offset) for offset in range(len(paragraphs(passage.text)))}
            near |= dict.fromkeys(each for each in book.numbered(chapter) if each.location in places)
        return (Excerpt(each, *span) for each in near for span in _sentence_spans(each.text))


def _is_quotable(fact: Fact) -> bool:
    return bool(fact.quote) and fact.relation not in NAMING


def _like(paragraphs: Sequence[Paragraph], asked: Sequence[str]) -> Iterator[Excerpt]:
    """Yield the sentences of the paragraphs that are most like those asked. The search index has no earlier book."""
    best = rank_by_similarity(paragraphs, asked, lambda each: each.text)[:_MOST_EARLIER] if paragraphs else []
    return (Excerpt(each, *span) for each in best for span in sentence_spans(each.text))


def _quoted(fact: Fact, paragraphs: Sequence[Paragraph]) -> Recalled | None:
    """Locate a fact's quote, with as little as makes it clear: nothing, whom it is about, or the whole statement."""
    if not (found := first_occurrence(fact.quote, paragraphs)):
        return None
    own, stated, name = terms(fact.quote), terms(fact.statement or fact.sentence), terms(fact.subject.name)
    if 3 * len((stated - name) & own) < len(stated - name):
        return Recalled(found, fact.sentence)
    notes = [f"of {fact.subject.name}"] * name.isdisjoint(own) + [f"{fact.told} by {fact.told_by}"] * bool(fact.told_by)
    return Recalled(found, "; ".join(notes))
