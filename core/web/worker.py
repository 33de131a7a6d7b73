"""Perform one run, in a process of its own, and send its events to the server as JSON."""

import gc
import os
import signal
import threading
import time
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path

from core.advice import speaking_of_the_page
from core.errors import SagaError, StoppedError
from core.estimate import Estimate
from core.operations import retcon, revise_all, rewrite, write
from core.operations.automatic_reading import read_automatically
from core.operations.coverage import coverage
from core.operations.deep_check import deep_check
from core.operations.goals import current_pause
from core.operations.open_book import open_book
from core.operations.read_timeline import read_timeline
from core.operations.revise_all import require_proposed
from core.operations.sync import sync
from core.operations.system_errors import explained
from core.progress import LogMessage, Progress, ProseArrived
from core.project import Project
from core.text.printable import printable
from core.web import run_results, tasks
from core.web.run_state import WORKER_EVENTS, RunEnded, RunEstimate, RunResult, WorkerEvent

_HEARTBEAT_SECONDS = 0.25


class _NeedsConsentError(Exception):
    def __init__(self, estimate: Estimate) -> None:
        self.estimate = estimate


class _SweepConsent:
    """Refuses a long paid sweep unless the task agreed to it, and keeps its estimate for the page to ask.

    Nobody can be asked in mid-run.
    """

    def __init__(self, task: tasks.Task) -> None:
        self._agreed = task.agreed if isinstance(task, tasks.SyncTask) else getattr(task, "edits_agreed", False)
        self.refused: Estimate | None = None

    def __call__(self, estimate: Estimate) -> bool:
        self.refused = None if self._agreed else estimate
        return self._agreed


class PipeProgress(Progress):
    """Sends each event to the server, as JSON."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._lock = threading.Lock()

    def emit(self, event: WorkerEvent) -> None:
        if isinstance(event, LogMessage | ProseArrived):
            event = replace(event, text=printable(event.text))
        self._send(WORKER_EVENTS.dump_json(event))

    def end_with_the_server(self) -> None:
        """Send empty messages, to exit once the server is gone: a run that nobody can stop must not go on spending."""
        while True:
            time.sleep(_HEARTBEAT_SECONDS)
            self._send(b"")

    def _send(self, message: bytes) -> None:
        try:
            with self._lock:
                self._pipe.send_bytes(message)
        except OSError:
            os._exit(StoppedError.exit_code)


def work(root: Path, task: tasks.Task, is_automatic: bool, pipe: Connection) -> None:
    """Perform the task, or else the automatic reading, and send its result as the last event."""
    gc.set_threshold(50_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this process.
    progress = PipeProgress(pipe)
    os.dup2(2, 1)  # What a library prints must not mix with what `saga serve --json` does.
    threading.Thread(target=progress.end_with_the_server, daemon=True).start()
    try:
        with speaking_of_the_page(), explained(), open_book(root) as project:
            for notice in project.notices:
                progress.notice(notice)
            result = _read_unasked(project, progress) if is_automatic else _run(task, project, progress)
    except _NeedsConsentError as error:
        result = RunResult(state="asking", estimate=RunEstimate.model_validate(error.estimate))
    except SagaError as error:
        result = RunResult(state="failed", message=printable(str(error)))
    progress.emit(RunEnded(result))
    os._exit(0)  # The book is closed, and unloading the libraries would only keep the author waiting.


def _read_unasked(project: Project, progress: PipeProgress) -> RunResult:
    def give_way() -> None:
        progress.emit(RunEnded(RunResult(state="stopped")))
        os._exit(0)

    read_automatically(project, progress, give_way)
    return RunResult()


def _run(task: tasks.Task, project: Project, progress: Progress) -> RunResult:
    consent = _SweepConsent(task)
    result = _perform(task, project, progress, consent)
    result.sweep_owed = coverage(project).sweep_owed
    if consent.refused and (result.sweep_owed or isinstance(task, tasks.SyncTask)):
        # Only a sync may be sent again: any other task has done its work, and would do it twice.
        result.state = "asking" if isinstance(task, tasks.SyncTask) else "done"
        result.estimate = RunEstimate.model_validate(consent.refused)
    if isinstance(task, tasks.WriteTask | tasks.ResumeTask | tasks.FinishChapterTask) and current_pause(project):
        result.state, result.message = "paused", "Paused, for your approval."
    return result


def _perform(task: tasks.Task, project: Project, progress: Progress, consent: _SweepConsent) -> RunResult:
    def confirm(estimate: Estimate) -> bool:
        if estimate.needs_consent and not getattr(task, "agreed", False):
            raise _NeedsConsentError(estimate)
        return True

    match task:
        case tasks.PlanTask():
            return run_results.from_outcome(write.plan(project, progress, confirm), "Nothing was left to plan.")
        case tasks.WriteTask():
            outcome = write.write(project, progress, task.count, confirm, task.pause_at, consent)
            return run_results.from_outcome(outcome, "Every chapter is written. To go on, add some to the outline.")
        case tasks.ResumeTask():
            outcome = write.resume(project, progress, confirm, consent)
            return run_results.from_outcome(outcome, "There was nothing to resume.")
        case tasks.FinishChapterTask():
            outcome = write.finish_chapter(project, progress, confirm, consent)
            return run_results.from_outcome(outcome, "Every chapter is written.")
        case tasks.ReviseTask():
            return run_results.from_outcome(rewrite.revise(project, progress, task.chapter, task.findings, consent))
        case tasks.RewriteTask():
            request = rewrite.Rewrite(**task.model_dump(exclude={"command", "agreed"}))
            return run_results.from_outcome(rewrite.rewrite(project, progress, request, consent, confirm))
        case tasks.SyncTask():
            return run_results.from_sync(sync(project, progress, consent=consent))
        case tasks.CheckTask():
            read = deep_check(project, progress, task.chapter, thorough=task.thorough, confirm=confirm, consent=consent)
            return run_results.from_deep_check(read, coverage(project, task.chapter))
        case tasks.TimelineTask():
            return run_results.from_timeline(read_timeline(project, progress, confirm))
        case tasks.MendTask():
            report = revise_all.propose(
                project,
                progress,
                task.swap,
                task.skip,
                confirm,
                consent,
                finding_ids=task.findings,
                phrases_of=task.phrases_of,
            )
            return run_results.from_proposed_mend(report)
        case tasks.RetconTask():
            return run_results.from_proposed_retcon(retcon.propose(project, progress, task.text, confirm))
        case tasks.ApplyMendTask():
            require_proposed(project, task.id)
            return run_results.from_applied_mend(revise_all.apply(project, progress, consent))
