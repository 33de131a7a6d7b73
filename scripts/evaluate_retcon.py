"""Propose each labelled edit of a novel as a retcon, and count the paragraphs that it changes.

    python scripts/evaluate_retcon.py CASES OUT [--only BOOK[:ID,ID]]... [--novels DIR] [--state-by passage|why]

CASES has a BOOK.json for each novel, whose `edits` each have an `id`, the words to `find` and `replace`, `why`, and
quotes from the paragraphs that it `breaks` and that it `holds`. The novel is BOOK.txt beside it, or BOOK/novel_text.txt
in --novels. The environment names the model. Running it again with the same OUT pays for no reply twice.

The last line printed is the score. Whether a new paragraph is right is for the reader of OUT/for_the_judge.md to say.
"""

import argparse
import json
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from core.continuity.paragraphs import Paragraph
from core.project import open_project
from core.text.quotes import letters

_SHORTEST = 12
_GROUPS = {
    "source": "The edited passage itself",
    "mended": "Labelled broken, and changed",
    "missed": "Labelled broken, and not changed",
    "sound_changed": "Labelled sound, and changed",
    "other_changed": "Not labelled, and changed",
}


class Case(NamedTuple):
    name: str
    book: Path
    edit: dict[str, Any]
    statement: str


def saga(book: Path, *words: object) -> str:
    command = [sys.executable, "-m", "core", "-C", str(book), *map(str, words)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"saga {words[0]} exited {done.returncode}: {' '.join(done.stderr.split())[-400:]}")
    return done.stdout


def stated(edit: dict[str, Any], by: str) -> str:
    """State an edit as a retcon. `why` may hint at the labels, so the passage alone is the harder test."""
    if by == "why":
        return str(edit["why"])
    return f"Where the book has “{edit['find']}”, it is now to be: “{edit['replace']}”"


def load_cases(options: argparse.Namespace) -> list[Case]:
    """Import each chosen novel with no model, and give each chosen edit a copy of its own."""
    wanted = {name: set(filter(None, ids.split(","))) for name, _, ids in (e.partition(":") for e in options.only)}
    files = {path.stem: path for path in sorted(options.cases.glob("*.json"))}
    if unknown := wanted.keys() - files.keys():
        sys.exit(f"{options.cases} has no {min(unknown)}.json.")
    cases = []
    for name in wanted or files:
        edits = {each["id"]: each for each in json.loads(files[name].read_text())["edits"]}
        if unknown := wanted.get(name, set()) - edits.keys():
            sys.exit(f"{name} has no edit {min(unknown)}.")
        if not (imported := options.out / name / "imported").exists():
            beside = files[name].with_suffix(".txt")
            novels = options.novels or options.cases.resolve().parent / "corpus"
            saga(imported, "import", beside if beside.exists() else novels / name / "novel_text.txt", "--no-model")
        for key in sorted(wanted.get(name) or edits):
            if not (book := imported.with_name(key)).exists():
                shutil.copytree(imported, book)
            cases.append(Case(f"{name}:{key}", book, edits[key], stated(edits[key], options.state_by)))
    return cases


def holding(quotes: list[str], prose: list[Paragraph]) -> set[str]:
    wanted = [each for each in map(letters, quotes) if len(each) >= _SHORTEST]
    return {each.place for each in prose if any(quote in each.letters for quote in wanted)}


def measure(case: Case) -> tuple[Counter[str], str]:
    """Propose one retcon. Returns its counts, and its pages for the judge."""
    try:
        report = json.loads(saga(case.book, "retcon", "--json", "--yes", "--", case.statement))
    except RuntimeError as error:
        print(case.name, error, file=sys.stderr)
        return Counter(failed=1), f"# {case.name}\n\nFailed: {error}"
    with open_project(case.book) as project:
        prose = project.continuity.book().prose()
    changes = {each["location"]: each for each in report["changes"] if each["kind"] == "paragraph" and not each["held"]}
    source, broken = holding([case.edit["find"]], prose), holding(case.edit["breaks"], prose)
    sound, changed = holding(case.edit["holds"], prose) - broken - source, set(changes)
    groups = {
        "source": source - broken,
        "mended": broken & changed,
        "missed": broken - changed,
        "sound_changed": sound & changed,
        "other_changed": changed - broken - sound - source,
    }
    left = {each["place"]: each["why"] for each in report["left"]}
    pages = [f"# {case.name}", f"Retcon: {case.statement}", f"The label's note: {case.edit['why']}"]
    for group, heading in _GROUPS.items():
        for each in (each for each in prose if each.place in groups[group]):
            pages += [f"## {heading}: {each.place}", f"Old: {each.text}"]
            if change := changes.get(each.place):
                differing = [f"[{p['kind']}: {p['text']}]" for p in change["pieces"] if p["kind"] != "same"]
                pages += [f"New: {change['new']}", f"Differences: {' '.join(differing)}", f"Reason: {change['reason']}"]
            else:
                pages.append(f"Not changed. {left.get(each.place, 'The model did not list it.')}")
    pages += [f"Quote that was not located: {quote}" for quote in report["dropped"]]
    listed = {group: sorted(places) for group, places in groups.items() if places and group != "source"}
    print(case.name, f"{len(groups['mended'])} of {len(broken)}", json.dumps(listed), file=sys.stderr)
    counts = Counter({group: len(places) for group, places in groups.items()})
    counts.update(broken=len(broken), sound=len(sound), source_changed=len(groups["source"] & changed))
    counts.update(dropped=len(report["dropped"]), failed=0)
    return counts, "\n\n".join(pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", type=Path)
    parser.add_argument("out", type=Path, help="a folder for the books and the judge's file")
    parser.add_argument("--only", action="append", default=[], metavar="BOOK[:ID,ID]")
    parser.add_argument("--novels", type=Path, help="by default, corpus/ beside CASES")
    parser.add_argument("--state-by", choices=["passage", "why"], default="passage")
    parser.add_argument("--side-by-side", type=int, default=8, metavar="N", help="retcons at a time")
    options = parser.parse_args()
    cases, total = load_cases(options), Counter[str]()
    with ThreadPoolExecutor(options.side_by_side) as pool:
        results = list(pool.map(measure, cases))
    for counts, _ in results:
        total.update(counts)
    (options.out / "for_the_judge.md").write_text("\n\n".join(pages for _, pages in results) + "\n", encoding="utf-8")
    print(json.dumps({"retcons": len(cases), **total}))
    sys.exit(bool(total["failed"]))


if __name__ == "__main__":
    main()
