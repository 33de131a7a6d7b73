"""A book that any release stored opens, whole. scripts/make_fixture_book.py makes one for each format."""

import json
import tarfile
from pathlib import Path

import pytest

from core.storage.formats import SCHEMA_REVISION
from tests.support.book import Book

FIXTURES = Path(__file__).parent / "fixtures"
REPORTS = ("canon facts", "canon entities", "review --status all", "lore list", "versions 2", "diff 1", "lock", "note")


def holds(found, stored):
    """Whether all that was stored is there. Keys may have been added since."""
    if isinstance(stored, dict):
        return all(key in found and holds(found[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def test_the_current_format_has_its_book():
    assert (FIXTURES / f"format_{SCHEMA_REVISION}.tar.xz").is_file()


@pytest.mark.parametrize("has_databases", [True, False])
@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("format_*.tar.xz")), ids=lambda path: path.name)
def test_a_stored_book_opens_whole_and_goes_on(server, tmp_path, fixture, has_databases):
    with tarfile.open(fixture) as archive:
        archive.extractall(tmp_path, filter="data")
    book = Book(tmp_path / "book")
    for database in () if has_databases else book.root.glob(".saga/*.db*"):
        database.unlink()
    chapters = {file: file.read_bytes() for file in book.root.glob("chapters/*")}

    for report, stored in json.loads((tmp_path / "reports.json").read_text()).items():
        assert holds(book.json(*report.split()), stored), report
    assert (book.run("verify").code, book.json("sync")["changes"]) == (0, [])

    assert book.run("write").code == 0 or book.run("resume").code == 0
    assert set(book.states()) == {"accepted"}
    assert {file: file.read_bytes() for file in chapters} == chapters
