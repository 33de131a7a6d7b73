"""Work on one book undisturbed, and on one under random `kill -9` against a failing server. They must end alike.

.venv/bin/python -m scripts.soak [CHAPTERS] [--seed N]

Both are written, edited, swept, read and retconned, side by side. The seed picks the faults and the kills, but where
they fall also depends on timing. If the soak fails, the books are kept.
"""

import argparse
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from scripts.benchmarking.driving import Saga
from scripts.soaking.authors import Author, DisturbedAuthor
from scripts.soaking.servers import FailingEndpoint, SoundEndpoint
from scripts.soaking.work import FEWEST_CHAPTERS, work


def main(chapters: int, seed: int) -> None:
    folder = Path(tempfile.mkdtemp(prefix="saga-soak-"))
    print(f"The books are in {folder}.", flush=True)
    with (
        closing(SoundEndpoint(chapters)) as sound,
        closing(FailingEndpoint(chapters, seed)) as failing,
        ThreadPoolExecutor() as pool,
    ):
        clean = Author(Saga(folder / "clean", sound).new(chapters))
        disturbed = DisturbedAuthor(Saga(folder / "disturbed", failing).new(chapters), seed)
        wanted, found = pool.map(lambda author: work(author, chapters), (clean, disturbed))

    print(f"\n{'Command':<16}{'Kills':>7}{'Faults':>8}{'Stops':>7}")
    for kind, counts in disturbed.counts.items():
        print(f"{kind:<16}{counts['kills']:>7}{counts['faults']:>8}{counts['stops']:>7}")
    print(f"{failing.faults.total()} of {len(failing.heard):,} requests failed, in {len(failing.faults)} ways.")
    print(f"The clean book took {len(sound.heard):,} requests.")
    print(f"\n{'':<42}{'Clean':>7}{'Disturbed':>11}")
    for name, count in wanted.counts.items():
        print(f"{name.capitalize():<42}{count:>7,}{found.counts[name]:>11,}")

    if differing := [name for name in wanted.state | found.state if wanted.state.get(name) != found.state.get(name)]:
        sys.exit(f"They differ in {', '.join(differing)}.")
    missing = [name for name, count in wanted.counts.items() if not (count and found.counts[name])]
    missing += [
        f"{what} in {kind}" for kind, n in disturbed.counts.items() for what in ("kills", "faults") if not n[what]
    ]
    if unread := chapters - found.counts["chapters read"]:
        sys.exit(f"{unread} chapters were never read for continuity.")
    if missing:
        sys.exit(f"The soak proves too little. There were no {', no '.join(missing)}.")
    print(f"\nAll {chapters} chapters, the story files, canon, proposals, lore, findings and readings are the same.")
    shutil.rmtree(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("chapters", type=int, nargs="?", default=100, help="the size of each book")
    parser.add_argument("--seed", type=int, default=0, help="picks the faults and the kills")
    arguments = parser.parse_args()
    if arguments.chapters < FEWEST_CHAPTERS:
        parser.error(f"it takes at least {FEWEST_CHAPTERS} chapters")
    main(arguments.chapters, arguments.seed)
