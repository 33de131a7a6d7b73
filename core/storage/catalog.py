"""`.saga/checksums.txt`: a line for each saved file, in the format of `sha256sum`."""

import re
from collections.abc import Mapping
from pathlib import Path

from core.storage.files import write_atomically

CATALOG = ".saga/checksums.txt"
_NAME = "[a-z0-9_%-]+"
_LINE = re.compile(rf"([0-9a-f]{{64}})  ((\.saga/content/{_NAME}/{_NAME})_v([0-9]{{1,18}})\.(?:txt|json|bin))\n")
_OVERLAP = 256


class Catalog:
    """Read once, and from then on only where it has grown, so that a look-up costs the same in a book of any size.

    It is never flushed to disk: refs hold the checksums that matter. The caller holds the store's lock to write.
    """

    def __init__(self, root: Path) -> None:
        self._path = root / CATALOG
        self._forget()

    def _forget(self) -> None:
        self._offset, self._ending = 0, b""
        self._stamp: object = None
        self.checksums: dict[str, str] = {}
        """By path."""
        self.holders: dict[str, str] = {}
        """For each checksum, the last path that was saved with it."""
        self.latest: dict[str, int] = {}
        """The highest version, by the path up to `_v`."""

    def refresh(self) -> None:
        try:
            status = self._path.stat()
            if (stamp := (status.st_ino, status.st_size, status.st_mtime_ns)) == self._stamp:
                return
            with self._path.open("rb") as file:
                file.seek(self._offset - len(self._ending))
                if file.read(len(self._ending)) != self._ending:
                    self._forget()
                    file.seek(0)
                added = file.read()
        except FileNotFoundError:
            self._forget()
            return
        self._stamp = stamp
        added = added[: added.rfind(b"\n") + 1]
        self._offset, self._ending = self._offset + len(added), (self._ending + added)[-_OVERLAP:]
        for digest, path, series, version in _LINE.findall(added.decode("latin-1")):
            self.checksums[path], self.holders[digest] = digest, path
            self.latest[series] = max(self.latest.get(series, 0), int(version))

    def add(self, path: str, digest: str) -> None:
        if self.checksums.get(path) != digest:
            with self._path.open("ab") as file:
                file.write(render({path: digest}))

    def rewrite(self, checksums: Mapping[str, str]) -> None:
        write_atomically(self._path, render(checksums))
        self._forget()


def render(checksums: Mapping[str, str]) -> bytes:
    return "".join(f"{digest}  {path}\n" for path, digest in checksums.items()).encode()
