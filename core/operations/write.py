"""Plan a book, write its chapters, and carry on after any stop."""

from core.errors import InputError, StoppedError
from core.estimate import Confirm, estimate_run
from core.operations.goals import (
    Pause,
    WriteGoal,
    current_pause,
    load_goal,
    restore_flags,
    save_goal,
)
from core.operations.rewrite import resume_rewriting, resume_sweep
from core.operations.run_goal import Outcome, book_locked, run_towards
from core.progress import Progress
from core.project import Project
from core.story.book_size import extend_outline
from core.story.plan import MAX_CHAPTERS, Story
from core.story.run_options import PauseAt
from core.sync.check_edits import Consent, SweepResult, check_edits
from core.sync.commit import book_change
from core.sync.edits import apply_edits
from core.sync.file_warnings import warn_about_unknown_knowers
from core.sync.impact import impact_since


def plan(project: Project, progress: Progress, confirm: Confirm | None = None) -> Outcome:
    """Read any imported chapters and fill in the story files, and stop before any prose."""
    with book_locked(project, progress):
        return _write(project, progress, 0, 0, confirm)


def write(
    project: Project,
    progress: Progress,
    count: int | None = None,
    confirm: Confirm | None = None,
    pause_at: PauseAt | None = None,
    consent: Consent | None = None,
) -> Outcome:
    """Write `count` more chapters, or all the rest. `confirm` sees an estimate first, and may call the run off.

    The outline of an ongoing book is lengthened as needed, by one chapter if there is no `count`. After a pause,
    `status` says where the run waits.
    """
    if count is not None and count < 1:
        raise InputError("--count must be 1 or more.")
    with book_locked(project, progress):
        story = project.story.load()
        more = max(0, (count or 1) - len(_unwritten(project, story))) if story.bible.ongoing else 0
        due = _unwritten(project, _lengthened(project, more))[:count]
        return _write(project, progress, more, due[-1] if count and due else MAX_CHAPTERS, confirm, pause_at, consent)


def resume(
    project: Project, progress: Progress, confirm: Confirm | None = None, consent: Consent | None = None
) -> Outcome:
    """Finish what the latest run set out to do, with its model and caps unless others are given."""
    with book_locked(project, progress):
        if not (goal := load_goal(project)):
            return resume_sweep(project, progress, consent)
        restore_flags(project, progress, goal)
        if not isinstance(goal, WriteGoal):
            return resume_rewriting(project, progress, goal, consent, confirm)
        last = next((slot.number for slot in project.chapters.slots() if slot.id == goal.last_id), goal.last_chapter)
        return _write(project, progress, 0, last, confirm, goal.pause_at, consent)


def _unwritten(project: Project, story: Story) -> list[int]:
    written = {slot.number for slot in project.chapters.slots() if slot.version}
    return [number for number in range(1, len(story.chapters) + 1) if number not in written]


def _lengthened(project: Project, more: int) -> Story:
    story = project.story.load()
    if not more:
        return story
    return extend_outline(story, more, project.story.next_chapter_id(), new_act=project.chapters.ends_in_import())


def _write(
    project: Project,
    progress: Progress,
    more: int,
    last: int,
    confirm: Confirm | None,
    pause_at: PauseAt | None = None,
    consent: Consent | None = None,
) -> Outcome:
    """Write up to chapter `last`, once the author has agreed and the outline has `more` chapters."""
    story = _lengthened(project, more)
    due, written = [number for number in _unwritten(project, story) if number <= last], list[int]()
    if not due and story.is_planned and not project.chapters.stale():
        if isinstance(load_goal(project), WriteGoal) and last:
            save_goal(project, None)
        warn_about_unknown_knowers(project, progress)
        return Outcome()
    if confirm and not confirm(estimate_run(project, story, due)):
        raise StoppedError("Nothing was started. To write fewer chapters at a time, give --count.")
    if more:
        with project.working_files.edit_lock:
            apply_edits(project, progress)
            with book_change(project):
                project.story.commit(_lengthened(project, more), planned=True)
    pause_at = None if pause_at == "outline" and current_pause(project) else pause_at
    last_id = story.chapters[last - 1].id if 0 < last <= len(story.chapters) else None
    goal = WriteGoal(last_chapter=last, last_id=last_id, pause_at=pause_at)
    paused = None
    with run_towards(project, progress, goal) as runner:
        seen = {each.id for each in project.continuity.unswept_changes()}
        sweeps = [check_edits(runner.run, consent)]
        runner.plan()
        warn_about_unknown_knowers(project, progress)
        while (slot := project.chapters.next_unwritten()) and slot.number <= last:
            # The outline is shown before the first chapter, and a chapter once it is written.
            due_now = pause_at == "plan" or (pause_at == "chapter") == bool(written)
            to_come = 0 if pause_at in ("plan", "chapter") else sum(number > slot.number for number in due)
            if paused := runner.write(slot, pause_at if due_now else None, to_come):
                break
            written.append(slot.number)
            apply_edits(project, progress)
            if (changes := {each.id for each in project.continuity.unswept_changes()}) - seen:
                seen |= changes
                sweeps.append(check_edits(runner.run, consent))
            runner.plan()
    if paused and slot:
        file = project.scene_plan(slot.id).path if paused == "plan" else None
        save_goal(project, goal.model_copy(update={"paused": Pause(at=paused, chapter=slot.number, file=file)}))
    swept = SweepResult(
        [each for one in sweeps for each in one.changes], {each for one in sweeps for each in one.edit_ids}
    )
    return Outcome(not story.is_planned, written, impact=impact_since(project, [], swept=swept))
