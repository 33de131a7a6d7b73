"""The forms that stored content takes on disk. A ref's path and checksum are always those of the plain form."""

import gzip
import zlib

GZIP = ".gz"
POINTER = ".same"
"""Holds the path of a file with the same bytes. It stands for a hard link on a disk that has none."""
FORMS = ("", GZIP, POINTER)
"""Endings, in the order that they are tried. Content only ever moves to a later one, so no reader misses it."""

PLAIN_TYPES = ("draft", "story_files", "set_aside")
"""What an author may want to open, diff or keep in git."""
LARGE = 8 * 1024
SMALLEST_SHARED = 256
"""Linking hundreds of empty lists would save little, and let one bad block spoil them all."""
MAX_UNPACKED = 512 * 1024 * 1024


def gzip_bytes(data: bytes) -> bytes:
    """The same bytes always pack alike."""
    return gzip.compress(data, compresslevel=6, mtime=0)


def gunzip_bytes(packed: bytes, limit: int = MAX_UNPACKED) -> bytes | None:
    """None if it is damaged, or holds more than `limit` bytes."""
    stream = zlib.decompressobj(wbits=31)
    try:
        data = stream.decompress(packed, limit + 1)
    except zlib.error:
        return None
    return data if stream.eof and not stream.unused_data and len(data) <= limit else None
