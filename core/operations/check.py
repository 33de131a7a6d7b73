"""Check accepted chapters against the canon as it stands now. No model is called."""

from collections.abc import Sequence

from core.checks.running import run_checks
from core.errors import InputError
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
    if unknown := [finding_id for finding_id in ids if finding_id not in known]:
        raise InputError(f"No finding has the id {unknown[0]}. `saga check` lists them.")
    return [known[finding_id] for finding_id in dict.fromkeys(ids)]


def every_finding(project: Project) -> list[Finding]:
    """Dismissed ones too."""
    reading = project.gatherer.book(project.story.load())
    if not reading.chapters:
        return []
    return run_checks(reading)
