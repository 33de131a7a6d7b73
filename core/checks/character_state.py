"""People stay as the story left them: the dead are still, traits are fixed, and nobody knows too soon."""

from collections.abc import Iterator

from core.checks.people.deaths import dead_who_act
from core.checks.people.secrets import known_too_soon
from core.checks.people.traits import changed_traits
from core.checks.reading import Reading
from core.story.findings import Finding


def check(reading: Reading) -> Iterator[Finding]:
    yield from dead_who_act(reading)
    yield from changed_traits(reading)
    yield from known_too_soon(reading)
