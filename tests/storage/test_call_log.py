"""What a book has cost is part of its text record."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.progress import Progress
from tests.support.book import Book

pytest_plugins = ["tests.support.sample"]

CALLS = ".saga/calls.jsonl"


def problems(book):
    return [problem["path"] for problem in book.json("verify")["problems"]]


@pytest.mark.slow
def test_usage_outlasts_the_database_a_repair_gc_and_a_backup(sample, tmp_path):
    before, states = sample.json("usage"), sample.states()
    assert (before["calls"] > 10, before["failed"]) == (True, 1)
    (sample.root / ".saga/book.db").unlink()
    assert (sample.json("usage"), sample.states()) == (before, states)
    (sample.root / ".saga/book.db").write_text("Not a database. " * 100)
    for command in (("verify", "--repair"), ("gc",), ("backup", tmp_path / "backup")):
        sample.ok(*command)
        assert sample.json("usage") == before

    sample.ok("restore", tmp_path / "backup", tmp_path / "again")
    (tmp_path / "again/.saga/book.db").unlink()
    assert Book(tmp_path / "again").json("usage") == before


def test_calls_from_many_threads_are_logged_beside_a_change_and_are_no_change(book, server, monkeypatch):
    monkeypatch.setenv("SAGA_EMBEDDING_MODEL", "vectors")
    with book.start().open() as project, project.models(Progress()) as models:
        client, position = models.get("write", "trial").client, project.journal.position()
        with pytest.raises(KeyError), project.journal.batch(), ThreadPoolExecutor(8) as pool:
            project.chapters.lock([1], locked=True)
            list(pool.map(lambda number: client.embed([f"Text {number}."]), range(40)))
            raise KeyError
        assert project.journal.position() == position
    (book.root / ".saga/book.db").unlink()
    assert (book.json("usage")["calls"], book.json("usage")["failed"]) == (40, 0)


@pytest.mark.slow
def test_a_request_that_a_kill_interrupts_is_logged(book, server):
    reached = threading.Event()
    server.on("StoryBible", lambda _: reached.set() or server.hang())
    with book.start().spawn("plan") as process:
        assert reached.wait(90)
        process.kill()
    for database in book.root.glob(".saga/book.db*"):
        database.unlink()

    usage = book.json("usage")
    assert (usage["calls"], usage["failed"], usage["prompt_tokens"] > 100) == (1, 1, True)


@pytest.mark.parametrize("harm", ["changed", "cut short", "deleted"])
@pytest.mark.slow
def test_harm_to_the_log_is_found_and_mended_from_the_database(sample, harm):
    before, text = sample.json("usage"), sample.read(CALLS)
    (sample.root / CALLS).write_text(text.replace('"ok"', '"no"', 1) if harm == "changed" else text[:1_000])
    if harm == "deleted":
        (sample.root / CALLS).unlink()

    assert problems(sample) == [CALLS]
    assert [mend["whole"] for mend in sample.json("verify", "--repair")["repaired"]] == [True]
    (sample.root / ".saga/book.db").unlink()
    assert (sample.json("usage"), problems(sample)) == (before, [])


@pytest.mark.slow
def test_a_changed_row_is_found_and_the_end_that_a_power_cut_took_is_written_again(sample):
    before = sample.json("usage")
    sample.query("UPDATE calls SET id = id + 1, reply_tokens = 7 WHERE id = (SELECT min(id) FROM calls)")
    assert problems(sample) == [".saga/book.db"]
    sample.ok("verify", "--repair")

    (sample.root / CALLS).write_text(sample.read(CALLS)[:-1_000] + "\0" * 500)
    assert (sample.json("usage"), problems(sample)) == (before, [])


def test_a_repair_says_so_when_a_call_has_no_sound_copy(sample):
    before = sample.json("usage")
    (sample.root / CALLS).write_text(sample.read(CALLS).replace('"ok"', '"no"', 1))
    (sample.root / ".saga/book.db").unlink()
    assert sample.json("usage")["failed"] == before["failed"] + 1

    (mend,) = sample.json("verify", "--repair")["repaired"]
    assert (mend["path"], mend["whole"], problems(sample)) == (CALLS, False, [])
