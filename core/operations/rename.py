"""Rename someone or something throughout the book. No model is called."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from core.continuity.quote_tracking import quoting_records, through_rename
from core.errors import InputError
from core.knowledge.fact_store import BEFORE_THE_STORY
from core.knowledge.name_forms import without_article
from core.knowledge.name_index import NameIndex
from core.operations.check import found_by_code
from core.operations.run_goal import get_goal, held
from core.progress import Progress
from core.project import Project
from core.storage.files import read_user_text
from core.story.facts import Entity
from core.story.findings import Finding
from core.story.position import Location
from core.sync.name_occurrences import Occurrence, Respelling
from core.sync.rename import Renaming
from core.text.paragraphs import one_line
from core.text.printable import printable

MAX_NAME = 100
_AROUND = 50


def rename(
    project: Project, progress: Progress, old: str, new: str, *, include: Collection[str] = (), apply: bool = False
) -> dict[str, Any]:
    """What would change, or with `apply` what did.

    An unclear mention stays as it is, unless `include` has its paragraph's location, or `all`.
    """
    old, new = _name(old), _name(new)
    if old == new:
        raise InputError("The old name and the new are the same, so there is nothing to do.")
    with held(project, progress), project.working_files.edit_lock:
        renaming, found = _plan(project, old, new, include)
        report = _describe(project, renaming, found)
        if not (report["changes"] or report["unclear"] or report["story"] or report["lore"] or report["locked"]):
            raise InputError(f"The book has no {old}. Capitals count, and `saga canon entities` lists its names.")
        applied = apply and bool(report["changes"] or report["story"] or report["lore"])
        if applied:
            with _keeping_dismissals(project), _keeping_quotes(project) as names:
                names += [renaming.spelling.old, renaming.spelling.new]
                project.renames.apply(renaming)
    return report | {"applied": applied}


def undo_rename(project: Project, progress: Progress) -> dict[str, Any]:
    with (
        held(project, progress),
        project.working_files.edit_lock,
        _keeping_dismissals(project),
        _keeping_quotes(project) as names,
    ):
        old, new = project.renames.undo()
        names += [new, old]
    return {"old": old, "new": new, "undone": True}


def _name(given: str) -> str:
    name = one_line(printable(given))
    if not any(character.isalpha() for character in name) or len(name) > MAX_NAME:
        raise InputError(f"A name needs a letter, and has at most {MAX_NAME} characters.")
    return name


def _plan(
    project: Project, old: str, new: str, include: Collection[str]
) -> tuple[Renaming, dict[Location, list[Occurrence]]]:
    accepted, slots = project.chapters.accepted(), [slot for slot in project.chapters.slots() if slot.version]
    loaded = {slot: project.edits.follower.load(accepted[slot.id], slot.number) for slot in slots}
    blocks = {place: text for each in loaded.values() for place, text in each.chapter.paragraphs()}
    names = NameIndex({}).extended(project.canon.facts_of([BEFORE_THE_STORY, *accepted]))
    names = names.including(Entity(e.type, e.title) for e in project.lore.entries() if not names.resolve(e.title))
    again = (without_article(old), without_article(new)) in project.renames.made()
    spelling = Respelling(old, new, names, "\n".join(blocks.values()), again=again)
    found = {place: each for place, text in blocks.items() if (each := list(spelling.find(text)))}
    unclear = {str(place) for place, each in found.items() if not all(one.sure for one in each)}
    if unknown := set(include) - unclear - {"all"}:
        raise InputError(f"{min(unknown)} has no unclear mention. Give `all`, or a location from the preview.")
    locked = {slot.number for slot in slots if slot.locked}
    chosen = {
        place: [one for one in each if one.sure or not {"all", str(place)}.isdisjoint(include)]
        for place, each in found.items()
        if place.chapter not in locked
    }
    free, kept = ([each for slot, each in loaded.items() if slot.locked == wanted] for wanted in (False, True))
    return Renaming(spelling, free, kept, chosen), found


def _describe(project: Project, renaming: Renaming, found: dict[Location, list[Occurrence]]) -> dict[str, Any]:
    spelling, story = renaming.spelling, project.story.load()
    blocks = {place: text for each in renaming.chapters for place, text in each.chapter.paragraphs()}
    changes, unclear = [], []
    for place, chosen in renaming.chosen.items():
        changes += [_mention(str(place), blocks[place], one) for one in chosen]
        unclear += [_mention(str(place), blocks[place], one) for one in found[place] if one not in chosen]
    files = {f"story/{part}.yaml": text for part, text in project.story.texts().items()}
    lore = {f"lore: {entry.title}": f"{entry.content_md}\n\n{entry.secrets_md}" for entry in project.lore.entries()}
    for home, text in (files | lore).items():
        unclear += [_mention(home, text, one) for one in spelling.find(text) if not one.sure]
    if plan := get_goal(project).get("paused", {}).get("file"):
        text = read_user_text(project.root / plan) if (project.root / plan).exists() else ""
        unclear += [_mention(plan, text, one) for one in spelling.find(text)]
    changed = renaming.story(story)
    parts = {"bible": ("bible",), "characters": ("cast",), "outline": ("acts", "chapters")}
    return {
        "old": spelling.old,
        "new": spelling.new,
        "changes": changes,
        "unclear": unclear,
        "story": [
            f"story/{part}.yaml"
            for part, names in parts.items()
            if any(getattr(story, n) != getattr(changed, n) for n in names)
        ],
        "lore": [entry.title for entry, _ in renaming.lore(project.lore.entries())],
        "locked": sorted({place.chapter for place in found if place not in renaming.chosen}),
        "locked_fields": [name for name in story.bible.locked if any(spelling.find(str(getattr(story.bible, name))))],
        "other_names": spelling.other_names(),
    }


def _mention(place: str, text: str, found: Occurrence) -> dict[str, str]:
    start, end = max(0, found.start - _AROUND), found.end + _AROUND
    quote = one_line("…" * bool(start) + text[start:end] + "…" * (end < len(text)))
    return {"location": place, "old": text[found.start : found.end], "new": found.new, "quote": quote}


@contextmanager
def _keeping_dismissals(project: Project) -> Iterator[None]:
    """A finding's id comes from its quotes, which have the name in them."""
    before = found_by_code(project) if project.decisions.has_dismissals() else []
    yield
    ids = _by_place(before)
    heirs = {new: ids[key] for key, new in _by_place(found_by_code(project) if before else []).items() if key in ids}
    project.decisions.follow(heirs)


@contextmanager
def _keeping_quotes(project: Project) -> Iterator[list[str]]:
    """A model's findings follow their words. The block adds the old and the new name to the list that it is given."""
    continuity, names = project.continuity, list[str]()
    records, was = quoting_records(continuity.records), continuity.book()
    for chapter_id in (0, *was.slots) if records else ():
        was.chapter(chapter_id)
    plan = continuity.plan_parts(was.slots.values()) if records else []
    yield names
    if records:
        now = continuity.book()
        plans = plan, continuity.plan_parts(now.slots.values())
        revived = [each for each in records if each.edit and was.is_undone(each.edit) and not now.is_undone(each.edit)]
        records = [each for each in records if each not in revived]
        continuity.records.save(through_rename(records, (was, now), plans, (names[0], names[1])), drop=revived)


def _by_place(findings: Collection[Finding]) -> dict[tuple[object, ...], str]:
    seen: Counter[tuple[object, ...]] = Counter()
    ids: dict[tuple[object, ...], str] = {}
    for finding in findings:
        seen[key := (finding.location, finding.check_type, finding.severity)] += 1
        ids[(*key, seen[key])] = finding.id
    return ids
