"""Turn the bytes of a file into text with plain line ends.

A file from outside the book may be in any encoding, which chardet detects. A book's own files are never guessed at,
since a wrong guess would be stored as the author's edit.
"""

import codecs
import re
from typing import NamedTuple

from core.text.paragraphs import one_line
from core.text.printable import printable

SAVE_AS_UTF8 = "Open it in your editor, and save it as plain text with the encoding UTF-8."
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_LINE_END = re.compile(r"\r+\n|\r")


class Decoded(NamedTuple):
    """A text, and the name of the encoding that it was read in."""

    text: str
    encoding: str


def decode_any(data: bytes, encoding: str | None = None) -> Decoded:
    """Decode a file from outside the book. Raises ValueError if it is not text.

    `encoding` overrides the detected one. It leaves Unicode alone, so that a folder may mix the two.
    """
    import chardet  # It is slow to load, and most commands read no such file.

    # With the old DOS and Mac code pages among the candidates, English with curly apostrophes is taken for one.
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)["encoding"]
    name = found.upper().removesuffix("-SIG") if found and found.lower().startswith("utf") else encoding or found
    if name is None:
        raise ValueError("it holds binary data")
    return Decoded(_normalized(data.decode(name)), "UTF-8" if name == "ascii" else name)


def decode_unicode(data: bytes) -> str:
    """Decode one of a book's own files: UTF-8, or UTF-16 with a byte-order mark. Raises ValueError for any other."""
    return decode_named(data, "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8")


def decode_named(data: bytes, encoding: str) -> str:
    """Decode a file in this encoding and no other. Raises ValueError if it is not text in it."""
    if "\0" in (text := data.decode(encoding)):
        raise ValueError("it holds binary data")
    return _normalized(text)


def sample_beyond_ascii(text: str) -> str:
    """Quote the first place that would look wrong if the text had been read in the wrong encoding."""
    place = match.start() if (match := _BEYOND_ASCII.search(text)) else 0
    return one_line(printable(text[max(0, place - 20) : place + 30]))


def _normalized(text: str) -> str:
    text = text.removeprefix("\ufeff").rstrip("\0")
    return _LINE_END.sub("\n", text) if "\r" in text else text
