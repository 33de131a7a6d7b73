"""Run a graph on its checkpoint thread: from where it stopped if it can, and from the start if it must."""

import ctypes
import gc
import platform
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command
from langsmith import tracing_context

from core.book.chapters import ChapterSlot
from core.book.scene_plan import ScenePlan
from core.errors import StoppedError
from core.langgraph.checkpoints import open_checkpoints
from core.langgraph.workflow import GRAPH_VERSION, chapter_graph, planning_graph
from core.progress import ChapterStarted, Progress
from core.project import CHECKPOINTS, Project
from core.run import Run
from core.storage.refs import refs_in
from core.story.base import fingerprint
from core.story.chapter import chapter_identifier
from core.story.findings import Finding
from core.story.run_options import PauseAt, Rewrite
from core.sync.commit import commit_chapter
from core.sync.plan_from_prose import fill_plan_from_prose
from core.sync.reextract import reextract_chapters

_MOST_STEPS = 500
_PLANNING_PASSES = 3
_CHAPTERS_TO_A_COLLECTION = 50
"""Each reply's shape is a class, which only a full collection frees, and Python would put that off for hours."""

_M_ARENA_MAX = -8
"""glibc gives each thread a heap of its own. Steps run in threads, and left 40 MB and more unused in those heaps."""

_TAKE = "_take_"
"""Takes share an attempt. Each has a thread of its own, and one that has ended is not run again."""


class Runner:
    """Plans, writes, revises and rewrites, each by running a graph."""

    def __init__(self, run: Run, saver: SqliteSaver) -> None:
        self.run = run
        self._saver = saver
        self._planning = planning_graph().compile(checkpointer=saver)
        self._chapter = chapter_graph().compile(checkpointer=saver)

    def read(self, whole: Collection[int] = ()) -> None:
        """Have a model read what the author edited, and all of any chapter in `whole` that only rules have read."""
        reextract_chapters(self.run, whole)

    def plan(self) -> None:
        """Fill in any blanks in the story. A pass is repeated only if the author edited the story during it."""
        story, passes = self.run.project.story, 0
        self.read([slot.id for slot in self.run.project.chapters.stale()])
        fill_plan_from_prose(self.run)
        while not story.load().is_planned:
            if (passes := passes + 1) > _PLANNING_PASSES:
                raise StoppedError(
                    "The files in story/ kept changing while they were planned. Finish your edits first."
                )
            basis = fingerprint(story.refs())
            self._invoke(
                self._planning, {"attempt": story.attempt(), "basis": basis, **story.refs()}, basis, "Planning"
            )

    def write(self, slot: ChapterSlot, pauses: frozenset[PauseAt] = frozenset(), to_come: int = 0) -> PauseAt | None:
        """Write a chapter, which `to_come` more will follow at once.

        Returns where it paused, if it did. An edit to the chapter's synopsis or lengths restarts it, but never costs
        the author their own edits to its scene plan.
        """
        project = self.run.project
        entry, plan = project.story.load().chapters[slot.number - 1], project.scene_plan(slot.id)
        state = {"attempt": slot.attempt_name, "chapter_id": slot.id, **project.story.refs()}
        basis = fingerprint(slot.number, entry.model_dump(include={"synopsis", "scene_lengths"}))
        ended = self._invoke(self._chapter, state, basis, f"Chapter {slot.number}", pauses, to_come)
        if interrupts := ended.get("__interrupt__"):
            return cast(PauseAt, interrupts[0].value)
        plan.archive()
        if slot.number % _CHAPTERS_TO_A_COLLECTION == 0:
            gc.collect()
        return None

    def revise(self, slot: ChapterSlot, findings: Sequence[Finding]) -> int:
        """Enter the chapter's graph at its check, with the accepted version as the draft. Returns how many are left."""
        named = [finding.model_dump(mode="json") for finding in findings]
        ref = self.run.project.content.save_json(named, "revise", chapter_identifier(slot.id))
        state = {**self._from_accepted(slot, with_prose=True), "revise_ref": ref}
        return int(
            self._invoke(self._chapter, state, fingerprint(slot.version, named), f"Chapter {slot.number}")["errors"]
        )

    def rewrite(self, slot: ChapterSlot, request: Rewrite) -> list[int]:
        """Rewrite as the author asked, and return the version that each take came to."""
        project, asked, versions = self.run.project, request.model_dump(mode="json"), []
        state = self._from_accepted(slot, with_prose=request.scene is not None)
        state["rewrite_ref"] = project.content.save_json(asked, "rewrite", chapter_identifier(slot.id))
        for take in range(1, request.takes + 1):
            named = {"take": take} | ({"attempt": f"{slot.attempt_name}{_TAKE}{take}"} if request.takes > 1 else {})
            subject = f"Take {take}" if request.takes > 1 else f"Chapter {slot.number}"
            versions.append(
                self._invoke(self._chapter, state | named, fingerprint(slot.version, asked), subject)["best_version"]
            )
        if request.takes > 1:  # No take is accepted, so committing the present version again ends the attempt.
            with project.working_files.edit_lock:
                commit_chapter(project, project.chapters.version(project.chapters.by_id(slot.id)))
        return versions

    def _from_accepted(self, slot: ChapterSlot, *, with_prose: bool) -> dict[str, Any]:
        version = self.run.project.chapters.version(slot)
        state = {"attempt": slot.attempt_name, "chapter_id": slot.id, "base_version": version.version}
        prose = {**version.refs, "embedding_model": version.embedding_model} if with_prose else {}
        return {**state, **self.run.project.story.refs(), **prose}

    def _invoke(
        self,
        graph: Any,
        state: dict[str, Any],
        basis: str,
        subject: str,
        pauses: frozenset[PauseAt] = frozenset(),
        to_come: int = 0,
    ) -> dict[str, Any]:
        """Run or resume a graph, and return its last state. `basis` stands for what the work was begun from."""
        config: RunnableConfig = {
            "configurable": {"thread_id": state["attempt"]},
            "metadata": {"graph_version": GRAPH_VERSION, "basis": basis},
            "recursion_limit": _MOST_STEPS,
            "max_concurrency": self.run.project.settings.run.parallel,
        }
        if "chapter_id" in state:
            self.run.progress.emit(ChapterStarted(self.run.project.chapters.by_id(state["chapter_id"]).number))
        saved = graph.get_state(config)
        waiting = {task.name for task in saved.tasks if task.interrupts}
        results = [task.result for task in saved.tasks]
        plan = self.run.project.scene_plan(state["chapter_id"]) if "chapter_id" in state else None
        start: object = state
        if saved.metadata and saved.metadata.get("graph_version") != GRAPH_VERSION:
            self.run.progress.notice(f"{subject} was begun by another version of SAGA, so it starts again.")
        elif any(map(self.run.project.content.is_from_another_commit, refs_in([saved.values, *results]))):
            self.run.progress.step(f"{subject} was begun on another commit of the book, so it starts afresh")
        elif plan and "approve_plan" in waiting and not plan.exists():
            self.run.progress.step(f"{subject}: its scene plan was put away, so it is planned again")
        elif saved.metadata and saved.metadata.get("basis") != basis:
            if plan and "approve_plan" in waiting and plan.is_edited():
                self.run.progress.notice(f"{subject} has changed in the outline. Your edited scenes are kept.")
                start = Command(resume=True)
            else:
                self._start_over(plan, subject, was_begun="await_author" not in waiting)
                pauses &= {"plan"} if "await_author" in waiting else pauses
        elif saved.tasks and saved.values:
            self.run.progress.step(f"{subject}: {'going on' if waiting else 'resuming where it stopped'}")
            start = Command(resume=True) if waiting else None
        elif saved.values and _TAKE in state["attempt"]:
            return dict(saved.values)
        if start is state:
            self._saver.delete_thread(state["attempt"])
        run = replace(self.run, pauses=pauses, chapters_to_come=to_come)
        with tracing_context(enabled=False):
            return dict(graph.invoke(start, config, context=run, durability="sync"))

    def _start_over(self, plan: ScenePlan | None, subject: str, *, was_begun: bool) -> None:
        if was_begun:
            self.run.progress.notice(f"{subject} starts again, because you changed what it was begun from.")
        if plan and plan.is_edited():
            self.run.progress.notice("The scenes that you edited are kept, for you to approve again.")
        elif plan and (ref := plan.archive()):
            self.run.progress.notice(f"Its scenes are planned again. The former plan is in {ref['path']}.")


@contextmanager
def open_runner(project: Project, progress: Progress) -> Iterator[Runner]:
    """Open the models and the checkpoints for a run."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    with project.models(progress) as models, open_checkpoints(project.root / CHECKPOINTS) as saver:
        yield Runner(Run(project, models, progress), saver)
