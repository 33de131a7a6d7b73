"""Text from the bytes that people's editors save."""

import codecs
import re

from core.text.words import unspaced_count

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile(r"\r+\n|\r")
_LONE_IDEOGRAPH = re.compile(r"[ -~][^\x00-\x7f][ -~]")


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32, GB18030 or Windows-1252, with plain line ends. ValueError if it is not text."""
    text = data.decode(_encoding(data))
    if "\0" in text:
        raise ValueError("it holds binary data")
    return _LINE_END.sub("\n", text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    if _try(data, "utf-8") is not None:
        return "utf-8"
    # Western text can pass as GB18030, but then its ideographs stand alone among Latin letters.
    chinese = _try(data, "gb18030")
    if chinese and unspaced_count(chinese) > 3 * len(_LONE_IDEOGRAPH.findall(f" {chinese} ")):
        return "gb18030"
    return "cp1252"


def _try(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None
