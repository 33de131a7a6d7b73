"""Mend every open error as one change: propose it, apply just what was proposed, and take it back."""

from collections.abc import Collection
from typing import Any

from core.advice import advice
from core.errors import InputError
from core.estimate import Confirm
from core.operations.run_goal import book_locked
from core.progress import Progress
from core.project import Project
from core.sync.check_edits import Consent, check_committed_change, check_edits
from core.sync.impact import impact_since
from core.sync.mend_all import apply_mends, list_causes, propose_mends, undo_mends
from core.sync.mend_preview import (
    proposal_id,
    require_proposed,
    store_preview,
    stored_preview,
    undoable_chapters,
)

__all__ = ["apply", "list_causes", "proposal_id", "propose", "require_proposed", "undo", "undoable_chapters"]


def propose(
    project: Project,
    progress: Progress,
    swap: Collection[str] = (),
    skip: Collection[str] = (),
    confirm: Confirm | None = None,
    consent: Consent | None = None,
) -> dict[str, Any]:
    """Propose a mend for every open error, and store that preview for `apply`. Nothing in the book changes."""
    from core.run import Run

    with book_locked(project, progress), project.models(progress) as models:
        run = Run(project, models, progress)
        if project.continuity.unswept_changes():  # What an edit broke is not known before its sweep.
            check_edits(run, consent)
        preview = propose_mends(run, swap, skip, confirm)
        store_preview(project, preview if preview.mends else None)
    return preview.report() | {"applied": False}


def apply(project: Project, progress: Progress, consent: Consent | None = None) -> dict[str, Any]:
    """Make the stored preview the text, word for word, and then sweep for what that changed."""
    from core.run import Run

    with book_locked(project, progress):
        if not (preview := stored_preview(project)).mends:
            raise InputError(
                "No fix has been proposed, so there is nothing to apply. "
                + advice("Run `saga revise --all` first.", "Use “Fix all…” first.")
            )
        with project.working_files.edit_lock:
            before = list(project.chapters.accepted().values())
            apply_mends(project, preview)
        store_preview(project, None)
        with project.models(progress) as models:
            swept = check_committed_change(Run(project, models, progress), consent)
    return preview.report() | {"applied": True} | impact_since(project, before, swept=swept).report()


def undo(project: Project, progress: Progress) -> dict[str, Any]:
    """Take back the latest applied mend. No model is called."""
    with book_locked(project, progress), project.working_files.edit_lock:
        return {"undone": True, "chapters": undo_mends(project)}
