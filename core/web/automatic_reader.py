"""Start the automatic reading, beside the author's own runs and never in their way."""

import threading
import time
from pathlib import Path

from core.web.run_processes import RunManager
from core.web.run_state import Run
from core.web.tasks import CheckTask

_SECONDS_BETWEEN_TRIES = 30 * 60


class AutomaticReader:
    """Runs one automatic reading at a time, however many tabs ask for it.

    Work that ended by itself, even in failure, is not tried again for a while. Work that gave way is.
    """

    def __init__(self, root: Path) -> None:
        self._runs = RunManager(root, automatic=True)
        self._lock = threading.Lock()
        self._tried: tuple[object, float] = (None, 0.0)

    @property
    def run(self) -> Run | None:
        return self._runs.watch().run

    def would_start(self, work: object) -> bool:
        """Tell whether `start` would start on this work, which is any value that stands for it."""
        run, (tried, at) = self.run, self._tried
        if run is None or run.state == "stopped":
            return True
        return run.state != "running" and (work != tried or time.monotonic() - at > _SECONDS_BETWEEN_TRIES)

    def start(self, work: object) -> None:
        with self._lock:
            if self.would_start(work):
                self._tried = work, time.monotonic()
                self._runs.start(CheckTask(command="check"))

    def stop(self) -> None:
        """Stop it, and let the next try come at once."""
        self._runs.stop()
        self._tried = None, 0.0
