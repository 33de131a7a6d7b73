"""Defines `ContentRef`, the pointer to stored content, and finds or replaces refs inside other data."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeGuard

from typing_extensions import TypedDict

CONTENT_FOLDER = ".saga/content"
CONTENT_PATH = re.compile(
    r"\.saga/content/([a-z0-9_%-]+)/([a-z0-9_%-]+)_v([0-9]{1,18})(?:\.[0-9a-f]{12})?\.(?:txt|json|bin)"
)
"""Its groups are the type, the identifier and the version. The start of the file's checksum may follow that."""


class ContentRef(TypedDict):
    """A pointer to one stored version. `path` is relative to the book, and `checksum` is SHA-256 in hex."""

    path: str
    content_type: str
    version: int
    size_bytes: int
    checksum: str


def refs_in(value: Any) -> Iterator[ContentRef]:
    """Yield whatever is shaped like a ref in parsed JSON, at any depth."""
    if _is_ref(value):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from refs_in(part)


def with_refs(value: Any, replacements: Mapping[str, ContentRef | None]) -> Any:
    """Copy parsed JSON, replacing each ref whose path has a replacement."""
    if _is_ref(value):
        return replacements.get(value["path"]) or value
    if isinstance(value, dict):
        return {key: with_refs(part, replacements) for key, part in value.items()}
    return [with_refs(part, replacements) for part in value] if isinstance(value, list) else value


def paths_in(data: bytes) -> set[str]:
    """Find the content paths that these bytes name, whether they are JSON, MessagePack or anything else."""
    return {found[0] for found in CONTENT_PATH.finditer(data.decode("latin-1"))}


def type_of(path: str) -> str:
    """Return the content type of a stored path."""
    return path.split("/")[-2]


def _is_ref(value: Any) -> TypeGuard[ContentRef]:
    return (
        isinstance(value, dict)
        and ContentRef.__required_keys__ <= value.keys()
        and isinstance(value["path"], str)
        and value["path"].startswith(f"{CONTENT_FOLDER}/")
    )
