"""Start, follow and stop the workspace's runs.

Each is a process of its own, so it outlives the tab and can be ended at any moment.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from core.errors import OtherBookError, StoppedError
from core.web.run_state import WORKER_EVENTS, Run, RunEnded, RunResult, RunTracker
from core.web.schemas import ResponseBody
from core.web.tasks import Task
from core.web.worker_process import start_worker

_LONGEST_WAIT = 1.0


class RunSnapshot(ResponseBody):
    """The latest run at one moment. `tick` changes whenever `run` does."""

    tick: int
    run: Run | None


class RunManager:
    """Runs one worker process at a time for a book, and keeps the state of the latest."""

    def __init__(self, root: Path, *, automatic: bool = False) -> None:
        self._root = root
        self._is_automatic = automatic
        self._changed = threading.Condition()
        self._tick = 0
        self._tracker: RunTracker | None = None
        self._process: BaseProcess | None = None
        self._stopping = False
        self._is_retired = False

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def watch(self, seen: int | None = None) -> RunSnapshot:
        """Return the latest run. If `seen` is still the tick, first wait a moment for the next."""
        with self._changed:
            self._changed.wait_for(lambda: self._tick != seen, _LONGEST_WAIT)
            return RunSnapshot(tick=self._tick, run=self._tracker.run.model_copy(deep=True) if self._tracker else None)

    def start(self, task: Task) -> RunSnapshot:
        """Start a worker on the task. A resumed run keeps the preview of the one before it."""
        with self._changed:
            if self._is_retired:
                raise OtherBookError
            if self._process:
                raise StoppedError("A run is already working on this book. Wait for it to end, or stop it.")
            process, events = start_worker(self._root, task, automatic=self._is_automatic)
            self._process = process
            self._tick += 1
            last = self._tracker if task.command in ("resume", "finish_chapter") else None
            preview = last.run.model_dump(include={"chapter", "scene", "passages"}) if last else {}
            self._tracker = RunTracker(Run(id=self._tick, task=task, state="running", **preview))
            self._stopping = False
            threading.Thread(target=self._follow, args=(process, events, self._tracker), daemon=True).start()
            return self.watch()

    def stop(self) -> RunSnapshot:
        """Kill the worker. Every step is safe against a sudden end, so no request in flight is waited for."""
        with self._changed:
            if process := self._process:
                self._stopping = True
                process.kill()
                self._changed.wait_for(lambda: self._process is not process)
            return self.watch()

    @contextmanager
    def retiring(self) -> Iterator[None]:
        """Start no run from now on. It is refused during one."""
        with self._changed:
            if self._process:
                raise StoppedError("The model is working on this book. Wait for it to end, or stop it, and try again.")
            yield
            self._is_retired = True

    def mark_last_chapter(self) -> RunSnapshot:
        """Note that the run has been told to end after the chapter in hand, for every page that watches it."""
        with self._changed:
            if self._process and self._tracker:
                self._tracker.run.is_last_chapter = True
                self._announce()
            return self.watch()

    def _follow(self, process: BaseProcess, events: Connection, tracker: RunTracker) -> None:
        result = None
        with events, suppress(EOFError, OSError):  # The worker has ended, perhaps as it wrote.
            while True:
                if not (message := events.recv_bytes()):  # The worker is making sure that this server is still there.
                    continue
                event = WORKER_EVENTS.validate_json(message)
                if isinstance(event, RunEnded):
                    result = event.result
                    continue
                with self._changed:
                    tracker.apply(event)
                    self._announce()
        process.join()
        with self._changed:
            # Only now that the process is gone is the book free for the next run.
            tracker.finish(result or self._result_if_killed())
            self._process = None
            self._announce()

    def _result_if_killed(self) -> RunResult:
        if self._stopping:
            return RunResult(state="stopped", message="Stopped. Finished steps are kept.")
        message = (
            "The run ended unexpectedly, and finished steps are kept. “Resume”, or starting it again, "
            "goes on from there."
        )
        return RunResult(state="failed", message=message)

    def _announce(self) -> None:
        self._tick += 1
        self._changed.notify_all()
