"""The findings in accepted chapters: those of the checks, and those that a model has found. No model is called."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from core.errors import InputError
from core.project import Project
from core.story.findings import Finding
from core.text.quotes import mistyped_span

_COMPARISONS = ("timeline", "character_state", "setting")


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
    """An id is a finding's, or a cause's, which stands for all its findings."""
    findings = every_finding(project)
    if unknown := [key for key in ids if not any(key in (each.id, each.cause) for each in findings)]:
        raise InputError(f"No finding has the id {unknown[0]}. `saga check` lists them.")
    return list(dict.fromkeys(each for key in ids for each in findings if key in (each.id, each.cause)))


def every_finding(project: Project) -> list[Finding]:
    """Dismissed ones too. Where a model has proved a conflict, what comparing facts suspects there is left out."""
    continuity, book = project.continuity, project.continuity.book()
    read = continuity.findings(continuity.conflicts(book))
    places = {each.location for each in read}
    found = [
        each
        for each in found_by_code(project)
        if not (each.check_type in _COMPARISONS and each.severity != "error" and each.location in places)
    ]
    stale = (each.finding() for each in continuity.stale_plans(book))
    return sorted([*found, *read, *stale], key=lambda each: each.location)


def found_by_code(project: Project) -> list[Finding]:
    from core.continuity.checks.run_checks import run_checks  # Slow to import, and most syncs have no use for it.

    reading = project.check_inputs.book(project.story.load())
    return run_checks(reading) if reading.chapters else []


@contextmanager
def dismissals_following_typos(project: Project) -> Iterator[None]:
    """Around the taking up of edits. The id of a finding of repetition or voice comes from its quotes."""
    before = found_by_code(project) if project.decisions.has_dismissals() and project.working_files.edited() else []
    dismissed = set(before) - set(project.decisions.undismissed(before))
    yield
    known = {each.id for each in before}
    new = [each for each in found_by_code(project) if each.id not in known] if dismissed else []
    project.decisions.follow({each.id: old.id for each in new for old in dismissed if _is_retyped(old, each)})


def _is_retyped(old: Finding, new: Finding) -> bool:
    pairs = zip(old.evidence, new.evidence, strict=False)
    return old.check_type == new.check_type and all(mistyped_span(was, now) for was, now in pairs)
