"""Text from the bytes that people's editors save."""

import codecs
import re
from typing import NamedTuple

from core.text.words import unspaced_count

_MARKS = (
    (codecs.BOM_UTF8, "UTF-8"),
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)
_LINE_END = re.compile(r"\r+\n|\r")
_LONE_IDEOGRAPH = re.compile(r"[ -~][^\x00-\x7f][ -~]")
CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_COMMONEST_IDEOGRAPHS = "的一是不了在人我有他她之"
_FAMILIAR = re.compile(f"[ \na-z，。{_COMMONEST_IDEOGRAPHS}]")
_FOREIGN_WORD = re.compile(r"[À-ÿ]{4,}")
_SAMPLE = 20_000


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32, GB18030, Big5 or Windows-1252, with plain line ends. ValueError for anything else."""
    return decoded(data).text


def decoded(data: bytes, named: str | None = None) -> Decoded:
    """The `named` encoding takes the place of a guess. A file that shows itself to be Unicode is read as that."""
    text, encoding = _unicode(data, named) or (Decoded(data.decode(named), named) if named else _guessed(data))
    text = text.removeprefix("\ufeff").rstrip("\0")
    if "\0" in text:
        raise ValueError("it holds binary data")
    return Decoded(_LINE_END.sub("\n", text) if "\r" in text else text, encoding)


def _unicode(data: bytes, named: str | None) -> Decoded | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return Decoded(data.decode(encoding), encoding)
    if b"\0" in data or (named and data.isascii()):
        return None
    return _likeliest(data, "UTF-8")


def _guessed(data: bytes) -> Decoded:
    if b"\0" in data:
        # A few NULs in UTF-8 are an export's padding. Many, or any among other bytes, mean UTF-16.
        padded = _likeliest(data.replace(b"\0", b""), "UTF-8")
        if padded and padded.text and data.rstrip(b"\0").count(0) <= len(data) / 10 and not CONTROL.search(padded.text):
            return padded
        return _likeliest(data, "UTF-16-LE", "UTF-16-BE") or Decoded(data.decode(), "UTF-8")
    # Western text can pass as Chinese, but then its ideographs stand alone among Latin letters.
    chinese = _likeliest(data, "GB18030", "Big5")
    if chinese and unspaced_count(chinese.text) > 3 * len(_LONE_IDEOGRAPH.findall(f" {chinese.text} ")):
        # So can Japanese and Korean, but without the ideographs that every page of Chinese has.
        sample = chinese.text[:_SAMPLE]
        if sum(map(sample.count, _COMMONEST_IDEOGRAPHS)) < unspaced_count(sample) // 200:
            raise ValueError("it is in a code page for another script")
        return chinese
    text = data.decode("Windows-1252")
    if len(_FOREIGN_WORD.findall(text, 0, _SAMPLE)) > len(text[:_SAMPLE].split()) / 5:
        raise ValueError("it is in a code page for another alphabet")
    return Decoded(text, "Windows-1252")


def _likeliest(data: bytes, *encodings: str) -> Decoded | None:
    """Of the encodings that can read the data, the one that gives the most familiar characters."""
    readings = []
    for encoding in encodings:
        try:
            readings.append(Decoded(data.decode(encoding), encoding))
        except UnicodeDecodeError:
            continue
    if len(readings) < 2:
        return next(iter(readings), None)
    return max(readings, key=lambda reading: len(_FAMILIAR.findall(reading.text, 0, _SAMPLE)))
