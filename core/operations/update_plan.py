"""Bring the sheets, synopses and cards that prose has overtaken up to date. No model is called."""

from typing import Any

from core.continuity.plan_parts import chapter_of_card, updated_cards, updated_story
from core.operations.undo import undoable
from core.progress import Progress
from core.project import Project
from core.sync.commit import book_change, commit_chapter
from core.sync.edited_versions import with_cards
from core.sync.edits import apply_edits


def update_plan(project: Project, progress: Progress, *, apply: bool = False) -> dict[str, Any]:
    """List the wordings that the sweep proposed, and with `apply` put them in place. A dismissed one is left."""
    with project.working_files.edit_lock:
        apply_edits(project, progress)
        stale = project.continuity.flagged_plans()
        records = [each.record for each in stale]
        if apply and stale:
            with undoable(project, "Brought the plan up to date"), book_change(project):
                project.continuity.records.save([], drop=records)
                project.story.commit(updated_story(project.story.load(), records))
                for slot in map(project.chapters.by_id, {chapter_of_card(each.part) for each in records} - {0}):
                    version = project.chapters.version(slot)
                    cards = [scene.card for scene in project.chapters.read(version, slot.number).scenes if scene.card]
                    data = [card.model_dump() for card in updated_cards(slot.id, cards, records)]
                    commit_chapter(project, with_cards(project, version, data), ends_attempt=False)
    listed = [
        {"id": each.record.key, "part": each.part.label, "old": each.record.words, "new": each.record.replacement}
        for each in stale
    ]
    return {"plan": listed, "applied": apply and bool(stale)}
