"""Notes, a voice, pauses, a new length, and locks."""

import re

import pytest

from core.errors import StoppedError
from core.operations.edit_story import edit_story
from core.operations.write import finish_chapter, resume, write
from core.progress import Progress
from core.story.book_size import BookSize, blank_outline, resize_outline
from core.story.plan import Act, Bible, Story
from tests.support.plot import KILLS, proofread
from tests.support.tale import EYES, SPEAKS, edit, read_faithfully

pytestmark = pytest.mark.slow


def test_a_note_reaches_its_chapters_and_no_others(book, server):
    book.start(chapters=3).ok("note", "No dreams.")
    book.ok("note", 2, "Make it rain: hard.")
    book.ok("note", 3, "Slow down.", "--onward")
    book.ok("write")

    for task in ("ChapterOutline", "draft"):
        heard = [
            [note in asked.prompt for note in ("No dreams.", "Make it rain", "Slow down.")]
            for asked in server.seen(task)
        ]
        assert heard == [[True, False, False], [True, True, False], [True, False, True]]
    assert "No dreams." in server.seen("Chapters")[0].prompt
    assert [note["text"] for note in book.json("note", 2)] == ["No dreams.", "Make it rain: hard."]
    book.ok("note", 2, "--clear")
    assert (len(book.json("note")), "rain: hard" in book.read("story/outline.yaml")) == (2, False)
    assert book.run("note", "Too late.").code == 2


def test_a_sample_sets_the_voice_of_every_scene(book, server, tmp_path):
    (tmp_path / "mine.txt").write_bytes("I keep no clocks — they\r\nkeep me.\r\n\r\n".encode("cp1252") * 900)
    book.start(scenes=2).ok("voice", tmp_path / "mine.txt")
    book.ok("write")

    assert all(
        "I keep no clocks — they keep me." in asked.prompt for asked in server.seen("draft") + server.seen("StoryBible")
    )
    assert book.json("voice", "--clear") == {"voice_sample": ""}


def retell(book, synopsis):
    with book.open() as project:
        was = project.story.load().chapters[0].synopsis
        edit_story(project, Progress(), ("chapters", 0, "synopsis"), was, synopsis)


@pytest.mark.slow
def test_consent_is_asked_again_only_if_the_rest_has_grown_dearer(book, server):
    book.start(chapters=3, scenes=6, words=5000, settings="[model]\ninput_price = 1\noutput_price = 2\n")
    asked = []

    def confirm(estimate):
        asked.append(estimate.needs_consent)
        return True

    with book.open() as project:
        write(project, Progress(), confirm=confirm, pause_at=("outline", "plan"))
        resume(project, Progress(), confirm)
    book.edit("saga.toml", "input_price = 1", "input_price = 9")
    with book.open() as project, pytest.raises(StoppedError):
        resume(project, Progress(), lambda estimate: not confirm(estimate))
    assert asked == [True, False, True]


def test_finishing_a_chapter_leaves_the_rest_of_its_run_to_resume(book, server):
    assert book.start(chapters=3).run("write", "--pause-at", "outline").code == 3
    with book.open() as project:
        assert finish_chapter(project, Progress()).written == [1]
    assert book.json("resume")["written"] == [2, 3]


class TestPauses:
    def test_at_the_outline_once(self, book, server):
        result = book.start(chapters=2).run("write", "--pause-at", "outline")
        assert (result.code, "story/outline.yaml" in result.err, server.seen("ChapterOutline")) == (3, True, [])
        assert book.json("status")["paused"] == {"at": "outline", "chapter": 1, "file": None}
        synopsis = re.search(r"synopsis: (.*)", book.read("story/outline.yaml"))[1]
        book.edit("story/outline.yaml", f"synopsis: {synopsis}", f"synopsis: {synopsis}\n      A whale comes.")

        assert book.json("resume")["written"] == [1, 2]
        assert "A whale comes." in server.seen("ChapterOutline")[0].prompt
        assert book.json("status")["paused"] is None

    @pytest.mark.parametrize("checkpoints_are_lost", [False, True])
    def test_at_each_plan_which_the_author_rewrites(self, book, server, checkpoints_are_lost):
        assert book.start(chapters=2).run("write", "--pause-at", "plan").code == 3
        plan = book.root / book.json("status")["paused"]["file"]
        assert ("viewpoint: Mara Voss" in plan.read_text(), server.seen("draft")) == (True, [])
        plan.write_text("scenes:\n- target_length: many\n")
        assert "line 2" in book.run("resume").err

        plan.write_text(mine := "scenes:\n- beats: A whale comes.\n  target_length: 40\n- beats: It leaves.\n")
        if checkpoints_are_lost:
            for file in book.root.glob(".saga/checkpoints.db*"):
                file.unlink()
            assert (book.run("resume").code, plan.read_text()) == (3, mine)
        assert book.run("resume").code == 3

        assert ["A whale comes." in asked.prompt for asked in server.seen("draft")] == [True, False]
        assert (book.json("status")["chapters"][0]["length"], plan.exists()) == (80, False)
        assert book.read(".saga/content/story_files/plan_chapter_1_v1.txt") == mine
        assert (book.json("resume")["written"], len(server.seen("ScenePlan"))) == ([2], 2)

    def test_of_all_three_kinds_together(self, book, server):
        book.start(chapters=2).run("write", "--pause-at", "outline,chapter", "--pause-at", "plan")
        stops = []
        while paused := book.json("status")["paused"]:
            stops.append((paused["at"], paused["chapter"]))
            book.run("resume")
        assert stops == [("outline", 1), ("plan", 1), ("chapter", 2), ("plan", 2)]
        assert "none of them" in book.run("write", "--pause-at", "scene").err

    @pytest.mark.parametrize("drafting_began", [False, True])
    def test_an_edited_plan_outlasts_a_new_synopsis(self, book, server, drafting_began):
        book.start().run("write", "--pause-at", "plan")
        (book.root / "story/plan_chapter_1.yaml").write_text("scenes:\n- beats: A whale comes.\n  target_length: 40\n")
        if drafting_began:
            assert book.run("resume", "--max-tokens", 1).code == 3
        retell(book, "A storm comes.")

        assert "are kept" in book.run("resume", "--max-tokens", 10**6).err
        assert book.json("resume")["written"] == [1] * drafting_began
        assert "A whale comes." in server.seen("draft")[-1].prompt

    def test_a_plan_that_is_unedited_or_deleted_follows_a_new_synopsis(self, book, server):
        book.start().run("write", "--pause-at", "plan")
        retell(book, "A storm comes.")
        assert (book.run("resume").code, "A storm comes." in server.seen("ChapterOutline")[-1].prompt) == (3, True)
        (plan := book.root / "story/plan_chapter_1.yaml").unlink()
        assert (book.run("resume").code, plan.exists(), server.seen("draft")) == (3, True, [])

    def test_after_each_chapter_and_the_next_follows_the_edits(self, book, server):
        read_faithfully(server)
        proofread(server)
        assert book.start(chapters=3).run("write", "--pause-at", "chapter").code == 3
        edit(book, 1, "\n\nThe ", "\n\nTom Hale died before dawn. The ")

        assert (book.run("resume").code, book.states()) == (3, ["accepted", "accepted", "planned"])
        assert "Tom Hale is dead" in server.seen("draft", at=(2, 1))[0].prompt
        assert book.json("resume")["written"] == [3]


def test_a_book_is_made_longer_and_shorter_midway(tale, server):
    ending = tale.json("status")["chapters"][-1]["title"]
    tale.ok("plan", "--chapters", 8)
    assert (tale.states()[4:], tale.json("status")["chapters"][-1]["title"]) == (["planned"] * 4, ending)

    assert "is written" in tale.run("write", "--chapters", 3).err
    assert tale.json("write", "--chapters", 6)["written"] == [5, 6]
    assert "last scene of the book" in server.seen("draft", at=(6, 2))[0].prompt
    assert tale.json("write", "--chapters", 7)["written"] == [7]


@pytest.mark.parametrize("written", [0, 3, 5])
def test_any_new_length_keeps_what_is_written_and_every_synopsis(written):
    entries = tuple(
        entry.model_copy(update={"synopsis": f"S{entry.id}."}) for entry in blank_outline(BookSize(chapters=6))
    )
    story = Story(bible=Bible(), cast=(), acts=(Act(),) * 3, chapters=entries)
    for wanted in range(written + 1, 20):
        chapters = resize_outline(story, wanted, written, 7).chapters
        assert (len({entry.id for entry in chapters}), chapters[:written]) == (wanted, entries[:written])
        assert " ".join(entry.synopsis for entry in chapters).split() == [f"S{n}." for n in range(1, 7)]
        assert chapters[-1].synopsis.endswith("S6.")


def test_nothing_automatic_changes_what_is_locked(tale, server):
    proofread(server).conflicts.append((SPEAKS, "Ilse Brandt died at noon."))
    edit(tale, 1, EYES, KILLS)
    tale.ok("sync")
    assert tale.json("lock", "1-5", "style") == {"chapters": [1, 2, 3, 4], "fields": ["style"]}
    server.requests.clear()

    for command in (("rewrite", 3), ("revise", 3), ("revert", 1, 1)):
        assert "is locked" in tale.run(*command).err
    assert (server.requests, "already" in tale.ok("lock", 2).out, tale.run("lock", "colour").code) == ([], True, 2)
    edit(tale, 1, "that night", "at noon")
    assert tale.json("sync")["changes"][0]["version"] == 3
    assert tale.json("unlock", "3,4", "style") == {"chapters": [1, 2], "fields": []}
    tale.ok("revise", 3)
    assert SPEAKS not in tale.chapter(3)


def test_a_pause_outlasts_a_rewrite(tale, server):
    assert tale.run("write", "--pause-at", "plan").code == 3
    (tale.root / "story/plan_chapter_5.yaml").write_text("scenes:\n- beats: A whale comes.\n  target_length: 40\n")

    tale.ok("rewrite", "2:1", "--paragraphs", 4)

    assert tale.json("status")["paused"]["chapter"] == 5
    assert tale.json("resume")["written"] == [5]
    assert "A whale comes." in server.seen("draft", at=(5, 1))[0].prompt
