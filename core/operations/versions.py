"""List a chapter's versions, compare two, and go back to one."""

from dataclasses import asdict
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
from core.text.diff import diff_paragraphs
from core.text.paragraphs import join_paragraphs, paragraphs
from core.text.restore_comments import restore_comments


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
