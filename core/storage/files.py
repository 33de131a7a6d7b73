"""Atomic and durable file writes, and size-limited reads of the author's files."""

import hashlib
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from core.advice import advice
from core.errors import InputError
from core.storage.links import require_no_link_out
from core.text.decoding import SAVE_AS_UTF8, decode_any, decode_unicode

MAX_TEXT_BYTES = 8 * 1024 * 1024
_REPLACE_TRIES = 40
_FIRST_READ = 64 * 1024


def checksum(data: bytes) -> str:
    """Return the SHA-256 in hex."""
    return hashlib.sha256(data).hexdigest()


def write_atomically(path: Path, data: bytes) -> None:
    """Write or replace a file so that a power cut leaves either the old bytes or the new. It keeps its mode."""
    with staged_file(path.parent, data, file_mode(path)) as temporary:
        replace_file(temporary, path)
    sync_folder(path.parent)


def replace_file(source: Path, target: Path) -> None:
    """Rename `source` over `target`.

    Windows refuses while any program has either open, as a virus scanner or another SAGA command does for a moment.
    """
    for _ in range(_REPLACE_TRIES if os.name == "nt" else 0):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.05)
    source.replace(target)


def file_mode(path: Path) -> int | None:
    """Return a file's permissions, or None if there is no file."""
    try:
        return path.stat().st_mode & 0o777
    except FileNotFoundError:
        return None


def write_new(path: Path, data: bytes, mode: int | None = None) -> None:
    """Create a file and flush its bytes. Its name is durable only once its folder is flushed too."""
    with open(path, "xb", opener=partial(os.open, mode=0o666 if mode is None else mode)) as file:
        if mode is not None:
            with suppress(OSError):  # Some disks keep no permissions.
                path.chmod(mode)  # The umask may have narrowed it.
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def append_durably(path: Path, offset: int, data: bytes) -> None:
    """Write `data` at `offset` and flush it. What lay past `offset` is dropped, such as a half line left by a crash."""
    with path.open("ab") as file:
        file.truncate(offset)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def file_size(path: Path) -> int:
    """Return the size in bytes, or 0 if there is no file."""
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


@contextmanager
def staged_file(folder: Path, data: bytes, mode: int | None = None) -> Iterator[Path]:
    """Write `data` durably to a hidden file in `folder`, and yield its path. It is removed unless it is renamed."""
    make_folder(folder)
    temporary = folder / f".{secrets.token_hex(8)}.tmp"
    try:
        write_new(temporary, data, mode)
        yield temporary
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def staged_link(source: Path, folder: Path) -> Iterator[Path | None]:
    """Like `staged_file`, but make a hard link to `source`. Yields None if that is gone, or the disk has no links."""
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
    """Create a folder and its missing parents, durably."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    """Flush a folder, so that the names in it survive a power cut."""
    if os.name == "nt":  # Windows cannot open a folder to flush it.
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def read_user_bytes(path: Path, limit: int) -> bytes:
    """Read a file that the author named. Raises InputError if it is unreadable or larger than `limit` bytes."""
    require_no_link_out(path)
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
    """Read one of the book's own files, with plain line ends. Only UTF-8, or UTF-16 with a byte-order mark, is read."""
    data = read_user_bytes(path, limit)
    try:
        return decode_unicode(data)
    except ValueError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{path} is not text in UTF-8 (see line {line}). {SAVE_AS_UTF8}"
            + advice(
                " Or name the encoding that it has: `saga sync --encoding NAME`, such as windows-1252, "
                "windows-1250 or macintosh."
            )
        ) from error


def readable_user_text(path: Path) -> str | None:
    """Like `read_user_text`, but give None for a file that is missing or cannot be read."""
    with suppress(InputError):
        return read_user_text(path)
    return None


def require_encoding(name: str) -> None:
    """Raise InputError unless this is the name of a text encoding."""
    try:
        "\n".encode(name)
    except (LookupError, ValueError) as error:
        raise InputError(
            f"{name!r} is not an encoding. Name one such as windows-1250, shift_jis or macintosh."
        ) from error


def read_outside_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """Read a file from outside the book, such as notes, in whatever encoding it has, with plain line ends."""
    data = read_user_bytes(path, limit)
    try:
        return decode_any(data).text
    except ValueError as error:
        raise InputError(f"{path} is not text in an encoding that SAGA reads. {SAVE_AS_UTF8}") from error
