"""Have a model read what the author changed: for its facts, and for what no longer holds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from core.errors import StoppedError
from core.operations.estimate import Estimate, estimate_sweep

if TYPE_CHECKING:
    from core.llm.messages import Question
    from core.run import Run

Consent = Callable[[Estimate], bool]
"""Asked before a long sweep on a paid model. Without one to ask, the sweep is left owed."""

_DECLINED = "The sweep is left owed."
"""One no holds for the whole run."""


@dataclass(frozen=True)
class Swept:
    """`changes` say what changed in the story, and `edit_ids` name the passages. It is `finished` if none is owed."""

    changes: list[str] = field(default_factory=list)
    edit_ids: set[str] = field(default_factory=set)
    finished: bool = False


def follow_edits(run: "Run", consent: Consent | None) -> Swept:
    """A typo ends at the first question. The caller holds the book."""
    from core.continuity.sweep import Sweep  # The model clients are slow to import.
    from core.sync.reextract import reextract_chapters, skip_reextraction

    project, progress = run.project, run.progress
    if not (project.continuity.changes() and (judge := run.judge())):
        reextract_chapters(run, ())
        return Swept()

    def is_agreed(questions: Sequence["Question"]) -> bool:
        estimate = estimate_sweep(judge.model, questions)
        if estimate.needs_consent and _DECLINED not in run.told and not (consent and consent(estimate)):
            progress.notice(f"The sweep is left owed: it takes {estimate}. `saga sync --yes` agrees to that.")
            run.told.add(_DECLINED)
        return not (estimate.needs_consent and _DECLINED in run.told)

    sweep = Sweep(project.continuity, judge, progress, project.settings.run.parallel)
    if not is_agreed(sweep.unasked(triage=True)):
        reextract_chapters(run, ())
        return Swept()
    progress.step("Asking what your edits change in the story")
    skip_reextraction(project, sweep.triage())
    for change in sweep.changes:
        progress.step(change)
    reextract_chapters(run, ())
    sweep.review()
    if finished := is_agreed(unasked := sweep.unasked()):
        if unasked:
            progress.step("Sweeping the book for what no longer holds")
        sweep.run()
        with project.working_files.edit_lock:
            sweep.finish()
    run.tell_of_dropped(sweep.dropped)
    return Swept(sweep.changes, sweep.edit_ids, finished)


def follow_finished_change(run: "Run", consent: Consent | None) -> Swept:
    """For a change that is made already, and must not be made again just because its sweep was stopped."""
    try:
        return follow_edits(run, consent)
    except StoppedError as error:
        run.progress.notice(f"The change is made, but its sweep stopped: {error} `saga sync` goes on with it.")
        return Swept()
