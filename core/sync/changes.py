"""Describe what storing the author's edits did to the book."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from core.advice import advice
from core.book.chapter_index import chapter_path
from core.book.chapters import ChapterSlot
from core.book.versions import Version
from core.progress import Progress

_MOST_MOVES_LISTED = 3

Versions = dict[int, Version]
"""By chapter id."""


@dataclass(frozen=True)
class FileChange:
    """One thing that was done to a file or chapter.

    `chapter` is the chapter's number now, and `was` the one that a moved or removed chapter had.
    """

    kind: Literal["edited", "added", "moved", "removed", "restored"]
    path: str
    chapter: int | None = None
    was: int | None = None
    version: int | None = None
    chapter_id: int | None = None

    def __str__(self) -> str:
        if self.kind == "restored":
            how = advice("take its entry out of story/outline.yaml.", "delete it in the list of chapters.")
            remedy = f" To remove a chapter, {how}" if self.path.startswith("chapters/") else ""
            return f"{self.path} was missing or empty, so it is restored.{remedy}"
        if self.kind == "removed":
            return f"Chapter {self.was} is out of the book. " + advice(
                f"It stays in {self.path}, and an entry with `id: {self.chapter_id}` in story/outline.yaml "
                "brings it back.",
                f"Its text is kept in {self.path}.",
            )
        if self.kind == "moved":
            return f"Chapter {self.was} is now chapter {self.chapter}."
        if self.kind == "added":
            return f"Added chapter {self.chapter}: {self.path}"
        return f"Stored your changes to {self.path}{f', as version {self.version}' if self.version else ''}"


@dataclass(frozen=True)
class AppliedEdits:
    """What changed, and what the book was like before."""

    changes: list[FileChange] = field(default_factory=list)
    before: list[Version] = field(default_factory=list)
    """The accepted versions in order, if any prose was changed or moved."""

    def report(self, progress: Progress) -> None:
        """Tell the author of each change. Many moves are summed up in one line."""
        moved = [change for change in self.changes if change.kind == "moved"]
        for change in self.changes:
            if change.kind in ("restored", "removed"):
                progress.notice(str(change))
            elif change.kind != "moved" or len(moved) <= _MOST_MOVES_LISTED:
                progress.step(str(change))
        if len(moved) > _MOST_MOVES_LISTED:
            progress.step(f"{len(moved)} chapters have new numbers, from chapter {moved[0].chapter} on.")


def chapter_changes(
    slots: Sequence[ChapterSlot], numbers: dict[int, int], was: Versions, now: Versions, latest: Versions
) -> list[FileChange]:
    """Compare the book before and after.

    `latest` has the last text of a removed chapter too, which may have been edited as it went.
    """
    former = {slot.id: slot.number for slot in slots}
    changes = [
        FileChange("removed", version.refs["draft_ref"]["path"], None, former[key], version.version, key)
        for key, version in latest.items()
        if key not in now
    ]
    for key, version in now.items():
        number, path = numbers[key], chapter_path(numbers[key])
        if key in was and former[key] != number:
            changes.append(FileChange("moved", path, number, former[key], version.version, key))
        if key not in was or was[key].version != version.version:
            changes.append(FileChange("edited" if key in was else "added", path, number, None, version.version, key))
    return changes
