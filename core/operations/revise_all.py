"""Mend every open error as one change: propose it, apply just what was proposed, and take it back."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from core.advice import advice
from core.errors import InputError
from core.estimate import Confirm
from core.operations.check import check, findings_named
from core.operations.run_goal import book_locked
from core.operations.undo import undoable
from core.progress import Progress
from core.project import Project
from core.sync.check_edits import Consent, check_committed_change, check_edits
from core.sync.findings import open_errors
from core.sync.impact import impact_since
from core.sync.mend_all import apply_mends, list_causes, propose_mends, undo_mends
from core.sync.mend_preview import (
    Preview,
    require_proposed,
    store_preview,
    stored_preview,
)
from core.sync.waiting_previews import keep_preview
from core.text.plural import counted

if TYPE_CHECKING:
    from core.run import Run

__all__ = ["apply", "list_causes", "propose", "require_proposed", "undo"]

_OF_WORDING = ("repetition", "voice")


def propose(
    project: Project,
    progress: Progress,
    swap: Collection[str] = (),
    skip: Collection[str] = (),
    confirm: Confirm | None = None,
    consent: Consent | None = None,
    *,
    finding_ids: Sequence[str] = (),
    phrases_of: int | None = None,
) -> dict[str, Any]:
    """Propose a mend for every open error, and store that preview for `apply`. Nothing in the book changes.

    Given findings or causes of any severity, or a chapter whose worn phrases are to be reworded, it is for just those.
    """
    from core.run import Run

    with book_locked(project, progress), project.models(progress) as models:
        run = Run(project, models, progress)
        if finding_ids or phrases_of:
            preview = _propose_for_chosen(run, finding_ids, phrases_of, swap, confirm)
        else:
            if project.continuity.unswept_changes():  # What an edit broke is not known before its sweep.
                check_edits(run, consent)
            preview = propose_mends(run, open_errors(project), swap, skip, confirm)
        store_preview(project, preview if preview.mends else None)
        keep_preview(project, preview)
    return preview.report() | {"applied": False}


def apply(
    project: Project,
    progress: Progress,
    consent: Consent | None = None,
    *,
    only: Collection[str] = (),
    skip: Collection[str] = (),
) -> dict[str, Any]:
    """Make the stored preview's chosen changes, word for word, and then sweep for what they changed."""
    from core.run import Run

    with book_locked(project, progress):
        if not (proposed := stored_preview(project)).mends:
            raise InputError(
                "No fix has been proposed, so there is nothing to apply. "
                + advice("Run `saga revise --all` first.", "Use “Fix all…” first.")
            )
        preview = proposed.chosen(only, skip)
        with undoable(project, f"Fixed {counted(len(preview.mends), 'paragraph')}"):
            before = list(project.chapters.accepted().values())
            apply_mends(project, preview)
        store_preview(project, None)
        keep_preview(project, proposed, [each.id for each in preview.mends])
        with project.models(progress) as models:
            swept = check_committed_change(Run(project, models, progress), consent)
    return preview.report() | {"applied": True} | impact_since(project, before, swept=swept).report()


def undo(project: Project, progress: Progress) -> dict[str, Any]:
    """Take back the latest applied mend. No model is called."""
    with book_locked(project, progress), project.working_files.edit_lock:
        return {"undone": True, "chapters": undo_mends(project)}


def _propose_for_chosen(
    run: "Run", finding_ids: Sequence[str], phrases_of: int | None, swap: Collection[str], confirm: Confirm | None
) -> Preview:
    """A conflict is mended against its other side. A fault of wording needs the scene's voice, as a revision has it."""
    from core.continuity.checks.repetition import is_about_phrase
    from core.operations.reword import phrase_uses, propose_wording

    project = run.project
    named = project.decisions.undismissed(findings_named(project, finding_ids)) if finding_ids else []
    if of_plan := next((each for each in named if not each.in_prose), None):
        raise InputError(f"That is a fault of the plan, which new prose cannot fix. {of_plan.message}")
    wording = [each for each in named if each.check_type in _OF_WORDING]
    conflicts = [each for each in named if each not in wording]
    uses = [use for each in wording for use in phrase_uses(project, [each], each.location.chapter)]
    uses += [each.from_other_side() if each.id in swap else each for each in wording if not is_about_phrase(each)]
    uses += phrase_uses(project, check(project), phrases_of) if phrases_of else []
    if conflicts and uses:
        raise InputError("Conflicts and faults of wording are fixed in different ways. Ask for one kind at a time.")
    return propose_mends(run, conflicts, swap, (), confirm) if conflicts else propose_wording(run, uses)
