"""List the checks, and run them."""

from collections import Counter
from collections.abc import Callable, Iterable

from core.continuity.checks import character_state, plot_thread, repetition, setting, timeline, voice
from core.continuity.checks.check_input import CheckInput
from core.story.base import fingerprint
from core.story.findings import Finding

Check = Callable[[CheckInput], Iterable[Finding]]

CONFLICTS: tuple[Check, ...] = (timeline.check, character_state.check, setting.check)
"""The checks that find one place at odds with another, and so can show what a change broke."""

CHECKS = (*CONFLICTS, repetition.check, voice.check, plot_thread.check)


def run_checks(book: CheckInput, checks: Iterable[Check] = CHECKS) -> list[Finding]:
    """Run these checks, and return their findings in order."""
    return in_order(finding for check in checks for finding in check(book))


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """Sort findings by place. Where one sentence is wrong twice in a chapter, each time gets an id of its own."""
    seen: Counter[str] = Counter()
    ordered = []
    for finding in sorted(set(findings), key=lambda finding: (finding.location, finding.id, finding.message)):
        seen[finding.id] += 1
        again = {"id": fingerprint(finding.id, seen[finding.id], size=8)}
        ordered.append(finding if seen[finding.id] == 1 else finding.model_copy(update=again))
    return ordered
