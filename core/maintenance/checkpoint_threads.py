"""The threads in `.saga/checkpoints.db`, read and pruned without LangGraph, which takes seconds to import."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import ormsgpack

from core.maintenance.sqlite_checks import DatabaseDamageError, open_for_check
from core.storage.checkpoint_seal import is_sealed
from core.storage.refs import ContentRef, paths_in, refs_in


@dataclass(frozen=True)
class CheckpointThread:
    """One attempt. `needs` is what its latest checkpoint points to, and `paths` what any of them did."""

    name: str
    saved_at: float
    size: int
    needs: list[ContentRef]
    paths: set[str]


def read_threads(path: Path) -> list[CheckpointThread]:
    """Raises DamageError."""
    latest: dict[str, tuple[str, bytes, list[tuple[str, bytes]]]] = {}
    paths: dict[str, set[str]] = defaultdict(set)
    sizes: dict[str, int] = defaultdict(int)
    with open_for_check(path) as connection:
        if not connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            return []
        checkpoints = "SELECT thread_id, checkpoint_id, type, checkpoint, metadata FROM checkpoints ORDER BY 1, 2"
        for name, step, kind, state, metadata in connection.execute(checkpoints):
            if not is_sealed(kind, state, metadata):
                raise DatabaseDamageError(f"a checkpoint of {name} has changed since it was saved")
            latest[name] = step, state, []
            paths[name] |= paths_in(state)
            sizes[name] += len(state) + len(metadata)
        for name, step, kind, value in connection.execute("SELECT thread_id, checkpoint_id, type, value FROM writes"):
            if name in latest and isinstance(value, bytes):
                paths[name] |= paths_in(value)
                sizes[name] += len(value)
                latest[name][2].extend([(kind, value)] if step == latest[name][0] else [])
    threads = []
    for name, (_, state, writes) in latest.items():
        values = [_unpacked(name, data) for kind, data in [("msgpack", state), *writes] if kind == "msgpack"]
        saved_at = datetime.fromisoformat(values[0]["ts"]).timestamp()
        threads.append(CheckpointThread(name, saved_at, sizes[name], list(refs_in(values)), paths[name]))
    return threads


def delete_threads(path: Path, names: Collection[str]) -> None:
    """All or none of them. Their space goes back to the disk."""
    with open_for_check(path) as connection:
        with connection:
            for table in ("checkpoints", "writes"):
                connection.executemany(f"DELETE FROM {table} WHERE thread_id = ?", [(name,) for name in names])
        connection.execute("VACUUM")


def _unpacked(name: str, data: bytes) -> Any:
    try:
        return ormsgpack.unpackb(data, ext_hook=lambda *_: None, option=ormsgpack.OPT_NON_STR_KEYS)
    except ValueError as error:
        raise DatabaseDamageError(f"a checkpoint of {name} cannot be read") from error
