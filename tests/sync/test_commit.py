"""Whichever command commits a chapter, the author's decisions go with it and the book owes the same sweep."""

import pytest

from core.storage.database import set_meta
from tests.support.novelist import filler
from tests.support.plot import proofread
from tests.support.tale import EYES, edit, path, proposal, read_faithfully

FACT, REWORDED = "Ilse Brandt has grey eyes", "Ilse Brandt had grey eyes, like slate."


def by_hand(tale, server):
    edit(tale, 1, EYES, REWORDED)
    tale.ok("sync")


def by_model(tale, server):
    server.on("rewrite", f"It was late in the year, and the boats were in.\n\n{REWORDED}")
    tale.ok("rewrite", "1:2", "--note", "shorter")


@pytest.mark.parametrize("change", [by_hand, by_model])
def test_a_rejected_fact_stays_rejected_in_new_words_and_after_a_revert(tale, server, change):
    proofread(server)
    tale.ok("review", "reject", proposal(tale, FACT)["id"])

    change(tale, server)

    assert (proposal(tale, FACT)["evidence_quote"], proposal(tale, FACT)["status"]) == (REWORDED, "rejected")
    tale.ok("revert", 1, 1)
    assert (EYES in tale.chapter(1), proposal(tale, FACT)["status"]) == (True, "rejected")
    assert tale.json("status")["sweep_owed"]


def test_a_goal_that_the_first_release_stored_is_resumed(tale, server):
    proofread(server)
    writing = {"flags": {}, "write": 5, "last_id": 5, "pause_at": None, "then": None}
    with tale.open() as project, project.database.transaction() as connection:
        set_meta(connection, "run_goal", {"flags": {}, "revise": [], "attempt": "chapter_1_attempt_0", "then": writing})

    assert tale.json("resume")["written"] == []
    assert tale.json("resume")["written"] == [5]


def add_chapter(book, number, thing):
    path(book, number).parent.mkdir(exist_ok=True)
    path(book, number).write_text(f"# Day {number}\n\n{filler(80, number)}\n\nMara Voss pocketed the {thing}.\n")


def test_chapters_that_the_author_writes_get_their_facts_and_only_later_ones_owe_a_sweep(book, server):
    read_faithfully(server)
    book.start(chapters=3).ok("plan")
    add_chapter(book, 1, "brass key")
    add_chapter(book, 2, "red book")
    assert not book.json("sync", "--no-model")["sweep_owed"]

    add_chapter(book, 3, "old map")
    assert book.json("sync", "--no-model")["sweep_owed"]
    book.ok("sync")
    assert sorted(book.facts()) == [f"Mara Voss has {thing}" for thing in ("brass key", "old map", "red book")]
