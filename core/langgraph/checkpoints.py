"""`.saga/checkpoints.db`. It only resumes work in flight: deleting it loses no accepted chapter."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata, CheckpointTuple
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from core.errors import ContentIntegrityError
from core.storage.checkpoint_seal import is_sealed, seal

_LATEST = "SELECT type, checkpoint, metadata FROM checkpoints WHERE thread_id = ? ORDER BY checkpoint_id DESC LIMIT 1"


class _Saver(SqliteSaver):
    """A changed counter could skip a scene unseen, so each checkpoint's metadata has its checksum."""

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        sealed = cast(CheckpointMetadata, {**metadata, **seal(self.serde.dumps_typed(checkpoint)[1])})
        return super().put(config, checkpoint, sealed, new_versions)

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        with self.cursor(transaction=False) as cursor:
            latest = cursor.execute(_LATEST, (config["configurable"]["thread_id"],)).fetchone()
        if latest and not is_sealed(*latest):
            raise _damaged("a checkpoint has changed since it was saved")
        return super().get_tuple(config)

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
            # A power cut may then cost the last checkpoints, whose steps run again from their kept replies.
            connection.execute("PRAGMA synchronous=NORMAL")
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            raise _damaged(str(error)) from error
        yield saver


def _damaged(cause: str) -> ContentIntegrityError:
    return ContentIntegrityError(
        f".saga/checkpoints.db is damaged ({cause}). Run `saga verify --repair`: no chapter or model reply is lost."
    )
