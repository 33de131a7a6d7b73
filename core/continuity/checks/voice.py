"""Narration keeps to the book's language, point of view and tense."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from core.continuity.checks.check_input import CheckInput
from core.continuity.checks.prose.drift import Told
from core.continuity.checks.prose.language import book_language, foreign
from core.continuity.checks.prose.minds import other_minds
from core.continuity.checks.prose.passages import passages
from core.continuity.checks.prose.person import person_slips
from core.continuity.checks.prose.tense import tense_slips
from core.story.chapter import Chapter
from core.story.findings import Finding

_PRONOUNS = {"first": re.compile(r"\bI\b|我"), "third": re.compile(r"\b(?:[Ss]?[Hh]e|[Hh]is|[Hh]er)\b|[他她]")}
_MISLABELLED = 20


def check(reading: CheckInput) -> Iterator[Finding]:
    scenes = [told for chapter in reading.chapters for told in _told(chapter)]
    judged = scenes[-sum(len(chapter.scenes) for chapter in reading.judged) :]
    yield from _language(judged, reading)
    for _, passage, found, expected in person_slips(scenes, reading.bible.point_of_view, reading.names):
        message = f"The narration slips from the {expected} person into the {found}."
        yield reading.finding("voice", "warning", passage.place, message, passage.quote(_PRONOUNS[found]))
    for told, passage, name in other_minds(judged, reading.bible.point_of_view, reading.names):
        message = f"The scene is seen through {told.viewpoint}, but the narration enters the mind of {name}."
        yield reading.finding("voice", "warning", passage.place, message, passage.quote())
    if book_language(reading.bible.language) == "English":
        for _, passage, found, expected in tense_slips(scenes, reading.bible.tense, reading.names):
            message = f"The narration slips from the {expected} tense into the {found}."
            yield reading.finding("voice", "warning", passage.place, message, passage.quote())


@lru_cache(maxsize=4)
def _told(chapter: Chapter) -> Sequence[Told]:
    """A draft is compared with the chapters before it, which were the last drafts."""
    return [Told(scene, passages(chapter, scene)) for scene in chapter.scenes]


def _language(scenes: Sequence[Told], reading: CheckInput) -> Iterator[Finding]:
    language = book_language(reading.bible.language)
    narrated = [passage for told in scenes for passage in told.passages]
    wrong = [(passage.place, *found) for passage in narrated if (found := foreign(passage, language))]
    # Import takes any spaced script for English. A manuscript that is foreign throughout has only the wrong label.
    if len(wrong) > max(_MISLABELLED, len(narrated) / 2) and not any(told.viewpoint for told in scenes):
        ((other, _),) = Counter(other for _, other, _ in wrong).most_common(1)
        message = f"Most of the book is in {other}, but story/bible.yaml gives its language as {language}."
        yield reading.finding("voice", "warning", wrong[0][0], message, wrong[0][2])
        return
    for place, other, quote in wrong:
        yield reading.finding("voice", "error", place, f"The narration is in {other}, not in {language}.", quote)
