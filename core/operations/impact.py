"""List what a chapter's latest change put in conflict. No model is called."""

from core.project import Project
from core.sync.check_edits import SweepResult
from core.sync.impact import Impact, impact_since, versions_before_change

__all__ = ["Impact", "impact"]


def impact(project: Project, number: int) -> Impact:
    """Find what a chapter's latest change or move put in conflict, as the book stands now."""
    slot = project.chapters.by_number(number)
    project.chapters.version(slot)
    edits = [each.record.edit for each in project.continuity.conflicts()]
    edits += [each.record.edit for each in project.continuity.stale_plans()]
    own = {edit.id for edit in edits if edit and slot.id in (edit.chapter_id, edit.was_in)}
    return impact_since(project, versions_before_change(project, slot), swept=SweepResult(edit_ids=own))
