"""Find slips between the past and the present tense, in English."""

from collections.abc import Iterator, Sequence
from functools import partial

from core.continuity.checks.prose.drift import NarratedScene, Slip, is_quoted, slips, stretches
from core.continuity.checks.prose.paragraph_stats import ParagraphStats
from core.knowledge.name_index import NameIndex
from core.languages.en.common_verbs import DEEDS
from core.languages.en.narration import GENERAL_TRUTH, PAST_TIME
from core.languages.en.tenses import is_present
from core.text.lazy_pattern import LazyPattern

_VERBS = 3
_RECALLED_VERBS = 4
_SCENE_VERBS = 5
_SOMEONE = LazyPattern(r"\b(?:[Ss]?[Hh]e|I|[Ww]e)\b")
_VERB = LazyPattern(r" (?:[a-z]+ly |then |now )?([a-z]+)")
_WORDS_FOR_A_DEED = 50


def tense_slips(scenes: Sequence[NarratedScene], stated: str, names: NameIndex) -> Iterator[Slip]:
    """Find the scenes and paragraphs that leave the stated or usual tense."""
    named = [tense for tense in ("past", "present") if tense in stated.lower()]
    scenes = [told for told in scenes if not told.scene.flashback]
    stated_tense = named[0] if len(named) == 1 else None
    found = slips(scenes, [_tense(told) for told in scenes], stated_tense, partial(_runs, names))
    return (slip for slip in found if slip.found == "present" or not _looks_back(slip.told, slip.passage))


def _tense(told: NarratedScene) -> str | None:
    past, present = sum(each.past for each in told.passages), sum(each.present for each in told.passages)
    if max(past, present) < _SCENE_VERBS:
        return None
    return "past" if past > 2 * present else "present" if present > 2 * past else None


def _runs(names: NameIndex, told: NarratedScene, norm: str) -> Iterator[Slip]:
    if norm == "past":
        for run in stretches(told, lambda each: each.present > 2 * each.past, lambda each: each.past > 0):
            verbs = sum(each.present for each in run if not GENERAL_TRUTH.search(each.narrated))
            if verbs >= _VERBS and any(_tells_deeds(each, names) for each in run) and not is_quoted(told, run[0]):
                yield Slip(told, run[0], "present", norm)
    else:
        for run in stretches(told, lambda each: each.past > 2 * each.present, lambda each: each.present > 0):
            verbs = sum(each.past - each.narrated.count(" had ") for each in run)
            if verbs >= _RECALLED_VERBS and not is_quoted(told, run[0]):
                yield Slip(told, run[0], "past", norm)


def _tells_deeds(passage: ParagraphStats, names: NameIndex) -> bool:
    """Whether people act in the present here. A narrator may describe a street or a custom as it still is."""
    text = passage.narrated
    subjects = [*(found.end() for found in _SOMEONE.finditer(text)), *(found.end for found in names.mentions(text))]
    verbs = (found[1] for end in subjects if (found := _VERB.match(text, end)))
    deeds = sum(verb in DEEDS or is_present(verb) for verb in verbs)
    return deeds * _WORDS_FOR_A_DEED >= len(text.split())


def _looks_back(told: NarratedScene, passage: ParagraphStats) -> bool:
    """Tell whether a paragraph is a memory, which a story in the present tells in the past."""
    return bool(PAST_TIME.search(f"{told.before(passage)[-200:]} {passage.narrated}"))
