"""One run, as a process: `python -m core.web.worker DIR` reads a task from stdin, and prints events as JSON lines."""

import gc
import os
import signal
import sys
import threading
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

import orjson
from pydantic import TypeAdapter

from core.errors import SagaError, StoppedError
from core.operations import rewrite, write
from core.operations.estimate import Estimate
from core.operations.failures import explained
from core.operations.running import Outcome
from core.operations.sync import sync
from core.operations.watching import pulse
from core.progress import Progress
from core.project import Project, open_project
from core.text.printable import printable
from core.web import tasks


class _UnagreedError(Exception):
    def __init__(self, estimate: Estimate) -> None:
        self.estimate = estimate


class Reporter(Progress):
    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe
        self._lock = threading.Lock()

    def entered(self, node: str) -> None:
        self.send("entered", node)

    def step(self, text: str) -> None:
        self.send("step", printable(text))

    def prose(self, text: str) -> None:
        self.send("prose", printable(text))

    def notice(self, text: str) -> None:
        self.send("notice", printable(text))

    def send(self, kind: str, value: object) -> None:
        with self._lock:
            self._pipe.write(orjson.dumps([kind, value], option=orjson.OPT_APPEND_NEWLINE))
            self._pipe.flush()


def main() -> None:
    gc.set_threshold(50_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this process.
    reporter = Reporter(os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)  # What a library prints must not be taken for an event.
    task: tasks.Task = TypeAdapter(tasks.Task).validate_json(sys.stdin.buffer.readline())
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    try:
        with explained(), open_project(Path(sys.argv[1])) as project:
            ending = {"state": "done", **_perform(task, project, reporter)}
            if isinstance(task, tasks.Write | tasks.Resume) and pulse(project.root).paused:
                ending = {"state": "paused", "message": "Paused, for your approval."}
    except _UnagreedError as error:
        ending = {"state": "asking", "estimate": asdict(error.estimate)}
    except SagaError as error:
        ending = {"state": "failed", "message": printable(str(error))}
    reporter.send("ended", ending)
    os._exit(0)  # The book is closed, and unloading the libraries would only keep the author waiting.


def _end_with_the_server() -> None:
    """The server holds stdin open. A run that nobody could stop must not go on spending."""
    os.read(0, 1)
    os._exit(StoppedError.exit_code)


def _perform(task: tasks.Task, project: Project, progress: Progress) -> dict[str, Any]:
    def confirm(estimate: Estimate) -> bool:
        if estimate.needs_consent and not getattr(task, "agreed", False):
            raise _UnagreedError(estimate)
        return True

    match task:
        case tasks.Plan():
            return _told(write.plan(project, progress, confirm), "Nothing was left to plan.")
        case tasks.Write():
            outcome = write.write(project, progress, task.count, confirm, task.pause_at)
            return _told(outcome, "Every chapter is written. To go on, add some to the outline.")
        case tasks.Resume():
            return _told(write.resume(project, progress, confirm), "There was nothing to resume.")
        case tasks.Revise():
            return _told(rewrite.revise(project, progress, task.chapter, task.findings), "")
        case tasks.Rewrite():
            return _told(
                rewrite.rewrite(project, progress, rewrite.Rewrite(**task.model_dump(exclude={"command"}))), ""
            )
        case tasks.Sync():
            synced = sync(project, progress)
            message = "The model has read your changes." if synced.read else "No change was waiting to be read."
            return {"message": message, "impact": synced.report()["impact"]}


def _told(outcome: Outcome, if_nothing: str) -> dict[str, Any]:
    if change := outcome.revision or outcome.rewritten:
        made = outcome.rewritten.takes if outcome.rewritten else [change.version]
        versions = [version for version in dict.fromkeys(made) if version != change.was]
        if outcome.overtaken:
            message = f"You changed chapter {change.chapter} meanwhile, so your text stays. See its versions."
        elif not versions:
            message = f"Chapter {change.chapter} is unchanged: the model had nothing better."
        elif change.version == change.was:
            message = f"Chapter {change.chapter} is unchanged until you choose a take among its versions."
        else:
            message = f"Chapter {change.chapter} is {'revised' if outcome.revision else 'rewritten'}."
        return {
            "message": message,
            "chapter": change.chapter,
            "versions": versions,
            "impact": outcome.report()["impact"],
        }
    if len(written := outcome.written) > 1:
        return {"message": f"Chapters {written[0]} to {written[-1]} are written."}
    if written:
        return {"message": f"Chapter {written[0]} is written."}
    return {"message": "The plan is ready." if outcome.planned else if_nothing}


if __name__ == "__main__":
    main()
