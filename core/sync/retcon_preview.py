"""The changes that a retcon proposes: store them, report them, and choose among them."""

from collections.abc import Collection
from typing import Any

from core.advice import advice
from core.errors import InputError
from core.project import Project
from core.story.base import Frozen, fingerprint
from core.story.position import Location
from core.text.diff import diff_pieces

_PREVIEW = "retcon_preview"


class RetconChange(Frozen):
    """New words for the paragraph at `location`, or else for the `BookField` with this key.

    A fact with no new words is withdrawn. A change that is `held`, for the reason given, is made only if it is named.
    """

    place: str
    old: str
    new: str
    reason: str
    key: str = ""
    chapter_id: int = 0
    location: Location | None = None
    sure: bool = True
    held: str = ""

    @property
    def id(self) -> str:
        return fingerprint(self.key or self.place, self.old, self.new, size=6)

    def report(self) -> dict[str, Any]:
        given = self.model_dump(include={"old", "new", "reason", "sure", "held"})
        named = {"id": self.id, "kind": self.key.partition("/")[0] or "paragraph", "location": self.place}
        return named | given | {"pieces": diff_pieces(self.old, self.new)}


class LeftAsItIs(Frozen):
    """Words that are at odds with a retcon, or may be, and that it does not change."""

    place: str
    quote: str
    why: str


class RetconPreview(Frozen):
    """What would make `text` true. `book` fingerprints all that it was proposed from.

    `dropped` has the model's quotes that are not in the book. `read` counts the paragraphs and fields that it saw.
    """

    text: str
    book: str
    changes: tuple[RetconChange, ...]
    left: tuple[LeftAsItIs, ...]
    dropped: tuple[str, ...]
    read: dict[str, int]

    @property
    def id(self) -> str:
        return fingerprint(self.text, self.book, [each.id for each in self.changes])

    def report(self) -> dict[str, Any]:
        given = self.model_dump(mode="json", include={"text", "left", "dropped", "read"})
        return given | {"changes": [each.report() for each in self.changes]}

    def chosen(self, only: Collection[str], skip: Collection[str], include: Collection[str]) -> list[RetconChange]:
        """Pick the changes in `only`, or else all that are not held and those in `include`, less those in `skip`."""
        if unknown := {*only, *skip, *include} - {each.id for each in self.changes}:
            raise InputError(
                f"The proposed retcon has no change with the id {min(unknown)}. "
                + advice("`saga retcon` lists them.", "Propose it again.")
            )
        wanted = {*(only or (each.id for each in self.changes if not each.held)), *include} - {*skip}
        if not wanted:
            raise InputError(
                "That leaves no change to apply. "
                + advice("`saga retcon` lists them, and --only ID takes one.", "Accept at least one.")
            )
        return [each for each in self.changes if each.id in wanted]


def store_retcon(project: Project, preview: RetconPreview | None) -> None:
    """Keep the preview until it is applied, or with None drop it."""
    project.database.put_meta(_PREVIEW, preview and preview.model_dump(mode="json"))


def forget_retcon(project: Project, preview_id: str) -> None:
    """Drop the stored preview, if it is this one."""
    if (stored := project.database.meta(_PREVIEW)) and RetconPreview(**stored).id == preview_id:
        store_retcon(project, None)


def stored_retcon(project: Project) -> RetconPreview:
    """Load the stored preview. Raises InputError if there is none."""
    if not (stored := project.database.meta(_PREVIEW)):
        raise InputError(
            "No retcon is proposed. Say what is to be true, as in "
            + advice('`saga retcon "Tom is her cousin"`', "“Tom is her cousin”")
            + "."
        )
    return RetconPreview(**stored)
