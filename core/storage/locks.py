"""File locks that keep two processes from changing a book at once.

The operating system frees a lock when its process ends, so a crash leaves none behind.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from core.errors import StoppedError
from core.storage.format_version import require_known_format
from core.storage.read_only import require_writable

_RUN_BUSY = "Another SAGA run is already working on this book."
_SECONDS_TO_GIVE_WAY = 30
_SECONDS_BETWEEN_LOOKS = 0.05


@contextmanager
def lock_book(root: Path) -> Iterator[None]:
    """Lock the book for one run. Raises StoppedError at once if another run has it, unless that one gives way."""
    with ExitStack() as held:
        try:
            held.enter_context(_acquire(root, "run", _RUN_BUSY))
        except StoppedError:
            if not _is_held(root, "background"):
                held.enter_context(_acquire(root, "run", _RUN_BUSY))  # Background work may have ended just now.
            else:
                with _acquire(root, "wanted", _RUN_BUSY, _SECONDS_TO_GIVE_WAY):
                    held.enter_context(_acquire(root, "run", _RUN_BUSY, _SECONDS_TO_GIVE_WAY))
        yield


@contextmanager
def lock_book_until_wanted(root: Path, give_way: Callable[[], None]) -> Iterator[None]:
    """Lock the book once it is free. `give_way` is called from another thread when any other work wants it."""
    ended = threading.Event()

    def watch() -> None:
        while not ended.wait(_SECONDS_BETWEEN_LOOKS):
            if _is_held(root, "wanted"):
                give_way()

    while not (held := _try_background(root)):
        time.sleep(1)
    with held:
        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            ended.set()


def _try_background(root: Path) -> ExitStack | None:
    with ExitStack() as held, suppress(StoppedError):
        for name in ("background", "run"):
            held.enter_context(_acquire(root, name, ""))
        return held.pop_all()
    return None


def lock_maintenance(root: Path) -> AbstractContextManager[None]:
    """Lock the book for a backup, clean-up or repair. Raises StoppedError at once if one is running.

    A backup may go on beside a run, but not beside the other two, which move files.
    """
    return _acquire(root, "upkeep", "A backup, clean-up or repair of this book is running.")


def is_run_going(root: Path) -> bool:
    """Whether a run has the book, other than background work that gives way."""
    return _is_held(root, "run") and not _is_held(root, "background")


def _is_held(root: Path, name: str) -> bool:
    try:
        with FileLock(root / f".saga/{name}.lock", blocking=False):
            return False
    except Timeout:
        return True


@contextmanager
def _acquire(root: Path, name: str, busy: str, seconds: float = 0) -> Iterator[None]:
    require_known_format(root)
    require_writable(root)
    lock = FileLock(root / f".saga/{name}.lock")
    try:
        lock.acquire(timeout=seconds)
    except Timeout:
        raise StoppedError(f"{busy} Wait for it to end, or stop it with Ctrl-C.") from None
    try:
        yield
    finally:
        lock.release()
