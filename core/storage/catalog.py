"""Lists every saved file with its checksum in `.saga/checksums.txt`, in the format of `sha256sum`.

A file that was removed is listed in a comment.
"""

import platform
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from core.storage.files import checksum, write_atomically
from core.storage.journal_lines import JOURNAL
from core.storage.links import changed_at_ns
from core.storage.refs import CONTENT_FOLDER, CONTENT_PATH

CATALOG = ".saga/checksums.txt"
_STAMP = ".saga/original.lock"
_LINE = re.compile(rf"(?:([0-9a-f]{{64}})  |# removed )({CONTENT_PATH.pattern})\n")
_OVERLAP = 256
_MOST_SEARCHES = 32
"""Parsing all the lines costs about as much as searching them so many times."""


class Catalog:
    """Reads and appends to the list of checksums. The caller holds the store's lock to write.

    The file is read once, and from then on only where it has grown, so a look-up costs the same in a book of any size.
    A command that saves a few files parses only the lines about them.

    Its lines may be in any order: a removal outranks a listing. It is never flushed to disk: refs hold the checksums
    that matter.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        self._path = root / CATALOG
        self._forget()

    def _forget(self) -> None:
        self._offset, self._ending = 0, b""
        self._seen: object = None
        self._unparsed = b""
        self._sought: set[str] = set()
        self.removed: set[str] = set()
        self.checksums: dict[str, str] = {}
        """By path."""
        self.path_by_checksum: dict[str, str] = {}
        """For each checksum, the last path that was saved with it."""
        self.versions: dict[str, dict[str, int]] = defaultdict(dict)
        """By the path up to `_v`, the version of each file that was ever saved there."""

    def refresh(self, about: str | None = None) -> None:
        """Bring the attributes up to date: for every line, or at least for those that have this text."""
        added = self._read_added()
        if self._offset == len(added):
            self._unparsed, self._sought = added, set()
        elif added:
            self._unparsed += added * bool(self._unparsed)  # So that a later line still outranks an earlier one.
            self._parse(added)
        if about is None or len(self._sought) >= _MOST_SEARCHES:
            self._parse(self._unparsed)
            self._unparsed = b""
        elif self._unparsed and about not in self._sought:
            self._sought.add(about)
            self._parse(b"".join(_lines_with(about.encode(), self._unparsed)))

    def _read_added(self) -> bytes:
        """Read what was added to the file since the last look, or all of it if it was rewritten."""
        try:
            status = self._path.stat()
            if (seen := (status.st_ino, status.st_size, status.st_mtime_ns)) == self._seen:
                return b""
            with self._path.open("rb") as file:
                file.seek(self._offset - len(self._ending))
                if file.read(len(self._ending)) != self._ending:
                    self._forget()
                    file.seek(0)
                added = file.read()
        except FileNotFoundError:
            self._forget()
            return b""
        self._seen = seen
        added = added[: added.rfind(b"\n") + 1]
        self._offset, self._ending = self._offset + len(added), (self._ending + added)[-_OVERLAP:]
        return added

    def _parse(self, lines: bytes) -> None:
        for digest, path, content_type, identifier, version in _LINE.findall(lines.decode("latin-1")):
            self.versions[f"{CONTENT_FOLDER}/{content_type}/{identifier}"][path] = int(version)
            if not digest:
                self.removed.add(path)
                self.checksums.pop(path, None)
            elif path not in self.removed:
                self.checksums[path], self.path_by_checksum[digest] = digest, path

    def add(self, path: str, digest: str) -> None:
        """List a saved file."""
        if path in self.removed:
            self.rewrite({path: digest})
        elif self.checksums.get(path) != digest:
            with self._changing(), self._path.open("ab") as file:
                file.write(_render({path: digest}))

    def rewrite(self, changes: Mapping[str, str | None]) -> None:
        """Give paths these checksums or, with None, mark them as removed."""
        self.refresh()
        lines = {**dict.fromkeys(sorted(self.removed)), **self.checksums, **changes}
        with self._changing():
            write_atomically(self._path, _render(lines))
        self._forget()

    def is_original(self) -> bool:
        """Whether this folder is where the book was begun, and nothing but SAGA has changed its catalog since.

        That is true of one copy at most. SAGA stamps each change with the file's inode and change time, which no copy,
        restore, checkout or merge reproduces. A store with no journal is no book yet, and counts as an original.
        """
        return not (self._root / JOURNAL).exists() or self._is_stamped()

    def _is_stamped(self) -> bool:
        with suppress(OSError), (self._root / _STAMP).open("rb") as file:
            return file.read(64) == self._stamp()
        return False

    def _stamp(self) -> bytes:
        status = self._path.stat()
        return checksum(repr((platform.node(), status.st_ino, status.st_size, changed_at_ns(status))).encode()).encode()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        original = self._is_stamped() or not (self._path.exists() or (self._root / JOURNAL).exists())
        try:
            yield
        finally:
            if original:
                with suppress(OSError):  # To lose the stamp only lengthens the names of new files.
                    (stamp := self._root / _STAMP).touch()
                    with stamp.open("r+b") as file:  # In place, which a full disk allows.
                        file.write(self._stamp())


def parse_catalog(data: bytes) -> dict[str, str]:
    """Return the checksums that a catalog's bytes list, by path."""
    lines = [(path, digest) for digest, path, *_ in _LINE.findall(data.decode("latin-1"))]
    removed = {path for path, digest in lines if not digest}
    return {path: digest for path, digest in lines if path not in removed}


def _lines_with(text: bytes, lines: bytes) -> Iterator[bytes]:
    end = 0
    while (at := lines.find(text, end)) >= 0:
        end = lines.index(b"\n", at) + 1
        yield lines[lines.rfind(b"\n", 0, at) + 1 : end]


def _render(checksums: Mapping[str, str | None]) -> bytes:
    lines = (f"{digest}  {path}\n" if digest else f"# removed {path}\n" for path, digest in checksums.items())
    return "".join(lines).encode()
