"""Make another version of a chapter current."""

from typing import Any

from core.advice import advice
from core.book.versions import Version
from core.operations.undo import undoable
from core.progress import Progress
from core.project import Project
from core.story.chapter import split_chapter
from core.sync.commit import commit_chapter
from core.sync.edited_versions import has_stored_comments, load_version, versions_from_texts, without_stored_comments
from core.sync.edits import apply_edits
from core.sync.impact import impact_since
from core.sync.rename import past_renames
from core.sync.written_off import require_kept
from core.text.restore_comments import restore_comments


def revert(project: Project, number: int, wanted: int, progress: Progress | None = None) -> dict[str, Any]:
    """Make another version current, with its facts and summary. No model is called, and no version is lost.

    Edits are stored first. The result has the impact on later chapters.
    """
    progress = progress or Progress()
    with undoable(project, f"Put chapter {number} at version {wanted}", progress):
        apply_edits(project, progress)
        slot, before = project.chapters.by_number(number), list(project.chapters.accepted().values())
        current, version = project.chapters.version(slot), project.chapters.version(slot, wanted)
        if version != current:
            slot.require_unlocked()
            commit_chapter(
                project, _with_comments_of(project, progress, number, current, require_kept(project, number, version))
            )
            _tell_of_old_names(project, progress, current, version)
    result = {"chapter": number, "from": current.version, "to": wanted, "changed": version != current}
    return result | impact_since(project, before).report()


def _with_comments_of(project: Project, progress: Progress, number: int, current: Version, wanted: Version) -> Version:
    """Return the wanted version or, if it lacks comments that the chapter has now, its prose with those.

    Between versions that differ only in comments, it is the comments that the author wants back.
    """
    now, then = (project.chapters.text(version) for version in (current, wanted))
    if split_chapter(now) == split_chapter(then) or (text := restore_comments(now, then)) == then:
        return wanted
    if has_stored_comments(project.content, wanted):
        wanted = without_stored_comments(project, wanted)
    old, cast = load_version(project, wanted, number), project.story.load().cast
    (new,) = versions_from_texts(project, [old], {wanted.chapter_id: (number, text)}, cast)
    progress.notice(f"Your comments are kept: version {new.version.version} is version {wanted.version} with them.")
    return new.version


def _tell_of_old_names(project: Project, progress: Progress, was: Version, now: Version) -> None:
    before, after = (project.chapters.text(version) for version in (was, now))
    for old, new in dict.fromkeys(past_renames(project)):
        if after.count(old) > before.count(old) and after.count(new) < before.count(new):
            progress.notice(
                f"This version has {old}, who became {new}. "
                + advice(f'`saga rename "{old}" "{new}"` fixes that.', "Find and replace fixes that.")
            )
