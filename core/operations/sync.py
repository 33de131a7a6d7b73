"""Take up the author's edits, have a model read what changed, and say what that put in conflict."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from core.errors import StoppedError
from core.progress import Progress
from core.project import Project
from core.storage.locks import lock_book
from core.storage.working_files import CHAPTER_FILE
from core.story.chapter import split_chapter
from core.sync.changes import FileChange
from core.sync.edits import apply_edits
from core.sync.follow_edits import Consent, Swept, follow_edits
from core.sync.impact import Impact, before_change, impact_since
from core.text.paragraphs import is_finished, paragraphs
from core.text.printable import printable

if TYPE_CHECKING:
    from core.run import Run

_DOCUMENT = re.compile(r"chapters/[^.~].*\.(?:md|markdown|txt|docx?|odt|rtf)", re.I)


@dataclass(frozen=True)
class Synced:
    """`read` are the chapters whose edits a model read, and `stale` those whose edits still wait for one.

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


def sync(project: Project, progress: Progress, *, model: bool = True, consent: Consent | None = None) -> Synced:
    """It works beside a run too, and then leaves the reading to that run."""
    taken = apply_edits(project, progress)
    _tell_of_slips(project, progress, taken.changes)
    due = waiting(project)
    swept = sweep(project, progress, consent) if model else Swept()
    stale = waiting(project)
    before = taken.before
    if model and due and not any(change.chapter_id for change in taken.changes):
        before = before_change(project, *map(project.chapters.by_number, due))
    read = [number for number in due if number not in stale]
    return Synced(taken.changes, read, stale, impact_since(project, before, swept=swept), swept.finished)


def sweep(project: Project, progress: Progress, consent: Consent | None) -> Swept:
    """Have a model read the edits that are taken up, if there are any that none has."""
    if not (waiting(project) or project.continuity.changes()):
        return Swept()
    from core.run import Run

    with project.models(progress) as models:
        return sweep_if_free(Run(project, models, progress), consent)


def sweep_if_free(run: "Run", consent: Consent | None) -> Swept:
    with ExitStack() as stack:
        try:
            stack.enter_context(lock_book(run.project.root))
        except StoppedError:
            run.progress.notice("A run is working on this book. Its model reads your edits before the next chapter.")
            return Swept()
        return follow_edits(run, consent)


def waiting(project: Project) -> list[int]:
    """The chapters with edits that no model has read."""
    stale = {slot.id: slot.number for slot in project.chapters.stale()}
    accepted = project.chapters.accepted() if stale else {}
    return [number for chapter_id, number in stale.items() if accepted[chapter_id].awaits_reading]


def strays(project: Project) -> list[str]:
    """A notice for each file that the author may take for a chapter."""
    return [
        f"{printable(path)} is no part of the book. A new chapter after the third is named chapter_003a.md."
        for path in sorted(project.working_files.list_folder("chapters"))
        if _DOCUMENT.fullmatch(path) and not CHAPTER_FILE.fullmatch(path)
    ]


def _tell_of_slips(project: Project, progress: Progress, changes: Sequence[FileChange]) -> None:
    """Of stray files, and of lines that the author may take for paragraphs."""
    for notice in strays(project):
        progress.notice(notice)
    for change in changes:
        if change.chapter and change.kind in ("edited", "added"):
            version = project.chapters.version(project.chapters.by_number(change.chapter))
            if any(map(_lacks_blank_lines, split_chapter(project.content.load_text(version.refs["draft_ref"]))[1])):
                progress.notice(
                    f"{change.path} has a scene with no blank line in it, which is checked and rewritten as one "
                    "paragraph. Put a blank line between paragraphs."
                )


def _lacks_blank_lines(scene: str) -> bool:
    """Lines that were only wrapped seldom all end with a sentence."""
    lines = scene.splitlines()
    return len(lines) > 2 and len(paragraphs(scene)) == 1 and sum(map(is_finished, lines)) > 0.7 * len(lines)
