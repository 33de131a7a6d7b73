"""Save and read LangGraph's checkpoints in `.saga/checkpoints.db`, each with a checksum.

They only resume unfinished work, so deleting the file loses no accepted chapter.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata, CheckpointTuple
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from core.advice import advice
from core.errors import ContentIntegrityError
from core.storage.files import checksum

_ENCODING = "msgpack"
# A book may come from a stranger, so loading a checkpoint must not be able to build arbitrary objects.
_SERIALIZER = JsonPlusSerializer(allowed_msgpack_modules=None)

Encoded = tuple[str, bytes]
"""The name of an encoding, and a value in it."""


@dataclass(frozen=True)
class StoredCheckpoint:
    """A checkpoint and its pending writes as bytes, so that they can be checked before they are decoded."""

    thread: str
    state: Encoded
    metadata: CheckpointMetadata
    writes: list[Encoded]

    @property
    def size(self) -> int:
        """The bytes of the state and its metadata."""
        return len(self.state[1]) + len(json.dumps(self.metadata))

    def has_valid_checksum(self) -> bool:
        encoding, data = self.state
        well_formed = encoding == _ENCODING and isinstance(data, bytes) and isinstance(self.metadata, dict)
        return well_formed and self.metadata.get("checksum") == _short_checksum(data)

    def decode(self) -> list[Any]:
        """Return the checkpoint, and then each pending write that holds data. Raises ValueError if one is damaged."""
        return [_SERIALIZER.loads_typed(value) for value in (self.state, *self.writes) if value[0] == _ENCODING]


@contextmanager
def open_checkpoints(path: Path) -> Iterator[SqliteSaver]:
    """Open the checkpointer that the graphs run with. Raises ContentIntegrityError if the file is damaged."""
    with closing(sqlite3.connect(path, check_same_thread=False, timeout=60)) as connection:
        saver = _ChecksummedSaver(connection)
        try:
            saver.setup()
            # A power cut may then cost the last checkpoints, whose steps run again from their cached replies.
            connection.execute("PRAGMA synchronous=NORMAL")
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            raise _damaged(str(error)) from error
        yield saver


def list_checkpoints(connection: sqlite3.Connection) -> list[StoredCheckpoint]:
    """Return every checkpoint, latest first. Raises ValueError or TypeError if one is too damaged to be listed."""
    return [_stored(found) for found in SqliteSaver(connection, serde=_KeepEncoded()).list(None)]


class _ChecksummedSaver(SqliteSaver):
    """Saves a checksum with each checkpoint and checks it on loading, since a changed counter could skip a scene."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(connection, serde=_SERIALIZER)
        self._encoded = SqliteSaver(connection, serde=_KeepEncoded())

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        digest = _short_checksum(self.serde.dumps_typed(checkpoint)[1])
        return super().put(config, checkpoint, cast(CheckpointMetadata, {**metadata, "checksum": digest}), new_versions)

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        try:
            with self.lock:
                found = self._encoded.get_tuple(config)
        except (ValueError, TypeError) as error:
            raise _damaged("a checkpoint cannot be read") from error
        if found and not _stored(found).has_valid_checksum():
            raise _damaged("a checkpoint has changed since it was saved")
        return super().get_tuple(config) if found else None

    def get_next_version(self, current: str | None, channel: None) -> str:
        """Count up plainly. The default spends 50 bytes a channel to tell forks apart, and no thread here forks."""
        return f"{int(current or 0) + 1:05}"


class _KeepEncoded(JsonPlusSerializer):
    """A serializer that loads each value as the bytes that were saved."""

    def loads_typed(self, data: Encoded) -> Encoded:
        return data


def _stored(found: CheckpointTuple) -> StoredCheckpoint:
    """Name the parts of what a saver with `_KeepEncoded` loaded."""
    writes = [value for _, _, value in found.pending_writes or () if isinstance(value[1], bytes)]
    thread = found.config["configurable"]["thread_id"]
    return StoredCheckpoint(thread, cast(Encoded, found.checkpoint), found.metadata, writes)


def _short_checksum(data: bytes) -> str:
    return checksum(data)[:16]


def _damaged(cause: str) -> ContentIntegrityError:
    return ContentIntegrityError(
        f".saga/checkpoints.db is damaged ({cause}). "
        + advice("Run `saga verify --repair`", "Repair it under Book, in Backups")
        + ": no chapter or model reply is lost."
    )
