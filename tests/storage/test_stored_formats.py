"""A book that any release stored opens, whole. scripts/make_fixture_book.py makes one for each format."""

import json
import shutil
import signal
import tarfile
from pathlib import Path

import pytest

from core.storage.format_version import SCHEMA_REVISION
from core.storage.journal_lines import FORMAT, JOURNAL, read_format
from tests.support.book import Book
from tests.support.comparing import files
from tests.support.meddling import killing_at, run_with
from tests.support.tale import DIES, edit

FIXTURES = Path(__file__).parents[1] / "fixtures"
REPORTS = (
    "canon facts",
    "canon entities",
    "canon threads",
    "canon secrets",
    "review --status all",
    "lore list",
    "versions 2",
    "diff 1",
    "lock",
    "note",
    "versions 3",
    "usage",
    "impact 1",
    "impact 2",
    "revise --plan",
)
BACKUPS = {"plain": "", "encrypted": "low water"}


@pytest.fixture(params=sorted(FIXTURES.glob("format_*.tar.xz")), ids=lambda path: path.name)
def stored(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


@pytest.fixture
def first_format(tmp_path):
    with tarfile.open(FIXTURES / "format_0001.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return Book(tmp_path / "book")


def spending(book):
    """Straight from the table, in the columns that every format has."""
    columns = "id, started_at, attempt, step, role, model, outcome, prompt_tokens, cached_tokens, reply_tokens"
    return book.query(f"SELECT {columns}, estimated, cost, seconds FROM calls ORDER BY id")


def rebuilt_spending(book):
    for database in book.root.glob(".saga/book.db*"):
        database.unlink()
    book.ok("usage")
    return spending(book)


def holds(found, stored):
    """Whether all that was stored is there. Keys may have been added since."""
    if isinstance(stored, dict):
        return all(key in found and holds(found[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def assert_whole(book, stored):
    for report, expected in json.loads((stored / "reports.json").read_text()).items():
        assert holds(book.json(*report.split()), expected), report
    assert (book.run("verify").code, book.json("sync", "--no-model")["changes"]) == (0, [])


def test_the_current_format_has_its_book():
    assert (FIXTURES / f"format_{SCHEMA_REVISION}.tar.xz").is_file()


@pytest.mark.parametrize("has_databases", [True, False])
@pytest.mark.slow
def test_a_stored_book_opens_whole_and_goes_on(server, stored, has_databases):
    book = Book(stored / "book")
    for database in () if has_databases else book.root.glob(".saga/*.db*"):
        database.unlink()
    chapters = {file: file.read_bytes() for file in book.root.glob("chapters/*")}

    assert_whole(book, stored)
    assert book.run("write").code == 0 or book.run("resume").code == 0
    assert set(book.states()) == {"accepted"}
    assert {file: file.read_bytes() for file in chapters} == chapters


@pytest.mark.slow
@pytest.mark.parametrize("backup", BACKUPS)
def test_a_stored_backup_is_restored_whole(book, stored, backup, monkeypatch):
    monkeypatch.setenv("SAGA_BACKUP_PASSPHRASE", BACKUPS[backup])
    book.ok("restore", stored / backup, stored / "restored")

    assert_whole(Book(stored / "restored"), stored)


def test_the_migration_only_adds_to_the_record_and_adds_the_same_in_every_copy(first_format, tmp_path):
    journal, spent = first_format.read(JOURNAL), spending(first_format)
    twin, before = Book(shutil.copytree(first_format.root, tmp_path / "twin")), files(first_format.root)
    assert (first_format.run("verify").code, files(first_format.root)) == (0, before)
    for book in (first_format, twin):
        book.ok("status")

    assert (first_format.read(JOURNAL).startswith(journal), read_format(twin.root / JOURNAL)) == (True, FORMAT)
    assert all(first_format.read(path) == twin.read(path) for path in (JOURNAL, ".saga/calls.jsonl"))
    assert rebuilt_spending(first_format) == spent != []


def test_a_decision_of_the_first_format_is_undone_alike_in_a_rebuilt_database(first_format):
    before = first_format.json("review", "--status", "all"), first_format.facts()
    first_format.ok("review", "undo")
    undone = first_format.json("review", "--status", "all"), first_format.facts()
    (first_format.root / ".saga/book.db").unlink()
    assert (first_format.json("review", "--status", "all"), first_format.facts()) == undone != before


@pytest.mark.slow
@pytest.mark.parametrize("way", ["restore", "repair"])
def test_the_first_formats_call_log_outlasts_a_restore_and_a_repair(first_format, tmp_path, way):
    spent, book = spending(first_format), first_format
    if way == "restore":
        book.ok("restore", tmp_path / "plain", tmp_path / "restored")
        (book := Book(tmp_path / "restored")).ok("status")
    else:
        book.query("DELETE FROM lore_entries")
        assert [mend["path"] for mend in book.json("verify", "--repair")["repaired"]] == [".saga/book.db"]
    assert rebuilt_spending(book) == spent


@pytest.mark.slow
def test_the_migration_can_be_killed_at_any_file_that_it_opens_or_names(first_format, tmp_path):
    spent, kills = spending(first_format), 0
    for event in ("sqlite3.connect", "os.rename", "open"):
        for nth in range(1, 100):
            book = Book(shutil.copytree(first_format.root, tmp_path / f"{event}_{nth}"))
            if (code := run_with(killing_at(book.root / ".saga", event, nth), book, "usage")) != -signal.SIGKILL:
                break
            kills += 1
            assert book.run("verify").code == 0, (event, nth)
            assert_whole(book, tmp_path)
            assert (rebuilt_spending(book), book.read(JOURNAL).count('"migrated"')) == (spent, 1), (event, nth)
        assert code == 0
    assert kills > 5


def test_a_book_of_the_first_format_takes_a_file_of_threads_and_is_not_planned_again(server, first_format):
    first_format.ok("sync", "--no-model")
    assert not (first_format.root / "story/threads.yaml").exists()
    (first_format.root / "story/threads.yaml").write_text("- {name: Ink, truth: Tom did it., reveal: later}\n")
    first_format.ok("sync", "--no-model")

    assert [each["name"] for each in first_format.json("canon", "secrets")] == ["Ink"] and not server.requests


@pytest.mark.slow
def test_a_wrong_weekday_that_was_dismissed_in_the_first_format_stays_so(tale):
    edit(tale, 4, DIES, "It was Monday, 4 July 1876.")
    assert len(tale.json("sync", "--no-model")["findings"]) == len(tale.json("check")) == 1
    with tale.open() as project:  # The line that the release of format 1 wrote, with the id that it gave.
        project.journal.record("decided", verdicts={"b53b4161": "dismissed"}, facts=[])
    assert (tale.json("check"), tale.json("check", "--dismissed")[0]["id"]) == ([], "b53b4161")

    edit(tale, 4, "It was", "It wass")
    assert tale.json("sync", "--no-model")["findings"] == tale.json("check") == []
    tale.ok("dismiss", "--undo", tale.json("check", "--dismissed")[0]["id"])
    assert len(tale.json("check")) == 1
