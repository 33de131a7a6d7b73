"""Files that are either whole or absent, whenever the power fails."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.errors import InputError
from core.text.decoding import decode

MAX_TEXT_BYTES = 8 * 1024 * 1024
_FIRST_READ = 64 * 1024


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def write_atomically(path: Path, data: bytes) -> None:
    with staged(path.parent, data) as temporary:
        temporary.replace(path)
    sync_folder(path.parent)


def write_new(path: Path, data: bytes) -> None:
    """Its bytes are durable on return. Its name is once its folder is flushed."""
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def staged(folder: Path, data: bytes) -> Iterator[Path]:
    """A hidden file in `folder` that holds `data` durably. It is removed unless it is renamed."""
    make_folder(folder)
    temporary = folder / f".{secrets.token_hex(8)}.tmp"
    try:
        write_new(temporary, data)
        yield temporary
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def linked(source: Path, folder: Path) -> Iterator[Path | None]:
    """Like `staged`, but a hard link to `source`. None if that is gone, or the disk has no links."""
    make_folder(folder)
    temporary = folder / f".{secrets.token_hex(8)}.tmp"
    try:
        os.link(source, temporary)
    except OSError:
        yield None
        return
    try:
        yield temporary
    finally:
        temporary.unlink(missing_ok=True)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    if os.name == "nt":  # Windows cannot open a folder to flush it.
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def read_user_bytes(path: Path, limit: int) -> bytes:
    """A file that the author named, refused at once if it is larger than `limit` bytes."""
    try:
        with path.open("rb") as file:
            # A read takes as much memory as it asks for, and most files are small.
            if len(data := file.read(min(limit, _FIRST_READ))) == min(limit, _FIRST_READ):
                data += file.read(limit + 1 - len(data))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit // 1024:,} KB. Make it smaller.")
    return data


def read_user_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """A text file as an author saved it, in any usual encoding, with plain line ends."""
    data = read_user_bytes(path, limit)
    try:
        return decode(data)
    except ValueError as error:
        raise InputError(
            f"{path} is not text in an encoding that SAGA reads. Save it as plain text in UTF-8."
        ) from error
