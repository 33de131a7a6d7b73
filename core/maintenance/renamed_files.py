"""Finds chapter files that the author renamed and has not synced. Writing one again would double its chapter."""

from contextlib import suppress

from sqlalchemy import update

from core.book.chapters import ChapterSlot
from core.errors import SagaError
from core.project import Project
from core.storage.files import readable_user_text
from core.storage.tables import working_files
from core.storage.working_files import CHAPTER_FILE
from core.sync.chapter_order import ChapterFile, match_files_to_chapters


def find_renamed_files(project: Project) -> list[str]:
    """List the missing files whose chapters a sync would find under other names, edited or not."""
    if not (missing := project.working_files.missing()):
        return []
    files = []
    for path in filter(CHAPTER_FILE.fullmatch, project.working_files.edited()):
        if (text := readable_user_text(project.root / path)) is not None:
            files.append(ChapterFile(path, text))

    def text_of(slot: ChapterSlot) -> str:
        with suppress(SagaError, OSError):
            return project.chapters.text(project.chapters.version(slot))
        return ""

    vacated = {*missing, *(file.path for file in files)}
    loose = [slot for slot in project.chapters.slots() if slot.version and slot.path in vacated]
    return [slot.path for slot in match_files_to_chapters(files, loose, text_of).values() if slot.path in missing]


def skip_renamed_files(project: Project) -> None:
    """Mark renamed files as written, in a rebuilt database, which would otherwise write every missing file again."""
    renamed = working_files.c.path.in_(find_renamed_files(project))
    with project.database.transaction() as connection:
        connection.execute(update(working_files).where(renamed).values(published=True, replaces=[]))
