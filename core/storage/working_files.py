"""Keeps the author's files in `story/` and `chapters/` in step with the stored book, and notices edits to them."""

import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import Connection, Row, bindparam, insert, select, update

from core.advice import advice
from core.errors import InputError
from core.storage.content import ContentManager, ContentRef
from core.storage.database import Database
from core.storage.files import (
    MAX_TEXT_BYTES,
    checksum,
    file_mode,
    read_user_bytes,
    read_user_text,
    replace_file,
    staged_file,
    sync_folder,
)
from core.storage.links import is_settled
from core.storage.result_cache import ResultCache
from core.storage.tables import working_files

CHAPTER_FILE = re.compile(r"chapters/chapter_([0-9]{1,5})(?:([a-z])|[._]([0-9]{1,3}))?\.md", re.IGNORECASE)
"""`chapter_003a.md` and `chapter_003.5.md` are new chapters between 3 and 4."""

_STORY_FILE = re.compile(r"story/\w+\.(?:yaml|md)")

_GET = select(working_files).where(working_files.c.path == bindparam("path"))
_PUT = insert(working_files).prefix_with("OR REPLACE")
_EXPECTED = select(*working_files.c["path", "checksum"])
_DUE = select(working_files).where(~working_files.c.published)

_HASHED = "file_checksums", "by inode, size and both times"
_WORTH_KEEPING = 24
"""Fewer files are hashed again sooner than the cache is written."""


class WorkingFiles:
    """Tracks what each working file should hold, and writes it.

    A file is replaced or removed only if its text is stored, so an author's edit is never lost.
    """

    def __init__(self, root: Path, database: Database, content: ContentManager, cache: ResultCache) -> None:
        self.edit_lock = FileLock(root / ".saga/edit.lock")
        """Held briefly, by a run too, from looking at the files to publishing what follows from them."""
        self._root = root
        self._database = database
        self._content = content
        self._cache = cache
        self._hashed: dict[str, list[str]] | None = None
        """By path, a file's stamp and the checksum that it had under that stamp."""

    def set_expected(self, connection: Connection, path: str, ref: ContentRef | None) -> None:
        """Note what `path` should hold, or with None that it should go. `publish` then makes it so."""
        row = connection.execute(_GET, {"path": path}).first()
        replaces = sorted({*row.replaces, row.checksum} - {None}) if row else []
        wanted = {"checksum": ref and ref["checksum"], "source": ref and ref["path"]}
        connection.execute(_PUT, {"path": path, **wanted, "replaces": replaces, "published": False})

    def mark_as_stored(self, connection: Connection, found: Mapping[str, str]) -> None:
        """Note that the author's texts with these checksums, by path, are stored and so may be replaced."""
        for path, held in found.items():
            row = connection.execute(_GET, {"path": path}).first()
            wanted = {"checksum": row and row.checksum, "source": row and row.source}
            in_place = wanted["checksum"] == held
            connection.execute(
                _PUT, {"path": path, **wanted, "replaces": [held] * (not in_place), "published": in_place}
            )

    def mark_as_outdated(self, path: str, held: str) -> None:
        """Note that `path` may be replaced if it holds this stored text, which it should no longer."""
        with self._database.transaction() as connection:
            row = connection.execute(_GET, {"path": path}).first()
            if not row or row.checksum != held:
                wanted = {"checksum": row and row.checksum, "source": row and row.source}
                replaces = sorted({held, *(row.replaces if row else ())})
                connection.execute(_PUT, {"path": path, **wanted, "replaces": replaces, "published": False})

    def keep_as_edit(self, path: str, checksums: Collection[str]) -> None:
        """Note that `path` is not to be replaced if it holds one of these texts, though they are stored."""
        with self._database.transaction() as connection:
            if row := connection.execute(_GET, {"path": path}).first():
                replaces = [held for held in row.replaces if held not in checksums]
                connection.execute(update(working_files).filter_by(path=path).values(replaces=replaces))

    def publish(self) -> list[str]:
        """Write the files that are due. Returns those left alone because the author changed them."""
        is_due = ~working_files.c.published
        with self.edit_lock:
            if not (due := self._database.rows(_DUE)):
                return []
            # Last chapter first, and removals after that: whenever this stops, every chapter is in some file.
            due.sort(key=lambda row: (row.checksum is not None, row.path), reverse=True)
            # After a rebuild every file is due, and one that the author has renamed must not be written again.
            renamed = self._edited_checksums() if len(due) > 1 else []
            due = [row for row in due if row.checksum not in renamed or (self._root / row.path).exists()]
            # A chapter takes its mode along when it moves to another file.
            modes = {held: file_mode(self._root / row.path) for row in due for held in row.replaces}
            left = [row.path for row in due if not self._write(row, modes.get(row.checksum))]
            for folder in {(self._root / row.path).parent for row in due}:
                if folder.is_dir():
                    sync_folder(folder)
            with self._database.transaction() as connection:
                connection.execute(update(working_files).where(is_due).values(published=True, replaces=[]))
        return left

    def restore(self, only: Collection[str] | None = None) -> list[str]:
        """Write the missing files again, except those that were only renamed. Returns their paths."""
        with self.edit_lock:
            if not (missing := [path for path in self.missing() if only is None or path in only]):
                return []
            lost = (working_files.c.path.in_(missing), working_files.c.checksum.not_in(self._edited_checksums()))
            with self._database.transaction() as connection:
                again = update(working_files).where(*lost).values(published=False).returning(working_files.c.path)
                restored = sorted(connection.scalars(again))
            self.publish()
        return restored

    def is_edited(self, path: str) -> bool:
        """Whether `path` holds text that is not SAGA's. A change of line ends or encoding alone is no edit."""
        rows = self._database.rows(_GET, path=path)
        return self._differs(path, [held for row in rows for held in (row.checksum, *row.replaces)])

    def edited(self) -> list[str]:
        """List the files that the author changed, and the chapter files that they added."""
        return list(self._edits())

    def missing(self) -> list[str]:
        """List the files that should be there and are not."""
        present = {*self.list_folder("story"), *self.list_folder("chapters")}
        query = select(working_files.c.path).where(working_files.c.checksum.is_not(None))
        return sorted(path for (path,) in self._database.rows(query) if path not in present)

    def list_folder(self, folder: str) -> list[str]:
        """List what is in `story` or `chapters`, as paths relative to the book."""
        names = os.listdir(self._root / folder) if (self._root / folder).is_dir() else []  # noqa: PTH208 - for speed
        return [f"{folder}/{name}" for name in names]

    def _edited_checksums(self) -> list[str]:
        """The checksums of the files that are not what is expected at their paths."""
        return list(self._edits().values())

    def _edits(self) -> dict[str, str]:
        """Find the files that are not what is expected, and give each one's checksum.

        As in git, a file is not read again while its inode, size and times stay the same, unless it was so new when it
        was read that a further change might not show in them. What replaces or removes a file always reads it.
        """
        stored: dict[str, list[str]] = {path: [held] for path, held in self._database.rows(_EXPECTED)}
        stored |= {row.path: [row.checksum, *row.replaces] for row in self._database.rows(_DUE)}
        stored.setdefault("story/threads.yaml", [])  # A book of format 1 has none until its author makes one.
        added = (path for path in self.list_folder("chapters") if path not in stored and CHAPTER_FILE.fullmatch(path))
        stored |= {path: [] for path in added}
        known = self._hashed or self._cache.get(*_HASHED) or {}
        hashed, edits, fresh, root = {}, {}, 0, str(self._root)
        for path in sorted(stored):
            _require_working_path(path)
            try:
                status = os.stat(f"{root}/{path}")  # noqa: PTH116 - a Path costs more than the call
            except FileNotFoundError:
                continue
            entry = [f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}", *stored[path][:1]]
            if known.get(path) == entry:
                hashed[path] = entry
                continue
            settled = is_settled(status)
            if (held := self._checksum(path, stored[path])) not in stored[path]:
                edits[path] = held
            elif settled:
                hashed[path], fresh = [entry[0], held], fresh + 1
        self._hashed = hashed
        if fresh >= _WORTH_KEEPING:
            self._cache.put(*_HASHED, hashed)
        return edits

    def _write(self, row: Row[*tuple[Any, ...]], mode: int | None) -> bool:
        _require_working_path(row.path)
        target = self._root / row.path
        if row.checksum is None:
            if ours := not self._differs(row.path, row.replaces):
                target.unlink(missing_ok=True)
            return ours
        if target.exists() and not self._differs(row.path, [row.checksum]):
            return True
        data = self._content.read(row.source, row.checksum)
        with staged_file(target.parent, data, mode or file_mode(target)) as temporary:
            # Asked last, to leave an editor's save the least time to slip in.
            if ours := not self._differs(row.path, row.replaces):
                replace_file(temporary, target)
        return ours

    def _differs(self, path: str, stored: list[str]) -> bool:
        """Whether there is a file whose text has none of these checksums."""
        _require_working_path(path)
        return (self._root / path).exists() and self._checksum(path, stored) not in stored

    def _checksum(self, path: str, stored: list[str]) -> str:
        """Hash a file's bytes or, if that gives none of these checksums, its text. An unreadable file gives none."""
        try:
            held = checksum(read_user_bytes(self._root / path, MAX_TEXT_BYTES))
            return held if held in stored else checksum(read_user_text(self._root / path).encode())
        except InputError:
            return ""


def _require_working_path(path: str) -> None:
    """Raise InputError unless a path from the book's records, which may be a stranger's, is that of a working file."""
    if not (CHAPTER_FILE.fullmatch(path) or _STORY_FILE.fullmatch(path)):
        raise InputError(
            f"The book's records name {path!r}, which is no file of a book. It was not touched. "
            + advice("Run `saga verify` to see", "Check the book under Book, in Backups, to see")
            + " what is damaged."
        )
