"""Model output that is found by what was asked, so that it is never bought twice."""

from itertools import count

import orjson

from core.storage.content import ContentManager
from core.storage.files import checksum


class Memo:
    """Texts of one content type, by key. No ref points to them, so each file carries its own checksum."""

    def __init__(self, content: ContentManager, content_type: str) -> None:
        self._content = content
        self._type = content_type

    def get(self, key: str) -> str | None:
        """The text, or None if there is no sound copy and it must be asked for."""
        return self._look_up(key)[0]

    def put(self, key: str, text: str) -> None:
        known, version = self._look_up(key)
        if known is None:
            self._content.save_json({"text": text, "checksum": checksum(text.encode())}, self._type, key, version)

    def _look_up(self, key: str) -> tuple[str | None, int]:
        """The first sound version, or else the first free one."""
        for version in count(1):
            path = self._content.locate(self._type, key, version)
            if path is None:
                break
            try:
                saved = orjson.loads(path.read_bytes())
            except orjson.JSONDecodeError:
                continue
            match saved:
                case {"text": str(text), "checksum": digest} if checksum(text.encode()) == digest:
                    return text, version
        return None, version
