"""Plan a book, write its chapters, and carry on after any stop."""

from core.advice import advice
from core.book.scene_plan import planned_chapter_id
from core.errors import InputError
from core.estimate import Confirm, estimate_run
from core.operations.directions import lengthened_story
from core.operations.goals import (
    Agreement,
    Pause,
    WriteGoal,
    current_pause,
    load_goal,
    paused_plan_file,
    require_consent,
    restore_flags,
    save_goal,
    set_stop_after,
    stop_after,
    unfinished_writing,
)
from core.operations.rewrite import resume_rewriting, resume_sweep
from core.operations.run_goal import Outcome, book_locked, run_towards
from core.progress import Progress
from core.project import Project
from core.storage.locks import lock_book
from core.story.plan import MAX_CHAPTERS, Story
from core.story.run_options import Pauses, pause_set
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
    pause_at: Pauses = None,
    consent: Consent | None = None,
) -> Outcome:
    """Write `count` more chapters, or all the rest. `confirm` sees an estimate first, and may call the run off.

    The outline of an ongoing book is lengthened as needed, by one chapter if there is no `count`. After a pause,
    `status` says where the run waits.
    """
    if count is not None and count < 1:
        raise InputError(advice("--count must", "The number of chapters must") + " be 1 or more.")
    with book_locked(project, progress):
        story = project.story.load()
        more = max(0, (count or 1) - len(_unwritten(project, story))) if story.bible.ongoing else 0
        due = _unwritten(project, lengthened_story(project, more))[:count]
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
        last, until = _last_chapter(project, goal), stop_after(project) if goal.paused else None
        return _write(project, progress, 0, last, confirm, goal.pause_at, consent, goal.agreed, until)


def finish_chapter(
    project: Project, progress: Progress, confirm: Confirm | None = None, consent: Consent | None = None
) -> Outcome:
    """Write the next chapter, and no more. A longer run that it is part of can still be resumed afterwards."""
    with book_locked(project, progress):
        if not (slot := project.chapters.next_unwritten()):
            return Outcome()
        if not (goal := unfinished_writing(project)) or (last := _last_chapter(project, goal)) < slot.number:
            return _write(project, progress, 0, slot.number, confirm, None, consent)
        restore_flags(project, progress, goal)
        return _write(project, progress, 0, last, confirm, goal.pause_at, consent, goal.agreed, slot.id)


def end_after_this_chapter(project: Project) -> None:
    """Have the run that is going end once the chapter in hand is accepted. The rest of it can be resumed."""
    slot = project.chapters.next_unwritten()
    set_stop_after(project, slot.id if slot else None)


def discard_scene_plan(project: Project) -> None:
    """Put away the scene plan that writing waits on, so that resuming plans the chapter again from its synopsis."""
    with lock_book(project.root), project.working_files.edit_lock:
        if not (chapter_id := planned_chapter_id(paused_plan_file(project) or "")):
            raise InputError("No scene plan is waiting for your approval.")
        project.scene_plan(chapter_id).archive()


def abandon_run(project: Project) -> None:
    """Forget what a paused or stopped run had left to do. Its drafts and scene plan stay, for the next run."""
    with lock_book(project.root):
        save_goal(project, None)


def _last_chapter(project: Project, goal: WriteGoal) -> int:
    return next((slot.number for slot in project.chapters.slots() if slot.id == goal.last_id), goal.last_chapter)


def _unwritten(project: Project, story: Story) -> list[int]:
    written = {slot.number for slot in project.chapters.slots() if slot.version}
    return [number for number in range(1, len(story.chapters) + 1) if number not in written]


def _write(
    project: Project,
    progress: Progress,
    more: int,
    last: int,
    confirm: Confirm | None,
    pause_at: Pauses = None,
    consent: Consent | None = None,
    agreed: Agreement | None = None,
    until: int | None = None,
) -> Outcome:
    """Write up to chapter `last`, once the author has agreed and the outline has `more` chapters.

    With `until`, the id of the next chapter, the run ends after that one and the rest stays its goal.
    """
    story = lengthened_story(project, more)
    due, written = [number for number in _unwritten(project, story) if number <= last], list[int]()
    if not due and story.is_planned and not project.chapters.stale():
        if isinstance(load_goal(project), WriteGoal) and last:
            save_goal(project, None)
        warn_about_unknown_knowers(project, progress)
        return Outcome()
    if confirm:
        estimate = estimate_run(project, story, due[:1] if until else due)
        agreed = require_consent(confirm, estimate, agreed, "Nothing was started. You can ask for fewer chapters.")
    if more:
        with project.working_files.edit_lock:
            apply_edits(project, progress)
            with book_change(project):
                project.story.commit(lengthened_story(project, more), planned=True)
    pauses = pause_set(pause_at) - ({"outline"} if current_pause(project) else set())
    last_id = story.chapters[last - 1].id if 0 < last <= len(story.chapters) else None
    goal = WriteGoal(last_chapter=last, last_id=last_id, pause_at=tuple(sorted(pauses)) or None, agreed=agreed)
    paused, is_cut_short = None, False
    if last:
        set_stop_after(project, until)
    with run_towards(project, progress, goal) as runner:
        seen = {each.id for each in project.continuity.unswept_changes()}
        sweeps = [check_edits(runner.run, consent)]
        runner.plan()
        warn_about_unknown_knowers(project, progress)
        while (slot := project.chapters.next_unwritten()) and slot.number <= last:
            # The outline is shown before the first chapter, and a chapter once it is written.
            due_now = pauses - {"outline" if written else "chapter"}
            to_come = 0 if until or pauses - {"outline"} else sum(number > slot.number for number in due)
            if paused := runner.write(slot, due_now, to_come):
                break
            written.append(slot.number)
            if is_cut_short := stop_after(project) == slot.id and slot.number < max(due, default=0):
                break
            apply_edits(project, progress)
            if (changes := {each.id for each in project.continuity.unswept_changes()}) - seen:
                seen |= changes
                sweeps.append(check_edits(runner.run, consent))
            runner.plan()
    if paused and slot:
        file = project.scene_plan(slot.id).path if paused == "plan" else None
        save_goal(project, goal.model_copy(update={"paused": Pause(at=paused, chapter=slot.number, file=file)}))
    elif is_cut_short:
        save_goal(project, goal.model_copy(update={"pause_at": tuple(sorted(pauses - {"outline"})) or None}))
    swept = SweepResult(
        [each for one in sweeps for each in one.changes], {each for one in sweeps for each in one.edit_ids}
    )
    return Outcome(not story.is_planned, written, impact=impact_since(project, [], swept=swept))
