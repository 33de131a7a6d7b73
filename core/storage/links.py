"""Keeps a book inside its folder. A book may come from a stranger, and a link in it could lead anywhere.

`require_contained` checks all of a book's own files before any is opened, so the code that uses them needs no checks.
`require_no_link_out` checks a path that the user named, which may pass through a book.
"""

import os
import stat
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from core.errors import InputError
from core.storage.refs import CONTENT_FOLDER
from core.text.printable import printable

_STORE = ".saga"
_OWN = (_STORE, "saga.toml", "story", "chapters")
_SETTLED_NS = 2 * 10**9
"""Some disks keep times no finer than this."""


def require_contained(root: Path, *, again: bool = False) -> None:
    """Raise InputError if any of a book's own files is a link out of it, or is a pipe, a socket or a device.

    Hidden files among the author's are never opened, and are not checked: some editors keep their locks as links.

    Checking an open book `again` leaves out the files of the content store, which are most of a long book. The store
    follows no link out of itself, whenever that was made.
    """
    book = Path(os.path.realpath(root))
    waiting, seen = [book / name for name in _OWN], set()
    while waiting:
        path = waiting.pop()
        with suppress(FileNotFoundError, NotADirectoryError):  # Another command may be moving its temporary files.
            real = _place_in_book(book, path)
            status = real.lstat()
            if stat.S_ISDIR(status.st_mode) and real not in seen:
                seen.add(real)
                if again and real.parent == book / CONTENT_FOLDER:
                    continue
                in_store = real.is_relative_to(book / _STORE)
                waiting += [real / name for name in _listing(real, status) if in_store or not name.startswith(".")]
            elif not (stat.S_ISDIR(status.st_mode) or stat.S_ISREG(status.st_mode)):
                raise InputError(
                    f"{printable(str(path))} is not an ordinary file or folder, so the book was not opened. "
                    "Remove it, or put an ordinary file in its place."
                )


def require_no_link_out(path: Path) -> None:
    """Raise InputError if `path` passes through a link that is in a book and leads out of it."""
    if os.path.realpath(path) == str(path.absolute()):
        return
    place = Path(path.absolute().anchor)
    for name in path.absolute().parts[1:]:
        step = Path(os.path.normpath(place / name))
        if (real := Path(os.path.realpath(step))) != step and (book := enclosing_book(place)):
            _place_in_book(book, step)
        place = real


def enclosing_book(folder: Path) -> Path | None:
    """Return the folder of the book that this folder is, or is in."""
    real = Path(os.path.realpath(folder))
    marks = (_STORE, "saga.toml")
    return next((each for each in (real, *real.parents) if any(os.path.lexists(each / mark) for mark in marks)), None)


def _place_in_book(book: Path, path: Path) -> Path:
    """Follow `path` if it is a link, or raise InputError if it may not be followed.

    A link may lead only from one of the author's files to another. Hidden ones, such as `.git` and `.env`, hold keys.
    """
    real = Path(os.path.realpath(path))
    if real == path:
        return path
    is_inside = real.is_relative_to(book)
    if is_inside and not any(part.startswith(".") for end in (path, real) for part in end.relative_to(book).parts):
        return real
    where = "to or from a hidden file" if is_inside else "out of the book"
    raise InputError(
        f"{printable(str(path))} is a link {where}, and SAGA follows no such link. It leads to {printable(str(real))}. "
        "Nothing was changed. Remove the link, or put a copy in its place if you trust what it leads to."
    )


def _listing(folder: Path, status: os.stat_result) -> tuple[str, ...]:
    """List all in a folder but its ordinary files. The workspace asks at each request, so the answer is kept."""
    stamp = (status.st_ino, status.st_mtime_ns, status.st_ctime_ns)
    return (_list_folder if is_settled(status) else _list_folder.__wrapped__)(folder, stamp)


@lru_cache(maxsize=512)
def _list_folder(folder: Path, _stamp: object) -> tuple[str, ...]:
    with os.scandir(folder) as entries:
        return tuple(entry.name for entry in entries if not entry.is_file(follow_symlinks=False))


def is_settled(status: os.stat_result) -> bool:
    """Whether a file or folder is old enough that its next change will show in its times."""
    return time.time_ns() - changed_at_ns(status) > _SETTLED_NS


def changed_at_ns(status: os.stat_result) -> int:
    """Return when a file last changed. On Windows, `st_ctime` is when it was made."""
    return max(status.st_ctime_ns, status.st_mtime_ns) if os.name == "nt" else status.st_ctime_ns
