"""Check that weekdays agree with their dates, and that nobody grows younger than the author has them."""

from collections.abc import Iterator

from core.continuity.checks.check_input import CheckInput
from core.continuity.checks.fact_comparison import clashing_facts, report_conflict
from core.continuity.checks.weekdays import wrong_weekdays
from core.story.facts import Fact
from core.story.findings import Finding

_LEEWAY = 1
"""In years: someone who is nearly forty may be called so."""


def check(book: CheckInput) -> Iterator[Finding]:
    """Report wrong weekdays, and ages that go down."""
    yield from wrong_weekdays(book)
    yield from falling_ages(book)


def falling_ages(book: CheckInput) -> Iterator[Finding]:
    """Report ages that go down."""
    for earlier, later in clashing_facts(book, "age", _is_younger):
        # The lower age may be backstory, which only the model's reading can tell. So the author must vouch for a side.
        if book.vouches_for(earlier) or book.vouches_for(later):
            yield from report_conflict(book, "timeline", earlier, later)


def _is_younger(known: Fact, fact: Fact) -> bool:
    was, now = known.value or "", fact.value or ""
    return was.isdecimal() and now.isdecimal() and int(now) < int(was) - _LEEWAY
