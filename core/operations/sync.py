"""Store the author's edits, have a model read what changed, and say what that put in conflict."""

from dataclasses import asdict, dataclass
from typing import Any

from core.progress import Progress
from core.project import Project
from core.sync.changes import FileChange
from core.sync.check_edits import Consent, SweepResult, chapters_awaiting_model, check_pending_edits
from core.sync.edits import apply_edits
from core.sync.file_encodings import convert_to_unicode
from core.sync.file_warnings import warn_about_files
from core.sync.impact import Impact, impact_since, versions_before_change
from core.sync.merge import find_conflicts


@dataclass(frozen=True)
class SyncResult:
    """What a sync did and found.

    `read` are the chapters whose edits a model read, and `stale` those whose edits still wait for one.

    It is `swept` if a model has just looked for all that the edits broke.
    """

    changes: list[FileChange]
    read: list[int]
    stale: list[int]
    impact: Impact
    swept: bool = False

    def report(self) -> dict[str, Any]:
        changes = [asdict(change) | {"message": str(change)} for change in self.changes]
        return {"changes": changes, "read": self.read, "stale": self.stale, "swept": self.swept, **self.impact.report()}


def sync(
    project: Project,
    progress: Progress,
    *,
    model: bool = True,
    consent: Consent | None = None,
    encoding: str | None = None,
) -> SyncResult:
    """Bring the book up to date with the author's files, and report every paragraph that no longer holds.

    It works beside a run too, and then leaves the model's part to that run. `encoding` is that of any file
    that is not Unicode.
    """
    if encoding is not None:
        convert_to_unicode(project, progress, encoding)

    # 1. Store the changed files as new versions. Facts and decisions carry over wherever their text stands.
    applied = apply_edits(project, progress)
    warn_about_files(project, progress, applied.changes)
    for conflict in find_conflicts(project):
        progress.notice(str(conflict))

    # 2. A model says what changed in the story, extracts the new facts, and sweeps the book.
    due = chapters_awaiting_model(project)
    swept = check_pending_edits(project, progress, consent) if model else SweepResult()
    still_due = chapters_awaiting_model(project)

    # 3. Compare the conflicts with those that the book had before the edits, which an earlier sync may have stored.
    before = applied.before
    if model and due and not any(change.chapter_id for change in applied.changes):
        before = versions_before_change(project, *map(project.chapters.by_number, due))
    impact = impact_since(project, before, swept=swept)

    read = [number for number in due if number not in still_due]
    return SyncResult(applied.changes, read, still_due, impact, swept.finished)
