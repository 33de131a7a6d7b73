"""Compare a weekday that the prose gives with the calendar."""

from collections.abc import Iterator

from core.continuity.checks.check_input import CheckInput
from core.continuity.checks.dated_weekdays import NamedDay, named_days, names_weekday
from core.continuity.checks.prose.narration import quoted_paragraphs
from core.languages.en.dates import MONTHS, WEEKDAYS
from core.story.chapter import Scene
from core.story.findings import Finding
from core.story.position import Location
from core.text.dialogue import narration, without_running_speech
from core.text.lazy_pattern import LazyPattern
from core.text.paragraphs import sentence_spans

_FIRST_YEAR, _LAST_YEAR = 1583, 2999
_JULIAN_IN_BRITAIN, _JULIAN_ANYWHERE = 1752, 1923
_OWN_CALENDAR = LazyPattern(r"(?i)calendar|\b(?:week|month|year)s? (?:\w+ ){1,3}(?:days|months)\b|历法|曆法|纪年")
_REPORTS = LazyPattern(
    r"(?i)\b(?:dated|claim\w*|swore|sworn|insist\w*|believed|thought|dream\w*|forge\w*|lied|said|says|read|reads"
    r"|wrote|written|stamped|showed)\b|[声自谎]称|以为|[写印]着|落款|伪造|梦[见里]|显示"
)


def wrong_weekdays(book: CheckInput) -> Iterator[Finding]:
    """Report weekdays that disagree with their dates.

    An error if the narration gives it. One that may be a character's lie or mistake, or Old Style, is a warning.
    """
    if any(_OWN_CALENDAR.search(rule) for rule in book.bible.world_rules):
        return
    for chapter, scene in book.scenes():
        for index, text in enumerate(scene.paragraphs):
            for named in named_days(text):
                if (true := _true_weekday(named)) is None:
                    continue
                sentences = [(a, b) for a, b in sentence_spans(text) if a < named.end and b > named.start]
                quote = text[sentences[0][0] : sentences[-1][1]]
                old_style = named.year <= _JULIAN_ANYWHERE and named.weekday == named.julian()
                # A paragraph that has the right weekday too may be pointing out the mistake.
                doubted = old_style or _REPORTS.search(text, sentences[0][0], named.start) or names_weekday(text, true)
                message = (
                    f"{named.day} {MONTHS[named.month - 1]} {named.year} was a {WEEKDAYS[true]}, "
                    f"not a {WEEKDAYS[named.weekday]}{', unless by the Julian calendar' * old_style}."
                )
                yield book.finding(
                    "timeline",
                    "warning" if doubted or not _is_narrated(scene, index, named.start) else "error",
                    Location(chapter.number, scene.number, index + 1),
                    message,
                    quote,
                    about=named[:4],
                )


def _true_weekday(named: NamedDay) -> int | None:
    """Return the true weekday, or None if the one given is right or cannot be judged."""
    true = named.gregorian()
    if true in (None, named.weekday) or not _FIRST_YEAR <= named.year <= _LAST_YEAR:
        return None
    # While Britain kept the Julian calendar, its year began on 25 March.
    julian = (named.julian(), named.julian((named.month, named.day) < (3, 25)))
    return None if named.year <= _JULIAN_IN_BRITAIN and named.weekday in julian else true


def _is_narrated(scene: Scene, index: int, offset: int) -> bool:
    """Whether this place is outside speech, and outside the letters and quotations that the scene shows."""
    paragraph = without_running_speech(scene.paragraphs)[index]
    spoken = narration(paragraph)[offset] in ' "'
    return not (spoken or paragraph.startswith(">") or index in quoted_paragraphs(scene.paragraphs))
