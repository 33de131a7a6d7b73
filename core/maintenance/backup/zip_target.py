"""Keeps a backup in one zip file, which unpacks to an ordinary backup folder."""

import threading
import zlib
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from core.errors import InputError
from core.maintenance.backup.repository import HEADER

_FAULTS = (BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, RuntimeError, ValueError)


class ZipTarget:
    """A backup target that is written once, and then only read. Nothing is unpacked to disk."""

    def __init__(self, archive: ZipFile, name: str) -> None:
        self.name = self.address = name
        self._archive = archive
        self._lock = threading.Lock()
        # A backup folder that someone zipped has its own name before each key.
        headers = (path for path in archive.namelist() if path.rpartition("/")[2] == HEADER)
        self._top = next(headers, HEADER).removesuffix(HEADER)

    @classmethod
    def read(cls, path: Path) -> "ZipTarget":
        """Open a zip to restore or repair from."""
        try:
            return cls(ZipFile(path), str(path))
        except _FAULTS as error:
            raise InputError(f"{path} is damaged, or is no backup. Use another copy of it.") from error

    def keys_in(self, folder: str) -> Iterator[str]:
        names = (name for name in self._archive.namelist() if name.startswith(self._top + folder))
        return (name.removeprefix(self._top) for name in names if not name.endswith("/"))

    def get(self, key: str, limit: int) -> bytes | None:
        try:
            if (member := self._archive.getinfo(self._top + key)).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                return None
            with self._lock, self._archive.open(member) as file:
                return file.read(limit)
        except (KeyError, *_FAULTS):
            return None

    def put(self, key: str, data: bytes) -> None:
        if self._archive.mode == "r":
            raise InputError(f"{self.name} is a file, and cannot be added to. Back up to a folder.")
        with self._lock:
            self._archive.writestr(key, data)
