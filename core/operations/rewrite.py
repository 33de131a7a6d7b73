"""Have the model change an accepted chapter: as the author asks, or where the checks find fault."""

from collections.abc import Sequence
from dataclasses import replace

from core.advice import advice
from core.book.chapters import ChapterSlot
from core.book.versions import Version
from core.continuity.checks.repetition import is_about_phrase, uses_to_reword
from core.errors import InputError
from core.estimate import Confirm, estimate_rewrite
from core.operations.check import check, findings_named
from core.operations.goals import (
    Agreement,
    ReviseGoal,
    RewriteGoal,
    require_consent,
    save_goal,
)
from core.operations.run_goal import Outcome, Revision, Rewritten, book_locked, run_towards
from core.progress import Progress
from core.project import Project
from core.story.findings import Finding
from core.story.plan import MAX_NOTE, MAX_SCENE_LENGTH, MIN_SCENE_LENGTH
from core.story.position import require_scene
from core.story.run_options import Rewrite
from core.sync.check_edits import Consent, SweepResult, chapters_awaiting_model, check_committed_change, check_edits
from core.sync.impact import impact_since
from core.text.paragraphs import one_line
from core.text.printable import printable

__all__ = ["Rewrite", "revise", "rewrite"]

MAX_TAKES = 10


def rewrite(
    project: Project,
    progress: Progress,
    request: Rewrite,
    consent: Consent | None = None,
    confirm: Confirm | None = None,
) -> Outcome:
    """Rewrite a chapter, scene or passage from the canon as it stood there.

    Later chapters stay, and the outcome has the impact on them. `confirm` sees an estimate first, and may call it off.
    """
    with book_locked(project, progress):
        slot = project.chapters.by_number(request.chapter)
        slot.require_unlocked()
        return _rewrite(project, progress, slot, _checked(project, slot, request), consent, confirm)


def revise(
    project: Project,
    progress: Progress,
    number: int,
    finding_ids: Sequence[str] = (),
    consent: Consent | None = None,
    *,
    phrases: bool = False,
) -> Outcome:
    """Rewrite the paragraphs that have errors, or else these findings, and keep the result only if it is better.

    A finding about a phrase stands for each of its uses in the chapter. `phrases` chooses all such findings.
    """
    with book_locked(project, progress):
        slot = project.chapters.by_number(number)
        slot.require_unlocked()
        named = findings_named(project, finding_ids) if finding_ids else []
        if not (named or phrases):
            return _revise(project, progress, slot, (), consent)
        chapter = project.chapters.read_current(slot)
        chosen: list[Finding] = []
        for finding in named:
            uses = uses_to_reword(finding, chapter) if is_about_phrase(finding) else []
            if not uses and finding.location.chapter != number:
                raise InputError(
                    f"The finding {finding.id} is in chapter {finding.location.chapter}. Name that chapter."
                )
            chosen += uses if is_about_phrase(finding) else [finding]
        for finding in filter(is_about_phrase, check(project) if phrases else ()):
            chosen += uses_to_reword(finding, chapter)
        if not chosen:
            return Outcome(revision=Revision(number, slot.version, slot.version, 0, 0))
        once = {(each.location, each.evidence) if each.remedy == "reword" else each.id: each for each in chosen}
        return _revise(project, progress, slot, list(once.values()), consent)


def resume_rewriting(
    project: Project,
    progress: Progress,
    goal: ReviseGoal | RewriteGoal,
    consent: Consent | None,
    confirm: Confirm | None,
) -> Outcome:
    """Finish a rewrite or revision that was stopped.

    Nothing is left to do if the attempt has ended: it was accepted, or the author has changed the chapter since.
    """
    slot = next((slot for slot in project.chapters.slots() if slot.attempt_name == goal.attempt), None)
    if slot is None:
        save_goal(project, goal.then)
        return resume_sweep(project, progress, consent)
    slot.require_unlocked()
    if isinstance(goal, RewriteGoal):
        return _rewrite(project, progress, slot, goal.request, consent, confirm, goal.agreed)
    return _revise(project, progress, slot, goal.findings, consent)


def resume_sweep(project: Project, progress: Progress, consent: Consent | None) -> Outcome:
    """Run the sweep that earlier edits left owed, if there is one."""
    if not project.continuity.unswept_changes():
        return Outcome()
    from core.run import Run

    with project.models(progress) as models:
        swept = check_edits(Run(project, models, progress), consent)
    return Outcome(impact=impact_since(project, [], swept=swept), swept=swept.finished)


def _rewrite(
    project: Project,
    progress: Progress,
    slot: ChapterSlot,
    request: Rewrite,
    consent: Consent | None,
    confirm: Confirm | None,
    agreed: Agreement | None = None,
) -> Outcome:
    if confirm:
        estimate = estimate_rewrite(project, request, chapters_awaiting_model(project))
        refusal = "Nothing was started. To rewrite less, name a scene or ask for fewer takes."
        agreed = require_consent(confirm, estimate, agreed, refusal)
    lacks_synopsis = request.scene is None and not project.story.load().chapters[slot.number - 1].synopsis
    goal = RewriteGoal(request=request, attempt=slot.attempt_name, agreed=agreed)
    with run_towards(project, progress, goal) as runner:
        check_edits(runner.run, consent)
        runner.read([slot.id] if lacks_synopsis else [])
        if any(other.number < slot.number for other in project.chapters.stale()):
            progress.notice(
                "Some earlier chapters have no summary yet. "
                + advice("`saga plan` has the model", "Planning, under “Write…”, has the model")
                + " read them."
            )
        before = list(project.chapters.accepted().values())
        takes = runner.rewrite(slot, request)
        swept = check_committed_change(runner.run, consent)
    now = project.chapters.by_id(slot.id)
    return replace(
        _changed(project, slot, before, swept), rewritten=Rewritten(now.number, slot.version, now.version, takes)
    )


def _revise(
    project: Project, progress: Progress, slot: ChapterSlot, named: Sequence[Finding], consent: Consent | None
) -> Outcome:
    def errors() -> list[Finding]:
        return [finding for finding in check(project, slot.number) if finding.severity == "error"]

    def nothing_to_mend(asked: Sequence[Finding]) -> Outcome:
        for finding in asked:
            progress.notice(finding.message)
        return Outcome(revision=Revision(slot.number, slot.version, slot.version, 0, len(asked)))

    # What an edit broke here is not known before its sweep.
    if (named or not project.continuity.unswept_changes()) and not any(each.in_prose for each in named or errors()):
        return nothing_to_mend(named)
    goal = ReviseGoal(findings=tuple(named), attempt=slot.attempt_name)
    with run_towards(project, progress, goal) as runner:
        check_edits(runner.run, consent)
        if not (found := len(named or errors())):
            return nothing_to_mend([])
        before = list(project.chapters.accepted().values())
        left = runner.revise(slot, named)
        swept = check_committed_change(runner.run, consent)
    left = left + sum(not finding.in_prose for finding in named) if named else len(errors())
    revision = Revision(slot.number, slot.version, project.chapters.by_id(slot.id).version, found, left)
    return replace(_changed(project, slot, before, swept), revision=revision)


def _changed(project: Project, was: ChapterSlot, before: Sequence[Version], swept: SweepResult) -> Outcome:
    now = project.chapters.version(project.chapters.by_id(was.id))
    return Outcome(
        overtaken=now.version != was.version and now.origin == "edit", impact=impact_since(project, before, swept=swept)
    )


def _checked(project: Project, slot: ChapterSlot, request: Rewrite) -> Rewrite:
    """Refuse a request that does not fit the chapter, and fill in its scene where that can be only one."""
    scenes = project.chapters.read_current(slot).scenes
    scene, (first, last) = request.scene, request.paragraphs or (1, 1)
    if scene is None and request.paragraphs and len(scenes) > 1:
        raise InputError(
            "Paragraphs are counted within a scene. "
            + advice(f"Name one, as in `saga rewrite {slot.number}:1`.", "Select some in one scene.")
        )
    if scene is None and (request.paragraphs or request.continues):
        scene = len(scenes)
    if scene is not None:
        require_scene(slot.number, scene, len(scenes))
    if scene and not (most := len(scenes[scene - 1].paragraphs)) >= last >= first >= 1:
        raise InputError(f"Scene {scene} has paragraphs 1 to {most}, so {first} to {last} is no range in it.")
    if request.words is not None and not MIN_SCENE_LENGTH <= request.words <= MAX_SCENE_LENGTH:
        raise InputError(
            advice("--words must", "The length must") + f" be from {MIN_SCENE_LENGTH} to {MAX_SCENE_LENGTH:,}."
        )
    if not 1 <= request.takes <= MAX_TAKES:
        raise InputError(advice("--takes must", "The number of takes must") + f" be from 1 to {MAX_TAKES}.")
    if len(request.note) > MAX_NOTE:
        raise InputError(f"The note is over the limit of {MAX_NOTE:,} characters. Shorten it.")
    return request.model_copy(update={"scene": scene, "note": one_line(printable(request.note))})
