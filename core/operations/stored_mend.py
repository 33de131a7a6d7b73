"""What a front end that stays open must know of `revise --all`, which a terminal may run meanwhile."""

from collections.abc import Mapping
from typing import Any

from core.continuity.records import AppliedMend
from core.errors import ConflictError
from core.operations.revise_all import _PREVIEW, Preview
from core.project import Project
from core.story.base import fingerprint


def proposal_id(report: Mapping[str, Any]) -> str:
    """Stands for the changes in a preview's report."""
    return fingerprint([(each["location"], each["old"], each["new"]) for each in report["changes"]])


def require_proposed(project: Project, shown_id: str) -> None:
    """Raise ConflictError unless the stored preview is the one that the author was shown, and still fits the book."""
    preview = Preview(**project.database.meta(_PREVIEW) or {})
    if proposal_id(preview.report()) != shown_id or not _chapters_having(project, preview.drafts):
        raise ConflictError("The book or the proposed mend has changed, so nothing was done. Propose a mend again.")


def undoable_chapters(project: Project) -> list[int]:
    """The chapters of the latest mend, if each still has the text that it gave them."""
    applied = project.continuity.records.get(AppliedMend, "latest")
    return _chapters_having(project, {key: now for key, _, now in applied.chapters}) if applied else []


def _chapters_having(project: Project, drafts: Mapping[int, str]) -> list[int]:
    """The numbers of these chapters, given by id with a checksum. None at all if one has another text, or is gone."""
    slots = [slot for slot in project.chapters.slots() if slot.version and slot.id in drafts]
    checksums = {slot.id: project.chapters.version(slot).refs["draft_ref"]["checksum"] for slot in slots}
    return [slot.number for slot in slots] if checksums == drafts else []
