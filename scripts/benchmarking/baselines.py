"""Two plain LangGraph programs that take the engine's number of steps and handle the content that it made.

`inline` keeps the content in its state: the chapter in hand, and the prose, facts and summaries of those before it.
`floor` writes each piece to a flushed file and keeps a pointer. Neither asks a model or looks at the content.
"""

import hashlib
import os
import re
import sqlite3
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph

from core.langgraph.checkpoints import list_checkpoints

_KEPT = ("draft", "extracted_relationships", "summaries")
_NOT_STATE = ("replies", "rollups")

Piece = tuple[str, str]
"""A content type and a text."""


class _State(TypedDict, total=False):
    current: dict[str, Any]
    book: list[dict[str, str]]


@dataclass(frozen=True)
class Measured:
    seconds_a_chapter: float
    checkpoint_bytes: int


def content_of(book: Path, chapters: int) -> list[list[Piece]]:
    """Return, for each chapter, what the engine's state pointed to, in the order that it was saved."""
    pieces: dict[int, list[Piece]] = defaultdict(list)
    for line in (book / ".saga/checksums.txt").read_text().splitlines():
        found = re.search(r"\.saga/content/(\w+)/chapter_(\d+)_.*", line)
        if found and found[1] not in _NOT_STATE:
            pieces[int(found[2])].append((found[1], (book / found[0]).read_text()))
    return [pieces[number] for number in range(1, chapters + 1)]


def checkpoint_bytes(database: Path) -> tuple[int, int]:
    """Return the bytes of all checkpoints, pending writes included, and those of the largest."""
    with closing(sqlite3.connect(database)) as connection:
        checkpoints = list_checkpoints(connection)
    sizes = [checkpoint.size for checkpoint in checkpoints]
    return sum(sizes) + sum(len(data) for checkpoint in checkpoints for _, data in checkpoint.writes), max(sizes)


def run_baseline(scratch: Path, content: list[list[Piece]], steps: int, *, inline: bool) -> Measured:
    """Run one baseline over the content, and measure its time and checkpoints."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    graph = StateGraph(_State)
    for step in range(steps):
        graph.add_node(f"step_{step}", _node(folder, content, step, steps, inline))
    for start, end in pairwise([START, *graph.nodes, END]):
        graph.add_edge(start, end)
    seconds, written, state = [], 0, {"book": []} if inline else {}
    with closing(sqlite3.connect(folder / "checkpoints.db", check_same_thread=False)) as connection:
        saver = SqliteSaver(connection)
        compiled = graph.compile(checkpointer=saver)
        for index in range(len(content)):
            began = time.monotonic()
            state = compiled.invoke(
                state | {"current": {}}, {"configurable": {"thread_id": str(index)}}, durability="sync"
            )
            seconds.append(time.monotonic() - began)
            written += checkpoint_bytes(folder / "checkpoints.db")[0]
            saver.delete_thread(str(index))  # Or the benchmark would need gigabytes of disk.
    return Measured(statistics.mean(seconds), written)


def _node(folder: Path, content: list[list[Piece]], step: int, steps: int, inline: bool) -> Any:
    def node(state: _State, config: RunnableConfig) -> _State:
        chapter, current = int(config["configurable"]["thread_id"]), dict(state["current"])
        for index, (kind, text) in enumerate(content[chapter]):
            if index * steps // len(content[chapter]) == step:
                current[kind] = text if inline else _saved(folder / f"{kind}_{chapter}_{index}", text.encode())
        ends = inline and step == steps - 1
        return {
            "current": current,
            **({"book": [*state["book"], {kind: current[kind] for kind in _KEPT}]} if ends else {}),
        }

    return node


def _saved(path: Path, data: bytes) -> dict[str, object]:
    with path.with_suffix(".tmp").open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    path.with_suffix(".tmp").replace(path)
    return {"path": path.name, "size_bytes": len(data), "checksum": hashlib.sha256(data).hexdigest()}
