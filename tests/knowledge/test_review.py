"""The review queue, and the author's word on the canon."""

import json
import os
import pty
import select
from xml.etree import ElementTree

import pytest

from tests.support.facts import takes_every_edit_for_a_change
from tests.support.novelist import scene
from tests.support.tale import claim, name, read_faithfully

RUMOUR = "“Tom Hale is dead,” Ilse Brandt said."
FADING = "Ilse Brandt was nearly dead by then."
LIE = "Tom Hale is dead (claimed by Ilse Brandt)"
EYES = "Mara Voss had green eyes."


@pytest.fixture
def written(book, server):
    """Chapter 1 gives one fact of each standing, and in chapter 2 the rumoured dead man walks."""
    server.on("draft", "\n\n".join([EYES, RUMOUR, FADING, scene(size=40)]), at=(1, 1))
    server.on("draft", scene("Tom Hale opened the door."), at=(2, 1))
    claims = [
        claim(EYES, "Mara Voss has green eyes", "Mara Voss", "eye_colour", value="green"),
        claim(
            "Tom Hale is dead", "Tom Hale is dead", "Tom Hale", "status", value="dead", told="claimed", told_by="Ilse"
        ),
        claim("Ilse Brandt was very nearly dead by then", "Ilse Brandt is dead", "Ilse Brandt", "status", value="dead"),
    ]
    server.on("Extraction", {"names": [], "facts": claims})
    server.on("ChapterOutline", {"scenes": [{"beats": ["Tom Hale comes home."]}]}, always=True)
    book.start(chapters=3, settings="[canon]\nreview_from = 0.72").ok("write", "--count", 2)
    return book


def standings(book):
    return {
        row["text"]: row["status"]
        for row in book.json("review", "--status", "all")
        if row["relation_type"] != "APPEARS_IN"
    }


def id_of(book, text):
    return next(row["id"] for row in book.json("review", "--status", "all") if row["text"] == text)


@pytest.mark.slow
def test_confidence_sorts_proposals_and_the_queue_shows_why(written):
    assert standings(written) == {
        "Mara Voss has green eyes": "auto_approved",
        LIE: "auto_pending",
        "Ilse Brandt is dead": "rejected",
    }
    (pending,) = written.json("review")
    assert (pending["entity_type"], pending["entity_name"], pending["value"]) == ("Character", "Tom Hale", "dead")
    assert (pending["chapter"], pending["scene"], pending["paragraph"], pending["evidence_quote"]) == (1, 1, 2, RUMOUR)
    assert all(part in " ".join(written.ok("review").out.split()) for part in (RUMOUR, *pending["reasons"]))


@pytest.mark.slow
def test_a_claim_is_unconfirmed_until_it_is_approved_and_stays_a_claim(written, server):
    def told():
        return written.json("context", "2:1")["layers"]["structured_layer"]["text"]

    assert f"{LIE} (unconfirmed)." in server.seen("draft", at=(2, 1))[0].prompt
    written.ok("review", "approve", "--all")
    assert (f"{LIE}." in told(), written.json("check")) == (True, [])
    written.ok("review", "undo")
    assert f"{LIE} (unconfirmed)." in told()
    assert "nothing to undo" in written.ok("review", "undo").out


@pytest.mark.slow
def test_filters_batches_and_reversing_a_rejection(written):
    assert "nothing changed" in written.ok("review", "reject", "--chapter", 2).out
    assert len(written.json("review", "approve", "--status", "all", "--relation", "status")) == 2
    written.ok("review", "reject", "--status", "all", "--entity", "mara", "--relation", "eye color")
    assert written.facts() == [LIE, "Ilse Brandt is dead"]

    written.ok("review", "undo", id_of(written, "Ilse Brandt is dead"))
    assert written.facts() == [LIE]
    for arguments in (["approve"], ["approve", "nothing"], ["--status", "odd"], ["--chapter", 1, "approve", "--all"]):
        assert written.run("review", *arguments).code == 2
    for option, value in (("--entity", ""), ("--status", " "), ("--min-confidence", 70), ("--min-confidence", "nan")):
        assert written.run("review", "approve", option, value).code == 2
    assert "no decision on nothing" in written.ok("review", "undo", "nothing").out


@pytest.mark.slow
def test_thresholds_are_settings(written):
    written.configure("[canon]\napprove_from = 0.99\nreview_from = 0.1")
    assert set(standings(written).values()) == {"auto_pending"}
    assert {fact["authority"] for fact in written.json("canon", "facts") if fact["chapter"]} == {"pending"}


@pytest.mark.slow
def test_a_decision_survives_another_extraction_and_the_loss_of_the_database(book, server):
    server.on("draft", scene("Tom Hale died."), at=(1, 1))
    server.on("draft", scene(EYES, "Tom Hale laughed."), at=(2, 1))
    read_faithfully(server)
    book.start(chapters=2).ok("write")
    takes_every_edit_for_a_change(server)
    book.edit("chapters/chapter_002.md", "laughed", "was mourned")
    book.ok("sync")
    assert len(server.seen("Extraction")) == 3
    book.ok("review", "reject", id_of(book, "Mara Voss has green eyes"))
    book.ok("canon", "add", "Ilse", "age", "forty")

    book.ok("revert", 2, 1)
    (book.root / ".saga/book.db").unlink()
    assert book.facts() == ["Tom Hale is dead", "Ilse Brandt is aged 40"]
    book.ok("review", "undo")
    assert book.facts() == ["Tom Hale is dead"]


@pytest.mark.slow
def test_any_relation_can_be_added_and_filtered_by(written):
    debt = written.json("canon", "add", "Mara", "owes money to", "Tom", "--at", 0)
    written.ok("canon", "add", "Mara", "害怕", "深水")

    assert (debt["relation_type"], debt["target_entity"]) == ("OWES_MONEY_TO", "Tom Hale")
    assert {"Mara Voss owes money to Tom Hale", "Mara Voss 害怕 深水"} <= set(written.facts())
    assert "Mara Voss owes money to Tom Hale." in written.json("context", "2:1")["layers"]["structured_layer"]["text"]
    assert written.json("review", "--status", "all", "--relation", "fears") == []
    written.ok("canon", "retract", debt["id"])
    assert "Mara Voss owes money to Tom Hale" not in written.facts()


@pytest.mark.slow
def test_in_a_terminal_one_key_decides(written):
    author, terminal = pty.openpty()
    process = written.spawn(
        "review", "--status", "all", "--relation", "status", stdin=terminal, stdout=terminal, start_new_session=True
    )
    for expected, key in (("Confidence", b"r"), ("2/2", b"u"), ("1/2", b"A")):
        shown = ""
        while expected not in shown or select.select([author], [], [], 0.2)[0]:
            assert select.select([author], [], [], 60)[0]
            shown += os.read(author, 10_000).decode(errors="ignore")
        os.write(author, key)

    assert process.wait(60) == 0
    assert list(standings(written).values()) == ["auto_approved", "approved", "approved"]


@pytest.mark.slow
def test_the_authors_facts_and_retraction_reopening(written):
    written.ok("canon", "add", "Mara", "OWNS", "brass key", "--at", 0)
    gift = written.json("canon", "add", "Ilse", "owns", "the brass key", "--at", 2)
    written.ok("canon", "add", "Mara Voss", "eye_colour", "Gray")
    assert "Mara Voss has brass key" in written.facts("--at", 1)
    assert written.facts() == [LIE, "Ilse Brandt has brass key", "Mara Voss has grey eyes"]

    written.ok("canon", "retract", gift["id"])
    assert "Mara Voss has brass key" in written.facts()
    for arguments in (
        ["retract", gift["id"]],
        ["add", "Mara", "?!", "tea"],
        ["add", "Mara", "status", "sleepy"],
        ["add", "Mara", "OWNS", "Tom"],
        ["add", "Mara", "age", "40", "--at", "3:2"],
        ["facts", "--at", 4],
        ["facts", "--at", "2:2"],
        ["entities", "--at", ""],
    ):
        assert written.run("canon", *arguments).code == 2


@pytest.mark.slow
def test_the_captain_can_be_merged_and_split_without_giving_her_away(book, server):
    server.on("draft", scene("The Captain said nothing.", "The Captain had grey eyes."), at=(1, 1))
    eyes = claim("had grey eyes", "Captain has grey eyes", "The Captain", "eye_colour", value="grey")
    server.on("Extraction", {"names": [name("The Captain")], "facts": [eyes]})
    server.on("ChapterOutline", {"scenes": [{"beats": ["The Captain comes aboard."]}]}, always=True)
    book.start(chapters=7).ok("write", "--count", 6)

    def told(chapter):
        return book.json("context", chapter)["layers"]["structured_layer"]["text"]

    before = [told(chapter) for chapter in (1, 2, 5)]
    book.ok("canon", "merge", "The Captain", "Ilse", "--at", 6)
    assert {"name": "Ilse Brandt", "type": "Character", "aliases": ["Captain"]} in book.json("canon", "entities")
    assert all(part in told(6) for part in ("Ilse Brandt (also called Captain)", "Captain has grey eyes"))
    assert [told(chapter) for chapter in (1, 2, 5)] == before
    assert book.facts("--at", 5) == ["Captain has grey eyes"]

    book.ok("canon", "split", "The Captain")
    assert book.facts() == ["Captain has grey eyes"]
    assert "Ilse" not in told(6)
    assert book.run("canon", "split", "The Captain").code == 2


@pytest.mark.slow
def test_rebuild_and_export(written, tmp_path):
    facts = written.json("canon", "facts")
    written.query("DELETE FROM kg_edges")
    written.ok("canon", "rebuild")
    assert written.json("canon", "facts") == facts

    for file in ("canon.graphml", "canon.json"):
        written.ok("canon", "export", tmp_path / file)
    assert "Mara Voss" in [element.text for element in ElementTree.parse(tmp_path / "canon.graphml").iter()]
    assert json.loads((tmp_path / "canon.json").read_text()) == written.json("canon", "export")
    assert written.run("canon", "export", tmp_path / "canon.txt").code == 2
    assert written.run("canon", "export", "--format", "graphml", "--json").code == 2

    written.ok("canon", "export", tmp_path / "canon.json", "--at", 0)
    (tmp_path / "canon.json").write_text("My own notes.")
    assert "--force" in written.run("canon", "export", tmp_path / "canon.json").err
    written.ok("canon", "export", tmp_path / "canon.json", "--force")
