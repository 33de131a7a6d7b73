"""Two copies of a book each go on, and the union of their text records is one book with the work of both."""

import re
import subprocess

import pytest

from core.continuity.records import OwedChapter, Records
from tests.support.book import Book
from tests.support.comparing import essence, files
from tests.support.copies import JOURNAL, drop_databases, fork, united
from tests.support.git import clone, commit, git, under_git
from tests.support.novelist import scene
from tests.support.tale import EYES, FINDS, edit, path


def texts(book, number):
    """Each version's text, by its number."""
    return {version["version"]: book.read(version["path"]) for version in book.json("versions", number)}


def lore(book):
    return [entry["title"] for entry in book.json("lore", "list")]


def calls(book):
    return book.json("usage")["calls"]


def work(book, server, name, thing):
    """All of it in the same places as the other copy's, and with the same requests."""
    server.on("draft", scene(f"The {thing} sank.", size=100), at=(5, 1))
    book.ok("write")
    edit(book, 1, EYES, f"{EYES} The {thing} was gone.")
    book.ok("sync")
    book.ok("lore", "add", name, "--content", "A place.")
    book.ok("canon", "add", name, "occupation", "pilot")
    book.ok("canon", "add", name, "age", "40")
    book.ok("review", "undo")


def assert_has_both(book, spent):
    assert (lore(book), calls(book)) == (["Ashport", "Saltmarsh"], spent)
    own = [fact for fact in book.facts() if fact.startswith(("Ashport", "Saltmarsh"))]
    assert ["pilot" in fact for fact in own] == [True, True]
    first, fifth = texts(book, 1), texts(book, 5)
    assert (list(first), "The oar" in first[2], "The bell" in first[3]) == ([1, 2, 3], True, True)
    assert (list(fifth), "The oar" in fifth[1], "The bell" in fifth[2]) == ([1, 2], True, True)
    assert book.json("verify")["problems"] == []


@pytest.mark.slow
def test_the_union_of_two_records_is_one_book_in_any_order(tale, server):
    theirs, before = fork(tale, "theirs"), calls(tale)
    work(tale, server, "Ashport", "oar")
    work(theirs, server, "Saltmarsh", "bell")
    merged, again = united(tale, theirs, "merged"), united(theirs, tale, "again", seed=1)

    assert_has_both(merged, calls(tale) + calls(theirs) - before)
    assert (essence(again), again.json("usage")) == (essence(merged), merged.json("usage"))
    merged.ok("sync", "--no-model")
    assert merged.chapter(1) == theirs.chapter(1), "the later edit is current"
    merged.ok("revert", 1, 2)
    assert merged.chapter(1) == tale.chapter(1)
    edit(merged, 1, FINDS, f"{FINDS} It was cold.")
    merged.ok("sync", "--no-model")
    assert "It was cold." in texts(merged, 1)[4]


@pytest.mark.slow
def test_git_merges_the_record_in_each_direction_and_the_book_goes_on(tale, server, tmp_path):
    theirs, before = clone(tale), calls(tale)
    work(tale, server, "Ashport", "oar")
    work(theirs, server, "Saltmarsh", "bell")
    spent = calls(tale) + calls(theirs) - before
    tale.ok("gc", "--grace-minutes", 0)
    for book in (tale, theirs):
        commit(book)
    with pytest.raises(subprocess.CalledProcessError):
        git(tale, "pull", "--no-rebase", theirs.root, "main")
    conflicts = git(tale, "diff", "--name-only", "--diff-filter=U").stdout.split()
    assert conflicts == ["chapters/chapter_001.md", "chapters/chapter_005.md"]
    git(tale, "checkout", "--theirs", *conflicts)
    commit(tale)
    git(theirs, "pull", "--no-rebase", tale.root, "main")

    assert_has_both(tale, spent)
    assert_has_both(theirs, spent)
    tale.ok("rewrite", "1:1", "--note", "Darker.")
    assert (list(texts(tale, 1)), "The bell" in tale.chapter(1)) == ([1, 2, 3, 4], True)
    tale.ok("gc", "--grace-minutes", 0)
    tale.ok("backup", tmp_path / "backup")
    tale.ok("restore", tmp_path / "backup", tmp_path / "restored")
    assert essence(Book(tmp_path / "restored")) == essence(tale)


@pytest.mark.slow
def test_only_the_original_has_plain_names_even_on_two_branches_in_its_folder(book, server):
    book.start().ok("write")
    under_git(book)
    copy = fork(book, "copy")

    def saved(book, words):
        path(book, 1).write_text(f"# One\n\n{words}\n")
        book.ok("sync", "--no-model")
        commit(book)
        return book.json("versions", 1)[-1]["path"].rpartition("/")[2]

    assert saved(book, "On main.") == "chapter_1_v2.txt"
    assert re.fullmatch(r"chapter_1_v2\.[0-9a-f]{12}\.txt", saved(copy, "In a copy."))
    git(book, "checkout", "-b", "other", "HEAD~1")
    assert re.fullmatch(r"chapter_1_v2\.[0-9a-f]{12}\.txt", saved(book, "On a branch."))


@pytest.mark.slow
def test_chapters_that_both_add_have_their_own_ids_and_return_with_them(tale):
    theirs = fork(tale, "theirs")
    for book, after, title in ((tale, 1, "The Storm"), (theirs, 3, "The Calm")):
        path(book, after).with_stem(f"chapter_00{after}a").write_text(f"# {title}\n\n{title} came by night.\n")
        book.ok("sync", "--no-model")
    edit(tale, 2, "by night", "by day")
    tale.ok("sync", "--no-model")
    tale.ok("lock", 2)
    with tale.open() as project:
        storm = project.chapters.by_number(2).id
    merged = united(tale, theirs, "merged")
    merged.ok("sync", "--no-model")
    assert files(merged.root / "chapters") == files(theirs.root / "chapters")

    merged.edit("story/outline.yaml", "  - id: 2\n", f"  - id: {storm}\n  - id: 2\n")
    merged.ok("sync", "--no-model")
    assert (merged.chapter(2), merged.chapter(5)) == (tale.chapter(2), theirs.chapter(4))
    assert (list(texts(merged, 2)), merged.json("status")["chapters"][1]["locked"]) == ([1, 2], True)
    assert merged.json("verify")["problems"] == []


@pytest.mark.parametrize("after", [1, 4])
@pytest.mark.slow
def test_an_outline_that_git_merged_keeps_the_chapter_that_the_earlier_copy_added(tale, after):
    theirs = clone(tale)
    path(theirs, after).with_stem(f"chapter_00{after}a").write_text("# The Storm\n\nA gale took the roof.\n")
    tale.edit("story/outline.yaml", "acts:\n", "# Slower here.\nacts:\n")
    for book in (theirs, tale):
        book.ok("sync", "--no-model")
        commit(book)
    git(tale, "pull", "--no-rebase", theirs.root, "main")
    tale.ok("sync", "--no-model")

    assert (essence(tale), files(tale.root / "chapters")) == (essence(theirs), files(theirs.root / "chapters"))
    assert ("# Slower here." in tale.read("story/outline.yaml"), tale.json("verify")["problems"]) == (True, [])


def test_reading_a_chapter_later_does_not_displace_the_other_copys_edit(tale):
    edit(tale, 1, EYES, f"{EYES} It rained.")
    tale.ok("sync", "--no-model")
    theirs = fork(tale, "theirs")
    edit(tale, 1, FINDS, "Nobody found a thing.")
    tale.ok("sync", "--no-model")
    assert theirs.json("sync")["read"] == [1]

    merged = united(tale, theirs, "merged")
    merged.ok("sync", "--no-model")
    assert (merged.chapter(1), merged.facts()) == (tale.chapter(1), tale.facts())


def test_of_two_continuity_records_the_later_wins_and_keeps_what_it_points_to(book, tmp_path):
    def save(book, key, words):
        with book.open() as project:
            scenes = project.content.save_list_of_texts([words], "scenes", "chapter_1")
            Records(project.database, project.journal).save([OwedChapter(key=key, scenes=scenes)])

    def saved(book):
        with book.open() as project:
            records = Records(project.database, project.journal).all(OwedChapter)
            return {record.key: project.content.load_list_of_texts(record.scenes) for record in records}

    theirs = fork(book.start(), "theirs")
    for copy, key, words in ((book, "1", "Ours."), (book, "2", "Early."), (theirs, "2", "Late.")):
        save(copy, key, words)
    merged = united(book, theirs, "merged")
    for command in (("verify", "--repair"), ("gc", "--grace-minutes", 0), ("backup", tmp_path / "backup")):
        merged.ok(*command)
    merged.ok("restore", tmp_path / "backup", tmp_path / "restored")
    assert saved(merged) == saved(Book(tmp_path / "restored")) == {"1": ["Ours."], "2": ["Late."]}


@pytest.mark.parametrize("harm", ["changed", "gone", "cut short"])
@pytest.mark.slow
def test_harm_to_a_merged_journal_is_found_and_mended_from_the_database(book, harm):
    theirs = fork(book.start(), "theirs")
    for each, title in ((book, "Ashport"), (theirs, "Saltmarsh"), (book, "Reef"), (theirs, "Pier")):
        each.ok("lore", "add", title)
    merged = united(book, theirs, "merged")
    assert lore(merged) == ["Ashport", "Saltmarsh", "Reef", "Pier"]
    lines = merged.read(JOURNAL).splitlines(keepends=True)
    harmed = {
        "changed": [line.replace("Saltmarsh", "Saltmarch") for line in lines],
        "gone": [line for line in lines if "Saltmarsh" not in line],
        "cut short": lines[:1],
    }
    (merged.root / JOURNAL).write_text("".join(harmed[harm]))
    drop_databases(bare := fork(merged, "bare"))

    assert [problem["path"] for problem in merged.json("verify")["problems"]] == [JOURNAL]
    assert merged.run("lore", "add", "Quay").code == 3
    merged.ok("verify", "--repair")
    assert lore(merged) == ["Ashport", "Saltmarsh", "Reef", "Pier"]
    if harm != "cut short":
        assert (bare.run("status").code, bare.run("verify", "--repair").code) == (3, 1)
        bare.ok("verify", "--repair", "--accept-losses")
        assert lore(bare) == ["Ashport", "Reef", "Pier"]
        assert lore(united(bare, theirs, "found")) == lore(merged)


def test_conflict_markers_in_the_journal_keep_both_sides(book):
    theirs, base = fork(book.start(), "theirs"), book.read(JOURNAL)
    book.ok("lore", "add", "Ashport")
    theirs.ok("lore", "add", "Saltmarsh")
    ours, other = (each.read(JOURNAL).removeprefix(base) for each in (book, theirs))
    (book.root / JOURNAL).write_text(f"{base}<<<<<<< HEAD\n{ours}=======\n{other}>>>>>>> laptop\n")

    book.ok("lore", "add", "Reef")
    assert (lore(book), book.json("verify")["problems"]) == (["Ashport", "Saltmarsh", "Reef"], [])
