"""Where English prose may state a death or a colour. The rules are costly, and read only the sentences found here."""

import re
from collections.abc import Iterator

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
        """dying; dead/killed/drowned/lifeless; to death; alive/survive/survived/resurrected; to life;
    blond/blonde/brunette/redhead/greenest/bluest/brownest/blackest/reddest/greyest/grayest"""
    ),
)
_AT_A_DEATHBED = (death_words.HOW_THE_SICK_GO, death_words.SIGNS_OF_DEATH)
_OUTCOMES = (death_words.A_DEATH_OF_SOMEONE, death_words.LAST_RITES)
_FEATURES = Wordings(
    """eyes/eye/eyed/irises/orbs/gaze/stare/glance/hair/hairs/haired/head/headed/curl/curls/braid/braids/plait/plaits
    /lock/locks/tresses/ponytail/mane/mop/thatch/ringlets/fringe/bun/bob/forelock/pigtail/pigtails/quiff/topknot
    /chignon"""
)
_COLOURS = Wordings("/".join(word for word in COLOUR_WORDS if word.isascii()))
_SAID = re.compile(r"s (?:quite |already )?(?:dead|gone[,.]|died|passed away)")
_BEFORE, _AFTER = 50, 100
"""How far from a feature its colour may stand, in characters."""


def cues(pages: Pages) -> Iterator[int]:
    """Offsets into the book's narration."""
    narrated = letters(pages.narrated)
    yield from (said.start() for said in _SAID.finditer(pages.text) if pages.narrated[said.start() + 1] == " ")
    for index, paragraph in enumerate(pages.paragraphs):
        start = paragraph.start - 1
        text = narrated[start : start + len(paragraph.text) + 2]
        words = set(text.split())
        yield from (start + offset for offset in _within(text, words))
        # A death that is told without saying whose is that of someone in the sentences beside it.
        for offset in (offset for wordings in _OUTCOMES for offset in wordings.offsets(text, words)):
            place = pages.sentence_at(start + offset)[1]
            yield from (paragraph.start + at for at, _ in pages.sentences(index)[max(0, place - 1) : place + 2])


def _within(text: str, words: set[str]) -> Iterator[int]:
    def offsets(*lists: Wordings) -> list[int]:
        return [offset for wordings in lists for offset in wordings.offsets(text, words)]

    yield from offsets(*_PLAIN)
    if not SICKROOM.isdisjoint(words):
        yield from offsets(*_AT_A_DEATHBED)
    if not COLOUR_WORDS.isdisjoint(words) and (features := offsets(_FEATURES)):
        yield from (at for at in offsets(_COLOURS) if any(-_BEFORE < at - feature < _AFTER for feature in features))
