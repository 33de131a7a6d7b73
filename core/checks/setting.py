"""The text agrees with the world rules, and with the canon on kinship, trades and what the author has stated."""

from collections.abc import Iterator

from core.checks.people.callings import unexplained_changes
from core.checks.people.ties import contradicted_ties
from core.checks.people.world import broken_rules
from core.checks.reading import Reading
from core.story.findings import Finding


def check(reading: Reading) -> Iterator[Finding]:
    yield from broken_rules(reading)
    yield from contradicted_ties(reading)
    yield from unexplained_changes(reading)
