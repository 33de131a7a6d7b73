"""Any change is undone as one, and later work stays."""

import pytest

from core.book.change_history import replaced_by
from core.errors import ConflictError, InputError
from core.operations import edit_facts
from core.operations.arrange import commit_arrangement, open_arrangement
from core.operations.undo import list_changes, undo, undoable
from core.progress import Progress
from core.sync.edits import apply_edits, commit_story
from tests.web.sample_book import GHOST, imported

ONE, TWO = "chapters/chapter_001.md", "chapters/chapter_002.md"
THREADS = "- name: The key\n  clues:\n    - {chapter: 2, clue: It is warm.}\n  reveal: 3\n"


def files(book):
    found = (*book.root.glob("chapters/*"), *book.root.glob("story/**/*.*"))
    return {str(file.relative_to(book.root)): file.read_text() for file in found}


def change(book, *edits):
    with book.open() as project, undoable(project, "Replaced words"):
        for edit in edits:
            book.edit(*edit)
        apply_edits(project, Progress())


def test_a_deleted_chapter_comes_back_with_its_clues_and_lore_and_can_go_again(book):
    imported(book).ok("lore", "add", "The bar", "--content", "Sand.", "--from-chapter", "2")
    (book.root / "story/threads.yaml").write_text(THREADS)
    book.ok("sync", "--no-model")
    before, lore = files(book), book.json("lore", "list")
    with book.open() as project, undoable(project, "Deleted chapter 2"):
        story = project.story.load_with_comments()
        commit_story(project, story.model_copy(update={"chapters": story.chapters[::2]}))
    after = files(book)
    assert GHOST not in "".join(after.values())

    assert "Undone: Deleted chapter 2." in book.ok("undo").out
    assert (files(book), book.json("lore", "list")) == (before, lore)
    book.ok("undo", "--redo")
    assert files(book) == after
    book.ok("verify")


def test_no_check_is_owed_for_a_change_that_was_undone(book):
    change(imported(book), (TWO, "the door", "the gate"))
    assert book.json("status")["sweep_owed"]
    book.ok("undo")
    assert not book.json("status")["sweep_owed"]


def test_edits_from_before_and_after_the_change_stay(book):
    imported(book).edit(ONE, "It is late", "It is very late")
    change(book, (ONE, "green eyes", "grey eyes"), (TWO, "the door", "the gate"))
    book.edit(ONE, "So it is", "So it seems")
    book.ok("undo")
    assert all(text in book.chapter(1) for text in ("very late", "green eyes", "So it seems"))
    assert GHOST in book.chapter(2)


@pytest.mark.parametrize(
    ("path", "first", "later"),
    [
        (ONE, ("green eyes", "grey eyes"), ("grey eyes", "grey, tired eyes")),
        ("story/bible.yaml", ("title: Harbour", "title: Quay"), ("title: Quay", "title: Pier")),
    ],
)
def test_nothing_changes_if_later_work_is_in_the_way(book, path, first, later):
    change(imported(book), (TWO, "the door", "the gate"), (path, *first))
    book.edit(path, *later)
    before = files(book)
    result = book.run("undo")
    assert (result.code, files(book)) == (2, before)
    assert "has changed since" in result.err


def test_a_refusal_names_no_field_that_only_rearranging_changed(book):
    imported(book)
    with book.open() as project:
        for lengths in ((40, 50), (40, 20, 30)):
            with undoable(project, "Split a scene"), open_arrangement(project, Progress()) as arrangement:
                arrangement.update(1, scene_lengths=lengths)
                commit_arrangement(project, arrangement, "Split a scene", 1)
        with pytest.raises(ConflictError, match=r"plan of chapter 'Chapter 1' has changed.*the later change first"):
            undo(project, Progress(), list_changes(project)[-1].id)


def test_other_fields_of_a_story_file_or_a_lore_entry_stay(book):
    imported(book).ok("lore", "add", "The bar", "--content", "Sand.")
    with book.open() as project, undoable(project, "Changed two things"):
        project.lore.edit("The bar", {"content_md": "Mud."})
        book.edit("story/bible.yaml", "title: Harbour", "title: Quay")
        apply_edits(project, Progress())
    (wanted,) = book.json("undo", "--list")
    with book.open() as project:
        project.lore.edit("The bar", {"secrets_md": "Gold."})
        story = project.story.load_with_comments()
        commit_story(project, story.model_copy(update={"bible": story.bible.model_copy(update={"genre": "Noir"})}))
    book.ok("undo", wanted["id"])
    book.ok("undo", wanted["id"])
    with book.open() as project:
        (entry,), bible = project.lore.entries(), project.story.load().bible
    assert (entry.content_md, entry.secrets_md, bible.title, bible.genre) == ("Sand.", "Gold.", "Harbour", "Noir")


def test_facts_and_prompts_are_undone_and_the_history_outlasts_the_database(book):
    imported(book).ok("prompts", "edit", "scene/draft")
    prompt = book.root / "story/prompts/scene/draft.j2"
    text, facts = prompt.read_text(), book.facts()
    with book.open() as project, undoable(project, "Did two things"):
        prompt.unlink()
        edit_facts.add(project, "Mara Voss", "eye_colour", "green")
    stated = book.facts()
    (book.root / ".saga/book.db").unlink()
    book.ok("gc")
    book.ok("undo")
    assert (prompt.read_text(), book.facts()) == (text, facts)
    book.ok("undo", "--redo")
    assert not prompt.exists()
    assert book.facts() == stated != facts


def test_there_is_a_clear_answer_when_there_is_nothing_to_undo(book):
    assert "no change to undo" in imported(book).run("undo").err
    assert "has the id 'zz'" in book.run("undo", "zz").err


@pytest.mark.slow
def test_what_a_change_did_before_it_failed_can_be_undone(book):
    before = files(imported(book))
    with book.open() as project, pytest.raises(OSError, match="full"), undoable(project, "Deleted chapter 2"):
        story = project.story.load_with_comments()
        commit_story(project, story.model_copy(update={"chapters": story.chapters[::2]}))
        raise OSError("The disk is full.")

    assert "Undone: Unfinished: Deleted chapter 2." in book.ok("undo").out
    assert files(book) == before


@pytest.mark.parametrize("flaw", ["shape", "path"])
def test_a_strangers_record_is_refused_before_anything_changes(book, flaw):
    change(imported(book), (TWO, "the door", "the gate"))
    before = files(book)
    with book.open() as project:
        record = project.content.load_json(replaced_by(project.database, list_changes(project)[0]))
        record["before"]["files"] = {"../outside.md": "Mine."}
        ref = project.content.save_json(record if flaw == "path" else [1], "undo", "change")
        project.journal.record("undoable", id="abcd", label="Tidied", undone=False, ref=ref)
        with pytest.raises(InputError, match=r"[Nn]othing was done"):
            undo(project, Progress())

    assert files(book) == before and not (book.root.parent / "outside.md").exists()


def test_a_lost_record_of_a_change_can_be_written_off_and_the_book_goes_on(book):
    change(imported(book), (TWO, "the door", "the gate"))
    next(book.root.glob(".saga/content/undo/*")).unlink()
    book.ok("verify", "--repair", "--accept-losses")
    assert book.json("verify")["ok"]
    refused = book.run("undo")
    assert (refused.code, "can no longer be undone" in refused.err) == (2, True)
    assert "the gate" in book.chapter(2)
