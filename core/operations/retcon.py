"""Make a statement true throughout the book: propose the changes, apply all or some of them, and take them back."""

from collections.abc import Collection
from typing import Any

from core.advice import advice
from core.continuity.records import AppliedRetcon
from core.errors import InputError
from core.estimate import Confirm
from core.operations.run_goal import book_locked
from core.operations.undo import undoable
from core.progress import Progress
from core.project import Project
from core.story.plan import MAX_NOTE
from core.sync.check_edits import Consent, check_committed_change
from core.sync.impact import impact_since, versions_before_change
from core.sync.retcon import apply_retcon, undo_retcon
from core.sync.retcon_preview import store_retcon, stored_retcon
from core.sync.waiting_previews import keep_preview
from core.text.comments import field_without_comments
from core.text.paragraphs import one_line
from core.text.printable import printable


def propose(project: Project, progress: Progress, text: str, confirm: Confirm | None = None) -> dict[str, Any]:
    """Propose what makes `text` true, and store that preview for `apply`. Nothing in the book changes."""
    statement = _statement(text)
    from core.run import Run  # The model clients are slow to import.
    from core.sync.retcon_proposal import propose_retcon

    with book_locked(project, progress), project.models(progress) as models:
        store_retcon(project, None)  # If this is stopped, `apply` must not take an earlier one for it.
        preview = propose_retcon(Run(project, models, progress), statement, confirm)
        store_retcon(project, preview)
        keep_preview(project, preview)
    return preview.report() | {"id": preview.id, "applied": False}


def proposed(project: Project) -> dict[str, Any]:
    """Give the stored preview again."""
    if project.continuity.records.get(AppliedRetcon, (preview := stored_retcon(project)).id):
        raise InputError(
            "The retcon is applied, but the book is not read again yet. "
            + advice("`saga retcon --apply` does that.", "Checking your edits, under Findings, does that.")
        )
    return preview.report() | {"id": preview.id, "applied": False}


def apply(
    project: Project,
    progress: Progress,
    text: str | None = None,
    *,
    only: Collection[str] = (),
    skip: Collection[str] = (),
    include: Collection[str] = (),
    consent: Consent | None = None,
) -> dict[str, Any]:
    """Commit the chosen changes of the stored preview, and have a model read the book against them.

    `text`, if given, must be the preview's. If they are committed already, only the reading goes on.
    """
    from core.run import Run

    with book_locked(project, progress):
        preview, records = stored_retcon(project), project.continuity.records
        if text is not None and _statement(text) != preview.text:
            raise InputError(
                f"The retcon that is proposed is another: “{preview.text}”. "
                + advice("Leave --apply out first.", "Propose yours again.")
            )
        with project.working_files.edit_lock:
            if not records.get(AppliedRetcon, preview.id):
                with undoable(project, f"Retcon: {preview.text}"):
                    apply_retcon(project, preview, chosen := preview.chosen(only, skip, include))
                keep_preview(project, preview, [each.id for each in chosen])
            (applied,) = (each for each in records.all(AppliedRetcon) if each.key == preview.id)
            slots = (project.chapters.find(chapter_id) for chapter_id, _, _ in applied.chapters)
            before = versions_before_change(project, *filter(None, slots))
        with project.models(progress) as models:
            swept = check_committed_change(Run(project, models, progress), consent)
        store_retcon(project, None)
    report = preview.report()
    return (
        report
        | {"id": preview.id, "applied": True}
        | {"changes": [each for each in report["changes"] if each["id"] in applied.taken]}
        | {"skipped": [each for each in report["changes"] if each["id"] not in applied.taken]}
        | impact_since(project, before, swept=swept).report()
    )


def undo(project: Project, progress: Progress) -> dict[str, Any]:
    """Take back the latest retcon that stands. No model is called."""
    with book_locked(project, progress), project.working_files.edit_lock:
        applied = undo_retcon(project)
        numbers = sorted(project.chapters.by_id(chapter_id).number for chapter_id, _, _ in applied.chapters)
    return {"undone": True, "text": applied.text, "chapters": numbers}


def _statement(given: str) -> str:
    statement = one_line(field_without_comments(printable(given)))
    if not any(character.isalnum() for character in statement) or len(statement) > MAX_NOTE:
        raise InputError(f'Say what is to be true, in at most {MAX_NOTE:,} characters: "Tom is her cousin".')
    return statement
