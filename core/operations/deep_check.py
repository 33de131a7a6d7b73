"""Have a model read accepted chapters for continuity. `check` then lists what it found with the other findings."""

from core.advice import advice
from core.errors import StoppedError
from core.estimate import Confirm, estimate_reading, estimate_sweep
from core.progress import Progress
from core.project import Project
from core.run import Run
from core.sync.check_edits import Consent, check_edits_unless_locked
from core.sync.check_threads import read_for_threads, thread_questions, unread_for_threads


def deep_check(
    project: Project,
    progress: Progress,
    number: int | None = None,
    *,
    thorough: bool = False,
    confirm: Confirm | None = None,
    consent: Consent | None = None,
) -> list[int]:
    """Run any sweep that is owed, and read one chapter or all. Returns the chapters that had to be read.

    `confirm` sees an estimate of the reading, and may call it off.
    """
    if number is not None:
        project.chapters.version(project.chapters.by_number(number))
    with project.models(progress) as models:
        run = Run(project, models, progress)
        if not (judge := run.judge()):
            return []
        if project.continuity.unswept_changes():
            check_edits_unless_locked(run, consent)
        reader = run.reader(judge, book := project.continuity.book())
        plans = reader.due((slot for slot in book.slots.values() if number in (None, slot.number)), thorough=thorough)
        if plans and confirm and not confirm(estimate_reading(judge.model, plans)):
            raise StoppedError("Nothing was read. To read one chapter at a time, give its number.")
        tally = reader.read_accepted(plans)
        run.tell_of_dropped(tally.dropped)
        unread = unread_for_threads(project, None if number is None else [number])
        if confirm and (asked := thread_questions(judge, unread)) and not confirm(estimate_sweep(judge.model, asked)):
            raise StoppedError("The clues and secrets were not checked. To check one chapter, give its number.")
        read_for_threads(run, judge, unread)
    if tally.notes_left_out:
        progress.notice(
            f"Up to {tally.notes_left_out:,} of your sheets, lore entries and facts did not fit, so "
            "each chapter was read against those that bear on it most. "
            + advice("--thorough reads", "A thorough reading reads")
            + " it against all."
        )
    return sorted({*tally.read, *(each.chapter.number for each in unread)})
