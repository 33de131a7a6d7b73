"""Measure the engine in books of 10, 100 and 1,000 chapters, against two plain LangGraph baselines.

    .venv/bin/python -m scripts.benchmark

docs/performance.md has the method and the figures.
"""

import argparse
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import orjson

from scripts.benchmarking.baselines import checkpoint_bytes, content_of, run_baseline
from scripts.benchmarking.driving import Endpoint, Heard, Saga
from scripts.benchmarking.replies import SCENES
from tests.support.server import Request

_TRIALS = 7
_TIMED = 40
"""How many of a book's last chapters its time for a chapter is the mean of."""


@dataclass(frozen=True)
class Written:
    saga: Saga
    chapters: int
    heard: list[Heard]
    peak_bytes: int
    disk_bytes: int
    checkpoint_bytes: int
    largest_checkpoint: int

    @property
    def seconds_a_chapter(self) -> float:
        starts = [heard.time for heard in self.heard if heard.task == "ChapterOutline"][-_TIMED - 1 :]
        return (starts[-1] - starts[0]) / (len(starts) - 1)


def write_book(folder: Path, chapters: int) -> Written:
    """In one process. One chapter more is planned, for the resuming to be timed on."""
    print(f"Writing {chapters:,} chapters", file=sys.stderr)
    with closing(Endpoint()) as endpoint:
        saga = Saga(folder / f"book_{chapters}", endpoint).new(chapters + 1)
        saga.run("plan")
        endpoint.heard.clear()
        peak = saga.run("write", "--count", chapters, "--json").peak_bytes
    files = (file.stat() for file in saga.root.rglob("*") if file.is_file())
    disk = sum({status.st_ino: status.st_size for status in files}.values())
    return Written(saga, chapters, endpoint.heard, peak, disk, *checkpoint_bytes(saga.root / ".saga/checkpoints.db"))


class _Stalling(Endpoint):
    """Never answers the request for a chapter's second scene."""

    def __init__(self) -> None:
        super().__init__()
        self.asked = threading.Event()

    def answer(self, request: Request) -> object:
        if request.place and request.place[1] == 2:
            self.asked.set()
            return self.hang()
        return super().answer(request)


def until_second_scene(root: Path, command: str) -> float:
    with closing(_Stalling()) as endpoint:
        began = time.monotonic()
        with Saga(root, endpoint).start(command) as process:
            if not endpoint.asked.wait(120):
                sys.exit(f"saga {command} made no request.")
            seconds = time.monotonic() - began
            process.kill()
    return seconds


def in_turns(*measures: Callable[[], float]) -> list[float]:
    """The median of each. They take turns, so that a busy moment of the machine's falls on all alike."""
    return [
        statistics.median(column)
        for column in zip(*([each() for each in measures] for _ in range(_TRIALS)), strict=True)
    ]


def import_langgraph() -> float:
    began = time.monotonic()
    subprocess.run([sys.executable, "-c", "import langgraph.graph"], check=True)
    return time.monotonic() - began


def with_latency(book: Written, latency: tuple[float, float], chapters: int) -> float:
    """The whole process, from its start, for more chapters of a copy of the book."""
    print(f"Writing {chapters} chapters with latency", file=sys.stderr)
    with closing(Endpoint()) as endpoint:
        saga = Saga(shutil.copytree(book.saga.root, book.saga.root.with_name("slow")), endpoint)
        saga.run("plan", "--chapters", book.chapters + chapters)
        endpoint.latency = latency
        return saga.run("write", "--json").seconds / (chapters * SCENES * latency[0])


def measure(
    folder: Path, sizes: list[int], latency: tuple[float, float], slow_chapters: int
) -> list[tuple[str, str, str]]:
    small, usual, large = (write_book(folder, size) for size in sizes)
    with closing(sqlite3.connect(usual.saga.root / ".saga/checkpoints.db")) as connection:
        (taken,) = connection.execute(
            "SELECT count(*) FROM checkpoints WHERE thread_id = 'chapter_1_attempt_1'"
        ).fetchone()
    content, steps = (
        content_of(usual.saga.root, usual.chapters),
        taken - 2,
    )  # Two checkpoints come before the first step.
    inline, floor = (
        run_baseline(folder / name, content, steps, inline=name == "inline") for name in ("inline", "floor")
    )
    reviewed = orjson.loads(usual.saga.run("review", "--status", "all", "--json").out)
    facts = (
        sum(row["relation_type"] != "APPEARS_IN" and row["status"] != "rejected" for row in reviewed) / usual.chapters
    )
    waiting = with_latency(usual, latency, slow_chapters)
    commands = (("status",), ("diff", large.chapters), ("--help",))
    importing, *starts = in_turns(
        import_langgraph, *(lambda each=each: large.saga.run(*each).seconds for each in commands)
    )
    for book in (small, large):
        until_second_scene(book.saga.root, "write")
    early, late = in_turns(*(lambda book=book: until_second_scene(book.saga.root, "resume") for book in (small, large)))
    repeated = [heard.repeated for heard in large.heard if heard.scene > 1]
    few, some, many = (f"{size:,}" for size in sizes)
    print(f"A chapter: {steps} steps, {facts:.0f} facts, and {inline.seconds_a_chapter * 1e3:.0f} ms inline.\n")
    return [
        (
            "Largest checkpoint, at any chapter",
            "≤ 8 KB",
            f"{max(book.largest_checkpoint for book in (small, usual, large)) / 1e3:.1f} KB",
        ),
        (
            f"Checkpoint bytes over {some} chapters, inline ÷ ours",
            "≥ 200",
            ratio(inline.checkpoint_bytes, usual.checkpoint_bytes, "MB"),
        ),
        ("Engine time for a chapter ÷ floor", "≤ 8", ratio(usual.seconds_a_chapter, floor.seconds_a_chapter, "ms")),
        (
            f"That time at chapter {many} ÷ at {some}",
            "≤ 1.25",
            ratio(large.seconds_a_chapter, usual.seconds_a_chapter, "ms"),
        ),
        (f"Peak memory at chapter {many} ÷ at {some}", "≤ 1.25", ratio(large.peak_bytes, usual.peak_bytes, "MB")),
        (f"Disk at {many} chapters ÷ at {some}", "≤ 11", ratio(large.disk_bytes, usual.disk_bytes, "MB")),
        (f"Wall time ÷ drafting calls alone, at {latency[0]:g} s and {latency[1]:g} s", "≤ 1.3", f"{waiting:.2f}"),
        ("Model calls for a chapter", "≤ 12", f"{len(large.heard) / large.chapters:.2f}"),
        (
            "Share of a drafting prompt that repeats the last",
            "≥ 70%",
            f"{statistics.mean(repeated):.0%}, at least {min(repeated):.0%}",
        ),
        *(
            (f"`{each[0]}` at {many} chapters ÷ importing LangGraph", "≤ 0.5", ratio(seconds, importing, "ms"))
            for each, seconds in zip(commands, starts, strict=True)
        ),
        (f"Resume at chapter {many} ÷ at {few}", "≤ 1.2", ratio(late, early, "ms")),
    ]


def ratio(first: float, second: float, unit: str) -> str:
    scale = {"ms": 1e3, "MB": 1e-6}[unit]
    sizes = " ÷ ".join(f"{size * scale:,.{int(size * scale < 20)}f} {unit}" for size in (first, second))
    return f"{first / second:.{0 if first / second > 100 else 2}f} ({sizes})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--chapters", type=int, nargs=3, default=[10, 100, 1000], help="the sizes of the three books")
    parser.add_argument("--latency", type=float, nargs=2, default=[4, 1], help="seconds for drafting and other calls")
    parser.add_argument("--slow-chapters", type=int, default=10, help="how many are written with that latency")
    parser.add_argument("--keep", type=Path, help="a new folder to leave the books in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        rows = measure(options.keep or Path(scratch), options.chapters, tuple(options.latency), options.slow_chapters)
    print("| Measure | Target | Measured |\n|---|---|---|", *(f"| {' | '.join(row)} |" for row in rows), sep="\n")


if __name__ == "__main__":
    main()
