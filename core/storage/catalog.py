"""Lists every saved file with its checksum in `.saga/checksums.txt`, in the format of `sha256sum`.

A file that was removed is listed in a comment.
"""

import platform
import re
import threading
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from core.storage.files import checksum, write_atomically
from core.storage.journal_lines import JOURNAL
from core.storage.links import changed_at_ns
from core.storage.refs import CONTENT_PATH

CATALOG = ".saga/checksums.txt"
_STAMP = ".saga/original.lock"
_LINE = re.compile(rf"(?:([0-9a-f]{{64}})  |# removed )({CONTENT_PATH.pattern})\n".encode())
_OVERLAP = 256
_MOST_SEARCHES = 32
"""Indexing all the lines costs about as much as searching them so many times."""
_BUCKETS = 4_096


class Listing(NamedTuple):
    """What some lines of the catalog say, by path. `versions` has the removed files too."""

    checksums: dict[str, str]
    removed: set[str]
    versions: dict[str, int]


class Catalog:
    """Reads and appends to the list of checksums. The caller holds the store's lock to write.

    The file is read once, and from then on only where it has grown. A command that saves a few files searches its
    bytes. A longer one indexes where the lines start, so a look-up costs the same in a book of any size. Only the lines
    that are asked about are parsed, since all of them would take five times the memory.

    Its lines may be in any order: a removal outranks a listing. It is never flushed to disk: refs hold the checksums
    that matter.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        self._path = root / CATALOG
        self._lock = threading.RLock()
        self._forget()

    def _forget(self) -> None:
        self._lines = bytearray()
        self._seen: tuple[int, int, int] | None = None
        self._searched: dict[bytes, tuple[int, bytes]] = {}
        """For each text, how far it was sought, and the lines that have it."""
        self._indexed = 0
        self._starts: dict[int, array[int]] = defaultdict(partial(array, "Q"))
        """Where each line starts, in the bucket of its checksum and in that of its series."""

    def forget_if_replaced(self) -> None:
        """Compare all that was read with the file. Another book's or branch's catalog may end as this one did."""
        with self._lock, suppress(OSError):
            if self._seen not in (None, _identity(self._path)) and not self._path.read_bytes().startswith(self._lines):
                self._forget()

    def everything(self) -> Listing:
        with self._lock:
            self._read_added()
            return _listing(_LINE.finditer(self._lines))

    def of_series(self, series: str) -> Listing:
        """List the files that were ever saved under a path, which is given up to its `_v`."""
        wanted = series.encode()
        return _listing(line for line in self._lines_about(wanted, b"_v") if _series_of(line) == wanted)

    def checksum_of(self, path: str) -> str | None:
        """Return the checksum that a file is listed with, unless it was removed."""
        return self.of_series(path.rpartition("_v")[0]).checksums.get(path)

    def path_with(self, digest: str) -> str | None:
        """Return the last path that was saved with this checksum."""
        wanted = digest.encode()
        return next((line[2].decode() for line in self._lines_about(wanted)[::-1] if line[1] == wanted), None)

    def _lines_about(self, key: bytes, followed_by: bytes = b"") -> list[re.Match[bytes]]:
        """Find the lines that have this series or checksum, in order, and perhaps a few others."""
        with self._lock:
            self._read_added()
            if len(self._searched) < _MOST_SEARCHES:
                start, found = self._searched.get(text := key + followed_by, (0, b""))
                found += b"".join(_lines_with(text, self._lines, start))
                self._searched[text] = len(self._lines), found
                return list(_LINE.finditer(found))
            for line in _LINE.finditer(self._lines, self._indexed):
                for each in filter(None, (line[1], _series_of(line))):
                    self._starts[hash(each) % _BUCKETS].append(line.start())
            self._indexed = len(self._lines)
            lines = (
                self._lines[start : self._lines.index(b"\n", start) + 1] for start in self._starts[hash(key) % _BUCKETS]
            )
            return list(_LINE.finditer(b"".join(line for line in lines if key in line)))

    def _read_added(self) -> None:
        """Read what was added to the file since the last look, or all of it if it was rewritten."""
        try:
            if (seen := _identity(self._path)) == self._seen:
                return
            with self._path.open("rb") as file:
                file.seek(len(self._lines) - len(ending := self._lines[-_OVERLAP:]))
                has_grown = self._seen and self._seen[0] == seen[0] and self._seen[1] < seen[1]
                if not has_grown or file.read(len(ending)) != ending:
                    self._forget()
                    file.seek(0)
                added = file.read()
        except FileNotFoundError:
            self._forget()
            return
        self._seen = seen
        self._lines += added[: added.rfind(b"\n") + 1]

    def add(self, path: str, digest: str) -> None:
        """List a saved file."""
        listed = self.of_series(path.rpartition("_v")[0])
        if path in listed.removed:
            self.rewrite({path: digest})
        elif listed.checksums.get(path) != digest:
            with self._changing(), self._path.open("ab") as file:
                file.write(_render({path: digest}))

    def rewrite(self, changes: Mapping[str, str | None]) -> None:
        """Give paths these checksums or, with None, mark them as removed."""
        listed = self.everything()
        lines = {**dict.fromkeys(sorted(listed.removed)), **listed.checksums, **changes}
        with self._changing():
            write_atomically(self._path, _render(lines))
        with self._lock:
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


_last_catalog = lru_cache(maxsize=1)(Catalog)


def catalog_of(root: Path) -> Catalog:
    """Return a book's catalog. The workspace opens the book for each request, and so need not read it again."""
    (catalog := _last_catalog(root)).forget_if_replaced()
    return catalog


def _identity(path: Path) -> tuple[int, int, int]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def parse_catalog(data: bytes) -> dict[str, str]:
    """Return the checksums that a catalog's bytes list, by path."""
    return _listing(_LINE.finditer(data)).checksums


def _listing(lines: Iterable[re.Match[bytes]]) -> Listing:
    found = [(line[2].decode(), line[1], int(line[5])) for line in lines]
    removed = {path for path, digest, _ in found if not digest}
    checksums = {path: digest.decode() for path, digest, _ in found if path not in removed}
    return Listing(checksums, removed, {path: version for path, _, version in found})


def _series_of(line: re.Match[bytes]) -> bytes:
    return line[2].rpartition(b"_v")[0]


def _lines_with(text: bytes, lines: bytearray, start: int) -> Iterator[bytearray]:
    end = start
    while (at := lines.find(text, end)) >= 0:
        end = lines.index(b"\n", at) + 1
        yield lines[lines.rfind(b"\n", 0, at) + 1 : end]


def _render(checksums: Mapping[str, str | None]) -> bytes:
    lines = (f"{digest}  {path}\n" if digest else f"# removed {path}\n" for path, digest in checksums.items())
    return "".join(lines).encode()
