"""Tell which versions of a chapter the author gave up for lost."""

from core.advice import advice
from core.book.versions import Version
from core.errors import InputError
from core.project import Project
from core.storage.journal import written_off

PROSE = ("draft_ref", "scene_drafts_ref")


def is_written_off(project: Project, version: Version) -> bool:
    """Tell whether this version's prose was written off.

    Prose that is only missing does not count: a repair may yet bring it back.
    """
    missing = [version.refs[name]["path"] for name in PROSE if not project.content.exists(version.refs[name])]
    if not missing:
        return False
    lost = written_off(project.journal.history().entries())
    return any(path in lost and lost[path] is None for path in missing)


def require_kept(project: Project, number: int, version: Version) -> Version:
    """Return the version, or refuse one that was written off."""
    if is_written_off(project, version):
        raise InputError(
            f"Version {version.version} of chapter {number} was lost and written off. If you find a "
            "backup, "
            + advice("`saga verify --repair --from SOURCE` brings", "repairing from it, under Book in Backups, brings")
            + " it back."
        )
    return version
