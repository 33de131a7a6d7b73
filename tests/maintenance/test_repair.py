"""Damage is mended, or reported exactly. It is never passed off as the book."""

import random
import shutil
from collections import defaultdict
from itertools import product

import pytest

from core.errors import StoppedError
from tests.support.book import Book
from tests.support.comparing import essence, files

pytest_plugins = ["tests.support.sample"]

JOURNAL, CHECKPOINTS = ".saga/journal.jsonl", ".saga/checkpoints.db"
CALLS = ".saga/calls.jsonl"
HEADS = (".saga/journal.head", ".saga/calls.head")
RECORDS = (JOURNAL, CALLS, CHECKPOINTS, *HEADS, ".saga/book.db", ".saga/search.db", ".saga/checksums.txt")
HARMS = ("deleted", "bits flipped", "cut short")
DRAFT, SCENES = ".saga/content/draft/chapter_1_v1.txt", ".saga/content/scenes/chapter_1_v2.json"
OLD_PROSE = ".saga/content/draft/chapter_2_v1.txt", ".saga/content/scenes/chapter_2_v2.json"


def problems(book):
    return {problem["path"]: problem["problem"] for problem in book.json("verify")["problems"]}


def repaired(book, *options):
    report = book.json("verify", "--repair", *options)
    assert (report["ok"], report["problems"]) == (True, [])
    return {mend["path"]: mend["action"] for mend in report["repaired"]}


def change_bytes(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def harm(path, how, dice):
    data = bytearray(path.read_bytes())
    if how == "deleted":
        path.unlink()
    elif how == "cut short":
        path.write_bytes(data[: dice.randrange(len(data) // 2 + 1)])
    else:
        for place in dice.sample(range(len(data)), 1 + len(data) // 2_000):
            data[place] ^= 1 << dice.randrange(8)
        path.write_bytes(data)


@pytest.mark.slow
def test_each_kind_of_file_is_harmed_in_turn(sample, tmp_path):
    """The result is a whole book or an exact report, and the prose that SAGA gives out is never other than it was."""
    dice, before, kinds = random.Random(7), essence(sample), defaultdict(list)
    for path in sorted(files(sample.root)):
        if not path.endswith((".lock", ".gitignore", ".gitattributes", "cache.db")):
            kinds[path if path in RECORDS else path.rpartition("/")[0]].append(path)
    cases = [(dice.choice(paths), dice.choice(HARMS)) for kind, paths in kinds.items() if kind not in RECORDS]
    assert len(cases) > 20

    for number, (path, how) in enumerate([*cases, *product(RECORDS, HARMS)]):
        book = Book(shutil.copytree(sample.root, tmp_path / str(number)))
        harm(book.root / path, how, dice)
        harmed = (book.root / path).read_bytes() if how != "deleted" else None
        report = book.json("verify", "--repair")

        told = {each["path"] for each in report["repaired"] + report["problems"]} | set(report["edited"])
        assert told - {CHECKPOINTS} <= {path}, "a thread that pointed to the file may go with it"
        assert path in told or path in (*RECORDS, "saga.toml"), "harm to those can be harmless"
        assert harmed is None or path not in told or harmed in files(book.root).values(), f"{path} is set aside"
        if report["problems"]:
            assert path.startswith(
                (".saga/content/lore/", ".saga/content/undo/", ".saga/content/story_files/", "saga.toml")
            )
        if path != "saga.toml":
            assert essence(book) == before, path


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["databases", "summaries extracted_relationships embedding chapter_plan"])
def test_a_missing_derived_file_or_checkpoint_database_is_rebuilt_and_the_book_goes_on(sample, server, lost):
    before = essence(sample)
    sample.ok("gc")
    for path in sample.root.glob(".saga/*.db" if lost == "databases" else ".saga/content/*/*"):
        if lost == "databases" or path.parent.name in lost.split():
            path.unlink()

    assert repaired(sample)
    assert essence(sample) == before
    sample.ok("write")
    assert (sample.states(), problems(sample)) == (["accepted"] * 3, {})
    # The outliner is shown the latest scene cards. With those lost it plans afresh, so the kept draft does not fit.
    assert [request.place for request in server.seen("draft")] == [(3, 1)] * (lost != "databases") + [(3, 2)]
    assert len(server.seen("Summary")) == (1 if lost == "databases" else 2), "the reply for chapter 2's edit is kept"
    (sample.root / ".saga/book.db").unlink()
    assert sample.facts() == before[3]


def test_prose_comes_back_from_the_working_copy_and_the_damage_is_set_aside(sample):
    before = essence(sample)
    for path in (DRAFT, SCENES):
        (sample.root / path).write_text("Forged.")
    (sample.root / "chapters/chapter_001.md").write_bytes(sample.chapter(1).replace("\n", "\r\n").encode())
    shown = sample.ok("verify", "--repair").out

    assert f"{DRAFT}: restored from the working copy chapters/chapter_001.md" in shown
    assert f"{SCENES}: restored from the same prose in {DRAFT}" in shown
    assert (essence(sample), list(files(sample.root / ".saga/damaged").values())) == (before, [b"Forged."] * 2)


@pytest.mark.slow
def test_a_duplicate_brings_back_a_deleted_file_but_a_link_shares_a_bad_byte(sample):
    with sample.open() as project:
        lore = ".saga/content/lore/import_v1.json"
        twin = project.content.save_binary((sample.root / lore).read_bytes(), "notes", "twin")["path"]
    change_bytes(sample.root / lore, b"Nine", b"Five")
    assert set(problems(sample)) == {lore, twin}

    change_bytes(sample.root / lore, b"Five", b"Nine")
    (sample.root / lore).unlink()
    assert repaired(sample) == {lore: f"restored from its duplicate {twin}"}


@pytest.mark.slow
def test_what_has_no_copy_is_named_until_a_backup_is_found_or_the_loss_accepted(sample, tmp_path):
    before = essence(sample)
    sample.ok("backup", tmp_path / "backup")
    for path in OLD_PROSE:
        (sample.root / path).unlink()
    moved = Book(shutil.copytree(sample.root, tmp_path / "moved"))

    assert (set(repaired(sample).values()), essence(sample)) == ({"restored from the backup"}, before)
    result = moved.run("verify", "--repair")
    assert (result.code, f"{OLD_PROSE[0]} (chapter 2, version 1: the prose): missing" in result.out) == (1, True)
    assert repaired(moved, "--accept-losses") == dict.fromkeys(OLD_PROSE, "written off")
    assert (moved.run("diff", 2).code, moved.run("gc").code) == (2, 0)
    moved.ok("backup", tmp_path / "without")
    moved.ok("restore", tmp_path / "without", tmp_path / "again")
    assert problems(Book(tmp_path / "again")) == {}

    assert set(repaired(moved, "--from", tmp_path / "backup")) == set(OLD_PROSE)
    assert essence(moved) == before
    (moved.root / OLD_PROSE[0]).unlink()
    assert list(problems(moved)) == [OLD_PROSE[0]]


@pytest.mark.parametrize(
    ("path", "old", "new", "problem"),
    [
        (JOURNAL, b"under the pier", b"under the peer", "line 2 changed"),
        (".saga/book.db", b"Nine wrecks", b"Five wrecks", "lore_entries differs"),
        (".saga/search.db", b"Tom Hale died", b"Tom Hale dyed", "chapter 1 is not the chapter's"),
        (".saga/checkpoints.db", b"\xa5scene\x02", b"\xa5scene\x03", "has changed"),
        (".saga/checkpoints.db", b'"checksum": ', b'"checksum"? ', "cannot be read"),
        (".saga/checksums.txt", b"draft/", b"DRAFT/", "3 of the files"),
        (".saga/checksums.txt", b"kg_facts/chapter_1_scene_1", b"kg_facts/chapter_1_scene_7", "of the files"),
    ],
)
@pytest.mark.slow
def test_a_changed_letter_in_a_record_is_found_and_mended(sample, path, old, new, problem):
    before, calls = essence(sample), sample.json("usage")["calls"]
    change_bytes(sample.root / path, old, new)

    ((found, told),) = problems(sample).items()
    assert (found, problem in told) == (path, True), told
    assert list(repaired(sample)) == [path]
    assert (essence(sample), sample.json("usage")["calls"]) == (before, calls)


@pytest.mark.parametrize(("old", "new"), [(b"\xa5scene\x02", b"\xa5scene\x03"), (b'"checksum": ', b'"checksum"? ')])
def test_a_changed_checkpoint_is_not_resumed(sample, server, old, new):
    change_bytes(sample.root / CHECKPOINTS, old, new)
    result = sample.run("resume")
    assert (result.code, "verify --repair" in result.err, server.requests) == (3, True, [])


@pytest.mark.slow
def test_a_journal_line_with_no_copy_is_dropped_only_when_the_author_says_so(sample, tmp_path):
    before = essence(sample)
    sample.ok("backup", tmp_path / "backup")
    change_bytes(sample.root / JOURNAL, b"under the pier", b"under the peer")
    (sample.root / ".saga/book.db").unlink()
    moved = Book(shutil.copytree(sample.root, tmp_path / "moved"))
    with pytest.raises(StoppedError, match="Line 2 "), moved.open():
        pass

    assert (repaired(sample)[JOURNAL], essence(sample)) == ("restored from the backup", before)
    assert moved.run("verify", "--repair").code == 1
    assert "without line 2" in repaired(moved, "--accept-losses")[JOURNAL]
    assert (essence(moved)[:4], [entry["title"] for entry in moved.json("lore", "list")]) == (before[:4], ["The Reef"])


def test_verify_changes_nothing_and_an_edit_is_no_damage(sample):
    sample.edit("chapters/chapter_001.md", "died", "slept")
    before = files(sample.root)
    assert (sample.json("verify")["edited"], files(sample.root)) == (["chapters/chapter_001.md"], before)
    assert (repaired(sample), "slept" in sample.chapter(1)) == ({}, True)


@pytest.mark.parametrize("lost", ["search.db", pytest.param("book.db", marks=pytest.mark.slow)])
def test_a_chapter_that_was_renamed_and_edited_is_not_doubled(sample, lost):
    sample.edit("chapters/chapter_001.md", "died", "slept")
    moved, second = sample.chapter(1), sample.chapter(2)
    (sample.root / "chapters/chapter_001.md").rename(sample.root / "chapters/chapter_002a.md")
    for path in (f".saga/{lost}", "story/bible.yaml"):
        (sample.root / path).unlink()

    assert sample.json("verify")["absent"] == ["story/bible.yaml"]
    assert "story/bible.yaml" in repaired(sample)
    sample.ok("sync", "--no-model")
    assert sorted(files(sample.root / "chapters").values()) == sorted([moved.encode(), second.encode()])


def test_a_new_file_that_is_not_text_is_named_when_it_is_set_aside(sample):
    (sample.root / "chapters/chapter_002a.md").write_bytes(data := b"PK\3\4\0\0\0\xff\xfe\0\1\2" * 40)
    assert "set aside" in repaired(sample)["chapters/chapter_002a.md"]
    assert list(files(sample.root / ".saga/damaged").values()) == [data]


@pytest.mark.slow
@pytest.mark.parametrize("has_file", [True, False])
def test_the_book_goes_on_once_the_loss_of_a_current_chapter_is_accepted(sample, server, has_file):
    sample.edit("chapters/chapter_001.md", "died", "slept")
    edited = sample.chapter(1)
    for path in (DRAFT, SCENES, *["chapters/chapter_001.md"] * (not has_file)):
        (sample.root / path).unlink()

    assert sample.run("verify", "--repair").code == 1
    told = " ".join(sample.ok("verify", "--repair", "--accept-losses").out.split())
    assert ("version 1 is lost" in told, "with the losses" in told, "no damage found" in told) == (True, True, False)
    assert (sample.json("impact", 1), sample.json("sync")["read"]) == ([], [1])
    assert "written off" in sample.run("revert", 1, 1).err
    assert sample.chapter(1) == edited if has_file else "chapter was lost.]" in sample.chapter(1)
    sample.ok("write")
    sample.ok("rewrite", 1)
    assert (sample.states(), problems(sample)) == (["accepted"] * 3, {})


@pytest.mark.slow
def test_a_book_without_its_plan_is_never_called_sound(sample):
    for pattern in ("story/bible.yaml", ".saga/content/story_bible/*", ".saga/content/story_files/bible_*"):
        for path in sample.root.glob(pattern):
            path.unlink()
    result = sample.run("verify", "--repair", "--accept-losses")
    assert (result.code, "import chapters" in result.out) == (1, True)
    assert [path.split("/")[2] for path in problems(sample)] == ["story_bible"]


@pytest.mark.slow
def test_a_lost_journal_comes_only_from_this_books_backup(sample, tale, tmp_path):
    before = essence(sample)
    tale.ok("backup", tmp_path / "other")
    sample.ok("backup", tmp_path / "own")
    for path in (JOURNAL, ".saga/book.db"):
        (sample.root / path).unlink()
    stored = files(sample.root / ".saga/content")

    result = sample.run("verify", "--repair", "--from", tmp_path / "other")
    assert (result.code, "another book" in result.err, files(sample.root / ".saga/content")) == (1, True, stored)
    assert (JOURNAL in repaired(sample), essence(sample)) == (True, before)


@pytest.mark.slow
def test_settings_that_are_gone_are_named_and_come_back_from_the_backup(sample, tmp_path):
    settings = sample.read("saga.toml")
    sample.ok("backup", tmp_path / "backup")
    (sample.root / "saga.toml").unlink()
    assert "saga.toml is not there" in sample.ok("verify").out
    assert (repaired(sample), sample.read("saga.toml")) == ({"saga.toml": "restored from the backup"}, settings)


@pytest.mark.slow
def test_a_database_that_cannot_catch_up_for_a_lost_file_is_built_again(sample):
    before = essence(sample)
    for path in (".saga/book.db", ".saga/content/lore/import_v1.json"):
        (sample.root / path).unlink()
    assert sample.run("status").code == 3

    assert ".saga/book.db" in repaired(sample, "--accept-losses")
    assert essence(sample)[:4] == before[:4]
