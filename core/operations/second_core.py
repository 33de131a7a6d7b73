"""Work that a forked process does while this one goes on. Threads would only take turns."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn, TypeVar

from core.story.chapter import Chapter

T = TypeVar("T")

_LEAST_CHARACTERS = 200_000
"""A shorter text is read in less time than a fork saves."""


@contextmanager
def meanwhile(work: Callable[[], T], chapters: Sequence[Chapter]) -> Iterator[Callable[[], T]]:
    """Gives a function, to be called once, that waits for the result of `work` on these chapters.

    `work` must touch no file or database. It is done in this process instead where a fork is unsafe or gains nothing,
    and if the other process fails, so that any error is raised here.
    """
    characters = sum(len(scene.text) for chapter in chapters for scene in chapter.scenes)
    if characters < _LEAST_CHARACTERS or not _may_fork():
        yield work
        return
    reading, writing = os.pipe()
    try:
        child = os.fork()
    except OSError:
        child = None
    if child == 0:
        os.close(reading)
        _send(work, writing)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:

        def result() -> T:
            try:
                value: T = pickle.loads(pipe.read())
            except (EOFError, pickle.UnpicklingError):
                return work()
            return value

        try:
            yield result
        finally:
            if child:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def _may_fork() -> bool:
    """A fork copies the locks that other threads hold, and macOS does not support one without an exec."""
    return sys.platform == "linux" and threading.active_count() == 1 and len(os.sched_getaffinity(0)) > 1


def _send(work: Callable[[], object], descriptor: int) -> NoReturn:
    try:
        with os.fdopen(descriptor, "wb") as pipe:
            pipe.write(pickle.dumps(work()))
    finally:
        os._exit(0)  # The parent's buffers, connections and exit handlers are not this process's to run.
