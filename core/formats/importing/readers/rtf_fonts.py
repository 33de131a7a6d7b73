"""Say which code page the bytes of an RTF font are in."""

import codecs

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
