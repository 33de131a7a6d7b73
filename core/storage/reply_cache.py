"""Model output that is found by what was asked, so that it is never bought twice."""

from pathlib import Path

import orjson

from core.storage.content import ContentManager
from core.storage.files import checksum, make_folder


class ReplyCache:
    """Texts of one content type, by key. No ref points to them, so each file carries its own checksum."""

    def __init__(self, content: ContentManager, content_type: str) -> None:
        self._content = content
        self._type = content_type

    def get(self, key: str) -> str | None:
        """The text, or None if there is no sound copy and it must be asked for."""
        text = self._stored(key)
        if text is None and (text := self._jotted(key)) is not None:
            self.put(key, text)
        return text

    def put(self, key: str, text: str) -> None:
        """A durable save takes milliseconds, so the text is first jotted down where a killed process can find it."""
        record = {"text": text, "checksum": checksum(text.encode())}
        make_folder((scrap := self._scrap(key)).parent)
        scrap.write_bytes(orjson.dumps(record))
        if self._stored(key) is None:
            self._content.save_json(record, self._type, key)
        scrap.unlink(missing_ok=True)

    def _stored(self, key: str) -> str | None:
        """The first sound version. The first version nearly always is, and can be found without the catalog."""
        if (text := self._version(key, 1)) is not None:
            return text
        later = (self._version(key, n) for n in range(2, self._content.get_latest_version(self._type, key) + 1))
        return next((text for text in later if text is not None), None)

    def _version(self, key: str, version: int) -> str | None:
        path = self._content.path_of(self._type, key, version)
        return cached_text(self._content.read_unchecked(path)) if path else None

    def _jotted(self, key: str) -> str | None:
        try:
            return cached_text(self._scrap(key).read_bytes())
        except FileNotFoundError:
            return None

    def _scrap(self, key: str) -> Path:
        return self._content.project_dir / ".saga" / f"{checksum(f'{self._type}/{key}'.encode())[:16]}.tmp"


def cached_text(data: bytes | None) -> str | None:
    """The text in a memo's file, unless it is damaged."""
    try:
        saved = orjson.loads(data or b"")
    except orjson.JSONDecodeError:
        return None
    match saved:
        case {"text": str(text), "checksum": digest} if checksum(text.encode()) == digest:
            return text
    return None
