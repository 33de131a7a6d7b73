"""Name a format that cannot be imported, so that its markup never becomes prose."""

import re
from pathlib import Path

_SIGNATURES = {
    rb"\s*%PDF-": "a PDF, which holds pages and not paragraphs",
    rb"\xd0\xcf\x11\xe0": "an old Word file (.doc), or one locked with a password",
    rb"\xffWPC": "a WordPerfect file",
    rb"(?s:.{60})BOOKMOBI": "a Kindle book",
    rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf": "a compressed archive",
    rb"%!PS": "a PostScript file",
    rb"MIME-Version:": "a web archive or an email",
    rb"(?:%[^\n]*\n|\s)*+\\documentclass\b": "a LaTeX file",
}
_SUFFIXES = {
    "pages key numbers": "an Apple iWork file",
    "doc dot": "an old Word file",
    "pdf": "a PDF",
    "wpd wps": "a WordPerfect or Works file",
    "mobi azw azw3 kfx": "a Kindle book",
    "fb2": "a FictionBook file",
    "fdx fountain": "a screenplay",
    "tex lyx typ": "a typesetting source",
    "rst adoc org": "in a markup language that SAGA does not read",
    "xls xlsx ods csv tsv": "a spreadsheet",
    "ppt pptx odp": "a presentation",
    "json jsonl yaml yml toml": "a data file",
    "gdoc": "only a link to a Google document",
    "mht mhtml webarchive": "a web archive",
}
_XML = re.compile(r"\s*(?:<\?xml\b|<!DOCTYPE\b|<[\w:]+\s[^<>]*xmlns)")
_ROOT = re.compile(r"<([^\W\d][\w:.-]{0,60})")
_START = 4_000


def foreign_signature(data: bytes) -> str:
    """Name the format that these bytes open with, or return nothing."""
    start = data[:_START].removeprefix(b"\xef\xbb\xbf")
    return next((name for signature, name in _SIGNATURES.items() if re.match(signature, start)), "")


def foreign_suffix(path: Path) -> str:
    """Name the format that a file's suffix stands for, or return nothing."""
    suffix = path.suffix.lower()
    return next((f"{name} ({suffix})" for suffixes, name in _SUFFIXES.items() if suffix[1:] in suffixes.split()), "")


def markup_root(path: Path, text: str) -> str:
    """Return the outermost tag of a text that is XML or HTML, or nothing."""
    start = text[:_START]
    is_markup = path.suffix.lower() == ".xml" or _XML.match(start) or start.lstrip().lower().startswith("<html")
    return found[1] if is_markup and (found := _ROOT.search(start)) else ""
