"""Keeps whatever a repair or a merge replaces, in `.saga/damaged/`. SAGA never deletes anything there."""

import os
import secrets
import shutil
from datetime import UTC, datetime
from pathlib import Path

from core.storage.compression import FORMS
from core.storage.files import checksum, make_folder, sync_folder, write_atomically
from core.storage.refs import CONTENT_FOLDER

DAMAGED_FOLDER = ".saga/damaged"


class Quarantine:
    """One repair's folder in `.saga/damaged/`, made when it is first needed. Paths are relative to the book."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._name = f"{DAMAGED_FOLDER}/{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"

    @property
    def folder(self) -> str | None:
        """The folder's path, or None until something is in it."""
        return self._name if (self._root / self._name).exists() else None

    def move(self, *paths: str) -> None:
        """Move those of these paths that exist into the folder."""
        for path in paths:
            if os.path.lexists(self._root / path):
                shutil.move(self._root / path, place := self._place(path))
                sync_folder(place.parent)

    def move_database(self, path: str) -> None:
        """Move a database and its log. The log goes first: left behind, it would be taken for the next database's."""
        self.move(f"{path}-wal", f"{path}-shm", f"{path}-journal", path)

    def move_content(self, path: str) -> None:
        """Move every form of a stored file, or its type's folder if that is not a folder inside the store."""
        folder = path.rpartition("/")[0]
        if (self._root / folder).resolve().parent != (self._root / CONTENT_FOLDER).resolve():
            self.move(folder)  # A link that leads out of the store. What it leads to is not ours to move.
        elif not (self._root / folder).is_dir():
            self.move(folder)
        self.move(*(path + form for form in FORMS))

    def replace(self, path: str, data: bytes) -> None:
        """Keep a copy of the file at `path`, then replace it atomically with `data`."""
        if (self._root / path).is_file():
            write_atomically(self._place(path), (self._root / path).read_bytes())
        else:
            self.move(path)
        write_atomically(self._root / path, data)

    def keep(self, name: str, data: bytes) -> str:
        """Keep lines that the book has left behind, and return the file's path. The same lines are kept once."""
        path = f"{DAMAGED_FOLDER}/left-behind/{checksum(data)[:12]}-{name}"
        write_atomically(self._root / path, data)
        return path

    def _place(self, path: str) -> Path:
        place = self._root / self._name / path.removeprefix(".saga/")
        while os.path.lexists(place):
            place = place.with_name(f"{place.name}.again")
        make_folder(place.parent)
        return place
