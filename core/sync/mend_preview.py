"""Store the mend that `revise --all` proposed, and tell whether it still fits the book."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from core.book.chapters import ChapterSlot
from core.errors import ConflictError, InputError
from core.project import Project
from core.story.base import Frozen, fingerprint
from core.story.position import Location
from core.text.diff import diff_pieces

_PREVIEW = "mend_preview"


class Side(Frozen):
    """One passage of a conflict.

    `place` is a location, or where a note or an older version is. If `taken_out`, it is the absence that counts.
    """

    place: str
    quote: str
    taken_out: bool = False


class Cause(Frozen):
    """Errors that come of one thing. `true` is kept, and each of `wrong` gives way to it."""

    id: str
    about: str
    swapped: bool
    true: tuple[Side, ...]
    wrong: tuple[Side, ...]
    findings: tuple[str, ...]


class Mend(Frozen):
    """A paragraph, and the words that would replace it."""

    chapter_id: int
    location: Location
    old: str
    new: str
    findings: tuple[str, ...]

    @property
    def id(self) -> str:
        return fingerprint(str(self.location), self.old, self.new, size=6)


class Left(Frozen):
    """An error that the change does not mend."""

    finding: str
    place: str
    why: str


class Preview(Frozen):
    """A proposed change to the whole book.

    `drafts` has the checksum of each chapter that it changes, by id, as it was proposed from.
    """

    causes: tuple[Cause, ...] = ()
    mends: tuple[Mend, ...] = ()
    left: tuple[Left, ...] = ()
    drafts: dict[int, str] = {}  # noqa: RUF012 - Pydantic copies it.

    @property
    def id(self) -> str:
        return fingerprint([each.id for each in self.mends], [each.finding for each in self.left])

    @property
    def finding_ids(self) -> set[str]:
        """The findings that it was asked to fix."""
        return {key for each in self.mends for key in each.findings} | {each.finding for each in self.left}

    def report(self) -> dict[str, Any]:
        mends = [
            {"id": each.id, "location": str(each.location), "old": each.old, "new": each.new}
            | {"findings": list(each.findings), "pieces": diff_pieces(each.old, each.new)}
            for each in self.mends
        ]
        return {"id": self.id} | self.model_dump(mode="json", include={"causes", "left"}) | {"changes": mends}

    def chosen(self, only: Collection[str], skip: Collection[str]) -> "Preview":
        """Keep the changes in `only`, or else all, less those in `skip`."""
        if unknown := {*only, *skip} - {each.id for each in self.mends}:
            raise InputError(f"The proposed fix has no change with the id {min(unknown)}. Each is beside its change.")
        if not (mends := tuple(e for e in self.mends if (e.id in only or not only) and e.id not in skip)):
            raise InputError("That leaves no change to apply.")
        drafts = {each.chapter_id: self.drafts[each.chapter_id] for each in mends}
        return self.model_copy(update={"mends": mends, "drafts": drafts})


def store_preview(project: Project, preview: Preview | None) -> None:
    """Keep the preview until it is applied, or with None drop it."""
    project.database.put_meta(_PREVIEW, preview and preview.model_dump(mode="json"))


def stored_preview(project: Project) -> Preview:
    """Load the stored preview, which is empty if there is none."""
    return Preview(**project.database.meta(_PREVIEW) or {})


def require_proposed(project: Project, shown_id: str) -> None:
    """Raise ConflictError unless the stored preview is the one that a page showed, and still fits the book."""
    preview = stored_preview(project)
    with suppress(InputError):
        if preview.id == shown_id and unchanged_chapters(project, preview.drafts, "", ""):
            return
    raise ConflictError("The book or the proposed fix has changed, so nothing was done. Propose a fix again.")


def draft_checksum(project: Project, slot: ChapterSlot) -> str:
    return project.chapters.version(slot).checksum


def unchanged_chapters(project: Project, drafts: Mapping[int, str], since: str, remedy: str) -> list[ChapterSlot]:
    """Return the chapters with these ids and checksums, or refuse if one has another text, is gone or is locked."""
    slots = {slot.id: slot for slot in project.chapters.slots() if slot.version}
    for chapter_id, checksum in drafts.items():
        if (slot := slots.get(chapter_id)) is None or draft_checksum(project, slot) != checksum:
            named = f"Chapter {slot.number} has changed" if slot else "A chapter has been taken out"
            raise InputError(f"{named} since the fix {since}, so nothing was done. {remedy}")
        slot.require_unlocked()
    return [slots[chapter_id] for chapter_id in drafts]
