"""Keep the fixes and retcons that a model has proposed until the author answers them, and fit them to later edits.

They were paid for, so a newer proposal replaces only one that it covers, and an edit outdates only the changes to the
paragraphs that it touched.
"""

from collections.abc import Collection, Sequence

from core.continuity.book_text import BookText
from core.project import Project
from core.storage.database import get_meta, set_meta
from core.story.base import Frozen
from core.story.position import Location
from core.sync.mend_preview import Preview
from core.sync.retcon_preview import RetconPreview

_WAITING = "waiting_previews"
_MOST_KEPT = 30


class WaitingPreview(Frozen):
    """A fix or a retcon. `taken` has the changes that were applied: once they are undone, it waits again."""

    fix: Preview | None = None
    retcon: RetconPreview | None = None
    taken: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return self.retcon.id if self.retcon else (self.fix or Preview()).id

    @property
    def has_changes(self) -> bool:
        return bool(self.retcon.changes if self.retcon else self.fix and self.fix.mends)

    def covers(self, other: "WaitingPreview") -> bool:
        """Whether this is a newer answer to all that the other was for, or the other had no change to offer."""
        if not other.has_changes or not self.has_changes:
            return not other.has_changes
        if self.fix and other.fix:
            return (other.fix.finding_ids <= self.fix.finding_ids and not other.taken) or other.id == self.id
        return bool(self.retcon and other.retcon and self.retcon.text == other.retcon.text)


def waiting_previews(project: Project) -> list[WaitingPreview]:
    """List the kept proposals, latest first."""
    return [WaitingPreview(**each) for each in project.database.meta(_WAITING) or ()]


def keep_preview(project: Project, preview: Preview | RetconPreview, taken: Collection[str] = ()) -> None:
    """Keep a proposal, and note which of its changes have been applied."""
    given = {"fix" if isinstance(preview, Preview) else "retcon": preview, "taken": tuple(taken)}
    new = WaitingPreview.model_validate(given)
    with project.database.transaction() as connection:
        others = [each for each in get_meta(connection, _WAITING) or () if not new.covers(WaitingPreview(**each))]
        kept = [new.model_dump(mode="json"), *sorted(others, key=lambda each: bool(each["taken"]))]
        set_meta(connection, _WAITING, kept[:_MOST_KEPT])


def drop_preview(project: Project, preview_id: str) -> None:
    with project.database.transaction() as connection:
        kept = [each for each in get_meta(connection, _WAITING) or () if WaitingPreview(**each).id != preview_id]
        set_meta(connection, _WAITING, kept)


def present_locations(book: BookText, paragraphs: Sequence[tuple[int, Location, str]]) -> list[Location | None]:
    """Find where each of these paragraphs, given as chapter id, former location and text, stands now, word for word.

    One that its chapter has twice is found only in its former place, since either could be meant.
    """
    found: list[Location | None] = []
    for chapter_id, was, text in paragraphs:
        same = [each.location for each in book.chapter(chapter_id) if each.text == text]
        found.append(same[0] if len(same) == 1 else next((each for each in same if each[1:] == was[1:]), None))
    in_place = [now if now and now[1:] == was[1:] else None for now, (_, was, _) in zip(found, paragraphs, strict=True)]
    return [now if found.count(now) == 1 else same for now, same in zip(found, in_place, strict=True)]
