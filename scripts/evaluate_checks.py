"""Count the findings that `saga import --no-model` and `saga check` give on sound novels.

    .venv/bin/python scripts/evaluate_checks.py NOVEL [NOVEL ...] [--list]

A NOVEL is anything that `saga import` reads. Each Chinese character counts as a word.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

SEVERITIES = ("error", "warning", "info")


def saga(book: str, *arguments: str | Path) -> Any:
    """Run a command on a book, and return its JSON. Exit if it fails."""
    command = [sys.executable, "-m", "core", "-C", book, *arguments, "--json"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in (0, 1) or not done.stdout:
        sys.exit(f"saga {' '.join(map(str, arguments))} failed:\n{done.stderr}")
    return json.loads(done.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("novels", nargs="+", type=Path, metavar="NOVEL")
    parser.add_argument("--list", action="store_true", help="print each error and warning too")
    options = parser.parse_args()
    total: Counter[str] = Counter()
    print("| Novel | Words | Errors | Warnings | Notes |\n|---|---|---|---|---|")
    for novel in options.novels:
        with tempfile.TemporaryDirectory() as book:
            chapters = saga(book, "import", novel.resolve(), "--no-model")["chapters"]
            findings = saga(book, "check")
        counts = Counter(finding["severity"] for finding in findings)
        counts["words"] = sum(chapter["length"] for chapter in chapters)
        total += counts
        print(f"| {novel} |", *(f"{counts[key]:,} |" for key in ("words", *SEVERITIES)), flush=True)
        for finding in findings:
            if options.list and finding["severity"] != "info":
                print("   ", finding["severity"], finding["location"], finding["message"], *finding["evidence"])
    rates = (f"{100_000 * total[severity] / total['words']:.2f} |" for severity in SEVERITIES)
    print(f"| For each 100,000 words | {total['words']:,} |", *rates)


if __name__ == "__main__":
    main()
