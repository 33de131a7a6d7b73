"""The editor's latest notes on each chapter, so that `check` can show them without a model."""

from collections.abc import Sequence

from core.storage.database import Database, get_meta, set_meta
from core.story.base import fingerprint
from core.story.chapter import Chapter
from core.story.findings import Finding


class EditorNotes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, chapter: Chapter, notes: Sequence[Finding]) -> None:
        kept = {"text": _text_id(chapter), "notes": [note.model_dump(mode="json") for note in notes]}
        with self._database.transaction() as connection:
            set_meta(connection, f"editor_notes_{chapter.id}", kept)

    def on(self, chapters: Sequence[Chapter]) -> list[Finding]:
        """Only notes that were made on the text as it now is."""
        with self._database.reading() as connection:
            stored = [(chapter, get_meta(connection, f"editor_notes_{chapter.id}")) for chapter in chapters]
        current = (kept for chapter, kept in stored if kept and kept["text"] == _text_id(chapter))
        return [Finding(**note) for kept in current for note in kept["notes"]]


def _text_id(chapter: Chapter) -> str:
    return fingerprint(chapter.number, [scene.text for scene in chapter.scenes])
