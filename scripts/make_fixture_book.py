"""Store a small book in the current format, for tests/storage/test_stored_formats.py to open in every later release.

    .venv/bin/python -m scripts.make_fixture_book

Run it once for each new format. It has every kind of journal entry that an author's work makes, a merge of two
copies, an earlier book of its series, threads, a retcon, a prompt of its own and a paused run. A plain and an encrypted
backup of it go with it.
"""

import argparse
import json
import os
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

from core.storage.format_version import SCHEMA_REVISION
from tests.storage.test_stored_formats import BACKUPS, FIXTURES, REPORTS
from tests.support.book import Book
from tests.support.copies import fork, united
from tests.support.proofreader import Proofreader
from tests.support.retconner import confirm_clue, retconner
from tests.support.server import Server
from tests.support.tale import (
    DIES,
    EYES,
    FINDS,
    GIVES,
    MENTIONS,
    SPEAKS,
    UNLOCKS,
    edit,
    path,
    proposal,
    read_faithfully,
    write_tale,
)


def merged_tale(folder: Path, server: Server) -> Book:
    """Make a book by merging two copies, each of which made a version 2 of chapter 3."""
    (ours := Book(folder / "ours")).root.mkdir()
    (source := folder / "first.md").write_text("# The Ferry\n\nThe ferry sailed at dawn, and was not seen again.\n")
    (first := Book(folder / "first")).root.mkdir()
    first.ok("import", source)
    write_tale(ours, server, "--after", first.root)
    theirs = fork(ours, "theirs")
    for copy, weather in ((ours, "rain"), (theirs, "snow")):
        edit(copy, 3, MENTIONS, f"{MENTIONS} It began to {weather}.")
        copy.ok("sync")
    book: Book = united(ours, theirs, "book")
    book.ok("sync")
    return book


def check_continuity(book: Book, server: Server) -> None:
    """Leaves a conflict of each kind: open, dismissed, settled, mended, and about text that was taken out."""
    lamp, torch, rain, sun = "Peter Quill lit the lamp.", "The lamp had been smashed.", "It never rains.", "Rain fell."
    reader = Proofreader(server, (lamp, torch), (SPEAKS, "Ilse Brandt was mute."), (sun, rain), (MENTIONS, rain))
    reader.needs[UNLOCKS], reader.mends = GIVES, {"lit the lamp": "lit a candle"}
    reader.settles["She had since learnt to speak."] = SPEAKS
    reader.stale["She is calm"] = torch, "She is angry"
    book.edit("story/characters.yaml", "description: ", "description: She is calm. ")
    book.ok("sync")
    edit(book, 1, FINDS, f"{FINDS}\n\n{torch}\n\nIlse Brandt was mute.\n\n{rain}")
    edit(book, 2, GIVES, "")
    found = {each["evidence"][0]: each["id"] for each in book.json("sync")["impact"]}
    book.ok("dismiss", found[MENTIONS])
    edit(book, 4, DIES, f"{DIES}\n\nShe had since learnt to speak.")
    book.ok("sync")
    assert book.json("revise", "--all")["changes"] and book.json("revise", "--all", "--apply")["applied"]


def plan_ahead(book: Book, server: Server) -> None:
    """Leave a secret with a confirmed clue, an applied retcon and an overriding prompt."""
    clue, old, new = "Something is found.", "The harbour was deep.", "The harbour was shallow."
    edit(book, 4, DIES, f"{old}\n\n{DIES}")
    book.run("sync")
    server.heal()
    read_faithfully(server)
    retconner(server, {old: new})
    book.ok("retcon", new)
    assert book.json("retcon", "--apply")["applied"] and new in book.chapter(4)
    (book.root / "story/threads.yaml").write_text(
        f"- name: The key\n  truth: It is a copy.\n  reveal: later\n  clues: [{{chapter: 1, clue: {clue}}}]\n"
    )
    book.ok("sync", "--no-model")
    confirm_clue(book, 1, clue, FINDS)
    assert book.json("canon", "threads")[0]["clues"][0]["state"] == "confirmed"
    book.ok("prompts", "edit", "scene/draft")
    book.edit("story/prompts/scene/draft.j2", "#}\n", "#}\nWrite plainly.\n")


def live_in(book: Book) -> None:
    """Work on the book as an author would, to leave each kind of journal entry."""
    (book.root / "saga.toml").write_text("[store]\ncompress = true\n")
    book.ok("lore", "add", "The Harbour", "--content", "It freezes.", "--from-chapter", 2)
    book.ok("lore", "add", "A mistake")
    book.ok("lore", "remove", "A mistake")
    book.ok("canon", "add", "Mara Voss", "age", "40", "--at", "1:2")
    book.ok("review", "approve", proposal(book, "Ilse Brandt has grey eyes")["id"])
    book.ok("review", "reject", proposal(book, "Mara Voss has brass key")["id"])
    book.ok("review", "undo")
    book.ok("rewrite", "2:1", "--note", "Darker.")
    edit(book, 1, EYES, f"雨停了。\n\n* * *\n\n{EYES}")
    path(book, 2).with_stem("chapter_002a").write_text("# Interlude\n\nTom Hale had red hair.\n")
    book.ok("sync")
    book.ok("lock", 1, "style")
    book.ok("rename", "Ilse Brandt", "Vera Stone", "--yes")
    book.ok("note", "End on the water.")
    book.ok("gc")
    assert book.run("write", "--pause-at", "plan").code == 3
    book.ok("lore", "add", "The Moon", "--content", "It is always full.")
    edit(book, 5, DIES, "Tom Hale died at noon.")
    assert book.json("sync", "--no-model")["sweep_owed"]


def main() -> None:
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    target = FIXTURES / f"format_{SCHEMA_REVISION}.tar.xz"
    if target.exists():
        sys.exit(f"{target} is there already. A released format's book is never made again.")
    with tempfile.TemporaryDirectory() as folder, closing(Server()) as server:
        os.environ.update(OPENAI_BASE_URL=server.url, SAGA_MODEL="scripted", SAGA_EMBEDDING_MODEL="none")
        os.environ.update(XDG_CONFIG_HOME=folder)
        check_continuity(book := merged_tale(Path(folder), server), server)
        plan_ahead(book, server)
        live_in(book)
        Path(folder, "reports.json").write_text(json.dumps({report: book.json(*report.split()) for report in REPORTS}))
        for name, passphrase in BACKUPS.items():
            os.environ["SAGA_BACKUP_PASSPHRASE"] = passphrase
            book.ok("backup", Path(folder, name))
        FIXTURES.mkdir(exist_ok=True)
        with tarfile.open(target, "w:xz") as archive:
            for name in ("book", "reports.json", *BACKUPS):
                archive.add(
                    Path(folder, name),
                    name,
                    filter=lambda entry: entry.replace(uid=0, gid=0, uname="", gname="", deep=False),
                )


if __name__ == "__main__":
    main()
