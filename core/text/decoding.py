"""Turn the bytes of a file into text with plain line ends.

A file from outside the book may be in any encoding, which chardet detects. A book's own files are never guessed at,
since a wrong guess would be stored as the author's edit.
"""

import codecs
import re
from typing import NamedTuple

SAVE_AS_UTF8 = "Open it in your editor, and save it as plain text with the encoding UTF-8."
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
    text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8")
    if "\0" in text:
        raise ValueError("it holds binary data")
    return _normalized(text)


def _normalized(text: str) -> str:
    text = text.removeprefix("\ufeff").rstrip("\0")
    return _LINE_END.sub("\n", text) if "\r" in text else text
