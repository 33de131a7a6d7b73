"""Check accepted chapters against the canon as it stands now. No model is called."""

from collections.abc import Sequence
from functools import partial

from core.checks import repetition
from core.checks.running import CHECKS, in_order, run_checks
from core.errors import InputError
from core.operations.impact import left_hanging
from core.operations.second_core import meanwhile
from core.project import Project
from core.story.findings import Finding


def check(project: Project, number: int | None = None) -> list[Finding]:
    """The findings in one chapter, or in all that are written, less those that the author dismissed."""
    if number is not None:
        project.chapters.version(project.chapters.by_number(number))
    return project.decisions.undismissed(
        [found for found in every_finding(project) if number in (None, found.location.chapter)]
    )


def dismiss(project: Project, ids: Sequence[str]) -> list[Finding]:
    """Mark findings as intended, for good. Returns those that were not marked already."""
    if findings := project.decisions.undismissed(findings_named(project, ids)):
        project.decisions.decide({finding.id: "dismissed" for finding in findings})
    return findings


def findings_named(project: Project, ids: Sequence[str]) -> list[Finding]:
    """From `check` or from `impact`."""
    known = {finding.id: finding for finding in every_finding(project)}
    if set(ids) - known.keys():
        known |= {finding.id: finding for finding in left_hanging(project)}
    if unknown := [finding_id for finding_id in ids if finding_id not in known]:
        raise InputError(f"No finding has the id {unknown[0]}. `saga check` lists them.")
    return [known[finding_id] for finding_id in dict.fromkeys(ids)]


def every_finding(project: Project) -> list[Finding]:
    """Dismissed ones too."""
    reading = project.gatherer.book(project.story.load())
    if not reading.chapters:
        return []
    # Repetition takes about as long as all the other checks together.
    with meanwhile(partial(run_checks, reading, [repetition.check]), reading.chapters) as repeats:
        findings = in_order(run_checks(reading, [each for each in CHECKS if each is not repetition.check]) + repeats())
    return sorted(findings + project.editor_notes.on(reading.chapters), key=lambda found: found.location)
