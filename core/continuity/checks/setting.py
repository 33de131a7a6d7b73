"""Compare the facts of kinship: a parent is not also their child's child, sibling or spouse."""

from collections.abc import Iterator

from core.continuity.checks.check_input import CheckInput
from core.continuity.checks.fact_comparison import fact_pairs, report_conflict
from core.story.findings import Finding

_PARENT = "PARENT_OF"


def check(book: CheckInput) -> Iterator[Finding]:
    """Report two people who are kin in two ways that exclude each other."""
    for earlier, later in fact_pairs(book, _PARENT, "SIBLING_OF", "MARRIED_TO"):
        if _PARENT in (earlier.relation, later.relation):
            yield from report_conflict(book, "setting", earlier, later, impossible=earlier.relation == later.relation)
