"""Compare the facts of kinship: a parent is not also their child's child, sibling or spouse."""

from collections.abc import Iterator

from core.continuity.checks.check_input import CheckInput
from core.continuity.checks.comparing import conflict, pairs
from core.story.findings import Finding

_PARENT = "PARENT_OF"


def check(reading: CheckInput) -> Iterator[Finding]:
    for earlier, later in pairs(reading, _PARENT, "SIBLING_OF", "MARRIED_TO"):
        if _PARENT in (earlier.relation, later.relation):
            yield from conflict(reading, "setting", earlier, later, impossible=earlier.relation == later.relation)
