"""A book that any release stored opens, whole. scripts/make_fixture_book.py makes one for each format."""

import json
import tarfile
from pathlib import Path

import pytest

from core.storage.formats import SCHEMA_REVISION
from tests.support.book import Book

FIXTURES = Path(__file__).parent / "fixtures"
REPORTS = ("canon facts", "canon entities", "review --status all", "lore list", "versions 2", "diff 1", "lock", "note")
BACKUPS = {"plain": "", "encrypted": "low water"}


@pytest.fixture(params=sorted(FIXTURES.glob("format_*.tar.xz")), ids=lambda path: path.name)
def stored(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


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
    assert (book.run("verify").code, book.json("sync")["changes"]) == (0, [])


def test_the_current_format_has_its_book():
    assert (FIXTURES / f"format_{SCHEMA_REVISION}.tar.xz").is_file()


@pytest.mark.parametrize("has_databases", [True, False])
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
