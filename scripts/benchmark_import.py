"""Time `saga import --no-model` plus `saga check` against a plain count of five-word phrases, as whole processes.

    .venv/bin/python scripts/benchmark_import.py FILE

FILE is an English novel as UTF-8 text. It is timed as it is, and as a book of ten copies of its chapters. So that no
copy repeats another, each after the first has its lower-case words swapped for others by a seeded shuffle: articles,
prepositions and conjunctions within their class, and words outside the hundred commonest among those of about the same
frequency. Names, pronouns, punctuation and the commonest verbs stay, so the cast and the dialogue are as dense as ever.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from core.formats.importing import read_manuscript
from core.story.chapter import render_chapter

COPIES = 10
_COMMONEST = 100
_BAND = 50
_ORDINARY = re.compile(r"(?<![\w'’])[a-z]+(?![\w'’])")
_CLASSES = (
    "the a an this that some any every each no another",
    "of to in on at by for with from upon into",
    "and but or as if when while though because so",
)
_COUNT_PHRASES = """
import collections, sys
words = open(sys.argv[1], encoding="utf-8").read().split()
print(len(collections.Counter(zip(words, words[1:], words[2:], words[3:], words[4:]))))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def timed(*arguments: str | Path, exit_codes: tuple[int, ...] = (0,)) -> Run:
    """Run Python with these arguments, and return its time, peak memory and output."""
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - started
    if process.returncode not in exit_codes:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Run(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6, output)


def enlarge(source: Path, target: Path) -> None:
    """Make a longer novel from the source, by copying it with its words swapped."""
    chapters = [chapter.scenes for chapter in read_manuscript(source).chapters]
    counts = Counter(word for scenes in chapters for scene in scenes for word in re.findall(r"\w+", scene.lower()))
    classes = [members.split() for members in _CLASSES]
    classed = {word for members in classes for word in members}
    words = [w for w, _ in counts.most_common()[_COMMONEST:] if _ORDINARY.fullmatch(w) and w not in classed]
    dice = random.Random(1)
    bands = [*classes, *(words[start : start + _BAND] for start in range(0, len(words), _BAND))]
    rings = [dice.sample(band, len(band)) for band in bands]
    with target.open("w", encoding="utf-8") as file:
        for copy in range(COPIES):
            # Each copy turns the rings one step further, so no two copies put the same word in a place.
            swaps = {word: ring[(place + copy) % len(ring)] for ring in rings for place, word in enumerate(ring)}
            for number, scenes in enumerate(chapters, copy * len(chapters) + 1):
                file.write(render_chapter(f"Chapter {number}", [_swapped(scene, swaps) for scene in scenes]) + "\n")


def _swapped(text: str, swaps: dict[str, str]) -> str:
    return _ORDINARY.sub(lambda word: swaps.get(word[0], word[0]), text)


def measure(path: Path, runs: int) -> tuple[float, list[object]]:
    """Return the seconds for each word, and the table's row. The commands take turns, to share any noise."""
    counts, imports, checks = [], [], []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as folder:
            saga = ("-m", "core", "-C", Path(folder) / "book")
            counts.append(timed("-c", _COUNT_PHRASES, path))
            imports.append(timed(*saga, "import", path, "--no-model"))
            checks.append(timed(*saga, "check", "--json", exit_codes=(0, 1)))
    count, imported, checked = (statistics.median(run.seconds for run in each) for each in (counts, imports, checks))
    both = statistics.median(first.seconds + second.seconds for first, second in zip(imports, checks, strict=True))
    with path.open(encoding="utf-8") as file:
        words = sum(len(line.split()) for line in file)
    copied = sum((f["check_type"], f["severity"]) == ("repetition", "warning") for f in json.loads(checks[-1].output))
    times = (f"{seconds:.2f} s" for seconds in (count, imported, checked, both))
    peak = max(run.megabytes for run in imports + checks)
    return both / words, [f"{words:,}", *times, f"{both / count:.1f}", f"{peak:.0f} MB", copied]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if not options.file.is_file() or options.runs < 1:
        parser.error("give a file that exists, and at least one run")
    small, small_row = measure(options.file, options.runs)
    with tempfile.TemporaryDirectory() as folder:
        enlarge(options.file, larger := Path(folder) / "larger.md")
        large, large_row = measure(larger, options.runs)
    heads = ["Words", "Plain count", "Import", "Check", "Both", "Ratio", "Peak memory", "Copied passages"]
    for row in (heads, ["---"] * len(heads), small_row, large_row):
        print(f"| {' | '.join(map(str, row))} |")
    print(f"\nMedians of {options.runs} runs. A word of the larger book takes {large / small:.2f} times as long.")


if __name__ == "__main__":
    main()
