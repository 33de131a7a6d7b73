"""One run at a time holds a book."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from core.errors import StoppedError


@contextmanager
def hold_book(root: Path) -> Iterator[None]:
    """The operating system frees the lock when its process ends, so a crash leaves none behind."""
    lock = FileLock(root / ".saga/run.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise StoppedError(
            "Another SAGA run is already working on this book. Wait for it to end, or stop it with Ctrl-C."
        ) from None
    try:
        yield
    finally:
        lock.release()
