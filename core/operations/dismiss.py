"""Mark findings as intended, and open them again."""

from collections.abc import Sequence

from core.operations.check import findings_named
from core.operations.undo import undoable
from core.project import Project
from core.story.findings import Finding
from core.text.plural import counted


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
