"""Clean-up, compression and deduplication."""

import os
import shutil
import signal
import time

import pytest

from core.langgraph.checkpoints import open_checkpoints
from core.langgraph.content_manager import ContentIntegrityError, ContentManager
from core.storage.locks import lock_book
from core.storage.reply_cache import ReplyCache
from tests.support.book import Book
from tests.support.comparing import essence, files
from tests.support.git import under_git
from tests.support.meddling import killing_at, run_with, without_links
from tests.support.novelist import filler

pytest_plugins = ["tests.support.sample"]

TEXT = filler(400)


def threads(book):
    with open_checkpoints(book.root / ".saga/checkpoints.db") as saver:
        return sorted({each.config["configurable"]["thread_id"] for each in saver.list(None)})


def twins(book, content_type="notes"):
    store = ContentManager(book.root)
    return store, [store.save_text(TEXT, content_type, name) for name in ("first", "second")]


@pytest.mark.slow
def test_gc_keeps_every_version_and_all_that_an_unfinished_chapter_needs(sample, server):
    before, stored = essence(sample), files(sample.root / ".saga/content")
    foretold = sample.json("gc", "--dry-run")
    assert (files(sample.root / ".saga/content"), len(threads(sample))) == (stored, 4)

    done = sample.json("gc")
    assert (done["removed"], done["threads"]) == (foretold["removed"], foretold["threads"])
    assert done["size_after"] < done["size_before"]
    assert {path.split("/")[2] for path in done["removed"]} >= {"replies", "hybrid_context", "scenes"}
    assert [path for path in done["removed"] if "chapter_3" in path] == []
    assert (threads(sample), essence(sample), sample.json("verify")["ok"]) == (["chapter_3_attempt_1"], before, True)
    assert "nothing to clean up" in sample.ok("gc").out

    for database in ("book.db", "checkpoints.db"):
        (sample.root / ".saga" / database).unlink()
    sample.ok("write")
    assert [request.place for request in server.seen("draft")] == [(3, 2)]
    assert sample.json("revert", 2, 1)["changed"]


def test_retention_grace_and_what_is_never_garbage(sample):
    with sample.open() as project:
        save = project.content.save_json
        fresh, old, inner, reused = (save([name], "scenes", name) for name in ("fresh", "old", "inner", "reused"))
        project.journal.record("written_off", files={}, held=save({"takes": [inner]}, "scenes", "outer"))
        own = project.content.save_text("Saved, and never recorded.", "draft", "chapter_9")
        for ref in (old, inner, reused, own):
            os.utime(sample.root / ref["path"], (0, time.time() - 3 * 86_400))
        assert save(["reused"], "scenes", "reused") == reused

    kept_a_day = sample.json("gc", "--keep-days", 1)
    assert (kept_a_day["removed"], kept_a_day["threads"]) == ([old["path"]], [])
    waiting, removed = sample.json("gc")["waiting"], sample.json("gc", "--grace-minutes", 0)["removed"]
    assert (waiting, [path for path in removed if "/chapter_" not in path]) == (
        len(removed),
        [fresh["path"], reused["path"]],
    )


def test_a_file_that_fell_out_of_use_after_its_commit_stays(sample):
    with sample.open() as project:
        spare = project.content.save_json(["spare"], "scenes", "spare")
    under_git(sample)
    assert "that git tracks. Only uncommitted ones can be removed." in sample.ok("gc", "--grace-minutes", 0).out
    assert (sample.root / spare["path"]).exists()


def test_a_readings_replies_stay_and_a_removed_files_name_is_not_used_again(sample):
    with sample.open() as project:
        ReplyCache(project.content, "replies").put("reading_chapter_1_attempt_1_check_0a1b", "Paid for.")
        old = project.content.save_json(["old"], "scenes", "spare")
    assert old["path"] in sample.json("gc", "--grace-minutes", 0)["removed"]

    store = ContentManager(sample.root)
    assert ReplyCache(store, "replies").get("reading_chapter_1_attempt_1_check_0a1b") == "Paid for."
    assert store.save_json(["new"], "scenes", "spare")["version"] == 2


def test_gc_is_refused_beside_a_run_and_in_a_damaged_book(sample):
    with lock_book(sample.root):
        assert "Another SAGA run" in sample.run("gc").err
    (sample.root / ".saga/content/scenes/chapter_1_v2.json").unlink()
    before, result = files(sample.root / ".saga/content"), sample.run("gc")
    assert (result.code, "verify --repair" in result.err, files(sample.root / ".saga/content")) == (3, True, before)


def test_compression_keeps_refs_valid_and_drafts_plain_unless_asked(sample):
    before, drafts = essence(sample), sample.root / ".saga/content/draft"
    assert sample.json("gc", "--compress")["compressed"] > 0
    assert list(drafts.glob("*.gz")) == []

    sample.configure("[store]\ncompress = true\ncompress_drafts = true")
    sample.ok("gc")
    assert [path.name for path in drafts.glob("*.gz")] == ["chapter_2_v1.txt.gz"]
    assert (essence(sample), sample.json("verify")["ok"]) == (before, True)
    assert sample.json("diff", 2)["changes"]


def test_a_large_file_is_compressed_as_it_is_saved(tmp_path):
    store, large = ContentManager(tmp_path, compress=True), TEXT * 40
    ref, draft = store.save_text(large, "hybrid_context", "a"), store.save_text(large, "draft", "a")
    packed = tmp_path / f"{ref['path']}.gz"

    assert (packed.stat().st_size < len(large) / 10, (tmp_path / draft["path"]).read_text()) == (True, large)
    assert (store.load_text(ref), store.exists(ref), store.save_text(large, "hybrid_context", "a")) == (
        large,
        True,
        ref,
    )
    packed.write_bytes(packed.read_bytes()[:-9])
    with pytest.raises(ContentIntegrityError):
        store.load_text(ref)


def test_identical_content_takes_its_space_once_even_after_a_plain_copy(sample, tmp_path):
    _, (first, second) = twins(sample)
    assert (sample.root / first["path"]).samefile(sample.root / second["path"])

    copy = Book(shutil.copytree(sample.root, tmp_path / "copy"))
    assert not (copy.root / first["path"]).samefile(copy.root / second["path"])
    assert copy.json("gc")["shared"] >= 1
    assert (copy.root / first["path"]).samefile(copy.root / second["path"])
    assert {path.stat().st_nlink for folder in ("story", "chapters") for path in (copy.root / folder).iterdir()} == {1}


def test_a_damaged_twin_is_not_linked_to(book):
    store, (first, _) = twins(book)
    (book.root / first["path"]).write_text("Damaged.")
    assert store.load_text(store.save_text(TEXT, "notes", "third")) == TEXT


@pytest.mark.slow
def test_on_a_disk_without_links_a_duplicate_becomes_a_pointer(sample, tmp_path):
    _, refs = twins(sample)
    copy = Book(shutil.copytree(sample.root, tmp_path / "copy"))
    assert run_with(without_links, copy, "gc") == 0

    sizes = sorted(path.stat().st_size for path in (copy.root / ".saga/content/notes").iterdir())
    assert sizes[0] < 100 < sizes[1] == len(TEXT)
    copy.ok("gc", "--compress")
    assert [ContentManager(copy.root).load_text(ref) for ref in refs] == [TEXT, TEXT]
    assert copy.json("verify")["ok"]


@pytest.mark.slow
def test_killed_at_each_stage(sample, tmp_path):
    twins(sample)
    sample.configure("[store]\ncompress = true\ncompress_drafts = true\ngrace_minutes = 0")
    before, clean = essence(sample), Book(shutil.copytree(sample.root, tmp_path / "clean"))
    clean.ok("gc")

    stages = {
        "before the threads go": ("sqlite3.connect", 1, "checkpoints.db"),
        "before the catalog is replaced": ("os.rename", 1, "checksums.txt"),
        "before any file goes": ("os.remove", 1, ".json"),
        "among the files": ("os.remove", 20, ".json"),
        "before a gzipped file is named": ("os.rename", 1, ".gz"),
        "with a draft in both forms": ("os.remove", 1, "draft/chapter_2_v1.txt"),
        "before a link is made": ("os.link", 1),
    }
    for stage, point in stages.items():
        copy = Book(shutil.copytree(sample.root, tmp_path / stage))
        assert run_with(killing_at(copy.root, *point), copy, "gc") == -signal.SIGKILL, stage
        assert (copy.json("verify")["problems"], essence(copy)) == ([], before), stage
        copy.ok("gc")
        left = {path: data for path, data in files(copy.root / ".saga/content").items() if "/." not in path}
        assert (left.keys(), threads(copy)) == (files(clean.root / ".saga/content").keys(), threads(clean)), stage


@pytest.mark.slow
def test_a_removed_chapter_and_a_rename_outlast_gc_a_backup_and_the_database(tale, tmp_path):
    before, outline = files(tale.root / "chapters"), tale.read("story/outline.yaml")
    tale.edit("story/outline.yaml", outline[outline.index("  - id: 2\n") : outline.index("  - id: 3\n")], "")
    tale.ok("sync", "--no-model")
    tale.ok("rename", "Tom Hale", "Ben Hale", "--yes")
    assert "chapter_2_attempt_1" in tale.json("gc", "--grace-minutes", 0, "--compress")["threads"]

    tale.ok("backup", tmp_path / "backup")
    tale.ok("restore", tmp_path / "backup", tmp_path / "again")
    again = Book(tmp_path / "again")
    (again.root / ".saga/book.db").unlink()
    again.ok("rename", "--undo")
    (again.root / "story/outline.yaml").write_text(outline)
    again.ok("sync", "--no-model")
    assert (files(again.root / "chapters"), again.json("verify")["ok"]) == (before, True)
