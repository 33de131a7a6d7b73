"""Run a graph on its checkpoint thread: from where it stopped if it can, and from the start if it must."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite import SqliteSaver
from langsmith import tracing_context

from core.errors import StoppedError
from core.langgraph.catching_up import catch_up
from core.langgraph.checkpoints import open_checkpoints
from core.langgraph.run import Run
from core.langgraph.workflow import GRAPH_VERSION, chapter_graph, planning_graph
from core.manuscript.chapters import Slot
from core.progress import Progress
from core.project import CHECKPOINTS, Project
from core.story.base import fingerprint

_MOST_STEPS = 500
_PLANNING_PASSES = 3


class Runner:
    def __init__(self, run: Run, saver: SqliteSaver) -> None:
        self._run = run
        self._saver = saver
        self._planning = planning_graph().compile(checkpointer=saver)
        self._chapter = chapter_graph().compile(checkpointer=saver)

    def plan(self) -> None:
        """Fill in any blanks in the story. A pass is repeated only if the author edited the story during it."""
        story, passes = self._run.project.story, 0
        catch_up(self._run)
        while not story.load().is_planned:
            if (passes := passes + 1) > _PLANNING_PASSES:
                raise StoppedError(
                    "The files in story/ kept changing while they were planned. Finish your edits first."
                )
            state = {"attempt": story.attempt(), **story.refs()}
            self._invoke(self._planning, state, fingerprint(story.refs()), "Planning")

    def write(self, slot: Slot) -> None:
        """An edit to the chapter's own outline entry restarts it."""
        story = self._run.project.story
        refs, entry = story.refs(), story.load().chapters[slot.number - 1]
        state = {"attempt": slot.attempt_name, "chapter_id": slot.id, **refs}
        basis = fingerprint(slot.number, entry.model_dump(exclude={"title"}))
        self._invoke(self._chapter, state, basis, f"Chapter {slot.number}")

    def revise(self, slot: Slot) -> None:
        """Enter the chapter's graph at its check, with the accepted version as the draft."""
        refs, version = self._run.project.story.refs(), self._run.project.chapters.version(slot)
        state = {"attempt": slot.attempt_name, "chapter_id": slot.id, "requested": True, **refs, **version.refs}
        state["embedding_model"] = version.embedding_model
        self._invoke(self._chapter, state, fingerprint(version.version), f"Chapter {slot.number}")

    def _invoke(self, graph: Any, state: dict[str, Any], basis: str, subject: str) -> None:
        """`basis` stands for what the work was begun from."""
        config: RunnableConfig = {
            "configurable": {"thread_id": state["attempt"]},
            "metadata": {"graph_version": GRAPH_VERSION, "basis": basis},
            "recursion_limit": _MOST_STEPS,
            "max_concurrency": self._run.project.settings.run.parallel,
        }
        saved = graph.get_state(config)
        start: object = state
        if saved.metadata and saved.metadata.get("graph_version") != GRAPH_VERSION:
            self._run.progress.notice(f"{subject} was begun by another version of SAGA, so it starts again.")
        elif saved.metadata and saved.metadata.get("basis") != basis:
            self._run.progress.notice(f"{subject} starts again, because you changed the plan that it was begun from.")
        elif saved.tasks and saved.values:
            self._run.progress.step(f"{subject}: resuming where it stopped")
            start = None
        if start is state:
            self._saver.delete_thread(state["attempt"])
        with tracing_context(enabled=False):
            graph.invoke(start, config, context=self._run, durability="sync")


@contextmanager
def open_runner(project: Project, progress: Progress) -> Iterator[Runner]:
    with project.models(progress) as models, open_checkpoints(project.root / CHECKPOINTS) as saver:
        yield Runner(Run(project, models, progress), saver)
