"""Store an assistant's edit of a chapter as a take: a version that is not current. No file of the author's changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from core.errors import InputError
from core.project import Project
from core.storage.read_only import require_writable
from core.story.chapter import split_chapter, with_scenes
from core.sync.edited_versions import load_version, versions_from_texts
from core.text.comments import comment_spans, unclosed_comment
from core.text.printable import printable

MAX_NEW_TEXT = 200_000


@dataclass(frozen=True)
class Replacement:
    """Words of the chapter, and the words that take their place."""

    old_text: str
    new_text: str


def propose_edit(project: Project, number: int, edits: Sequence[Replacement]) -> dict[str, Any]:
    """Store the current text with these edits, and with the author's comments. The same edits give the same take."""
    require_writable(project.root)
    if sum(len(each.new_text) for each in edits) > MAX_NEW_TEXT:
        raise InputError(f"The new text is over the limit of {MAX_NEW_TEXT:,} characters. Propose less.")
    with project.working_files.edit_lock:
        slot = project.chapters.by_number(number)
        current = project.chapters.version(slot)
        slot.require_unlocked()
        if project.working_files.is_edited(slot.path):
            raise InputError(
                f"{slot.path} has changes that a take would lack. Ask the author to run `saga sync` first."
            )
        text = _edited(project.chapters.text(current), edits)
        known = {version.version for version, _ in project.chapters.versions(slot.id)}
        old, cast = load_version(project, current, number), project.story.load().cast
        take = versions_from_texts(project, [old], {slot.id: (number, text)}, cast)[0].version
        if take.version not in known:
            project.chapters.record(take.model_copy(update={"origin": "assistant"}))
    return {
        "chapter": number,
        "take": take.version,
        "current": current.version,
        "to_compare": f"saga diff {number} {current.version} {take.version}",
        "to_accept": f"saga revert {number} {take.version}",
    }


def _edited(text: str, edits: Sequence[Replacement]) -> str:
    """Apply the edits to a chapter's file. They are sought only in its prose, so no error tells of a comment."""
    title, before = split_chapter(text)
    places = sorted((*_place(before, each.old_text, n), n) for n, each in enumerate(edits, 1))
    for (scene, _, end, first), (next_scene, start, _, second) in pairwise(places):
        if scene == next_scene and start < end:
            raise InputError(f"Edits {first} and {second} overlap. Join them into one.")
    scenes = list(before)
    for scene, start, end, n in reversed(places):
        new = printable(edits[n - 1].new_text)
        if comment_spans(f"prose {new}") or unclosed_comment(f"prose {new}"):
            raise InputError(f"Edit {n} has the marks of a comment, which would hide text. Give only prose.")
        scenes[scene] = scenes[scene][:start] + new + scenes[scene][end:]
    if (scenes := [each.strip() for each in scenes]) == before:
        raise InputError("The edits change nothing, so no take was stored.")
    if (edited := with_scenes(text, scenes)) is None or split_chapter(edited) != (title, scenes):
        raise InputError("An edit cannot add a scene break, a title or a comment, or empty a scene. Give only prose.")
    return edited


def _place(scenes: Sequence[str], old: str, number: int) -> tuple[int, int, int]:
    """Find the one place that has these words: the scene's index, and their start and end in it."""
    holders = [index for index, scene in enumerate(scenes) if old.strip() and old in scene]
    if not holders:
        raise InputError(
            f"The old_text of edit {number} is not in the chapter. Copy it exactly from one scene, with its own "
            "quotation marks and line breaks. To add text, replace the sentence beside it with both."
        )
    start = (scene := scenes[holders[0]]).index(old)
    if len(holders) > 1 or start != scene.rindex(old):
        raise InputError(f"The old_text of edit {number} stands more than once in the chapter. Give more of it.")
    return holders[0], start, start + len(old)
