"""The events by which long work tells a front end what it is doing.

Text is only for people to read. Whatever a front end acts on, such as the chapter or the stage, is a field of an event.
"""

from dataclasses import dataclass
from typing import Literal

Stage = Literal["bible", "cast", "acts", "chapters", "outline", "scenes", "draft", "read", "check", "accept"]
"""The part of the work that a node belongs to. The first four plan a book, and the rest write a chapter."""


@dataclass(frozen=True)
class NodeStarted:
    """A node of the workflow is about to run."""

    node: str
    stage: Stage
    kind: Literal["node_started"] = "node_started"


@dataclass(frozen=True)
class NodeFinished:
    """A node has returned. Its checkpoint is not saved yet."""

    node: str
    kind: Literal["node_finished"] = "node_finished"


@dataclass(frozen=True)
class ChapterStarted:
    """Writing, revising or rewriting a chapter begins, or resumes."""

    chapter: int
    kind: Literal["chapter_started"] = "chapter_started"


@dataclass(frozen=True)
class SceneStarted:
    """A scene is about to be drafted. The prose that follows replaces any earlier try at it."""

    chapter: int
    scene: int
    kind: Literal["scene_started"] = "scene_started"


@dataclass(frozen=True)
class PassageStarted:
    """The prose that follows is a new passage: a rewrite, a revised paragraph, or the last passage at a new length."""

    replaces_last: bool = False
    kind: Literal["passage_started"] = "passage_started"


@dataclass(frozen=True)
class ProseArrived:
    """More prose has come from the model. It is a preview, which the stored scene may differ from."""

    text: str
    kind: Literal["prose_arrived"] = "prose_arrived"


@dataclass(frozen=True)
class LogMessage:
    """A line for the author to read: a step of the work, or a notice that needs their attention."""

    text: str
    is_notice: bool = False
    kind: Literal["log_message"] = "log_message"


ProgressEvent = NodeStarted | NodeFinished | ChapterStarted | SceneStarted | PassageStarted | ProseArrived | LogMessage


class Progress:
    """Receives a run's events, from any thread. This base class ignores them; a front end overrides `emit`."""

    def emit(self, event: ProgressEvent) -> None:
        """Report one event."""

    def step(self, text: str) -> None:
        """Report that a piece of work has begun or ended."""
        self.emit(LogMessage(text))

    def notice(self, text: str) -> None:
        """Report something that the author should know of."""
        self.emit(LogMessage(text, is_notice=True))

    def prose(self, text: str) -> None:
        """Report prose as it streams in."""
        self.emit(ProseArrived(text))
