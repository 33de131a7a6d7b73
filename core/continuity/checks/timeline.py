"""Weekdays agree with their dates, and nobody grows younger than the author has them."""

from collections.abc import Iterator

from core.continuity.checks.check_input import CheckInput
from core.continuity.checks.comparing import conflict, departures
from core.continuity.checks.weekdays import wrong_weekdays
from core.story.facts import Fact
from core.story.findings import Finding

_LEEWAY = 1
"""In years: someone who is nearly forty may be called so."""


def check(reading: CheckInput) -> Iterator[Finding]:
    yield from wrong_weekdays(reading)
    for earlier, later in departures(reading, "age", _is_younger):
        # The lower age may be backstory, which only the model's reading can tell. So the author must vouch for a side.
        if reading.vouches_for(earlier) or reading.vouches_for(later):
            yield from conflict(reading, "timeline", earlier, later)


def _is_younger(known: Fact, fact: Fact) -> bool:
    was, now = known.value or "", fact.value or ""
    return was.isdecimal() and now.isdecimal() and int(now) < int(was) - _LEEWAY
