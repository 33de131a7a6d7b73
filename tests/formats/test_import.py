"""A manuscript that the author already has: import it, check it, mend it and continue it."""

import threading

import pytest

from tests.support.novelist import filler, scene
from tests.support.plot import GHOST, proofread, tasks
from tests.support.proofreader import TASKS, readings
from tests.support.server import Fail
from tests.support.tale import DIES, claim, passage

TALK = "“Is the boat ready?” asked Mara Voss.\n\n"
TALK += "“Nearly,” said Tom Hale. Tom Hale coughed.\n\n“Then hurry,” said Mara Voss."
VOW = "Mara Voss swore to find the ledger."


@pytest.fixture
def manuscript(tmp_path):
    chapters = [
        f"It was 14 March 1851.\n\n{TALK}\n\n{scene(VOW)}",
        f"{TALK}\n\n* * *\n\n{scene(DIES)}",
        f"{filler(80, 'three')}\n\n* * *\n\n{scene(GHOST)}",
    ]
    text = "\n\n".join(f"## Chapter {number}\n\n{chapter}" for number, chapter in enumerate(chapters, 1))
    (tmp_path / "novel.md").write_text(f"# Low Water\n\nFor my sister.\n\n{text}\n")
    return tmp_path / "novel.md"


@pytest.fixture
def checked(book, server, manuscript):
    """Imported with no model, and then read for continuity."""
    book.ok("import", manuscript, "--no-model")
    proofread(server)
    assert book.run("check", "--deep").code == 1
    server.requests.clear()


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
def test_a_long_book_is_read_and_checked_as_a_short_one_is(book, server, manuscript):
    padding = "\n\n".join(filler(400, f"long {number}") for number in range(100))
    assert len(padding) > 200_000
    manuscript.write_text(f"{manuscript.read_text()}\n## Chapter 4\n\n{padding}\n\n{filler(80, 'three')}\n")

    assert {"Mara Voss", "Tom Hale"} <= set(book.json("import", manuscript, "--no-model")["cast"])
    proofread(server)
    findings = book.json("check", "--deep", "--yes")
    found = {(each["check_type"], each["severity"], each["location"].split(":")[0]) for each in findings}
    assert {("continuity", "error", "chapter_3"), ("repetition", "warning", "chapter_4")} <= found


def test_without_a_model(book, manuscript):
    book.ok("import", manuscript, "--no-model")

    assert book.states() == ["accepted"] * 3
    assert "For my sister." in book.read("story/front_matter.md")
    assert book.chapter(2).endswith(f"{TALK}\n\n* * *\n\n{scene(DIES)}\n")
    assert {"Mara Voss", "Tom Hale"} <= {entity["name"] for entity in book.json("canon", "entities")}
    assert (errors(book), book.facts(), "--deep" in book.ok("check").out) == ([], [], True)
    assert [chapter["read"] for chapter in book.json("status")["chapters"]] == ["no"] * 3
    appearing = {fact["entity_name"] for fact in book.json("canon", "facts") if fact["chapter"] == 1}
    assert appearing == {"Mara Voss", "Tom Hale"}
    assert book.json("verify")["ok"]
    assert "imported already" in book.ok("import", manuscript, "--no-model").out

    manuscript.write_text("Another book.")
    assert book.run("import", manuscript, "--no-model").code == 2


def test_a_dismissed_finding_stays_dismissed(book, checked):
    (finding,) = errors(book)
    assert (finding["location"], finding["evidence"]) == ("chapter_3:scene_2:paragraph_3", [GHOST, DIES])
    assert finding["id"] in book.run("check").out

    book.ok("dismiss", finding["id"])
    (book.root / ".saga/book.db").unlink()
    assert (errors(book), book.run("check", 3).code, book.run("dismiss", "nothing").code) == ([], 0, 2)
    book.ok("review", "undo")
    assert errors(book) == [finding]


@pytest.mark.slow
def test_revise_changes_one_paragraph_and_reads_only_its_chapter_again(book, server, checked):
    before = book.chapter(3)
    assert "no errors" in book.ok("revise", 1).out
    assert "now at version 2" in book.ok("revise", 3).out

    assert book.chapter(3) == before.replace(GHOST, "Nobody came to the door, and the kettle stayed cold.")
    assert [task for task in tasks(server) if task not in TASKS] == ["Extraction", "Summary", "revise"]
    assert (len(readings(server)), errors(book)) == (1, [])
    assert DIES in server.seen("revise")[0].prompt


@pytest.mark.slow
def test_revise_claims_no_success_for_no_change_and_resumes_after_a_stop(book, server, checked):
    server.on("revise", GHOST)
    assert "is unchanged" in book.ok("revise", 3).out
    assert len(book.json("versions", 3)) == 1

    server.on("Summary", Fail(401, {"error": "no"}))
    assert book.run("revise", 3).code == 3
    assert GHOST in book.chapter(3)
    assert book.json("resume")["revision"]["errors"] == 0
    assert len(server.seen("revise")) == 2


@pytest.mark.slow
def test_with_a_model_it_is_read_side_by_side_and_resumably_and_then_continued(book, server, manuscript):
    together = threading.Barrier(2, timeout=30)
    death = claim(DIES, "Tom Hale is dead", "Tom Hale", "status", value="dead")

    def extraction(request):
        return {"facts": [death] * (DIES in passage(request))}

    server.on("Extraction", *[lambda request: (together.wait(), extraction(request))[1]] * 2, extraction, always=True)
    server.on("Summary", lambda request: Fail(401, {"error": "no"}) if GHOST in request.prompt else None, always=True)
    assert book.run("import", manuscript).code == 3
    server.heal()
    server.on("Extraction", extraction, always=True)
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

    @pytest.mark.slow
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

        def open_before(number):
            found = project.chapters.threads(number)
            with book.open() as fresh:
                assert found == fresh.chapters.threads(number)
            return [each.name for each in found if each.is_open]

        with book.open() as project:
            assert [len(open_before(number)) for number in (1, 2, 3, 2, 4)] == [0, 2, 1, 2, 1]
            book.edit("chapters/chapter_001.md", VOW, "Nothing was sworn.")
            book.ok("sync", "--no-model")
            assert open_before(4) == []

    @pytest.mark.slow
    def test_a_long_silence_is_reported(self, book, server):
        server.on("draft", scene(VOW))
        self.moves(server, [("The ledger", "set_up", VOW)])
        book.start(chapters=12).ok("write", "--count", 9)
        assert ["silent for 8 chapters" in finding["message"] for finding in book.json("check")] == [True]


@pytest.mark.slow
def test_a_person_whom_only_the_model_finds_gets_a_sheet(server, book, tmp_path):
    scenes = ("At dawn the ferryman cast off.", "At dusk the ferryman tied up.")
    (source := tmp_path / "ferry.md").write_text("".join(f"# Chapter {n}\n\n{s}\n\n" for n, s in enumerate(scenes, 1)))
    found = {"name": "the ferryman", "type": "Character", "called": "", "same_as": ""}
    server.on("Extraction", {"names": [found], "facts": [], "withdrawn": []}, always=True)
    book.ok("import", source)

    assert "ferryman" in book.read("story/characters.yaml")


@pytest.mark.parametrize(
    ("name", "chapter"), [("a.md", "# Chapter {}\n\nShe ran.\n\n"), ("a.html", "<h1>Chapter {}</h1>Ran.")]
)
@pytest.mark.slow
def test_too_many_numbered_chapters_are_refused_before_they_are_split(book, tmp_path, name, chapter):
    (tmp_path / name).write_text("".join(map(chapter.format, range(1, 5002))))

    assert "more than the limit of 5,000 chapters" in book.run("import", tmp_path / name, "--dry-run").err
