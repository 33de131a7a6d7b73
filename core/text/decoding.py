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
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_FAMILIAR = re.compile(r"[ \na-z，。的一是不了在人我有他之]")
_FOREIGN_WORD = re.compile(r"[À-ÿ]{4,}")
_SAMPLE = 20_000


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32, GB18030, Big5 or Windows-1252, with plain line ends. ValueError for anything else."""
    text = _text(data).rstrip("\0")
    if "\0" in text:
        raise ValueError("it holds binary data")
    return _LINE_END.sub("\n", text) if "\r" in text else text


def _text(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if b"\0" in data:
        # A few NULs in UTF-8 are an export's padding. Many, or any among other bytes, mean UTF-16.
        padded = _likeliest(data.replace(b"\0", b""), "utf-8")
        if padded and data.rstrip(b"\0").count(0) <= len(data) / 10 and not _CONTROL.search(padded):
            return padded
        return _likeliest(data, "utf-16-le", "utf-16-be") or data.decode()
    if (text := _likeliest(data, "utf-8")) is not None:
        return text
    # Western text can pass as Chinese, but then its ideographs stand alone among Latin letters.
    chinese = _likeliest(data, "gb18030", "big5")
    if chinese and unspaced_count(chinese) > 3 * len(_LONE_IDEOGRAPH.findall(f" {chinese} ")):
        return chinese
    text = data.decode("cp1252")
    if len(_FOREIGN_WORD.findall(text, 0, _SAMPLE)) > len(text[:_SAMPLE].split()) / 5:
        raise ValueError("it is in a code page for another alphabet")
    return text


def _likeliest(data: bytes, *encodings: str) -> str | None:
    """Of the encodings that can read the data, the one that gives the most familiar characters."""
    readings = []
    for encoding in encodings:
        try:
            readings.append(data.decode(encoding))
        except UnicodeDecodeError:
            continue
    if len(readings) < 2:
        return next(iter(readings), None)
    return max(readings, key=lambda text: len(_FAMILIAR.findall(text, 0, _SAMPLE)))
