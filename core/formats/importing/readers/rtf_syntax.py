"""Define RTF's tokens and code pages, and check a file's size and braces before it is parsed."""

import codecs
import re
from collections.abc import Iterator
from itertools import islice

from core.errors import InputError
from core.formats.importing.limits import MAX_MARKUP_DEPTH, MAX_PARAGRAPHS, MAX_RTF_CODES, MAX_RTF_GROUPS

TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<hex>(?:\\'[0-9a-fA-F]{2}){1,999})|\\(?P<symbol>\r\n|.)"
    r"|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)|[\r\n]+|\\",
    re.S,
)
_STRUCTURE = re.compile(r"[{}]|\\bin(\d{1,10}) ?|\\[\\{}]")
_PARAGRAPH_END = re.compile(r"\\(?:(?:par|cell|row|line|page|sect|footnote)(?![a-zA-Z])|[\r\n])")
SYMBOLS = "symbols"
"""Stands for the code page of a font of ornaments."""
DOCUMENT_CHARSETS = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
FONT_CHARSETS = {
    0: "cp1252",
    2: SYMBOLS,
    77: "mac_roman",
    78: "cp932",
    79: "cp949",
    80: "gb18030",
    81: "cp950",
    84: "mac_arabic",
    85: "mac_greek",
    86: "mac_turkish",
    88: "mac_latin2",
    89: "mac_cyrillic",
    128: "cp932",
    129: "cp949",
    130: "johab",
    134: "gb18030",
    136: "cp950",
    161: "cp1253",
    162: "cp1254",
    163: "cp1258",
    177: "cp1255",
    178: "cp1256",
    186: "cp1257",
    204: "cp1251",
    222: "cp874",
    238: "cp1250",
    254: "cp437",
    255: "cp850",
}
_CODE_PAGES = {0: "cp1252", 42: SYMBOLS, 936: "gb18030", 10000: "mac_roman", 10007: "mac_cyrillic", 10029: "mac_latin2"}


def code_page(number: int) -> str:
    """Return the codec for a Windows code page. For an unknown one it is ASCII, so that nothing is guessed."""
    try:
        return _CODE_PAGES.get(number) or codecs.lookup(f"cp{number}").name
    except LookupError:
        return "ascii"


def check_rtf_size(source: str, name: str) -> None:
    """Refuse RTF that would take too long to parse."""
    passed = ""
    if source.count("\\") + source.count("\n") + source.count("\r") > MAX_RTF_CODES:
        passed = f"{MAX_RTF_CODES:,} codes"
    elif max(source.count("{"), source.count("}")) > MAX_RTF_GROUPS:
        passed = f"{MAX_RTF_GROUPS:,} groups"
    elif next(islice(_PARAGRAPH_END.finditer(source), MAX_PARAGRAPHS, None), None):
        passed = f"{MAX_PARAGRAPHS:,} paragraphs"
    if passed:
        raise InputError(f"{name} has more than the limit of {passed} of RTF. Save it as DOCX or plain text.")


def check_groups(source: str, name: str) -> None:
    """Refuse RTF whose groups are nested too deep, or are not all closed."""
    depth = 0
    for _, step in _braces(source, 0):
        if (depth := max(0, depth + step)) > MAX_MARKUP_DEPTH:
            raise InputError(
                f"{name} is nested deeper than the limit of {MAX_MARKUP_DEPTH} levels. Save it as plain text."
            )
    if depth:
        raise InputError(f"{name} is damaged: it is cut short. Export or download it again.")


def end_of_group(source: str, start: int) -> int:
    """Return the place of the brace that closes the group which `start` is in."""
    depth = 0
    for place, step in _braces(source, start):
        if (depth := depth + step) < 0:
            return place
    return len(source)


def _braces(source: str, place: int) -> Iterator[tuple[int, int]]:
    """Yield each brace's place, and 1 if it opens or -1 if it closes. Those in text or binary data do not count."""
    while mark := _STRUCTURE.search(source, place):
        place = mark.end() + int(mark[1] or 0)
        if mark[0] in ("{", "}"):
            yield mark.start(), 1 if mark[0] == "{" else -1
