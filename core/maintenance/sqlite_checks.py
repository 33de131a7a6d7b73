"""Looking into SQLite files that may be damaged."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from core.storage.database import copy_database

_NO_FAULT_OF_THE_FILE = ("BUSY", "LOCKED", "FULL", "IOERR", "CANTOPEN", "READONLY", "NOMEM", "PERM")


class DatabaseDamageError(Exception):
    """What is wrong with a database."""


@contextmanager
def open_for_check(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection whose failures are DamageErrors, unless they come from a full disk, a lock or the like."""
    with _blaming_the_file(), closing(sqlite3.connect(path, timeout=60)) as connection:
        yield connection


def checked_copy(source: Path, copy: Path) -> None:
    """Raises DamageError. The copy stays even so, if one could be made, for what can still be read in it."""
    if not source.is_file():
        raise DatabaseDamageError("it is not a file")
    with _blaming_the_file():
        copy_database(source, copy, durable=False)
    with open_for_check(copy) as connection:
        if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise DatabaseDamageError(verdict.splitlines()[-1])


def readable_rows(path: Path, query: str) -> list[Any]:
    """The rows that come before any damage. Text is given as bytes."""
    rows: list[Any] = []
    try:
        if path.is_file():
            with open_for_check(path) as connection:
                connection.text_factory = bytes
                rows.extend(connection.execute(query))
    except DatabaseDamageError:
        return rows
    return rows


@contextmanager
def _blaming_the_file() -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeError) as error:
        if getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(_NO_FAULT_OF_THE_FILE):
            raise
        raise DatabaseDamageError(str(error)[:200]) from error
