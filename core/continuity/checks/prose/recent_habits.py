"""Find the habits of the latest scenes, so that the next one can avoid them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

import numpy as np

from core.continuity.checks.prose.ngrams import ChapterNgrams, phrase_size
from core.continuity.checks.prose.repeated_phrases import TIMES, Phrase, merge_phrases
from core.continuity.checks.prose.stock_phrases import stock_uses
from core.languages.function_words import is_distinctive
from core.story.chapter import Chapter, Scene
from core.story.habits import Habits
from core.story.plan import Story
from core.text.paragraphs import one_line, sentences
from core.text.quotes import letters
from core.text.words import folded_words, length, word_spans

_CHAPTERS = 5
_CHARACTERS = 120_000
"""No more of the latest prose is read than these allow, however long the book is."""
_MOST_STOCK, _MOST_PHRASES = 6, 14
_PHRASE_WORDS = 12
_EDGES = 5
_EDGE_WORDS, _LEAST_EDGE_WORDS = 32, 8


def recent_habits(
    story: Story, chapter: Chapter, scene: int, earlier: Iterable[Chapter], screen: Callable[[str], str]
) -> Habits:
    """Find the habits of the prose before a scene. `earlier` has the chapters before this one, latest first.

    `screen` cuts from a scene's text what the writer may not see.
    """
    before = chain(chapter.scenes[: scene - 1][::-1], *(each.scenes[::-1] for each in islice(earlier, _CHAPTERS)))
    texts: list[str] = []
    room = _CHARACTERS
    for each in before:
        if room > 0 and (text := screen(each.text)).strip():
            texts.insert(0, text)
            room -= len(text)
    return _habits_of(tuple(texts), tuple(character.name for character in story.cast))


@lru_cache(maxsize=1)
def _habits_of(texts: tuple[str, ...], cast: tuple[str, ...]) -> Habits:
    """The answer is kept, since a scene's prompt is built once to measure its room and again to be sent."""
    scenes = [_studied(text) for text in texts]
    stock = _stock(scenes)[:_MOST_STOCK]
    pets = (pet for pet in _pets(scenes, cast) if not any(letters(each) in letters(pet) for each in stock))
    return Habits(
        tuple(islice(map(_first_words, chain(stock, pets)), _MOST_PHRASES)),
        tuple(each.opening for each in scenes[-_EDGES:]),
        tuple(each.closing for each in scenes[-_EDGES:]),
    )


class _StudiedScene:
    """What is worked out once for a scene, since it stays among the latest for several chapters."""

    def __init__(self, text: str) -> None:
        self.scene = Scene("", 0, text)
        self._alone = Chapter(0, 0, (self.scene,))
        self.stock = [each.quote for each in stock_uses(self._alone)]
        self.opening = _first_words(_enough(sentences(self.scene.paragraphs[0]), 1), _EDGE_WORDS)
        self.closing = _last_words(_enough(sentences(self.scene.paragraphs[-1]), -1), _EDGE_WORDS)
        self._ngrams: ChapterNgrams | None = None

    def ngrams(self, size: int) -> ChapterNgrams:
        if self._ngrams is None or self._ngrams.size != size:
            self._ngrams = ChapterNgrams(self._alone, size)
        return self._ngrams


_studied = lru_cache(maxsize=64)(_StudiedScene)


def _stock(scenes: Sequence[_StudiedScene]) -> list[str]:
    """List the stock phrases, the most used first and then the latest."""
    uses = [quote for scene in scenes for quote in scene.stock][::-1]
    spelling = {letters(quote): quote for quote in uses}
    return [spelling[key] for key, _ in Counter(map(letters, uses)).most_common()]


def _pets(scenes: Sequence[_StudiedScene], cast: Sequence[str]) -> Iterator[str]:
    """Yield the phrases that come back, the most used first. They may be a word shorter than those of a finding."""
    names = {word for name in cast for word in folded_words(name)}
    size = phrase_size([Chapter(0, 0, tuple(each.scene for each in scenes))]) - 1
    found = _repeated_across([each.ngrams(size) for each in scenes])
    seen: list[set[str]] = []
    for phrase in sorted(found, key=lambda each: (len(each.uses), each.size), reverse=True):
        quote = phrase.quote()
        words = [word for word in folded_words(quote) if word not in names]
        distinct = set(words)
        is_variant = any(len(other & distinct) >= len(distinct) - 1 for other in seen)
        if not is_variant and is_distinctive(" ".join(words)):
            seen.append(distinct)
            yield quote


def _repeated_across(scenes: Sequence[ChapterNgrams]) -> list[Phrase]:
    """Find the phrases that a run of scenes repeats. This runs for every new scene, and sorting beats counting."""
    hashes = np.concatenate([np.frombuffer(each.hashes, np.int64) for each in scenes] or [np.empty(0, np.int64)])
    _, grams, counts = np.unique(hashes, return_inverse=True, return_counts=True)
    marks = np.split(counts[grams] >= TIMES, np.cumsum([len(each.hashes) for each in scenes]))
    uses = ((each, start) for each, own in zip(scenes, marks, strict=False) for start in np.flatnonzero(own).tolist())
    return merge_phrases(uses, TIMES)


def _enough(parts: Sequence[str], direction: int) -> str:
    """Take sentences from a paragraph's start, or with -1 its end, until they show how it goes."""
    taken: list[str] = []
    for part in parts[::direction]:
        taken.append(part)
        if sum(map(length, taken)) >= _LEAST_EDGE_WORDS:
            break
    return " ".join(taken[::direction])


def _first_words(text: str, most: int = _PHRASE_WORDS) -> str:
    spans = word_spans(text)
    return one_line(text[: spans[most - 1][1]] + " …" if len(spans) > most else text)[: most * 12]


def _last_words(text: str, most: int) -> str:
    spans = word_spans(text)
    return one_line("… " + text[spans[-most][0] :] if len(spans) > most else text)[-most * 12 :]
