"""One run at a time holds a book."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from core.errors import StoppedError
from core.storage.format_version import require_known_format


def lock_book(root: Path) -> AbstractContextManager[None]:
    """The operating system frees the lock when its process ends, so a crash leaves none behind."""
    return _hold(root, "run", "Another SAGA run is already working on this book.")


def lock_maintenance(root: Path) -> AbstractContextManager[None]:
    """Keeps clean-up and repair, which move files, apart from a backup, which may go on beside a run."""
    return _hold(root, "upkeep", "A backup, clean-up or repair of this book is under way.")


@contextmanager
def _hold(root: Path, name: str, busy: str) -> Iterator[None]:
    require_known_format(root)
    lock = FileLock(root / f".saga/{name}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise StoppedError(f"{busy} Wait for it to end, or stop it with Ctrl-C.") from None
    try:
        yield
    finally:
        lock.release()
