"""Measure `saga check` on real novels: false alarms as they stand, and recall and precision on planted errors.

    .venv/bin/python scripts/evaluate_checks.py CORPUS

CORPUS has a folder for each novel in planting/novels.py, with the text in novel_text.txt. docs/accuracy.md has the
method.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from planting import running
from planting.kinds import KINDS
from planting.novels import NOVELS, read
from planting.recipes import Kind
from planting.scoring import UNTRACED, Tally, score
from planting.sowing import Sower
from planting.tables import share, table

from core.text.words import length


def report_untouched(corpus: Path, listing: bool) -> None:
    rows: list[Sequence[object]] = []
    total: Counter[str] = Counter()
    for novel in NOVELS:
        path = novel.path(corpus)
        found = running.untouched(path)
        counts = Counter(finding.severity for finding in found) + Counter(words=sum(length(p.text) for p in read(path)))
        total += counts
        rows.append([novel.folder, f"{read(path)[-1].chapter} of {novel.chapters}", *_rates(counts)])
        for finding in found:
            if listing and finding.severity != "info":
                print(f"{novel.folder} {finding.location} {finding.severity} {finding.check_type}: {finding.message}")
                print("".join(f"    > {quote[:300]}\n" for quote in finding.evidence))
    heads = ["Novel", "Chapters", "Words", "Errors", "Per 100,000", "Warnings", "Per 100,000"]
    print(table(heads, [*rows, ["**All**", "", *_rates(total)]]))


def report_planted(options: argparse.Namespace, kinds: Sequence[Kind]) -> None:
    tallies = {kind.name: Tally() for kind in kinds}
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for number, book in enumerate(Sower(options.corpus, options.seed, options.held_out).sow(kinds), 1):
            score(book, options.corpus, folder / f"{number:03}-{book.novel.folder}.md", tallies)
    for name, tally in tallies.items():
        for failure in tally.failures if options.show_failures else ():
            print(f"[{name}] {failure}\n")
    rows = [_row(kind.name, kind.needs or "nothing", [tallies[kind.name]]) for kind in kinds]
    if UNTRACED in tallies:
        rows.append(_row(UNTRACED, "", [tallies[UNTRACED]]))
    rows.append(_row("**From the text alone**", "", [tallies[kind.name] for kind in kinds if not kind.needs]))
    rows.append(_row("**With facts given**", "", [tallies[kind.name] for kind in kinds if kind.needs]))
    rows.append(_row("**All**", "", list(tallies.values())))
    print(f"{'Held-out' if options.held_out else 'Development'} wordings, seed {options.seed}:\n")
    print(table(["Kind", "Given", "Errors", "Look-alikes", "Recall", "Precision"], rows))


def _rates(counts: Counter[str]) -> list[object]:
    errors, warnings, words = counts["error"], counts["warning"], counts["words"]
    return [f"{words:,}", errors, f"{errors * 100_000 / words:.1f}", warnings, f"{warnings * 100_000 / words:.1f}"]


def _row(name: str, given: str, tallies: Sequence[Tally]) -> list[object]:
    errors, hits = sum(tally.errors for tally in tallies), sum(tally.hits for tally in tallies)
    reported = hits + sum(tally.false_alarms for tally in tallies)
    return [name, given, errors, sum(tally.innocents for tally in tallies), share(hits, errors), share(hits, reported)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--untouched", action="store_true", help="only the untouched novels")
    parser.add_argument("--planted", action="store_true", help="only the planted errors")
    parser.add_argument("--list", action="store_true", help="list each error and warning in the untouched novels")
    parser.add_argument("--kind", action="append", choices=[kind.name for kind in KINDS], help="plant only this kind")
    parser.add_argument("--show-failures", action="store_true", help="show each miss and false alarm")
    parser.add_argument("--held-out", action="store_true", help="plant the held-out wordings instead")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the planted books here")
    options = parser.parse_args()
    if options.held_out and (options.show_failures or options.keep):
        parser.error("--show-failures and --keep would disclose the held-out wordings")
    if missing := [novel.path(options.corpus) for novel in NOVELS if not novel.path(options.corpus).is_file()]:
        parser.error(f"{missing[0]} is missing")
    planted_only = options.planted or options.kind or options.held_out
    if options.untouched or not planted_only:
        report_untouched(options.corpus, options.list)
    if planted_only or not options.untouched:
        report_planted(options, [kind for kind in KINDS if not options.kind or kind.name in options.kind])


if __name__ == "__main__":
    main()
