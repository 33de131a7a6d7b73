"""Slips between the past and the present tense, in English."""

from collections.abc import Iterator, Sequence
from functools import partial

from core.continuity.checks.patterns import Pattern
from core.continuity.checks.prose.drift import Slip, Told, is_quoted, slips, stretches
from core.continuity.checks.prose.passages import ParagraphStats
from core.continuity.checks.prose.verbs import DEEDS
from core.knowledge.name_index import NameIndex
from core.languages.en.tenses import is_present

_VERBS = 3
_RECALLED_VERBS = 4
_SCENE_VERBS = 5
_LOOKS_BACK = Pattern(
    r"(?i)\b(?:ago|once|yesterday|earlier|used to|back then|remember\w*|recall\w*|memor(?:y|ies)|"
    r"thinks? (?:back|of|about)|"
    r"last (?:night|time|week|month|year|spring|summer|autumn|fall|winter)|that (?:day|night|year|summer|winter)|"
    r"when (?:I|he|she|we|they) (?:was|were)|as a (?:child|boy|girl)|the (?:first|last) time|years)\b"
)
_SOMEONE = Pattern(r"\b(?:[Ss]?[Hh]e|I|[Ww]e)\b")
_VERB = Pattern(r" (?:[a-z]+ly |then |now )?([a-z]+)")
_WORDS_FOR_A_DEED = 50
_GENERAL = Pattern(
    r"(?i)\b(?:reader|always|often|seldom|usually|generally|sometimes|whenever|whoever|nowadays|to this day|"
    r"(?:an?|every|any|no) (?:\w+ )?(?:man|woman|person|child) (?:who|is|has|may|can|will))\b"
)


def tense_slips(scenes: Sequence[Told], stated: str, names: NameIndex) -> Iterator[Slip]:
    named = [tense for tense in ("past", "present") if tense in stated.lower()]
    scenes = [told for told in scenes if not told.scene.flashback]
    stated_tense = named[0] if len(named) == 1 else None
    found = slips(scenes, [_tense(told) for told in scenes], stated_tense, partial(_runs, names))
    return (slip for slip in found if slip.found == "present" or not _looks_back(slip.told, slip.passage))


def _tense(told: Told) -> str | None:
    past, present = sum(each.past for each in told.passages), sum(each.present for each in told.passages)
    if max(past, present) < _SCENE_VERBS:
        return None
    return "past" if past > 2 * present else "present" if present > 2 * past else None


def _runs(names: NameIndex, told: Told, norm: str) -> Iterator[Slip]:
    if norm == "past":
        for run in stretches(told, lambda each: each.present > 2 * each.past, lambda each: each.past > 0):
            verbs = sum(each.present for each in run if not _GENERAL.search(each.narrated))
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


def _looks_back(told: Told, passage: ParagraphStats) -> bool:
    """A story told in the present tells its memories in the past."""
    return bool(_LOOKS_BACK.search(f"{told.before(passage)[-200:]} {passage.narrated}"))
