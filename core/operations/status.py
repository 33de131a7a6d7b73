"""Report where a book stands."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from sqlalchemy import select

from core.book.chapters import ChapterSlot, Version
from core.operations.goals import current_pause
from core.project import Project
from core.storage.files import checksum
from core.storage.tables import calls
from core.story.findings import Finding
from core.story.language import length_unit
from core.sync.merge import find_conflicts, merge_owes_sweep
from core.text.comments import field_without_comments


def status(project: Project) -> dict[str, Any]:
    """Report each chapter's state, length and open errors, and what waits to be synced."""
    story, accepted = project.story.load(), project.chapters.accepted()
    of_a_chapter = calls.c.attempt.startswith("chapter_")  # Readings, sweeps and mends belong to no attempt.
    latest_attempt = project.database.scalar(
        select(calls.c.attempt).where(of_a_chapter).order_by(calls.c.id.desc()).limit(1)
    )
    chapters, read, errors = [], project.continuity.read_states(), open_errors(project, accepted)
    for slot, entry in zip(project.chapters.slots(), story.chapters, strict=True):
        unwritten = "in_progress" if slot.attempt_name == latest_attempt else "planned" if entry.synopsis else "blank"
        chapter = _chapter(slot, accepted.get(slot.id), unwritten)
        chapters.append(
            chapter | {"errors": errors[slot.id], "read": read.get(slot.id, "no") if slot.version else "no"}
        )
    return {
        "title": story.bible.title,
        "unit": length_unit(story.bible.language),
        "length": sum(version.length for version in accepted.values()),
        "chapters": chapters,
        "sweep_owed": bool(project.continuity.unswept_changes()) or merge_owes_sweep(project),
        "merge_conflicts": [conflict.report() for conflict in find_conflicts(project)],
        "edited": project.working_files.edited(),
        "missing": project.working_files.missing(),
        "paused": pause.model_dump() if (pause := current_pause(project)) else None,
    }


def status_with_short_titles(project: Project) -> dict[str, Any]:
    """Report the same, with each title also without its leading "Chapter 3:", for a list that shows the numbers."""
    from core.formats.chapter_numbers import without_own_number  # Slow to import.

    book = status(project)
    for chapter in book["chapters"]:
        chapter["short_title"] = without_own_number(chapter["title"], chapter["number"])
    return book


def _chapter(slot: ChapterSlot, version: Version | None, unwritten: str) -> dict[str, Any]:
    title = version.title if version else field_without_comments(slot.title)
    return {
        "id": slot.id,
        "number": slot.number,
        "title": title,
        "status": "accepted" if version else unwritten,
        "length": version.length if version else 0,
        "target_length": slot.target_length,
        "version": slot.version,
        "checksum": version.checksum if version else checksum(b""),
        "locked": slot.locked,
        "stale": bool(version and version.stale),
        "length_misses": [miss.model_dump() for miss in version.length_misses] if version else [],
    }


def open_errors(project: Project, accepted: Mapping[int, Version]) -> Counter[int]:
    """Count errors by chapter id: those that code found when it was accepted, and those of a model that stand now."""
    errors: Counter[int] = Counter()
    for chapter_id, version in accepted.items():
        if version.errors and (ref := version.refs.get("quality_feedback_ref")):
            found = (Finding(**each) for each in project.content.load_json(ref))
            errors[chapter_id] = sum(each.severity == "error" and _is_proved_by_code(each) for each in found)
    if conflicts := project.continuity.conflicts():
        findings = project.decisions.undismissed(project.continuity.findings(conflicts))
        wrong = {each.id for each in findings if each.severity == "error"}
        errors.update(each.here.paragraph.chapter_id for each in conflicts if each.record.key in wrong)
    return errors


def _is_proved_by_code(finding: Finding) -> bool:
    """Tell whether a finding is of the wrong language or weekday.

    An older book's versions also hold errors of checks that are gone.
    """
    return finding.check_type == "voice" or (finding.check_type == "timeline" and len(finding.evidence) == 1)
