"""Time what an author does between runs, in a long book against a short one. The books are changed."""

import signal
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import httpx
import orjson

from scripts.benchmarking.driving import Saga

_COMMANDS, _SAVES = 5, 25
_SETTLE_SECONDS = 2.1
"""A file that is newer than this is read by every command, as all those of a book that was just copied are."""


def editing_rows(at_50: Saga, at_100: Saga, at_500: Saga, at_1000: Saga) -> Iterator[tuple[str, str, str]]:
    """Yield the rows for a sync, a save, a check and a new chapter. The books have about that many chapters."""
    time.sleep(_SETTLE_SECONDS)
    yield _row(
        "`sync --no-model` of one paragraph", "≤ 1.25", _COMMANDS, {s: partial(sync, s) for s in (at_500, at_50)}
    )
    with ExitStack() as stack:
        saves = {each: partial(save, each, stack.enter_context(_serving(each))) for each in (at_500, at_50)}
        yield _row("A save in the workspace", "≤ 1.25", _SAVES, saves)
    for name, measure in (
        ("`check` when nothing changed", check),
        ("Adding a chapter with `chapter insert`", insert_chapter),
        ("Adding a chapter in `outline.yaml`, with `sync --no-model`", type_chapter),
    ):
        yield _row(name, "≤ 2", _COMMANDS, {each: partial(measure, each) for each in (at_1000, at_100)})


def sync(saga: Saga) -> float:
    file = _chapter_files(saga)[_middle(saga) - 1]
    file.write_text(_edited(file.read_text()))
    return _sync(saga)


def save(saga: Saga, client: httpx.Client) -> float:
    """Time the request that the editor makes."""
    path = f"/api/v1/manuscript/chapters/{_middle(saga)}"
    was = client.get(path).raise_for_status().json()
    edit = {"id": was["id"], "text": _edited(was["text"]), "base": was["text"], "checksum": was["checksum"]}
    began = time.monotonic()
    reply = client.put(path, json=edit)
    seconds = time.monotonic() - began
    assert reply.raise_for_status().json()["chapter"]["version"] > was["version"]
    return seconds


def check(saga: Saga) -> float:
    return saga.run("check").seconds


def insert_chapter(saga: Saga) -> float:
    """Time a new chapter after the last that is written."""
    return saga.run("chapter", "insert", len(_chapter_files(saga)) + 1).seconds


def type_chapter(saga: Saga) -> float:
    with (saga.root / "story/outline.yaml").open("a") as outline:
        outline.write(f"  - synopsis: The tide turns at {time.monotonic_ns()}.\n")
    return _sync(saga)


def _row(name: str, target: str, trials: int, measures: dict[Saga, Callable[[], float]]) -> tuple[str, str, str]:
    """Measure the long book and the short one in turns, after one turn that is not counted."""
    turns = [[measure() for measure in measures.values()] for _ in range(trials + 1)]
    long, short = (statistics.median(column) for column in zip(*turns[1:], strict=True))
    many, few = (len(_chapter_files(saga)) for saga in measures)
    measured = f"{long / short:.2f} ({long * 1e3:,.0f} ms ÷ {short * 1e3:,.0f} ms)"
    return f"{name}, at {many:,} chapters ÷ at {few}", target, measured


def _sync(saga: Saga) -> float:
    finished = saga.run("sync", "--no-model", "--json")
    assert orjson.loads(finished.out)["changes"]
    return finished.seconds


def _edited(text: str) -> str:
    """Add a sentence to the middle paragraph."""
    paragraphs = text.split("\n\n")
    middle = next(at for at in range(len(paragraphs) // 2, len(paragraphs)) if paragraphs[at].endswith("."))
    paragraphs[middle] += " The rain went on."
    return "\n\n".join(paragraphs)


def _chapter_files(saga: Saga) -> list[Path]:
    return sorted((saga.root / "chapters").glob("*.md"), key=lambda file: int(file.stem.rpartition("_")[2]))


def _middle(saga: Saga) -> int:
    return len(_chapter_files(saga)) // 2 + 1


@contextmanager
def _serving(saga: Saga) -> Iterator[httpx.Client]:
    with saga.start("serve", "--port", 0, "--json", stdout=subprocess.PIPE) as server:
        try:
            url = orjson.loads(b"".join(server.stdout.readline() for _ in range(3)))["url"]
            with httpx.Client(base_url=url, timeout=600, trust_env=False) as client:
                yield client
        finally:
            server.send_signal(signal.SIGTERM)
