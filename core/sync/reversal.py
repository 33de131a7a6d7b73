"""Put back what one change replaced, and keep all that the author has done since.

Each part is compared three ways. What is as the change left it goes back, and what has changed since is merged. If
the two clash, nothing is changed.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

from pydantic import ValidationError

from core.book.chapter_index import RENAMES
from core.book.chapters import ChapterSlot
from core.book.scene_plan import planned_chapter_id
from core.book.story_files import PARTS, StoryEdits
from core.book.versions import Version
from core.continuity.records import Record
from core.errors import ConflictError, InputError
from core.llm.book_prompts import FOLDER, is_part, override_path
from core.project import Project
from core.storage.files import make_folder, write_atomically
from core.story.lore import LoreEntry
from core.story.plan import Story
from core.sync.commit import book_change
from core.sync.edited_versions import load_version, versions_from_texts
from core.sync.edits import commit_story
from core.sync.findings import keep_dismissals_through_typos
from core.sync.rename import undo_latest_rename
from core.sync.retcon import restore_retcons
from core.sync.snapshot import Difference, Snapshot, is_matter, take_snapshot
from core.sync.story_merge import FieldPath, StoryMerge
from core.sync.written_off import require_kept
from core.text.merge import merge_paragraphs
from prompts import SUFFIX, sources

_PART = re.compile(r"(?:[\w-]+/)*[\w-]+")


class ChangedSinceError(ConflictError):
    """Taking a change back would lose later work."""

    def __init__(self, what: str) -> None:
        super().__init__(
            f"Nothing was done: {what} has changed since, and that work would be lost. "
            "Take back the later change first."
        )


def reverse_change(project: Project, change: Difference) -> None:
    """Make the book as it was before the change. The caller has the edit lock, and has stored the author's edits."""
    if _undo_as_rename(project, change):
        return
    now = take_snapshot(project)
    story, edits, exact = _former_story(project, change, now)
    versions = _former_versions(project, change, now)
    lore = _former_lore(change, now)
    files = _former_files(change, now)
    times = _former_scene_times(change, now)

    if edits or versions or story != project.story.load_with_comments():
        with keep_dismissals_through_typos(project):
            commit_story(project, story, edits, versions)
    # Moving chapters has renumbered threads and lore, which may have meant a chapter that is only now back.
    with book_change(project):
        if change.before.order and "threads" in exact and project.story.texts().get("threads") != exact["threads"]:
            threads = project.story.parse_edits({"threads": exact["threads"]}, just_edited=False)
            project.story.commit(threads.story, threads)
        project.lore.save_many(lambda present: [e for e in lore.values() if e and e not in present], is_edit=True)
        for key in (key for key, entry in lore.items() if entry is None):
            project.lore.remove(key)
        _restore_decisions(project, change, now)
        project.continuity.records.save(*times)
        restore_retcons(project, change.before.retcons.values(), change.after.retcons.values())
        for ref in change.after.renames:
            project.journal.record("renamed", ref=None, undoes=ref)
        for ref in change.before.renames:
            project.journal.record("renamed", ref=ref)
    for path, text in files.items():
        _write_file(project, path, text)


def _undo_as_rename(project: Project, change: Difference) -> bool:
    """A rename's own undo keeps findings and owes no check, but works only while the book is as it left it."""
    if change.after.renames and change.after.renames == (project.database.meta(RENAMES) or [])[-1:]:
        with suppress(InputError):
            undo_latest_rename(project)
            return True
    return False


def _former_story(
    project: Project, change: Difference, now: Snapshot
) -> tuple[Story, StoryEdits | None, dict[str, str]]:
    """Return the story to commit, its files if they go back word for word, and the former text of untouched parts."""
    present = project.story.load_with_comments()
    if not change.before.story:
        return present, None, {}
    before, after, texts = (_story_texts(project, each) for each in (change.before, change.after, now))
    exact = {part: before[part] for part in PARTS if texts[part] == after[part]}
    changed = [part for part in PARTS if before[part] not in (after[part], texts[part])]
    if exact.keys() >= set(changed):
        edits = project.story.parse_edits({part: before[part] for part in changed}, just_edited=False)
        return edits.story, edits if changed else None, exact
    base, former = (project.story.parse_edits(each, just_edited=False).story for each in (after, before))
    merge = StoryMerge(base.model_dump(mode="json"), [each.model_dump(mode="json") for each in (present, former)])
    paths = merge.unmerged(iter(()))
    if clash := next(filter(merge.clashes, paths), None):
        raise ChangedSinceError(_in_words(merge, clash))
    try:
        return merge.merged(present, paths, 1), None, exact
    except ValidationError as error:
        raise ChangedSinceError("the outline") from error


def _in_words(merge: StoryMerge, path: FieldPath) -> str:
    """Name a chapter's entry as a whole. Rearranging changes fields of it that the author has never seen."""
    if path[0] == "chapters":
        return f"the plan of {merge.name(path[:2])}"
    return merge.name(path).replace("_", " ")


def _story_texts(project: Project, snapshot: Snapshot) -> dict[str, str]:
    return dict.fromkeys(PARTS, "") | {part: project.content.load_text(ref) for part, ref in snapshot.story.items()}


def _former_versions(project: Project, change: Difference, now: Snapshot) -> list[Version]:
    """Chapters that the change added or removed go and come with the outline, and need no version."""
    versions = []
    for key, after in change.after.drafts.items():
        before, present = change.before.drafts.get(key), now.drafts.get(key)
        if not (slot := project.chapters.find(key)):
            if key in change.before.drafts:
                raise ChangedSinceError("the list of chapters")
            continue
        former = project.chapters.version_with_checksum(key, before) if before else None
        if not (change.before.order and former and slot.version and _has_same_scenes(project, slot, former)):
            slot.require_unlocked()  # The number in a locked chapter's title still follows its place.
        if (key not in change.before.drafts and present == after) or present == before:
            continue
        if not former or not after:
            raise ChangedSinceError(f"chapter {slot.number}")
        former = require_kept(project, slot.number, former)
        versions.append(former if present == after else _merged_version(project, former, after))
    for key, before in change.before.drafts.items():
        if before and key not in change.after.drafts and key not in now.drafts:
            versions += filter(None, [project.chapters.version_with_checksum(key, before)])
    return versions


def _has_same_scenes(project: Project, slot: ChapterSlot, version: Version) -> bool:
    return len({each.refs["scene_drafts_ref"]["checksum"] for each in (project.chapters.version(slot), version)}) == 1


def _merged_version(project: Project, former: Version, after: str) -> Version:
    """Make a version with the former paragraphs, and with those that the author has edited since."""
    slot = project.chapters.by_id(former.chapter_id)
    present, base = project.chapters.version(slot), project.chapters.version_with_checksum(slot.id, after)
    texts = [project.chapters.text(each) for each in (base, present, former) if each]
    if not base or (merged := merge_paragraphs(texts[0], texts[1], texts[2])).clashes:
        raise ChangedSinceError(f"that part of chapter {slot.number}")
    old, wanted = load_version(project, present, slot.number), {slot.id: (slot.number, merged.text)}
    return versions_from_texts(project, [old], wanted, project.story.load().cast)[0].version


def _former_lore(change: Difference, now: Snapshot) -> dict[str, LoreEntry | None]:
    """Return each entry as it should be, or None if it should go."""
    wanted: dict[str, LoreEntry | None] = {}
    for key, known in (change.after.lore | change.before.lore).items():
        before, after, present = (each.lore.get(key) for each in (change.before, change.after, now))
        if present == after:
            wanted[key] = before
        elif before not in (after, present):
            if not (before and after and present):
                raise ChangedSinceError(f"the lore entry “{known.title}”")
            fields = _former_values(dict(before), dict(after), dict(present), f"the lore entry “{known.title}”")
            wanted[key] = present.model_copy(update=fields)
    return wanted


def _former_files(change: Difference, now: Snapshot) -> dict[str, str | None]:
    files = _former_values(change.before.files, change.after.files, now.files, "that text")
    for path in files:
        _require_loose_file(path)
    return files


def _former_scene_times(change: Difference, now: Snapshot) -> tuple[list[Record], list[Record]]:
    """Return the timeline's records to put back, and those to drop."""
    put, drop = list[Record](), list[Record]()
    for part in ("scene_times", "taken_as_told"):
        before, after, present = (getattr(each, part) for each in (change.before, change.after, now))
        former = _former_values(before, after, present, "that scene’s time")
        put += filter(None, former.values())
        drop += [present[key] for key, record in former.items() if not record]
    return put, drop


def _former_values(
    before: Mapping[str, Any], after: Mapping[str, Any], present: Mapping[str, Any], what: str
) -> dict[str, Any]:
    due = [key for key in {*before, *after} if before.get(key) not in (after.get(key), present.get(key))]
    if any(present.get(key) != after.get(key) for key in due):
        raise ChangedSinceError(what)
    return {key: before.get(key) for key in due}


def _restore_decisions(project: Project, change: Difference, now: Snapshot) -> None:
    """Take back the change's verdicts, wherever they have been carried since, and give again those that it took."""
    made, standing = set(change.after.verdicts), set(now.verdicts)
    project.decisions.take_back([each[:2] for each in now.verdicts if each in made or each[0] in change.batches])
    for batch, taken in groupby((each for each in change.before.verdicts if each not in standing), itemgetter(0)):
        project.decisions.decide({fact: verdict for _, fact, verdict in taken}, batch_id=batch)
    after = change.after.statements
    altered = [fact for key, fact in change.before.statements.items() if now.statements.get(key) == after.get(key)]
    project.decisions.follow({}, altered)


def _require_loose_file(path: str) -> None:
    """Refuse all but a prompt, a scene plan or front matter, since a book's records may be a stranger's."""
    name = path.removeprefix(f"{FOLDER}/").removesuffix(SUFFIX)
    is_prompt = path == override_path(name) and (name in sources() or (is_part(name) and _PART.fullmatch(name)))
    if not (is_prompt or is_matter(path) or planned_chapter_id(path)):
        raise InputError(f"The book's records name {path!r}, which is no file of a book. Nothing was done.")


def _write_file(project: Project, path: str, text: str | None) -> None:
    file = project.root / path
    if text is None and not is_matter(path):
        file.unlink(missing_ok=True)
    else:
        make_folder(file.parent)
        write_atomically(file, (text or "").encode())
