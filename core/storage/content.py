"""The content store: versioned files that are never rewritten, and checksummed pointers to them."""

import os
import re
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import orjson
from filelock import FileLock
from typing_extensions import TypedDict

from core.errors import ContentIntegrityError, InputError, MissingContentError, VersionConflictError
from core.storage.files import checksum, staged, sync_folder

CONTENT_FOLDER = ".saga/content"
_EXTENSIONS = ("txt", "json", "bin")
_UNSAFE = re.compile(r"[^a-z0-9_-]")
_MAX_NAME = 200
_LISTED = re.compile(r"([0-9a-f]{64})  (\.saga/content/[^/\s]+/[^/\s]+\.(?:txt|json|bin))$", re.MULTILINE)
_RESTORE = "Put it back from a backup or from git. `saga verify` lists all damage."


class ContentRef(TypedDict):
    """A pointer to one stored version. `path` is relative to the book, and `checksum` is SHA-256 in hex."""

    path: str
    content_type: str
    version: int
    size_bytes: int
    checksum: str


class ContentManager:
    """Saves and loads `.saga/content/<type>/<identifier>_v<n>.<ext>`, safely across threads and processes.

    A save without a version takes the next one, unless the latest already holds the same bytes. Saving the same
    bytes to a version again does nothing, and other bytes raise VersionConflictError. A load raises
    FileNotFoundError for a missing file and ContentIntegrityError for changed bytes.
    """

    def __init__(self, project_dir: str | os.PathLike[str]) -> None:
        self.project_dir = Path(project_dir).resolve()
        self._root = (self.project_dir / CONTENT_FOLDER).resolve()
        self._checksums = self.project_dir / ".saga/checksums.txt"
        self._turn = threading.Lock()
        self._process_turn = FileLock(self.project_dir / ".saga/content.lock", thread_local=False)

    def save_text(self, text: str, content_type: str, identifier: str, version: int | None = None) -> ContentRef:
        return self._save(text.encode(), content_type, identifier, version, "txt")

    def save_json(self, data: Any, content_type: str, identifier: str, version: int | None = None) -> ContentRef:
        options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS
        return self._save(orjson.dumps(data, option=options), content_type, identifier, version, "json")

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
        return self._inside(ref["path"]).is_file()

    def get_latest_version(self, content_type: str, identifier: str) -> int:
        """The highest version saved, or 0."""
        folder = self._inside(f"{CONTENT_FOLDER}/{_file_name(content_type)}")
        prefix = f"{_file_name(identifier)}_v"
        names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208 - names alone are much cheaper
        endings = (name.removeprefix(prefix).partition(".") for name in names if name.startswith(prefix))
        return max((int(number) for number, _, ext in endings if number.isdecimal() and ext in _EXTENSIONS), default=0)

    def read(self, path: str, expected_checksum: str) -> bytes:
        try:
            data = self._inside(path).read_bytes()
        except FileNotFoundError:
            raise MissingContentError(f"{path} is missing. {_RESTORE}") from None
        if checksum(data) != expected_checksum:
            raise ContentIntegrityError(f"{path} has changed since it was saved: its checksum differs. {_RESTORE}")
        return data

    def locate(self, content_type: str, identifier: str, version: int) -> Path | None:
        """The file of a version, if there is one."""
        stem = self._inside(_stem(content_type, identifier, version))
        return next((path for ext in _EXTENSIONS if (path := stem.with_suffix(f".{ext}")).exists()), None)

    def listed(self) -> dict[str, str]:
        """The checksum of every file that was saved, by path."""
        text = self._checksums.read_text(errors="replace") if self._checksums.exists() else ""
        return {path: digest for digest, path in _LISTED.findall(text)}

    def _save(self, data: bytes, content_type: str, identifier: str, version: int | None, ext: str) -> ContentRef:
        """Only the naming of the file takes turns. Waiting for the disk, before and after, does not."""
        folder = self._inside(_stem(content_type, identifier, 1 if version is None else version)).parent
        digest = checksum(data)
        with staged(folder, data) as temporary, self._turn, self._process_turn:
            latest = self.get_latest_version(content_type, identifier) if version is None else version
            number, taken = latest or 1, latest and self.locate(content_type, identifier, latest)
            if taken and (taken.suffix != f".{ext}" or taken.read_bytes() != data):
                if version:
                    raise VersionConflictError(
                        f"{taken.name} already holds other content. Leave the version out to take the next one."
                    )
                number, taken = number + 1, None
            path = f"{_stem(content_type, identifier, number)}.{ext}"
            if not taken:
                temporary.replace(folder / path.rpartition("/")[2])
        sync_folder(folder)
        if not taken:
            with self._checksums.open("ab") as checksums:
                checksums.write(f"{digest}  {path}\n".encode())
        return ContentRef(path=path, content_type=content_type, version=number, size_bytes=len(data), checksum=digest)

    def _inside(self, path: str) -> Path:
        resolved = os.path.realpath(f"{self.project_dir}/{path}")  # Path.resolve takes twice as long.
        if path.startswith("/") or not resolved.startswith(f"{self._root}{os.sep}"):
            raise InputError(f"{path!r} leads out of the content store, so it was not opened.")
        return Path(resolved)


def _stem(content_type: str, identifier: str, version: int) -> str:
    if type(version) is not int or version < 1:
        raise InputError(f"A version is a whole number from 1 up, and {version!r} is not.")
    return f"{CONTENT_FOLDER}/{_file_name(content_type)}/{_file_name(identifier)}_v{version}"


def _file_name(name: str) -> str:
    """Percent-encode all but `a-z0-9_-`. Capitals too, since many disks take "A" and "a" for one name."""
    encoded = _UNSAFE.sub(lambda unsafe: "".join(f"%{byte:02x}" for byte in unsafe[0].encode()), name)
    if not 0 < len(encoded) <= _MAX_NAME:
        raise InputError(f"A content type or identifier must take from 1 to {_MAX_NAME} characters as a file name.")
    return encoded
