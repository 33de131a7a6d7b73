"""Judges of a chapter. Each check is a pure function from a Reading to findings, in a file of its own."""

from core.checks import character_state, repetition
from core.checks.reading import Reading
from core.story.findings import Finding

CHECKS = (character_state.check, repetition.check)


def run_checks(reading: Reading) -> list[Finding]:
    findings = {finding.id: finding for check in CHECKS for finding in check(reading)}
    return sorted(findings.values(), key=lambda finding: (finding.location, finding.id))
