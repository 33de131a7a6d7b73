"""Check that narration keeps to the book's language, point of view and tense."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from core.continuity.checks.check_input import CheckInput
from core.continuity.checks.prose.drift import NarratedScene
from core.continuity.checks.prose.head_hopping import other_minds
from core.continuity.checks.prose.paragraph_stats import measure_paragraphs
from core.continuity.checks.prose.person_slips import person_slips
from core.continuity.checks.prose.tense_slips import tense_slips
from core.continuity.checks.prose.wrong_language import book_language, foreign_language
from core.story.chapter import Chapter
from core.story.findings import Finding

_PRONOUNS = {"first": re.compile(r"\bI\b|我"), "third": re.compile(r"\b(?:[Ss]?[Hh]e|[Hh]is|[Hh]er)\b|[他她]")}
_MISLABELLED = 20


def check(book: CheckInput) -> Iterator[Finding]:
    """Report slips of language, person and tense, and thoughts from outside the scene's viewpoint."""
    scenes = [told for chapter in book.chapters for told in _told(chapter)]
    judged = scenes[-sum(len(chapter.scenes) for chapter in book.judged) :]
    yield from _language(judged, book)
    for _, passage, found, expected in person_slips(scenes, book.bible.point_of_view, book.names):
        message = f"The narration slips from the {expected} person into the {found}."
        yield book.finding("voice", "warning", passage.place, message, passage.quote(_PRONOUNS[found]))
    for told, passage, name in other_minds(judged, book.bible.point_of_view, book.names):
        message = f"The scene is seen through {told.viewpoint}, but the narration enters the mind of {name}."
        yield book.finding("voice", "warning", passage.place, message, passage.quote())
    if book_language(book.bible.language) == "English":
        for _, passage, found, expected in tense_slips(scenes, book.bible.tense, book.names):
            message = f"The narration slips from the {expected} tense into the {found}."
            yield book.finding("voice", "warning", passage.place, message, passage.quote())


@lru_cache(maxsize=4)
def _told(chapter: Chapter) -> Sequence[NarratedScene]:
    """Measure a chapter's scenes. It is cached, since the chapters before a draft were the last drafts."""
    return [NarratedScene(scene, measure_paragraphs(chapter, scene)) for scene in chapter.scenes]


def _language(scenes: Sequence[NarratedScene], book: CheckInput) -> Iterator[Finding]:
    language = book_language(book.bible.language)
    narrated = [passage for told in scenes for passage in told.passages]
    wrong = [(passage.place, *found) for passage in narrated if (found := foreign_language(passage, language))]
    # Import takes any spaced script for English. A manuscript that is foreign throughout has only the wrong label.
    if len(wrong) > max(_MISLABELLED, len(narrated) / 2) and not any(told.viewpoint for told in scenes):
        ((other, _),) = Counter(other for _, other, _ in wrong).most_common(1)
        message = f"Most of the book is in {other}, but the bible gives its language as {language}."
        yield book.finding("voice", "warning", wrong[0][0], message, wrong[0][2])
        return
    for place, other, quote in wrong:
        yield book.finding("voice", "error", place, f"The narration is in {other}, not in {language}.", quote)
