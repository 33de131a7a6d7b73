"""The checksum that a checkpoint's metadata carries."""

import orjson

from core.storage.files import checksum


def seal(state: bytes) -> dict[str, str]:
    return {"checksum": checksum(state)[:16]}


def is_sealed(kind: str, state: bytes, metadata: bytes) -> bool:
    """Takes a row's columns, which may hold anything if it is damaged."""
    try:
        return kind == "msgpack" and seal(state).items() <= orjson.loads(metadata).items()
    except (ValueError, TypeError, AttributeError):
        return False
