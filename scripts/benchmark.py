"""Measure the engine in books of 10, 100 and 1,000 chapters, against two plain LangGraph baselines.

    .venv/bin/python -m scripts.benchmark

docs/internals/performance.md has the method and the figures.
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
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import orjson

from core.langgraph.checkpoints import list_checkpoints
from scripts.benchmarking.baselines import checkpoint_bytes, content_of, run_baseline
from scripts.benchmarking.billing_server import AnthropicEndpoint, Billed
from scripts.benchmarking.context_pack import context_rows
from scripts.benchmarking.costs import cost_rows, long_book_rows
from scripts.benchmarking.disk import LAST_RELEASE, disk_bytes, disk_bytes_at_commit
from scripts.benchmarking.driving import Endpoint, Heard, Saga
from scripts.benchmarking.editing import editing_rows
from scripts.benchmarking.embedding_server import WIDTH, EmbeddingEndpoint
from scripts.benchmarking.importing import import_rows
from scripts.benchmarking.replies import SCENES
from tests.support.server import Request

Row = tuple[str, str, str]
"""A measure, its target and its value."""

_TRIALS = 7
_ROUNDS, _ROUND, _WARMING = 5, 12, 2
"""The time for a chapter is taken over rounds of further chapters, less the first few of each process."""


@dataclass(frozen=True)
class Written:
    """A book that the benchmark wrote, and what writing it cost."""

    saga: Saga
    chapters: int
    heard: list[Heard]
    bill: list[Billed]
    peak_bytes: int
    disk_bytes: int
    checkpoint_bytes: int
    largest_checkpoint: int


def write_book(folder: Path, chapters: int, spare: int) -> Written:
    """Write a book in one process. `spare` chapters more are planned, for later measures."""
    print(f"Writing {chapters:,} chapters", file=sys.stderr)
    with closing(AnthropicEndpoint()) as endpoint:
        saga = Saga(folder / f"book_{chapters}", endpoint).new(chapters + spare)
        saga.run("plan", "--yes")
        endpoint.heard.clear()
        peak = saga.peak_bytes("write", "--count", chapters, "--yes", "--json")
    disk = disk_bytes(saga.root)
    return Written(
        saga,
        chapters,
        endpoint.heard,
        endpoint.billed,
        peak,
        disk,
        *checkpoint_bytes(saga.root / ".saga/checkpoints.db"),
    )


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
    """Return the seconds from a command's start to its request for a second scene."""
    with closing(_Stalling()) as endpoint:
        began = time.monotonic()
        with Saga(root, endpoint).start(command) as process:
            if not endpoint.asked.wait(120):
                sys.exit(f"saga {command} made no request.")
            seconds = time.monotonic() - began
            process.kill()
    return seconds


def in_turns(*measures: Callable[[], float], trials: int = _TRIALS) -> list[float]:
    """Run the measures in turns, so that a slow minute falls on all alike, and return the median of each."""
    return [
        statistics.median(column)
        for column in zip(*([each() for each in measures] for _ in range(trials)), strict=True)
    ]


def write_on(root: Path, server: Callable[[], Endpoint] = Endpoint) -> tuple[float, int]:
    """Write a round of further chapters. Returns the seconds for one, and the process's peak memory.

    A chapter is timed from its first request to the next one's, so the server's own work is counted too.
    """
    with closing(server()) as endpoint:
        peak = Saga(root, endpoint).peak_bytes("write", "--count", _ROUND, "--json")
    starts = [heard.time for heard in endpoint.heard if heard.task == "ChapterOutline"][_WARMING:]
    return (starts[-1] - starts[0]) / (len(starts) - 1), peak


@contextmanager
def copy_of(book: Written) -> Iterator[Saga]:
    """Give a copy for a measure that adds chapters, so that each measure begins at the size that it names."""
    with tempfile.TemporaryDirectory(dir=book.saga.root.parent) as folder:
        yield replace(book.saga, root=shutil.copytree(book.saga.root, Path(folder, "book")))


def import_langgraph() -> float:
    """Time a process that only imports LangGraph."""
    began = time.monotonic()
    subprocess.run([sys.executable, "-c", "import langgraph.graph"], check=True)
    return time.monotonic() - began


def waiting_rows(book: Written, latency: tuple[float, float], chapters: int) -> Iterator[Row]:
    """Time a whole process against a slow server, as a multiple of the time spent waiting for drafts."""
    name = f"Wall time ÷ drafting calls alone, at {latency[0]:g} s and {latency[1]:g} s"
    for measure, embedding_model in ((name, "none"), ("The same with the default local embedding model", "")):
        with copy_of(book) as copy, closing(Endpoint(latency)) as endpoint:
            endpoint.settings = endpoint.settings | {"SAGA_EMBEDDING_MODEL": embedding_model}
            saga = replace(copy, endpoint=endpoint)
            saga.run("search", "salt")  # It indexes the book.
            if not embedding_model and "cannot be used" in saga.root.with_suffix(".log").read_text():
                sys.exit("The local embedding model cannot be used.")
            seconds = saga.run("write", "--count", chapters, "--json").seconds
        yield measure, "≤ 1.3", f"{seconds / (chapters * SCENES * latency[0]):.2f}"


def embedding_rows(usual: Written, large: Written) -> Iterator[Row]:
    """Yield the rows for time and memory with a server's embeddings. A first round, not counted, embeds the book."""
    with copy_of(usual) as short, copy_of(large) as long:
        rounds = [[write_on(each.root, EmbeddingEndpoint) for each in (long, short)] for _ in range(_ROUNDS)][1:]
    times, peaks = ([statistics.median(each[book][what] for each in rounds) for book in (0, 1)] for what in (0, 1))
    sizes = f"chapter {large.chapters:,} ÷ at {usual.chapters}"
    yield f"With embeddings of {WIDTH:,} numbers, time at {sizes}", "≤ 1.15", ratio(*times, "ms")
    yield f"With those, peak memory at {sizes}", "≤ 1.15", ratio(*peaks, "MB")


def starting_rows(small: Written, large: Written) -> Iterator[Row]:
    """Yield the table's rows for how long commands take to start.

    Each book's last chapter is edited, so that `diff` has work to do, and the next is left half written.
    """
    for book in (small, large):
        last = max((book.saga.root / "chapters").glob("*.md"), key=lambda file: int(file.stem.rpartition("_")[2]))
        last.write_text(last.read_text().replace(" crossed ", " skirted "))
        until_second_scene(book.saga.root, "write")
    if not orjson.loads(large.saga.run("diff", large.chapters, "--json").out)["changes"]:
        sys.exit("saga diff found nothing to compare.")
    commands = (("status",), ("diff", large.chapters), ("--help",))
    importing, *starts = in_turns(
        import_langgraph, *(lambda each=each: large.saga.run(*each).seconds for each in commands)
    )
    for (command, *_), seconds in zip(commands, starts, strict=True):
        yield (
            f"`{command}` at {large.chapters:,} chapters ÷ importing LangGraph",
            "≤ 0.4" if command == "status" else "≤ 0.5",
            ratio(seconds, importing, "ms"),
        )
    early, late = in_turns(*(partial(until_second_scene, book.saga.root, "resume") for book in (small, large)))
    yield f"Resume at chapter {large.chapters:,} ÷ at {small.chapters}", "≤ 1.2", ratio(late, early, "ms")


def engine_rows(usual: Written, large: Written) -> Iterator[Row]:
    """Yield the table's rows that compare the engine with the baselines."""
    with closing(sqlite3.connect(usual.saga.root / ".saga/checkpoints.db")) as connection:
        taken = sum(each.thread == "chapter_1_attempt_1" for each in list_checkpoints(connection))
    content, steps = content_of(usual.saga.root, usual.chapters), taken - 2  # Two come before the first step.
    baseline = partial(run_baseline, usual.saga.root.parent, content, steps)
    inline = baseline(inline=True)
    ours, late, floor = in_turns(
        lambda: write_on(usual.saga.root)[0],
        lambda: write_on(large.saga.root)[0],
        lambda: baseline(inline=False).seconds_a_chapter,
        trials=_ROUNDS,
    )
    some, many = usual.chapters, f"{large.chapters:,}"
    print(
        f"A chapter has {steps} steps. Inline takes {inline.seconds_a_chapter * 1e3:.0f} ms for one.", file=sys.stderr
    )
    yield "Largest checkpoint, at any chapter", "≤ 8 KB", f"{large.largest_checkpoint / 1e3:.1f} KB"
    yield (
        f"Checkpoint bytes over {some} chapters, inline ÷ ours",
        "≥ 200",
        ratio(inline.checkpoint_bytes, usual.checkpoint_bytes, "MB"),
    )
    yield "Engine time for a chapter ÷ floor", "≤ 7", ratio(ours, floor, "ms")
    yield f"That time at chapter {many} ÷ at {some}", "≤ 1.15", ratio(late, ours, "ms")
    yield f"Peak memory at chapter {many} ÷ at {some}", "≤ 1.15", ratio(large.peak_bytes, usual.peak_bytes, "MB")
    yield f"Disk at {many} chapters ÷ at {some}", "≤ 11", ratio(large.disk_bytes, usual.disk_bytes, "MB")


def measure(
    folder: Path, sizes: list[int], latency: tuple[float, float], slow_chapters: int, release: str, novel: Path | None
) -> Iterator[Row]:
    """Write the books, and yield each row of the table as it is measured."""
    spare = _ROUNDS * _ROUND + slow_chapters
    small, usual, large = (write_book(folder, size, spare) for size in sizes)
    reviewed = orjson.loads(usual.saga.run("review", "--status", "all", "--json").out)
    facts = sum(row["relation_type"] != "APPEARS_IN" and row["status"] != "rejected" for row in reviewed)
    print(f"A chapter states {facts / usual.chapters:.0f} facts.", file=sys.stderr)
    yield from embedding_rows(usual, large)
    yield from waiting_rows(usual, latency, slow_chapters)
    half_usual, half_large = (write_book(folder / "halves", size // 2, slow_chapters) for size in sizes[1:])
    with copy_of(usual) as short, copy_of(large) as long:
        yield from editing_rows(half_usual.saga, short, half_large.saga, long)
    yield from starting_rows(small, large)
    yield from engine_rows(usual, large)
    yield from long_book_rows(folder, large.bill)
    repeated = [heard.repeated for heard in large.heard if heard.scene > 1]
    yield (
        "Share of a drafting prompt that repeats the last",
        "≥ 70%",
        f"{statistics.mean(repeated):.0%} on average; {sum(share < 0.7 for share in repeated)} of "
        f"{len(repeated):,} fall short",
    )
    yield from cost_rows(folder)
    yield from context_rows(folder, large.chapters)
    yield from import_rows(folder, novel)
    released = disk_bytes_at_commit(release, folder, usual.chapters, spare)
    yield f"Disk at {usual.chapters} chapters ÷ that of {release}", "≤ 1.25", ratio(usual.disk_bytes, released, "MB")


def ratio(first: float, second: float, unit: str) -> str:
    """Format the ratio of two figures, with the figures."""
    scale = {"ms": 1e3, "MB": 1e-6}[unit]
    sizes = " ÷ ".join(f"{size * scale:,.{int(size * scale < 20)}f} {unit}" for size in (first, second))
    return f"{first / second:.{0 if first / second > 100 else 2}f} ({sizes})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--chapters", type=int, nargs=3, default=[10, 100, 1000], help="the sizes of the three books")
    parser.add_argument("--latency", type=float, nargs=2, default=[4, 1], help="seconds for drafting and other calls")
    parser.add_argument("--slow-chapters", type=int, default=10, help="how many are written with that latency")
    parser.add_argument("--release", default=LAST_RELEASE, help="the commit whose disk use is compared")
    parser.add_argument("--novel", type=Path, help="a novel in UTF-8 to import and check, in place of a made-up one")
    parser.add_argument("--keep", type=Path, help="a new folder to leave the books in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        rows = measure(
            options.keep or Path(scratch),
            options.chapters,
            tuple(options.latency),
            options.slow_chapters,
            options.release,
            options.novel,
        )
        print("| Measure | Target | Measured |\n|---|---|---|")
        for row in rows:
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
