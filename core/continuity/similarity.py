"""Rank texts by the rare words that they share with others."""

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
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
_SCORES_AT_ONCE = 50_000
_GRAIN = 1e6
"""Scores are rounded to one part in this, so that the order of a set cannot change a prompt."""


def rank_by_similarity(things: Sequence[T], asked: Iterable[str], text_of: Callable[[T], str]) -> list[T]:
    """Rank things by the rare words that each shares with one of the texts `asked`. Each of those has its turn."""
    order = similarity_order([listed_terms(text_of(thing)) for thing in things], asked)
    return [things[index] for index in order]


def similarity_order(own: Sequence[Collection[str]], asked: Iterable[str]) -> list[int]:
    """Do the same for things that are given by their terms, and return their indices."""
    questions = [listed_terms(each) for each in asked]
    wanted, holders = frozenset[str]().union(*questions), defaultdict(list)
    for index, each in enumerate(own):
        for term in wanted.intersection(each):
            holders[term].append(index)
    having = {term: np.array(indices) for term, indices in holders.items()}
    weights = {term: math.log(1 + len(own) / len(indices)) ** 2 for term, indices in holders.items()}
    sizes, scores = np.sqrt(10 + np.array([len(each) for each in own])), np.zeros(len(own))
    distinct = list({frozenset(having.keys() & each) for each in questions} - {frozenset()})
    step = max(1, _SCORES_AT_ONCE // max(1, len(own)))
    for start in range(0, len(distinct), step):
        shared = _shared_weights(distinct[start : start + step], having, weights, len(own))
        best, values = _best_of_each(shared / sizes)
        np.maximum.at(scores, best.ravel(), (values / np.sqrt(1 + np.arange(best.shape[1]))).ravel())
    return list(np.argsort(-scores, kind="stable").tolist())


def _shared_weights(
    questions: Sequence[Collection[str]], having: Mapping[str, np.ndarray], weights: Mapping[str, float], count: int
) -> np.ndarray:
    """Sum the weights of the terms that each question, a row, shares with each of `count` things."""
    asked = [term for question in questions for term in question]
    holders = [having[term] for term in asked]
    lengths = np.array([len(each) for each in holders])
    rows = np.repeat(count * np.arange(len(questions)), [len(each) for each in questions])
    cells = np.concatenate(holders) + np.repeat(rows, lengths)
    sums = np.bincount(cells, np.repeat([weights[term] for term in asked], lengths), count * len(questions))
    return sums.reshape(len(questions), count)


def _best_of_each(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Find the best columns of each row and their scores, best first. Of equals, the earlier is better."""
    count = scores.shape[1]
    keys = np.arange(count) - np.rint(scores * _GRAIN).astype(np.int64) * count
    if count > _BEST_OF_EACH:
        keys = np.partition(keys, _BEST_OF_EACH, axis=1)[:, :_BEST_OF_EACH]
    negated, columns = np.divmod(np.sort(keys, axis=1), count)
    return columns, -negated / _GRAIN


def terms(text: str) -> frozenset[str]:
    """Return a text's words, or pairs of Chinese characters."""
    words = folded_words(text)
    return frozenset(map("".join, pairwise(words)) if unspaced_count(text) else [word[:_STEM] for word in words])


def listed_terms(text: str) -> tuple[str, ...]:
    """List a text's `terms` in a form that is small enough to keep, as the next chapter needs many again."""
    return _remembered_terms(text) if len(text) <= _LONGEST_REMEMBERED else _listed_terms(text)


def _listed_terms(text: str) -> tuple[str, ...]:
    return tuple(map(sys.intern, terms(text)))


_remembered_terms = lru_cache(8_192)(_listed_terms)
