"""File locks that keep two processes from changing a book at once.

The operating system frees a lock when its process ends, so a crash leaves none behind.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from core.errors import StoppedError
from core.storage.format_version import require_known_format
from core.storage.read_only import require_writable


def lock_book(root: Path) -> AbstractContextManager[None]:
    """Lock the book for one run. Raises StoppedError at once if another run has it."""
    return _acquire(root, "run", "Another SAGA run is already working on this book.")


def lock_maintenance(root: Path) -> AbstractContextManager[None]:
    """Lock the book for a backup, clean-up or repair. Raises StoppedError at once if one is running.

    A backup may go on beside a run, but not beside the other two, which move files.
    """
    return _acquire(root, "upkeep", "A backup, clean-up or repair of this book is running.")


@contextmanager
def _acquire(root: Path, name: str, busy: str) -> Iterator[None]:
    require_known_format(root)
    require_writable(root)
    lock = FileLock(root / f".saga/{name}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise StoppedError(f"{busy} Wait for it to end, or stop it with Ctrl-C.") from None
    try:
        yield
    finally:
        lock.release()
