"""`.saga/checkpoints.db`. It only resumes work in flight: deleting it loses no accepted chapter."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from core.errors import StoppedError


class _Saver(SqliteSaver):
    def get_next_version(self, current: str | None, channel: None) -> str:
        """The default spends 50 bytes on each channel's version to tell forks apart, and no thread here forks."""
        return f"{int(current or 0) + 1:05}"


@contextmanager
def open_checkpoints(path: Path) -> Iterator[SqliteSaver]:
    with closing(sqlite3.connect(path, check_same_thread=False, timeout=60)) as connection:
        # A book may come from a stranger, so loading a checkpoint must not be able to build objects.
        saver = _Saver(connection, serde=JsonPlusSerializer(allowed_msgpack_modules=None))
        try:
            saver.setup()
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            raise StoppedError(
                f".saga/{path.name} is damaged ({error}). Delete it: no accepted chapter or model reply is lost."
            ) from error
        yield saver
