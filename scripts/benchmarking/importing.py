"""Time `import --no-model` and the first `check` of a novel, against a process that only counts its 5-grams."""

import os
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from scripts.benchmarking.driving import Endpoint, Saga
from scripts.benchmarking.made_up_novel import made_up_novel

WORDS = 160_000
_TRIALS = 5
_COUNT_PHRASES = """
import collections, sys
words = open(sys.argv[1], encoding="utf-8").read().split()
print(len(collections.Counter(zip(words, words[1:], words[2:], words[3:], words[4:]))))
"""


def import_rows(folder: Path, novel: Path | None = None) -> Iterator[tuple[str, str, str]]:
    """Yield the table's row for a novel in UTF-8, or for a made-up one. The processes take turns, to share noise."""
    print("Importing and checking a novel", file=sys.stderr)
    (folder := folder / "importing").mkdir(parents=True)
    if novel is None:
        (novel := folder / "novel.txt").write_text(made_up_novel(WORDS), encoding="utf-8")
    words = len(novel.read_text(encoding="utf-8").split())
    counting, commands = [], []
    with closing(Endpoint()) as endpoint:
        for trial in range(_TRIALS):
            saga, counter = Saga(folder / f"book_{trial}", endpoint), [sys.executable, "-c", _COUNT_PHRASES, novel]
            counting.append(_cpu_seconds(subprocess.Popen(counter, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)))
            imported = _cpu_seconds(saga.start("import", novel.resolve(), "--no-model", stderr=subprocess.PIPE))
            commands.append(imported + _cpu_seconds(saga.start("check", "--json", stderr=subprocess.PIPE)))
    ours, floor = statistics.median(commands), statistics.median(counting)
    yield (
        f"`import --no-model` and `check` of {round(words, -3):,} words ÷ counting its 5-grams, in CPU time",
        "≤ 10",
        f"{ours / floor:.1f} ({ours * 1e3:,.0f} ms ÷ {floor * 1e3:,.0f} ms)",
    )


def _cpu_seconds(process: subprocess.Popen[bytes]) -> float:
    """Wait for a process, and return the user and system time of it and its children. Exits if it fails."""
    with process:
        errors = process.stderr.read().decode(errors="replace")
        _, status, usage = os.wait4(process.pid, 0)
    found_errors = os.waitstatus_to_exitcode(status) == 1 and "Traceback" not in errors
    if status and not found_errors:  # A `check` that finds an error in the book ends with 1, but so does a crash.
        sys.exit(f"{process.args} failed:\n{errors[-2000:]}")
    return usage.ru_utime + usage.ru_stime
