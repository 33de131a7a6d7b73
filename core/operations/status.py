"""Where a book stands."""

from typing import Any

from sqlalchemy import select

from core.manuscript.chapters import Slot, Version
from core.operations.running import get_goal
from core.project import Project
from core.storage.tables import calls
from core.story.language import length_unit


def status(project: Project) -> dict[str, Any]:
    story, accepted = project.story.load(), project.chapters.accepted()
    latest_attempt = project.database.scalar(
        select(calls.c.attempt).where(calls.c.role != "embed").order_by(calls.c.id.desc()).limit(1)
    )
    chapters = []
    for slot, entry in zip(project.chapters.slots(), story.chapters, strict=True):
        unwritten = "in_progress" if slot.attempt_name == latest_attempt else "planned" if entry.synopsis else "blank"
        chapters.append(_chapter(slot, accepted.get(slot.id), unwritten))
    return {
        "title": story.bible.title,
        "unit": length_unit(story.bible.language),
        "length": sum(version.length for version in accepted.values()),
        "chapters": chapters,
        "edited": project.working.edited(),
        "missing": project.working.missing(),
        "paused": get_goal(project).get("paused"),
    }


def _chapter(slot: Slot, version: Version | None, unwritten: str) -> dict[str, Any]:
    return {
        "number": slot.number,
        "title": version.title if version else slot.title,
        "status": "accepted" if version else unwritten,
        "length": version.length if version else 0,
        "target_length": slot.target_length,
        "version": slot.version,
        "locked": slot.locked,
        "stale": bool(version and version.stale),
        "errors": version.errors if version else 0,
        "length_misses": [miss.model_dump() for miss in version.length_misses] if version else [],
    }
