"""Work out which paragraphs a change put in conflict. No model is called.

It compares the conflicts of the book as it is with those of the book as it was. A model's conflicts were stored by the
sweep in `core/continuity/sweep.py`; the rest come of comparing facts.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from core.book.chapters import ChapterSlot
from core.book.versions import Version
from core.continuity.book_text import BookText
from core.continuity.conflicts import OpenConflict
from core.continuity.thread_tracking import planned_threads
from core.project import Project
from core.story.findings import Finding
from core.sync.check_edits import SweepResult
from core.sync.written_off import is_written_off


@dataclass(frozen=True)
class Impact:
    """The findings that a change caused.

    `later` are in paragraphs that were left as they were. `own` are in the new text itself.

    `stale_plan` has the parts of the plan that the change overtook. With `sweep_owed`, a model has still to look.
    """

    later: list[Finding] = field(default_factory=list)
    own: list[Finding] = field(default_factory=list)
    stale_plan: list[Finding] = field(default_factory=list)
    story_changes: list[str] = field(default_factory=list)
    sweep_owed: bool = False
    other_errors: int = 0
    """The number of open errors that a model found before this change."""

    def report(self) -> dict[str, Any]:
        lists = {"impact": self.later, "findings": self.own, "stale_plan": self.stale_plan}
        reports = {name: [found.report() for found in findings] for name, findings in lists.items()}
        return {
            **reports,
            "story_changes": self.story_changes,
            "sweep_owed": self.sweep_owed,
            "other_errors": self.other_errors,
        }


def versions_before_change(project: Project, *slots: ChapterSlot) -> list[Version]:
    """List the accepted versions as they were before these chapters' latest changes.

    One whose former text is lost counts as newly added.
    """
    changed = {slot.id for slot in slots}
    former = project.chapters.before_change(*slots)
    return [each for each in former if not (each.chapter_id in changed and is_written_off(project, each))]


def impact_since(project: Project, before: Sequence[Version], *, swept: SweepResult | None = None) -> Impact:
    """Find the conflicts that the book would not have with the versions `before`, and those that `swept` found."""
    continuity, swept = project.continuity, swept or SweepResult()
    current = [(version.chapter_id, version.version) for version in project.chapters.accepted().values()]
    before = [] if current == [(version.chapter_id, version.version) for version in before] else before
    book = continuity.book()
    conflicts, was = continuity.conflicts(book), continuity.book_of(before)
    known = {each.record.key for each in (continuity.conflicts(was) if before and conflicts else conflicts)}
    new = [each for each in conflicts if each.record.key not in known or _comes_of_sweep(each, swept)]
    others = continuity.findings(each for each in conflicts if each not in new)
    later, own = _new_fact_conflicts(project, before) if before else ([], [])
    own += _new_thread_faults(project, before) if before else []
    proved = {each.here.paragraph.location for each in new}

    def listed(of_the_model: Iterable[OpenConflict], compared: Iterable[Finding]) -> list[Finding]:
        found = [*continuity.findings(of_the_model), *(each for each in compared if each.location not in proved)]
        return sorted(continuity.undismissed(found), key=lambda each: each.location)

    return Impact(
        later=listed((each for each in new if _is_in_old_text(each, was)), later),
        own=listed((each for each in new if not _is_in_old_text(each, was)), own),
        stale_plan=[each.finding() for each in continuity.flagged_plans(book) if each.record.edit.id in swept.edit_ids],
        story_changes=swept.changes,
        sweep_owed=bool(continuity.unswept_changes(book)),
        other_errors=sum(each.severity == "error" for each in continuity.undismissed(others)),
    )


def _is_in_old_text(conflict: OpenConflict, was: BookText) -> bool:
    record, paragraph = conflict.record, conflict.here.paragraph
    if record.edit:
        return record.edited == "there" or record.there_first is not None
    return any(each.id == paragraph.id for each in was.chapter(paragraph.chapter_id))


def _comes_of_sweep(conflict: OpenConflict, swept: SweepResult) -> bool:
    return conflict.record.edit is not None and conflict.record.edit.id in swept.edit_ids


def _new_fact_conflicts(project: Project, before: Sequence[Version]) -> tuple[list[Finding], list[Finding]]:
    """Compare facts, and return what is new: in later paragraphs, and in the new text or before it."""
    from core.continuity.checks.run_checks import CONFLICTS, in_order, run_checks  # Most syncs change no prose.

    now = project.check_inputs.book(project.story.load())
    if not (found := run_checks(now, CONFLICTS)):
        return [], []
    was = project.check_inputs.as_it_was(now, before)
    known = {_identity(finding) for finding in run_checks(was, CONFLICTS)}
    pairs = zip(now.chapters, [*was.chapters, None], strict=False)
    first = next((new.number for new, old in pairs if new != old), 0)
    old = {text for chapter in was.chapters for _, text in chapter.paragraphs()}
    texts = {place: text for chapter in now.chapters for place, text in chapter.paragraphs()}
    found = in_order(finding for finding in found if _identity(finding) not in known)
    later = [each for each in found if each.location.chapter >= first and texts[each.location] in old]
    return later, [each for each in found if each not in later]


def _new_thread_faults(project: Project, before: Sequence[Version]) -> list[Finding]:
    """Find the clues that a change cut, and the secrets that it gave away."""
    if not (story := project.story.load()).threads:
        return []
    from core.continuity.checks import plot_thread

    now = project.check_inputs.book(story)
    if not (found := [each for each in (plot_thread.check(now) if now.chapters else ()) if each.remedy]):
        return []
    numbers = {chapter.id: chapter.number for chapter in now.chapters}
    formers = [project.chapters.read(each, numbers[each.chapter_id]) for each in before if each.chapter_id in numbers]
    threads = planned_threads(story, {each.number: project.threads.in_chapter(story, each) for each in formers})
    known = {each.id for each in plot_thread.check(replace(now, threads=threads))}
    return [each for each in found if each.id not in known]


def _identity(finding: Finding) -> tuple[str, ...]:
    """Identify a finding by its own side, so that rewording the other side does not make it a new one."""
    return finding.check_type, finding.severity, *finding.evidence[:1]
