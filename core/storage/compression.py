"""Gzip for stored content and backups, and the rules for which files are compressed or shared.

A ref's path and checksum are always those of the uncompressed file.
"""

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
    """Compress with no timestamp, so that the same bytes always give the same result."""
    return gzip.compress(data, compresslevel=6, mtime=0)


def gunzip_bytes(packed: bytes, limit: int = MAX_UNPACKED) -> bytes | None:
    """Decompress. Returns None if the data is damaged, or holds more than `limit` bytes."""
    stream = zlib.decompressobj(wbits=31)
    try:
        data = stream.decompress(packed, limit + 1)
    except zlib.error:
        return None
    return data if stream.eof and not stream.unused_data and len(data) <= limit else None
