"""List a chapter's versions, and compare two."""

from dataclasses import asdict
from typing import Any

from core.book.versions import Version
from core.project import Project
from core.story.chapter import split_chapter
from core.sync.written_off import require_kept
from core.text.diff import diff_paragraphs
from core.text.paragraphs import join_paragraphs, paragraphs


def list_versions(project: Project, number: int) -> list[dict[str, Any]]:
    """List a chapter's versions, oldest first. The current one has the errors that are open now, as in `status`."""
    from core.operations.status import open_errors  # `diff` starts sooner without it.

    slot = project.chapters.by_number(number)
    open_now = open_errors(project, {slot.id: project.chapters.version(slot)})[slot.id] if slot.version else 0
    return [
        {
            **version.model_dump(include={"version", "origin", "length"}),
            "errors": open_now if version.version == slot.version else version.errors,
            "saved_at": saved_at,
            "current": version.version == slot.version,
            "path": version.refs["draft_ref"]["path"],
        }
        for version, saved_at in project.chapters.versions(slot.id)
    ]


def diff(project: Project, number: int, old: int | None = None, new: int | None = None) -> dict[str, Any]:
    """Compare two versions word by word.

    `new` defaults to the accepted version, and `old` to the one that was current before it.
    """
    slot = project.chapters.by_number(number)
    newer = require_kept(project, number, project.chapters.version(slot, new))
    if old is None:
        old = _current_before(project, newer)
    older = require_kept(project, number, project.chapters.version(slot, old))
    before, after = (project.chapters.text(version) for version in (older, newer))
    blocks = paragraphs(after)
    found = [
        {"place": place_of_last(blocks[: change.paragraph]), "pieces": [asdict(piece) for piece in change.pieces]}
        for change in diff_paragraphs(before, after)
    ]
    return {"chapter": number, "from": old, "to": newer.version, "changes": found}


def _current_before(project: Project, version: Version) -> int:
    """Find the version that this one took the place of, or would. Failing that, the next lower, or itself."""
    numbers = {
        each.refs["draft_ref"]["path"]: each.version for each, _ in project.chapters.versions(version.chapter_id)
    }
    accepted = (numbers.get(entry["draft"]["path"]) for entry in project.journal.history().entries_of("accepted"))
    latest_first = [number for number in accepted if number][::-1]
    if version.version in latest_first:
        latest_first = latest_first[latest_first.index(version.version) :]
    neighbour = max((other for other in numbers.values() if other < version.version), default=version.version)
    return next((number for number in latest_first if number != version.version), neighbour)


def place_of_last(blocks: list[str]) -> str:
    """Say where the last of these blocks of a chapter file is."""
    scenes = split_chapter(join_paragraphs(blocks))[1]
    return f"scene {len(scenes)}, paragraph {len(paragraphs(scenes[-1]))}" if scenes else "title"
