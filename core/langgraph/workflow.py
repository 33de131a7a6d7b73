"""The two graphs: one plans a book, the other writes a chapter."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from core.langgraph.nodes import (
    check_and_revise,
    continuity,
    draft,
    extraction,
    finalize,
    pause,
    plan_book,
    plan_chapter,
)
from core.langgraph.state import NarrativeState
from core.langgraph.step import Step
from core.progress import NodeFinished, NodeStarted, Stage
from core.run import Run

GRAPH_VERSION = 2
"""Raise this when a node, an edge or a state key changes. LangGraph would resume an old checkpoint wrongly, unseen."""

Node = Callable[[Step], NarrativeState]
Graph = StateGraph[NarrativeState, Run, NarrativeState, NarrativeState]


def planning_graph() -> Graph:
    """Build the graph that fills in the bible, the cast, the threads and the outline."""
    graph = _graph(
        {
            "bible": [plan_book.story_bible],
            "cast": [plan_book.character_sheets],
            "acts": [plan_book.story_threads, plan_book.global_outline],
            "chapters": [plan_book.act_outlines, plan_book.commit_plan, plan_book.persist_files],
        }
    )
    _chain(graph, START, *graph.nodes, END)
    return graph


def chapter_graph() -> Graph:
    """Build the graph that plans, drafts, reads, checks, revises and commits one chapter."""
    graph = _graph(
        {
            "outline": [pause.await_author, plan_chapter.outline_chapter],
            "scenes": [plan_chapter.plan_scenes, pause.approve_plan],
            "draft": [draft.retrieve_context, draft.draft_scene, draft.fit_length, draft.rewrite_passage],
            "read": [
                draft.assemble,
                extraction.extract,
                continuity.read_continuity,
                extraction.summarize,
                extraction.embed,
                extraction.stage_facts,
            ],
            "check": [check_and_revise.check_consistency, check_and_revise.revise],
            "accept": [finalize.finalize],
        }
    )
    graph.add_conditional_edges(START, _entrance, ["await_author", "outline_chapter", "rewrite_passage", "stage_facts"])
    _chain(graph, "await_author", "outline_chapter", "plan_scenes")
    graph.add_conditional_edges("plan_scenes", _after_plan, ["approve_plan", "retrieve_context"])
    _chain(graph, "approve_plan", "retrieve_context", "draft_scene", "fit_length")
    _chain(graph, "rewrite_passage", "assemble")
    graph.add_conditional_edges("fit_length", _after_scene, ["retrieve_context", "assemble"])
    for side_by_side in ("extract", "read_continuity", "summarize", "embed"):
        _chain(graph, "assemble", side_by_side, "stage_facts")
    _chain(graph, "stage_facts", "check_consistency")
    graph.add_conditional_edges("check_consistency", _after_check, ["revise", "finalize"])
    graph.add_conditional_edges("revise", _after_revision, ["assemble", "finalize"])
    _chain(graph, "finalize", END)
    return graph


def _entrance(state: NarrativeState, runtime: Runtime[Run]) -> str:
    if "draft_ref" in state:
        return "rewrite_passage" if "rewrite_ref" in state else "stage_facts"
    return "await_author" if runtime.context.pauses - {"plan"} else "outline_chapter"


def _after_plan(state: NarrativeState, runtime: Runtime[Run]) -> str:
    """Pause for the scene plan if asked to, or if a run whose checkpoint is lost left the plan in its file."""
    offered = "base_version" not in state and runtime.context.project.scene_plan(state["chapter_id"]).exists()
    return "approve_plan" if offered or "plan" in runtime.context.pauses else "retrieve_context"


def _after_scene(state: NarrativeState) -> str:
    return "retrieve_context" if state["scene"] <= state["scene_count"] else "assemble"


def _after_check(state: NarrativeState, runtime: Runtime[Run]) -> str:
    rounds = max(runtime.context.project.settings.writing.revision_rounds, "revise_ref" in state)
    return "revise" if state["errors"] and state.get("revision_round", 0) < rounds else "finalize"


def _after_revision(state: NarrativeState) -> str:
    return "assemble" if state["revised"] else "finalize"


def _graph(stages: dict[Stage, list[Node]]) -> Graph:
    graph = StateGraph(NarrativeState, context_schema=Run)
    for stage, nodes in stages.items():
        for node in nodes:
            graph.add_node(node.__name__, _reported(node, stage))
    return graph


def _reported(node: Node, stage: Stage) -> Any:
    def run_node(state: NarrativeState, runtime: Runtime[Run]) -> NarrativeState:
        runtime.context.progress.emit(NodeStarted(node.__name__, stage))
        changed = node(Step(state, runtime.context))
        runtime.context.progress.emit(NodeFinished(node.__name__))
        return changed

    return run_node


def _chain(graph: Graph, *names: str) -> None:
    for start, end in pairwise(names):
        graph.add_edge(start, end)
