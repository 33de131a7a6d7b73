"""The editor's latest notes on each chapter, so that `check` can show them without a model."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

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
        with self._database.reading() as connection:
            stored = [(chapter, get_meta(connection, f"editor_notes_{chapter.id}")) for chapter in chapters]
        return [note for chapter, kept in stored if kept for note in _standing(kept, chapter)]


def _standing(kept: Mapping[str, Any], chapter: Chapter) -> Iterator[Finding]:
    """A contradiction stands while its words do. Any change may have delivered a card."""
    for note in (Finding(**each) for each in kept["notes"]):
        if kept["text"] == _text_id(chapter):
            yield note
        elif note.check_type == "editor_canon" and (found := chapter.locate(note.evidence[0])):
            yield note.model_copy(update={"location": found[0]})


def _text_id(chapter: Chapter) -> str:
    return fingerprint(chapter.number, [scene.text for scene in chapter.scenes])
