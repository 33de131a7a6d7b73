"""Builds `book.db` afresh from the journal, to check the book's own against it or to replace it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from core.config import Settings
from core.errors import ContentIntegrityError, MissingContentError
from core.maintenance.sqlite_checks import DatabaseDamageError, open_for_check
from core.project import Project
from core.storage.database import DATABASE
from core.storage.journal import PLACE_IN_FILE
from core.storage.journal_history import JournalHistory
from core.storage.journal_lines import JOURNAL
from core.storage.tables import kg_edges, kg_nodes, metadata

_CHANGED_OUTSIDE_THE_JOURNAL = {"working_files": ("published", "replaces")}
_GRAPH = (kg_nodes.name, kg_edges.name)
_NOTES = """INSERT OR IGNORE INTO meta SELECT key, value FROM old.meta
    WHERE json_valid(value) AND key NOT GLOB 'journal_*' AND key NOT GLOB 'projected_*'"""
_PUBLISHED = """UPDATE main.working_files SET published = 1, replaces = '[]' WHERE (path, coalesce(checksum, '')) IN
    (SELECT path, coalesce(checksum, '') FROM old.working_files WHERE published = 1)"""


@contextmanager
def replay_journal(
    root: Path, settings: Settings, history: JournalHistory, folder: Path
) -> Iterator[tuple[Project, dict[int, str]]]:
    """Replay `history` into a new database in `folder`. Yields the project on it, and the lines that were skipped."""
    (folder / JOURNAL).parent.mkdir(parents=True)
    (folder / JOURNAL).write_bytes(history.text())
    with closing(Project(root, settings, records=folder)) as project:
        yield project, project.journal.replay_what_applies()


def compare_databases(fresh: Project, fresh_folder: Path, copy_folder: Path) -> None:
    """Raise DatabaseDamageError unless the copy has every row that the journal makes.

    SQLite's own check cannot see a changed letter.
    """
    with open_for_check(copy_folder / DATABASE) as connection:
        outdated = connection.execute("SELECT version_num FROM alembic_version").fetchall()
    if not outdated:
        raise DatabaseDamageError("it does not say what format it has")
    try:
        copy = Project(fresh.root, fresh.settings, records=copy_folder)
    except ContentIntegrityError as error:
        raise DatabaseDamageError("it is in no format that SAGA knows") from error
    with closing(copy):
        _compare_tables(fresh_folder, copy_folder, [name for name in metadata.tables if name not in _GRAPH])
        with suppress(ContentIntegrityError, MissingContentError):  # The cast's file, which is reported by itself.
            fresh.canon.graph()
            copy.canon.graph()
            _compare_tables(fresh_folder, copy_folder, list(_GRAPH))


def copy_unjournaled_state(old: Path, new: Path) -> None:
    """Copy what the journal does not hold from the old database to the new, as far as it can be read."""
    for statement in (_NOTES, _PUBLISHED):
        with suppress(DatabaseDamageError):
            _copy(old, new, statement)


def _copy(old: Path, new: Path, statement: str) -> None:
    with open_for_check(new) as connection, connection:
        connection.execute("ATTACH ? AS old", (str(old),))
        connection.execute(statement)


def _compare_tables(fresh_folder: Path, copy_folder: Path, names: list[str]) -> None:
    with open_for_check(copy_folder / DATABASE) as connection:
        connection.execute("ATTACH ? AS fresh", (str(fresh_folder / DATABASE),))
        for name in names:
            free = _CHANGED_OUTSIDE_THE_JOURNAL.get(name, ())
            columns = ", ".join(f"[{column.name}]" for column in metadata.tables[name].c if column.name not in free)
            rows = f"WHERE key NOT IN {PLACE_IN_FILE}" if name == "meta" else ""
            if connection.execute(
                f"SELECT {columns} FROM fresh.{name} {rows} EXCEPT SELECT {columns} FROM main.{name} LIMIT 1"
            ).fetchone():
                raise DatabaseDamageError(f"its table {name} differs from what the journal says")
        if connection.execute("SELECT 1 FROM main.meta WHERE NOT json_valid(value)").fetchone():
            raise DatabaseDamageError("its table meta cannot be read")
