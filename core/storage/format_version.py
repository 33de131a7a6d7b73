"""Checks, without changing a byte, that a book was not stored by a newer SAGA."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from core.errors import NewerFormatError
from core.storage.journal_lines import FORMAT, JOURNAL, read_format

DATABASE = ".saga/book.db"
SCHEMA_REVISION = "0002"


def require_known_format(root: Path) -> None:
    """Raise NewerFormatError if the journal or the database is in a format newer than this release's."""
    if read_format(root / JOURNAL) > FORMAT:
        raise NewerFormatError
    database, log = (root / DATABASE).absolute(), root / f"{DATABASE}-wal"
    # Only `immutable` makes no file beside the database, but it does not see what is still in the write-ahead log.
    for way in ("immutable=1", "mode=ro") if log.exists() else ("immutable=1",):
        if database.is_file() and _revision(f"{database.as_uri()}?{way}") > SCHEMA_REVISION:
            raise NewerFormatError


def _revision(uri: str) -> str:
    """Return the database's schema revision, or "" if it cannot be read. Opening it properly then says why."""
    with suppress(sqlite3.Error, UnicodeError), closing(sqlite3.connect(uri, uri=True)) as connection:
        return str(connection.execute("SELECT coalesce(max(version_num), '') FROM alembic_version").fetchone()[0])
    return ""
