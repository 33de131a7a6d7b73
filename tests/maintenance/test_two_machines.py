"""One book in git, or in a synced folder: the next command follows whatever was done to it, and nothing is lost."""

import re
import shutil

import pytest

from tests.support.book import Book
from tests.support.comparing import essence, files
from tests.support.copies import JOURNAL, drop_databases, fork, united
from tests.support.git import changed, clone, commit, git, pull, under_git
from tests.support.novelist import scene
from tests.support.tale import DIES, EYES, FINDS, edit, path

ONE = "chapters/chapter_001.md"


@pytest.fixture
def small(book, tmp_path):
    """Three short chapters, and one lore entry."""
    prose = ("Mara counted the boats.", "Tom mended the nets.", "Ilse rang the bell.")
    (tmp_path / "base.md").write_text("".join(f"# Chapter {n}\n\n{text}\n\n" for n, text in enumerate(prose, 1)))
    book.ok("import", tmp_path / "base.md", "--no-model")
    book.ok("lore", "add", "Reef", "--content", "A reef.")
    return book


def lore(book):
    return {entry["title"]: entry["content_md"] for entry in book.json("lore", "list")}


def sync(*books):
    for book in books:
        book.ok("sync", "--no-model")


def is_sound(book):
    return book.ok("verify").out.strip().endswith("no damage found.")


def fill(book, field, text):
    bible = book.root / "story/bible.yaml"
    bible.write_text(re.sub(rf"(?m)^{field}:.*$", f"{field}: {text}", bible.read_text()))


def keep(book, side):
    (conflict,) = book.json("conflicts")
    assert book.json("conflicts", conflict["id"], "--keep", side) == []


@pytest.mark.slow
def test_a_book_is_kept_in_two_clones_through_edits_lore_a_run_and_a_merge_in_each_direction(tale, server):
    laptop, before = clone(tale), tale.json("usage")["calls"]
    assert (is_sound(laptop), essence(laptop), changed(laptop)) == (True, essence(tale), [])
    server.on("draft", scene("The oar sank.", size=100), at=(5, 1))
    tale.ok("write")
    edit(tale, 1, FINDS, f"{FINDS} It was cold.")
    edit(laptop, 1, EYES, f"{EYES} It rained.")
    edit(laptop, 4, DIES, f"{DIES} Nobody wept.")
    fill(laptop, "voice_sample", "Short and dry.")
    for book, name in ((tale, "Ashport"), (laptop, "Saltmarsh")):
        book.ok("lore", "add", name, "--content", "A place.")
        book.ok("canon", "add", name, "occupation", "pilot")
        book.ok("sync")
        book.ok("gc", "--grace-minutes", 0, "--compress")
        commit(book)
        assert not book.json("status")["sweep_owed"]
    spent = tale.json("usage")["calls"] + laptop.json("usage")["calls"] - before

    assert pull(tale, laptop) == []
    assert (tale.json("verify")["ok"], tale.json("usage")["calls"], changed(tale)) == (True, spent, [])
    assert (tale.json("status")["sweep_owed"], tale.json("conflicts")) == (True, [])
    assert tale.json("sync")["swept"]
    commit(tale)
    laptop.ok("lore", "edit", "Saltmarsh", "--content", "A marsh.")
    laptop.ok("lock", 2)
    commit(laptop)
    assert (pull(laptop, tale), pull(tale, laptop)) == ([], [])

    assert (essence(tale), tale.json("usage")) == (essence(laptop), laptop.json("usage"))
    for book in (tale, laptop):
        assert lore(book) == {"Ashport": "A place.", "Saltmarsh": "A marsh."}
        assert len([fact for fact in book.facts() if "works as pilot" in fact]) == 2
        assert (is_sound(book), changed(book), len(book.json("versions", 1))) == (True, [], 4)
        book.ok("export", exported := book.root.with_suffix(".txt"))
        assert all(words in exported.read_text() for words in ("cold.", "It rained.", "Nobody wept.", "The oar"))
        assert "Short and dry." in book.read("story/bible.yaml")
    assert not [name for name in git(tale, "ls-files").stdout.split() if name.endswith((".db", "-wal", ".lock"))]


@pytest.mark.slow
def test_any_commit_of_a_sound_book_is_sound(book, server, tmp_path):
    book.start(chapters=3).ok("write", "--count", 1)
    under_git(book)
    first = essence(book), book.json("usage")
    book.ok("write", "--count", 1)
    commit(book)
    second = essence(book), book.json("usage")

    git(book, "checkout", "HEAD~1")
    assert is_sound(book)
    assert "earlier commit" in book.ok("backup", tmp_path / "backup").err
    assert ((essence(book), book.json("usage")), changed(book)) == (first, [])
    book.ok("restore", tmp_path / "backup", tmp_path / "restored")
    book.ok("gc")
    git(book, "checkout", "main")
    assert (is_sound(book), (essence(book), book.json("usage"))) == (True, second)
    git(book, "checkout", "-b", "other", "HEAD~1")
    book.ok("write")
    assert (book.states(), is_sound(book)) == (["accepted"] * 3, True)


@pytest.mark.slow
def test_a_run_that_was_stopped_on_another_commit_starts_afresh(book, server):
    book.start(scenes=2).ok("plan")
    under_git(book)
    assert "Paused" in book.run("write", "--pause-at", "plan").err
    commit(book)
    git(book, "checkout", "HEAD~1")
    assert is_sound(book)
    assert (book.json("status")["paused"], changed(book)) == (None, [])
    book.ok("write")
    assert (book.states(), is_sound(book)) == (["accepted"], True)


def test_changes_that_a_reset_throws_away_are_kept_and_can_be_brought_back(small):
    small = clone(small)
    small.ok("lore", "add", "Ashport")
    git(small, "reset", "--hard")

    told = small.ok("lore", "list")
    (kept,) = small.root.glob(".saga/damaged/left-behind/*journal.jsonl")
    assert ("Ashport" in told.out, kept.name in "".join(told.err.split()), changed(small)) == (False, True, [])
    shutil.copy(kept, small.root / ".saga/journal 2.jsonl")
    assert list(lore(small)) == ["Reef", "Ashport"]


@pytest.mark.slow
@pytest.mark.parametrize("has_database", [True, False])
def test_a_journal_that_lost_whole_lines_is_not_taken_for_an_earlier_commit(small, has_database):
    under_git(small)
    small.ok("lore", "add", "Ashport")
    git(small, "checkout", JOURNAL)
    if not has_database:
        drop_databases(small)

    assert (small.run("status").code, [each["path"] for each in small.json("verify")["problems"]]) == (3, [JOURNAL])
    if has_database:
        small.ok("verify", "--repair")
        assert (list(lore(small)), is_sound(small)) == (["Reef", "Ashport"], True)
    else:
        assert small.run("verify", "--repair").code == 1
        small.ok("verify", "--repair", "--accept-losses")
        assert (list(lore(small)), "written off earlier" in small.ok("verify").out) == (["Reef"], True)


def test_an_older_book_gets_the_git_files_and_its_database_is_untracked(small, tmp_path):
    (small.root / ".saga/.gitignore").write_text("*.lock\nmy-notes")
    (small.root / ".saga/.gitattributes").write_text("* -text\n")
    under_git(small)
    theirs = Book(shutil.copytree(small.root, tmp_path / "theirs"))
    git(small, "config", "core.fsmonitor", f"touch {tmp_path}/ran")
    assert "no longer tracks .saga/book.db" in small.ok("lore", "add", "Ashport").err
    assert not (tmp_path / "ran").exists(), "the repository's settings may be a stranger's"
    git(small, "config", "--unset", "core.fsmonitor")
    theirs.ok("lore", "add", "Saltmarsh")
    for book in (small, theirs):
        commit(book)

    assert (pull(small, theirs), pull(theirs, small)) == ([], [])
    assert list(lore(small)) == list(lore(theirs)) == ["Reef", "Ashport", "Saltmarsh"]
    assert small.read(".saga/.gitignore").startswith("*.lock\nmy-notes\n")


def test_untracking_a_database_leaves_the_rest_of_a_sparse_repository_alone(small, tmp_path):
    top = Book(tmp_path)
    (tmp_path / "poems").mkdir()
    (tmp_path / "poems/one.md").write_text("A poem.")
    (small.root / ".saga/.gitignore").unlink()
    under_git(top)
    git(top, "sparse-checkout", "set", "--sparse-index", "book")

    assert "git rm --cached .saga/book.db" in small.ok("status").err
    assert git(top, "ls-files", "poems").stdout == "poems/one.md\n"


def test_a_field_with_comments_that_both_changed_is_a_conflict(small):
    theirs = fork(small, "theirs")
    for book, genre in ((small, "Mystery %%or not%%"), (theirs, "Horror %%ask Ann%%")):
        fill(book, "genre", genre)
        sync(book)
    merged = united(small, theirs, "merged")
    sync(merged)

    keep(merged, 1)
    assert "genre: Mystery %%or not%%" in merged.read("story/bible.yaml")


@pytest.mark.parametrize(("taken", "kept", "verb"), [("--ours", 2, "sank"), ("--theirs", 1, "lost")])
@pytest.mark.slow
def test_a_chapter_that_both_changed_is_reported_and_the_file_decides(small, taken, kept, verb):
    theirs = clone(small)
    for book, word in ((small, "lost"), (theirs, "sank")):
        edit(book, 1, "counted", word)
        sync(book)
        commit(book)
    assert pull(small, theirs) == [ONE]
    assert [each["kind"] for each in small.json("verify")["merge_conflicts"]] == ["chapter", "markers"]
    refused = small.run("sync", "--no-model")
    assert (refused.code, f"{ONE}, line 3" in refused.err) == (2, True)

    git(small, "checkout", taken, ONE)
    chosen = small.chapter(1)
    assert "--keep 2" in " ".join(small.ok("sync", "--no-model").err.split())
    assert (small.chapter(1), verb in chosen) == (chosen, False)
    keep(small, kept)
    commit(small)
    pull(theirs, small)
    assert (verb in theirs.chapter(1), len(theirs.json("versions", 1)), is_sound(theirs)) == (True, 3, True)


@pytest.mark.parametrize("taken", ["--ours", "--theirs"])
@pytest.mark.slow
def test_an_edit_follows_a_chapter_that_the_other_copy_moved(small, taken):
    theirs = clone(small)
    edit(theirs, 3, "rang", "stole")
    path(small, 1).with_stem("chapter_001a").write_text("# The Storm\n\nA gale took the roof.\n")
    for book in (theirs, small):
        sync(book)
        commit(book)
    git(small, "checkout", taken, *pull(small, theirs))
    sync(small)

    words = ("Mara counted", "A gale", "Tom mended", "Ilse stole")
    assert ([each in small.chapter(n) for n, each in enumerate(words, 1)], is_sound(small)) == ([True] * 4, True)


@pytest.mark.parametrize("side", [1, 2])
@pytest.mark.slow
def test_lore_facts_and_story_fields_that_both_changed_are_reported_and_either_side_is_kept(small, side):
    small.ok("canon", "add", "Mara", "age", 30)
    theirs = fork(small, "theirs")
    for book, word, age in ((small, "north", 40), (theirs, "south", 50)):
        book.ok("lore", "edit", "Reef", "--content", f"To the {word}.")
        book.ok("lore", "add", "Ashport", "--content", f"In the {word}.")
        book.ok("canon", "add", "Tom", "age", age)
        fill(book, "voice_sample", f"The {word} wind.")
        fill(book, "genre", "Mine." if book is small else "''")
        sync(book)
    merged = united(small, theirs, "merged")
    merged.configure("")
    assert "'Reef' was changed in both" in " ".join(merged.ok("lore", "list").err.split())

    found = merged.json("status")["merge_conflicts"]
    assert [each["kind"] for each in found] == ["story", "lore", "lore", "fact"]
    for conflict in found:
        merged.ok("conflicts", conflict["id"], "--keep", side)
    word, age = ("north", 40) if side == 1 else ("south", 50)
    assert lore(merged) == {"Reef": f"To the {word}.", "Ashport": f"In the {word}."}
    assert [fact for fact in merged.facts() if fact.startswith("Tom")] == [f"Tom is aged {age}"]
    assert all(words in merged.read("story/bible.yaml") for words in (f"The {word} wind.", "Mine."))
    assert is_sound(merged)


def test_different_fields_of_a_lore_entry_merge_whichever_side_of_another_is_kept(small):
    def reef(book):
        (entry,) = book.json("lore", "list")
        return entry["content_md"], entry["secrets_md"], entry["priority"]

    theirs = fork(small, "theirs")
    small.ok("lore", "edit", "Reef", "--content", "Coral.")
    theirs.ok("lore", "edit", "Reef", "--secrets", "A wreck.")
    merged = united(small, theirs, "merged")
    assert (reef(merged), merged.json("conflicts")) == (("Coral.", "A wreck.", 5), [])

    for book, priority in ((small, 2), (theirs, 9)):
        book.ok("lore", "edit", "Reef", "--priority", priority)
    merged = united(small, theirs, "again")
    assert merged.json("conflicts")[0]["sides"] == [
        "the one with priority 2",
        "the one with priority 9 (now in the book)",
    ]
    keep(merged, 1)
    assert reef(merged) == ("Coral.", "A wreck.", 2)


@pytest.mark.parametrize(("side", "order"), [(1, ["Storm", "Calm"]), (2, ["Calm", "Storm"])])
@pytest.mark.slow
def test_each_side_says_in_which_order_it_puts_the_chapters_that_both_added(small, side, order):
    theirs = clone(small)
    for book, title in ((small, "Storm"), (theirs, "Calm")):
        path(book, 4).write_text(f"# {title}\n\nThe {title} came by night.\n")
        sync(book)
        commit(book)
    git(small, "checkout", "--ours", *pull(small, theirs))
    sync(small)

    sides = small.json("conflicts")[0]["sides"]
    assert ["now in the book" in each for each in sides] == [True, False]
    assert sides[side - 1].endswith("puts chapter '{}', then chapter '{}'".format(*order))
    keep(small, side)
    assert [small.chapter(number).split()[1] for number in (4, 5)] == order


def test_a_conflicted_copy_is_no_stray_file_and_its_words_can_be_found(small, tmp_path):
    path(small, 1).with_stem("chapter_001 (Ann's conflicted copy)").write_text("# Chapter 1\n\nMara sank them.\n")
    assert "chapter_003a" not in small.ok("sync", "--no-model").err
    (notice,) = small.json("export", tmp_path / "out.md")["notices"]
    assert all(words in notice for words in ("conflict is open", "Mara counted", "Mara sank"))

    told = small.ok("conflicts", small.json("conflicts")[0]["id"], "--keep", 1).err

    assert "Mara sank" in small.read(re.search(r"\.saga/content/\S+txt", told)[0])


@pytest.mark.slow
def test_chapters_that_one_copy_added_or_removed_do_not_go_unnoticed(small):
    theirs = fork(small, "theirs")
    path(small, 1).with_stem("chapter_001a").write_text("# The Storm\n\nA gale took the roof.\n")
    edit(small, 3, "rang", "stole")
    outline = theirs.read("story/outline.yaml")
    (theirs.root / "story/outline.yaml").write_text(outline[: outline.index("  - id: 3")])
    sync(small, theirs)
    merged = united(small, theirs, "merged")
    merged.configure("")

    removed, added = merged.json("conflicts")
    assert ("removed in the other" in removed["about"], "'The Storm'" in added["about"]) == (True, True)
    for conflict in (added, removed):
        merged.ok("conflicts", conflict["id"], "--keep", 1)
    assert (files(merged.root / "chapters"), is_sound(merged)) == (files(small.root / "chapters"), True)


@pytest.mark.parametrize(
    "added",
    [
        " (Ann's conflicted copy 2026-01-02)",
        *(
            pytest.param(each, marks=pytest.mark.slow)
            for each in (".sync-conflict-20260102-101500-ABCDEFG", "-LAPTOP", " 2", "_conflict-20260102-101500")
        ),
    ],
)
@pytest.mark.slow
def test_a_synced_folders_conflicted_copies_are_joined_or_reported(small, added):
    theirs, base = fork(small, "theirs"), files(small.root)
    for book, title, word in ((small, "Ashport", "lost"), (theirs, "Saltmarsh", "sank")):
        book.ok("lore", "add", title)
        edit(book, 1, "counted", word)
        sync(book)
        edit(book, 2, "mended", word)
    ours = files(small.root)
    for name, data in files(theirs.root).items():
        if data not in (base.get(name), ours.get(name)):
            file = small.root / name
            file.parent.mkdir(exist_ok=True)
            (file if ours.get(name) == base.get(name) else file.with_stem(file.stem + added)).write_bytes(data)

    assert small.json("verify")["problems"] == []
    assert list(lore(small)) == ["Reef", "Ashport", "Saltmarsh"]
    assert not [file for file in (small.root / ".saga").iterdir() if added in file.name]
    found = small.json("conflicts")
    assert [each["kind"] for each in found] == ["chapter", "copy"]
    for conflict in found:
        small.ok("conflicts", conflict["id"], "--keep", 2)
    assert (files(small.root / "chapters"), is_sound(small)) == (files(theirs.root / "chapters"), True)
    assert [len(small.json("versions", number)) for number in (1, 2)] == [3, 3]


@pytest.mark.slow
def test_a_lost_chapter_is_named_until_it_has_text_again(small):
    for lost in (path(small, 3), *small.root.glob(".saga/content/*/chapter_3_v1.*")):
        if lost.parent.name in ("chapters", "draft", "scenes"):
            lost.unlink()
    small.ok("verify", "--repair", "--accept-losses")

    result = small.run("verify")
    assert (result.code, "chapter_003.md: the chapter's text was lost" in result.out) == (1, True)
    path(small, 3).write_text("# Chapter 3\n\nIlse slept.\n")
    sync(small)
    assert (small.json("verify")["ok"], small.json("verify")["lost"]) == (True, [])
