"""Opens `.saga/book.db`, the SQLite index of a book, and migrates it with Alembic."""

import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, cast

import orjson
from sqlalchemy import URL, Connection, Engine, Executable, NullPool, Row, create_engine, event

from core.advice import advice
from core.errors import ContentIntegrityError, NewerFormatError
from core.storage.files import staged_file, sync_folder
from core.storage.format_version import DATABASE, SCHEMA_REVISION
from core.storage.tables import metadata

__all__ = [
    "DATABASE",
    "SCHEMA_REVISION",
    "Database",
    "Schema",
    "copy_database",
    "get_meta",
    "migrate",
    "plain_rows",
    "set_meta",
]

_BUSY_SECONDS = 60


class Schema(NamedTuple):
    """The revision that a database is brought to, and where Alembic finds the way there."""

    revision: str = SCHEMA_REVISION
    migrations: str = "core.storage:migrations"


_CURRENT = Schema()


@lru_cache(maxsize=8)
def _engine(path: Path) -> Engine:
    """Return the engine for a file. It holds no connection, and is kept for the SQL that it has compiled."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None, "check_same_thread": False},
        json_serializer=lambda value: orjson.dumps(value).decode(),
        json_deserializer=orjson.loads,
        poolclass=NullPool,
    )
    event.listen(engine, "connect", _configure)
    return engine


class Database:
    """Gives out connections and short transactions, to any thread. Opening it creates or migrates the tables."""

    def __init__(self, path: Path, schema: Schema = _CURRENT) -> None:
        self.path = path
        self._lock = threading.RLock()
        """Threads that queued for SQLite's own lock would sleep for milliseconds at a time."""
        self._idle: list[Connection] = []
        """Taking a connection from SQLAlchemy's pool costs more than most queries do."""
        self._engine = _engine(path.absolute())
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            with self.reading() as connection:
                current = _revision(connection) == schema.revision
            if not current:
                with self.transaction() as connection:
                    _bring_up_to_date(connection, path, schema)
            self.inode = path.stat().st_ino
            on_failure.pop_all()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Yield a connection in a write transaction.

        The write lock is taken at once, so that what is read inside still holds at the commit.
        """
        with self._lock, self.reading() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Yield a connection for queries. On an error it is closed, which rolls back whatever it began."""
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self._engine.connect()
        try:
            yield connection
        except BaseException:
            connection.close()
            raise
        self._idle.append(connection)

    def rows(self, query: Executable, **values: object) -> list[Row[*tuple[Any, ...]]]:
        with self.reading() as connection:
            return list(connection.execute(query, values).all())

    def meta(self, key: str) -> Any:
        """Return the value of a key in the table `meta`, or None."""
        with self.reading() as connection:
            return get_meta(connection, key)

    def put_meta(self, key: str, value: Any) -> None:
        """Store a value under a key in the table `meta`, in a transaction of its own."""
        with self.transaction() as connection:
            set_meta(connection, key, value)

    def scalar(self, query: Executable) -> Any:
        with self.reading() as connection:
            return connection.scalar(query)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


def copy_database(source: Path, copy: Path, *, durable: bool = True) -> None:
    """Copy any SQLite database as it stands at one moment, even while it is being written."""
    if not (os.access(source, os.W_OK) and os.access(source.parent, os.W_OK)):  # SQLite could not lock it.
        shutil.copyfile(source, copy)
        if (log := Path(f"{source}-wal")).is_file() and not log.is_symlink():
            shutil.copyfile(log, f"{copy}-wal")
            with closing(sqlite3.connect(copy)) as new:
                new.execute("PRAGMA wal_checkpoint")
        return
    uri = f"{source.absolute().as_uri()}?mode=rw"
    with closing(sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS)) as old, closing(sqlite3.connect(copy)) as new:
        new.execute(f"PRAGMA synchronous={'FULL' if durable else 'OFF'}")
        old.backup(new)


def migrate(connection: Connection, schema: Schema = _CURRENT) -> None:
    """Run Alembic's migrations up to the schema's revision."""
    from alembic import command  # Slow to import, and most openings need no migration.
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", schema.migrations.replace("%", "%%"))
    try:
        command.upgrade(config, schema.revision)
    except CommandError as error:
        raise ContentIntegrityError(
            f"{DATABASE} is in no format that SAGA knows ({error}). "
            + advice("Run `saga verify --repair` to rebuild it.", "Repair, under Book in Backups, builds it again.")
        ) from error


def _revision(connection: Connection) -> str | None:
    if not connection.dialect.has_table(connection, "alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _bring_up_to_date(connection: Connection, path: Path, schema: Schema) -> None:
    """Migrate an old database, after saving a copy of it. Make a new one straight from the tables.

    A test holds those equal to what the migrations make.
    """
    revision = _revision(connection)
    if revision is None:
        metadata.create_all(connection, checkfirst=False)
        connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
        connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (SCHEMA_REVISION,))
    elif revision > schema.revision:
        raise NewerFormatError
    elif revision != schema.revision:
        with staged_file(path.parent, b"") as copy:
            copy_database(path, copy)
            copy.replace(path.with_name(f"{path.stem}.before-{schema.revision}{path.suffix}"))
        sync_folder(path.parent)
        migrate(connection, schema)


def get_meta(connection: Connection, key: str) -> Any:
    """Return the value of a key in the table `meta`, or None."""
    found = plain_rows(connection, "SELECT value FROM meta WHERE key = ?", (key,))
    return orjson.loads(found[0][0] or "null") if found else None


def set_meta(connection: Connection, key: str, value: Any) -> None:
    """Store any JSON value under a key in the table `meta`."""
    plain_rows(
        connection, "INSERT OR REPLACE INTO meta (key, value) VALUES (?, ?)", (key, orjson.dumps(value).decode())
    )


def plain_rows(connection: Connection, sql: str, values: Sequence[object] | Mapping[str, object]) -> list[Any]:
    """Run SQL on SQLite's own connection, and return plain tuples. SQLAlchemy costs ten times a small look-up."""
    return cast(sqlite3.Connection, connection.connection.dbapi_connection).execute(sql, values).fetchall()


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # NORMAL may lose the last commits in a power cut, but never corrupts; the journal then replays them.
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA foreign_keys=ON")
