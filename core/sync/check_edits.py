"""Have a model read what the author changed: for its facts, and for what no longer holds."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from core.advice import advice
from core.errors import StoppedError
from core.estimate import Estimate, estimate_extraction, estimate_sweep
from core.progress import Progress
from core.project import Project
from core.storage.locks import lock_book

if TYPE_CHECKING:
    from core.llm.messages import Question
    from core.run import Run

Consent = Callable[[Estimate], bool]
"""Asked before a long sweep on a paid model. Without one to ask, the sweep is left owed."""

_DECLINED = "The author declined the cost of a sweep."
"""One no holds for the whole run."""


@dataclass(frozen=True)
class SweepResult:
    """What checking edits came to.

    `changes` say what changed in the story, and `edit_ids` name the passages. It is `finished` if none is owed.
    """

    changes: list[str] = field(default_factory=list)
    edit_ids: set[str] = field(default_factory=set)
    finished: bool = False


def check_edits(run: "Run", consent: Consent | None) -> SweepResult:
    """Ask what the stored edits change in the story, extract their facts, and sweep the book for what they broke.

    A typo ends at the first question. The caller has locked the book.
    """
    from core.continuity.sweep import Sweep  # The model clients are slow to import.
    from core.sync.check_threads import check_edited_threads
    from core.sync.reextract import reextract_chapters, skip_reextraction

    project, progress = run.project, run.progress

    def extract_if_agreed() -> bool:
        if not (due := [project.chapters.by_number(number) for number in chapters_awaiting_model(project)]):
            return True
        estimate = estimate_extraction(run.models.describe("extract"), [slot.target_length for slot in due])
        if agreed := _is_agreed(run, consent, estimate):
            if estimate.is_long:
                progress.notice(f"Reading the edited chapters for facts can take {estimate}.")
            reextract_chapters(run, ())
        return agreed

    if not (project.continuity.unswept_changes() and (judge := run.judge())):
        extract_if_agreed()
        return SweepResult()

    def is_agreed(questions: Sequence["Question"]) -> bool:
        return _is_agreed(run, consent, estimate_sweep(judge.model, questions))

    sweep = Sweep(project.continuity, judge, progress, project.settings.run.parallel)
    if not is_agreed(sweep.unasked(triage=True)):
        extract_if_agreed()
        return SweepResult()
    progress.step("Asking what your edits change in the story")
    skip_reextraction(project, sweep.triage())
    for change in sweep.changes:
        progress.step(change)
    if not extract_if_agreed():
        return SweepResult(sweep.changes, sweep.edit_ids)
    sweep.review()
    are_threads_read = check_edited_threads(run, judge, is_agreed, is_same_story=not sweep.changes)
    if finished := are_threads_read and is_agreed(unasked := sweep.unasked()):
        if unasked:
            progress.step("Checking the book for what no longer holds")
        sweep.run()
        with project.working_files.edit_lock:
            sweep.finish()
    run.tell_of_dropped(sweep.dropped)
    return SweepResult(sweep.changes, sweep.edit_ids, finished)


def _is_agreed(run: "Run", consent: Consent | None, estimate: Estimate) -> bool:
    if estimate.needs_consent and _DECLINED not in run.told and not (consent and consent(estimate)):
        run.progress.notice(
            f"Your latest edits are not checked yet: that takes {estimate}. "
            + advice("`saga sync --yes` agrees to that.", "Check them under Findings.")
        )
        run.told.add(_DECLINED)
    return not (estimate.needs_consent and _DECLINED in run.told)


def check_committed_change(run: "Run", consent: Consent | None) -> SweepResult:
    """Check a change that is committed already, and must not be made again just because its sweep was stopped."""
    try:
        return check_edits(run, consent)
    except StoppedError as error:
        run.progress.notice(
            f"The change is made, but checking the book against it stopped: {error} "
            + advice("`saga sync` goes on with it.", "Checking your edits, under Findings, goes on with it.")
        )
        return SweepResult()


def check_pending_edits(project: Project, progress: Progress, consent: Consent | None) -> SweepResult:
    """Have a model check the stored edits, if there are any that none has."""
    if not (chapters_awaiting_model(project) or project.continuity.unswept_changes()):
        return SweepResult()
    from core.run import Run

    with project.models(progress) as models:
        return check_edits_unless_locked(Run(project, models, progress), consent)


def check_edits_unless_locked(run: "Run", consent: Consent | None) -> SweepResult:
    """Lock the book and check the edits. If a run has the lock, it is left to check them."""
    with ExitStack() as stack:
        try:
            stack.enter_context(lock_book(run.project.root))
        except StoppedError:
            run.progress.notice("A run is working on this book. Its model reads your edits before the next chapter.")
            return SweepResult()
        return check_edits(run, consent)


def chapters_awaiting_model(project: Project) -> list[int]:
    """List the chapters with edits that no model has read."""
    stale = {slot.id: slot.number for slot in project.chapters.stale()}
    accepted = project.chapters.accepted() if stale else {}
    return [number for chapter_id, number in stale.items() if accepted[chapter_id].awaits_reading]
