"""The workspace's runs. Each is a process of its own, so it outlives the tab and can be ended at any moment."""

import os
import re
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO, Any, Literal

import orjson

from core.errors import StoppedError
from core.web.shapes import Impact, ProposedMend, Shown
from core.web.tasks import Task

_LINES_KEPT = 200
_LONGEST_WAIT = 1.0
_PLACE = re.compile(r"Chapter (\d+)(?:: writing scene (\d+)|:| of \d| is accepted)")
_REPLACES_SCENE = ("Expanding", "Shortening")

State = Literal["running", "done", "paused", "asking", "stopped", "failed"]


class Line(Shown):
    text: str
    notice: bool


class Estimate(Shown):
    chapters: int
    calls: int
    tokens: int
    cost: float | None


class Run(Impact):
    """All that a page shows of a run, so one that is opened midway has missed nothing.

    `passages` preview the prose of `chapter`. A run is `asking` if it has ended to ask for consent to its `estimate`.
    One that did its work has an `estimate` if it left a long sweep owed. `versions` are those that a rewrite made.
    """

    id: int
    task: Task
    state: State = "running"
    node: str | None = None
    chapter: int | None = None
    log: list[Line] = []
    passages: list[str] = []
    message: str = ""
    estimate: Estimate | None = None
    versions: list[int] = []
    mend: ProposedMend | None = None


class Watched(Shown):
    """`tick` changes whenever `run` does."""

    tick: int
    run: Run | None


class Runs:
    """The latest run of one book."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._changed = threading.Condition()
        self._tick = 0
        self._run: Run | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._stopping = False
        self._new_passage = True

    def watch(self, seen: int | None = None) -> Watched:
        """If `seen` is still the tick, this waits a moment for the next."""
        with self._changed:
            self._changed.wait_for(lambda: self._tick != seen, _LONGEST_WAIT)
            return Watched(tick=self._tick, run=self._run and self._run.model_copy(deep=True))

    def start(self, task: Task) -> Watched:
        with self._changed:
            if self._process:
                raise StoppedError("A run is already working on this book. Wait for it to end, or stop it.")
            command = [sys.executable, "-P", "-m", "core.web.worker", str(self._root)]
            self._process = process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert process.stdin and process.stdout
            os.write(process.stdin.fileno(), task.model_dump_json().encode() + b"\n")
            self._tick += 1
            last = self._run if task.command == "resume" else None
            begun = last.model_dump(include={"chapter", "passages"}) if last else {}
            self._run, self._stopping = Run(id=self._tick, task=task, **begun), False
            threading.Thread(target=self._follow, args=(process, process.stdout, self._run), daemon=True).start()
            return self.watch()

    def stop(self) -> Watched:
        """Every step is safe against a sudden end, so no request in flight is waited for."""
        with self._changed:
            if process := self._process:
                self._stopping = True
                process.kill()
                self._changed.wait_for(lambda: self._process is not process)
            return self.watch()

    def _follow(self, process: subprocess.Popen[bytes], events: IO[bytes], run: Run) -> None:
        ending: dict[str, Any] = {}
        with process:
            for line in events:
                kind, value = orjson.loads(line) if line.endswith(b"\n") else ("cut", {})
                if kind == "ended":
                    ending = value
                with self._changed:
                    self._apply(run, kind, value)
                    self._announce()
        with self._changed:
            # Only now that the process is gone is the book free for the next run.
            self._run, self._process = Run(**dict(run) | (ending or self._cut_short())), None
            self._announce()

    def _apply(self, run: Run, kind: str, text: Any) -> None:
        if kind == "entered":
            run.node, self._new_passage = text, True
        elif kind in ("step", "notice"):
            run.log = [*run.log[1 - _LINES_KEPT :], Line(text=text, notice=kind == "notice")]
            if kind == "step":
                _begin_step(run, text)
                self._new_passage = True
        elif kind == "prose" and self._new_passage and text.strip():
            replaces = run.log and run.log[-1].text.startswith(_REPLACES_SCENE)
            run.passages, self._new_passage = [*run.passages[: -1 if replaces else None], text], False
        elif kind == "prose" and not self._new_passage:
            run.passages[-1] += text

    def _cut_short(self) -> dict[str, Any]:
        if self._stopping:
            return {"state": "stopped", "message": "Stopped. Finished steps are kept."}
        message = "The run ended unexpectedly, and finished steps are kept. The terminal of `saga serve` may say why."
        return {"state": "failed", "message": message}

    def _announce(self) -> None:
        self._tick += 1
        self._changed.notify_all()


def _begin_step(run: Run, step: str) -> None:
    """The preview holds one chapter, and only the latest try at each of its scenes."""
    if place := _PLACE.match(step):
        if int(place[1]) != run.chapter:
            run.chapter, run.passages = int(place[1]), []
        elif place[2]:
            del run.passages[int(place[2]) - 1 :]
