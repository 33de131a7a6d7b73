"""A book that the user may not write to can be read, checked, backed up and exported."""

import contextlib
import os
import tempfile
from pathlib import Path

import pytest

from tests.support.book import Book
from tests.support.comparing import files
from tests.support.copies import drop_databases

NOBODY = 65534


@contextlib.contextmanager
def as_reader(book):
    """Root may write anywhere, so the process gives that up for a while."""
    places, is_root = [book.root, *book.root.rglob("*")], os.getuid() == 0
    for place in places:
        place.chmod(0o555 if place.is_dir() else 0o444)
    if is_root:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        if is_root:
            os.setresuid(0, 0, 0)
        for place in places:
            place.chmod(0o755)


@pytest.fixture
def folder(monkeypatch):
    """Unlike pytest's own, one that any user can reach."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        for variable in ("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"):
            monkeypatch.setenv(variable, f"{name}/home")
        yield Path(name)


@pytest.mark.slow
@pytest.mark.parametrize("has_database", [True, False])
def test_a_read_only_book_is_read_and_never_written(folder, has_database):
    book = Book(folder / "book")
    (folder / "base.md").write_text("# Chapter 1\n\nMara counted the boats.\n\n# Chapter 2\n\nTom mended the nets.\n")
    book.ok("import", folder / "base.md", "--no-model")
    book.ok("lore", "add", "Reef")
    book.edit("chapters/chapter_001.md", "counted", "painted")
    reads = ("status", "check", "versions 1", "lore list", "canon facts", "usage", "review", "conflicts", "verify")
    expected = [book.json(*command.split()) for command in reads]
    if not has_database:
        drop_databases(book)
    before = files(book.root)

    with as_reader(book):
        assert [book.json(*command.split()) for command in reads] == expected
        book.ok("export", folder / "book.md")
        book.ok("export", folder / "bible.md", "--bible")
        book.ok("backup", folder / "backup")
        book.ok("restore", folder / "backup", folder / "restored")
        writes = ("sync --no-model", "lore add Pier", "canon add Tom age 40", "lock 1", "write", "gc", "revert 1 1")
        for command in (*writes, "verify --repair", "rename Tom Ben --yes", "new . --premise Again"):
            result = book.run(*command.split())
            assert (result.code, "is read-only" in " ".join(result.err.split())) == (2, True), command

    assert ("Mara painted the boats." in (folder / "book.md").read_text(), files(book.root)) == (True, before)
    assert [Book(folder / "restored").json(*command.split()) for command in reads[:4]] == expected[:4]


def test_the_report_of_an_export_counts_a_chapter_that_was_never_synced(folder):
    book = Book(folder / "book")
    (folder / "base.md").write_text("# Chapter 1\n\nMara counted the boats.\n")
    book.ok("import", folder / "base.md", "--no-model")
    book.ok("chapter", "insert", 2)
    book.ok("export", folder / "first.md")  # Another user may not be able to import the code.
    (book.root / "chapters/chapter_002.md").write_text("# Chapter 2\n\nTom mended the nets.\n")

    with as_reader(book):
        report = book.json("export", folder / "book.md")

    assert (report["chapters"], report["notices"]) == ([1, 2], [])
