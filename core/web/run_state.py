"""The state of a run as the browser sees it, and how the worker's events change it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from core.progress import (
    ChapterStarted,
    LogMessage,
    NodeStarted,
    PassageStarted,
    ProgressEvent,
    ProseArrived,
    SceneStarted,
    Stage,
)
from core.web.schemas import ImpactResponse, ProposedMend, ResponseBody
from core.web.tasks import Task

_LINES_KEPT = 200


class LogLine(ResponseBody):
    text: str
    notice: bool


class RunEstimate(ResponseBody):
    chapters: int
    calls: int
    tokens: int
    cost: float | None


class RunResult(ImpactResponse):
    """How a run ended.

    It is `asking` if it ended to ask for consent to its `estimate`. One that did its work has an `estimate` if it left
    a long check of the author's edits undone. `versions` are those that a rewrite made.
    """

    state: Literal["running", "done", "paused", "asking", "stopped", "failed"] = "done"
    message: str = ""
    chapter: int | None = None
    estimate: RunEstimate | None = None
    versions: list[int] = []
    mend: ProposedMend | None = None
    proposal: str | None = None
    """The id of the fix or retcon that it proposed."""


class Run(RunResult):
    """All that a page shows of a run, so one that is opened midway has missed nothing.

    `passages` preview the prose of `chapter`. `scene` is the one that was last begun in it. With
    `is_last_chapter`, the author has asked for the run to end after it.
    """

    id: int
    task: Task
    node: str | None = None
    stage: Stage | None = None
    scene: int | None = None
    is_last_chapter: bool = False
    log: list[LogLine] = []
    passages: list[str] = []


@dataclass(frozen=True)
class RunEnded:
    """The worker's last event."""

    result: RunResult
    kind: Literal["run_ended"] = "run_ended"


WorkerEvent = ProgressEvent | RunEnded
WORKER_EVENTS: TypeAdapter[WorkerEvent] = TypeAdapter(Annotated[WorkerEvent, Field(discriminator="kind")])
"""Writes and reads the JSON lines that go from the worker to the server."""


class RunTracker:
    """Keeps a `Run` up to date with its events. Its preview holds one chapter, and the latest try at each scene."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._next_passage: PassageStarted | None = PassageStarted()
        """Waits for its first words, so that the passage which it replaces stays on show until then."""

    def apply(self, event: ProgressEvent) -> None:
        """Change the run as the event says."""
        match event:
            case NodeStarted(node, stage):
                self.run.node, self.run.stage = node, stage
            case ChapterStarted(chapter):
                self._enter_chapter(chapter)
            case SceneStarted(chapter, scene):
                self._enter_chapter(chapter)
                del self.run.passages[scene - 1 :]
                self.run.scene, self._next_passage = scene, PassageStarted()
            case PassageStarted():
                self._next_passage = event
            case ProseArrived(text):
                self._add_prose(text)
            case LogMessage(text, is_notice):
                self.run.log = [*self.run.log[1 - _LINES_KEPT :], LogLine(text=text, notice=is_notice)]

    def finish(self, result: RunResult) -> None:
        """Put the result into the run. One that names no chapter leaves the run at the one that it reached."""
        self.run = self.run.model_copy(update=dict(result) | {"chapter": result.chapter or self.run.chapter})

    def _enter_chapter(self, chapter: int) -> None:
        if chapter != self.run.chapter:
            self.run.chapter, self.run.scene, self.run.passages = chapter, None, []
            self._next_passage = PassageStarted()

    def _add_prose(self, text: str) -> None:
        if self._next_passage is None:
            self.run.passages[-1] += text
        elif text.strip():
            kept = self.run.passages[:-1] if self._next_passage.replaces_last else self.run.passages
            self.run.passages, self._next_passage = [*kept, text], None
