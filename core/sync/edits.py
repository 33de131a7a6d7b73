"""Store what the author changed in `story/` and `chapters/`, as one change. No model is called."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path

from core.advice import advice
from core.book.story_files import StoryEdits, story_path
from core.book.versions import Version
from core.continuity.author_notes import former_notes, story_notes
from core.continuity.records import OwedOrder
from core.errors import InputError
from core.progress import Progress
from core.project import Project
from core.storage.files import checksum, read_user_text
from core.storage.links import require_contained
from core.storage.working_files import CHAPTER_FILE
from core.story.base import without_field_comments
from core.story.plan import MAX_CHAPTERS, Story
from core.story.thread_plan import follow_chapters
from core.sync.changes import AppliedEdits, FileChange, chapter_changes
from core.sync.chapter_order import BookLayout, ChapterFile, lay_out_book
from core.sync.commit import book_change, commit_chapter, retire_chapter
from core.sync.edited_versions import LoadedVersion, load_version, versions_from_texts
from core.sync.file_warnings import is_book_text, require_closed_comments
from core.sync.findings import keep_dismissals_through_typos, touches_dismissal
from core.sync.merge import apply_merge, require_merged
from core.text.restore_comments import lacks_comments


def apply_edits(project: Project, progress: Progress) -> AppliedEdits:
    """Store the files that the author changed, write missing ones again, and say what was done.

    Every command that changes the book calls this first, so that it never writes over an edit. If a file cannot be
    read, the error names it and nothing is changed.
    """
    require_contained(project.root, again=True)  # A pull may have brought links while a run was going.
    files = project.working_files
    with files.edit_lock:
        apply_merge(project)
        files.publish()
        applied = AppliedEdits()
        if edited := files.edited():
            require_merged(project, edited)
            applied = _store_files(project, edited)
        project.continuity.forget_undone_edits()
        applied.changes.extend(FileChange("restored", path) for path in files.restore())
    applied.report(progress)
    return applied


def commit_story(
    project: Project,
    story: Story,
    files: StoryEdits | None = None,
    versions: Sequence[Version] = (),
    heirs: Mapping[int, int] | None = None,
) -> None:
    """Make a changed plan current, with all that follows if chapters move. Call `apply_edits` first.

    `files` has texts for its files to take word for word. These `versions` of chapters become current with it.
    `heirs` maps the id of a chapter that leaves to the one that takes over its clues and lore, if that is not the next.
    """
    _commit(project, story, files, versions, {}, heirs)


def _store_files(project: Project, paths: Sequence[str]) -> AppliedEdits:
    """Read the files, work out which chapter each is, make versions of them, and commit those."""
    story_edits = project.story.read_edits(paths)
    texts = {path: read_user_text(project.root / path) for path in paths if not path.endswith(".yaml")}
    for path in filter(is_book_text, texts):
        require_closed_comments(path, texts[path])
    chapter_files = [ChapterFile(path, text) for path, text in texts.items() if CHAPTER_FILE.fullmatch(path)]
    slots, accepted = project.chapters.slots(), project.chapters.accepted()

    layout = lay_out_book(project, story_edits.story, chapter_files, slots, accepted)
    old, new = _edited_versions(project, layout, accepted)
    only_begun = _set_aside_empty_files(project, chapter_files, layout, accepted)
    checksums = {path: checksum(text.encode()) for path, text in texts.items() if path not in only_begun}
    checksums |= {story_path(part): checksum(text.encode()) for part, text in story_edits.texts.items()}
    if not checksums:
        return AppliedEdits()

    were, are = ([each.chapter for each in side] for side in (old, new))
    # Following dismissals takes two checks of the whole book.
    may_retype = (
        story_edits.texts.keys() - {"outline"}
        or [key for key in layout.numbers if key in accepted] != list(accepted)
        or touches_dismissal(project, were, are)
    )
    with keep_dismissals_through_typos(project) if may_retype else nullcontext(), book_change(project):
        project.story.save_matter({Path(path).stem: text for path, text in texts.items() if path.startswith("story/")})
        project.continuity.records.save(*project.continuity.readings_after(were, are))
        _commit(project, layout.story, story_edits, [each.version for each in new], checksums)

    latest = accepted | {each.chapter.id: each.version for each in new if each.chapter.id in accepted}
    present = set(project.working_files.list_folder("chapters"))
    changes = [
        *(FileChange("edited", path) for path in checksums if path.startswith("story/")),
        *chapter_changes(slots, layout.numbers, accepted, project.chapters.accepted(), latest),
        *(FileChange("restored", path) for path in layout.paths(layout.without_file) if path in present),
    ]
    return AppliedEdits(changes, list(accepted.values()) if any(change.chapter_id for change in changes) else [])


def _edited_versions(
    project: Project, layout: BookLayout, accepted: Mapping[int, Version]
) -> tuple[list[LoadedVersion], list[LoadedVersion]]:
    """Return the versions that give way, and those that the changed and added files make."""
    giving_way = sorted({*layout.changed, *layout.removed}, key=lambda slot: slot.number)
    old = [load_version(project, accepted[slot.id], slot.number) for slot in giving_way]
    texts = {slot.id: (layout.numbers.get(slot.id, slot.number), file.text) for slot, file in layout.changed.items()}
    texts |= {chapter_id: (layout.numbers[chapter_id], file.text) for chapter_id, file in layout.added.items()}
    in_order = dict(sorted(texts.items(), key=lambda each: each[1][0]))
    return old, versions_from_texts(project, old, in_order, without_field_comments(layout.story.cast))


def _set_aside_empty_files(
    project: Project, files: Sequence[ChapterFile], layout: BookLayout, accepted: Mapping[int, Version]
) -> set[str]:
    """Store the files without prose that a chapter will replace. Returns the other ones, which are only begun."""
    if not (empty := [file for file in files if not file.has_prose]):
        return set()
    occupied = set(layout.paths([*accepted, *layout.added]))
    drafts = {path: version.refs["draft_ref"] for key, version in accepted.items() for path in layout.paths([key])}
    for file in empty:
        if file.path in drafts and lacks_comments(project.content.load_text(drafts[file.path]), file.text):
            raise InputError(
                f"{file.path} has only comments, and a chapter needs some prose. Write some, or move the "
                "comments elsewhere and " + advice("take the chapter out of story/outline.yaml.", "delete the chapter.")
            )
        if file.path in occupied and file.text.strip():
            project.content.save_text(file.text, "set_aside", Path(file.path).stem)
    return {file.path for file in empty} - occupied


def _commit(
    project: Project,
    story: Story,
    story_edits: StoryEdits | None,
    versions: Sequence[Version],
    checksums: Mapping[str, str],
    heirs: Mapping[int, int] | None = None,
) -> None:
    """Commit the plan and the versions together. `checksums` are those of the author's files that they came from."""
    numbers = {entry.id: number for number, entry in enumerate(story.chapters, 1)}
    with book_change(project):
        slots, outline = project.chapters.slots(), project.story.refs()["act_outlines_ref"]
        new_numbers = _new_numbers({slot.number: (heirs or {}).get(slot.id, slot.id) for slot in slots}, numbers)
        story = _with_threads_renumbered(project, story, new_numbers, is_as_typed=story_edits is not None)
        written = [slot for slot in slots if slot.version]
        staying = [slot for slot in written if slot.id in numbers]
        reordered = sorted(staying, key=lambda slot: numbers[slot.id])
        moved = {old.id: old.version or 0 for old, new in zip(staying, reordered, strict=True) if old != new}
        entering = numbers.keys() - {slot.id for slot in slots} - {version.chapter_id for version in versions}
        project.continuity.records.owe(
            [
                *(project.continuity.owed_for(key, None) for key in sorted(entering) if project.chapters.versions(key)),
                *([OwedOrder(key="book", chapter_ids=tuple(each.id for each in written))] * (written != reordered)),
                *former_notes(
                    story_notes(project.story.load()),
                    story_notes(without_field_comments(story.model_copy(update={"chapters": ()}))),
                ),
            ]
        )
        for slot in written:
            if slot.id not in numbers:
                retire_chapter(project, slot)
        for version in versions:
            if version.chapter_id not in numbers:  # Before it leaves the book, so that it comes back with the edit.
                commit_chapter(project, version, owes_sweep=False, fact_successors={})
        project.story.commit(story, story_edits)
        for version in versions:
            if version.chapter_id in numbers:
                commit_chapter(project, version)
        if renumbered := any(numbers.get(slot.id) != slot.number for slot in slots):
            project.lore.renumber_chapters(new_numbers)
        if checksums or renumbered:
            project.chapters.record_sync(checksums, moved, outline)


def _with_threads_renumbered(project: Project, story: Story, numbers: Mapping[int, int], *, is_as_typed: bool) -> Story:
    """Have clues and reveals follow their chapters. Those of a last chapter that is removed go to the new last."""
    last = MAX_CHAPTERS if story.bible.ongoing else len(story.chapters)
    were = (project.story.load_with_comments() if is_as_typed else project.story.load()).threads
    threads = follow_chapters(story.threads, were, lambda old: min(numbers[old], last) if old in numbers else old)
    return story.model_copy(update={"threads": threads})


def _new_numbers(old_ids: Mapping[int, int], numbers: Mapping[int, int]) -> dict[int, int]:
    """Map each old chapter number to its new one. That of a removed chapter goes to the next."""
    renumbered, following = {}, len(numbers) + 1
    for number in sorted(old_ids, reverse=True):
        renumbered[number] = following = numbers.get(old_ids[number], following)
    return renumbered
