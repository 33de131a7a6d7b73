"""Take comments out of stored scenes that have them, as those of format 1 may. The chapters' files do not change."""

from contextlib import suppress

from core.errors import StoppedError
from core.project import Project

_DONE = "comments_hidden"


def may_have_stored_comments(project: Project) -> bool:
    """Whether the book has not been searched for them yet."""
    return not project.database.meta(_DONE)


def hide_stored_comments(project: Project) -> None:
    """Commit again each chapter whose scenes hold comments, which takes them out. A book is searched only once."""
    if not may_have_stored_comments(project) or project.read_only:
        return
    from core.sync.commit import book_change, commit_chapter  # Slow to import, and needed once.
    from core.sync.edited_versions import has_stored_comments

    # A damaged book is searched again after its repair, which this must not stand in the way of.
    with suppress(StoppedError), project.working_files.edit_lock:
        accepted = project.chapters.accepted().values()
        if found := [version for version in accepted if has_stored_comments(project.content, version)]:
            with book_change(project):
                for version in found:
                    commit_chapter(project, version, ends_attempt=False)
        mark_as_searched(project)


def mark_as_searched(project: Project) -> None:
    """Note that no current chapter has stored comments, as is so once each has been through `commit_chapter`."""
    project.database.put_meta(_DONE, True)
