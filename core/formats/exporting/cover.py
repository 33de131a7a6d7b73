"""Validate the picture for an EPUB's cover."""

from dataclasses import dataclass

from core.errors import InputError

MAX_COVER_BYTES = 20 * 1024 * 1024

_KINDS = (
    (b"\xff\xd8\xff", b"\xff\xd9", "image/jpeg", "jpg"),
    (b"\x89PNG\r\n\x1a\n", b"IEND", "image/png", "png"),
)


@dataclass(frozen=True)
class Cover:
    """A cover picture, with its media type and file suffix."""

    data: bytes
    media_type: str
    suffix: str


def read_cover(data: bytes) -> Cover:
    """Check that the bytes are a whole JPEG or PNG, and return them as a cover. A file's name may be wrong."""
    if len(data) > MAX_COVER_BYTES:
        raise InputError(f"The cover is larger than the limit of {MAX_COVER_BYTES // 1024:,} KB. Make it smaller.")
    for start, end, media_type, suffix in _KINDS:
        if data.startswith(start):
            if end not in data:
                raise InputError("The cover's picture is cut short. Save or download it again.")
            return Cover(data, media_type, suffix)
    raise InputError("The cover is not a JPEG or PNG picture. Save it as one.")
