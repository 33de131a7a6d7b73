"""Run a backup, restore, check, repair or clean-up in a thread, so that it outlives the tab that asked for it."""

import logging
import shutil
import tempfile
import threading
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Literal

from core.errors import SagaError, StoppedError
from core.operations.system_errors import explained
from core.progress import LogMessage, Progress, ProgressEvent
from core.text.printable import printable
from core.web.schemas import ResponseBody

JobKind = Literal["backup", "download", "restore", "check", "repair", "free_space"]
_LONGEST_WAIT = 0.5


class BackupMade(ResponseBody):
    target: str
    snapshot: int
    encrypted: bool
    files: int
    size: int
    left_out: list[str]


class BookRestored(ResponseBody):
    path: str
    snapshot: int
    taken_at: str
    files: int


class DamagedFile(ResponseBody):
    path: str
    problem: str
    holds: str


class RepairedFile(ResponseBody):
    path: str
    action: str
    whole: bool


class BookChecked(ResponseBody):
    """As `saga verify` reports. After a repair, `problems` are those that remain."""

    ok: bool
    checked: int
    problems: list[DamagedFile]
    absent: list[str]
    unapplied: list[str]
    lost: list[str]
    written_off: int
    repaired: list[RepairedFile]
    set_aside: str | None


class SpaceFreed(ResponseBody):
    waiting: int
    in_git: int
    size_before: int
    size_after: int


class JobResult(ResponseBody):
    """What a job did. Only the key of its kind is set."""

    backup: BackupMade | None = None
    restored: BookRestored | None = None
    checked: BookChecked | None = None
    freed: SpaceFreed | None = None


class MaintenanceJob(JobResult):
    """A job, with the `step` that it has reached, or the `error` that ended it."""

    id: int
    kind: JobKind
    is_running: bool = True
    step: str = ""
    notices: list[str] = []
    error: str | None = None


class MaintenanceJobs(Progress):
    """Runs one job at a time, and keeps the state of the latest, and the backup files on their way in or out."""

    def __init__(self) -> None:
        self.latest: MaintenanceJob | None = None
        self._changed = threading.Condition()

    @property
    def is_repairing(self) -> bool:
        return bool(self.latest and self.latest.is_running and self.latest.kind == "repair")

    def require_idle(self) -> None:
        if self.latest and self.latest.is_running:
            raise StoppedError("A backup, check or repair is under way. Wait for it to end.")

    def start(self, kind: JobKind, work: Callable[[], JobResult]) -> MaintenanceJob:
        """Start the work, and wait a moment in case it is quick."""
        with self._changed:
            self.require_idle()
            self.latest = MaintenanceJob(id=self.latest.id + 1 if self.latest else 1, kind=kind)
            threading.Thread(target=self._run, args=(work,), daemon=True).start()
            return self.watch() or self.latest

    def watch(self) -> MaintenanceJob | None:
        """Return the latest job. If it is running, first wait a moment for it to end."""
        with self._changed:
            self._changed.wait_for(lambda: not (self.latest and self.latest.is_running), _LONGEST_WAIT)
            return self.latest

    def emit(self, event: ProgressEvent) -> None:
        if isinstance(event, LogMessage) and self.latest:
            text = self.shown(event.text)
            self._update({"notices": [*self.latest.notices, text]} if event.is_notice else {"step": text})

    def file(self, way: Literal["in", "out"], name: str, *, new: bool = False) -> Path:
        """Return where a backup file is held. A `new` one takes the place of the last that went that way."""
        folder = Path(self._files.name).resolve() / way
        if new:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        return folder / name

    def shown(self, message: str) -> str:
        """Word a message for the page, which knows an uploaded file by no path."""
        uploads = self.file("in", "").glob("*") if "_files" in vars(self) else ()
        for path in uploads:
            message = message.replace(str(path), "the backup file")
        return printable(message[:1].upper() + message[1:] if message.startswith("the ") else message)

    def close(self) -> None:
        if "_files" in vars(self):
            vars(self).pop("_files").cleanup()

    @cached_property
    def _files(self) -> tempfile.TemporaryDirectory[str]:
        return tempfile.TemporaryDirectory(ignore_cleanup_errors=True)

    def _run(self, work: Callable[[], JobResult]) -> None:
        try:
            with explained():
                outcome = dict(work())
        except SagaError as error:
            outcome = {"error": self.shown(str(error))}
        except Exception:
            logging.getLogger("uvicorn.error").exception("A maintenance job failed")
            outcome = {"error": "It ended unexpectedly, through a fault in SAGA. Check the book, and try again."}
        self._update(outcome | {"is_running": False})

    def _update(self, fields: dict[str, object]) -> None:
        with self._changed:
            self.latest = self.latest and self.latest.model_copy(update=fields)
            self._changed.notify_all()
