"""The book on disk."""

import contextlib
import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine
from sqlalchemy.exc import OperationalError

import core.storage
from core.storage.database import SCHEMA_REVISION, Database, Schema, migrate
from core.storage.tables import metadata
from tests.support.book import Book
from tests.support.comparing import files


def test_the_migrations_make_the_tables_that_the_code_uses():
    with create_engine("sqlite://").begin() as connection:
        migrate(connection)
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.slow
def test_a_book_can_be_moved_and_holds_no_absolute_path_or_key(book, server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    book.start(chapters=2).ok("write", "--count", 1)
    moved = Book(shutil.move(book.root, tmp_path / "新 folder?#%"))

    moved.ok("write")
    assert (moved.states(), moved.json("verify")["ok"]) == (["accepted"] * 2, True)
    stored = b"".join(path.read_bytes() for path in moved.root.rglob("*") if path.is_file())
    assert str(tmp_path).encode() not in stored
    assert b"sk-secret" not in stored


@pytest.mark.parametrize("where", ["database", "journal", "journal alone"])
def test_a_book_of_a_newer_format_is_refused_untouched(book, tmp_path, where):
    book.start()
    if where == "database":
        book.query("UPDATE alembic_version SET version_num = '9999'")
    else:
        with (book.root / ".saga/journal.jsonl").open("a") as journal:
            journal.write('{"kind":"novelty","seal":{"format":3,"line":2,"sum":"of another kind"}}\n')
    for path in [*book.root.glob(".saga/*.lock"), *book.root.glob(".saga/book.db" if "alone" in where else "none")]:
        path.unlink()
    before = files(tmp_path)

    for command in ("status", "write", "verify --repair", "gc", f"backup {tmp_path}/backup", "new . --premise Again"):
        result = book.run(*command.split())
        assert (result.code, "newer SAGA" in result.err, files(tmp_path)) == (2, True, before), command


@pytest.mark.parametrize("last_step", ["pass", "op.execute('SELECT * FROM nowhere')"])
def test_a_migration_copies_the_database_first_and_is_all_or_nothing(book, tmp_path, last_step):
    book.start(chapters=2)
    migrations = shutil.copytree(Path(core.storage.__file__).with_name("migrations"), tmp_path / "migrations")
    (migrations / "versions/next.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', '{SCHEMA_REVISION}'\n"
        f"def upgrade():\n    op.execute('UPDATE chapters SET target_length = 7')\n    {last_step}\n"
    )
    with contextlib.suppress(OperationalError):
        Database(book.root / ".saga/book.db", Schema("9000", str(migrations))).close()

    state = "SELECT DISTINCT version_num, target_length FROM alembic_version, chapters"
    assert book.query(state, "book.before-9000.db") == [(SCHEMA_REVISION, 60)]
    assert book.query(state) == [("9000", 7) if last_step == "pass" else (SCHEMA_REVISION, 60)]


@pytest.mark.slow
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
