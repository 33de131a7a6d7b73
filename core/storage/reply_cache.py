"""Caches model replies by what was asked, so that none is paid for twice."""

from pathlib import Path

import orjson

from core.storage.content import ContentManager
from core.storage.files import checksum, make_folder


class ReplyCache:
    """Stores texts of one content type, by key. No ref points to them, so each file carries its own checksum."""

    def __init__(self, content: ContentManager, content_type: str) -> None:
        self._content = content
        self._type = content_type

    def get(self, key: str) -> str | None:
        """Return the cached text, or None if there is no undamaged copy."""
        text = self._stored(key)
        if text is None and (text := self._read_temporary(key)) is not None:
            self.put(key, text)
        return text

    def put(self, key: str, text: str) -> None:
        """Cache a text.

        A durable save takes milliseconds, so the text first goes to a temporary file, where `get` finds it after a
        kill.
        """
        record = {"text": text, "checksum": checksum(text.encode())}
        make_folder((temporary := self._temporary_file(key)).parent)
        temporary.write_bytes(orjson.dumps(record))
        if self._stored(key) is None:
            self._content.save_json(record, self._type, key)
        temporary.unlink(missing_ok=True)

    def _stored(self, key: str) -> str | None:
        """Return the first undamaged version. That is nearly always version 1, which is found without the catalog."""
        if (text := self._version(key, 1)) is not None:
            return text
        later = (self._version(key, n) for n in range(2, self._content.get_latest_version(self._type, key) + 1))
        return next((text for text in later if text is not None), None)

    def _version(self, key: str, version: int) -> str | None:
        path = self._content.path_of(self._type, key, version)
        return cached_text(self._content.read_unchecked(path)) if path else None

    def _read_temporary(self, key: str) -> str | None:
        try:
            return cached_text(self._temporary_file(key).read_bytes())
        except FileNotFoundError:
            return None

    def _temporary_file(self, key: str) -> Path:
        return self._content.project_dir / ".saga" / f"{checksum(f'{self._type}/{key}'.encode())[:16]}.tmp"


def cached_text(data: bytes | None) -> str | None:
    """Return the text in a cache file's bytes, or None if they are damaged."""
    try:
        saved = orjson.loads(data or b"")
    except orjson.JSONDecodeError:
        return None
    match saved:
        case {"text": str(text), "checksum": digest} if checksum(text.encode()) == digest:
            return text
    return None
