"""Read the JSON in a lorebook file, whether the file is text or a PNG image."""

import base64
import json
import re
import struct
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from core.errors import InputError
from core.text.decoding import decode_any

MAX_BYTES = 32 * 1024 * 1024
MAX_DEPTH = 32
MAX_CONTAINERS = 500_000
MAX_VALUES = 1_500_000

_PNG = b"\x89PNG\r\n\x1a\n"
_KEYWORDS = (b"ccv3", b"chara", b"naidata")
_MAX_CHUNKS = 100_000
_FENCED = re.compile(r"```\w*(\n.*)```", re.DOTALL)
_TOO_DEEP = f"It is nested deeper than the limit of {MAX_DEPTH} levels, which no lorebook is. Check the file."
_DAMAGED = "The lorebook in this image is damaged or cut short. Download or export it again."


def read_json(data: bytes) -> Any:
    """Parse the JSON in a file's bytes, or raise InputError if it is damaged or passes a limit."""
    if data.startswith(b"PK\x03\x04"):
        raise InputError("It is a zip archive. If it is a CHARX card, unzip it and import its card.json.")
    if data.startswith(_PNG):
        data = _embedded(data)
    try:
        text = decode_any(data).text.lstrip("\ufeff").rstrip("\x1a")
    except ValueError as error:
        raise InputError("It is neither JSON text nor a PNG image. Export the lorebook as one of those.") from error
    if not text.strip():
        raise InputError("It is empty. Export the lorebook again.")
    fenced = _FENCED.fullmatch(text.strip())
    return _parsed(fenced[1] if fenced else text)


def _parsed(text: str) -> Any:
    if text.count("[") + text.count("{") > MAX_CONTAINERS:
        raise InputError(f"It has more than the limit of {MAX_CONTAINERS:,} lists and objects. Split it.")
    if text.count(",") > MAX_VALUES:
        raise InputError(f"It has more than the limit of {MAX_VALUES:,} values, counted by their commas. Split it.")
    try:
        # Unlike orjson, this takes the half emoji that JavaScript writes, and line breaks typed inside a string.
        document = json.loads(text, strict=False, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise InputError(
            f"It is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}. "
            "Correct it there. JSON allows no comments, and no comma before a closing bracket."
        ) from error
    except InputError:
        raise
    except ValueError as error:
        raise InputError("It holds a number that is too long to read. Correct it.") from error
    level = [document]
    for _ in range(MAX_DEPTH + 1):
        containers = (item.values() if isinstance(item, dict) else item for item in level if type(item) in (dict, list))
        level = [child for container in containers for child in container]
    if level:
        raise InputError(_TOO_DEEP)
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs) and any(values[name] != value for name, value in pairs):
        name = Counter(name for name, _ in pairs).most_common(1)[0][0]
        raise InputError(f"One object has the key {name!r:.60} twice, so a value would be lost. Rename or drop one.")
    return values


def _embedded(data: bytes) -> bytes:
    """Return the JSON that a PNG holds in a text chunk.

    Only the chunk headers are walked. The picture, however large it claims to be, is never decoded.
    """
    chunks = {keyword: (kind, body) for keyword, kind, body in _text_chunks(data) if keyword in _KEYWORDS}
    if not chunks:
        raise InputError(
            "The image holds no character card or lorebook. Sites and editors often strip them: use the original file."
        )
    kind, body = next(chunks[keyword] for keyword in _KEYWORDS if keyword in chunks)
    try:
        if kind == b"zTXt":
            body = _inflated(body[1:])
        elif kind == b"iTXt":
            _language, _translation, text = body[2:].split(b"\0", 2)
            body = _inflated(text) if body[0] else text
        return body if body.lstrip().startswith(b"{") else base64.b64decode(body + b"==", altchars=b"-_")
    except (ValueError, zlib.error) as error:
        raise InputError(_DAMAGED) from error


def _text_chunks(data: bytes) -> Iterator[tuple[bytes, bytes, bytes]]:
    start = len(_PNG)
    for _ in range(_MAX_CHUNKS):
        if start + 8 > len(data):
            return
        size, kind = struct.unpack_from(">I4s", data, start)
        end = start + 8 + size
        if end > len(data):
            raise InputError(_DAMAGED)
        if kind == b"IEND":
            return
        if kind in (b"tEXt", b"zTXt", b"iTXt"):
            keyword, _nul, body = data[start + 8 : end].partition(b"\0")
            if keyword.lower() in _KEYWORDS and zlib.crc32(data[start + 4 : end]).to_bytes(4) != data[end : end + 4]:
                raise InputError(_DAMAGED)
            yield keyword.lower(), kind, body
        start = end + 4
    raise InputError(_DAMAGED)


def _inflated(body: bytes) -> bytes:
    stream = zlib.decompressobj()
    text = stream.decompress(body, MAX_BYTES)
    if not stream.eof:
        raise ValueError("cut short, or past the size limit")
    return text
