"""Refuse a chapter file that an editor saved under a name which its chapter no longer has.

When chapters are added, moved or removed, files are renumbered beneath an open editor. Its next save would put one
chapter's text in place of another's.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

import orjson

from core.advice import advice
from core.book.chapter_index import chapter_path
from core.book.chapters import ChapterSlot
from core.errors import ContentIntegrityError, InputError, MissingContentError
from core.project import Project
from core.storage.content import ContentRef
from core.storage.journal_lines import entry_parts
from core.sync.scene_matching import Shingles

_OUTLINES_SEARCHED = 200
_VERSIONS_SEARCHED = 20


def require_no_stale_buffer(
    project: Project, texts: Mapping[str, str], owners: Mapping[str, int], slots: Sequence[ChapterSlot]
) -> None:
    """Raise InputError if a changed file holds a chapter that it held once, and would now double or displace one.

    `texts` are the changed files, and `owners` the ids of the chapters that they were matched to, both by path.
    """
    written = {slot.path: slot for slot in slots if slot.version}
    suspects: dict[str, tuple[Shingles, Shingles]] = {}
    for path, text in texts.items():
        draft = project.chapters.version(written[path]).refs["draft_ref"] if path in written else None
        saved, present = Shingles(text), Shingles(project.content.load_text(draft) if draft else "")
        if not draft or not _is_mostly_in(saved, present) or not _is_mostly_in(present, saved):
            suspects[path] = saved, present
    if all(path in owners and (path not in written or owners[path] != written[path].id) for path in suspects):
        return  # Only renumbered by hand.
    former, homes = _former_chapters(project, suspects), {chapter_id: path for path, chapter_id in owners.items()}
    stale: dict[str, int] = {}
    for path, (saved, present) in suspects.items():
        others = former[path] - {written[path].id if path in written else None}
        shares = {key: _share(project, key, saved, present) for key in sorted(others)}
        if any(shares.values()):
            stale[path] = max(shares, key=shares.__getitem__)
    # A chapter whose own file no longer has this text was renumbered or split by the author.
    if any(
        key not in homes or (homes[key] != path and Shingles(texts[homes[key]]).shared(suspects[path][0]))
        for path, key in stale.items()
    ):
        raise InputError(_describe(stale, {slot.id: slot for slot in slots}))


def _is_mostly_in(part: Shingles, whole: Shingles) -> bool:
    return len(part.runs & whole.runs) >= 0.9 * len(part.runs)


def _share(project: Project, chapter_id: int, saved: Shingles, present: Shingles) -> int:
    """Count what `saved` has of a version of this chapter, or give 0 if it is rather an edit of `present`."""
    best = 0
    for version, _ in project.chapters.versions(chapter_id)[-_VERSIONS_SEARCHED:]:
        old = Shingles(_load_old(project, version.refs["draft_ref"]))
        own = present.runs - old.runs
        is_merged = len(own & saved.runs) > len(own) / 2
        if not is_merged and (shared := saved.shared(old)) > len(saved.runs & present.runs):
            best = max(best, shared)
    return best


def _former_chapters(project: Project, paths: Collection[str]) -> dict[str, set[int]]:
    """Find in the journal the ids of the chapters that each of these files has held."""
    lines = project.journal.history().entries()
    entries = [entry for line in lines for entry in entry_parts(line)]
    drafts = {
        each["refs"]["draft_ref"]["checksum"]: each["chapter_id"] for each in entries if each["kind"] == "version"
    }
    syncs = [entry for entry in entries if entry["kind"] == "synced"]
    former: dict[str, set[int]] = defaultdict(set)
    for path, held in (item for entry in syncs for item in entry["found"].items()):
        if path in paths and held in drafts:
            former[path].add(drafts[held])
    outlines = {entry["outline"]["path"]: entry["outline"] for entry in reversed(syncs)}
    for outline in list(outlines.values())[:_OUTLINES_SEARCHED]:
        for number, listed in enumerate(orjson.loads(_load_old(project, outline) or "[]"), 1):
            if (path := chapter_path(number)) in paths:
                former[path].add(listed["id"])
    return former


def _load_old(project: Project, ref: ContentRef) -> str:
    """Load a text from the book's past. One that was lost is empty here, so that it stops no sync."""
    with suppress(ContentIntegrityError, MissingContentError):
        return project.content.load_text(ref)
    return ""


def _describe(stale: Mapping[str, int], slots: Mapping[int, ChapterSlot]) -> str:
    found = [
        f"{path} holds the text of the chapter that is now {slots[key].path}."
        if key in slots
        else (
            f"{path} holds the text of a chapter that was taken out"
            + advice(f", which an entry with `id: {key}` in story/outline.yaml brings back.", ".")
        )
        for path, key in stale.items()
    ]
    return (
        f"{' '.join(found)} Was {'it' if len(found) == 1 else 'each'} open in an editor when "
        f"chapters moved? Nothing was changed. Move {', '.join(stale)} out of chapters/"
        + advice(" and run `saga sync`, which puts", ", and SAGA puts")
        + " back what belongs there. Then copy your changes into the right chapter's file."
    )
