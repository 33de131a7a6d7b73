"""`.saga/cache.db`: results that are slow to work out again. It is derived data, and safe to delete."""

import os
import sqlite3
import sys
import zlib
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any

import orjson

from core.storage.files import checksum

CACHE = ".saga/cache.db"

_BUSY_SECONDS = 0.2
_SET_UP = """
    PRAGMA synchronous=OFF;
    CREATE TABLE IF NOT EXISTS results (name TEXT PRIMARY KEY, key TEXT, crc INTEGER, value BLOB);
"""


class ResultCache:
    """Keeps one JSON value under each name, with a key that stands for all that the value was made from.

    It never fails: a cache that is busy, damaged or cannot be written only makes its caller do the work.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def get(self, name: str, key: str) -> Any:
        """Return the value that was put under this name and key, or None."""
        query = "SELECT crc, value FROM results WHERE name = ? AND key = ?"
        for crc, value in self._run(query, (name, key)) if self._path.exists() else ():
            if isinstance(value, bytes) and zlib.crc32(value) == crc:
                with suppress(orjson.JSONDecodeError):
                    return orjson.loads(value)
        return None

    def put(self, name: str, key: str, value: Any) -> None:
        """Replace the value under this name."""
        data = orjson.dumps(value)
        self._run("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)", (name, key, zlib.crc32(data), data))

    def _run(self, statement: str, values: Sequence[object]) -> list[Any]:
        try:
            with closing(sqlite3.connect(self._path, timeout=_BUSY_SECONDS)) as connection, connection:
                connection.executescript(_SET_UP)
                return connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                with suppress(OSError):
                    self._path.unlink()
            return []


@cache
def code_stamp() -> str:
    """Identify the installed code, for the key of a result that other code might work out otherwise."""
    stamps = [sys.version]
    for folder, folders, names in os.walk(Path(__file__).parents[1]):
        folders[:] = sorted(name for name in folders if name not in ("__pycache__", "web"))
        for name in sorted(names):
            status = os.stat(f"{folder}/{name}")  # noqa: PTH116 - a Path costs more than the call
            stamps.append(f"{name} {status.st_size} {status.st_mtime_ns}")
    return checksum("\n".join(stamps).encode())
