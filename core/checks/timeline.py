"""The timeline check."""

from collections.abc import Iterator

from core.checks.reading import Reading
from core.story.findings import Finding


def check(reading: Reading) -> Iterator[Finding]:
    return iter(())
