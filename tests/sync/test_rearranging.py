"""Scenes and chapters are added, split, moved and removed. History, locks and facts follow the content."""

import re

import pytest

from tests.support.novelist import scene
from tests.support.plot import BROWN_EYES, proofread, tasks
from tests.support.tale import DIES, EYES, GIVES, UNLOCKS, edit, path, proposal, where

pytestmark = pytest.mark.slow

NEW = f"# Interlude\n\n{scene('Tom Hale had red hair.', seed='new')}\n"


@pytest.fixture(autouse=True)
def reader(server):
    return proofread(server)


def texts(book):
    return [file.read_text() for file in sorted((book.root / "chapters").iterdir())]


def reorder_outline(book, *ids):
    head, *entries = re.split(r"(?m)^(?=  - id: )", book.read("story/outline.yaml"))
    by_id = {int(entry.split()[2]): entry for entry in entries}
    (book.root / "story/outline.yaml").write_text(head + "".join(by_id.get(each, f"  - id: {each}\n") for each in ids))


def outline_ids(book):
    """With "new" for one that the tale did not have: a copy of a book draws its ids at random."""
    ids = map(int, re.findall(r"- id: (\d+)", book.read("story/outline.yaml")))
    return [each if each <= 5 else "new" for each in ids]


@pytest.mark.parametrize("how", ["chapter_001a.md", "chapter_1.5.md", "renumbered"])
def test_a_chapter_is_inserted_and_all_that_follows_moves_along(tale, server, how):
    edit(tale, 2, "lit the lamp", "lit a lamp")
    tale.ok("sync")
    tale.ok("lock", 2)
    tale.ok("lore", "add", "Late", "--from-chapter", 3)
    before = texts(tale)
    for number in (4, 3, 2) if how == "renumbered" else ():
        path(tale, number).rename(path(tale, number + 1))
    (tale.root / "chapters" / how.replace("renumbered", "chapter_002.md")).write_text(NEW)
    server.requests.clear()

    tale.ok("sync")

    assert (texts(tale), outline_ids(tale)) == ([before[0], NEW, *before[1:]], [1, "new", 2, 3, 4, 5])
    chapters = tale.json("status")["chapters"]
    assert [(c["version"], c["locked"]) for c in chapters[1:3]] == [(1, False), (2, True)]
    assert (where(tale, "Tom Hale has brass key"), where(tale, "Tom Hale has red hair")) == ([(3, 2)], [(2, 1)])
    assert tale.json("lore", "list")[0]["from_chapter"] == 4
    assert tale.json("search", "dawn")[0]["chapter"] == 5
    assert tasks(server) == ["Extraction", "StalePlans", "StoryChanges", "Summary", "Sweep"]
    assert tale.run("verify").code == 0


@pytest.mark.parametrize("by", ["files", "outline", "both"])
def test_two_chapters_change_places(tale, server, reader, by):
    reader.needs[DIES] = UNLOCKS
    before = texts(tale)
    if by != "outline":
        path(tale, 3).write_text(before[3])
        path(tale, 4).write_text(before[2])
    if by != "files":
        reorder_outline(tale, 1, 2, 4, 3, 5)

    impact = tale.json("sync")["impact"]

    assert (texts(tale), outline_ids(tale)) == ([*before[:2], before[3], before[2]], [1, 2, 4, 3, 5])
    assert [found["evidence"] for found in impact] == [[DIES, UNLOCKS]]
    assert tale.json("impact", 3) == tale.json("impact", 4) == impact
    assert server.seen("Extraction") == server.seen("Summary") == []


def test_files_and_outline_that_disagree_change_nothing(tale):
    before = texts(tale)
    path(tale, 3).write_text(before[3])
    path(tale, 4).write_text(before[2])
    reorder_outline(tale, 2, 1, 3, 4, 5)
    assert "different new orders" in tale.run("sync").err


def test_a_chapter_is_split_in_two_with_the_decisions_on_it(tale):
    tale.ok("review", "reject", proposal(tale, "Tom Hale has brass key")["id"])
    tale.ok("canon", "add", "Peter Quill", "age", "40", "--at", "3:1")
    tale.ok("canon", "add", "Ilse Brandt", "age", "30", "--at", "2:2")
    first, second = tale.chapter(2).split("* * *")
    path(tale, 2).write_text(first)
    (tale.root / "chapters/chapter_002a.md").write_text(f"# The gift{second}")

    tale.ok("sync")

    assert (GIVES in tale.chapter(3), len(tale.json("versions", 2))) == (True, 2)
    assert ((found := proposal(tale, "Tom Hale has brass key"))["chapter"], found["status"]) == (3, "rejected")
    assert (where(tale, "Peter Quill is aged 40"), where(tale, "Ilse Brandt is aged 30")) == ([(4, 0)], [(2, 1)])


def test_a_scene_moves_to_another_chapter_with_its_facts_and_the_authors(tale, server):
    tale.ok("canon", "add", "Mara Voss", "age", "40", "--at", "1:2")
    title, rest = tale.chapter(1).split("\n\n", 1)
    first, second = rest.split("* * *")
    path(tale, 1).write_text(f"{title}{second}")
    path(tale, 2).write_text(f"{tale.chapter(2)}\n* * *\n\n{first}")

    tale.ok("sync")

    assert where(tale, "Mara Voss has brass key") == where(tale, "Mara Voss is aged 40") == [(2, 3)]
    assert (where(tale, "Ilse Brandt has grey eyes"), server.seen("Extraction")) == ([(1, 1)], [])
    tale.ok("revert", 1, 1)
    assert ("Mara Voss has brass key" in tale.facts("--at", 1), tale.run("verify").code) == (True, 0)


def test_a_chapter_leaves_only_by_the_outline_and_can_come_back(tale):
    before = texts(tale)
    path(tale, 1).unlink()
    for number in (2, 3, 4):
        path(tale, number).rename(path(tale, number - 1))
    tale.ok("sync")
    assert texts(tale) == before

    edit(tale, 1, EYES, BROWN_EYES)
    edited = tale.chapter(1)
    reorder_outline(tale, 2, 3, 4, 5)
    assert "`id: 1`" in tale.ok("sync").err
    assert (texts(tale), [fact for fact in tale.facts() if "eyes" in fact]) == (before[1:], [])

    reorder_outline(tale, 2, 3, 4, 1, 5)
    tale.ok("sync")
    assert (texts(tale), where(tale, "Ilse Brandt has brown eyes")) == ([*before[1:], edited], [(4, 2)])
    assert tale.run("verify").code == 0


def test_a_locked_chapter_is_not_removed(tale):
    tale.ok("lock", 2)
    reorder_outline(tale, 1, 3, 4, 5)
    assert "saga unlock 2" in tale.run("sync").err


def test_an_entry_that_loses_its_id_is_still_its_chapter(tale):
    before = texts(tale)
    tale.edit("story/outline.yaml", "  - id: 2\n    act", "  # Mine.\n  - title: Between\n  - act")
    tale.ok("sync")

    assert (outline_ids(tale), "# Mine." in tale.read("story/outline.yaml")) == ([1, "new", 2, 3, 4, 5], True)
    assert (texts(tale), tale.states()[1:3], path(tale, 2).exists()) == (before, ["blank", "accepted"], False)
    assert tale.json("write", "--count", 1)["written"] == [2]


def test_the_author_writes_a_planned_chapter_or_one_past_the_end(tale, server):
    path(tale, 5).write_text(NEW)
    path(tale, 9).write_text("An epilogue.")
    path(tale, 7).write_text("# Only begun\n")
    tale.ok("write")

    assert (tale.chapter(5), tale.chapter(6), tale.chapter(7)) == (NEW, "An epilogue.", "# Only begun\n")
    assert (tale.states(), server.seen("draft")) == (["accepted"] * 6, [])


def test_a_rearranged_book_is_the_same_when_its_database_is_rebuilt(tale):
    (tale.root / "chapters/chapter_000a.md").write_text(NEW)
    reorder_outline(tale, 2, 1, 4, 5)
    tale.ok("sync")
    state = texts(tale), tale.json("canon", "facts"), tale.json("status")["chapters"]
    assert state[0][0] == NEW

    for file in (tale.root / ".saga").glob("book.db*"):
        file.unlink()
    assert tale.json("sync")["changes"] == []
    assert (texts(tale), tale.json("canon", "facts"), tale.json("status")["chapters"]) == state


def test_a_chapter_that_is_edited_and_removed_at_once_is_kept_with_the_edit(tale):
    edit(tale, 3, UNLOCKS, "A last thought.")
    reorder_outline(tale, 1, 2, 4, 5)
    (removed,) = [change for change in tale.json("sync", "--no-model")["changes"] if change["kind"] == "removed"]
    assert "A last thought." in tale.read(removed["path"])


def test_text_that_is_moved_ahead_of_what_it_rests_on_is_listed(tale):
    reorder_outline(tale, 1, 3, 2, 4, 5)
    (found,) = tale.json("sync")["impact"]
    assert (found["location"], found["evidence"]) == ("chapter_2:scene_1:paragraph_4", [UNLOCKS, GIVES])
    assert found["against"] == "chapter_3:scene_2:paragraph_4"

    reorder_outline(tale, 1, 2, 3, 4, 5)
    assert tale.json("sync", "--no-model")["impact"] == tale.json("check") == []


def test_a_renamed_file_is_not_doubled_when_the_database_is_lost_too(tale):
    before = texts(tale)
    path(tale, 2).rename(path(tale, 4).with_stem("chapter_004a"))
    for file in (tale.root / ".saga").glob("book.db*"):
        file.unlink()

    tale.ok("sync", "--no-model")
    assert texts(tale) == [before[0], *before[2:], before[1]]
