"""Puts a chapter's scene cards in a file in `story/`, while a run waits for the author to approve them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from core.storage.content import ContentManager, ContentRef
from core.storage.database import Database
from core.storage.files import checksum, read_user_text, write_atomically
from core.story.base import without_field_comments
from core.story.plan import SceneCard

_AS_PLANNED = "scene_plan_checksum"


@dataclass(frozen=True)
class ScenePlan:
    """The file `story/plan_chapter_<id>.yaml`, which need not exist."""

    content: ContentManager
    database: Database
    chapter_id: int

    @property
    def path(self) -> str:
        return f"story/{self._name}.yaml"

    def exists(self) -> bool:
        return self._file.exists()

    def write_if_missing(self, number: int, cards: Sequence[SceneCard]) -> None:
        """Write the cards to the file. One that is there already holds the author's edits, and stays."""
        from core.book.story_format import render_scene_plan  # YAML is slow to import, and seldom needed.

        if not self.exists():
            data = render_scene_plan(number, cards).encode()
            self.database.put_meta(_AS_PLANNED, checksum(data))
            write_atomically(self._file, data)

    def is_edited(self) -> bool:
        return is_edited_plan(self.database, self._file)

    def read(self) -> list[SceneCard]:
        """Parse the file, as the author left it."""
        from core.book.story_format import parse_scene_plan

        cards = parse_scene_plan(self.path, read_user_text(self._file), self.chapter_id)
        return [without_field_comments(card) for card in cards]

    def archive(self) -> ContentRef | None:
        """Move the file, if there is one, into the content store."""
        if not self.exists():
            return None
        ref = self.content.save_text(read_user_text(self._file), "story_files", self._name)
        self._file.unlink()
        return ref

    @property
    def _name(self) -> str:
        return f"plan_chapter_{self.chapter_id}"

    @property
    def _file(self) -> Path:
        return self.content.project_dir / self.path


def planned_chapter_id(path: str) -> int | None:
    """Return the id of the chapter whose scene plan has this path, or None if it is no scene plan's."""
    return int(found[1]) if (found := re.fullmatch(r"story/plan_chapter_([0-9]{1,16})\.yaml", path)) else None


def is_edited_plan(database: Database, file: Path) -> bool:
    """Whether a scene plan's file holds the author's work. One that is not known to be the model's counts as theirs."""
    return file.exists() and checksum(file.read_bytes()) != database.meta(_AS_PLANNED)
