"""Rename someone or something throughout the book. No model is called."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from core.advice import advice
from core.book.story_files import PARTS, story_path
from core.errors import InputError
from core.operations.goals import (
    paused_plan_file,
)
from core.operations.run_goal import book_locked
from core.operations.undo import undoable
from core.progress import Progress
from core.project import Project
from core.storage.files import read_user_text
from core.story.position import Location
from core.sync.name_occurrences import Occurrence
from core.sync.rename import apply_rename, plan_rename, undo_latest_rename
from core.sync.rename_plan import RenamePlan
from core.text.paragraphs import one_line
from core.text.printable import printable

MAX_NAME = 100
_AROUND = 50


def rename(
    project: Project, progress: Progress, old: str, new: str, *, include: Collection[str] = (), apply: bool = False
) -> dict[str, Any]:
    """Preview a rename, or with `apply` make it. Returns what changes, and what is unclear.

    An unclear mention stays as it is, unless `include` has its paragraph's location, or `all`.
    """
    old, new = _name(old), _name(new)
    if old == new:
        raise InputError("The old name and the new are the same, so there is nothing to do.")
    with book_locked(project, progress), project.working_files.edit_lock:
        renaming, found = plan_rename(project, old, new, include)
        report = _describe(project, renaming, found)
        has_effect = bool(report["changes"] or report["story"] or report["lore"] or report["facts"])
        if not (has_effect or report["unclear"] or report["locked"]):
            raise InputError(
                f"The book has no {old}. Capitals count, and "
                + advice("`saga canon entities` lists", "Cast & world lists")
                + " its names."
            )
        applied = apply and has_effect
        if applied:
            with undoable(project, f"Renamed {old} to {new}"):
                apply_rename(project, renaming)
    return report | {"applied": applied}


def undo_rename(project: Project, progress: Progress) -> dict[str, Any]:
    """Take back the latest rename."""
    with book_locked(project, progress), project.working_files.edit_lock:
        old, new = undo_latest_rename(project)
    return {"old": old, "new": new, "undone": True}


def _name(given: str) -> str:
    name = one_line(printable(given))
    if not any(character.isalpha() for character in name) or len(name) > MAX_NAME:
        raise InputError(f"A name needs a letter, and has at most {MAX_NAME} characters.")
    return name


def _describe(project: Project, renaming: RenamePlan, found: dict[Location, list[Occurrence]]) -> dict[str, Any]:
    finder, story = renaming.finder, project.story.load()
    blocks = {place: text for each in renaming.chapters for place, text in each.chapter.paragraphs()}
    changes, unclear = [], []
    for place, chosen in renaming.chosen.items():
        changes += [_mention(str(place), blocks[place], one) for one in chosen]
        unclear += [_mention(str(place), blocks[place], one) for one in found[place] if one not in chosen]
    files = {story_path(part): text for part, text in project.story.texts().items()}
    lore = {f"lore: {entry.title}": f"{entry.content_md}\n\n{entry.secrets_md}" for entry in project.lore.entries()}
    for home, text in (files | lore).items():
        unclear += [_mention(home, text, one) for one in finder.find(text) if not one.sure]
    if plan := paused_plan_file(project):
        text = read_user_text(project.root / plan)
        unclear += [_mention(plan, text, one) for one in finder.find(text)]
    changed, forms = renaming.story(story), Counter((change["old"], change["new"]) for change in changes)
    return {
        "old": finder.old,
        "new": finder.new,
        "changes": changes,
        "unclear": unclear,
        "story": [
            story_path(part)
            for part, names in PARTS.items()
            if any(getattr(story, n) != getattr(changed, n) for n in names)
        ],
        "lore": [entry.title for entry, _ in renaming.lore(project.lore.entries())],
        "facts": sum(
            renaming.fact(each) != each for each in project.decisions.statements() if project.canon.fact(each.id)
        ),
        "forms": [{"old": old, "new": new, "count": count} for (old, new), count in forms.most_common()],
        "chapters": len({place.chapter for place, chosen in renaming.chosen.items() if chosen}),
        "locked": sorted({place.chapter for place in found if place not in renaming.chosen}),
        "locked_fields": [name for name in story.bible.locked if any(finder.find(str(getattr(story.bible, name))))],
        "other_names": finder.other_names(),
    }


def _mention(place: str, text: str, found: Occurrence) -> dict[str, str]:
    """Describe an occurrence, with the words `before` and `after` it."""
    start, end = max(0, found.start - _AROUND), found.end + _AROUND
    before, old = "…" * bool(start) + text[start : found.start], text[found.start : found.end]
    after = text[found.end : end] + "…" * (end < len(text))
    quote = one_line(before + old + after)
    return {"location": place, "old": old, "new": found.new, "quote": quote, "before": before, "after": after}
