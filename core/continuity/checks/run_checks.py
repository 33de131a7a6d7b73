"""List the checks, and run them."""

from collections.abc import Callable, Iterable

from core.continuity.checks import character_state, plot_thread, repetition, setting, timeline, voice
from core.continuity.checks.check_input import CheckInput
from core.story.findings import Finding, in_order

Check = Callable[[CheckInput], Iterable[Finding]]

CHECKS: tuple[Check, ...] = (
    timeline.check,
    character_state.check,
    setting.check,
    repetition.check,
    voice.check,
    plot_thread.check,
)


def run_checks(book: CheckInput) -> list[Finding]:
    """Run the checks, and return their findings in order."""
    return in_order(finding for check in CHECKS for finding in check(book))
