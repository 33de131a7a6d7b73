"""List the findings in accepted chapters, and dismiss them. No model is called."""

from collections.abc import Sequence

from core.advice import advice
from core.errors import InputError
from core.operations.undo import undoable
from core.project import Project
from core.story.findings import Finding
from core.sync.check_edits import SweepResult
from core.sync.findings import all_findings
from core.sync.impact import Impact, impact_since, versions_before_change
from core.sync.stored_comments import hide_stored_comments
from core.text.plural import counted

__all__ = ["Impact", "bring_back", "check", "dismiss", "findings_named", "impact"]


def check(project: Project, number: int | None = None, *, dismissed: bool = False) -> list[Finding]:
    """List the findings in one chapter, or in all that are written: the open ones, or else the `dismissed`."""
    hide_stored_comments(project)
    if number is not None:
        project.chapters.version(project.chapters.by_number(number))
    found = [each for each in all_findings(project) if number in (None, each.location.chapter)]
    open_ids = {each.id for each in project.decisions.undismissed(found)}
    return [each for each in found if (each.id in open_ids) != dismissed]


def impact(project: Project, number: int) -> Impact:
    """Find what a chapter's latest change or move put in conflict, as the book stands now."""
    slot = project.chapters.by_number(number)
    project.chapters.version(slot)
    edits = [each.record.edit for each in project.continuity.conflicts()]
    edits += [each.record.edit for each in project.continuity.stale_plans()]
    own = {edit.id for edit in edits if edit and slot.id in (edit.chapter_id, edit.was_in)}
    return impact_since(project, versions_before_change(project, slot), swept=SweepResult(edit_ids=own))


def dismiss(project: Project, ids: Sequence[str]) -> list[Finding]:
    """Mark findings as intended, for good. Returns those that were not marked already."""
    if findings := project.decisions.undismissed(findings_named(project, ids)):
        with undoable(project, f"Dismissed {counted(len(findings), 'finding')}"):
            project.decisions.decide({finding.id: "dismissed" for finding in findings})
    return findings


def bring_back(project: Project, ids: Sequence[str]) -> list[Finding]:
    """Open dismissed findings again. Returns those that were dismissed."""
    named = findings_named(project, ids)
    still_open = {each.id for each in project.decisions.undismissed(named)}
    if dismissed := [each for each in named if each.id not in still_open]:
        with undoable(project, f"Brought back {counted(len(dismissed), 'finding')}"):
            project.decisions.undo([each.id for each in dismissed])
    return dismissed


def findings_named(project: Project, ids: Sequence[str]) -> list[Finding]:
    """Look findings up by id. An id is a finding's, or a cause's, which stands for all its findings."""
    findings = all_findings(project)
    if unknown := [key for key in ids if not any(key in (each.id, each.cause) for each in findings)]:
        raise InputError(
            f"No finding has the id {unknown[0]}. "
            + advice("`saga check` lists them.", "It may have been fixed meanwhile.")
        )
    return list(dict.fromkeys(each for key in ids for each in findings if key in (each.id, each.cause)))
