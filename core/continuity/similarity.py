"""Rank texts by the rare words that they share with others."""

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

import numpy as np

from core.text.words import folded_words, unspaced_count

T = TypeVar("T")

_STEM = 5
"""Letters of a word that are compared, so that "drowned" meets "drowning"."""
_BEST_OF_EACH = 50
_LONGEST_REMEMBERED = 600


def rank_by_similarity(things: Sequence[T], asked: Iterable[str], text_of: Callable[[T], str]) -> list[T]:
    """Rank things by the rare words that each shares with one of the texts `asked`. Each of those has its turn."""
    own = [terms(text_of(thing)) for thing in things]
    questions = [terms(each) for each in asked]
    wanted, holders = frozenset().union(*questions), defaultdict(list)
    for index, each in enumerate(own):
        for term in each & wanted:
            holders[term].append(index)
    having = {term: np.array(indices) for term, indices in holders.items()}
    sizes, scores = np.sqrt(10 + np.array([len(each) for each in own])), np.zeros(len(things))
    for question in questions:
        shared = np.zeros(len(things))
        for term in question & having.keys():
            shared[having[term]] += math.log(1 + len(things) / len(having[term])) ** 2
        shared = (shared / sizes).round(6)  # So that the order of a set cannot change a prompt.
        least = np.partition(shared, -_BEST_OF_EACH)[-_BEST_OF_EACH] if len(things) > _BEST_OF_EACH else 0
        near = np.flatnonzero((shared >= least) & (shared > 0))
        best = near[np.argsort(-shared[near], kind="stable")[:_BEST_OF_EACH]]
        scores[best] = np.maximum(scores[best], shared[best] / np.sqrt(1 + np.arange(len(best))))
    return [things[index] for index in np.argsort(-scores, kind="stable")]


def terms(text: str) -> frozenset[str]:
    """List a text's words, or pairs of Chinese characters. It is cached, as the next chapter needs most again."""
    return _remembered_terms(text) if len(text) <= _LONGEST_REMEMBERED else _terms(text)


def _terms(text: str) -> frozenset[str]:
    words = folded_words(text)
    found = map("".join, pairwise(words)) if unspaced_count(text) else (word[:_STEM] for word in words)
    return frozenset(map(sys.intern, found))


_remembered_terms = lru_cache(20_000)(_terms)
