"""A manuscript that the author already has: import it, check it, mend it and continue it."""

import json
import subprocess
import sys
import threading

import pytest

from tests.support.novelist import filler, scene
from tests.support.server import Fail

TALK = "“Is the boat ready?” asked Mara Voss.\n\n"
TALK += "“Nearly,” said Tom Hale. Tom Hale coughed.\n\n“Then hurry,” said Mara Voss."
DEATH = "Tom Hale died before dawn."
GHOST = "Tom Hale opened the door and asked for tea."
VOW = "Mara Voss swore to find the ledger."


@pytest.fixture
def manuscript(tmp_path):
    chapters = [
        f"It was 14 March 1851.\n\n{TALK}\n\n{scene(VOW)}",
        f"{TALK}\n\n* * *\n\n{scene(DEATH)}",
        f"{filler(80, 'three')}\n\n* * *\n\n{scene(GHOST)}",
    ]
    text = "\n\n".join(f"## Chapter {number}\n\n{chapter}" for number, chapter in enumerate(chapters, 1))
    (tmp_path / "novel.md").write_text(f"# Low Water\n\nFor my sister.\n\n{text}\n")
    return tmp_path / "novel.md"


def errors(book):
    return [finding for finding in book.json("check") if finding["severity"] == "error"]


def test_a_dry_run_shows_the_split_and_writes_nothing(book, manuscript):
    assert [len(chapter["scene_lengths"]) for chapter in book.json("import", manuscript, "--dry-run")["chapters"]] == [
        1,
        2,
        2,
    ]
    assert list(book.root.iterdir()) == []


@pytest.mark.slow
def test_a_long_book_is_read_and_checked_as_a_short_one_is(book, manuscript):
    """At this length, a second process takes a share of the work."""
    padding = "\n\n".join(filler(400, f"long {number}") for number in range(100))
    assert len(padding) > 200_000
    manuscript.write_text(f"{manuscript.read_text()}\n## Chapter 4\n\n{padding}\n\n{filler(80, 'three')}\n")

    def saga(*arguments):
        command = [sys.executable, "-m", "core", "-C", book.root, *arguments, "--json"]
        return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)

    assert {"Mara Voss", "Tom Hale"} <= set(saga("import", manuscript, "--no-model")["cast"])
    found = {(each["check_type"], each["severity"], each["location"].split(":")[0]) for each in saga("check")}
    assert {("character_state", "error", "chapter_3"), ("repetition", "warning", "chapter_4")} <= found


def test_without_a_model(book, manuscript):
    book.ok("import", manuscript, "--no-model")

    assert book.states() == ["accepted"] * 3
    assert "For my sister." in book.read("story/front_matter.md")
    assert book.chapter(2).endswith(f"{TALK}\n\n* * *\n\n{scene(DEATH)}\n")
    assert {"Mara Voss", "Tom Hale"} <= {entity["name"] for entity in book.json("canon", "entities")}
    assert [(found["location"], found["evidence"]) for found in errors(book)] == [
        ("chapter_3:scene_2:paragraph_3", [GHOST, DEATH])
    ]
    assert {fact["story_time"] for fact in book.json("canon", "facts") if fact["chapter"] == 1} == {"14 March 1851"}
    assert book.json("verify")["ok"]
    assert "imported already" in book.ok("import", manuscript, "--no-model").out

    manuscript.write_text("Another book.")
    assert book.run("import", manuscript, "--no-model").code == 2


def test_a_dismissed_finding_stays_dismissed(book, manuscript):
    book.ok("import", manuscript, "--no-model")
    (finding,) = errors(book)
    assert finding["id"] in book.run("check").out

    book.ok("dismiss", finding["id"])
    (book.root / ".saga/book.db").unlink()
    assert (errors(book), book.run("check", 3).code, book.run("dismiss", "nothing").code) == ([], 0, 2)
    book.ok("review", "undo")
    assert errors(book) == [finding]


def test_revise_changes_one_paragraph_in_three_calls(book, server, manuscript):
    book.ok("import", manuscript, "--no-model")
    before = book.chapter(3)
    assert "no errors" in book.ok("revise", 1).out
    assert "now at version 2" in book.ok("revise", 3).out

    assert book.chapter(3) == before.replace(GHOST, "Nobody came to the door, and the kettle stayed cold.")
    assert (len(server.requests), errors(book)) == (3, [])
    assert "Tom Hale is dead" in server.seen("revise")[0].prompt


def test_revise_claims_no_success_for_no_change_and_resumes_after_a_stop(book, server, manuscript):
    book.ok("import", manuscript, "--no-model")
    server.on("revise", GHOST)
    assert "is unchanged" in book.ok("revise", 3).out
    assert len(book.json("versions", 3)) == 1

    server.on("Summary", Fail(401, {"error": "no"}))
    assert book.run("revise", 3).code == 3
    assert GHOST in book.chapter(3)
    assert book.json("resume")["revision"]["errors"] == 0
    assert len(server.seen("revise")) == 2


def test_with_a_model_it_is_read_side_by_side_and_resumably_and_then_continued(book, server, manuscript):
    together = threading.Barrier(2, timeout=30)
    server.on("Extraction", *[lambda _: (together.wait(), None)[1]] * 2)
    server.on("Summary", lambda request: Fail(401, {"error": "no"}) if GHOST in request.prompt else None, always=True)
    assert book.run("import", manuscript).code == 3
    server.heal()
    book.ok("import", manuscript)

    assert (len(server.seen("Extraction")), server.seen("draft"), together.broken) == (5, [], False)
    assert not any(chapter["stale"] for chapter in book.json("status")["chapters"])
    assert GHOST in server.seen("StoryBible")[0].prompt
    assert "Tom Hale is dead" in book.facts()

    assert book.json("write", "--count", 2)["written"] == [4, 5]
    first = server.seen("draft", at=(4, 1))[0].prompt
    assert all(part in first for part in (GHOST, "Tom Hale is dead", "Chapter 3:"))
    assert "last scene of the book" not in server.seen("draft")[-1].prompt


class TestThreads:
    def moves(self, server, *by_chapter):
        for moves in by_chapter:
            threads = [{"thread": thread, "move": move, "quote": quote} for thread, move, quote in moves]
            server.on("Summary", {"summary": "Things happen.", "threads": threads})

    def test_planning_reads_the_ledger_and_what_is_open_at_the_end_is_reported(self, book, server):
        server.on("draft", scene(VOW, "A stranger watched from the quay."), scene("The stranger was only a painter."))
        self.moves(
            server,
            [
                ("The ledger", "set_up", VOW.upper()),
                ("The stranger", "set_up", "stranger watched from"),
                ("Invented", "set_up", "not in the text"),
            ],
            [("the stranger", "paid_off", "only a painter")],
        )
        book.start(chapters=3).ok("write", "--count", 2)
        assert book.json("check") == []
        book.ok("write")

        second, third = (request.prompt for request in server.seen("ChapterOutline")[1:])
        assert ("The stranger\n" in second, "Invented" in second) == (True, False)
        assert ("1: The ledger" in third, "1: The stranger" in third) == (True, False)
        (finding,) = book.json("check")
        assert (finding["check_type"], finding["severity"], finding["evidence"]) == ("plot_thread", "info", [VOW[:-1]])

    def test_a_long_silence_is_reported(self, book, server):
        server.on("draft", scene(VOW))
        self.moves(server, [("The ledger", "set_up", VOW)])
        book.start(chapters=12).ok("write", "--count", 9)
        assert ["silent for 8 chapters" in finding["message"] for finding in book.json("check")] == [True]


class TestEditor:
    @pytest.fixture(autouse=True)
    def opinionated(self, server):
        server.on("draft", scene(VOW))
        notes = [
            ("card", "swore to find the ledger", "The turn is only reported."),
            ("canon", "she flew away", "Made up."),
        ]
        server.on(
            "EditorNotes", {"notes": [dict(zip(("kind", "quote", "problem"), note, strict=True)) for note in notes]}
        )

    def test_only_notes_with_a_located_quote_are_kept_and_they_are_bought_once(self, book, server):
        book.start().ok("write")
        assert (book.json("check"), server.seen("EditorNotes")) == ([], [])

        (note,) = book.json("check", "--deep")
        assert (note["severity"], note["location"]) == ("warning", "chapter_1:scene_1:paragraph_3")
        assert book.json("check", "--deep") == book.json("check") == [note]
        assert len(server.seen("EditorNotes")) == 1
        book.ok("dismiss", note["id"])
        assert book.json("check") == []

    def test_a_note_on_the_canon_is_given_once_and_follows_its_quote(self, book, server):
        server.heal()
        server.on("draft", scene("The tide ran uphill."))
        server.on(
            "EditorNotes", {"notes": [{"kind": "canon", "quote": "tide ran uphill", "problem": "It cannot."}] * 2}
        )
        book.start().ok("write")
        (note,) = book.json("check", "--deep")
        for old, new, places in (("The tide ran", "Fog.\n\nThe tide ran", [4]), ("uphill", "out", [])):
            book.edit("chapters/chapter_001.md", old, new)
            book.ok("sync", "--no-model")
            assert book.json("check") == [note | {"location": f"chapter_1:scene_1:paragraph_{n}"} for n in places]

    def test_a_setting_turns_it_on_in_the_workflow(self, book):
        assert "only reported" in book.start(settings="[writing]\ndeep_check = true").ok("write").err
        assert [finding["check_type"] for finding in book.json("check")] == ["editor_card"]
