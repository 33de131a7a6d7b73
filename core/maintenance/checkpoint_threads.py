"""List and delete the threads in `.saga/checkpoints.db`.

LangGraph is slow to import, so it is imported only when there is such a file to open.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from core.maintenance.sqlite_checks import DatabaseDamageError, open_for_check
from core.storage.refs import ContentRef, paths_in, refs_in

if TYPE_CHECKING:
    from core.langgraph.checkpoints import StoredCheckpoint


@dataclass(frozen=True)
class CheckpointThread:
    """The checkpoints of one attempt at a plan or a chapter.

    `needs` is the content that the latest one points to, and `paths` what any of them did. `size` is in bytes.
    """

    name: str
    saved_at: float
    size: int
    needs: list[ContentRef]
    paths: set[str]


def read_threads(path: Path) -> list[CheckpointThread]:
    """Return the threads in order of name. Raises DatabaseDamageError if any checkpoint has changed."""
    from core.langgraph.checkpoints import list_checkpoints

    by_thread: dict[str, list[StoredCheckpoint]] = defaultdict(list)
    with open_for_check(path) as connection:
        try:
            for checkpoint in list_checkpoints(connection):
                by_thread[checkpoint.thread].append(checkpoint)
            return [_summarize(name, by_thread[name]) for name in sorted(by_thread)]
        except (ValueError, TypeError) as error:
            raise DatabaseDamageError("a checkpoint cannot be read") from error


def delete_threads(path: Path, names: Iterable[str]) -> None:
    """Delete these threads, each whole or not at all, and give their space back to the disk."""
    from langgraph.checkpoint.sqlite import SqliteSaver

    with open_for_check(path) as connection:
        saver = SqliteSaver(connection)
        for name in names:
            saver.delete_thread(name)
        connection.execute("VACUUM")


def _summarize(name: str, latest_first: "list[StoredCheckpoint]") -> CheckpointThread:
    if not all(checkpoint.has_valid_checksum() for checkpoint in latest_first):
        raise DatabaseDamageError(f"a checkpoint of {name} has changed since it was saved")
    values = latest_first[0].decode()
    return CheckpointThread(
        name=name,
        saved_at=datetime.fromisoformat(values[0]["ts"]).timestamp(),
        size=sum(checkpoint.size + sum(len(data) for _, data in checkpoint.writes) for checkpoint in latest_first),
        needs=list(refs_in(values)),
        paths={path for each in latest_first for _, data in (each.state, *each.writes) for path in paths_in(data)},
    )
