"""The files in `story/` and `chapters/`: copies of stored content that belong to the author."""

from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, select, update
from sqlalchemy.dialects.sqlite import insert

from core.errors import InputError
from core.storage.content import ContentManager, ContentRef
from core.storage.database import Database
from core.storage.files import checksum, read_user_text, staged, sync_folder
from core.storage.tables import working_files

_FOLDERS = ("story", "chapters")


class WorkingFiles:
    """Writes a working file only if it is missing or still holds what SAGA put there."""

    def __init__(self, root: Path, database: Database, content: ContentManager) -> None:
        self._root = root
        self._database = database
        self._content = content

    def expect(self, connection: Connection, path: str, ref: ContentRef) -> None:
        """Note, as part of a change, what `path` should hold. `publish` then writes it."""
        replaces = working_files.c.ref["checksum"].as_string()
        connection.execute(
            insert(working_files)
            .values(path=path, ref=ref, published=False)
            .on_conflict_do_update(["path"], set_={"ref": ref, "replaces": replaces, "published": False})
        )

    def adopt(self, connection: Connection, path: str, ref: ContentRef) -> None:
        """Note that `ref` was taken from the author's file. There is nothing to write, whatever they do to it next."""
        connection.execute(
            insert(working_files).prefix_with("OR REPLACE"), {"path": path, "ref": ref, "published": True}
        )

    def publish(self) -> list[str]:
        """Write the files that are due or missing. Returns those left alone because the author changed them."""
        present = {f"{folder}/{path.name}" for folder in _FOLDERS for path in (self._root / folder).glob("*")}
        listed = self._database.rows(select(working_files.c.path, working_files.c.published))
        if not (due := [path for path, published in listed if not published or path not in present]):
            return []
        is_due = working_files.c.path.in_(due)
        left = [row.path for row in self._database.rows(select(working_files).where(is_due)) if not self._write(row)]
        for folder in _FOLDERS:
            if (self._root / folder).is_dir():
                sync_folder(self._root / folder)
        with self._database.transaction() as connection:
            connection.execute(update(working_files).where(is_due).values(published=True))
        return left

    def is_edited(self, path: str) -> bool:
        """Whether `path` holds text that is not SAGA's. A change of line ends or encoding alone is no edit."""
        rows = self._database.rows(select(working_files).where(working_files.c.path == path))
        return self._on_disk(path) not in {None, *(row.ref["checksum"] for row in rows)}

    def edited(self) -> list[str]:
        rows = self._database.rows(select(working_files).order_by(working_files.c.path))
        return [
            row.path
            for row in rows
            if self._on_disk(row.path) not in {None, row.ref["checksum"], None if row.published else row.replaces}
        ]

    def _write(self, row: Row[*tuple[Any, ...]]) -> bool:
        target = self._root / row.path
        if self._on_disk(row.path) == row.ref["checksum"]:
            return True
        with staged(target.parent, self._content.load_binary(row.ref)) as temporary:
            # Asked last, to leave an editor's save the least time to slip in.
            if ours := self._on_disk(row.path) in {None, row.replaces}:
                temporary.replace(target)
        return ours

    def _on_disk(self, path: str) -> str | None:
        target = self._root / path
        if not target.exists():
            return None
        try:
            return checksum(read_user_text(target).encode())
        except InputError:
            return "unreadable"
