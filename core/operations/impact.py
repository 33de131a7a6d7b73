"""What a change to a chapter put in conflict. No model is called."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from core.manuscript.chapters import Slot
from core.manuscript.versions import Version
from core.project import Project
from core.story.findings import Finding
from core.story.plan import Story
from core.upkeep.losses import is_written_off

if TYPE_CHECKING:
    from core.checks.reading import Reading


@dataclass(frozen=True)
class Impact:
    """`later` are in paragraphs that were left as they were. `own` are in the new text itself, or before it."""

    later: list[Finding] = field(default_factory=list)
    own: list[Finding] = field(default_factory=list)

    def report(self) -> dict[str, Any]:
        return {"impact": [found.report() for found in self.later], "findings": [found.report() for found in self.own]}


def impact(project: Project, number: int) -> list[Finding]:
    """The later paragraphs that the chapter's latest change or move put in conflict, as they stand now."""
    slot = project.chapters.by_number(number)
    project.chapters.version(slot)
    return impact_since(project, before_change(project, slot)).later


def before_change(project: Project, *slots: Slot) -> list[Version]:
    """The book before these chapters' latest changes. One whose former text is lost counts as newly added."""
    changed = {slot.id for slot in slots}
    former = project.chapters.before_change(*slots)
    return [each for each in former if not (each.chapter_id in changed and is_written_off(project, each))]


def impact_since(project: Project, before: Sequence[Version], story: Story | None = None) -> Impact:
    """The conflicts that the book has, and would not have with the versions `before`, in that order, and `story`."""
    current = [(version.chapter_id, version.version) for version in project.chapters.accepted().values()]
    former = [(version.chapter_id, version.version) for version in before]
    if not before or (current == former and not story):
        return Impact()
    from core.checks.running import CONFLICTS, in_order, run_checks

    now = project.gatherer.book(project.story.load())
    was = project.gatherer.as_it_was(_with_story(project, story) if story else now, before)
    found = run_checks(now, CONFLICTS)
    known = {_gist(finding) for finding in run_checks(was, CONFLICTS)} if found else set()
    found = [finding for finding in found if _gist(finding) not in known]
    changed = (c.number for c, a, b in zip(now.chapters, current, [*former, None], strict=False) if a != b)
    first = 0 if story else next(changed, 0)
    old = {text for chapter in was.chapters for _, text in chapter.paragraphs()}
    texts = {place: text for chapter in now.chapters for place, text in chapter.paragraphs()}
    result = Impact()
    for finding in project.decisions.undismissed(in_order(found)):
        is_later = finding.location.chapter >= first and texts[finding.location] in old
        (result.later if is_later else result.own).append(finding)
    return result


def _with_story(project: Project, story: Story) -> "Reading":
    """The book as it reads with a former bible and cast."""
    from core.knowledge.canon import cast_facts

    reading = project.gatherer.book(story)
    present = {fact.id for sheet in project.story.load().cast for fact in cast_facts(sheet)}
    former = [fact for sheet in story.cast for fact in cast_facts(sheet)]
    return replace(reading, facts=[*former, *(fact for fact in reading.facts if fact.id not in present)])


def _gist(finding: Finding) -> tuple[str, ...]:
    """Rewording the other side of a conflict does not make it a new one."""
    return finding.check_type, finding.severity, *finding.evidence[:1]
