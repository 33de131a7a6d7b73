"""List the findings in accepted chapters. No model is called."""

from collections.abc import Sequence

from core.advice import advice
from core.errors import InputError
from core.project import Project
from core.story.findings import Finding
from core.sync.findings import all_findings


def check(project: Project, number: int | None = None, *, dismissed: bool = False) -> list[Finding]:
    """List the findings in one chapter, or in all that are written: the open ones, or else the `dismissed`."""
    if number is not None:
        project.chapters.version(project.chapters.by_number(number))
    found = [each for each in all_findings(project) if number in (None, each.location.chapter)]
    open_ids = {each.id for each in project.decisions.undismissed(found)}
    return [each for each in found if (each.id in open_ids) != dismissed]


def findings_named(project: Project, ids: Sequence[str]) -> list[Finding]:
    """Look findings up by id. An id is a finding's, or a cause's, which stands for all its findings."""
    findings = all_findings(project)
    if unknown := [key for key in ids if not any(key in (each.id, each.cause) for each in findings)]:
        raise InputError(
            f"No finding has the id {unknown[0]}. "
            + advice("`saga check` lists them.", "It may have been fixed meanwhile.")
        )
    return list(dict.fromkeys(each for key in ids for each in findings if key in (each.id, each.cause)))
