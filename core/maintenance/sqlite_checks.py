"""Opens, copies and reads SQLite files that may be damaged."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from core.storage.database import copy_database

_ENVIRONMENT_ERRORS = ("BUSY", "LOCKED", "FULL", "IOERR", "CANTOPEN", "READONLY", "NOMEM", "PERM")


class DatabaseDamageError(Exception):
    """A database is damaged. The message says how."""


@contextmanager
def open_for_check(path: Path) -> Iterator[sqlite3.Connection]:
    """Yield a connection whose failures are DatabaseDamageErrors, except a full disk, a lock or the like."""
    with _errors_as_damage(), closing(sqlite3.connect(path, timeout=60)) as connection:
        yield connection


def checked_copy(source: Path, copy: Path) -> None:
    """Copy a database and run SQLite's integrity check on the copy. Raises DatabaseDamageError.

    The copy stays even so, if one could be made, for what can still be read in it.
    """
    if not source.is_file():
        raise DatabaseDamageError("it is not a file")
    with _errors_as_damage():
        copy_database(source, copy, durable=False)
    with open_for_check(copy) as connection:
        if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise DatabaseDamageError(verdict.splitlines()[-1])


def readable_rows(path: Path, query: str) -> list[Any]:
    """Run a query, and return the rows that come before any damage. Text is given as bytes."""
    rows: list[Any] = []
    if path.is_file():
        with suppress(DatabaseDamageError), open_for_check(path) as connection:
            connection.text_factory = bytes
            rows.extend(connection.execute(query))
    return rows


@contextmanager
def _errors_as_damage() -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeError) as error:
        if getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(_ENVIRONMENT_ERRORS):
            raise
        raise DatabaseDamageError(str(error)[:200]) from error
