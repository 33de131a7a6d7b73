"""Make any action of the author's one change that can be undone, and undo or redo it. No model is called."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pydantic import ValidationError

from core.book.change_history import KEPT_CHANGES, Change, recent_changes, replaced_by
from core.errors import InputError, MissingContentError, SagaError
from core.progress import Progress
from core.project import Project
from core.storage.read_only import require_writable
from core.sync.edits import apply_edits
from core.sync.snapshot import Difference, Snapshot, difference, take_snapshot
from core.text.paragraphs import one_line
from core.text.printable import printable

__all__ = ["Change", "list_changes", "undo", "undoable"]

_LONGEST_LABEL = 160
_recording: set[Project] = set()
"""Only the thread that holds a project's edit lock looks for it here."""


@contextmanager
def undoable(project: Project, label: str, progress: Progress | None = None) -> Iterator[None]:
    """Record all that the block does to the prose, story files, lore, decisions and prompts as one change.

    `label` says what was done, as in "Deleted chapter 3". Edits in the author's files are stored first, so that
    undoing leaves them. The block has the edit lock, so it must call no model. It nests, and the outermost counts.
    """
    require_writable(project.root)
    with project.working_files.edit_lock:
        if project in _recording:
            yield
            return
        if project.working_files.edited():
            with suppress(InputError):  # If the block needs that file, it will say what is wrong with it.
                apply_edits(project, progress or Progress())
        with _recorded(project, secrets.token_hex(4), one_line(printable(label))[:_LONGEST_LABEL], undone=False):
            yield


def list_changes(project: Project) -> list[Change]:
    """List the recent changes, latest first."""
    return recent_changes(project.database)


def undo(project: Project, progress: Progress, change_id: str | None = None, *, redo: bool = False) -> Change:
    """Undo a change, or with `redo` make it again. Without an id, the latest. Doing so twice does it once.

    Later work stays. If it cannot, because it is in the same paragraph or field, nothing is changed.
    """
    from core.sync.reversal import reverse_change

    require_writable(project.root)
    with project.working_files.edit_lock:
        change = _find(project, change_id, redo=redo)
        if change.undone != redo:
            return change
        apply_edits(project, progress)
        replaced = _replaced(project, change)
        with _recorded(project, change.id, change.label, undone=not redo, always=True):
            reverse_change(project, replaced)
            apply_edits(project, Progress())
        return list_changes(project)[0]


def _find(project: Project, change_id: str | None, *, redo: bool) -> Change:
    changes = list_changes(project)
    if found := next((c for c in changes if (c.id == change_id if change_id else c.undone == redo)), None):
        return found
    if change_id:
        raise InputError(f"None of the latest {KEPT_CHANGES} changes has the id {printable(change_id)!r}.")
    raise InputError(f"There is no change to {'redo' if redo else 'undo'}.")


def _replaced(project: Project, change: Change) -> Difference:
    try:
        return Difference.model_validate(project.content.load_json(replaced_by(project.database, change)))
    except MissingContentError as error:
        raise InputError(
            "The record of that change is lost, so it can no longer be undone. A repair from a backup brings it back."
        ) from error
    except ValidationError as error:
        raise InputError("The record of that change cannot be read, so nothing was done.") from error


@contextmanager
def _recorded(project: Project, change_id: str, label: str, *, undone: bool, always: bool = False) -> Iterator[None]:
    """What a block did before it failed is a change of its own, so that it can be undone too."""
    before = take_snapshot(project)
    _recording.add(project)
    try:
        yield
    except BaseException:
        with suppress(SagaError, OSError):  # The block's own error says more.
            _record(project, before, secrets.token_hex(4), f"Unfinished{' undo' * undone}: {label}", undone=False)
        raise
    finally:
        _recording.remove(project)
    _record(project, before, change_id, label, undone=undone, always=always)


def _record(
    project: Project, before: Snapshot, change_id: str, label: str, *, undone: bool, always: bool = False
) -> None:
    if (after := take_snapshot(project)) != before or always:
        ref = project.content.save_json(difference(before, after).model_dump(mode="json"), "undo", "change")
        project.journal.record("undoable", id=change_id, label=label, undone=undone, ref=ref)
