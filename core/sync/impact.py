"""Work out which paragraphs a change put in conflict. No model is called.

It compares the conflicts of the book as it is with those of the book as it was. A model's conflicts were stored by the
sweep in `core/continuity/sweep.py`; the rest come of comparing facts.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from core.book.chapters import ChapterSlot
from core.book.version_change import VersionChange
from core.book.versions import Version
from core.continuity.book_text import BookText
from core.continuity.checks.check_input import CheckInput
from core.continuity.conflicts import OpenConflict
from core.continuity.thread_tracking import planned_threads
from core.project import Project
from core.story.chapter import Chapter
from core.story.findings import Finding, in_order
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
    change = VersionChange.since(project.chapters, before)
    before = [] if change.keeps_order and not change.entered else before
    book = continuity.book()
    conflicts, was = continuity.conflicts(book), continuity.book_of(before)
    known = {each.record.key for each in (continuity.conflicts(was) if before and conflicts else conflicts)}
    new = [each for each in conflicts if each.record.key not in known or _comes_of_sweep(each, swept)]
    others = continuity.findings(each for each in conflicts if each not in new)
    later, own = _new_fact_conflicts(project, change) if before else ([], [])
    own += _new_thread_faults(project, change) if before else []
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


def _new_fact_conflicts(project: Project, change: VersionChange) -> tuple[list[Finding], list[Finding]]:
    """Check the new text's dates, and compare facts if it changed any. Return what is new: later, and not."""
    from core.continuity.checks import character_state, setting, timeline, weekdays  # Most syncs change no prose.

    def new_findings(
        now: CheckInput, was: CheckInput, *checks: Callable[[CheckInput], Iterable[Finding]]
    ) -> list[Finding]:
        found = in_order(finding for check in checks for finding in check(now))
        known = {_identity(finding) for check in checks for finding in check(was)} if found else set()
        return [finding for finding in found if _identity(finding) not in known]

    inputs, bible = project.check_inputs, project.story.load().bible
    now, was = inputs.changed_prose(bible, change)
    found = new_findings(now, was, weekdays.wrong_weekdays)
    if not inputs.keeps_compared_facts(change):
        comparisons = timeline.falling_ages, character_state.check, setting.check
        found += new_findings(*inputs.compared_facts(bible, change), *comparisons)
    old = {text for chapter in was.chapters for _, text in chapter.paragraphs()}
    new = {place for chapter in now.chapters for place, text in chapter.paragraphs() if text not in old}
    found = in_order(found)
    later = [each for each in found if each.location.chapter >= change.first and each.location not in new]
    return later, [each for each in found if each not in later]


def _new_thread_faults(project: Project, change: VersionChange) -> list[Finding]:
    """Find the clues that a change cut, and the secrets that it gave away, in the chapters that it changed."""
    if not ((story := project.story.load()).threads and change.entered):
        return []
    from core.continuity.checks import plot_thread

    now, was = project.check_inputs.changed_prose(story.bible, change)

    def faults(chapters: Iterable[Chapter]) -> list[Finding]:
        threads = planned_threads(story, {each.number: project.threads.in_chapter(story, each) for each in chapters})
        return [each for each in plot_thread.check(replace(now, threads=threads)) if each.remedy]

    numbers = {chapter.id: chapter.number for chapter in now.chapters}
    known = {each.id for each in faults(replace(c, number=numbers[c.id]) for c in was.chapters if c.id in numbers)}
    return [each for each in faults(now.chapters) if each.id not in known]


def _identity(finding: Finding) -> tuple[str, ...]:
    """Identify a finding by its own side, so that rewording the other side does not make it a new one."""
    return finding.check_type, finding.severity, *finding.evidence[:1]
