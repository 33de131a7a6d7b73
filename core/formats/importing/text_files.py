"""The text of a manuscript's file, and the encoding that it was read in."""

import re
from pathlib import Path
from typing import NamedTuple

from core.errors import InputError
from core.formats.importing.limits import MAX_LINES
from core.text.decoding import CONTROL, decoded
from core.text.paragraphs import one_line
from core.text.printable import printable

_CHARSET = re.compile(rb"""(?:<\?xml[^>]{0,100}encoding|<meta[^>]{0,100}charset)=["']?([\w-]+)""", re.I)
_OFTEN_MISDECLARED = re.compile(r"utf|unicode|(?:us-)?ascii|iso-8859-1$|gb", re.I)
"""The guess covers these, and is right more often than a page that says Latin-1 and has Windows' curly quotes."""
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")


class NotTextError(InputError):
    """The file is in no format that is read. In a folder, it is skipped."""


class Encoding(NamedTuple):
    name: str
    notice: str
    """Empty unless the name is a guess."""


def is_encoding(name: str) -> bool:
    try:
        "\n".encode(name)
    except (LookupError, ValueError):
        return False
    return True


def declared_encoding(page: bytes) -> str | None:
    name = match[1].decode() if (match := _CHARSET.search(page, 0, 2_000)) else ""
    return name if is_encoding(name) and not _OFTEN_MISDECLARED.match(name) else None


def as_text(data: bytes, path: Path, named: str | None) -> tuple[str, Encoding]:
    fault = (
        f"{path} is not text in {named or 'an encoding that SAGA recognises'}. "
        "Save it as DOCX or as text in UTF-8, or name its encoding, as in --encoding windows-1251."
    )
    try:
        text, used = decoded(data, named)
    except ValueError as error:
        raise (NotTextError if b"\0" in data else InputError)(fault) from error
    if len(CONTROL.findall(text, 0, 4_000)) > 3 + min(len(text), 4_000) / 50:
        raise NotTextError(fault)
    if text.count("\n") > MAX_LINES:
        raise InputError(f"{path} has more than the limit of {MAX_LINES:,} lines. Import it as several books.")
    return text, Encoding(used, "" if named or used.startswith("UTF") else _guess_notice(text, used))


def _guess_notice(text: str, encoding: str) -> str:
    place = match.start() if (match := _BEYOND_ASCII.search(text)) else 0
    sample = one_line(printable(text[max(0, place - 20) : place + 30]))
    return f'The text was taken to be in {encoding}. If "{sample}" looks wrong, save it as UTF-8 or give --encoding.'
