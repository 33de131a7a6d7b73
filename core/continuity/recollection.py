"""Choose what a reading sees of the earlier book, when that is too long to be shown whole."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from core.context.recall import Recall
from core.continuity.book_text import BookText
from core.continuity.packing import Count
from core.continuity.paragraphs import Excerpt, Paragraph, occurrences
from core.continuity.request import Recalled
from core.knowledge.canon import Canon
from core.llm.embeddings import Embedder
from core.story.position import Position
from core.text.layout import paragraphs, sentence_spans, sentences
from core.text.words import folded_words, unspaced_count

T = TypeVar("T")

_HITS_A_SENTENCE = 4
_FACTS_SHARE = 0.4
_LABEL = 6
_STEM = 5
"""Letters of a word that are compared, so that "drowned" meets "drowning"."""


@dataclass(frozen=True)
class Recollection:
    canon: Canon
    recall: Recall
    embedder: Callable[[], Embedder | None]

    def recalled(
        self, book: BookText, text: Sequence[Excerpt], start: Paragraph, room: int, count: Count
    ) -> list[Recalled]:
        """From before the paragraph `start`: facts about what the text names, then sentences that are like its own."""
        asked = [sentence for each in text for sentence in sentences(each.text)]
        facts = list(self._facts(book, "\n\n".join(asked), start))
        found = [Recalled(each) for each in self._sentences(book, asked, start)]
        ranked = ranked_by_likeness([*facts, *found], asked, lambda each: f"{each.excerpt.text} {each.gloss}")
        chosen: list[Recalled] = []
        spent = 0
        for limit, candidates in ((_FACTS_SHARE * room, [each for each in ranked if each.gloss]), (room, ranked)):
            for each in candidates:
                cost = count(each.excerpt.text) + count(each.gloss) + _LABEL
                if spent + cost <= limit and not any(each.excerpt.overlaps(other.excerpt) for other in chosen):
                    chosen.append(each)
                    spent += cost
        return sorted(chosen, key=lambda each: each.excerpt.position)

    def _facts(self, book: BookText, text: str, start: Paragraph) -> Iterator[Recalled]:
        graph, at = self.canon.graph(), Position(*start.location[:2])
        names = graph.get_names(text, at)
        named = {names.canonical(found.value) for found in names.mentions(text)}
        ids = {slot.number: slot.id for slot in book.slots.values()}
        for fact in graph.get_relevant_facts(named, at):
            if fact.quote and fact.position.chapter in ids:
                for found in occurrences(fact.quote, book.chapter(ids[fact.position.chapter]))[:1]:
                    if found.paragraph.location < start.location:
                        yield Recalled(found, fact.sentence)

    def _sentences(self, book: BookText, asked: Sequence[str], start: Paragraph) -> Iterator[Excerpt]:
        """Of the passages that search finds, and of the chapter that `start` is in, which may not be indexed."""
        ids = {slot.number: slot.id for slot in book.slots.values()}
        near = dict.fromkeys(each for each in book.chapter(start.chapter_id) if each.location < start.location)
        hits = self.recall.find_each(asked, start.location.chapter, self.embedder(), _HITS_A_SENTENCE)
        for passage in dict.fromkeys(passage for found in hits for passage in found):
            chapter, scene, first = passage.location
            places = {(chapter, scene, first + offset) for offset in range(len(paragraphs(passage.text)))}
            if chapter in ids:
                near |= dict.fromkeys(each for each in book.chapter(ids[chapter]) if each.location in places)
        return (Excerpt(each, *span) for each in near for span in sentence_spans(each.text))


def ranked_by_likeness(things: Sequence[T], asked: Iterable[str], text_of: Callable[[T], str]) -> list[T]:
    """By the rare words that each shares with some one of the texts `asked`. Each of those has its turn."""
    terms = [_terms(text_of(thing)) for thing in things]
    having: dict[str, list[int]] = defaultdict(list)
    for index, own in enumerate(terms):
        for term in own:
            having[term].append(index)
    scores = [0.0] * len(things)
    for sentence in asked:
        shared: dict[int, float] = defaultdict(float)
        for term in _terms(sentence) & having.keys():
            weight = math.log(1 + len(things) / len(having[term])) ** 2
            for index in having[term]:
                shared[index] += weight / math.sqrt(10 + len(terms[index]))
        for rank, index in enumerate(sorted(shared, key=lambda index: (-round(shared[index], 6), index))[:50]):
            scores[index] = max(scores[index], round(shared[index], 6) / math.sqrt(1 + rank))
    return [things[index] for index in sorted(range(len(things)), key=lambda index: -scores[index])]


def _terms(text: str) -> set[str]:
    """Chinese is compared by pairs of characters."""
    words = folded_words(text)
    return set(map("".join, pairwise(words))) if unspaced_count(text) else {word[:_STEM] for word in words}
