"""Stores a backup's blobs in a folder, and opens the folder or S3 address that the user named."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from core.advice import advice
from core.errors import InputError
from core.storage.files import write_atomically
from core.storage.links import require_no_link_out

_UNFINISHED = re.compile(r"\.[0-9a-f]{16}\.tmp")


class BackupTarget(Protocol):
    """Where a backup is kept: a store of named blobs, each of which appears whole or not at all."""

    name: str
    address: str
    """The place as the user named it, before any link was followed."""

    def keys_in(self, folder: str) -> Iterator[str]:
        """Yield every key below a folder, which is empty or ends in a slash."""

    def get(self, key: str, limit: int) -> bytes | None:
        """Read at most `limit` bytes of a blob. Returns None if there is no such blob."""

    def put(self, key: str, data: bytes) -> None:
        """Store a blob. It is durable once this returns."""


class FolderTarget:
    """A backup target on a local or mounted disk."""

    def __init__(self, path: Path) -> None:
        self.path = full_path(path)
        self.name = str(self.path)
        self.address = os.path.abspath(os.path.expanduser(path))  # noqa: PTH100, PTH111
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file. A backup is a folder, or s3://bucket/prefix.")

    def keys_in(self, folder: str) -> Iterator[str]:
        for parent, _, names in os.walk(self.path / folder):
            start = Path(parent).relative_to(self.path)
            yield from ((start / name).as_posix() for name in names if not _UNFINISHED.fullmatch(name))

    def get(self, key: str, limit: int) -> bytes | None:
        if not (path := self._file(key)).is_file():
            return None
        with path.open("rb") as file:
            return file.read(min(limit, os.fstat(file.fileno()).st_size))

    def put(self, key: str, data: bytes) -> None:
        write_atomically(self._file(key), data)

    def _file(self, key: str) -> Path:
        """Return a blob's path. A backup may come from a stranger too, so no link may lead out of it."""
        if not Path(os.path.realpath(path := self.path / key)).is_relative_to(self.path):
            raise InputError(f"{path} leads out of the backup through a link. Put the real files in its place.")
        return path


def full_path(path: Path) -> Path:
    """Expand `~` and resolve links. Path's own methods raise RuntimeError for an unknown `~user` or a loop of links."""
    expanded = Path(os.path.expanduser(path))  # noqa: PTH111
    require_no_link_out(expanded)
    return Path(os.path.realpath(expanded))


def open_target(name: str, endpoint: str | None = None) -> BackupTarget:
    """Open a folder, a zip of one, or `s3://bucket/prefix`. Raises InputError for any other address."""
    if name.startswith("s3://"):
        from core.maintenance.backup.s3 import S3Target  # boto3 is slow to import.

        return S3Target(name, endpoint)
    if not name or re.match(r"[A-Za-z][A-Za-z0-9+.-]+:/", name):
        raise InputError(f"SAGA cannot keep a backup at {name!r}. Name a folder, or s3://bucket/prefix.")
    if endpoint:
        raise InputError(
            advice("--endpoint is", "An endpoint is")
            + f" for s3://bucket/prefix, and {name} is a folder. Leave it out."
        )
    if name.lower().endswith(".zip") and (file := full_path(Path(name))).is_file():
        from core.maintenance.backup.zip_target import ZipTarget

        return ZipTarget.read(file)
    return FolderTarget(Path(name))
