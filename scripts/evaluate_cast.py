"""Score the cast that `saga import --no-model` finds in each labelled novel of a corpus.

    python scripts/evaluate_cast.py CORPUS SCORER [--held-out BOOK ...]

A book is a folder with `novel_text.txt` and `character_info.csv`. SCORER is a script that takes the path of the labels,
reads `saga canon entities --json` on its input, and prints its figures as JSON.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean

FIGURES = ("found", "whole", "merged", "surplus")
TEXT, LABELS = "novel_text.txt", "character_info.csv"

Scores = Mapping[str, float]


def run(*arguments: str | Path, given: str = "") -> str:
    """Run Python with these arguments, and return its output. Exit if it fails."""
    done = subprocess.run([sys.executable, *arguments], input=given, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, arguments))} failed:\n{done.stderr}")
    return done.stdout


def score(book: Path, scorer: Path) -> Scores:
    """Import one labelled novel, and score the cast that was found."""
    with tempfile.TemporaryDirectory() as folder:
        run("-m", "core", "-C", folder, "import", book / TEXT, "--no-model")
        entities = run("-m", "core", "-C", folder, "canon", "entities", "--json")
    figures: Scores = json.loads(run(scorer, book / LABELS, given=entities))
    return figures


def show(label: str, *scores: Scores) -> None:
    """Print a row with the mean of each figure."""
    means = (fmean(one[figure] for one in scores) for figure in FIGURES)
    print(f"{label:<32}", *(f"{mean:8.3f}" for mean in means), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--held-out", nargs="+", default=[], metavar="BOOK", help="books to average apart")
    options = parser.parse_args()
    books = {labels.parent.name: labels.parent for labels in sorted(options.corpus.resolve().glob(f"*/{LABELS}"))}
    if not books:
        parser.error(f"no folder of {options.corpus} has a {LABELS}")
    if unknown := set(options.held_out) - books.keys():
        parser.error(f"no such labelled book: {', '.join(sorted(unknown))}")
    print(" " * 32, *(f"{figure:>8}" for figure in FIGURES))
    scores = {}
    for name, book in books.items():
        scores[name] = score(book, options.scorer)
        show(name, scores[name])
    developed = [scores[name] for name in books if name not in options.held_out]
    if options.held_out and developed:
        show("mean, development", *developed)
        show("mean, held out", *(scores[name] for name in options.held_out))
    show("mean", *scores.values())


if __name__ == "__main__":
    main()
