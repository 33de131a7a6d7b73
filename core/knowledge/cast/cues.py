"""Where English prose may state a death or a colour. The rules are costly, and read only the sentences found here."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from core.knowledge.cast.pages import Pages
from core.knowledge.mortality import SICKROOM
from core.knowledge.phrasings import death_words
from core.knowledge.phrasings.wordings import Wordings, letters
from core.knowledge.values import COLOUR_WORDS

_PLAIN = (
    death_words.WHAT_THE_DYING_DO,
    death_words.WHAT_THE_DEAD_ARE,
    death_words.WHAT_BEFALLS_THEM,
    death_words.WHAT_THE_DEAD_HAVE,
    Wordings(
        """dying where/instantly/at/within/of/on; dead/killed/drowned/lifeless/murdered; to death;
        alive/survive/survived/resurrected; to life;
        blond/blonde/brunette/redhead/greenest/bluest/brownest/blackest/reddest/greyest/grayest"""
    ),
)
_AT_A_DEATHBED = (death_words.HOW_THE_SICK_GO, death_words.SIGNS_OF_DEATH)
_OUTCOMES = (death_words.A_DEATH_OF_SOMEONE, death_words.LAST_RITES)
_NOUNS = """eyes eye eyed irises orbs gaze stare glance hair hairs haired head headed curl curls braid braids
    plait plaits lock locks tresses ponytail mane mop thatch ringlets fringe bun bob"""
_FEATURES = frozenset(_NOUNS.split())
_SAID = re.compile(r"s (?:quite |already )?(?:dead|gone[,.]|died|passed away)")
_BEFORE, _AFTER, _REACH = 50, 100, 80
"""In characters: how far from a feature its colour may stand, and how far apart the words of a wording."""


def cues(pages: Pages) -> Iterator[int]:
    """Offsets into the book."""
    needed = (words for lists in (*_PLAIN, *_AT_A_DEATHBED, *_OUTCOMES) for each in lists.each for words in each.needs)
    book = _Concordance(pages, SICKROOM.union(COLOUR_WORDS, _FEATURES, *needed))
    yield from (said.start() for said in _SAID.finditer(pages.text) if pages.narrated[said.start() + 1] == " ")
    yield from book.offsets(_PLAIN)
    yield from book.offsets(_AT_A_DEATHBED, among=book.holding(SICKROOM))
    # A death that is told without saying whose is that of someone in the sentences beside it.
    for index, place in map(pages.sentence_at, book.offsets(_OUTCOMES)):
        yield from (
            pages.paragraphs[index].start + at for at, _ in pages.sentences(index)[max(0, place - 1) : place + 2]
        )
    for index in book.holding(COLOUR_WORDS) & book.holding(_FEATURES):
        features = list(book.places(index, _FEATURES))
        colours = book.places(index, COLOUR_WORDS)
        yield from (at for at in colours if any(-_BEFORE < at - feature < _AFTER for feature in features))


class _Concordance:
    """The paragraphs in whose narration each word of a vocabulary occurs."""

    def __init__(self, pages: Pages, vocabulary: frozenset[str]) -> None:
        self._text = letters(pages.narrated)
        self._spans = [(each.start - 1, each.start + len(each.text) + 1) for each in pages.paragraphs]
        self._paragraphs: dict[str, list[int]] = defaultdict(list)
        for index, (start, end) in enumerate(self._spans):
            for word in vocabulary.intersection(self._text[start:end].split()):
                self._paragraphs[word].append(index)

    def holding(self, words: Set[str]) -> set[int]:
        return set().union(*(self._paragraphs.get(word, ()) for word in words))

    def places(self, index: int, words: Set[str]) -> Iterator[int]:
        start, end = self._spans[index]
        for word in words & set(self._text[start:end].split()):
            at = start - 1
            while (at := self._text.find(f" {word} ", at + 1, end)) >= 0:
                yield at + 1

    def offsets(self, lists: Iterable[Wordings], among: set[int] | None = None) -> Iterator[int]:
        """Where any of the wordings may stand."""
        for wording in (wording for wordings in lists for wording in wordings.each):
            rarest = self.holding(wording.needs[0])
            found = rarest if among is None else rarest & among
            for words in wording.needs[1:]:
                found = found and found & self.holding(words)
            for at in (at for index in found for at in self.places(index, wording.needs[0])):
                if wording.may_be_in(self._text[max(0, at - _REACH) : at + _REACH]):
                    yield at
