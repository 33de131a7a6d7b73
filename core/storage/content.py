"""The content store: saves versioned files that are never rewritten, and loads them by checksummed pointers."""

# ruff: noqa: PTH113, PTH112, PTH114, PTH120, PTH123, PTH208 - making a Path costs more than most of these calls

import os
import re
import threading
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import orjson
from filelock import FileLock

from core.advice import advice
from core.errors import ContentIntegrityError, InputError, MissingContentError, VersionConflictError
from core.storage.catalog import catalog_of
from core.storage.compression import FORMS, GZIP, LARGE, PLAIN_TYPES, POINTER, SMALLEST_SHARED, gunzip_bytes, gzip_bytes
from core.storage.files import checksum, staged_file, staged_link, sync_folder
from core.storage.read_only import is_read_only, require_writable
from core.storage.refs import CONTENT_FOLDER, CONTENT_PATH, ContentRef

__all__ = ["CONTENT_FOLDER", "ContentManager", "ContentRef", "json_bytes"]

_EXTENSIONS = ("json", "txt", "bin")
_UNSAFE = re.compile(r"[^a-z0-9_-]")
_PLAIN_PATH = re.compile(rf"({re.escape(CONTENT_FOLDER)}/[a-z0-9_%-]+)/[a-z0-9_%-]+(?:\.[a-z0-9]+)*")
_MAX_NAME = 200
_TAG_DIGITS = 12


class ContentManager:
    """Saves and loads `.saga/content/<type>/<identifier>_v<n>.<ext>`, safely across threads and processes.

    A save without a version takes the next one, unless the latest already holds the same bytes. Saving the same
    bytes to a version again does nothing, and other bytes raise VersionConflictError. A load raises
    FileNotFoundError for a missing file and ContentIntegrityError for changed bytes.

    In any copy of a book but the original, a save without a version puts the start of the checksum before `.<ext>`,
    so that two copies never give one name to different bytes.

    Bytes that the store has already are hard-linked where the disk allows. With `compress`, large files are gzipped.
    """

    def __init__(self, project_dir: str | os.PathLike[str], *, compress: bool = False) -> None:
        self.project_dir = Path(project_dir).resolve()
        self._root = (self.project_dir / CONTENT_FOLDER).resolve()
        self._compress = compress
        self._catalog = catalog_of(self.project_dir)
        self._first_seen: dict[str, list[str]] = {}
        self._lock = threading.RLock()
        self._file_lock = FileLock(self.project_dir / ".saga/content.lock", thread_local=False)

    def save_text(self, text: str, content_type: str, identifier: str, version: int | None = None) -> ContentRef:
        return self._save(text.encode(), content_type, identifier, version, "txt")

    def save_json(self, data: Any, content_type: str, identifier: str, version: int | None = None) -> ContentRef:
        return self._save(json_bytes(data), content_type, identifier, version, "json")

    def save_binary(self, data: bytes, content_type: str, identifier: str, version: int | None = None) -> ContentRef:
        return self._save(data, content_type, identifier, version, "bin")

    def save_list_of_texts(
        self, texts: Sequence[str], content_type: str, identifier: str, version: int | None = None
    ) -> ContentRef:
        return self.save_json(list(texts), content_type, identifier, version)

    def load_binary(self, ref: ContentRef) -> bytes:
        return self.read(ref["path"], ref["checksum"])

    def load_text(self, ref: ContentRef) -> str:
        return self.load_binary(ref).decode()

    def load_json(self, ref: ContentRef) -> Any:
        return orjson.loads(self.load_binary(ref))

    def load_list_of_texts(self, ref: ContentRef) -> list[str]:
        texts = self.load_json(ref)
        if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            raise InputError(f"{ref['path']} is not a list of texts. Load it with load_json.")
        return texts

    def exists(self, ref: ContentRef) -> bool:
        return bool(self.files_of(ref["path"]))

    def get_latest_version(self, content_type: str, identifier: str) -> int:
        """Return the highest version saved, or 0. A file that has gone missing or was removed keeps its number.

        Where a merge left two files with one number, each counts, as one of them is given the next free number.
        """
        latest = 0
        for number in sorted(self._versions(_series(content_type, identifier)).values()):
            latest = max(latest + 1, number)
        while self._plain_path(_stem(content_type, identifier, latest + 1)):  # A crash can leave it unlisted.
            latest += 1
        return latest

    def is_original(self) -> bool:
        """Whether this is the copy in which the book was begun, which alone may number things in plain sequence."""
        if is_read_only(self.project_dir):
            return False
        with self.exclusive():
            return self._catalog.is_original()

    def is_from_another_commit(self, ref: ContentRef) -> bool:
        """Whether the file is neither here nor listed, as after a checkout. One that was lost is still listed."""
        if self.exists(ref):
            return False
        return self._catalog.checksum_of(ref["path"]) is None

    def read(self, path: str, expected_checksum: str) -> bytes:
        """Load the bytes at `path`. Raises MissingContentError, or ContentIntegrityError if the checksum differs."""
        data = self.read_unchecked(path)
        if data is None and not self.files_of(path):
            raise MissingContentError(f"{path} is missing. {_restore_advice()}")
        if data is None or checksum(data) != expected_checksum:
            raise ContentIntegrityError(
                f"{path} has changed since it was saved: its checksum differs. {_restore_advice()}"
            )
        return data

    def read_unchecked(self, path: str) -> bytes | None:
        """Load the bytes at `path` without checking them. Returns None if they are missing or cannot be unzipped."""
        data = self._read_file(path)
        return self._read_file(twin) if data is None and (twin := self.points_to(path)) else data

    def points_to(self, path: str) -> str | None:
        """Return the path that has the bytes, if a `.same` pointer stands in their place."""
        with suppress(FileNotFoundError, NotADirectoryError):
            twin = self._bytes_at(path + POINTER).decode("latin-1").strip()
            return twin if CONTENT_PATH.fullmatch(twin) else None
        return None

    def files_of(self, path: str) -> list[Path]:
        """List the forms of `path` on disk: plain, gzipped or a pointer. There are two only during a change of form."""
        plain = self._resolve(path)
        return [Path(file) for form in FORMS if os.path.isfile(file := plain + form)]

    def path_of(self, content_type: str, identifier: str, version: int) -> str | None:
        """Return the path that a ref to this version has, if the version is there."""
        if plain := self._plain_path(_stem(content_type, identifier, version)):
            return plain
        known = self._versions(_series(content_type, identifier))
        return min((path for path, number in known.items() if number == version and self.files_of(path)), default=None)

    def listed_checksums(self) -> dict[str, str]:
        """Return the catalog: the checksum of every file that was saved, by path."""
        return self._catalog.everything().checksums

    def removed_paths(self) -> set[str]:
        """Return the paths that the catalog marks as removed."""
        return self._catalog.everything().removed

    def update_catalog(self, changes: Mapping[str, str | None]) -> None:
        """Give paths these checksums in the catalog, or with None mark them as removed."""
        with self.exclusive():
            self._catalog.rewrite(changes)

    def stored_paths(self) -> list[str]:
        """List everything that is on disk. This reads every folder, so it is for maintenance only."""
        files = (f"{CONTENT_FOLDER}/{file.parent.name}/{file.name}" for file in self._root.glob("*/*"))
        found = (match for name in files if (match := CONTENT_PATH.match(name)) and name[match.end() :] in FORMS)
        return sorted({match[0] for match in found})

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Lock the store, so that no save in any process adds a file meanwhile."""
        with self._lock, self._file_lock:
            yield

    def _save(self, data: bytes, content_type: str, identifier: str, version: int | None, ext: str) -> ContentRef:
        """Store the bytes. Only the naming of the file is done under the lock, and not the waiting for the disk."""
        require_writable(self.project_dir)
        stem = _stem(content_type, identifier, 1 if version is None else version)
        folder = Path(os.path.dirname(self._resolve(stem)))
        digest = checksum(data)
        form = GZIP if self._compress and len(data) >= LARGE and content_type not in PLAIN_TYPES else ""
        with self._stage(folder, gzip_bytes(data) if form else data, form, digest) as temporary, self.exclusive():
            if version:
                number = version
                path = (
                    self.path_of(content_type, identifier, number) or f"{_stem(content_type, identifier, number)}.{ext}"
                )
                if self.files_of(path) and not (path.endswith(ext) and self.read_unchecked(path) == data):
                    raise VersionConflictError(
                        f"{Path(path).name} already holds other content. Leave the version out to take the next one."
                    )
            else:
                number, path = self._next_place(content_type, identifier, ext, data, digest)
            if not (files := self.files_of(path)):
                files = [temporary.replace(folder / f"{path.rpartition('/')[2]}{form}")]
            with suppress(OSError):  # Gives it the grace that `saga gc` allows a new file, if we may touch it.
                os.utime(self._resolve(f"{path.rpartition('/')[0]}/{files[0].name}"))
            self._catalog.add(path, digest)
        sync_folder(folder)
        return ContentRef(path=path, content_type=content_type, version=number, size_bytes=len(data), checksum=digest)

    def _next_place(self, content_type: str, identifier: str, ext: str, data: bytes, digest: str) -> tuple[int, str]:
        """Choose the version and path: the latest if it has or had these bytes, and otherwise the next."""
        latest, tag = self.get_latest_version(content_type, identifier), f".{digest[:_TAG_DIGITS]}"
        for path in (f"{_stem(content_type, identifier, latest)}{each}.{ext}" for each in ("", tag) if latest):
            if self.read_unchecked(path) == data if self.files_of(path) else self._catalog.checksum_of(path) == digest:
                return latest, path
        stem = _stem(content_type, identifier, latest + 1)
        return latest + 1, f"{stem}.{ext}" if self._catalog.is_original() else f"{stem}{tag}.{ext}"

    def _plain_path(self, stem: str) -> str | None:
        start = f"{self.project_dir}/{stem}"
        found = (ext for form in FORMS for ext in _EXTENSIONS if os.access(f"{start}.{ext}{form}", os.F_OK))
        return f"{stem}.{ext}" if (ext := next(found, None)) else None

    @contextmanager
    def _stage(self, folder: Path, stored: bytes, form: str, digest: str) -> Iterator[Path]:
        """Yield a hidden file with these bytes: a link to an identical file if there is one, which costs no write."""
        twin = self._catalog.path_with(digest) if len(stored) >= SMALLEST_SHARED else None
        with ExitStack() as stack:
            link = stack.enter_context(staged_link(Path(self._resolve(twin + form)), folder)) if twin else None
            yield link if link and link.read_bytes() == stored else stack.enter_context(staged_file(folder, stored))

    def _read_file(self, path: str) -> bytes | None:
        with suppress(FileNotFoundError, NotADirectoryError):
            return self._bytes_at(path)
        with suppress(FileNotFoundError, NotADirectoryError):
            return gunzip_bytes(self._bytes_at(path + GZIP))
        return None

    def _bytes_at(self, path: str) -> bytes:
        with open(self._resolve(path), "rb", buffering=0) as file:
            return file.read()

    def _versions(self, series: str) -> dict[str, int]:
        """Return the version of each file in a series, by path. The folder's listing makes up for a lost catalog."""
        folder, _, name = series.rpartition("/")
        with self._lock:
            if folder not in self._first_seen:
                place = self._resolve(folder)
                self._first_seen[folder] = sorted(os.listdir(place)) if os.path.isdir(place) else []
            names = self._first_seen[folder]
            near = names[bisect_left(names, f"{name}_v") : bisect_left(names, f"{name}_w")]
            found = (CONTENT_PATH.match(f"{folder}/{each}") for each in near)
            listed = {each[0]: int(each[3]) for each in found if each and each[2] == name}
            return listed | self._catalog.of_series(series).versions

    def _resolve(self, path: str) -> str:
        """Return where a path leads, which must be in the store. Only one that has a link on its way is followed."""
        if os.name != "nt" and (found := _PLAIN_PATH.fullmatch(path)):  # A junction is no link to `islink`.
            way = (".saga", CONTENT_FOLDER, found[1], path)
            if not any(os.path.islink(f"{self.project_dir}/{step}") for step in way):
                return f"{self.project_dir}/{path}"
        resolved = os.path.realpath(f"{self.project_dir}/{path}")
        if path.startswith("/") or not resolved.startswith(f"{self._root}{os.sep}"):
            raise InputError(f"{path!r} leads out of the content store, so it was not opened.")
        return resolved


def json_bytes(data: Any) -> bytes:
    """Serialize data as `save_json` stores it."""
    return orjson.dumps(data, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS)


def _series(content_type: str, identifier: str) -> str:
    return f"{CONTENT_FOLDER}/{_file_name(content_type)}/{_file_name(identifier)}"


def _stem(content_type: str, identifier: str, version: int) -> str:
    if type(version) is not int or not 1 <= version < 10**18:
        raise InputError(f"A version is a whole number from 1 up, and {version!r} is not.")
    return f"{_series(content_type, identifier)}_v{version}"


def _file_name(name: str) -> str:
    """Percent-encode all but `a-z0-9_-`. Capitals too, since many disks take "A" and "a" for one name."""
    encoded = _UNSAFE.sub(lambda unsafe: "".join(f"%{byte:02x}" for byte in unsafe[0].encode()), name)
    if not 0 < len(encoded) <= _MAX_NAME:
        raise InputError(f"A content type or identifier must take from 1 to {_MAX_NAME} characters as a file name.")
    return encoded


def _restore_advice() -> str:
    return (
        advice("Run `saga verify --repair`, which restores", "Repair, under Book in Backups, restores")
        + " what it can and lists the rest."
    )
