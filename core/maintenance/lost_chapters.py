"""Replaces chapters whose stored text is lost, since no command works on a book that lacks a current chapter.

Uses the author's file, else the stored scenes, else a placeholder.
"""

from collections.abc import Collection
from contextlib import suppress

from core.advice import advice
from core.book.chapters import ChapterSlot, Version
from core.errors import SagaError
from core.project import Project
from core.storage.files import read_user_text
from core.story.chapter import render_chapter, split_chapter
from core.sync.commit import book_change, commit_chapter
from core.sync.edited_versions import versions_from_texts
from core.sync.written_off import PROSE

LOST_TEXT = "[The text of this chapter was lost.]"


def replace_lost_chapters(project: Project, lost: Collection[str]) -> dict[str, str]:
    """Give each chapter whose current prose is lost a new version. Returns what was done, by the chapter's file."""
    done, accepted = {}, project.chapters.accepted()
    for slot in project.chapters.slots():
        if slot.version and any(accepted[slot.id].refs[name]["path"] in lost for name in PROSE):
            with suppress(SagaError):  # The plan is lost too. The prose then stays essential, and is reported.
                text, origin = _remaining_text(project, slot, accepted[slot.id])
                (new,) = versions_from_texts(project, [], {slot.id: (slot.number, text)}, project.story.load().cast)
                with book_change(project, publish=False):
                    commit_chapter(project, new.version, owes_sweep=False, fact_successors={})
                done[slot.path] = f"version {slot.version} is lost, so version {new.version.version} is {origin}"
    return done


def chapters_without_text(project: Project) -> list[str]:
    """List the files of the chapters that still have the placeholder, in the store and in the file alike."""
    found, accepted = [], project.chapters.accepted()
    for slot in (slot for slot in project.chapters.slots() if slot.id in accepted):
        with suppress(SagaError, OSError):
            texts = [project.chapters.text(accepted[slot.id])]
            if LOST_TEXT in texts[0] and (project.root / slot.path).exists():
                texts.append(read_user_text(project.root / slot.path))
            found += [slot.path] * all(LOST_TEXT in text for text in texts)
    return found


def essential_paths(project: Project) -> set[str]:
    """Return the paths of the current plan and prose, which cannot be written off."""
    prose = (version.refs[name] for version in project.chapters.accepted().values() for name in PROSE)
    return {ref["path"] for ref in (*project.story.refs().values(), *prose)}


def _remaining_text(project: Project, slot: ChapterSlot, version: Version) -> tuple[str, str]:
    with suppress(SagaError):
        if split_chapter(text := read_user_text(project.root / slot.path))[1]:
            return text, "this file as it stands"
    with suppress(SagaError, OSError):
        scenes = project.content.load_list_of_texts(version.refs["scene_drafts_ref"])
        return render_chapter(version.title, scenes), "made of its scenes, which have the same words"
    remedy = advice(
        f"Write it again there, or with `saga rewrite {slot.number}`, or `saga revert` to an earlier version",
        "Write it again, or go back to an earlier one under Versions",
    )
    return render_chapter(version.title, [LOST_TEXT]), f"a one-line placeholder. {remedy}"
