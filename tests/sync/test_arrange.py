"""`saga chapter` and `saga scene`: the text goes where it is sent, and all that is known of it goes along."""

import pytest

from core.errors import ConflictError, InputError
from core.operations import arrange_chapters, arrange_scenes
from core.operations.goals import WriteGoal, save_goal
from core.operations.timeline import set_scene_time, timeline
from core.progress import Progress
from core.storage.locks import lock_book
from tests.support.plot import proofread
from tests.support.tale import EYES, GIVES, SPEAKS, UNLOCKS, path, proposal, where
from tests.web.sample_book import imported
from tests.writing.test_threads import Editor

THREADS = """- name: The key
  truth: Tom stole it.
  learns: [{chapter: 2, who: Mara Voss}]
  clues: [{chapter: 2, clue: A scratch.}, {chapter: 3, clue: A file.}]
  reveal: 3
"""
NOTED = """---
mood: wet
---

# Salt <!-- a working title -->

One *slow and heavy* wave. %% cut? %%

<!-- a break that is not one:

* * *
-->

***

<!-- about the second -->

Two gulls.
"""


def titles(book):
    return [each["title"] for each in book.json("status")["chapters"]]


def story(book):
    with book.open() as project:
        return project.story.load()


def noted(book):
    imported(book)
    path(book, 2).write_text(NOTED)
    book.ok("sync", "--no-model")
    return book


def test_a_scene_moves_into_another_chapter_with_its_facts_decisions_and_card(tale):
    tale.ok("review", "reject", proposal(tale, "Ilse Brandt has grey eyes")["id"])
    with tale.open() as project:
        card = next(project.chapters.backwards_from(2)).scenes[1].card
        set_scene_time(project, card.id, when="Midwinter")

    assert (
        tale.json("scene", "move", "1:2", "3:1")["message"] == "Moved scene 2 of chapter 1 to be scene 1 of chapter 3."
    )

    assert [EYES in tale.chapter(n) for n in (1, 3)] == [False, True]
    rejected = proposal(tale, "Ilse Brandt has grey eyes")
    assert (rejected["status"], rejected["chapter"], rejected["scene"]) == ("rejected", 3, 1)
    with tale.open() as project:
        assert next(project.chapters.backwards_from(4)).scenes[0].card.beats == card.beats != ()
        assert [each.when for each in timeline(project).scenes].index("Midwinter") == 3
    assert [len(each.scene_lengths) for each in story(tale).chapters[:3]] == [1, 2, 3]
    assert tale.json("status")["sweep_owed"]

    tale.ok("canon", "add", "Mara Voss", "hair_colour", "red", "--at", "3:2")
    tale.ok("scene", "move", "3:1", 2)
    assert [(f["chapter"], f["scene"]) for f in tale.json("canon", "facts") if f["value"] == "red"] == [(2, 3)]


def test_a_split_and_a_join_owe_no_check_and_take_threads_and_lore_along(tale):
    (tale.root / "story/threads.yaml").write_text(THREADS)
    tale.ok("lore", "add", "Late", "--from-chapter", 3)
    tale.ok("sync")
    tale.ok("check", "--deep")

    def numbers():
        (thread,) = story(tale).threads
        lore = tale.json("lore", "list")[0]["from_chapter"]
        return [thread.learns[0].chapter, *(each.chapter for each in thread.clues), thread.reveal, lore]

    tale.ok("chapter", "split", "2:2", "--title", "The Gift")
    assert (titles(tale)[2], where(tale, "Tom Hale has brass key")) == ("The Gift", [(3, 1)])
    assert numbers() == [3, 2, 4, 4, 4]
    assert [each["read"] for each in tale.json("status")["chapters"][:5]] == ["whole"] * 5

    tale.ok("chapter", "join", 3)
    assert tale.chapter(3).index(GIVES) < tale.chapter(3).index(UNLOCKS)
    assert numbers() == [3, 2, 3, 3, 3]
    assert not tale.json("status")["sweep_owed"]


@pytest.mark.slow
def test_a_confirmed_clue_goes_with_its_scene_and_stays_confirmed(tale, server):
    Editor(server).shows = {"A scratch.": GIVES, "A file.": UNLOCKS, "Tom stole it.": SPEAKS}
    (tale.root / "story/threads.yaml").write_text(THREADS)
    tale.ok("sync", "--no-model")
    tale.ok("check", "--deep")
    tale.ok("scene", "move", "2:2", 1)
    tale.ok("chapter", "split", "3:2")
    (thread,) = (each for each in tale.json("canon", "threads") if each["name"] == "The key")
    points = [(each["chapter"], each["state"]) for each in (*thread["clues"], thread["reveal"])]
    assert points == [(1, "confirmed"), (3, "confirmed"), (4, "confirmed")]


@pytest.mark.slow
def test_a_finding_and_its_dismissal_follow_their_scene(tale, server):
    proofread(server)
    tale.ok("scene", "delete", "2:2")
    (found,) = tale.json("sync")["impact"]
    assert found["evidence"] == [UNLOCKS, GIVES]

    def places():
        return [each["location"][:17] for each in tale.json("check") if each["check_type"] == "continuity"]

    tale.ok("scene", "move", "3:1", 4)
    assert places() == ["chapter_4:scene_3"]
    tale.ok("dismiss", found["id"])
    tale.ok("chapter", "split", "4:3")
    assert places() == []


@pytest.mark.slow
def test_the_model_fills_an_inserted_chapter_before_it_goes_on(tale):
    later = tale.chapter(2)
    tale.ok("chapter", "insert", 2)
    tale.ok("write", "--count", 1)
    assert (tale.states(), tale.chapter(3)) == (["accepted"] * 5 + ["planned"], later)
    assert story(tale).chapters[1].synopsis


def test_comments_front_matter_and_emphasis_survive_splits_and_joins(book):
    with noted(book).open() as project:
        arrange_scenes.split_scene(project, Progress(), 2, NOTED.index("and heavy"))
        targets = [scene.card.target_length for scene in next(project.chapters.backwards_from(3)).scenes]
    assert sum(targets) == 7
    assert book.chapter(2) == NOTED.replace("slow and", "slow*\n\n***\n\n*and")

    book.ok("chapter", "retitle", 2, "Brine")
    assert "\n# Brine <!-- a working title -->\n" in book.chapter(2)
    book.ok("chapter", "split", "2:3")
    assert book.chapter(3) == "# Chapter 3\n\n<!-- about the second -->\n\nTwo gulls.\n"

    lines = book.read(".saga/journal.jsonl").count("\n")
    book.ok("chapter", "join", 1)
    assert book.read(".saga/journal.jsonl").count("\n") == lines + 2  # All of the change, and then how to undo it.
    kept = "<!-- Brine -->\n\n<!--\n---\nmood: wet\n---\n-->\n\n<!-- a working title -->\n\nOne *slow*"
    assert kept in book.chapter(1)
    assert titles(book) == ["Chapter 1", "Chapter 2", "Chapter 3"]
    assert book.chapter(3).startswith("# Chapter 3\n\n“I am new here,”")


def test_the_only_scene_and_the_only_chapter_give_way_to_an_unwritten_one(book):
    imported(book, "# Salt\n\nThe tide went out.\n")
    book.ok("scene", "delete", "1:1")
    assert (titles(book), book.states()) == (["Salt"], ["blank"])
    book.ok("chapter", "delete", 1)
    assert (titles(book), list((book.root / "chapters").iterdir())) == ([""], [])
    book.ok("undo")
    book.ok("undo")
    assert book.chapter(1) == "# Salt\n\nThe tide went out.\n"


def test_undoing_a_join_leaves_the_authors_fact_after_its_own_scene(book):
    imported(book).ok("canon", "add", "Mara Voss", "hair_colour", "red", "--at", "1:2")
    before = book.json("canon", "facts")
    book.ok("scene", "join", "1:1")
    book.ok("undo")
    assert book.json("canon", "facts") == before


def test_acts_stay_in_order_and_none_is_left_empty(tale):
    def acts():
        return [each.act for each in story(tale).chapters]

    summaries = [act.summary for act in story(tale).acts]
    tale.ok("chapter", "move", 1, 3)
    assert acts() == [1, 2, 2, 2, 3]
    tale.ok("chapter", "move", 3, 1)
    assert acts() == [1, 1, 2, 2, 3]
    tale.ok("chapter", "delete", 5)
    tale.ok("chapter", "join", 3)
    tale.ok("chapter", "join", 2)
    assert (acts(), [act.summary for act in story(tale).acts]) == ([1, 1], ["\n\n".join(summaries[:2])])


def test_what_cannot_be_done_is_refused_and_changes_nothing(book):
    imported(book).ok("lock", 2)
    book.ok("chapter", "insert", 4)
    journal = book.read(".saga/journal.jsonl")
    for command, cause in {
        "chapter delete 2": "locked",
        "chapter join 1": "locked",
        "chapter retitle 2 Salt": "locked",
        "scene move 1:1 2": "locked",
        "chapter join 3": "not written yet",
        "chapter split 1:1": "both sides",
        "chapter retitle 1 <!--": "comment",
        "chapter insert 6": "no chapter",
        "scene split 1:1 --paragraph 9": "no paragraph 9",
        "scene join 1:2": "is the last",
        "scene delete 1:3": "no scene 3",
        "scene delete 1": "not a scene",
        "scene move 1:1 3:5": "1 to 2",
        "scene insert 1:1 <!--x-->": "needs some prose",
    }.items():
        result = book.run(*command.split())
        assert (result.code, cause in result.err) == (2, True), command
    assert book.read(".saga/journal.jsonl") == journal


def test_a_locked_chapter_keeps_its_prose_and_its_number_stays_right(book):
    before = imported(book).chapter(2)
    book.ok("lock", 2)
    book.ok("chapter", "delete", 1)
    assert book.chapter(1) == before.replace("Chapter 2", "Chapter 1")
    book.ok("undo")
    assert book.chapter(2) == before


def test_a_stale_checksum_and_marks_that_would_hide_prose_are_refused(book):
    seen = imported(book).json("status")["chapters"][0]["checksum"]
    book.edit("chapters/chapter_001.md", "green eyes.", "green eyes.\n\n%%\n\nThey shone.")
    book.edit("chapters/chapter_002.md", "“Come in,”", "Later.\n\n%%\n\n“Come in,”")
    with book.open() as project:
        with pytest.raises(ConflictError):
            arrange_scenes.delete_scene(project, Progress(), 1, 1, seen)
        with pytest.raises(InputError, match="stray %%"):
            arrange_chapters.join_chapters(project, Progress(), 1, 2)


def test_while_the_model_writes_scenes_can_move_and_chapters_cannot(book):
    with imported(book).open() as project, lock_book(book.root):
        save_goal(project, WriteGoal(last_chapter=3))
        assert "while the model is writing" in book.run("chapter", "move", 1, 2).err
        book.ok("scene", "move", "1:2", 2)


@pytest.mark.slow
def test_a_pause_follows_its_chapter_and_a_waiting_scene_plan_holds_its_place(tale):
    tale.ok("chapter", "insert", 6)
    tale.run("write", "--pause-at", "chapter")
    tale.ok("chapter", "split", "5:2")
    assert tale.json("status")["paused"]["chapter"] == 7

    tale.run("write", "--pause-at", "plan")
    assert "wait for your approval" in tale.run("chapter", "delete", 1).err
    tale.ok("chapter", "move", 1, 2)
    assert "starts again" not in tale.ok("resume").err
    assert tale.states() == ["accepted"] * 7
