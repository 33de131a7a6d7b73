"""The book on disk."""

import shutil

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from core.storage.database import migrate
from core.storage.tables import metadata
from tests.support.book import Book


def test_the_migrations_make_the_tables_that_the_code_uses():
    with create_engine("sqlite://").begin() as connection:
        migrate(connection)
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_book_can_be_moved_and_holds_no_absolute_path_or_key(book, server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    book.start(chapters=2).ok("write", "--count", 1)
    moved = Book(shutil.move(book.root, tmp_path / "新 folder?#%"))

    moved.ok("write")
    assert (moved.states(), moved.json("verify")["ok"]) == (["accepted"] * 2, True)
    stored = b"".join(path.read_bytes() for path in moved.root.rglob("*") if path.is_file())
    assert str(tmp_path).encode() not in stored
    assert b"sk-secret" not in stored


def test_a_book_of_a_newer_format_is_refused(book):
    book.start().query("UPDATE alembic_version SET version_num = '9999'")
    result = book.run("status")
    assert (result.code, "newer SAGA" in result.err) == (2, True)


def test_a_damaged_database_is_explained_and_the_advice_works(book, server):
    book.start().ok("write")
    before = book.json("status"), book.json("canon", "facts")
    (book.root / ".saga/book.db").write_text("Not a database. " * 100)
    result = book.run("status")
    assert (result.code, "verify --repair" in result.err) == (3, True)

    book.ok("verify", "--repair")
    assert (book.json("status"), book.json("canon", "facts")) == before


def test_a_journal_that_lost_its_end_is_reported(book, server):
    book.start().ok("write")
    (book.root / ".saga/journal.jsonl").write_text(book.read(".saga/journal.jsonl")[:-40])
    assert [problem["path"] for problem in book.json("verify")["problems"]] == [".saga/journal.jsonl"]
